"""One packed forward pass through a transformers model."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.runtime.attention.packed import IMPLEMENTATION, Attention, KVCache, PackedBatch
from constrain.runtime.attention.portable import PortableAttention
from constrain.runtime.scheduling.scheduler import Segment


class PackedRunner:
    runs_ahead = False  # whether `step` returns while the device is still at work

    def __init__(self, network: Any, capacity: int) -> None:
        network.set_attn_implementation(IMPLEMENTATION)
        self.network, self.cache = network, KVCache(capacity)
        layers = getattr(network.get_decoder(), "layers", None)
        mlp = getattr(layers[-1], "mlp", None) if layers else None
        shared = getattr(layers[-1], "shared_mlp", None) if layers else None  # Granite's
        self._last_mlp = mlp if hasattr(mlp, "down_proj") else shared  # not a mixture of experts

    @torch.inference_mode()
    def step(self, segments: Sequence[Segment], embeddings: Tensor | None = None) -> Tensor:
        """Log-probabilities before any mask, as float32 [output, token], segment after segment.

        Fills the slots of each segment's tokens. A segment may read what an earlier one in the step fills.
        `embeddings`, [token, feature] for the whole step, stand in for the tokens if given.
        """
        ends = np.cumsum([len(segment.tokens) for segment in segments])
        inputs = (
            [segment.tokens for segment in segments],
            [np.arange(len(s.slots) - len(s.tokens), len(s.slots)) for s in segments],
            [np.arange(end - segment.outputs, end) for segment, end in zip(segments, ends, strict=True)],
        )
        tokens, positions, kept = (
            torch.as_tensor(np.concatenate(arrays), device=self.network.device) for arrays in inputs
        )
        given = tokens if embeddings is None else embeddings
        return self._logits(given, positions, kept, PortableAttention(segments)).float().log_softmax(-1)

    def _logits(self, tokens: Tensor, positions: Tensor, kept: Tensor, attention: Attention) -> Tensor:
        """For the rows in `kept`. `tokens` are ids or embeddings."""
        inputs = {"inputs_embeds" if tokens.is_floating_point() else "input_ids": tokens[None]}
        # `logits_to_keep` would do for the head, but accelerate moves it to the first of several GPUs.
        with (
            _only_rows(self._last_mlp, kept, len(tokens)),
            _taking(self.network.get_output_embeddings(), kept),
        ):
            logits: Tensor = self.network(
                **inputs,
                position_ids=positions[None],
                use_cache=False,
                packed_batch=PackedBatch(attention, self.cache),
            ).logits
        return logits[0]


def _taking(module: Any, rows: Tensor) -> Any:
    """A context in which `module` gets only these rows of its input."""
    return module.register_forward_pre_hook(lambda _, inputs: inputs[0][:, rows.to(inputs[0].device)])


@contextmanager
def _only_rows(mlp: Any, rows: Tensor, count: int) -> Iterator[None]:
    """Nothing reads the last layer's other rows, and a plain MLP takes each row by itself."""
    rows = rows if len(rows) else rows.new_zeros(1)  # bitsandbytes divides by their number

    def spread(_module: Any, _inputs: Any, output: Tensor) -> Tensor:
        return output.new_zeros(1, count, output.shape[-1]).index_copy_(1, rows.to(output.device), output)

    with ExitStack() as hooks:
        if mlp is not None and len(rows) < count:
            hooks.enter_context(_taking(mlp, rows))
            hooks.enter_context(mlp.register_forward_hook(spread))
        yield
