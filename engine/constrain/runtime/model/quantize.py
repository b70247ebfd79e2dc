"""Weights in fewer bits: our own int8 kernels on a CPU, and bitsandbytes otherwise."""

from importlib.util import find_spec
from typing import Any

import torch
from transformers import BitsAndBytesConfig

from constrain.errors import ModelError
from constrain.runtime import cpu
from constrain.runtime.attention import avx2
from constrain.runtime.cpu import int8, products, rows
from constrain.runtime.cpu.linear import has_onednn, use_fast_kernels
from constrain.runtime.cpu.threads import Kernel
from constrain.runtime.model.downloads import import_bitsandbytes_offline
from constrain.runtime.model.fusing import fuse_layers
from constrain.runtime.model.projections import replace_projections

_MODES = (None, "int8", "4bit")


class Quantization:
    """Checked on creation, before any weights are read."""

    def __init__(self, mode: str | None, device: torch.device, dtype: torch.dtype) -> None:
        self.mode, self._device, self._dtype = mode, device, dtype
        self._is_ours = mode == "int8" and device.type == "cpu"
        if mode not in _MODES:
            raise ModelError(f"weights can be quantized to int8 or 4bit, not to {mode!r}")
        if self._is_ours and not has_onednn():
            raise ModelError("int8 on a CPU needs an x86 processor with AVX2")
        if mode and not self._is_ours and not (find_spec("bitsandbytes") and find_spec("accelerate")):
            raise ModelError(f"{mode} on {device.type} needs: pip install 'constrain-extract[quantize]'")

    def loading_options(self) -> dict[str, Any]:
        """For `from_pretrained`. Unless one GPU is named, the layers spread over all of them."""
        if not self.mode or self._is_ours:
            return {}
        import_bitsandbytes_offline()
        nf4 = {"load_in_4bit": True, "bnb_4bit_quant_type": "nf4", "bnb_4bit_compute_dtype": self._dtype}
        options: dict[str, Any] = nf4 if self.mode == "4bit" else {"load_in_8bit": True}
        return {
            "quantization_config": BitsAndBytesConfig(**options),
            "device_map": "auto" if self._device == torch.device("cuda") else {"": self._device},
        }

    def kernels(self) -> list[Kernel]:
        """Those of Numba that the network will run."""
        if self._device.type != "cpu" or not cpu.can_run():
            return []
        multiplying = products.KERNELS if cpu.is_best() else ()
        return [*avx2.KERNELS, *rows.KERNELS, *multiplying, *(int8.kernels() if self._is_ours else ())]

    def start(self, network: Any) -> None:
        """With bfloat16 instructions, bitsandbytes has a quicker kernel, which takes only some sizes."""
        for layer in network.modules() if self.mode == "4bit" else ():
            if getattr(layer, "support_avx512bf16_for_cpu", False):
                layer.support_avx512bf16_for_cpu = not (layer.in_features % 64 or layer.out_features % 32)

    def finish(self, network: Any) -> None:
        """Give the loaded network its CPU kernels, if it runs on one."""
        if self._device.type == "cpu" and self._dtype != torch.float16 and cpu.can_run():
            fuse_layers(network, rows)
        if not self._is_ours:
            use_fast_kernels(network)
        elif replace_projections(network, int8.int8_product) <= 1:  # the head alone
            raise ModelError(f"int8 does not know the layers of a {network.config.model_type} model")
