"""The values that a `uniqueItems` array has not used yet.

The next item is lowered as "any allowed value, but not those so far", by the same algebra as `not`. That is
slow. The parser asks far more often just whether a next item exists, so that question is answered from a
short list of small distinct values, called spares.
"""

import json
from collections.abc import Hashable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import count, islice
from math import inf
from typing import Any

from constrain.errors import ConstraintError
from constrain.grammar.expression import Expr, literal
from constrain.grammar.rules import Rule, shortest_text
from constrain.schema.lowering.value_sets import ValueSet, ValueSets
from constrain.schema.normal_form.constants import identity, one_of_values

Seen = tuple[bytes, ...]  # the JSON text of each item


class Distinct:
    def __init__(self, value_set: ValueSet, lowering: ValueSets) -> None:
        self._value_set, self._lowering = value_set, lowering
        self._spares: list[bytes] = []
        self._has_no_more = False
        self.unseen = lru_cache(maxsize=32)(self._unseen)

    def has_unseen(self, seen: Seen, wanted: int) -> bool:
        if wanted == 1 and not seen:
            return True
        return len(list(islice(self._unseen_spares(seen), wanted))) == wanted

    def spare(self, seen: Seen) -> Expr:
        return literal(next(self._unseen_spares(seen)).decode("latin-1"))

    def _unseen(self, seen: Seen) -> tuple[Expr | Rule, ...]:
        """Symbols for the next item. The last is a spare, which exists even if the work budget runs out."""
        if not seen:
            return (self._value_set.symbol,)
        rest = self._without(seen)
        return (*([rest.symbol] if rest else []), self.spare(seen))

    def _unseen_spares(self, seen: Seen) -> Iterator[bytes]:
        taken = set(map(_identity, seen))
        for index in count():
            if index == len(self._spares) and not self._find_spare():
                return
            if _identity(self._spares[index]) not in taken:
                yield self._spares[index]

    def _find_spare(self) -> bool:
        listing, parts = self._lowering.listing, self._value_set.parts
        if self._has_no_more or parts in listing:  # a recursive value set would wait for itself
            return False
        listing.add(parts)
        try:
            rest = self._without(tuple(self._spares))
            if rest:
                self._spares.append(shortest_text((rest.symbol,)))
        finally:
            listing.remove(parts)
        self._has_no_more = not rest
        return bool(rest)

    def _without(self, texts: Seen) -> ValueSet | None:
        with suppress(ConstraintError, RecursionError):
            rest = self._lowering.settled_value_set(
                (*self._value_set.parts, one_of_values(map(_value, texts)).negation)
            )
            return rest if rest.size < inf else None
        return None


def _value(text: bytes) -> Any:
    return json.loads(text, parse_float=Decimal, parse_int=Decimal)


@lru_cache(maxsize=4096)
def _identity(text: bytes) -> Hashable:
    return identity(_value(text))
