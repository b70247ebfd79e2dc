"""For vLLM's default model runner: `--logits-processors constrain.integrations.vllm:ConstraintProcessor`."""

from typing import Any

import torch
from torch import Tensor
from vllm.v1.worker.gpu.sample.logits_processor.interface import LogitsProcessor

from constrain.integrations.masking import Place, masked
from constrain.integrations.vllm_requests import Constraints, check_request


class ConstraintProcessor(LogitsProcessor):  # type: ignore[misc]
    def __init__(self, vllm_config: Any, req_states: Any) -> None:
        self._constraints, self._requests = Constraints(vllm_config), req_states
        self._followed: dict[int, tuple[Place, int]] = {}  # by slot, with the output tokens that led there

    @classmethod
    def validate_params(cls, sampling_params: Any) -> None:
        check_request(sampling_params)

    def add_request(self, req_idx: int, sampling_params: Any) -> bool:
        self._followed.pop(req_idx, None)
        if place := self._constraints.start(sampling_params):
            self._followed[req_idx] = place, 0
        return place is not None

    def apply(self, logits: Tensor, ctx: Any) -> Tensor:
        if self._followed.keys().isdisjoint(ctx.idx_mapping_np.tolist()):
            return logits
        columns = ctx.expanded_idx_mapping, ctx.expanded_local_pos, ctx.pos, ctx.input_ids
        places: dict[int, Place] = {}
        for row, (slot, drafts, position, token) in enumerate(torch.stack(columns, 1).tolist()):
            if slot in self._followed:
                places[row] = (
                    places[row - 1].after([token]) if drafts else self._follow(slot, position, token)
                )
        rows = list(places)
        logits[rows] = masked(logits[rows], list(places.values()))
        return logits

    def _follow(self, slot: int, position: int, token: int) -> Place:
        """Up to `token`, which stands at `position` and is no draft."""
        (place, count), prompt = self._followed[slot], int(self._requests.prompt_len.np[slot])
        if position >= prompt + count:
            # Tokens are missed only by accepted drafts, and by a request that was preempted.
            missed = self._requests.all_token_ids.gpu[slot, prompt + count : position]
            place = place.after([*(missed.tolist() if len(missed) else ()), token])
            self._followed[slot] = place, position + 1 - prompt
        return place
