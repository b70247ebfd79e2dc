"""Giving a network a LoRA adapter to train, and saving it."""

from functools import partial
from pathlib import Path
from shutil import copymode
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from peft.tuners.lora import Linear
from safetensors.torch import load_file
from torch import Tensor, nn

from constrain.results.learned import ADAPTER, ADAPTER_CONFIG, CARD
from constrain.runtime.model.downloads import import_bitsandbytes_offline
from constrain.runtime.model.projections import Packer

_RANK = 16
_SCALE = 2
_HEAD_TOKENS = 8192


def with_adapter(
    network: Any, name: str, revision: str | None, task_type: str | None = None, start: Path | None = None
) -> Any:
    """The adapter will name its base model as given here. `start` is the folder of one to go on from."""
    import_bitsandbytes_offline()
    torch.manual_seed(0)
    config = LoraConfig(r=_RANK, lora_alpha=_SCALE * _RANK, target_modules="all-linear", task_type=task_type)
    adapted = get_peft_model(network, config, revision=revision)
    adapted.active_peft_config.base_model_name_or_path = name
    if start:
        set_peft_model_state_dict(adapted, load_file(start / ADAPTER))
    return adapted


def save_adapter(network: Any, folder: Path) -> None:
    network.save_pretrained(str(folder), save_embedding_layers=False)
    (folder / CARD).unlink(missing_ok=True)  # peft's empty form
    copymode(folder / ADAPTER_CONFIG, folder / ADAPTER)  # safetensors lets only the owner read it


def pack_base_weights(network: Any, pack: Packer) -> None:
    """The base weights never change, so they can be packed once for each direction, as in inference."""
    for layer in network.modules():
        if type(layer) is Linear and type(base := layer.base_layer) is nn.Linear:
            weight, bias = base.weight.data, None if base.bias is None else base.bias.data
            products = pack(weight, bias), pack(weight.T.contiguous(), None)
            layer.forward = partial(_forward, products, layer.lora_A.default, layer.lora_B.default)
            base.weight = nn.Parameter(weight.new_empty(1, 1).expand(weight.shape), False)  # frees it


def pack_head(head: nn.Linear, pack: Packer) -> None:
    weight = head.weight.data
    forth = pack(weight, None if head.bias is None else head.bias.data)
    head.forward = lambda x: _Head.apply(x[0], weight, forth)[None]  # type: ignore[method-assign,assignment,no-untyped-call]


def _forward(products: tuple[Any, Any], down: nn.Linear, up: nn.Linear, x: Tensor) -> Tensor:
    # Copies, since another worker's step may change the weights before the backward pass.
    factors = down.weight.to(x.dtype, copy=True), (_SCALE * up.weight).to(x.dtype)
    output: Tensor = _AdaptedProduct.apply(x.reshape(-1, x.shape[-1]), *factors, *products)  # type: ignore[no-untyped-call]
    return output.view(*x.shape[:-1], -1)


class _AdaptedProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, forth: Any, back: Any) -> Any:
        narrow = rows @ down.T
        context.back = back
        context.save_for_backward(rows, narrow, down, up)
        return forth(rows).addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        rows, narrow, down, up = context.saved_tensors
        gradient = gradients[0].contiguous()
        of_narrow = gradient @ up
        of_rows = context.back(gradient).addmm_(of_narrow, down) if context.needs_input_grad[0] else None
        return of_rows, of_narrow.T @ rows, gradient.T @ narrow, None, None


class _Head(torch.autograd.Function):
    """The gradient leaves out the tokens that have no chance anywhere, which are nearly all."""

    @staticmethod
    def forward(context: Any, rows: Tensor, weight: Tensor, forth: Any) -> Any:
        context.weight = weight
        return forth(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        sizes = gradients[0].abs().amax(0)
        tokens = sizes.topk(min(_HEAD_TOKENS, len(sizes)), sorted=False).indices
        return gradients[0].index_select(1, tokens) @ context.weight[tokens], None, None
