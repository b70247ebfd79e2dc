"""From the cells that differ in one record's rows to its new answer."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from constrain.grammar.expression import Words, matches
from constrain.results.answer_tree import AnswerNode
from constrain.results.editing.cells import text_of, truth_of
from constrain.results.editing.found import FoundTable, Links
from constrain.results.editing.written import CHECKED, REVIEW, WrittenRecord, WrittenRow
from constrain.results.values import Path
from constrain.schema.normal_form.shapes import Array, Null, Object, String
from constrain.schema.verbatim import SchemaNode

Pairs = Mapping[str, Mapping[int, WrittenRow]]  # by table: the rows of the file that were written


class Edited(NamedTuple):
    tree: AnswerNode
    record: WrittenRecord  # as the file has it now, as far as that was taken in
    edits: list[str]  # the label of each that it holds
    faults: dict[str, str]  # by label, why an edit could not be read


class RecordEdits:
    """`tree` is the written answer, with the places and flags of its values."""

    def __init__(
        self,
        tables: Mapping[str, FoundTable],
        pairs: Pairs,
        written: WrittenRecord,
        tree: AnswerNode,
        schema: SchemaNode,
    ) -> None:
        self._tables, self._pairs, self._written = tables, pairs, written
        self._tree, self._schema, self._deletions = tree, schema, set[str]()
        self._names = {row.table for row in written.rows}

    def accepted(self, objection: Callable[[Edited], str | None]) -> Edited:
        """With all the edits that the schema allows. The others are among its faults."""
        whole = self._edited(None)
        taken, faults, waiting = set[str](), dict(whole.faults), [whole.edits] if whole.edits else []
        while waiting:  # halving finds a few bad edits among many quickly
            labels = waiting.pop()
            if not (cause := objection(self._edited({*taken, *labels}))):
                taken.update(labels)
            elif len(labels) == 1:
                faults[labels[0]] = cause
            else:
                waiting += [labels[len(labels) // 2 :], labels[: len(labels) // 2]]
        if faults:  # a row that seems to be gone may be one that was not understood
            doubt = "its row is gone, but other edits of the record are unclear"
            faults |= {label: doubt for label in whole.edits if label in self._deletions}
        return self._edited(taken - faults.keys())._replace(faults=faults)

    def _edited(self, only: Collection[str] | None) -> Edited:
        self._only, self._edits, self._faults = only, list[str](), dict[str, str]()
        self._rows = list[WrittenRow]()
        main = self._tables[self._written.rows[0].table]
        tree = self._row(
            main, next(iter(self._pairs[main.written.name])), self._written.rows[0], self._tree, ()
        )
        checked = self._rows[0].cells.get(CHECKED) == "true"
        record = self._written._replace(text=tree.answer().text, checked=checked, rows=self._rows)
        return Edited(tree, record, self._edits, self._faults)

    def _takes(self, label: str) -> bool:
        if is_taken := self._only is None or label in self._only:
            self._edits.append(label)
        return is_taken

    def _row(
        self, table: FoundTable, at: int, old: WrittenRow | None, node: AnswerNode, path: Path
    ) -> AnswerNode:
        """The row's part of the answer. `old` is None for a row that was added."""
        cells = dict(old.cells if old else {})
        self._rows.append(WrittenRow(table.written.name, path, cells))
        typed = list[Path]()
        for key in table.changed(at, cells):
            column, cell, label = table.columns[key], table.cell(at, key), table.label(at, key)
            inner: Path = tuple(column.keys[1:])
            try:
                if column.keys[0] == "data":
                    value = _as_listed(
                        table.notation.value(cell, cells.get(key, ""), column.kind),
                        self._schema.at((*path, *inner)),
                    )
                    if old and not self._takes(label):
                        continue
                    node = self._with_value(node, path, inner, value)
                    typed.append(inner)
                elif key == CHECKED:
                    table.notation.value(cell, "", "boolean")
                    if not self._takes(label):
                        continue
                    cell = truth_of(cell) or None
                elif column.keys[0] == "record" and old:
                    raise ValueError("this column repeats the record's own, so edit it there")
                elif column.keys[0] not in ("links", "record") and not (key == REVIEW and not text_of(cell)):
                    raise ValueError("this column is not part of the answer")
            except ValueError as error:
                self._faults[label] = str(error)
            else:
                cells[key] = text_of(cell)
        for key in [key for key, text in cells.items() if not text]:
            del cells[key]
        for child in self._tables.values():
            if child.written.parent == table.written.name:
                node = self._with_items(child, table.links(at), old, node, path)
        for start in {inner[:length] for inner in typed for length in range(len(inner))}:
            node = self._completed(node, path, start)
        if old and any(
            name not in self._tables for name in self._names
        ):  # the rows of a table that is gone stay as they were
            self._rows += self._inside(old, path, lambda row: row.table not in self._tables)
        return node

    def _with_items(
        self, table: FoundTable, links: Links, parent: WrittenRow | None, node: AnswerNode, path: Path
    ) -> AnswerNode:
        inner: Path = tuple(table.written.path)
        pairs, items = self._pairs[table.written.name], list[AnswerNode]()
        list_path = parent and (*parent.path, *inner)
        olds = [
            row
            for row in self._written.rows
            if row.table == table.written.name and row.path[:-1] == list_path
        ]
        found = [at for at in table.rows.get(self._written.id, ()) if table.links(at)[:-1] == links]
        present = [
            (
                _number(table.links(at)[-1]),
                at,
                pairs[at] if at in pairs and pairs[at].path[:-1] == list_path else None,
            )
            for at in found
        ]
        kept = {old.path for _, _, old in present if old}
        gone = [(float(old.path[-1]), -1, old) for old in olds if old.path not in kept]
        for _, at, old in sorted([*present, *gone], key=lambda row: row[:2]):
            item, place = (old and self._tree.at(old.path)) or AnswerNode(None), (*path, *inner, len(items))
            if old and at < 0:
                if not self._deletes(table, old):
                    self._rows += [old._replace(path=place), *self._inside(old, place, lambda _: True)]
                    items.append(item)
            elif old or (_has_data(table, at) and self._takes(table.label(at))):
                items.append(self._row(table, at, old, item, place))
        earlier = node.at(inner) or AnswerNode(None)
        if not items and not olds:
            return node
        is_resized = len(items) != len(olds)  # so a person has dealt with the doubt about its length
        return node.with_node(inner, AnswerNode(items) if is_resized else replace(earlier, content=items))

    def _deletes(self, table: FoundTable, old: WrittenRow) -> bool:
        self._deletions.add(label := f"{table.name}, item {old.path[-1]}")
        keys = {key for key in old.cells if key.startswith("/data")}
        if any(
            2 * len(keys.intersection(table.changed(at, old.cells))) < len(keys) for at in table.strangers
        ):
            self._faults[label] = "its row seems to have lost its id"
        elif not table.rows and len(self._tables[table.written.parent or ""].rows) > 1:
            self._faults[label] = "the whole table is empty"
        return label not in self._faults and self._takes(label)

    def _inside(
        self, old: WrittenRow, path: Path, is_wanted: Callable[[WrittenRow], bool]
    ) -> list[WrittenRow]:
        """The written rows within this one, moved along with it."""
        depth = len(old.path)
        rows = (row for row in self._written.rows if row is not old and row.path[:depth] == old.path)
        known = {(row.table, row.path) for row in self._rows}
        moved = (row._replace(path=(*path, *row.path[depth:])) for row in rows if is_wanted(row))
        return [row for row in moved if (row.table, row.path) not in known]

    def _with_value(self, node: AnswerNode, path: Path, inner: Path, value: Any) -> AnswerNode:
        """An emptied cell is null, or a key that is left out where null is not allowed."""
        is_absent = value is None and not _is_nullable(self._schema.at((*path, *inner)))
        return node.with_node(inner, None if is_absent else AnswerNode.typed_in(value))

    def _completed(self, node: AnswerNode, path: Path, inner: Path) -> AnswerNode:
        """An object that a person has begun gets null for what they left empty. One they emptied is null."""
        schema, own = self._schema.at((*path, *inner)), node.at(inner)
        if not own or not isinstance(own.content, dict):
            return node
        if inner and _is_nullable(schema) and all(value is None for value in own.data.values()):
            return node.with_node(inner, AnswerNode.typed_in(None))
        members = {key: own.content.get(key) or _empty(schema, key) for key in schema.keys} | own.content
        return node.with_node(inner, replace(own, content={key: one for key, one in members.items() if one}))


