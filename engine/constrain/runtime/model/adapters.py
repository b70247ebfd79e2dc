"""LoRA adapters in peft's format. They are merged into the weights, so they cost no time afterwards."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from safetensors.torch import load_file

from constrain.results.learned import ADAPTER, ADAPTER_CONFIG
from constrain.runtime.model.downloads import import_bitsandbytes_offline

BUNDLED = Path(__file__).with_name("extraction_adapter")


class Adapter(NamedTuple):
    folder: Path
    base: str
    base_revision: str | None

    @classmethod
    def find(cls, folder: Path) -> "Adapter | None":
        """None if the folder holds no adapter. Raises OSError or ValueError."""
        if not (config := folder / ADAPTER_CONFIG).exists():
            return None
        if not (folder / ADAPTER).exists():  # peft would also take a pickle, which can run code
            raise ValueError(f"its {ADAPTER} is missing")
        settings = json.loads(config.read_bytes())
        if not (base := settings.get("base_model_name_or_path")):
            raise ValueError(f"{ADAPTER_CONFIG} does not name the base model")
        return cls(folder, base, settings.get("revision"))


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

    import_bitsandbytes_offline()
    return PeftModel.from_pretrained(network, str(folder), torch_device="cpu").merge_and_unload()
