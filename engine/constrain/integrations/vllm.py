"""For vLLM's default model runner: `--logits-processors constrain.integrations.vllm:ConstraintProcessor`."""

from typing import Any

import torch
from torch import Tensor
from vllm.v1.worker.gpu.sample.logits_processor.interface import LogitsProcessor

from constrain.integrations.masking import MaskCursor, masked
from constrain.integrations.vllm_requests import PROMPT_END, Constraints, check_request


class ConstraintProcessor(LogitsProcessor):  # type: ignore[misc]
    def __init__(self, vllm_config: Any, req_states: Any) -> None:
        self._constraints, self._requests = Constraints(vllm_config), req_states
        # By slot: the cursor, and how many tokens it has read.
        self._followed: dict[int, tuple[MaskCursor, int | None]] = {}

    @classmethod
    def validate_params(cls, sampling_params: Any) -> None:
        check_request(sampling_params)

    def add_request(self, req_idx: int, sampling_params: Any) -> bool:
        self._followed.pop(req_idx, None)
        if cursor := self._constraints.start(sampling_params):
            self._followed[req_idx] = cursor, None
        return cursor is not None

    def apply(self, logits: Tensor, ctx: Any) -> Tensor:
        if self._followed.keys().isdisjoint(ctx.idx_mapping_np.tolist()):
            return logits
        columns = ctx.expanded_idx_mapping, ctx.expanded_local_pos, ctx.pos, ctx.input_ids
        cursors: dict[int, MaskCursor] = {}
        for row, (slot, drafts, position, token) in enumerate(torch.stack(columns, 1).tolist()):
            if slot in self._followed:
                cursors[row] = (
                    cursors[row - 1].after([token]) if drafts else self._follow(slot, position, token)
                )
        rows = list(cursors)
        logits[rows] = masked(logits[rows], list(cursors.values()))
        return logits

    def _follow(self, slot: int, position: int, token: int) -> MaskCursor:
        """Moves the slot's cursor past `token`, which is at `position` and is not a draft token."""
        (cursor, count), prompt = self._followed[slot], int(self._requests.prompt_len.np[slot])
        if count is None:  # the prompt is not on the device yet when a request is added
            last = self._requests.all_token_ids.gpu[slot, max(prompt - PROMPT_END, 0) : prompt].tolist()
            self._followed[slot] = (cursor := self._constraints.after_prompt(cursor, last)), (count := 0)
        if position >= prompt + count:
            # We miss tokens only when draft tokens were accepted, or the request was preempted.
            missed = self._requests.all_token_ids.gpu[slot, prompt + count : position]
            cursor = cursor.after([*(missed.tolist() if len(missed) else ()), token])
            self._followed[slot] = cursor, position + 1 - prompt
        return cursor
