"""Faster matrix products for a model on a CPU."""

from typing import Any

import torch
from torch import Tensor

from constrain.runtime import cpu
from constrain.runtime.cpu import products
from constrain.runtime.model.projections import Product, replace_projections

_TYPICAL_TOKENS = 256


def has_onednn() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2")) and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]


def use_fast_kernels(network: Any) -> None:
    """Replaces the linear layers on a CPU. Only speed and rounding change."""
    if network.device.type != "cpu" or not has_onednn():
        return
    if network.dtype == torch.float32:
        replace_projections(network, float32_product)
    elif network.dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported():
        replace_projections(network, _by_onednn)


def float32_product(weight: Tensor, bias: Tensor | None) -> Product:
    return (_by_avx2 if cpu.is_best() else _by_onednn)(weight, bias)


def _by_onednn(weight: Tensor, bias: Tensor | None) -> Product:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_TOKENS)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")


def _by_avx2(weight: Tensor, bias: Tensor | None) -> Product:
    packed, outputs = products.panels(weight), len(weight)

    def product(rows: Tensor) -> Tensor:
        output = products.multiply(rows, packed, outputs)
        return output if bias is None else output.add_(bias)

    return product
