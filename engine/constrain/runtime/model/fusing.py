"""Putting our fused kernels in place of a model's norms and MLPs."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers.activations import SiLUActivation
from transformers.models.llama.modeling_llama import LlamaMLP, LlamaRMSNorm

from constrain.runtime import cpu
from constrain.runtime.cpu import rows


def fuse_layers(network: Any) -> None:
    if (
        network.device.type != "cpu"
        or network.dtype not in (torch.float32, torch.bfloat16)
        or not cpu.can_run()
    ):
        return
    for module in network.modules():
        if _runs_as(module, LlamaRMSNorm):
            module.forward = partial(_norm, module)
        elif _runs_as(module, LlamaMLP) and isinstance(module.act_fn, nn.SiLU | SiLUActivation):
            module.forward = partial(_mlp, module)


def _runs_as(module: nn.Module, known: type[nn.Module]) -> bool:
    """Most models copy Llama's code. A trial would miss a variant that differs only for large values."""
    own, theirs = (getattr(kind.forward, "__code__", None) for kind in (type(module), known))
    return all(
        getattr(own, part, None) == getattr(theirs, part) for part in ("co_code", "co_names", "co_consts")
    )


def _norm(module: Any, hidden_states: Tensor) -> Tensor:
    return rows.normalised(hidden_states, module.weight, module.variance_epsilon)


def _mlp(module: Any, x: Tensor) -> Any:
    return module.down_proj(rows.gated(module.up_proj(x), module.gate_proj(x)))
