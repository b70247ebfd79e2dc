"""What the known documents have in common, and what their answers have never shown."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from constrain.extraction.encoder.columns import Column, Form, Key, field_of
from constrain.extraction.encoder.familiarity import CURRENCY_SIGNS, Cue, Familiarity, profile, stems, unit
from constrain.learning.encoder.placing import Placed
from constrain.results.values import column_of

# A document is unfamiliar if it is so many standard deviations from the known ones, and below this share of
# their likeness. Few documents understate the deviation, and a rare layout among many still counts as known.
_DEVIATIONS, _FEW, _SHARE, _RAREST = 3, 5, 0.8, 0.01
_FILLERS = stems("a an and are at by for from has in is no not of on or other the to was with")


def familiarity_of(form: Form, documents: Sequence[Placed]) -> Familiarity:
    profiles = np.array([profile(document.known.text) for document in documents])
    total = profiles.sum(0)
    likeness = (profiles * unit(total - profiles)).sum(1)  # each to all the others
    mean, deviation = likeness.mean(), likeness.std()
    least = min(
        mean - _DEVIATIONS * deviation * (1 + _FEW / len(documents)),
        np.quantile(likeness, _RAREST) - deviation / 2,
        _SHARE * mean,
    )
    cues = dict.fromkeys(_cues(form, documents))
    return Familiarity(tuple(unit(total).round(3).tolist()), round(float(least), 3), tuple(cues))


def unvaried(form: Form, documents: Sequence[Placed]) -> list[Column]:
    """Those that are empty in every answer, or have one and the same choice. Nothing else is learned."""
    seen = _seen(documents)
    return [
        column
        for column in form.columns
        if len(own := seen[column.key]) == 0
        or (
            column.kind == "choice"
            and len(own) == len(documents)
            and len({*own}) == 1 < len(column.constants)
        )
    ]


def _seen(documents: Sequence[Placed]) -> dict[Key, list[Any]]:
    """A list's plain values also count as its own, since a list of choices is one column."""
    seen = defaultdict(list)
    for document in documents:
        for path in filter(document.known.knows, document.values):
            seen[key := column_of(path)].append(document.values[path])
            seen[key[:-1]] += [document.values[path]] if key[-1:] == (None,) else []
    return seen


def _cues(form: Form, documents: Sequence[Placed]) -> Iterator[Cue]:
    def name_of(column: Column) -> set[str]:
        return stems(" ".join(filter(None, column.key)))

    seen, untaught = _seen(documents), unvaried(form, documents)
    usual = _FILLERS.union(*(stems(document.known.text) for document in documents))
    taken = usual.union(*(name_of(column) for column in form.columns if column not in untaught))
    for column in form.columns:
        if column in untaught:
            yield from (Cue(field_of(column.key), (word,)) for word in sorted(name_of(column) - taken))
        has_codes = any(re.fullmatch("[A-Z]{3}", str(value)) for value in column.constants)
        if has_codes and usual & CURRENCY_SIGNS:  # it may have learned "USD" from "$" alone
            yield from (Cue(field_of(column.key), (sign,)) for sign in sorted(CURRENCY_SIGNS - usual))
        for value in column.constants:
            if isinstance(value, str) and value not in seen[column.key] and (words := stems(value)) - usual:
                yield Cue(field_of(column.key), tuple(sorted(words)))
