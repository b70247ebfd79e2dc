"""Putting fused kernels in place of a model's norms, MLPs and rotary embeddings."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from inspect import getclosurevars, unwrap
from types import FunctionType, ModuleType
from typing import Any

from torch import Tensor, nn
from transformers.activations import SiLUActivation
from transformers.models.llama import modeling_llama as llama


def fuse_layers(network: nn.Module, kernels: ModuleType) -> ExitStack:
    """`kernels` is `cpu.rows` or `cuda.rows`. Closing the result puts the model's own code back."""
    undo = ExitStack()
    for module in network.modules():
        # A module with a `forward` of its own has accelerate's, which moves its inputs between GPUs.
        if "forward" not in vars(module) and (forward := _fused(module, kernels)):
            module.forward = partial(forward, module)
            undo.callback(delattr, module, "forward")
    return undo


def _fused(module: nn.Module, kernels: ModuleType) -> Callable[..., Any] | None:
    forward = type(module).forward
    if _same_code(forward, llama.LlamaRMSNorm.forward):
        return partial(_norm, kernels)
    if _same_code(forward, llama.LlamaMLP.forward) and isinstance(module.act_fn, nn.SiLU | SiLUActivation):
        return partial(_mlp, kernels)
    if _is_granite_mlp(module):
        return partial(_granite_mlp, kernels)
    if _rotates_as_llama(bare := unwrap(forward)):
        # The model's own attention code, with one global name pointing at our kernel.
        names = bare.__globals__ | {"apply_rotary_pos_emb": partial(_rotate, kernels)}
        copy = FunctionType(bare.__code__, names, None, bare.__defaults__, bare.__closure__)
        copy.__kwdefaults__ = bare.__kwdefaults__
        return copy
    return None


def _is_granite_mlp(module: nn.Module) -> bool:
    """It is known by its names, since importing its code would slow the start of every other model."""
    names = getattr(getattr(type(module).forward, "__code__", None), "co_names", ())
    return (
        type(module).__name__.startswith("Granite")
        and names == ("input_linear", "chunk", "activation", "output_linear")
        and isinstance(module.activation, nn.SiLU | SiLUActivation)
    )


def _rotates_as_llama(forward: Any) -> bool:
    return (
        isinstance(forward, FunctionType)
        and "apply_rotary_pos_emb" in forward.__code__.co_names
        and all(
            _same_code(_function(forward.__globals__.get(name)), _function(getattr(llama, name)))
            for name in ("apply_rotary_pos_emb", "rotate_half")
        )
    )


def _function(given: Any) -> Any:
    """Where the `kernels` package is installed, transformers wraps some functions in modules."""
    is_wrapped = isinstance(given, nn.Module)
    return getclosurevars(type(given).forward).nonlocals.get("func") if is_wrapped else given


def _same_code(own: Any, known: Any) -> bool:
    """Most models copy Llama's code. A trial would miss a variant that differs only for large values."""
    own, known = (getattr(function, "__code__", None) for function in (own, known))
    parts = ("co_code", "co_names", "co_consts")
    return bool(own and known) and all(getattr(own, part) == getattr(known, part) for part in parts)


def _norm(kernels: Any, module: Any, hidden_states: Tensor) -> Any:
    return kernels.normalised(hidden_states, module.weight, module.variance_epsilon)


def _mlp(kernels: Any, module: Any, x: Tensor) -> Any:
    return module.down_proj(kernels.gated(module.up_proj(x), module.gate_proj(x)))


def _granite_mlp(kernels: Any, module: Any, hidden_states: Tensor) -> Any:
    gates, values = module.input_linear(hidden_states).chunk(2, -1)
    return module.output_linear(kernels.gated(values, gates))


def _rotate(kernels: Any, q: Tensor, k: Tensor, cos: Tensor, sin: Tensor, unsqueeze_dim: int = 1) -> Any:
    if unsqueeze_dim != 1:
        return llama.apply_rotary_pos_emb(q, k, cos, sin, unsqueeze_dim)
    return kernels.rotated(q, cos, sin), kernels.rotated(k, cos, sin)
