"""An embedding model that `learn` has tuned. It runs on the text encoder, which learned fields use too."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from constrain.results.learned import ENCODER_WEIGHTS
from constrain.runtime.model.checkpoint import loading
from constrain.runtime.model.downloads import locate
from constrain.runtime.model.embedder import POOLING, Embedder, Vectors, unit
from constrain.runtime.model.text_encoder import Indices, TextEncoder, write_weights

_TOKENS_AT_ONCE = 4096  # so that the memory does not grow with the texts


class PooledEncoder(nn.Module):
    """Gives each text one unit vector: its opening token's state or the mean of all, as the base does."""

    def __init__(self, name: str, revision: str | None) -> None:
        super().__init__()
        self.encoder = TextEncoder(name, revision)
        with loading(name):
            path = locate(name, revision).folder / POOLING
            pooling = json.loads(path.read_bytes()) if path.exists() else {}
        self._takes_opening = pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls"

    def forward(self, texts: Sequence[Indices]) -> Tensor:
        lengths = [*map(len, texts)]
        states, vectors = self.encoder(self.encoder.embeddings(texts), lengths)
        if not self._takes_opening:
            vectors = vectors + torch.stack([own.sum(0) for own in states.split(lengths)])
        return nn.functional.normalize(vectors)

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> Vectors:
        pieces = [
            (number, piece)
            for number, ids in enumerate(self.encoder.tokens(text).ids for text in texts)
            for piece in np.array_split(ids, len(ids) // _TOKENS_AT_ONCE + 1)
        ]
        pieces.sort(key=lambda pair: len(pair[1]))  # so that little is padded
        turns = np.cumsum([len(piece) for _, piece in pieces]) // _TOKENS_AT_ONCE
        vectors = np.zeros((len(texts), self.encoder.layers.config.hidden_size), np.float32)
        for _, turn in groupby(range(len(pieces)), turns.__getitem__):
            numbers, own = zip(*(pieces[at] for at in turn), strict=True)
            np.add.at(vectors, [*numbers], self(own).cpu().numpy())
        return unit(vectors)

    def tune_last(self, most_weights: int) -> None:
        """Only the last linear layers are trained and stored, as many as have room."""
        self.requires_grad_(False)
        for layer in reversed([*self._linear_layers().values()]):
            if (most_weights := most_weights - sum(map(torch.numel, layer.parameters()))) < 0:
                break
            layer.requires_grad_(True)

    def write(self, folder: Path) -> None:
        tuned = {name: layer for name, layer in self._linear_layers().items() if layer.weight.requires_grad}
        write_weights(nn.ModuleDict(tuned), folder / ENCODER_WEIGHTS)

    def read(self, folder: Path) -> None:
        stored = load_file(folder / ENCODER_WEIGHTS)
        if nn.ModuleDict(self._linear_layers()).load_state_dict(stored, strict=False).unexpected_keys:
            raise ValueError("its weights do not fit its base")

    def _linear_layers(self) -> dict[str, nn.Linear]:
        parts = self.encoder.layers.named_modules()
        return {name.replace(".", "/"): part for name, part in parts if isinstance(part, nn.Linear)}


class TunedEmbedder(Embedder):
    def __init__(
        self, name: str, device: torch.device, dtype: torch.dtype, revision: str | None, folder: Path
    ) -> None:
        super().__init__(name, device, revision, folder)
        self.dtype, self._folder = dtype, folder

    @cached_property
    def network(self) -> PooledEncoder:
        network = PooledEncoder(self.name, self.revision)
        with loading(str(self._folder)):
            network.read(self._folder)
        network.encoder.for_reading(self._device, self.dtype)
        return network

    def embed(self, texts: Sequence[str], cached: bool = False) -> Vectors:
        return self.network.embed(texts)
