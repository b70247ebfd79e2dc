import gc
import os
from pathlib import Path

import pytest

import constrain
from constrain.cache import kernel_folder
from support import EMBEDDER, SMOL, save_tiny_model, sentencepiece_tokenizer, shortened

# Each worker has one core, and torch's threads slow to a crawl without cores of their own.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ["OMP_NUM_THREADS"] = "1"

# The tests have a cache folder of their own, but compiling the kernels for each run would be slow.
os.environ.setdefault("NUMBA_CACHE_DIR", str(kernel_folder()))

gc.set_threshold(100_000)  # at the default, garbage collection takes a tenth of the time


def pytest_collect_file(file_path):
    """Choose Triton's interpreter before any test module imports Triton, as transformers does."""
    if file_path.name == "test_cuda.py":
        import torch

        if not torch.cuda.is_available():
            os.environ["TRITON_INTERPRET"] = "1"


def pytest_collection_modifyitems(items):
    """The files with the longest tests go first, so that no worker waits for one at the end."""
    longest = ("test_learn", "test_packaging", "test_pages", "test_uploads", "test_spreading", "test_vision")
    items.sort(key=lambda item: item.path.stem not in longest)


def pytest_collection_finish():
    gc.freeze()  # spares each later collection a walk through all that torch and transformers imported


def pytest_sessionfinish():
    gc.unfreeze()  # or Triton reports its frozen objects as leaks


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["CONSTRAIN_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def smol_tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(SMOL)


@pytest.fixture(scope="session")
def smol_vocabulary(smol_tokenizer):
    return constrain.Vocabulary.from_tokenizer(smol_tokenizer)


@pytest.fixture(scope="session")
def piece_tokenizer():
    return sentencepiece_tokenizer()


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory, smol_tokenizer):
    """A model with random weights: only the mask can make its output valid."""
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), "llama", smol_tokenizer)


@pytest.fixture(scope="session")
def quick_folder(tmp_path_factory, smol_tokenizer):
    """The same with a twelfth of the vocabulary, for tests of commands: each command loads it anew."""
    return save_tiny_model(tmp_path_factory.mktemp("quick"), "llama", shortened(smol_tokenizer, 4096))


@pytest.fixture(scope="session")
def terse_folder(tmp_path_factory, quick_folder):
    """The same again, but it ends each value as soon as it may, so that its records are complete."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    network, tokenizer = (
        kind.from_pretrained(quick_folder) for kind in (AutoModelForCausalLM, AutoTokenizer)
    )
    network.get_input_embeddings().weight.data[:, 0] = 100  # this feature then serves the head as a bias
    for bias, closer in enumerate(',}]"', 2):
        network.get_output_embeddings().weight.data[tokenizer.convert_tokens_to_ids(closer), 0] = bias
    folder = tmp_path_factory.mktemp("terse")
    for part in (network, tokenizer):
        part.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """With random weights and a real tokenizer. It can learn what shapes and neighbouring words show."""
    import torch
    from transformers import AutoTokenizer, BertConfig, BertModel

    folder, tokenizer = tmp_path_factory.mktemp("encoder"), AutoTokenizer.from_pretrained(EMBEDDER)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    for part in (BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)), tokenizer):
        part.save_pretrained(folder)
    return folder


@pytest.fixture
def quick_learning(tiny_encoder, monkeypatch):
    """`learn` starts from the tiny encoder unless it is given another."""
    monkeypatch.setattr("constrain.learning.run.ENCODER", str(tiny_encoder))


@pytest.fixture(scope="session")
def tiny_model(tiny_folder):
    return constrain.load(tiny_folder, device="cpu", dtype="float32")


@pytest.fixture(scope="session")
def wanting(tiny_folder):
    """`wanting(answer)` is a model that is sure of that answer. See `ScriptedModel.wanting`."""
    from scripted_model import ScriptedModel

    return ScriptedModel(constrain.load(tiny_folder, device="cpu", dtype="float32")).wanting


@pytest.fixture(scope="session")
def smol_model():
    return constrain.load(SMOL, device="cpu", dtype="float32")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture
def computed(monkeypatch):
    """The tokens that go through the model."""
    from constrain.runtime.model.runner import PackedRunner

    tokens, step = [], PackedRunner.step

    def counting(self, segments):
        tokens.extend(token for segment in segments for token in segment.tokens)
        return step(self, segments)

    monkeypatch.setattr(PackedRunner, "step", counting)
    return tokens


@pytest.fixture(scope="session")
def browser():
    from browsing import chromium

    with chromium() as driver:
        yield driver


@pytest.fixture
def page(browser, tmp_path, in_scratch_folder):
    from browsing import Page

    browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
    )
    yield Page(browser)
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
