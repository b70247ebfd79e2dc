"""A learned head on embedding models. It takes the place of `Similarity`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from constrain.jobs.classify.labels import LabelSet
from constrain.runtime.model.embedder import Embedder, Vectors, unit

GRAMS = 4096  # hashed, so that the head holds no piece of a text


class Space(NamedTuple):
    """One embedding model's vectors, stretched so that the texts of one label lie close together."""

    mean: Vectors
    stretch: Vectors
    centres: Vectors  # of the labels, once stretched

    def placed(self, vectors: Vectors) -> Vectors:
        return unit((vectors - self.mean) @ self.stretch)


class Head(NamedTuple):
    spaces: Sequence[Space]
    spelling: Vectors  # as [gram, label]
    mix: Vectors  # the weight of each space, and then of spelling
    floor: Vectors  # one number: a text whose best score is lower resembles no label

    def views(self, embeddings: Sequence[Vectors], texts: Sequence[str]) -> Vectors:
        """As [text, label, view], where the views are those of `mix`."""
        cosines = (
            space.placed(own) @ space.centres.T for space, own in zip(self.spaces, embeddings, strict=True)
        )
        return np.stack([*cosines, grams_of(texts) @ self.spelling], -1)

    def write(self, path: Path) -> None:
        arrays = {
            f"{at}.{name}": array
            for at, space in enumerate(self.spaces)
            for name, array in space._asdict().items()
        }
        arrays |= {"spelling": self.spelling, "mix": self.mix, "floor": self.floor}
        path.write_bytes(
            save({name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()})
        )

    @classmethod
    def read(cls, path: Path) -> "Head":
        arrays = load_file(path)
        spaces = [
            Space(*(arrays[f"{at}.{name}"] for name in Space._fields)) for at in range(len(arrays["mix"]) - 1)
        ]
        return cls(spaces, arrays["spelling"], arrays["mix"], arrays["floor"])


def grams_of(texts: Sequence[str]) -> Any:
    """A sparse matrix, as [text, gram]."""
    from sklearn.feature_extraction.text import HashingVectorizer  # takes a second to import

    hashing = HashingVectorizer(
        analyzer="char_wb",
        ngram_range=(3, 4),
        binary=True,
        strip_accents="unicode",
        n_features=GRAMS,
        dtype=np.float32,
    )
    return hashing.transform(texts)


class LearnedSimilarity:
    def __init__(
        self, head: Head, embedders: Sequence[Embedder], learned: Mapping[str, str], labels: LabelSet
    ) -> None:
        """A label that is not among the `learned` ones is placed by its name and description."""
        numbers = {name: number for number, name in enumerate(learned)}
        new = [at for at, name in enumerate(labels.names) if name not in numbers]
        order = [numbers.get(name, 0) for name in labels.names]
        spaces, spelling = (
            [space._replace(centres=space.centres[order]) for space in head.spaces],
            head.spelling[:, order],
        )
        for space, embedder in zip(spaces, embedders, strict=True):
            space.centres[new] = space.placed(embedder.embed([labels.wordings[at] for at in new]))
        spelling[:, new] = 0
        self._head, self._embedders = head._replace(spaces=spaces, spelling=spelling), embedders
        self._other, self._is_other_new = labels.other, labels.other in new

    def scores(self, texts: Sequence[str]) -> Iterator[Vectors]:
        """As `Similarity.scores`."""
        head = self._head
        for scores in (
            head.views([embedder.embed(texts) for embedder in self._embedders], texts) @ head.mix - head.floor
        ):
            if self._other is not None:
                scores[self._other] = 0 if self._is_other_new else max(scores[self._other], 0)
            yield scores
