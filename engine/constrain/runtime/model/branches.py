"""Many continuations of one prompt, on a model's own cache, which cannot branch."""

from copy import deepcopy
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import Cache

from constrain.runtime.model.trial import agree, ordinary_tokens


class Branches:
    """Each continuation gets a copy of the prompt's cache, or starts over if the model cannot use one."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._stem: list[int] = []
        self._cache: dict[str, Any] = {}  # after the stem, by the name that the model gives it

    @torch.inference_mode()
    def log_probs(
        self, tokens: list[int], outputs: int, prompt_length: int, inputs: dict[str, Any]
    ) -> Tensor:
        """After each of the last `outputs` tokens. `inputs` are for pictures, which rule the cache out."""
        stem = tokens[: min(prompt_length - 1, len(tokens) - outputs)]
        if inputs or not stem or not self._can_go_on:
            return self._run(tokens, outputs, use_cache=False, **inputs)[0]
        return self._go_on(stem, tokens, outputs)

    def _go_on(self, stem: list[int], tokens: list[int], outputs: int) -> Tensor:
        if stem != self._stem:
            self._stem, self._cache = stem, self._run(stem, 1, use_cache=True)[1]
        return self._run(tokens[len(stem) :], outputs, use_cache=True, **deepcopy(self._cache))[0]

    @cached_property
    def _can_go_on(self) -> bool:
        """Some models take only one token at a time once they have a cache, and do not say so."""
        tokens = ordinary_tokens(self._network, 9)
        expected = self._run(tokens, 2, use_cache=False)[0]
        try:
            return agree(self._network, self._go_on(tokens[:6], tokens, 2), expected)
        except (TypeError, ValueError, RuntimeError, IndexError, AttributeError):
            return False

    def _run(self, tokens: list[int], outputs: int, **inputs: Any) -> tuple[Tensor, dict[str, Any]]:
        network = self._network
        only = {"logits_to_keep": outputs} if network._supports_logits_to_keep() else {}
        result = network(input_ids=torch.tensor([tokens], device=network.device), **only, **inputs)
        cache = {name: value for name, value in result.items() if isinstance(value, Cache)}
        return result.logits[0, -outputs:].float().log_softmax(-1), cache
