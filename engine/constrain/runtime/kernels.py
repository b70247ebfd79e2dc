"""Faster kernels for a loaded model. They change nothing but speed and rounding."""

from typing import Any

import torch
from torch import Tensor, nn


class _OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not input.numel():
            return super().forward(input)
        output: Tensor = torch.ops.mkldnn._linear_pointwise(input, self.weight, self.bias, "none", [], "")
        return output


def use_fast_kernels(network: Any) -> None:
    """torch multiplies float32 with MKL, which is slow on AMD processors. oneDNN is not."""
    on_amd = network.device.type == "cpu" and "AMD" in torch.cpu.get_capabilities().get("cpu_name", "")
    if on_amd and network.dtype == torch.float32 and hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        for module in network.modules():
            if type(module) is nn.Linear:
                module.__class__ = _OneDnnLinear
