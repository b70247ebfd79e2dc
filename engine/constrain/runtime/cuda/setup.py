"""Giving a model the fast path on CUDA, if that proves itself against the portable one."""

import warnings
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.errors import first_line
from constrain.runtime.model import devices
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
    capacity = max(scheduler.pool.capacity, _PREFIX + _BRANCHES)
    if not devices.is_before_ampere(
        network.device
    ):  # there Triton uses no tensor cores, and spills registers
        try:
            return _proven_runner(network, capacity, repeats)
        except Exception as error:  # Triton, its C compiler and the driver each have their own classes
            warnings.warn(f"the GPU runs slower without our kernels ({first_line(error)})", stacklevel=2)
    runner = PackedRunner(network, capacity)
    _scores(runner)  # a step allocates the pool, which the next model to load must not count as free
    return runner


def _proven_runner(network: Any, capacity: int, repeats: int) -> PackedRunner:
    from constrain.runtime.cuda import rows  # torch brings Triton only on Linux
    from constrain.runtime.cuda.runner import CudaRunner

    expected = _scores(PackedRunner(network, _PREFIX + _BRANCHES))
    with ExitStack() as undo:
        undo.enter_context(fuse_layers(network, rows))
        runner = CudaRunner(network, capacity, repeats)
        if not agree(network, _scores(runner), expected):
            raise ValueError("they give other scores than torch's")
        undo.pop_all()
    return runner


def _scores(runner: PackedRunner) -> Tensor:
    tokens, prefix = ordinary_tokens(runner.network, _PREFIX + _BRANCHES), np.arange(_PREFIX)
    first = runner.step([Segment(tokens[:_PREFIX], prefix, _BRANCHES)])
    branches = [Segment([tokens[at]], np.append(prefix, at), 1) for at in range(_PREFIX, len(tokens))]
    return torch.cat([first, runner.step(branches)])


def _linear(weight: Tensor, bias: Tensor | None, rows: Tensor) -> Tensor:
    return torch.nn.functional.linear(rows, weight, bias)
