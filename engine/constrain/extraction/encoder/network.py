"""The whole network for one form."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.head import Head, Scores
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.reader import Reader, Tokenised


class Pointer(nn.Module):
    def __init__(self, reader: Reader, form: Form, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.form, self.reader = form, reader
        self.weights = nn.ParameterDict({name: own.detach().clone() for name, own in weights.items()})

    @property
    def head(self) -> Head:
        return Head(self.form, dict(self.weights))

    def for_reading(self, device: torch.device, dtype: torch.dtype) -> "Pointer":
        """It cannot be trained afterwards."""
        self.eval().requires_grad_(False).to(device).reader.encoder.for_reading(device, dtype)
        return self

    def forward(self, passages: Sequence[Passage], tokenised: Sequence[Tokenised]) -> Scores:
        return self.head.scores(passages, self.reader(tokenised))
