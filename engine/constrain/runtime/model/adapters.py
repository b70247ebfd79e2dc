"""LoRA adapters in peft's format. They are merged into the weights, so they cost no time afterwards."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from safetensors.torch import load_file
from transformers.utils.hub import cached_file

from constrain.results.learned import ADAPTER, ADAPTER_CONFIG

BUNDLED = Path(__file__).with_name("extraction_adapter")


class Adapter(NamedTuple):
    folder: Path
    base: str
    base_revision: str | None

    @classmethod
    def find(cls, source: str) -> "Adapter | None":
        """The adapter in a folder or on the hub. None if there is none. Raises OSError or ValueError."""
        config = None
        with suppress(OSError, ValueError):
            config = cached_file(source, ADAPTER_CONFIG)
        if not config:
            return None
        cached_file(source, ADAPTER)  # peft would also take a pickle, which can run code
        settings = json.loads(Path(config).read_bytes())
        if not (base := settings.get("base_model_name_or_path")):
            raise ValueError(f"{ADAPTER_CONFIG} does not name the base model")
        return cls(Path(config).parent, base, settings.get("revision"))


def with_bundled(network: Any) -> Any:
    """It is plain LoRA on linear layers, so the second that peft takes to import can be spared."""
    settings, factors = json.loads((BUNDLED / ADAPTER_CONFIG).read_bytes()), load_file(BUNDLED / ADAPTER)
    for key in (key for key in factors if ".lora_A." in key):
        layer = network.get_submodule(key.removeprefix("base_model.model.").partition(".lora_A.")[0])
        up, down = (
            factors[factor_key].to(layer.weight) for factor_key in (key.replace(".lora_A.", ".lora_B."), key)
        )
        layer.weight.data = layer.weight.data.addmm(up, down, alpha=settings["lora_alpha"] / settings["r"])
    return network


def merged(network: Any, folder: Path) -> Any:
    from peft import PeftModel  # takes a second to import

    return PeftModel.from_pretrained(network, str(folder), torch_device="cpu").merge_and_unload()
