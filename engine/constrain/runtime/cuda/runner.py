"""Packed steps on CUDA. A step is one copy to the GPU and one replay of a graph, and does not wait for it."""

import warnings
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from constrain.errors import first_line
from constrain.runtime.attention.paged import PagedAttention
from constrain.runtime.cuda.graphs import Graphs
from constrain.runtime.cuda.layout import Bucket, packed
from constrain.runtime.model.devices import to_device
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.scheduler import Segment


class CudaRunner(PackedRunner):
    runs_ahead = True

    def __init__(self, network: Any, capacity: int, repeats: int) -> None:
        """`repeats` query heads share each key head."""
        super().__init__(network, capacity)
        self._repeats, self._device = repeats, network.device
        self.graphs: Graphs | None = None
        self._seen: set[Bucket] = set()

    @torch.inference_mode()
    def step(self, segments: Sequence[Segment], embeddings: Tensor | None = None) -> Tensor:
        if embeddings is not None:
            return super().step(segments, embeddings)
        outputs = sum(segment.outputs for segment in segments)
        bucket = Bucket.holding(sum(len(segment.tokens) for segment in segments), outputs)
        array = to_device(packed(segments, bucket, self._repeats), self._device)
        logits = self._replayed(bucket, array)
        if logits is None:
            logits = self._forward(bucket, array)
        return logits[:outputs].log_softmax(-1, dtype=torch.float32)

    def _replayed(self, bucket: Bucket, array: Tensor) -> Tensor | None:
        if not self.graphs or not self.graphs.fits(bucket, array):
            return None
        if bucket not in self._seen:  # a plain run first compiles the kernels, which a capture cannot
            self._seen.add(bucket)
            return None
        self._capture(bucket)
        return self.graphs.replay(bucket, array) if self.graphs else None

    def _capture(self, bucket: Bucket) -> None:
        # If it fails, all graphs go: freeing one can free the cuBLAS workspace that the others use.
        graphs, self.graphs = self.graphs, None
        assert graphs
        try:
            graphs.capture(bucket, self._forward)
            self.graphs = graphs
        except RuntimeError as error:
            warnings.warn(f"the GPU runs slower without CUDA graphs ({first_line(error)})", stacklevel=2)

    def _forward(self, bucket: Bucket, array: Tensor) -> Tensor:
        fields, attention = bucket.fields(array), PagedAttention(bucket, array, self._repeats)
        return self._logits(fields.tokens.long(), fields.positions.long(), fields.kept.long(), attention)

    @torch.inference_mode()
    def use_graphs(self, most_tokens: int, most_outputs: int) -> None:
        """Unless the model spans several GPUs, or its code waits for the GPU, as a mixture of experts may."""
        if {one.device for one in self.network.parameters()} != {self._device} or self._device.type != "cuda":
            return
        largest = Bucket.holding(max(most_tokens, most_outputs), most_outputs)
        graphs = Graphs(self._device)
        if graphs.rehearse(largest, self._forward):
            self.graphs = graphs
            self._capture(largest)  # first, so that the others fit into the memory that it takes
