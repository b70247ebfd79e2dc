"""Which tables and columns the records become, and each record's rows."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from constrain.results.record import Match, Record, kept_json, readable
from constrain.results.tables.profile import Profile
from constrain.results.values import Path as ValuePath
from constrain.results.values import leaves, pointer

_Keys = tuple[str, ...]
_EXTRAS = ("confidence", "alternatives", "candidate", "checked", "original")
_SURROGATE = re.compile("[\ud800-\udfff]")


_key = lru_cache(4096)(pointer)


class Column(NamedTuple):
    name: str
    profile: Profile
    keys: _Keys  # the path to its value in what `_parts` returns

    @property
    def key(self) -> str:
        return _key(self.keys)


@dataclass(eq=False)
class OutputTable:
    name: str
    keys: _Keys | None  # the path to its list in the parent's row; None for the table of records
    columns: list[Column] = field(default_factory=list)
    children: list["OutputTable"] = field(default_factory=list)

    def file(self, output: Path) -> Path:
        return output if self.keys is None else child_file(output, self.name)

    def add(self, profile: Profile, keys: _Keys, *names: str) -> None:
        """Add a column under the first of `names` that is not taken."""
        self.columns.append(Column(free_name(names, [column.name for column in self.columns]), profile, keys))


class OutputRow(NamedTuple):
    table: OutputTable
    cells: list[Any]  # each is None, a str, a bool, an int or a Decimal
    record: Record
    path: ValuePath  # of the row's part of the record's data

    def pointer(self, column: Column) -> str:
        return pointer((*self.path, *column.keys[1:]))


class TableLayout:
    def __init__(
        self,
        outline: Any,
        records: Iterable[Record],
        confidences: bool = False,
        repeat_fields: bool = False,
        has_ticks: bool = False,
    ) -> None:
        """`has_ticks` adds the column `checked` even if no record is, for people to tick."""
        self._declared, self._confidences = Profile.from_outline(outline), confidences
        data, kept, extras = Profile.from_outline(outline), Profile(), Profile()
        ids, with_items = Counter[int](), Counter[_Keys]()
        for record in records:
            ids[hash(record.id)] += 1
            parts = _parts(record, self._declared)
            data.observe(parts["data"])
            for path, match in _matches(record, parts["data"]):
                data.observe_match(path, match)
            with_items.update(_filled_lists(parts["data"]) if repeat_fields else ())
            kept.observe(parts["columns"])
            extras.observe(parts["extras"])
        self.tables = [main := OutputTable("records", None)]
        for name in ("id", "status", "review", "error"):
            main.add(Profile({"text"}), (name,), name)
        for name in filter(extras.members.get, _EXTRAS):
            main.add(extras.members[name], ("extras", name), name)
        self._whole = (outline or {}).get("name", "data")  # the column for data that are no object
        self._is_numbered = ids.total() > len(ids)
        self._matched: list[tuple[OutputTable, Column, Profile]] = []
        self._spread(main, data, (), ("id", "record") if self._is_numbered else ("id",))
        for table, column, profile in self._matched:  # last, so that the data's columns keep their names
            _add_matches(table, column, profile)
        if self._is_numbered and main.children:  # or nothing would tell whose item a row is
            main.add(Profile({"integer"}), ("links", "1"), "record")
        for name, profile in kept.members.items():
            main.add(profile, ("columns", name), name, f"input.{name}")
        if has_ticks and "checked" not in extras.members:
            main.add(Profile({"boolean"}), ("extras", "checked"), "checked")
        # The order above decides which column keeps a contested name. This is the order that users see.
        rank = {"id": 0, "status": 0, "links": 0, "columns": 1, "data": 2, "confidence": 2, "match": 2}
        main.columns.sort(key=lambda column: rank.get(column.keys[0], 3))
        self.notices: list[str] = []
        for child in self.tables[1:] if repeat_fields else ():
            _repeat(main, child)
        for child in main.children if repeat_fields else ():
            if lacking := ids.total() - with_items[(child.keys or ())[1:]]:
                self.notices.append(f"Records with no row in the table {child.name}: {lacking:,}")

    def _spread(self, table: OutputTable, profile: Profile, keys: _Keys, links: _Keys) -> None:
        """Add a column for each scalar and a table for each list of objects. `links` are the key columns."""
        name = ".".join(keys) or (self._whole if table.keys is None else "data")
        if profile.is_record:
            for key, inner in profile.members.items():
                self._spread(table, inner, (*keys, key), links)
        elif profile.kinds == {"list"} and profile.item and profile.item.is_record:
            name = re.sub(r"[^\w.-]", "_", name if table.keys is None else f"{table.name}.{name}")[:100]
            name = re.sub("^(?=sqlite_)", "_", name, flags=re.IGNORECASE)  # SQLite reserves these names
            child = OutputTable(free_name((name,), [table.name for table in self.tables]), ("data", *keys))
            links = (*(f"{table.name}.item" if link == "item" else link for link in links), "item")
            for at, link in enumerate(links):
                child.add(Profile({"integer" if at else "text"}), ("links", str(at)), link)
            table.children.append(child)
            self.tables.append(child)
            self._spread(child, profile.item, (), links)
        else:
            table.add(profile, ("data", *keys), name, f"data.{name}")
            self._matched += [(table, table.columns[-1], profile)] if profile.match else []
            if self._confidences:
                table.add(
                    Profile({"number"}, whole_digits=1, scale=4), ("confidence", *keys), f"{name}.confidence"
                )

    def rows(self, records: Iterable[Record]) -> Iterator[OutputRow]:
        for number, record in enumerate(records):
            parts = _parts(record, self._declared)
            parts["extras"].setdefault("checked", False)
            yield from _rows(
                self.tables[0], record, (), parts, [record.id, number] if self._is_numbered else [record.id]
            )


def _add_matches(table: OutputTable, column: Column, profile: Profile) -> None:
    """The columns of `vendor` and of `vendor.name` both begin with `vendor.`. They follow their value's."""
    at = max(at for at, other in enumerate(table.columns) if other.keys[1:] == column.keys[1:])
    stem = column.name.removesuffix(".name")
    for number, name in enumerate(profile.match, at + 1):
        table.add(
            Profile({"text"}), ("match", *column.keys[1:], name), f"{stem}.{name}", f"{stem}.list.{name}"
        )
        table.columns.insert(number, table.columns.pop())


