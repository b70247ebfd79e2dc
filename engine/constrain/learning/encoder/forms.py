"""Drawing up an encoder's form from the schema and from what the known answers hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import permutations
from operator import or_
from typing import Any

import numpy as np

from constrain.extraction.encoder.columns import Column, Form, Key, Table, field_of, first_of, owner_of
from constrain.learning.encoder.placing import Placed
from constrain.results.values import Path, column_of
from constrain.schema.normal_form.constants import identity
from constrain.schema.normal_form.shapes import Array, Null, Number, Object, String
from constrain.schema.verbatim import SchemaNode

_MOST_COLUMNS, _MOST_CHOICES, _DEEPEST = 200, 200, 6
_LEAST_UNPRINTED = 3  # answers that have a value which their documents lack, before it becomes a constant
_LONGEST, _LEAST_REACH, _MOST_REACH = 160, 24, 256  # words
_USUALLY = 0.9
_TELLING = re.compile(r"\S\s+\S|\d{3}|@|^[^a-z].{3}")  # unlike "kg", "cash" and "USD"
_LEAST_FOUND = 0.5  # of a column's values. With fewer, they are written and not copied

_Value = tuple[Placed, Path]
_Values = dict[Key, list[_Value]]


def drawn_up(root: SchemaNode, documents: Sequence[Placed]) -> tuple[Form, list[tuple[str, ...]]]:
    """The form, and the fields that it lacks because no encoder can fill them in."""
    values: _Values = defaultdict(list)
    for document in documents:
        for path in filter(document.known.knows, document.values):
            values[column_of(path)].append((document, path))
    columns, beyond = list[Column](), dict[tuple[str, ...], None]()
    for key, node in _ends(root, (), values):
        column = node and len(columns) < _MOST_COLUMNS and _column(key, node, values, documents)
        if column:
            columns.append(column)
        else:
            beyond[field_of(key)] = None
    habits = _habits([value for own in values.values() for value in own], {})
    columns = [
        replace(column, habits=_habits(values[column.key], habits))
        if column.kind in ("number", "date")
        else column
        for column in columns
        if field_of(column.key) not in beyond
    ]
    # A list whose items have no place cannot be found.
    keys = dict.fromkeys(
        column.key[: at + 1] for column in columns for at, part in enumerate(column.key) if part is None
    )
    beyond |= {
        field_of(key): None
        for key in keys
        if not any(owner_of(own.key) == key and own.longest for own in columns)
    }
    columns = [column for column in columns if field_of(column.key) not in beyond]
    tables = [
        _table(key, root.at(first_of(key[:-1])), columns, values)
        for key in keys
        if field_of(key) not in beyond
    ]
    return Form(
        tuple(columns),
        tuple(tables),
        *_measures(columns, tables, documents),
        1.0 if tables else _leftover(documents),
    ), [*beyond]


def _ends(node: SchemaNode, key: Key, values: _Values) -> Iterator[tuple[Key, SchemaNode | None]]:
    """Each key that holds a plain value or a list of choices. What has no fixed shape gets no node."""
    shapes = [shape for shape in node.shapes if shape != Null()]
    if not any(isinstance(shape, Array | Object) for shape in shapes):
        yield from [(key, node)] if shapes else []
    elif len(shapes) > 1 or len(key) > _DEEPEST or (isinstance(shapes[0], Array) and shapes[0].prefix):
        yield key, None
    elif isinstance(shapes[0], Array):
        yield from [(key, node)] if _is_closed(node.child(0)) else _ends(node.child(0), (*key, None), values)
    elif not node.keys or _has_free_keys(node, key, values):
        yield key, None
    else:
        yield from (end for name in node.keys for end in _ends(node.child(name), (*key, name), values))


def _has_free_keys(node: SchemaNode, key: Key, values: _Values) -> bool:
    """Whether the answers have keys here that the schema describes without naming them."""
    held = {own[len(key)] for own in values if own[: len(key)] == key and own != key} - {*node.keys}
    rules = [keys for shape in node.shapes if isinstance(shape, Object) for keys, _ in shape.rules]
    return any(name is not None and keys.holds(name) for name in held for keys in rules)


def _is_closed(node: SchemaNode) -> bool:
    return bool(node.choices) and not node.copied


def _column(key: Key, node: SchemaNode, values: _Values, documents: Sequence[Placed]) -> Column | None:
    if any(isinstance(shape, Array) for shape in node.shapes):
        own = values[*key, None]
        is_set = len({(document, path[:-1], document.values[path]) for document, path in own}) == len(own)
        is_fit = is_set and not _has_unseen_choices(node.child(0), own)
        return Column(key, "set", _choices(node.child(0), own)) if is_fit else None
    own = values[key]
    if _has_unseen_choices(node, own):
        return None
    unprinted = Counter(
        document.values[path]
        for document, path in own
        if not document.places[path] and document.kinds[path] != "choice"
    )
    constants = (
        *_choices(node, own),
        *(
            value
            for value, count in unprinted.items()
            if count >= _LEAST_UNPRINTED and not _is_quoted(value, documents)
        ),
    )
    listed = [document.values[path] in constants for document, path in own]
    if node.mark is False:
        return Column(key, "choice", constants) if own and all(listed) else None
    copied = (any(last - first < _LONGEST for first, last in one.places[path]) for one, path in own)
    if sum(map(or_, listed, copied)) < _LEAST_FOUND * len(own):
        return None
    kinds = Counter(document.kinds[path] for document, path in own if document.kinds[path] != "choice")
    usual = (
        "date"
        if node.is_date
        else "text"
        if String in node.copied
        else "number"
        if Number in node.copied
        else "choice"
    )
    kind: Any = max(kinds, key=kinds.__getitem__, default=usual)
    lengths = (place.last - place.first + 1 for document, path in own for place in document.places[path])
    longest = min(max(lengths, default=8) * 3 // 2 + 4, _LONGEST) if kind == "text" else int(kind != "choice")
    spans = (
        (one.passage, one.passage.words.span(one.places[path][0])) for one, path in own if one.places[path]
    )
    dated = (passage.date_at(span) == span for passage, span in spans)
    holds_dates = kind == "text" and sum(dated) > _USUALLY * len(own)
    return Column(key, kind, constants, longest, holds_dates=holds_dates) if longest or constants else None


def _is_quoted(value: Any, documents: Sequence[Placed]) -> bool:
    """Whether it is a name or a reference from one of the documents, which the folder must not hold."""
    is_telling = isinstance(value, str) and _TELLING.search(value)
    return bool(is_telling) and any(document.passage.mentions.spans(value) for document in documents)


def _has_unseen_choices(node: SchemaNode, values: Sequence[_Value]) -> bool:
    """A new document has an unseen one about as often as the answers have one that comes only once."""
    counts = Counter(document.values[path] for document, path in values)
    return len(node.choices) > _MOST_CHOICES and [*counts.values()].count(1) >= (1 - _USUALLY) * len(values)


def _choices(node: SchemaNode, values: Sequence[_Value]) -> tuple[Any, ...]:
    """Of very many, only those that have been seen."""
    seen = {identity(document.values[path]) for document, path in values}
    return tuple(
        value for value in node.choices if len(node.choices) <= _MOST_CHOICES or identity(value) in seen
    )


def _habits(values: Sequence[_Value], usual: dict[str, float]) -> dict[str, float]:
    right, seen = Counter[str](), Counter[str]()
    for document, path in values:
        if (kind := document.kinds[path]) in ("number", "date") and document.places[path]:
            readings = document.passage.readings(kind)[document.places[path][0].first]
            if len({reading.value for reading in readings}) > 1 or kind == "date":
                # A date with one reading shows the order as well as any.
                seen.update(
                    {reading.way for reading in readings}
                    | ({"day first", "month first"} if kind == "date" else set())
                )
                right.update({reading.way for reading in readings if reading.value == document.values[path]})
    return usual | {way: (right[way] + usual.get(way, 0.5)) / (seen[way] + 1) for way in seen}


def _table(key: Key, node: SchemaNode, columns: Sequence[Column], values: _Values) -> Table:
    def fitness(number: int) -> float:
        """A column that every item has, and whose values tell the items apart."""
        counts = (len(document.places[path]) for document, path in values[columns[number].key])
        return sum(1 + 0.2 / count for count in counts if count) * (
            1.1 if columns[number].kind == "text" else 1
        )

    own = [number for number, column in enumerate(columns) if owner_of(column.key) == key and column.longest]
    is_plain = columns[own[0]].key == key and key.count(None) == 1
    return Table(key, max(own, key=fitness), not is_plain or _repeats(node, values[key]))


def _repeats(node: SchemaNode, values: Sequence[_Value]) -> bool:
    """A list of plain values may, unless the answers list only once what is printed several times."""
    if all(shape.unique for shape in node.shapes if isinstance(shape, Array)):
        return False
    listed = Counter((document, document.values[path]) for document, path in values)
    return max(listed.values(), default=1) > 1 or all(len(one.places[path]) < 2 for one, path in values)


def _leftover(documents: Sequence[Placed]) -> float:
    """It is low for texts that are split into their parts, such as addresses."""
    left = taken = 5
    for document in documents:
        if not document.known.unknown:
            words = document.passage.words.substantial
            in_values = reduce(or_, (place.bits for own in document.places.values() for place in own), 0)
            left, taken = left + (words & ~in_values).bit_count(), taken + (words & in_values).bit_count()
    return min(left / taken, 1.0)


def _measures(
    columns: Sequence[Column], tables: Sequence[Table], documents: Sequence[Placed]
) -> tuple[int, frozenset[tuple[int, int]]]:
    """The form's reach, and the pairs of columns that stay apart."""
    numbers = {column.key: number for number, column in enumerate(columns)}
    distances, sharing = [0], set()
    for document in documents:
        owners = [{path: places for path, places in document.places.items() if None not in column_of(path)}]
        for table in tables:
            for item in document.items(table.key, columns[table.anchor].key):
                owners.append(item.places)
                distances += (
                    min(abs(place.first - item.anchor) for place in own)
                    for own in item.places.values()
                    if own
                )
        for places in owners:
            for (one, ours), (other, theirs) in permutations(places.items(), 2):
                # With several places, it is enough that any two overlap.
                if any(
                    mine.first <= its.last and its.first <= mine.last for mine in ours for its in theirs
                ) and (
                    len(ours) == len(theirs) == 1
                    or document.values[one] == document.values[other]
                    or {document.kinds[one], document.kinds[other]} == {"text"}
                ):
                    sharing.add((numbers.get(column_of(one)), numbers.get(column_of(other))))
    reach = min(max(2 * int(np.quantile(distances, 0.99)), _LEAST_REACH), _MOST_REACH)
    return reach, frozenset(permutations(range(len(columns)), 2)) - sharing
