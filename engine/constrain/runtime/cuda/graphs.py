"""Recording a forward pass as a CUDA graph, so that Python need not launch its hundreds of kernels."""

import gc
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from constrain.runtime.cuda.layout import Bucket

Forward = Callable[[Bucket, Tensor], Tensor]  # from a packed array to logits

_INPUT_SIZE = 1 << 22  # integers; the rare step that reads more slots than this runs without a graph


class Graphs:
    """A graph for each bucket in use. All read one input buffer and write one output buffer."""

    def __init__(self, device: torch.device) -> None:
        self._array = torch.zeros(_INPUT_SIZE, dtype=torch.int32, device=device)
        # A stream of its own, since the graphs of a stream share a cuBLAS workspace that any of them frees.
        self._memory, self._stream = torch.cuda.graph_pool_handle(), torch.cuda.Stream(device)
        self._graphs: dict[Bucket, torch.cuda.CUDAGraph] = {}

    def rehearse(self, largest: Bucket, forward: Forward) -> bool:
        """Call it first. False if `forward` waits for the GPU, which no graph can hold."""
        largest.fields(self._array).slots.fill_(-1)  # a step of padding alone
        self._logits = forward(largest, self._array).clone()  # this also compiles and allocates
        before = torch.cuda.get_sync_debug_mode()
        with warnings.catch_warnings(record=True, action="always") as notices:
            torch.cuda.set_sync_debug_mode("warn")
            try:
                forward(largest, self._array)
            finally:
                torch.cuda.set_sync_debug_mode(before)
        torch.cuda.empty_cache()  # the graphs cannot use what these passes have left with the allocator
        return not any("called a synchronizing" in str(notice.message) for notice in notices)

    def fits(self, bucket: Bucket, array: Tensor) -> bool:
        return len(array) <= len(self._array) and bucket.outputs <= len(self._logits)

    def capture(self, bucket: Bucket, forward: Forward) -> None:
        """Does nothing if the bucket has its graph."""
        if bucket in self._graphs:
            return
        graph = torch.cuda.CUDAGraph()
        # Not `torch.cuda.graph`, which waits for the GPU and empties the allocator's cache each time.
        with torch.cuda.stream(self._stream), _no_collection():
            torch.cuda.current_blas_handle()  # a new thread or stream sets cuBLAS up, which a capture cannot
            graph.capture_begin(self._memory, capture_error_mode="thread_local")
            try:
                self._logits[: bucket.outputs].copy_(forward(bucket, self._array))
            finally:
                graph.capture_end()
        self._graphs[bucket] = graph

    def replay(self, bucket: Bucket, array: Tensor) -> Tensor:
        """The logits, which last until the next replay."""
        with torch.cuda.device_of(array):
            self._array[: len(array)].copy_(array)
            self._graphs[bucket].replay()
        return self._logits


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
