"""The CUDA path. Without a GPU, its kernels run in Triton's interpreter, and the slower tests skip."""

import gc
import random
import weakref

import numpy as np
import pytest
import torch

pytest.importorskip("triton")

import constrain
from constrain.runtime.attention.packed import Scoring
from constrain.runtime.attention.paged import PagedAttention
from constrain.runtime.attention.portable import PortableAttention
from constrain.runtime.cuda import rows
from constrain.runtime.cuda.layout import Bucket, lanes_for, packed
from constrain.runtime.cuda.runner import CudaRunner
from constrain.runtime.cuda.setup import cuda_runner, join_projections
from constrain.runtime.model import devices
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.model.trial import try_packing
from constrain.runtime.scheduling.kv_pool import KVPool
from constrain.runtime.scheduling.scheduler import Scheduler, Segment
from support import ARCHITECTURES, save_tiny_model, tiny_network
from test_packed import check_any_batch, plain

pytestmark = pytest.mark.filterwarnings("error:the GPU runs")  # falling back must not pass for success

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
on_gpu = pytest.mark.skipif(DEVICE == "cpu", reason="no GPU")
DTYPES = [torch.float32, torch.float16, pytest.param(torch.bfloat16, marks=on_gpu)]

SCHEMA = {
    "type": "object",
    "properties": {"shop": {"type": "string"}, "total": {"type": "number"}, "paid": {"type": "boolean"}},
    "required": ["shop", "total", "paid"],
    "additionalProperties": False,
}
TEXTS = [f"Shop: Bakery {n} & Sons\n{'Bread 2.50, ' * (n % 23)}\nTotal: {n}.50" for n in range(90)]


@pytest.fixture
def offline_folder(tmp_path, piece_tokenizer):
    """A machine with a GPU may be unable to download."""
    return save_tiny_model(tmp_path, "llama", piece_tokenizer)


def branches(prefix, shapes, capacity):
    """Segments behind one prefix, in scattered slots. A shape is (tokens cached after it, new tokens)."""
    order, at, segments = np.random.default_rng(0).permutation(capacity), prefix, []
    for cached, new in shapes:
        segments.append(
            Segment([7] * new, np.concatenate([order[:prefix], order[at : at + cached + new]]), 1)
        )
        at += cached + new
    return segments


@pytest.mark.parametrize("seed", range(60))
def test_the_jobs_of_a_row_read_each_of_its_keys_once(seed):
    rng = random.Random(seed)
    sizes = [
        (rng.choice([0, 3, 300, 3000]), rng.choice([1, 1, 1, 5, 40, 400])) for _ in range(rng.randint(1, 9))
    ]
    segments, repeats = branches(rng.choice([0, 20, 100, 2000]), sizes, 40_000), rng.choice([1, 3, 4, 71])
    contexts = [
        s.slots[: end + 1] for s in segments for end in range(len(s.slots) - len(s.tokens), len(s.slots))
    ]
    bucket = Bucket.holding(len(contexts), len(segments))
    fields, read = bucket.fields(packed(segments, bucket, repeats)), [{} for _ in contexts]
    for first, count, offset, start, end, part in fields.jobs[1 : 1 + 6 * fields.jobs[0]].reshape(-1, 6):
        assert count * repeats <= lanes_for(repeats)
        for row in range(first, first + count):
            assert part not in read[row]
            read[row][part] = fields.jobs[offset + start : offset + min(end, fields.positions[row] + 1)]
    for row, context in enumerate(contexts):
        assert len(read[row]) == fields.parts[row] <= bucket.most_parts
        assert np.array_equal(np.concatenate([read[row][part] for part in range(len(read[row]))]), context)
    assert fields.slots.tolist() == [one[-1] for one in contexts] + [-1] * (bucket.tokens - len(contexts))
    assert fields.kept[: len(segments)].tolist() == (np.cumsum([new for _, new in sizes]) - 1).tolist()


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(
    ("heads", "widths", "extras"),
    [
        ((8, 2), (128, 128), {}),
        ((3, 1), (80, 24), {"window": 90, "softcap": 2.0, "sinks": torch.tensor([-1.0, 2.0, 5.0])}),
        pytest.param((2, 2), (256, 256), {}, marks=on_gpu),
    ],
)
@pytest.mark.parametrize("longest", [20, pytest.param(1500, marks=on_gpu)])
def test_attention_in_place_matches_the_portable_one(dtype, heads, widths, extras, longest):
    torch.manual_seed(0)
    segments = branches(70, [(0, 1), (530, 2), (9, 1), (3, longest)], 2200)
    tokens, repeats = 4 + longest, heads[0] // heads[1]
    bucket = Bucket.holding(tokens, 4)
    shapes = (heads[0], widths[0]), (heads[1], widths[0]), (heads[1], widths[1])
    fresh = [torch.randn(bucket.tokens, *shape).to(DEVICE, dtype) for shape in shapes]
    pool = [torch.full((2200, *shape), torch.nan, device=DEVICE, dtype=dtype) for shape in shapes[1:]]
    cached = np.unique(np.concatenate([one.slots[: -len(one.tokens)] for one in segments]))
    for store in pool:
        store[cached] = torch.randn_like(store[cached])
    scoring = Scoring(0.2, **extras)
    exact = [one.cpu().float().clone() for one in (*(one[:tokens] for one in fresh), *pool)]
    expected = PortableAttention(segments).attend(*exact, scoring)
    array = torch.from_numpy(packed(segments, bucket, repeats)).to(DEVICE)
    scoring = scoring._replace(sinks=None if scoring.sinks is None else scoring.sinks.to(DEVICE))
    found = PagedAttention(bucket, array, repeats).attend(*fresh, *pool, scoring).cpu().float().clone()
    torch.testing.assert_close(found[:tokens], expected, atol=max(8 * torch.finfo(dtype).eps, 5e-5), rtol=0)
    assert not found[tokens:].any()
    torch.testing.assert_close([one.cpu().float().clone() for one in pool], exact[3:], equal_nan=True)


