"""A learned encoder in its model's folder."""

import json
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from pathlib import Path

import torch
from pydantic import TypeAdapter
from safetensors.torch import load_file

from constrain.extraction.encoder.blend import Blend
from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.familiarity import Familiarity
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.reader import Reader
from constrain.results.learned import ENCODER_SETTINGS, ENCODER_WEIGHTS
from constrain.results.values import parsed
from constrain.runtime.model.checkpoint import loading
from constrain.runtime.model.text_encoder import TextEncoder, write_weights


@dataclass(frozen=True)
class StoredEncoder:
    base: str
    revision: str | None
    form: Form
    blend: Blend
    familiarity: Familiarity = field(default_factory=Familiarity)

    @classmethod
    def read(cls, folder: Path) -> "StoredEncoder":
        with loading(str(folder)):
            return TypeAdapter(cls).validate_python(parsed((folder / ENCODER_SETTINGS).read_bytes()))

    def write(self, folder: Path, network: Pointer) -> None:
        (folder / ENCODER_SETTINGS).write_text(json.dumps(asdict(self), default=_plain) + "\n")
        write_weights(network, folder / ENCODER_WEIGHTS)

    def network(self, folder: Path, device: torch.device, dtype: torch.dtype) -> Pointer:
        with loading(str(folder), self.base):
            encoder = TextEncoder(self.base, self.revision)
        with loading(str(folder)):
            encoder.shorten()
            stored = load_file(folder / ENCODER_WEIGHTS)
            head = {
                name.removeprefix("weights."): own.float()
                for name, own in stored.items()
                if name.startswith("weights.")
            }
            sizes = len(head["printed"]), len(head["overall"]), len(head["words"]) - len(head["lines"])
            columns, constants = len(self.form.columns), len(self.form.constants)
            if sizes != (columns, constants, 3 * columns + len(self.form.tables) + constants):
                raise ValueError(f"{ENCODER_SETTINGS} and {ENCODER_WEIGHTS} are not of one model")
            network = Pointer(Reader(encoder), self.form, head)
            network.load_state_dict(stored)
        return network.for_reading(device, dtype)


def _plain(value: Decimal | frozenset[tuple[int, int]]) -> object:
    return json.loads(f"{value:f}") if isinstance(value, Decimal) else sorted(value)
