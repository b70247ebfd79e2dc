"""A language model that is ready for training."""

from pathlib import Path
from typing import Any

import torch

from constrain.errors import ModelError
from constrain.learning import kernels
from constrain.learning.lora import pack_base_weights, pack_head, with_adapter
from constrain.runtime import cpu
from constrain.runtime.cpu.int8 import int8_product
from constrain.runtime.cpu.linear import has_onednn
from constrain.runtime.engine import Engine
from constrain.runtime.model.fusing import fuse_layers
from constrain.runtime.model.trial import try_packing


def trainable(engine: Engine, name: str, revision: str | None, start: Path | None) -> Any:
    """The engine's base model with an adapter, which is new or goes on from the one in `start`.

    On a CPU the base weights are multiplied in int8, which nearly halves the time of a step.
    """
    dtype = torch.float32 if engine.dtype == torch.float16 else engine.dtype  # its gradients would underflow
    network = engine.checkpoint.load_network(engine.device, dtype)
    attention = network.config._attn_implementation
    if (trial := try_packing(network)) is None:
        raise ModelError(f"{name!r} cannot be trained here, since not all its layers use plain attention")
    is_cpu = engine.device.type == "cpu"
    network.set_attn_implementation(kernels.ATTENTION if is_cpu and not trial.saw_window else attention)
    adapted = with_adapter(network, name, revision, "CAUSAL_LM", start)
    if is_cpu and has_onednn() and cpu.can_run():
        fuse_layers(network, kernels)
        pack_base_weights(adapted, int8_product)
        pack_head(network.get_output_embeddings(), int8_product)
    return adapted
