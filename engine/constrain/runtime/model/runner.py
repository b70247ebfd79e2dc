"""One packed forward pass through a transformers model, and whether a model can take one."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.runtime.attention.packed import IMPLEMENTATION, KVCache, PackedBatch
from constrain.runtime.scheduling.scheduler import Segment

_PACKABLE_LAYERS = {"full_attention", "sliding_attention"}


class PackedRunner:
    def __init__(self, network: Any, capacity: int) -> None:
        network.set_attn_implementation(IMPLEMENTATION)
        self.network, self.cache = network, KVCache(capacity)
        layers = getattr(network.get_decoder(), "layers", None)
        mlp = getattr(layers[-1], "mlp", None) if layers else None
        self._last_mlp = mlp if hasattr(mlp, "down_proj") else None  # not a mixture of experts

    @torch.inference_mode()
    def step(self, segments: Sequence[Segment], embeddings: Tensor | None = None) -> Tensor:
        """Log-probabilities before any mask, as float32 [output, token], segment after segment.

        Fills the slots of each segment's tokens; a segment may read what an earlier one in the same step
        fills. `embeddings`, [token, feature] for the whole step, stand in for the tokens if given.
        """
        device = self.network.device
        ends = np.cumsum([len(segment.tokens) for segment in segments])
        positions = [np.arange(len(c.slots) - len(c.tokens), len(c.slots)) for c in segments]
        outputs = [np.arange(end - segment.outputs, end) for segment, end in zip(segments, ends, strict=True)]
        tokens = torch.tensor([[token for segment in segments for token in segment.tokens]], device=device)
        inputs = {"input_ids": tokens} if embeddings is None else {"inputs_embeds": embeddings[None]}
        kept = torch.as_tensor(np.concatenate(outputs), device=device)
        with _only_rows(self._last_mlp, kept, int(ends[-1])):
            logits: Tensor = self.network(
                **inputs,
                position_ids=torch.as_tensor(np.concatenate(positions), device=device)[None],
                logits_to_keep=kept.cpu(),  # which indexes any device
                use_cache=False,
                packed_batch=PackedBatch(segments, self.cache),
            ).logits
        return logits[0].float().log_softmax(-1)


@contextmanager
def _only_rows(mlp: Any, rows: Tensor, count: int) -> Iterator[None]:
    """Nothing reads the last layer's other rows, and a plain MLP takes each row by itself."""
    rows = rows if len(rows) else rows.new_zeros(1)  # bitsandbytes divides by their number

    def spread(_module: Any, _inputs: Any, output: Tensor) -> Tensor:
        return output.new_zeros(1, count, output.shape[-1]).index_copy_(1, rows.to(output.device), output)

    with ExitStack() as hooks:
        if mlp is not None and len(rows) < count:
            hooks.enter_context(
                mlp.register_forward_pre_hook(lambda _, inputs: inputs[0][:, rows.to(inputs[0].device)])
            )
            hooks.enter_context(mlp.register_forward_hook(spread))
        yield


def packed_slot_bytes(network: Any) -> int | None:
    """Cache bytes per token if packed steps serve this model exactly; else None, and it is unchanged."""
    config = network.config.get_text_config()
    if not _looks_packable(config) or getattr(network, "_is_stateful", False):
        return None
    # New architectures keep coming, so the last word goes to a trial: two requests in two steps.
    # The tokens are ordinary ones: on special tokens, which come first, rounding can change everything.
    start = min(network.get_input_embeddings().weight.shape[0] // 2, 1000)
    first, second = [*range(start, start + 6)], [*range(start + 6, start + 9)]
    slots = np.arange(9)
    implementation = network.config._attn_implementation
    with torch.inference_mode():
        plain = network(input_ids=torch.tensor([first], device=network.device), use_cache=False)
    expected = plain.logits[0, -2:].float().log_softmax(-1)
    try:
        runner = PackedRunner(network, len(slots))
        runner.step([Segment(first[:4], slots[:4], 0)])
        found = runner.step([Segment(second, slots[6:], 0), Segment(first[4:], slots[:6], 2)])
        is_exact = network.dtype == torch.float32 and not getattr(network, "is_quantized", False)
        tolerance = 1e-3 if is_exact else 0.1
        same = (found - expected).std() <= tolerance * expected.std()
        # A window that a model applies only through its mask would be lost, and the trial is too short.
        kinds = getattr(config, "layer_types", None) or ["sliding_attention"]
        has_window = bool(getattr(config, "sliding_window", None)) and "sliding_attention" in kinds
        if (
            same
            and runner.cache.saw_window == has_window
            and len(runner.cache.layers) == config.num_hidden_layers
        ):
            return runner.cache.bytes_per_slot()
    except (TypeError, ValueError, RuntimeError, IndexError, KeyError, AttributeError):
        pass  # the model's code does not pass our batch on, or cannot do without its own cache
    network.set_attn_implementation(implementation)
    return None


def _looks_packable(config: Any) -> bool:
    """Rules out what shows only in long texts, and so not in the trial."""
    layers = {*(getattr(config, "layer_types", None) or ())}
    # LongRoPE changes every position's rotation once the longest in the batch passes a threshold.
    rope = str(getattr(config, "rope_parameters", ""))
    return (
        layers <= _PACKABLE_LAYERS
        and "longrope" not in rope
        and not getattr(config, "attention_chunk_size", None)
    )
