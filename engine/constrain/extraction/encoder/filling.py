"""From the network's candidates to a record's values, each of which the schema allows in its place."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from math import inf, prod
from typing import Any, NamedTuple

from constrain.extraction.encoder.columns import Column, Form, Key, first_of
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.pointing import Cell, Pointed, Row
from constrain.extraction.encoder.sharing import Candidate, share_out
from constrain.extraction.extractor import Prediction
from constrain.results.values import Path
from constrain.schema.normal_form.constants import identity
from constrain.schema.normal_form.shapes import Array, Null, Object
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode

_MOST_ALTERNATIVES, _TEMPER, _WORTH_A_LOOK = 4, 0.6, 0.01
# Any other way to read a number or a date counts as 0.5.
_USUAL_HABITS = {
    "scaled": 0.9,
    "ratio": 0.9,
    "negative whole": 0.6,
    "negative decimal": 0.6,
}


class Filled(NamedTuple):
    data: Any
    predictions: dict[Path, Prediction]


class _Owner(NamedTuple):
    """The record or an item. The items inside it have their anchors between `start` and `end`."""

    row: Row
    chosen: dict[int, list[Candidate]]
    start: float = 0
    end: float = inf


class Filler:
    def __init__(self, form: Form, root: SchemaNode) -> None:
        self._form, self._root = form, root
        self._nodes = [root.at(first_of(column.key)) for column in form.columns]
        self._may_lack = [_may_lack(root, column.key) for column in form.columns]
        self._columns = {column.key: number for number, column in enumerate(form.columns)}
        self._tables = {table.key: table for table in form.tables}
        self._inner: dict[Key, dict[str, None]] = defaultdict(dict)  # the keys of each object
        for key in self._columns:
            for depth, part in enumerate(key):
                if part is not None:
                    self._inner[key[:depth]][part] = None

    def filled(self, passage: Passage, pointed: Pointed) -> Filled:
        predictions: dict[Path, Prediction] = {}

        def build(key: Key, path: Path, node: SchemaNode, owner: _Owner) -> Any:
            if (number := self._columns.get(key)) is not None and number in owner.chosen:
                best, *others = owner.chosen[number]
                rivals = [
                    (json_text(other.value), _tempered(other.chance)) for other in others[:_MOST_ALTERNATIVES]
                ]
                predictions[path] = Prediction(_tempered(owner.row.chance * best.chance), best.span, rivals)
                return best.value
            if number is not None:
                return or_null(key, node, _set(owner.row.cells[number], path, predictions))
            if (item := (*key, None)) in self._tables:
                items, completeness = self._items(passage, pointed, item, owner)
                predictions[path] = Prediction(_tempered(completeness))
                return or_null(
                    key, node, [build(item, (*path, at), node.child(at), own) for at, own in enumerate(items)]
                )
            values = {
                name: build((*key, name), (*path, name), node.child(name), owner) for name in self._inner[key]
            }
            if _is_empty(values) and _may_lack(self._root, key):
                inner = [at for at in predictions if at[: len(path)] == path]
                predictions[path] = Prediction(prod(predictions.pop(at).chance or 0 for at in inner))
                return None
            return {
                name: value
                for name, value in values.items()
                if value is not None or Null() in node.child(name).shapes
            }

        def or_null(key: Key, node: SchemaNode, items: list[Any]) -> list[Any] | None:
            needs_one = all(shape.least for shape in node.shapes if isinstance(shape, Array))
            return None if needs_one and not items and _may_lack(self._root, key) else items

        (record,) = pointed.rows[()]
        return Filled(build((), (), self._root, _Owner(record, self._chosen(passage, record))), predictions)

    def _items(
        self, passage: Passage, pointed: Pointed, table: Key, parent: _Owner
    ) -> tuple[list[_Owner], float]:
        """The items, and the chance that none is missing. Of two that overlap, the likelier stays."""
        kept, completeness = list[_Owner](), pointed.completeness[table]
        anchor, seen, end = self._tables[table].anchor, set(), 0
        for row in pointed.rows[table]:
            if not parent.start <= row.anchor < parent.end:
                continue
            chosen = self._chosen(passage, row)
            values, span = identity([own[0].value for own in chosen.values()]), chosen[anchor][0].span
            if not any(own[0].span for own in chosen.values()):  # the schema may forbid what is printed
                completeness *= 1 - row.chance
                continue
            if values in seen and not self._tables[table].repeats:
                continue
            if span and span[0] < end:
                rival = kept[-1].row.chance * kept[-1].chosen[anchor][0].chance
                if row.chance * chosen[anchor][0].chance <= rival:
                    continue
                kept.pop()
            kept.append(_Owner(row, chosen))
            seen.add(values)
            end = span[1] if span else 0
        bounds = [parent.start, *(own.row.anchor for own in kept[1:]), parent.end]
        return [
            own._replace(start=bounds[at], end=bounds[at + 1]) for at, own in enumerate(kept)
        ], completeness

    def _chosen(self, passage: Passage, row: Row) -> dict[int, list[Candidate]]:
        """Each column's candidates, the best first."""
        found = {
            number: self._candidates(passage, number, cell)
            for number, cell in row.cells.items()
            if self._form.columns[number].kind != "set"
        }
        share_out(found, self._form, passage.words.substantial if self._form.leftover < 1 else 0)
        return found

    def _candidates(self, passage: Passage, number: int, cell: Cell) -> list[Candidate]:
        """A value that stands in several places has the chances of them all."""
        column, found = self._form.columns[number], dict[object, Candidate]()
        placed = sorted(_placed(passage, column, cell), key=lambda candidate: -candidate.chance)
        for candidate in (*placed, *(Candidate(*constant) for constant in cell.constants)):
            if (same := found.setdefault(identity(candidate.value), candidate)) is not candidate:
                same.chance += candidate.chance
        allowed = [candidate for candidate in found.values() if self._nodes[number].takes(candidate.value)]
        if self._may_lack[number] or not allowed:
            allowed.append(Candidate(None, cell.null if self._may_lack[number] else 0.0))
        return sorted(allowed, key=lambda candidate: -candidate.chance)


