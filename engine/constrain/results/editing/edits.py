"""From the cells that differ in one record's rows to its new answer."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from constrain.grammar.expression import Words
from constrain.results.answer_tree import AnswerNode
from constrain.results.editing.cells import text_of, truth_of
from constrain.results.editing.found import FoundTable, Links
from constrain.results.editing.written import CHECKED, REVIEW, WrittenRecord, WrittenRow
from constrain.results.values import Path
from constrain.schema.normal_form.shapes import Array, Null, Object, String
from constrain.schema.verbatim import SchemaNode

Pairs = Mapping[
    str, Mapping[int, WrittenRow]
]  # by table: each row of the file that was written for the record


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
        self._tables, self._pairs, self._written, self._tree, self._schema = (
            tables,
            pairs,
            written,
            tree,
            schema,
        )

    def fitting(self, objection: Callable[[Edited], str | None]) -> Edited:
        """With all the edits that the schema allows. The others are among its faults."""
        whole = self._edited(None)
        if not whole.edits or not objection(whole):
            return whole
        taken, faults = list[str](), dict(whole.faults)
        for label in whole.edits:
            if cause := objection(self._edited([*taken, label])):
                faults[label] = cause
            else:
                taken.append(label)
        return self._edited(taken)._replace(faults=faults)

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
                        table.notation.value(cell, column.kind), self._schema.at((*path, *inner))
                    )
                    if old and not self._takes(label):
                        continue
                    node = self._with_value(node, path, inner, value)
                    typed.append(inner)
                elif key == CHECKED:
                    table.notation.value(cell, "boolean")
                    if not self._takes(label):
                        continue
                    cell = truth_of(cell) or None
                elif column.keys[0] != "links" and not (key == REVIEW and not text_of(cell)):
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
        if old:  # the rows of a table that is gone stay as they were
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
            (_number(table.links(at)[-1]), at, pairs[at] if pairs.get(at) in olds else None) for at in found
        ]
        kept = {old.path for _, _, old in present if old}
        gone = [(float(old.path[-1]), -1, old) for old in olds if old.path not in kept]
        for _, at, old in sorted([*present, *gone], key=lambda row: row[:2]):
            item, place = (old and self._tree.at(old.path)) or AnswerNode(None), (*path, *inner, len(items))
            if old and at < 0:
                if not self._takes(f"{table.name}, item {old.path[-1]} of {self._written.id}"):
                    self._rows += [old._replace(path=place), *self._inside(old, place, lambda _: True)]
                    items.append(item)
            elif old or (_has_data(table, at) and self._takes(table.label(at))):
                items.append(self._row(table, at, old, item, place))
        earlier = node.at(inner) or AnswerNode(None)
        if not items and not olds:
            return node
        is_resized = len(items) != len(olds)  # so a person has dealt with the doubt about its length
        return node.with_node(inner, AnswerNode(items) if is_resized else replace(earlier, content=items))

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
    """One of an `enum` in another letter case."""
    forms = (shape.form for shape in schema.shapes if isinstance(shape, String))
    words = [word for form in forms if isinstance(form, Words) for word in form.words]
    if not isinstance(value, str) or value in words:
        return value
    return next((word for word in words if word.casefold() == value.casefold()), value)
