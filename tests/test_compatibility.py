"""What the manual of an earlier release names keeps working, and so do the runs that it stored.

Never change a run in tests/stored. A release adds a folder, with its interface and with the files that the
lines of its `command` file wrote.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer

import constrain
import interface
from support import ROOT, command, lines, write

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize("file", sorted(STORED.glob("*/interface.json")), ids=lambda file: file.parent.name)
def test_every_command_flag_name_and_parameter_of_a_release_is_still_there(file):
    released = interface.load(file)
    # Changed on purpose, with the upgrade step in CHANGELOG.md: doubtful labels are flagged by default.
    released["$ classify --min-confidence"] = released["$ classify --min-confidence"] | {"default": "0.8"}
    method = released["constrain.Model.classify"]
    optional = [text.replace("min_confidence=0.0", "min_confidence=0.8") for text in method["optional"]]
    released["constrain.Model.classify"] = method | {"optional": optional}
    assert sorted(interface.broken(released, interface.interface())) == []


@pytest.mark.parametrize(
    ("function", "is_compatible"),
    [
        (lambda a, b=1, *, c, d=2: 0, True),
        (lambda a=0, b=1, new=0, *, d=2, c=0, newer=0: 0, True),
        (lambda a, b=1, d=2, *, c: 0, True),
        (lambda a, *, b=1, c, d=2: 0, False),
        (lambda a, new=0, b=1, *, c, d=2: 0, False),
        (lambda a, /, b=1, *, c, d=2: 0, False),
        (lambda a, b=9, *, c, d=2: 0, False),
        (lambda a, b=1, *, c: 0, False),
        (lambda a, b=1, *, d=2: 0, False),
        (lambda a, b=1, *, c, d: 0, False),
        (lambda a, b=1, *, c, d=2, new: 0, False),
        (lambda a, b=1, **options: 0, False),
        (None, False),
    ],
)
def test_a_function_may_gain_optional_parameters_and_lose_nothing(function, is_compatible):
    old = interface.described("f", lambda a, b=1, *, c, d=2: 0)
    assert (not [*interface.broken(old, interface.described("f", function))]) == is_compatible


@pytest.mark.parametrize(
    ("top", "new", "is_compatible"),
    [
        (typer.Option(1, "--top", "--best", "-t", min=0), 0, True),
        (typer.Option(1, "--top", "-t", min=1), typer.Option(...), False),
        (typer.Option(1, "--top", min=1), 0, False),
        (typer.Option(1, "--best", "-t", min=1), 0, False),
        (typer.Option(2, "--top", "-t", min=1), 0, False),
        (typer.Option(..., "--top", "-t", min=1), 0, False),
        (typer.Option(1, "--top", "-t", min=1, max=9), 0, False),
    ],
)
def test_a_command_may_gain_optional_flags_and_lose_nothing(top, new, is_compatible):
    def before(top: int = typer.Option(1, "--top", "-t", min=1)): ...

    def after(top: int = top, new: int = new): ...

    def described(function):
        app = typer.Typer()
        app.command()(function)
        return dict(interface.commands(typer.main.get_command(app)))

    assert (not [*interface.broken(described(before), described(after))]) == is_compatible


class StoredRun:
    """One line of a `command` file, in a copy of its folder."""

    def __init__(self, folder, line):
        shutil.copytree(folder, ".", dirs_exist_ok=True)
        self.arguments = line.split()
        self.output, self.report = (self._value(flag) for flag in ("-o", "--report"))
        beside = Path(f"{self.output}.journal.jsonl")
        self.journal = beside if beside.exists() else self.output
        self.records = self.read()

    def _value(self, flag):
        return Path(self.arguments[self.arguments.index(flag) + 1]) if flag in self.arguments else None

    def read(self):
        return lines(self.journal.read_text(encoding="utf-8"))

    def change_settings(self, **changes):
        settings = json.loads(Path(f"{self.output}.run.json").read_text())
        write(f"{self.output}.run.json", json.dumps(settings | {"run": settings["run"] | changes}))

    def resume(self):
        result = command(*self.arguments, "--resume")
        assert result.exit_code == any(record["status"] != "ok" for record in self.read()), result.stderr


RUNS = {
    f"{file.parent.name}/{line.split(' -o ')[1].split()[0]}": (file.parent, line)
    for file in sorted(STORED.glob("*/command"))
    for line in file.read_text().splitlines()
}


@pytest.fixture(params=RUNS)
def run(request, in_scratch_folder):
    return StoredRun(*RUNS[request.param])


def keys_in(value, path=""):
    """Every key, at any depth, that does not depend on what the model answered."""
    if isinstance(value, list):
        value = {"": value[0]} if value else {}
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{path}/{key}"
        if key not in ("data", "review", "span"):
            yield from keys_in(inner, f"{path}/{key}")


@pytest.mark.parametrize("run", ["1/out.jsonl", "0.1.0/labels.tsv"], indirect=True)
def test_a_finished_run_resumes_to_the_same_files(run):
    before = {path: path.read_bytes() for path in Path().glob(f"{run.output.stem}*{run.output.suffix}")}
    run.resume()
    assert {path: path.read_bytes() for path in before} == before
    assert run.read() == run.records


def test_a_stopped_run_resumes_and_its_new_record_has_every_field(run):
    write(run.journal, run.journal.read_bytes()[:-20])
    report = json.loads(run.report.read_text()) if run.report else {}
    run.resume()
    (*kept, new), old = run.read(), run.records[-1]
    assert kept == run.records[:-1]
    assert (new["id"], new["source"]) == (old["id"], old["source"])
    assert set(keys_in(new)) >= set(keys_in(old))
    if run.report:
        now = json.loads(run.report.read_text())
        assert (now["resumed"], now["status"]) == (len(kept), report["status"])
        assert set(keys_in(now)) >= set(keys_in(report))


def test_a_run_is_read_whole_converts_and_opens_for_review(run):
    assert [json.loads(record.to_json()) for record in constrain.read_records(run.journal)] == run.records
    assert command("convert", run.output, "-o", "new.sqlite").exit_code == 0
    with closing(sqlite3.connect("new.sqlite")) as database:
        rows = database.execute("SELECT id, status FROM records").fetchall()
    assert rows == [(record["id"], record["status"]) for record in run.records]
    # Nothing is said of documents that are gone, so the page found each one.
    assert command("review", run.output, "-o", "review.html").stderr == "Open review.html in a browser.\n"
    assert all(f'"id": "{record["id"]}"' in Path("review.html").read_text("utf-8") for record in run.records)


@pytest.mark.parametrize("run", ["0.1.0/receipts.csv"], indirect=True)
def test_a_run_converts_to_the_tables_that_it_wrote(run):
    assert command("convert", run.output, "-o", "new.csv").exit_code == 0
    for suffix in (".csv", ".items.csv"):
        assert Path(f"new{suffix}").read_bytes() == Path(f"receipts{suffix}").read_bytes()


@pytest.mark.parametrize("run", ["0.1.0/labels.jsonl"], indirect=True)
def test_a_run_with_the_default_embedding_models_may_resume(run):
    run.change_settings(embedding_models=[])  # how the release stored its default
    at = run.arguments.index("--embedding-model")
    result = command(*run.arguments[:at], *run.arguments[at + 2 :], "--resume", "--dry-run")
    assert result.exit_code == 0, result.stderr
