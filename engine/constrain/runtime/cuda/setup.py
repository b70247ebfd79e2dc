"""Giving a model the fast path on CUDA, if that proves itself against the portable one."""

import warnings
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.errors import first_line
from constrain.runtime.model.fusing import fuse_layers
from constrain.runtime.model.projections import replace_projections
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.model.trial import agree, ordinary_tokens
from constrain.runtime.scheduling.scheduler import Scheduler, Segment

_PREFIX, _BRANCHES = 70, 8  # enough for a trial to read a shared prefix and merge parts


def join_projections(network: Any) -> None:
    """It copies the weights, so call it before the free memory is given to the KV pool."""
    if not getattr(network, "is_quantized", False):
        replace_projections(network, lambda weight, bias: partial(_linear, weight, bias))


def cuda_runner(network: Any, scheduler: Scheduler[Any], repeats: int) -> PackedRunner:
    """Warns and gives the portable runner if the kernels cannot be built for this machine, or are wrong."""
    capacity = scheduler.pool.capacity
    with ExitStack() as undo:
        try:
            from constrain.runtime.cuda import rows  # torch brings Triton only on Linux
            from constrain.runtime.cuda.runner import CudaRunner

            expected = _scores(PackedRunner(network, _PREFIX + _BRANCHES))
            undo.enter_context(fuse_layers(network, rows))
            runner = CudaRunner(network, max(capacity, _PREFIX + _BRANCHES), repeats)
            if agree(network, _scores(runner), expected):
                undo.pop_all()
                return runner
            cause = "they give other scores than torch's"
        except Exception as error:  # Triton, its C compiler and the driver each have their own classes
            cause = first_line(error)
    warnings.warn(f"the GPU runs slower without our kernels ({cause})", stacklevel=2)
    return PackedRunner(network, capacity)


def _scores(runner: PackedRunner) -> Tensor:
    tokens, prefix = ordinary_tokens(runner.network, _PREFIX + _BRANCHES), np.arange(_PREFIX)
    first = runner.step([Segment(tokens[:_PREFIX], prefix, _BRANCHES)])
    branches = [Segment([tokens[at]], np.append(prefix, at), 1) for at in range(_PREFIX, len(tokens))]
    return torch.cat([first, runner.step(branches)])


def _linear(weight: Tensor, bias: Tensor | None, rows: Tensor) -> Tensor:
    return torch.nn.functional.linear(rows, weight, bias)
