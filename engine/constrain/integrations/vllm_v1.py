"""For vLLM's older model runner: `--logits-processors constrain.integrations.vllm_v1:ConstraintProcessor`."""

from dataclasses import dataclass
from typing import Any

from torch import Tensor
from vllm.v1.sample.logits_processor.interface import LogitsProcessor, MoveDirectionality

from constrain.integrations.masking import MaskCursor, masked
from constrain.integrations.vllm_requests import Constraints, check_request


@dataclass
class _Request:
    cursor: MaskCursor
    output: list[int]  # vLLM's own list, to which it keeps appending
    followed: int = 0

    def follow(self) -> MaskCursor:
        self.cursor, self.followed = self.cursor.after(self.output[self.followed :]), len(self.output)
        return self.cursor


class ConstraintProcessor(LogitsProcessor):  # type: ignore[misc]
    def __init__(self, vllm_config: Any, device: Any, is_pin_memory: bool) -> None:
        self._constraints = Constraints(vllm_config)
        self._rows: dict[int, _Request | None] = {}

    @classmethod
    def validate_params(cls, sampling_params: Any) -> None:
        check_request(sampling_params)

    def is_argmax_invariant(self) -> bool:
        return False

    def update_state(self, batch_update: Any) -> None:
        if batch_update is None:
            return
        rows = self._rows
        rows |= dict.fromkeys(batch_update.removed)
        for row, params, prompt, output in batch_update.added:
            cursor = self._constraints.start(params)
            rows[row] = (
                _Request(self._constraints.after_prompt(cursor, prompt or ()), output) if cursor else None
            )
        for source, target, direction in batch_update.moved:
            back = rows.get(target) if direction == MoveDirectionality.SWAP else None
            rows[target], rows[source] = rows.get(source), back

    def apply(self, logits: Tensor) -> Tensor:
        if cursors := {row: request.follow() for row, request in self._rows.items() if request}:
            rows = list(cursors)
            logits[rows] = masked(logits[rows], list(cursors.values()))
        return logits
