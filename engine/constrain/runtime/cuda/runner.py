"""Packed steps on CUDA. A step makes one copy to the GPU, and does not wait for it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from constrain.runtime.attention.paged import PagedAttention
from constrain.runtime.cuda.layout import Bucket, packed
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.scheduler import Segment


class CudaRunner(PackedRunner):
    runs_ahead = True

    def __init__(self, network: Any, capacity: int, repeats: int) -> None:
        """`repeats` query heads share each key head."""
        super().__init__(network, capacity)
        self._repeats, self._device = repeats, network.device
        self._inputs: dict[Bucket, Tensor] = {}

    @torch.inference_mode()
    def step(self, segments: Sequence[Segment], embeddings: Tensor | None = None) -> Tensor:
        if embeddings is not None:
            return super().step(segments, embeddings)
        outputs = sum(segment.outputs for segment in segments)
        bucket = Bucket.holding(sum(len(segment.tokens) for segment in segments), outputs)
        array = self._filled(bucket, torch.from_numpy(packed(segments, bucket, self._repeats)))
        fields, attention = bucket.fields(array), PagedAttention(bucket, array, self._repeats)
        logits = self._logits(fields.tokens.long(), fields.positions.long(), fields.kept.long(), attention)
        return logits[:outputs].log_softmax(-1, dtype=torch.float32)

    def _filled(self, bucket: Bucket, array: Tensor) -> Tensor:
        """The bucket's own buffer. The GPU works in order, so the step before is done with it by then."""
        if len(self._inputs.get(bucket, ())) < len(array):
            self._inputs[bucket] = array.new_empty(2 * len(array), device=self._device)
        source = array.pin_memory() if self._device.type == "cuda" else array
        return self._inputs[bucket][: len(array)].copy_(source, non_blocking=True)
