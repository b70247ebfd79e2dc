"""Whether a document is like those that an encoder has learned from. On others it can be sure and wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from constrain.extraction.encoder.blend import FieldPath
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import UNSPACED
from constrain.extraction.mentions.labels import words_of
from constrain.results.record import Review
from constrain.results.values import pointer

CURRENCY_SIGNS = frozenset("$€£¥₹₩₺₽₫₪₦₱฿")

_PIECE, _DIGIT = re.compile(rf"{UNSPACED.pattern}|[^\W\d]+|\d+|\S"), re.compile(r"\d")
_BUCKETS = 512  # so few that each stands for countless words
_OPENING = 3000  # characters, which show what kind of document it is
_TRUST = 0.5  # what is left of a confidence


def profile(text: str) -> NDArray[np.float64]:
    """Its words, marks and shapes of numbers, hashed into a vector of length 1."""
    pieces = {*_PIECE.findall(_DIGIT.sub("0", text[:_OPENING].casefold()))}
    hashes = np.array([crc32(piece.encode(errors="replace")) for piece in pieces], np.int64)
    return unit(np.bincount(hashes % _BUCKETS, np.where(hashes & _BUCKETS, 1.0, -1.0), _BUCKETS))


def unit(vectors: NDArray[np.generic]) -> NDArray[np.float64]:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return np.asarray(vectors / lengths, np.float64)


def stems(text: str) -> set[str]:
    """Its words without a plural's "s", and its currency signs."""
    return {word.removesuffix("s") or word for word in words_of(text)} | CURRENCY_SIGNS.intersection(text)


@dataclass(frozen=True)
class Cue:
    """Words that no known document has, and that name a field, a choice or a currency."""

    field: FieldPath
    words: tuple[str, ...]


@dataclass(frozen=True)
class Familiarity:
    centre: tuple[float, ...] = ()  # of the known documents' profiles
    least: float = 0.0  # cosine with the centre
    cues: tuple[Cue, ...] = ()

    def judged(self, answer: Answer, text: str) -> Answer:
        """Flags what the encoder has had no chance to learn, and trusts it less."""
        flags = [*dict.fromkeys(self._flags(answer, text))]
        if not flags:
            return answer
        doubted = {flag.pointer for flag in flags}
        lowered = {
            at: replace(own, confidence=round(_TRUST * own.confidence, 4))
            for at, own in answer.fields.items()
            if own.confidence and doubted & {at, ""}
        }
        return answer._replace(fields=answer.fields | lowered, review=[*answer.review, *flags])

    def _flags(self, answer: Answer, text: str) -> Iterator[Review]:
        if self.centre and profile(text) @ self.centre < self.least:
            yield Review("", "unfamiliar")
            return
        words = stems(text) if self.cues else set()
        for cue in (cue for cue in self.cues if words.issuperset(cue.words)):
            places = (pointer(cue.field[:depth]) for depth in range(len(cue.field), -1, -1))
            at = next((at for at in places if at in answer.fields), "")  # its object may be null
            yield Review(at, "unfamiliar", f'None of them had "{" ".join(cue.words)}".')
