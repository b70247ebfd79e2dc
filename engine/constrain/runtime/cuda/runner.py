"""Packed steps on CUDA. A step is one copy to the GPU and one replay of a graph, and does not wait for it."""

import gc
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import WeakMethod

import torch
from torch import Tensor

from constrain.runtime.attention.paged import PagedAttention
from constrain.runtime.cuda.layout import Bucket, packed
from constrain.runtime.model.devices import to_device
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.scheduler import Segment

_INPUT_SIZE = 1 << 22  # integers; the rare step that reads more slots than this runs without a graph


class CudaRunner(PackedRunner):
    runs_ahead = True

    def __init__(self, network: Any, capacity: int, repeats: int) -> None:
        """`repeats` query heads share each key head."""
        super().__init__(network, capacity)
        self._repeats, self._device = repeats, network.device
        self.graphs: Graphs | None = None

    @torch.inference_mode()
    def step(self, segments: Sequence[Segment], embeddings: Tensor | None = None) -> Tensor:
        if embeddings is not None:
            return super().step(segments, embeddings)
        outputs = sum(segment.outputs for segment in segments)
        bucket = Bucket.holding(sum(len(segment.tokens) for segment in segments), outputs)
        array = to_device(packed(segments, bucket, self._repeats), self._device)
        logits = self.graphs.replay(bucket, array) if self.graphs else None
        if logits is None:
            logits = self.forward(bucket, array)
        return logits[:outputs].log_softmax(-1, dtype=torch.float32)

    def forward(self, bucket: Bucket, array: Tensor) -> Tensor:
        fields, attention = bucket.fields(array), PagedAttention(bucket, array, self._repeats)
        return self._logits(fields.tokens.long(), fields.positions.long(), fields.kept.long(), attention)

    @torch.inference_mode()
    def use_graphs(self, most_tokens: int, most_outputs: int) -> None:
        """Unless the model spans several GPUs, or its code waits for the GPU, as a mixture of experts may."""
        if {one.device for one in self.network.parameters()} != {self._device} or self._device.type != "cuda":
            return
        largest = Bucket.holding(max(most_tokens, most_outputs), most_outputs)
        array = torch.zeros(_INPUT_SIZE, dtype=torch.int32, device=self._device)
        largest.fields(array).slots.fill_(-1)  # a step of padding alone
        logits = self.forward(largest, array).clone()  # to be the buffer that every graph writes
        if not self._waits(largest, array):
            self.graphs = Graphs(self, array, logits)
            self.graphs.capture(largest)  # first, so that the others fit into the memory that it takes

    def _waits(self, bucket: Bucket, array: Tensor) -> bool:
        """Found out beforehand, since a capture that fails leaves the allocator in a bad state."""
        before = torch.cuda.get_sync_debug_mode()
        torch.cuda.synchronize(self._device)
        # On the stream of the captures, so that cuBLAS sets up its workspace there now.
        with (
            torch.cuda.stream(_capture_stream(self._device)),
            warnings.catch_warnings(record=True, action="always") as notices,
        ):
            torch.cuda.set_sync_debug_mode("warn")
            try:
                self.forward(bucket, array)
            finally:
                torch.cuda.set_sync_debug_mode(before)
        torch.cuda.synchronize(self._device)
        return any("called a synchronizing" in str(notice.message) for notice in notices)


class Graphs:
    """A CUDA graph for each bucket in use. All read one input buffer and write one output buffer."""

    def __init__(self, runner: CudaRunner, array: Tensor, logits: Tensor) -> None:
        self._forward = WeakMethod(runner.forward)  # so that dropping a model frees the GPU at once
        self._array, self._logits = array, logits
        self._memory = torch.cuda.graph_pool_handle()
        self._graphs: dict[Bucket, torch.cuda.CUDAGraph] = {}
        self._seen: set[Bucket] = set()

    def replay(self, bucket: Bucket, array: Tensor) -> Tensor | None:
        """The logits, which last until the next replay; or None if the step has to run without a graph."""
        if len(array) > len(self._array) or bucket.outputs > len(self._logits):
            return None
        if bucket not in self._graphs:
            if bucket not in self._seen:  # a plain run first compiles the kernels, which a capture cannot
                self._seen.add(bucket)
                return None
            self._seen.remove(bucket)  # if the capture fails, the step is tried again without a graph
            self.capture(bucket)
        with torch.cuda.device_of(array):
            self._array[: len(array)].copy_(array)
            self._graphs[bucket].replay()
        return self._logits

    def capture(self, bucket: Bucket) -> None:
        graph, forward = torch.cuda.CUDAGraph(), self._forward()
        assert forward
        # Not `torch.cuda.graph`, which waits for the GPU and empties the allocator's cache each time.
        with torch.cuda.stream(_capture_stream(self._array.device)), _no_collection():
            graph.capture_begin(self._memory, capture_error_mode="thread_local")
            try:
                self._logits[: bucket.outputs].copy_(forward(bucket, self._array))
            finally:
                graph.capture_end()
        self._graphs[bucket] = graph


@contextmanager
def _no_collection() -> Iterator[None]:
    """Freeing an earlier model's graphs in the middle of a capture would ruin it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def _capture_stream(device: torch.device) -> torch.cuda.Stream:
    return torch.cuda.Stream(device)
