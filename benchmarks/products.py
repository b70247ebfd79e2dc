"""Our matrix products on a CPU beside torch's and torchao's, which you install yourself.

python benchmarks/products.py

To see what a processor without AVX-512 gets, set NUMBA_CPU_NAME=haswell, NUMBA_CPU_FEATURES= (empty),
ONEDNN_MAX_CPU_ISA=AVX2, ATEN_CPU_CAPABILITY=avx2, MKL_ENABLE_INSTRUCTIONS=AVX2 and
FBGEMM_ENABLE_INSTRUCTIONS=AVX2.
"""

from copy import deepcopy
from functools import partial
from unittest.mock import patch

import torch
from timing import seconds, show
from torchao import quantization

from constrain.runtime import cpu
from constrain.runtime.cpu.int8 import int8_product
from constrain.runtime.cpu.linear import float32_product

FEATURES, OUTPUTS, LAYERS = 1024, 4096, 16  # so many layers do not fit in a cache, as in a model


def ours(product, is_avx2, layer):
    with patch.object(cpu, "is_best", lambda: is_avx2):
        return product(layer.weight, None)


def by_torchao(config, layer):
    quantization.quantize_(copy := torch.nn.Sequential(deepcopy(layer)), config)
    return copy


KERNELS = {
    "float32, torch": lambda layer: layer,
    "float32, packed for oneDNN": partial(ours, float32_product, False),
    "float32, our AVX2": partial(ours, float32_product, True),
    "int8, torch": lambda layer: torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(layer)),
    "int8, torchao": partial(by_torchao, quantization.Int8DynamicActivationInt8WeightConfig()),
    "int8 weights, torchao": partial(by_torchao, quantization.Int8WeightOnlyConfig()),
    "int8, rotated, oneDNN": partial(ours, int8_product, False),
    "int8, rotated, our AVX2": partial(ours, int8_product, True),
}


def through(products, rows):
    for product in products:
        product(rows)


with torch.no_grad():
    torch.manual_seed(0)
    layers = [torch.nn.Linear(FEATURES, OUTPUTS, bias=False) for _ in range(LAYERS)]
    inputs = torch.randn(512, FEATURES)
    inputs[:, :2] *= 100  # a language model has a few such features
    expected = layers[0](inputs)
    for name, make in KERNELS.items():
        made = [*map(make, layers)]
        times = {
            f"ms_for_{n}": 1e3 * seconds(partial(through, made, inputs[:n]), 5) / LAYERS for n in (1, 16, 512)
        }
        show(name, **times, error=float((made[0](inputs) - expected).norm() / expected.norm()))