@pytest.mark.parametrize("dtype", DTYPES)
def test_fused_norms_gates_and_rotations(dtype):
    torch.manual_seed(0)
    values, gates = torch.randn(2, 5, 6, 40).to(DEVICE, dtype).chunk(2, 2)  # as cut from one product
    weight, functions = torch.randn(40).to(DEVICE, dtype), torch.nn.functional
    expected = functions.rms_norm(values.double(), [40], weight.double(), 0.5)
    torch.testing.assert_close(rows.normalised(values, weight, 0.5), expected.to(dtype))
    expected = values.double() * functions.silu(gates.double())
    torch.testing.assert_close(rows.gated(values, gates), expected.to(dtype))
    heads, (cos, sin) = values.transpose(1, 2), torch.randn(2, 1, 5, 40).to(DEVICE, dtype)
    turned = torch.cat([-heads[..., 20:], heads[..., :20]], -1).double()
    torch.testing.assert_close(rows.rotated(heads, cos, sin), (heads.double() * cos + turned * sin).to(dtype))


def fast_runner(network, capacity):
    repeats = try_packing(network).repeats
    join_projections(network)
    return cuda_runner(network, Scheduler(KVPool(capacity), 8, 256), repeats)


@pytest.mark.parametrize(
    "architecture", [name if name == "qwen3" else pytest.param(name, marks=on_gpu) for name in ARCHITECTURES]
)
def test_tiny_models_match_a_plain_pass_on_the_cuda_path(architecture):
    def make(network, capacity):
        runner = fast_runner(network, capacity)
        assert isinstance(runner, CudaRunner)
        return runner

    network = tiny_network(architecture).to(DEVICE)
    if DEVICE == "cuda":
        check_any_batch(network, [(1, 1000), (2, 7), (5, 40), (5, 1000)], 1e-4, make, (70, 4, 9, 30, 17, 515))
    else:
        check_any_batch(network, [(3, 16)], 1e-4, make, (3, 4, 5))


@pytest.mark.parametrize("fault", ["other scores", "no compiler"])
def test_kernels_that_fail_their_trial_step_aside_with_a_warning(monkeypatch, fault):
    def broken(self, query, *_):
        if fault == "no compiler":
            raise RuntimeError(fault)
        return query

    monkeypatch.setattr(PagedAttention, "attend", broken)
    for kernel in ("normalised", "gated", "rotated"):
        monkeypatch.setattr(rows, kernel, lambda first, *_: first)
    network = tiny_network("llama").to(DEVICE)
    expected = plain(network, [5, 6, 7])
    with pytest.warns(UserWarning, match=fault):
        runner = fast_runner(network, 100)
    assert type(runner) is PackedRunner
    torch.testing.assert_close(runner.step([Segment([5, 6, 7], np.arange(3), 3)]), expected)


def test_a_card_before_ampere_gets_the_portable_kernels_and_its_pool_at_once(monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (7, 5))
    assert devices.is_before_ampere(torch.device("cuda"))
    monkeypatch.setattr(devices, "is_before_ampere", lambda _: True)
    runner = fast_runner(tiny_network("llama").to(DEVICE), 100)
    assert (type(runner), [len(keys) for keys, _ in runner.cache.layers]) == (PackedRunner, [100, 100])


@on_gpu
@pytest.mark.parametrize("architecture", ["qwen3", "lfm2"], ids=["packed", "padded"])
def test_a_gpu_gives_the_records_of_a_cpu(tmp_path, piece_tokenizer, architecture):
    folder = save_tiny_model(tmp_path, architecture, piece_tokenizer)

    def answers(device):
        model = constrain.load(folder, device=device, dtype="float32", batch_size=64)
        records = [*model.extract(SCHEMA, TEXTS, max_tokens=40)]
        labels = model.classify(["bread", "bread rolls", "cake"], TEXTS[:40], ranker="none")
        return [record.data for record in (*records, *labels)]

    assert answers("cuda") == answers("cpu")


@on_gpu
def test_a_step_does_not_wait_for_the_gpu_until_its_results_are_needed(offline_folder):
    model = constrain.load(offline_folder, device="cuda")
    torch.cuda.set_sync_debug_mode("error")  # waiting for an event is allowed
    try:
        records = [*model.extract(SCHEMA, TEXTS, max_tokens=20, temperature=0.7)]
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert all(record.is_valid for record in records)


@on_gpu
def test_dropping_a_model_frees_its_memory_and_leaves_another_working(offline_folder):
    def answers(model):
        return [record.data for record in model.extract(SCHEMA, TEXTS[:9], max_tokens=20)]

    kept, dropped = (constrain.load(offline_folder, device="cuda") for _ in range(2))
    expected, pool = answers(kept), weakref.ref(dropped.engine.loop().runner.cache)
    assert answers(dropped) == expected
    del dropped
    gc.collect()
    torch.cuda.empty_cache()
    assert pool() is None
    assert answers(kept) == expected


def test_the_hooks_that_spread_a_model_over_devices_keep_the_packed_loop():
    accelerate = pytest.importorskip("accelerate")
    network = tiny_network("qwen3").to(DEVICE)
    expected = plain(network, [5, 6, 7])
    for layer in (network, *network.model.layers, network.lm_head):
        accelerate.hooks.add_hook_to_module(layer, accelerate.hooks.AlignDevicesHook(DEVICE))
    runner = CudaRunner(network, 100, try_packing(network).repeats)
    found = runner.step([Segment([5, 6, 7], np.arange(3), 3)])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
