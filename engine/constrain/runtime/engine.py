"""A checkpoint on a device."""

from typing import Any

from constrain.errors import InputError
from constrain.runtime import devices
from constrain.runtime.checkpoint import Checkpoint
from constrain.runtime.kernels import use_fast_kernels
from constrain.runtime.loops import Loop, loop_for


class Engine:
    """Creating one reads only the config and the tokenizer, so that bad input is found cheaply."""

    def __init__(
        self, model: str | None, device: str = "auto", dtype: str = "auto", batch_size: int | None = None
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"the batch size must be at least 1, not {batch_size}")
        self.device = devices.choose_device(str(device))
        self.dtype = devices.choose_dtype(str(dtype).removeprefix("torch."), self.device)
        self.batch_size = batch_size or devices.default_batch_size(self.device)
        self.checkpoint = Checkpoint(devices.default_model(self.device) if model is None else model)
        self._loop: Loop | None = None

    def loop(self) -> Loop:
        """The decoding loop, which all jobs share. The first call loads the weights."""
        if self._loop is None:
            network = self.checkpoint.load_network(self.device, self.dtype)
            use_fast_kernels(network)
            self._loop = loop_for(network, self.checkpoint.context, self.batch_size)
        return self._loop

    def description(self) -> dict[str, Any]:
        return {
            "model": self.checkpoint.name,
            "revision": self.checkpoint.revision,
            "device": str(self.device),
            "dtype": str(self.dtype).removeprefix("torch."),
            "loop": self._loop and self._loop.name,
            "batch_size": self.batch_size,
        }
