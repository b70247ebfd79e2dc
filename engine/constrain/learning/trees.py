"""Lessons as one forward pass. Their texts form a tree, in which each token sees only its ancestors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.learning.lessons import Choice, Lesson


class Tree:
    def __init__(self) -> None:
        self._nodes: dict[tuple[int, int], int] = {}  # by parent and token. The parent of a root is -1
        self._choices: dict[tuple[int, int], Choice] = {}  # by the node before, and the right token

    def __len__(self) -> int:
        return len(self._nodes)

    @property
    def has_choices(self) -> bool:
        return bool(self._choices)

    def add(self, lesson: Lesson) -> None:
        end = self._path(-1, lesson.prompt)[-1]
        for tokens, choices in lesson.branches:
            path = self._path(end, tokens[: choices[-1].at])
            self._choices |= {(path[one.at], tokens[one.at]): one for one in choices}

    def _path(self, node: int, tokens: Sequence[int]) -> list[int]:
        path = [node]
        for token in tokens:
            path.append(self._nodes.setdefault((path[-1], token), len(self._nodes)))
        return path

    def losses(self, network: Any) -> Tensor:
        """For each choice, minus the log-probability of the right token among those that are allowed."""
        sees = np.eye(len(self), dtype=bool)
        for node, (parent, _) in enumerate(self._nodes):
            sees[node] |= parent >= 0 and sees[parent]
        arrays = ([token for _, token in self._nodes], sees, *zip(*self._choices, strict=True))
        tokens, seen, nodes, right = (torch.as_tensor(one, device=network.device) for one in arrays)
        hidden = torch.zeros_like(seen, dtype=network.dtype).masked_fill(
            ~seen, torch.finfo(network.dtype).min
        )
        # `logits_to_keep` would do, but not every architecture takes it.
        with network.get_output_embeddings().register_forward_pre_hook(lambda _, given: given[0][:, nodes]):
            logits = network(
                input_ids=tokens[None],
                position_ids=seen.sum(1)[None] - 1,
                attention_mask=hidden[None, None],
                use_cache=False,
            ).logits[0]
        allowed = torch.as_tensor(self._allowed(logits.shape[1]), device=network.device)
        return torch.nn.functional.cross_entropy(
            logits.float().masked_fill(~allowed, -torch.inf), right, reduction="none"
        )

    def _allowed(self, width: int) -> Any:
        allowed = np.zeros((len(self._choices), width), bool)
        for row, ((_, token), (_, mask, rivals)) in zip(allowed, self._choices.items(), strict=True):
            row[:] = (
                not rivals
                if mask is None
                else np.unpackbits(mask.view(np.uint8), count=width, bitorder="little")
            )
            row[[token, *rivals]] = True
        return allowed