def _empty(schema: SchemaNode, key: str) -> AnswerNode | None:
    """What a required key holds if nothing is typed for it."""
    inner = schema.child(key)
    if not all(key in shape.required for shape in schema.shapes if isinstance(shape, Object)):
        return None
    if _is_nullable(inner) or any(isinstance(shape, Array) for shape in inner.shapes):
        return AnswerNode.typed_in(None if _is_nullable(inner) else [])
    members = {name: member for name in inner.keys if inner is not schema and (member := _empty(inner, name))}
    return AnswerNode(members) if members else None


def _has_data(table: FoundTable, at: int) -> bool:
    return any(table.columns[key].keys[0] == "data" for key in table.changed(at, {}))


def _number(text: str) -> float:
    """An item with no number comes last."""
    return float(text) if text.isdecimal() else inf


def _is_nullable(schema: SchemaNode) -> bool:
    return any(isinstance(shape, Null) for shape in schema.shapes)


def _as_listed(value: Any, schema: SchemaNode) -> Any:
    """One of an `enum`, or a code such as EUR, in another letter case."""
    shapes = [shape for shape in schema.shapes if isinstance(shape, String)]
    if not isinstance(value, str):
        return value
    words = (word for shape in shapes if isinstance(shape.form, Words) for word in shape.form.words)
    spellings = [value, value.upper(), *(word for word in words if word.casefold() == value.casefold())]
    return next((one for one in spellings if any(matches(shape.text, one) for shape in shapes)), value)
