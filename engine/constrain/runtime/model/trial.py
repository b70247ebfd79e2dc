"""Checks at load that a faster way to run a model gives the same scores as the plain way."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.runtime.attention.packed import KVCache
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.scheduler import Segment

_PACKABLE_LAYERS = {"full_attention", "sliding_attention"}


def ordinary_tokens(network: Any, count: int) -> list[int]:
    """Tokens for a trial. It avoids the special tokens, on which rounding changes the scores a lot."""
    size = network.get_input_embeddings().weight.shape[0]
    start = min(size // 2, 1000)
    return [start + at % (size - start) for at in range(count)]


def agree(network: Any, found: Tensor, expected: Tensor) -> bool:
    """Whether two sets of log-probabilities differ by no more than rounding explains."""
    is_exact = network.dtype == torch.float32 and not getattr(network, "is_quantized", False)
    return bool((found - expected).std() <= (1e-3 if is_exact else 0.1) * expected.std())


def try_packing(network: Any) -> KVCache | None:
    """The cache of a short trial, if packed steps serve this model. If not, the model is left as it was."""
    config = network.config.get_text_config()
    if not _looks_packable(config) or _has_recurrent_layers(network):
        return None
    # New architectures keep coming, so the last word goes to a trial: two requests in two steps.
    tokens, slots = ordinary_tokens(network, 9), np.arange(9)
    first, second = tokens[:6], tokens[6:]
    implementation = network.config._attn_implementation
    with torch.inference_mode():
        plain = network(input_ids=torch.tensor([first], device=network.device), use_cache=False)
    expected = plain.logits[0, -2:].float().log_softmax(-1)
    try:
        runner = PackedRunner(network, len(slots))
        runner.step([Segment(first[:4], slots[:4], 0)])
        found = runner.step([Segment(second, slots[6:], 0), Segment(first[4:], slots[:6], 2)])
        # A window that a model applies only through its mask would be lost, and the trial is too short.
        kinds = getattr(config, "layer_types", None) or ["sliding_attention"]
        has_window = bool(getattr(config, "sliding_window", None)) and "sliding_attention" in kinds
        if (
            agree(network, found, expected)
            and runner.cache.saw_window == has_window
            and len(runner.cache.layers) == config.num_hidden_layers
        ):
            return runner.cache
    except (TypeError, ValueError, RuntimeError, IndexError, KeyError, AttributeError):
        pass  # the model's code does not pass our batch on, or cannot do without its own cache
    network.set_attn_implementation(implementation)
    return None


def _has_recurrent_layers(network: Any) -> bool:
    """They begin with a convolution. The class's `_is_stateful` would rule out the plain Granite too."""
    return any(isinstance(layer, torch.nn.Conv1d) for layer in network.get_decoder().modules())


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