def _repeat(main: OutputTable, child: OutputTable) -> None:
    """The record's own columns go after those that say which item a row is."""
    own = [column for column in main.columns if column.keys[0] in ("columns", "data", "match", "review")]
    start = sum(column.keys[0] == "links" for column in child.columns)
    for number, column in enumerate(own, start):
        child.add(column.profile, ("record", *column.keys), column.name, f"record.{column.name}")
        child.columns.insert(number, child.columns.pop())


def _matches(record: Record, data: Any) -> Iterator[tuple[ValuePath, Match]]:
    if any(field.match for field in record.fields.values()):
        fields = ((path, record.fields.get(pointer(path))) for path, _ in leaves(data))
        yield from ((path, field.match) for path, field in fields if field and field.match)


def _filled_lists(data: Any, keys: _Keys = ()) -> Iterator[_Keys]:
    if isinstance(data, dict):
        for key, inner in data.items():
            yield from _filled_lists(inner, (*keys, key))
    elif data and isinstance(data, list):
        yield keys


def child_file(output: Path, name: str) -> Path:
    return output.with_name(f"{output.stem}.{name}{output.suffix}")


def encodable(text: str) -> str:
    """Without half an emoji, or a byte of a file's name that is not UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


def cell_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else f"{cell:f}" if isinstance(cell, Decimal) else json.dumps(cell)


def _rows(
    table: OutputTable, record: Record, path: ValuePath, parts: dict[str, Any], links: list[Any]
) -> Iterator[OutputRow]:
    parts["links"], row = {str(at): link for at, link in enumerate(links)}, OutputRow(table, [], record, path)
    for column in table.columns:
        row.cells.append(_cell(_value(record, path, parts, column.keys), column.profile))
    yield row
    for child in table.children:
        keys = child.keys or ()
        for number, item in enumerate(_at(parts, keys) or ()):
            inner = {"data": item, "record": parts.get("record", parts)}
            yield from _rows(child, record, (*path, *keys[1:], number), inner, [*links, number])


def _value(record: Record, path: ValuePath, parts: dict[str, Any], keys: _Keys) -> Any:
    if keys[0] == "record":
        return _value(record, (), parts["record"], keys[1:])
    if keys[0] == "confidence":
        return _confidence(record, pointer((*path, *keys[1:])))
    if keys[0] == "match":
        own = record.fields.get(pointer((*path, *keys[1:-1])))
        return own.match.get(keys[-1]) if own and own.match else None
    return _at(parts, keys)


def _confidence(record: Record, at: str) -> Decimal | None:
    """Of a cell that holds a whole list, the lowest."""
    if record.checked:
        return Decimal("1.0000")
    own = record.fields.get(at)
    inside = (field for where, field in record.fields.items() if where.startswith(f"{at}/"))
    rated = [field.confidence for field in ([own] if own and own.span else [own, *inside]) if field]
    least = min((confidence for confidence in rated if confidence is not None), default=None)
    return None if least is None else round(Decimal(least), 4)


def _data(record: Record, declared: Profile) -> Any:
    """Of a rejected record, those of its candidate's values that fit their columns."""
    if record.status == "rejected" and record.text and declared.kinds:
        return declared.fitting(json.loads(record.text, parse_float=Decimal))
    return json.loads(record.data_json(), parse_float=Decimal)


def _parts(record: Record, declared: Profile) -> dict[str, Any]:
    ranked: dict[str, Any] = {
        "confidence": record.confidence,
        "alternatives": [*map(vars, record.alternatives)] or None,
    }
    ranked["candidate"] = record.text if record.status == "rejected" else None
    if own := record.original:
        ranked["checked"] = record.checked
        ranked["original"] = own.text and readable(own.text) if own.data != record.data else None
    extras = {name: value for name, value in ranked.items() if value is not None}
    return {
        "id": record.id,
        "status": record.status,
        "review": "; ".join(f"{entry.pointer} {entry.reason}".strip() for entry in record.review) or None,
        "error": record.error and f"{record.error.code}: {record.error.message}",
        "data": _data(record, declared),
        "columns": json.loads(kept_json(record.columns), parse_float=Decimal),
        "extras": json.loads(json.dumps(extras), parse_float=Decimal),
    }


def _at(value: Any, keys: _Keys) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _cell(value: Any, profile: Profile) -> Any:
    if value is not None and profile.kind == "json":
        value = kept_json(value)
    return encodable(value) if isinstance(value, str) else value


def free_name(names: Iterable[str], taken: list[str]) -> str:
    """The first unused name, or the last with a number added. Case is ignored, as in SQLite and Excel."""
    wanted, used = [encodable(name) or "_" for name in names], {name.lower() for name in taken}
    numbered = (f"{wanted[-1]}_{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (*wanted, *numbered) if name.lower() not in used)
