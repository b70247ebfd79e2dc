"""LoRA adapters in peft's format. They are merged into the weights, so they cost no time afterwards."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from transformers.utils.hub import cached_file

from constrain.results.learned import ADAPTER, ADAPTER_CONFIG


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


def merged(network: Any, folder: Path) -> Any:
    from peft import PeftModel  # takes a second to import

    return PeftModel.from_pretrained(network, str(folder), torch_device="cpu").merge_and_unload()
