"""Replacing a model's linear layers, with those that read the same input joined into one product."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

Product = Callable[[Tensor], Tensor]  # [token, in] to [token, out]
Packer = Callable[[Tensor, Tensor | None], Product]  # from a weight and a bias

# Projections that read the same input, and so can be one product.
_FAMILIES = (("q_proj", "k_proj", "v_proj"), ("gate_proj", "up_proj"), ("query", "key", "value"))
_SINGLES = (
    *("o_proj", "down_proj", "qkv_proj", "gate_up_proj", "lm_head", "fc1", "fc2", "dense"),
    *("input_linear", "output_linear"),  # Granite's MLP
)


@torch.no_grad()
def replace_projections(network: Any, pack: Packer) -> int:
    """Replaces only layers with a well-known name. Returns the number of products that it made."""
    count = 0
    for layers in _projections(network):
        weights = [layer.weight.data for layer in layers]
        biases: list[Tensor] = [
            layer.weight.new_zeros(layer.out_features) if layer.bias is None else layer.bias
            for layer in layers
        ]
        bias = torch.cat(biases) if any(layer.bias is not None for layer in layers) else None
        product = pack(torch.cat(weights) if len(weights) > 1 else weights[0], bias)
        shared = _SharedProduct(product, [layer.out_features for layer in layers])
        for member, layer in enumerate(layers):
            layer.forward = partial(shared.part, member)  # type: ignore[method-assign]
            # It stays, though empty, because models read its dtype.
            layer.weight = nn.Parameter(layer.weight.new_empty(0), requires_grad=False)
        count += 1
    return count


def _projections(network: Any) -> Iterator[list[nn.Linear]]:
    for module in network.modules():
        own = {name: layer for name, layer in module.named_children() if type(layer) is nn.Linear}
        own = {name: layer for name, layer in own.items() if layer.weight.numel()}
        for family in _FAMILIES:
            layers = [own[name] for name in family if name in own]
            if len({layer.in_features for layer in layers}) == 1:
                yield layers
        yield from ([own[name]] for name in _SINGLES if name in own)


class _SharedProduct:
    """The first layer to be called computes the joined product. Each layer then takes its columns."""

    def __init__(self, product: Product, widths: Sequence[int]) -> None:
        self._product, self._widths = product, list(widths)
        self._input: Tensor | None = None
        self._parts: dict[int, Tensor] = {}

    def part(self, member: int, input: Tensor) -> Tensor:
        if input is not self._input or member not in self._parts:
            rows = input.reshape(-1, input.shape[-1])
            output = self._product(rows) if len(rows) else rows.new_empty(0, sum(self._widths))
            parts = output.view(*input.shape[:-1], output.shape[-1]).split_with_sizes(self._widths, -1)
            self._input, self._parts = input, dict(enumerate(parts))
        part = self._parts.pop(member)
        if not self._parts:
            self._input = None
        return part
