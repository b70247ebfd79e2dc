"""Training examples as one forward pass, in which the prefix that they share is computed once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.learning.examples import TrainingExample
from constrain.learning.kernels import ATTENTION
from constrain.runtime.scheduling.prefixes import common_length

_LARGEST_PLAIN = 4096  # tokens. Above that, activations are computed twice to save memory


class Batch:
    def __init__(self, examples: Sequence[TrainingExample]) -> None:
        """Each example must have a choice."""
        first = examples[0].tokens
        shared = min(
            min(common_length(first, example.tokens), min(example.choices) - 1) for example in examples
        )
        self._examples, self._shared = examples, shared
        self._pieces = [first[:shared], *(example.tokens[shared:-1] for example in examples)]

    def __len__(self) -> int:
        return sum(map(len, self._pieces))

    def losses(self, network: Any) -> Tensor:
        """For each choice, minus the log-probability of the right token, before any mask."""
        shared, device, lengths = self._shared, network.device, [*map(len, self._pieces)]
        starts = np.cumsum(lengths)[:-1]
        pairs = zip(self._examples, starts, strict=True)
        choices = [
            (start + at - shared - 1, example.tokens[at])
            for example, start in pairs
            for at in example.choices
        ]
        places = [np.arange(shared), *(np.arange(shared, shared + length) for length in lengths[1:])]
        arrays = (
            np.concatenate(self._pieces).astype(int),
            np.concatenate(places),
            *zip(*choices, strict=True),
        )
        tokens, positions, rows, right = (torch.as_tensor(array, device=device) for array in arrays)
        is_ours = network.config._attn_implementation == ATTENTION
        sight = {"lengths": lengths} if is_ours else {"attention_mask": _mask(lengths, positions, network)}
        if len(self) > _LARGEST_PLAIN:
            network.gradient_checkpointing_enable({"use_reentrant": False})
        inputs = {"input_ids": tokens[None], "position_ids": positions[None], "use_cache": False, **sight}
        if network._supports_logits_to_keep():
            logits = network(**inputs, logits_to_keep=rows).logits[0]
        else:
            logits = network(**inputs).logits[0, rows]
        return torch.nn.functional.cross_entropy(logits, right, reduction="none").float()


def _mask(lengths: list[int], positions: Tensor, network: Any) -> Tensor | dict[str, Tensor]:
    """transformers adds no window to a mask that it is given, and takes one for each kind of layer."""
    pieces = torch.arange(len(lengths)).repeat_interleave(torch.tensor(lengths)).to(network.device)
    sees, lowest = ((pieces[:, None] == pieces) | (pieces == 0)).tril(), torch.finfo(network.dtype).min
    full = torch.zeros_like(sees, dtype=network.dtype).masked_fill(~sees, lowest)[None, None]
    window, kinds = (getattr(network.config, name, None) for name in ("sliding_window", "layer_types"))
    if not window or (kinds and "sliding_attention" not in kinds):
        return full
    sliding = full.masked_fill(positions[:, None] - positions >= window, lowest)
    return {"full_attention": full, "sliding_attention": sliding} if kinds else sliding
