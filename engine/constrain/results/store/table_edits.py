"""Turning what people have changed in a run's own table into corrections."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from constrain.results.answer_tree import AnswerNode, comparable
from constrain.results.editing.cells import text_of
from constrain.results.editing.edits import Edited, Pairs, RecordEdits
from constrain.results.editing.found import FoundTable
from constrain.results.editing.updating import looks_written
from constrain.results.editing.written import WrittenRecord, WrittenRow
from constrain.results.record import Record
from constrain.results.store.corrections import Base, Correction, Subject
from constrain.results.store.merging import ConflictError, tree_of
from constrain.results.store.stored import StoredRun, subject_of
from constrain.results.values import parsed
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode


@dataclass
class TableEdits:
    run: StoredRun
    tables: Mapping[str, FoundTable]
    records: dict[str, WrittenRecord]  # as they were written, and after `read` as the file has them
    corrections: list[Correction] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # what cannot be taken in, and the next write will remove
    ignored: list[str] = field(default_factory=list)  # what is not taken in, and stays in the file

    def read(self) -> None:
        owners = {id(row): key for key, record in self.records.items() for row in record.rows}
        pairs = {key: {name: dict[int, WrittenRow]() for name in self.tables} for key in self.records}
        for name, table in self.tables.items():
            found = table.paired(self.records.values())
            for at, row in found.items():
                pairs[owners[id(row)]][name][at] = row
            cells = [(at, key, text) for at, row in found.items() for key, text in row.cells.items()]
            table.notation = table.notation.shown_by(
                (table.cell(at, key), text, table.columns[key].kind)
                for at, key, text in cells
                if key in table.places
            )
            lacking = {key for _, key, _ in cells if key.startswith("/data")} - table.places.keys()
            self.ignored += (
                f"{name} has no column {table.columns[key].name}, or has two" for key in sorted(lacking)
            )
            self._name_strangers(table, found.keys())
        for key, record in self.records.items():
            if not pairs[key][record.rows[0].table]:
                self.faults.append(
                    f"the row of {record.id} is missing; a record is removed on the review page"
                )
            elif self._differs(record, pairs[key]):
                self.records[key] = self._taken_in(record, pairs[key])

    def _name_strangers(self, table: FoundTable, known: Collection[int]) -> None:
        """The rows that were not written, and are not new items of a record either."""
        parent, current = (
            self.tables.get(table.written.parent or ""),
            {one.id for one in self.records.values()},
        )
        owners = (
            {(name, parent.links(at)) for name, rows in parent.rows.items() for at in rows}
            if parent
            else set()
        )
        ours = {at: name for name, rows in table.rows.items() for at in rows}
        for at in (at for at in table.body if at not in known):
            if ours.get(at) in current and (ours[at], table.links(at)[:-1]) in owners:
                continue
            table.strangers.append(at)
            if at in ours or looks_written(table, at):
                name = text_of(table.cell(at, table.written.links[0]))
                self.faults.append(f"{table.label(at)}: the run has no such row for {name!r:.80}")
            elif parent and table.changed(at, {}) and not ours.keys().isdisjoint((at - 1, at + 1)):
                self.ignored.append(f"{table.label(at)}: an item counts only with the id of its record")

    def _differs(self, record: WrittenRecord, pairs: Pairs) -> bool:
        return any(
            len(pairs[name]) != sum(row.table == name for row in record.rows)
            or (table.written.parent and len(pairs[name]) != len(table.rows.get(record.id, ())))
            or any(table.changed(at, row.cells) for at, row in pairs[name].items())
            for name, table in self.tables.items()
        )

    def _taken_in(self, written: WrittenRecord, pairs: Pairs) -> WrittenRecord:
        subject = written.id, written.sha256
        if not (found := self._current.get(subject) or self._current.get(("", written.sha256 or ""))):
            self.faults.append(f"{written.id} was edited, but its document has changed since")
            return written
        record, current = found
        tree = tree_of(current, record)
        if comparable(tree.data) != comparable(parsed(written.text)):
            _, fields, review = tree.answer()
            tree = AnswerNode.of(written.text, fields, review)

        def correction_of(edited: Edited) -> Correction:
            answer, base = edited.tree.answer(), Base(written.text, written.checked)
            return Correction(*subject_of(record), answer.text, edited.record.checked, *answer[1:], base=base)

        def objection(edited: Edited) -> str | None:
            if edited.record.text == "null" and record.status == "error":
                return "the document could not be read, so fill in its values first"
            try:
                self.run.fitted(correction_of(edited), record, current)
            except ConflictError:
                return None
            except ValueError as error:
                return str(error)
            return None

        schema = SchemaNode.root((self.run.schema or JsonSchema({})).normal_form)
        edited = RecordEdits(self.tables, pairs, written, tree, schema).accepted(objection)
        self.faults += (f"{label} ({written.id}): {cause}" for label, cause in edited.faults.items())
        if not edited.edits:
            return edited.record._replace(text=written.text)
        try:
            self._keep(self.run.fitted(correction_of(edited), record, current), record)
        except ConflictError as error:
            self.faults.append(f"{written.id}: {error}")
            if not error.theirs.objection(record, self.run.schema or JsonSchema({})):
                self._keep(self.run.fitted(error.theirs, record), record)
            return written
        return edited.record

    def _keep(self, correction: Correction, record: Record) -> None:
        current = self._current[subject_of(record)][1]
        is_checked = bool(current and current.is_checked)
        data = comparable(tree_of(correction, record).data)
        if (data, correction.is_checked) != (comparable(tree_of(current, record).data), is_checked):
            self.corrections.append(correction)
            self._current[subject_of(record)] = record, correction

    @cached_property
    def _current(self) -> dict[Subject, tuple[Record, Correction | None]]:
        """By subject, and for a record that has been renamed since, by its hash alone."""

        def subjects(record: Record) -> Iterator[Subject]:
            yield from (subject_of(record), ("", record.source.sha256))

        return {subject: pair for pair in self.run.as_stored() for subject in subjects(pair[0])}
