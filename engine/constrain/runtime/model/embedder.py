"""A sentence embedding model, and the disk cache for the texts that come back in every run."""

import gc
import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from importlib.util import find_spec
from itertools import chain, pairwise
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from constrain.cache import cache_folder
from constrain.errors import ModelError
from constrain.runtime.cpu.linear import use_fast_kernels
from constrain.runtime.model import devices
from constrain.runtime.model.adapters import merged
from constrain.runtime.model.checkpoint import LOCAL_CODE, configured, loading
from constrain.runtime.model.downloads import locate

_SAVED_TOGETHER = 2048  # texts; an interrupted run keeps the batches that it finished
_SPARE_TOKENS = 8  # in a window, for special tokens and a word that was cut
POOLING = "1_Pooling/config.json"
_POOLING_FILES = ("modules.json", POOLING)  # without them it would silently take the mean

Vectors = NDArray[np.float32]


def unit(vectors: Vectors) -> Vectors:
    """Scales each row to length 1, in place."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-12)[:, None]
    return vectors


class Embedder:
    """The weights are loaded when they are first needed."""

    dtype = torch.float32

    def __init__(
        self, name: str, device: torch.device, revision: str | None = None, adapter: Path | None = None
    ) -> None:
        self.name, self._device, self._adapter = name, device, adapter
        if not find_spec("sentence_transformers"):
            raise ModelError("embedding models need: pip install 'constrain-extract[classify]'")
        with loading(name):
            self._snapshot = configured(locate(name, revision, _POOLING_FILES))
        self.revision = self._snapshot.commit
        files = [] if self.revision else sorted(filter(Path.is_file, self._snapshot.folder.rglob("*")))
        files += sorted(adapter.glob("*")) if adapter else ()
        stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        identity = hashlib.sha256(json.dumps([name, self.revision, stamps]).encode()).hexdigest()
        self._cache = cache_folder() / "embeddings" / f"{identity}.sqlite"

    @cached_property
    def network(self) -> Any:
        network = self.load()
        if self._adapter:
            with loading(str(self._adapter)):
                merged(network.transformers_model, self._adapter)  # in place
        use_fast_kernels(network)
        return network

    def unload(self) -> None:
        vars(self).pop("network", None)
        gc.collect()  # a network has cycles of references

    def load(self) -> Any:
        from sentence_transformers import SentenceTransformer  # takes seconds to import

        with loading(self.name):
            network = SentenceTransformer(
                str(self._snapshot.with_weights()),
                device="cpu",
                trust_remote_code=False,
                local_files_only=True,
                model_kwargs={"dtype": torch.float32, **LOCAL_CODE},
            )
            size = sum(weight.nbytes for weight in network.parameters())
            return network.to(devices.with_room_for(size, self._device))

    def embed(self, texts: Sequence[str], cached: bool = False) -> Vectors:
        """Unit vectors, as [text, feature]. A long text's is the mean over all its parts."""
        vectors = np.empty((len(texts), self.network.get_embedding_dimension()), np.float32)
        for at in range(0, len(texts), _SAVED_TOGETHER):
            batch = slice(at, at + _SAVED_TOGETHER)
            vectors[batch] = (self._through_cache if cached else self._compute)(texts[batch])
        return vectors

    def _compute(self, texts: Sequence[str]) -> Vectors:
        windows = [self._windows(text) for text in texts]
        vectors = self.network.encode([*chain(*windows)], normalize_embeddings=True, show_progress_bar=False)
        return unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, windows[:-1])])))

    def _windows(self, text: str) -> list[str]:
        """The whole text, in pieces that the model reads to their end."""
        spans = self.network.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        starts = [start for start, _ in spans["offset_mapping"]]
        count = ceil(len(starts) / (self.network.max_seq_length - _SPARE_TOKENS))
        cuts = [0, *(starts[len(starts) * piece // count] for piece in range(1, count)), len(text)]
        return [text[start:end] for start, end in pairwise(cuts)]

    def _through_cache(self, texts: Sequence[str]) -> Vectors:
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        marks = ",".join("?" * len(keys))
        known = dict(self._query(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", [*keys.values()]))
        if missing := [text for text, key in keys.items() if key not in known]:
            fresh = {
                keys[text]: row.tobytes() for text, row in zip(missing, self._compute(missing), strict=True)
            }
            marks = ",".join(["(?, ?)"] * len(fresh))
            self._query(f"INSERT OR IGNORE INTO vectors VALUES {marks}", [*chain(*fresh.items())])
            known |= fresh
        return np.stack([np.frombuffer(known[keys[text]], np.float32) for text in texts])

    def _query(self, statement: str, values: Sequence[bytes]) -> list[Any]:
        with suppress(OSError, sqlite3.Error):  # the cache only saves time
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._cache)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
                return database.execute(statement, values).fetchall()
        return []
