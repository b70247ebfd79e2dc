"""Training a LoRA adapter, in a way that can be stopped at any time and taken up again."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from shutil import copymode
from time import perf_counter
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from constrain.results.atomic import replacing
from constrain.results.learned import ADAPTER, ADAPTER_CONFIG, CARD, TRAINING_STATE
from constrain.runtime.cpu.linear import float32_product, has_onednn

_RANK = 16
_WARM_UP = 0.05  # of the training
_SAVE_EVERY = 30  # seconds


class Step(NamedTuple):
    loss: Callable[[Any], Tensor]  # given the network
    done: float  # the share of all steps that is done after it


def with_adapter(network: Any, name: str, revision: str | None, task_type: str | None = None) -> Any:
    """The adapter will name its base model as given here."""
    torch.manual_seed(0)
    config = LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear", task_type=task_type)
    if network.device.type == "cpu" and network.dtype == torch.float32 and has_onednn():
        for layer in network.modules():
            if type(layer) is nn.Linear:
                _use_fast_products(layer)
    adapted = get_peft_model(network, config, revision=revision)
    adapted.active_peft_config.base_model_name_or_path = name
    return adapted


def save_adapter(network: Any, folder: Path) -> None:
    network.save_pretrained(str(folder), save_embedding_layers=False)
    (folder / CARD).unlink(missing_ok=True)  # peft's empty form
    copymode(folder / ADAPTER_CONFIG, folder / ADAPTER)  # safetensors lets only the owner read it


def train(
    network: Any,
    steps: Callable[[float], Iterator[Step]],
    rate: float,
    seconds: float,
    folder: Path,
    progress: Callable[[float], None],
) -> float:
    """Runs the steps, or as many as fit in `seconds`, and returns their share. The state is kept in `folder`.

    The rate falls to zero at whichever end comes first. `steps` gives those that follow a share that is done.
    """
    weights = {name: one for name, one in network.named_parameters() if one.requires_grad}
    optimiser = torch.optim.AdamW(weights.values(), rate, weight_decay=0.01, fused=True)
    state = _State(folder / TRAINING_STATE, weights, optimiser)
    done, spent = state.restore()
    began = perf_counter() - spent
    network.train()
    saved = spent
    for step in steps(done):
        if spent >= seconds and done:
            break
        share = min(max((done + step.done) / 2, spent / seconds), 1)
        optimiser.param_groups[0]["lr"] = rate * min(share / _WARM_UP, 1 - share)
        step.loss(network).backward()  # type: ignore[no-untyped-call]
        if nn.utils.clip_grad_norm_(weights.values(), 1.0).isfinite():
            optimiser.step()
        optimiser.zero_grad()
        done, spent = step.done, perf_counter() - began
        if spent - saved > _SAVE_EVERY:
            state.save(done, saved := spent)
        progress(min(max(done, spent / seconds), 1))
    state.save(done, spent)
    network.eval()
    return done


class _State(NamedTuple):
    path: Path
    weights: dict[str, nn.Parameter]
    optimiser: torch.optim.Optimizer

    def save(self, done: float, spent: float) -> None:
        tensors = {f"{name}/": one.data for name, one in self.weights.items()}
        for name, one in self.weights.items():
            tensors |= {f"{name}/{key}": moment for key, moment in self.optimiser.state[one].items()}
        with replacing(self.path) as temporary:
            save_file(tensors, temporary, {"done": repr(done), "spent": repr(spent)})

    def restore(self) -> tuple[float, float]:
        if not self.path.exists():
            return 0.0, 0.0
        for entry, tensor in load_file(self.path).items():
            name, _, key = entry.partition("/")
            if key:
                self.optimiser.state[self.weights[name]][key] = tensor.to(self.weights[name].device)
            else:
                self.weights[name].data.copy_(tensor)
        with safe_open(self.path, "pt") as file:
            return float(file.metadata()["done"]), float(file.metadata()["spent"])


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forth: Any, back: Any) -> Any:
        context.back = back
        return forth(rows)

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> Any:
        return context.back(slopes[0].contiguous()), None, None


def _use_fast_products(layer: nn.Linear) -> None:
    """The base weights never change, so they can be packed once for each direction, as in inference."""
    weight, bias = layer.weight.data, None if layer.bias is None else layer.bias.data
    products = float32_product(weight, bias), float32_product(weight.T.contiguous(), None)
    layer.forward = partial(_product, products)  # type: ignore[method-assign]
    layer.weight = nn.Parameter(weight.new_empty(1, 1).expand(weight.shape), requires_grad=False)  # frees it


def _product(products: tuple[Any, Any], input: Tensor) -> Tensor:
    output: Tensor = _FrozenProduct.apply(input.reshape(-1, input.shape[-1]), *products)  # type: ignore[no-untyped-call]
    return output.view(*input.shape[:-1], -1)
