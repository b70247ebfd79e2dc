"""Sharing a text's words out among the values of one record or item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Any

from constrain.documents.page_model import Span
from constrain.extraction.encoder.columns import Form

_BEAM, _NEGLIGIBLE = 48, 1e-5
_CLASH = 1e-3  # the odds that two columns share a word, if they never did in the known answers


@dataclass
class Candidate:
    value: Any
    chance: float
    span: Span | None = None
    words: int = 0  # a bit for each that it takes


def share_out(candidates: Mapping[int, list[Candidate]], form: Form, to_take: int) -> None:
    """Weighs each column's candidates by how well they go with the others', and puts the best first.

    The network judges each column alone. `to_take` has a bit for each word that some value should have.
    """
    beam: list[tuple[float, int, tuple[tuple[int, Candidate], ...]]] = [(1.0, 0, ())]
    for column, own in sorted(candidates.items(), key=lambda pair: -pair[1][0].chance):
        longer = []
        for weight, taken, picks in beam:
            for candidate in own:
                clashes = candidate.words & taken and _clashes(column, candidate, picks, form)
                chance = weight * max(candidate.chance, _NEGLIGIBLE) * (_CLASH if clashes else 1)
                longer.append((chance, taken | candidate.words, (*picks, (column, candidate))))
        beam = nlargest(_BEAM, longer, key=itemgetter(0))
        beam = [entry for entry in beam if entry[0] >= _NEGLIGIBLE * beam[0][0]]
    fewest = min((to_take & ~taken).bit_count() for _, taken, _ in beam)
    weighed = [
        (weight * form.leftover ** ((to_take & ~taken).bit_count() - fewest), picks)
        for weight, taken, picks in beam
    ]
    total, shares = sum(weight for weight, _ in weighed), dict[int, float]()
    for weight, picks in weighed:
        for _, candidate in picks:
            shares[id(candidate)] = shares.get(id(candidate), 0) + weight / total
    for column, best in max(weighed, key=itemgetter(0))[1]:
        own = candidates[column]
        mass = min(sum(candidate.chance for candidate in own), 1)  # what the schema forbids stays a doubt
        for candidate in own:
            candidate.chance = mass * shares.get(id(candidate), min(candidate.chance, _NEGLIGIBLE))
        own.sort(key=lambda candidate: (candidate is not best, -candidate.chance))


def _clashes(column: int, own: Candidate, picks: Sequence[tuple[int, Candidate]], form: Form) -> bool:
    return any(own.words & other.words and (column, number) in form.apart for number, other in picks)
