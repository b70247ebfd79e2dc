"""A shorter version of a long document to train on: the stretches with its values, and some of the others."""

import re
from dataclasses import replace
from random import Random
from typing import Any

from constrain.extraction.encoder.columns import Form
from constrain.learning.augmentation import edited
from constrain.learning.encoder.placing import Placed
from constrain.learning.known import Known
from constrain.results.values import Path, column_of

LONGEST = 2400  # characters of a document that is taken whole
_BLOCK = re.compile(r".{300,600}?[\n\f]|.{300,600}\s|.{1,600}", re.DOTALL)
_RUN = 2  # blocks that follow each other


def excerpt(document: Placed, form: Form, random: Random) -> Known:
    known, words = document.known, document.passage.words
    if len(known.text) <= LONGEST:
        return known
    blocks = [found.span() for found in _BLOCK.finditer(known.text)]
    numbers = words.starts.searchsorted([end for _, end in blocks]).searchsorted(range(len(words)), "right")
    kept, items = {0}, dict[Path, int]()
    for path, places in document.places.items():
        if places and None not in column_of(path):
            place = places[0] if random.random() < 0.5 else random.choice(places)
            kept |= {*range(numbers[place.first], numbers[place.last] + 1)}
    for table in form.tables:
        found = document.items(table.key, form.columns[table.anchor].key)
        items |= {item.path: numbers[item.anchor] for item in found}
        kept |= {
            numbers[item.anchor] + step
            for item in random.sample(found, min(len(found), 1))
            for step in range(_RUN)
        }
    for number, start in enumerate(random.sample(range(len(blocks)), len(blocks))):
        if (
            number
            and sum(end - start for at, (start, end) in enumerate(blocks) if at in kept) >= LONGEST * 0.7
        ):
            break
        kept |= {*range(start, start + _RUN)}
    unknown: set[Path] = set()

    def within(value: Any, old: Path, new: Path) -> Any:
        unknown.update([new] * (old in known.unknown), [(*new, -1)] * ((*old, -1) in known.unknown))
        if isinstance(value, dict):
            return {key: within(inner, (*old, key), (*new, key)) for key, inner in value.items()}
        if isinstance(value, list):
            left = [at for at in range(len(value)) if items.get((*old, at), 0) in kept]
            return [within(value[at], (*old, at), (*new, to)) for to, at in enumerate(left)]
        return value

    data = within(known.data, (), ())
    shorter = edited(known, [(span, "") for at, span in enumerate(blocks) if at not in kept])
    return replace(shorter, data=data, unknown=frozenset(unknown))
