"""A file is known by its content first, and by its name second."""

import json
import shutil
from pathlib import Path

import pytest

import constrain
from constrain.results.store import StoredRun, convert_records
from constrain.results.store.rereading import read_again
from constrain.results.store.sketches import Sketch
from made_runs import correction, stored_run
from support import command, lines, write

MONDAY = "Nile Paper Ltd, 12 Canal Road\nInvoice 1041 of 2 March 2026\nCopy paper 2 4.00 8.00\nTotal 8.00\n"
TUESDAY = MONDAY.replace("1041", "1052").replace("2 March", "3 March")


@pytest.fixture(autouse=True)
def run(in_scratch_folder):
    write("job/in/a.txt", MONDAY)
    write("job/in/b.txt", "Corner Cafe\nTea 2.50")
    stored_run("job/out.csv", "job/in")
    convert_records(
        Path("job/out.csv"), None, corrections=Path(write("fix.jsonl", correction("job/in/a.txt")))
    )


def state(output="job/out.csv"):
    return {
        record.id.removeprefix("job/in/"): "checked"
        if record.checked
        else " ".join(flag.reason for flag in record.review if not flag.pointer)
        for record in constrain.read_records(output)
    }


def resume(*inputs, **options):
    stored_run("job/out.csv", *inputs or ["job/in"], resume=True, **options)
    return state()


def test_a_file_that_is_renamed_back_and_forth_keeps_its_record():
    Path("job/in/a.txt").rename("job/in/z.txt")
    assert resume() == {"b.txt": "", "z.txt": "checked"}
    Path("job/in/b.txt").rename("job/in/a.txt")
    Path("job/in/z.txt").rename("job/in/b.txt")
    assert resume() == {"a.txt": "", "b.txt": "checked"}


def test_a_run_is_resumed_and_read_from_another_folder(monkeypatch):
    monkeypatch.chdir("job/in")
    run = StoredRun("../out.csv")
    assert len([*read_again(run, [*run.records()])]) == 2
    stored_run("../out.csv", ".", resume=True)
    assert state("../out.csv") == {"a.txt": "checked", "b.txt": ""}
    monkeypatch.chdir("../..")
    run = StoredRun(Path("job").rename("moved") / "out.csv")
    assert len([*read_again(run, [*run.records()])]) == 2


def test_another_document_under_an_old_name_gets_a_record_of_its_own():
    write("job/in/a.txt", TUESDAY)
    aside = f"a.txt@{next(constrain.read_records('job/out.csv')).source.sha256[:8]}"
    assert resume() == resume() == {aside: "checked", "a.txt": "", "b.txt": ""}
    write("job/in/monday.txt", MONDAY)
    assert resume() == {"monday.txt": "checked", "a.txt": "", "b.txt": ""}


def test_a_revised_file_keeps_its_row_and_its_correction_is_offered():
    write("job/in/a.txt", MONDAY.replace("Total 8.00", "Total 9.60"))
    assert resume() == {"a.txt": "revised", "b.txt": ""}
    run = StoredRun("job/out.csv")
    assert json.loads(run.offered(next(run.records())).text)["total"] == 7647.5


@pytest.mark.parametrize(
    ("later", "is_revised"),
    [
        (MONDAY + "Paid with thanks on 9 March 2026", True),
        (MONDAY.replace("2 4.00 8.00", "3 4.00 12.00").replace("8.00", "12.00"), True),
        (MONDAY.replace("Canal", "Kanal"), True),
        (MONDAY.replace("1041", "1047"), True),
        (MONDAY.replace("2 March", "3 March"), False),
        (MONDAY.replace("Nile Paper Ltd", "Delta Print Inc"), False),
        (MONDAY.replace("Copy", "Photo").replace("8.00", "9.00"), False),
        (TUESDAY, False),
        (MONDAY.replace("1041", "1052").replace("8.00", "9.00"), False),
        ("Corner Cafe\nTea 8.00", False),
    ],
)
def test_what_counts_as_a_revision(later, is_revised):
    assert Sketch.of(MONDAY).is_revised_in(Sketch.of(later)) == is_revised


def test_a_copy_is_flagged_wherever_it_sorts_and_gets_no_check_mark():
    shutil.copy("job/in/a.txt", "job/in/0.txt")
    assert resume("job/in/0.txt") == resume() == {"0.txt": "duplicate", "a.txt": "checked", "b.txt": ""}
    Path("job/in/a.txt").rename("job/in/z.txt")
    assert resume() == {"0.txt": "duplicate", "z.txt": "checked", "b.txt": ""}


def test_a_copy_is_flagged_without_a_stored_run(quick_folder):
    shutil.copy("job/in/a.txt", "job/in/c.txt")
    records = lines(command("extract", "--schema", "paid bool", "job/in", "--model", quick_folder).stdout)
    assert [{"pointer": "", "reason": "duplicate"} in record["review"] for record in records] == [
        False,
        False,
        True,
    ]


def test_the_pages_of_another_file_replace_none_and_those_of_a_revision_do(quick_folder):
    def pages(*texts):
        write("scan.txt", "\f".join(texts))
        command(
            "extract",
            "--schema",
            "paid bool",
            "scan.txt",
            "--split",
            "page",
            "--model",
            quick_folder,
            "-o",
            "p.jsonl",
            "--resume",
        )
        return sorted(
            record.id.removeprefix("scan.txt#page=")[:2] for record in constrain.read_records("p.jsonl")
        )

    pages(MONDAY, "Terms of sale", "Map of the site")
    assert pages(MONDAY + "Paid", "Terms of sale") == ["1", "2"]
    assert pages("Corner Cafe", "Wine list") == ["1", "1@", "2", "2@"]