def _placed(passage: Passage, column: Column, cell: Cell) -> Iterator[Candidate]:
    for place, chance in cell.places:
        if column.kind == "text":
            span = passage.words.span(place)
            span = (passage.date_at(span) if column.holds_dates and chance > _WORTH_A_LOOK else None) or span
            yield Candidate(passage.copied(span), chance, span, place.bits)
        else:
            readings = passage.readings(column.kind).get(place.first, [])
            habits = [column.habits.get(way, _USUAL_HABITS.get(way, 0.5)) for _, _, way in readings]
            for (value, span, _), habit in zip(readings, habits, strict=True):
                plain = Decimal(f"{value:f}") if isinstance(value, Decimal) else value
                yield Candidate(plain, chance * habit / sum(habits), span, passage.words.place(span).bits)


def _set(cell: Cell, path: Path, predictions: dict[Path, Prediction]) -> list[Any]:
    chosen = sorted((pair for pair in cell.constants if pair[1] > 0.5), key=lambda pair: -pair[1])
    predictions[path] = Prediction(
        _tempered(prod(1 - chance for _, chance in cell.constants if chance <= 0.5))
    )
    predictions |= {(*path, at): Prediction(_tempered(chance)) for at, (_, chance) in enumerate(chosen)}
    return [value for value, _ in chosen]


def _tempered(chance: float) -> float:
    """A network that has learned from few documents is far too sure of itself."""
    own, rest = max(chance, 0) ** _TEMPER, max(1 - chance, 1e-7) ** _TEMPER
    return float(own / (own + rest))


def _is_empty(value: Any) -> bool:
    return all(map(_is_empty, value.values())) if isinstance(value, dict) else value in (None, [])


def _may_lack(root: SchemaNode, key: Key) -> bool:
    """Whether it may be null or left out, alone or with an object that it is in."""
    if not key or key[-1] is None:
        return False
    parent = root.at(first_of(key[:-1]))
    is_optional = any(isinstance(shape, Object) and key[-1] not in shape.required for shape in parent.shapes)
    return is_optional or Null() in parent.child(key[-1]).shapes or _may_lack(root, key[:-1])
