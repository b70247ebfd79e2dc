"""Choosing a device and a precision, sizing its batches, and moving arrays to and from it."""

import gc
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import torch
from numpy.typing import NDArray
from torch import Tensor

from constrain.errors import ModelError, first_line

DTYPES = {"bfloat16": torch.bfloat16, "float16": torch.float16, "float32": torch.float32}

_CONTAINER_CAPS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_MPS_ALLOWANCE = 1.7  # times the recommended memory, which is what a process may take
_LEAST_MPS_CACHE = 256_000_000  # macOS makes room when it is asked to
_WORKING_BYTES = 2_000_000_000  # for the activations of all the models on a GPU


def choose_device(name: str = "auto") -> torch.device:
    gpus, fault = (0, "") if name.lower() == "cpu" else _usable_gpus()
    counts = {"cuda": gpus, "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    usable = [kind for kind, count in counts.items() if count]
    kind, _, index = (usable[0] if name == "auto" else name.lower()).partition(":")
    if kind not in usable or (index and not (index.isdigit() and int(index) < counts[kind])):
        cause = f"{fault}; " if fault and kind == "cuda" else ""
        raise ModelError(
            f"the device {name!r} is not available; {cause}this machine has: {', '.join(usable)}"
        )
    if fault and name == "auto":
        warnings.warn(f"{fault}. Using {kind}.", stacklevel=2)
    return torch.device(kind, int(index)) if index else torch.device(kind)


def _usable_gpus() -> tuple[int, str]:
    """Also why there are none, if there is a card. `device_count` counts one whose driver is too old."""
    if not (torch.version.cuda or torch.version.hip) and shutil.which(
        "nvidia-smi"
    ):  # it comes with the card's driver
        return (
            0,
            "the GPU cannot be used: this build of torch has no CUDA (the README says how to install one)",
        )
    with warnings.catch_warnings(record=True, action="always") as said:
        try:
            if torch.cuda.is_available():
                torch.cuda.get_device_capability(0)
                return torch.cuda.device_count(), ""
            cause = str(said[0].message) if said else "its driver may be too old for this build of torch"
        except (RuntimeError, AssertionError) as error:
            cause = first_line(error)
        return 0, f"the GPU cannot be used: {cause.rstrip('.')}" if said or torch.cuda.device_count() else ""


def choose_dtype(name: str, device: torch.device, fits_float32: bool = True) -> torch.dtype:
    if name in DTYPES:
        return DTYPES[name]
    if name != "auto":
        raise ModelError(f"the dtype {name!r} is not one of auto, {', '.join(DTYPES)}")
    if device.type == "cuda":
        return torch.float16 if is_before_ampere(device) else torch.bfloat16
    if device.type == "mps":
        return torch.bfloat16  # some models overflow in float16
    # Without instructions for it, bfloat16 is emulated and slower than float32.
    features = torch.cpu.get_capabilities()
    native = any(features.get(feature) for feature in ("amx_bf16", "avx512_bf16", "bf16"))
    return torch.bfloat16 if native or not fits_float32 else torch.float32


def is_before_ampere(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.get_device_capability(device)[0] < 8


def default_batch_size(device: torch.device) -> int:
    return 128 if device.type == "cuda" else 32


def step_tokens(device: torch.device) -> int:
    """Enough tokens in a pass to keep the matrix kernels busy."""
    return 4096 if device.type == "cuda" else 1024


def to_device(array: NDArray[Any], device: torch.device) -> Tensor:
    """On CUDA it does not wait for the work that the GPU already has."""
    tensor = torch.from_numpy(array)
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)


def to_host(tensor: Tensor) -> Callable[[], NDArray[Any]]:
    """Starts the copy. Calling the result waits for it, but not for work that was started later."""
    if not tensor.is_cuda:
        return tensor.cpu().numpy
    copy, done = tensor.to("cpu", non_blocking=True), torch.cuda.current_stream(tensor.device).record_event()

    def arrived() -> NDArray[Any]:
        done.synchronize()
        return copy.numpy()

    return arrived


def free_bytes(device: torch.device) -> int:
    if device.type == "cuda":
        gc.collect()  # or what an earlier model has left behind would count as taken
        torch.cuda.empty_cache()
        return torch.cuda.mem_get_info(device)[0]
    if device.type == "mps":
        allowed = int(_MPS_ALLOWANCE * torch.mps.recommended_max_memory())
        return min(allowed - torch.mps.driver_allocated_memory(), *_free_bytes())
    return max(min(_free_bytes()), 0)


def with_room_for(weight_bytes: int, device: torch.device) -> torch.device:
    """The device, or else the CPU: a language model and its KV pool may have filled a small GPU."""
    fits = device.type == "cpu" or free_bytes(device) >= weight_bytes + _WORKING_BYTES
    return device if fits else torch.device("cpu")


def cache_bytes(device: torch.device) -> int:
    """Memory for the KV pool, once the weights are loaded. The rest is for activations."""
    if device.type == "cuda":
        return int(free_bytes(device) * 0.7)
    return max(free_bytes(device) // 3, _LEAST_MPS_CACHE if device.type == "mps" else 0)


def _free_bytes() -> Iterator[int]:
    """Free memory on the machine, and under each cap on the process: a container's, and `ulimit -v`."""
    yield psutil.virtual_memory().available
    process = psutil.Process()
    for file in _CONTAINER_CAPS:
        with suppress(OSError, ValueError):
            yield int(Path(file).read_text()) - process.memory_info().rss
    if sys.platform == "linux" and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        yield cap - process.memory_info().vms
