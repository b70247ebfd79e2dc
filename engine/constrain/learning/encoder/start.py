"""What every encoder is trained from. For the usual base, that has already learned many other schemas."""

from copy import deepcopy
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn

from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.reader import Reader
from constrain.learning.encoder.primer import Meanings, Primer
from constrain.runtime.model.defaults import ENCODER, REVISIONS
from constrain.runtime.model.text_encoder import TextEncoder
from constrain.schema.verbatim import SchemaNode

BUNDLED = Path(__file__).with_name("start.safetensors")  # `recipe/encoder.py` makes it

_RATE, _RATE_FROM_BUNDLED = 8e-3, 2e-3


class Start(nn.Module):
    def __init__(self, name: str, device: torch.device, dtype: torch.dtype, is_fresh: bool = False) -> None:
        super().__init__()
        base = TextEncoder(name)
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            self.reader, self.primer = Reader(deepcopy(base)), Primer(base.width)
        self.reader.encoder.shorten()
        base.for_reading(device, dtype)
        self.meanings = Meanings(base)
        is_trained = base.revision == REVISIONS[ENCODER] and not is_fresh
        self.rate = _RATE_FROM_BUNDLED if is_trained else _RATE  # for the weights outside the base
        if is_trained:
            self.load_state_dict(load_file(BUNDLED))
        self.to(device)

    @torch.no_grad()
    def network(self, form: Form, root: SchemaNode) -> Pointer:
        (weights,) = self.primer([form], [self.meanings.of_form(form, root)])
        return Pointer(deepcopy(self.reader), form, weights)
