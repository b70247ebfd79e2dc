"""Random accidents to a run: no finished record or correction is lost, and no row is doubled.

ACCIDENT_SEEDS=200 runs more of them.
"""

import json
import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import constrain
from constrain.documents import Problem
from constrain.results import Record
from constrain.results.store import RunStore, StoredRun, convert_records
from constrain.results.store.corrections import Base, Correction
from edited_tables import edited, rows_of, separated_text, workbook_bytes
from support import write


class World:
    """A folder of inputs and its run. Each text is new, and the model answers with its document's text."""

    def __init__(self, seed):
        self.random, self.count = Random(seed), 0
        self.output = ["out.jsonl", "out.csv", "out.sqlite", "out.xlsx"][seed % 4]
        self.fields = ["source", "left", "right"]  # people never edit the first, so it names the document
        self.files = {}  # by name: its texts, by their ids
        self.finished = {}  # by text: the values that people have given it
        self.notes = {}  # by text: what stands in a column of their own
        self.earlier_notes = {}  # by text: those that it may have taken over from the text before
        self.replaceable = set()  # texts that were revised, or whose id was used again
        write("in/first.txt", "first")

    def text(self):
        self.count += 1
        return " ".join("".join(self.random.choices("abcdefgh", k=7)) for _ in range(3)) + f" {self.count}."

    def save(self, name):
        rows = [["id", "text"], *self.files[name].items()]
        if name.endswith(".txt"):
            write(name, "".join(self.files[name].values()))
        elif name.endswith(".xlsx"):
            write(name, workbook_bytes([row[1:] for row in rows]))
        else:  # only the rows of a CSV have ids
            write(name, separated_text(row[name.endswith(".tsv") :] for row in rows))

    def add(self):
        name = f"in/{self.count}.{self.random.choice(['txt', 'txt', 'csv', 'tsv', 'xlsx'])}"
        self.files[name] = {str(at): self.text() for at in range(1 if "txt" in name else 4)}
        self.save(name)

    def edit(self, name):
        """A row is revised, replaced by another document under its name, inserted or deleted."""
        rows = [*self.files[name].items()]
        way = self.random.choice(["revise", "reuse", *["insert", "delete"] * (len(rows) > 1)])
        identifier, old = rows[at := self.random.randrange(len(rows))]
        if way == "revise" or (way != "insert" and name.endswith(".csv")):
            self.replaceable.add(old)
        if way == "revise":
            self.run()  # a row that is revised and moved at once cannot be told from a new one
        self.count += 1
        new = f"{old} {self.count}" if way == "revise" else self.text()
        if way != "insert" and old in self.replaceable:  # the row goes on, with what stands beside it
            self.earlier_notes[new] = {self.notes.get(old), *self.earlier_notes.get(old, ())}
            if way == "reuse":  # if its table is renamed too, the old record keeps its row
                self.earlier_notes[new].add(None)
        rows[at : at + (way != "insert")] = [
            (f"new {self.count}" if way == "insert" else identifier, new)
        ] * (way != "delete")
        self.files[name] = dict(rows)
        self.save(name)
        if way == "revise":
            self.run()

    def truncate(self, name):
        self.run()
        data = Path(name).read_bytes()
        lines = [at + 1 for at, byte in enumerate(data) if byte == 10]
        write(name, data[: self.random.choice([0, *([2000] if "xlsx" in name else lines)])])

    def rename(self, name):
        self.count += 1
        new = f"in/{self.random.choice('0z')}-{self.count}{Path(name).suffix}"
        Path(name).rename(new)
        self.files[new] = self.files.pop(name)

    def remove(self, name):
        Path(name).unlink()
        del self.files[name]

    def run(self, is_killed=False, **options):
        schema = constrain.load_schema(", ".join(self.fields))
        with RunStore(self.output, schema, **options or {"resume": True}) as store:
            store.open({}, (inputs := constrain.read_documents("in")).reading)
            for position, document in enumerate(store.remaining(inputs)):
                if is_killed and self.random.random() < 0.3:
                    with store.journal_path.open("a") as journal:
                        journal.write('{"id": "cu' * self.random.randint(0, 1))
                    return
                store.append(record := self.record(document, position, "overwrite" not in options))
                if record.is_valid:
                    self.finished.setdefault(document.text, {})
            store.finish()
        self.check()

    def record(self, document, position, may_fail):
        source = document.source(position if document.position is None else document.position)
        blank = Record(id=document.id, status="error", source=source, model="m")
        # Only a document that has its answer already may fail for no reason.
        is_unlucky = (
            may_fail
            and document.text in self.finished.keys() - self.replaceable
            and self.random.random() < 0.3
        )
        if problem := document.check() or is_unlucky:
            return replace(blank, error=Problem("model_failed", str(problem)))
        status = self.random.choice(["ok", "ok", "shortened"])
        return replace(blank, status=status, text=json.dumps(dict.fromkeys(self.fields, document.text)))

    def add_a_field(self):
        """`--overwrite` starts from the inputs, so the records of other documents go."""
        self.run()
        present = {document.text for document in constrain.read_documents("in")}
        self.replaceable |= self.finished.keys() - present
        self.fields.append(f"field_{len(self.fields)}")
        self.run(overwrite=True)

    def some_record(self):
        self.run()
        return self.random.choice([one for one in constrain.read_records(self.output) if one.is_valid])

    def correct(self, shown, field):
        """As a page does that shows this version of the record."""
        run, value = StoredRun(self.output), self.text()
        record, current = next(pair for pair in run.with_corrections() if pair[0].source == shown.source)
        base = Base(shown.text, shown.checked)
        run.save(
            [
                run.fitted(
                    Correction(record.id, None, json.dumps(shown.data | {field: value}), base=base),
                    record,
                    current,
                )
            ]
        )
        self.finished[shown.data["source"]][field] = value

    def two_pages(self):
        shown = self.some_record()
        self.correct(shown, "left")
        self.correct(shown, "right")

    def a_spreadsheet_and_a_page(self):
        shown = self.some_record()
        source = shown.data["source"]
        with edited(self.output) as rows:
            if self.output != "out.sqlite" and self.random.random() < 0.5:  # while the file is open
                self.correct(shown, "right")
                self.run()
            self.random.shuffle(rows)
            row = next(row for row in rows if row["source"] == source)
            row["left"] = self.finished[source]["left"] = self.text()
            row["note"] = self.notes[source] = self.text()

    def check(self):
        records = [one.data for one in constrain.read_records(self.output) if one.is_valid]
        assert all([*data] == self.fields for data in records)
        for rows in [records] if self.output == "out.jsonl" else [records, rows_of(self.output)]:
            by_source = {row["source"]: row for row in rows if row["source"]}
            assert len(by_source) == len(records) == sum(bool(row["source"]) for row in rows)
            for text in self.finished.keys() - self.replaceable:
                assert {field: by_source[text][field] for field in self.fields} == dict.fromkeys(
                    self.fields, text
                ) | self.finished[text]
                notes = {self.notes[text]} if text in self.notes else self.earlier_notes.get(text, {None})
                assert rows is records or by_source[text].get("note") in notes
        given = [value for values in self.finished.values() for value in values.values()]
        stored = Path(f"{self.output}.corrections.jsonl").read_text() if given else ""
        assert all(value in stored for value in given)  # those of revised documents too

    def export(self):
        self.run()
        convert_records(Path(self.output), Path("copy.csv"), overwrite=True)
        assert self.finished.keys() - self.replaceable <= {row["source"] for row in rows_of("copy.csv")}

    def step(self):
        name = self.random.choice([*self.files] or [None])
        changes = (self.edit, self.edit, self.edit, self.truncate, self.rename, self.rename, self.remove)
        steps = [self.add, self.add, self.run, self.two_pages, self.export]
        steps += [lambda change=change: change(name) for change in changes if name]
        steps += [lambda: self.run(redo=["error", "shortened"]), lambda: self.run(is_killed=True)]
        steps += [self.a_spreadsheet_and_a_page] * 2 * (self.output != "out.jsonl")
        (self.add_a_field if self.random.random() < 0.03 else self.random.choice(steps))()


@pytest.mark.parametrize("seed", range(int(os.environ.get("ACCIDENT_SEEDS", "8"))))
def test_random_accidents(in_scratch_folder, seed):
    world = World(seed)
    for _ in range(30):
        world.step()
    world.run()
