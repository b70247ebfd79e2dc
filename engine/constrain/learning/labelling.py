"""Which candidates and options of a reading are right, by the known answer."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.parts import Kind, Part
from constrain.grounding.scoring.scopes import scope_of
from constrain.grounding.scoring.scorer import essence
from constrain.grounding.scoring.slots import Option, Slot
from constrain.results.values import Path

UNKNOWN = object()  # for the values of a row that is no item


def spelled(value: Any) -> bytes:
    return (
        str(value).encode()
        if isinstance(value, Decimal)
        else json.dumps(value, ensure_ascii=False, default=str).encode()
    )


def wanted_values(groups: Sequence[Sequence[Slot]], answer: Any) -> dict[Slot, list[Any]]:
    """For each slot whose answer is known, the values that are right. None is right if there are none."""
    wanted: dict[Slot, list[Any]] = {}
    items: dict[Path, Any] = {(): answer}  # the known item that each of the reading's items stands for
    passed: dict[Path, set[int]] = {}  # for each list, the known items that have had their turn
    anchors = {slot.path: slot for group in groups for slot in group if slot.is_anchor}
    for slot in (slot for group in groups for slot in group):
        if not slot.row:
            value = value_at(answer, slot.path)
            wanted[slot] = [] if value is None else [value]
            continue
        item = slot.path[: len(slot.row.item.path)]
        assert slot.row.item.anchor
        keys = slot.row.item.anchor.path[len(item) :]
        listed = _known_at(items, item[:-1])
        if listed is UNKNOWN:
            items[item] = UNKNOWN
            continue
        names, done = [value_at(one, keys) for one in listed or ()], passed.setdefault(item[:-1], set())
        if not slot.is_anchor:
            if item not in items:
                number = _item_at(anchors[(*item, *map(str, keys))], slot.row.anchors[-1], names, done)
                items[item] = UNKNOWN if number is None else listed[number]
                done |= set() if number is None else set(range(number + 1))
            if (value := _known_at(items, slot.path)) is not UNKNOWN:
                wanted[slot] = [] if value is None else [value]
        else:
            left = [
                name
                for at, name in enumerate(names)
                if at not in done and right_starts(slot, [name]).any() and not _is_passed(slot, names, at)
            ]
            if slot.part.kind is Kind.LISTED and len({*names}) < len(names):  # a series, so its order counts
                left = names[slot.row.number :][:1]
            elif slot.role == "entry":
                had = {essence(spelled(slot.sheet.page.text[slice(*span)])) for span in slot.row.anchors}
                left = [name for name in left if essence(spelled(name)) not in had]
            if scope_of(slot) == "section":
                left = _next_printed(slot, left) or left
            wanted[slot] = left if slot.role == "entry" else left[:1]
    return wanted


def _next_printed(slot: Slot, names: list[Any]) -> list[Any]:
    """Under a heading, entries are read in order, so that none is passed over."""
    if not slot.row or not slot.row.anchors:
        return names[:1]
    spans, after = slot.sheet.page.mentions.spans, slot.row.anchors[-1][1]
    later = [(start, at) for at, name in enumerate(names) for start, _ in spans(name) if start >= after]
    return [names[min(later)[1]]] if later else []


def value_at(value: Any, keys: Sequence[str | int | None]) -> Any:
    """None if there is no such place."""
    for key in keys:
        if isinstance(value, list) and isinstance(key, int):
            value = value[key] if key < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def _known_at(items: dict[Path, Any], path: Path) -> Any:
    depth = max((at + 1 for at, key in enumerate(path) if isinstance(key, int)), default=0)
    item = items.get(path[:depth], UNKNOWN)
    return item if item is UNKNOWN else value_at(item, path[depth:])


def _item_at(anchor: Slot, span: tuple[int, int], names: list[Any], done: set[int]) -> int | None:
    """The next known item whose anchor overlaps the span."""
    for number, name in enumerate(names):
        places = () if number in done or name is None else _own_places(anchor, names, number)
        if any(start < span[1] and span[0] < end for start, end in places):
            return number
    return None


def _is_passed(slot: Slot, names: list[Any], number: int) -> bool:
    """Whether the table has been read past this item, though its name comes again."""
    if slot.role != "row" or not slot.row or not slot.row.anchors:
        return False
    return all(start < slot.row.anchors[-1][1] for start, _ in _own_places(slot, names, number))


def _own_places(slot: Slot, names: list[Any], number: int) -> list[tuple[int, int]]:
    """If items share a name and it is printed once for each, each has its own place."""
    places, name = list(_places(slot, names[number])), names[number]
    return [places[names[:number].count(name)]] if len(places) == names.count(name) else places


def _places(slot: Slot, value: Any) -> Iterator[tuple[int, int]]:
    if slot.part.kind is not Kind.TEXT:
        yield from (
            one.place
            for one, is_right in zip(slot.candidates, right_starts(slot, [value])[:-1], strict=True)
            if is_right and one.place
        )
        return
    letters = r"[\W_]*".join(map(re.escape, re.sub(r"[\W_]", "", str(value)))) or re.escape(str(value))
    marks = re.split(r"[^\W_]", str(value))[0].strip()
    for found in re.finditer(
        f"(?:{re.escape(marks)} ?)?" * bool(marks) + letters, slot.sheet.page.text, re.IGNORECASE
    ):
        yield found.span()


def right_starts(slot: Slot, values: list[Any]) -> NDArray[np.bool_]:
    """For each candidate, and then for absence."""
    if slot.part.kind is Kind.TEXT:
        places = [span[0] for value in values if value is not None for span in _places(slot, value)]
        right = np.isin(slot.offer.starts[slot.within], places)
    elif slot.part.kind is Kind.WRITTEN:
        right = np.array([bool(values)])
    else:
        form = b'"%s"' if slot.part.kind is Kind.DATE else b"%s"
        right_ones = {essence(spelled(value)) for value in values}
        right = np.array(
            [essence(form % one.data[: one.ends[-1]]) in right_ones for one in slot.candidates], bool
        )
    if slot.role == "row" and right.any():  # of two equal rows, the first comes first
        right &= slot.offer.lines[slot.within] == slot.offer.lines[slot.within][right].min()
    return np.append(right, not values)


def right_options(slot: Slot, values: list[Any]) -> NDArray[np.bool_]:
    """For each option, then for absence, and then for a value that is none of the options."""
    starts, exact = right_starts(slot, values), {spelled(value) for value in values}
    right_ones = {essence(value) for value in exact}
    right = np.array(
        [
            (one.start is None or starts[one.start])
            and (slot.part.kind is Kind.WRITTEN or essence(one.value) in right_ones)
            for one in slot.options
        ],
        bool,
    )
    same = right & np.array([one.value in exact for one in slot.options], bool)
    return np.append(same if same.any() else right, [not values, bool(values) and not right.any()])


def right_option(slot: Slot, value: Any) -> Option | None:
    """The value as the slot's candidates spell it. In a list, at the place nearest to the item's anchor."""
    kind, near = slot.part.kind, slot.row.anchors[-1][1] if slot.row and slot.row.anchors else 0
    if kind is Kind.WRITTEN:
        return None
    options, candidates, wanted = [], slot.candidates, spelled(value)
    for at in np.flatnonzero(right_starts(slot, [value])[:-1]).tolist():
        one, form = candidates[at], b'"%s"' if kind in (Kind.TEXT, Kind.DATE) else b"%s"
        ends = (
            [end for end in one.ends if end - one.start <= 2 * len(wanted)]
            if kind is Kind.TEXT
            else one.ends[-1:]
        )
        options += [Option(at, form % one.data[one.start : end], one.span(end)) for end in ends]
    return min(
        (one for one in options if essence(one.value) == essence(wanted)),
        key=lambda one: (
            kind is Kind.TEXT and abs(len(one.value) - len(wanted)),
            abs((one.span or (near,))[0] - near),
        ),
        default=None,
    )


def known_values(part: Part, data: Any, path: Path = ()) -> Iterator[tuple[Part, Path, Any]]:
    """Each value of an answer that is not null, with the part of the schema that it fills."""
    if part.kind is Kind.OBJECT and isinstance(data, dict):
        for member in part.members:
            yield from known_values(member, data.get(member.key), (*path, member.key))
    elif part.kind is Kind.LIST and isinstance(data, list):
        for at, item in enumerate(data):
            yield from known_values(part.members[0], item, (*path, at))
    elif data is not None:
        yield part, path, data


def is_printed(value: Any, document: Mentions) -> bool:
    """A text may differ in letter case, spaces and marks."""
    if any(document.spans(Decimal(value) if type(value) is int else value)):
        return True
    return isinstance(value, str) and _letters(value) in _letters(document.text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
