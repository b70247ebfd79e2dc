"""Which records a person should check next, for a model to learn the most from them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nlargest
from math import log1p
from statistics import fmean

from constrain.results import Record
from constrain.results.values import column_of, leaves, parsed

_MOST_WEIGHED = 1000  # of the least sure records
_FLAGGED = 0.5  # the doubt of a flagged value, at the least
_FADING = 0.3  # what is left of a trait's worth after each checked record that has it
_WORD = re.compile(r"\w+|[^\w\s]")

_Trait = tuple[object, str]


def most_teaching(unchecked: Mapping[str, Record], checked: Iterable[Record], count: int) -> list[str]:
    """The keys of records that are unsure, like many other unsure ones, and unlike those before them."""
    doubts = {key: _doubt(record) for key, record in unchecked.items()}
    traits = {key: _traits(unchecked[key]) for key in nlargest(_MOST_WEIGHED, doubts, doubts.__getitem__)}
    common = Counter(trait for own in traits.values() for trait in own)
    seen = Counter(trait for record in checked for trait in _traits(record))
    worth = {trait: log1p(records) * _FADING ** seen[trait] for trait, records in common.items()}
    chosen: list[str] = []
    while traits and len(chosen) < count:
        chosen.append(max(traits, key=lambda key: doubts[key] * fmean(map(worth.__getitem__, traits[key]))))
        for trait in traits.pop(chosen[-1]):
            worth[trait] *= _FADING
    return chosen


def _doubt(record: Record) -> float:
    doubts = {at: 1 - own.confidence for at, own in record.fields.items() if own.confidence is not None}
    flags = (flag for flag in record.review if flag.reason != "duplicate")
    doubts |= {flag.pointer: max(doubts.get(flag.pointer, 0), _FLAGGED) for flag in flags}
    return max(sum(doubts.values()), 1e-3) / max(len(record.fields), 1)


def _traits(record: Record) -> set[_Trait]:
    """The words of each field, with all digits alike. They tell senders and layouts apart."""
    return {
        (column_of(path), word)
        for path, value in leaves(parsed(record.data_json()))
        for word in _WORD.findall(re.sub(r"\d", "0", str(value).casefold()))
    } or {((), "")}
