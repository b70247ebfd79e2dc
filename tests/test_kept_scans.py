"""The words of scanned pages stay with their run, and nowhere else."""

import tempfile
import threading
from pathlib import Path

import httpx
import pytest

import constrain
from constrain.cache import cache_folder
from constrain.documents.ocr import rapid
from constrain.jobs.job import Job
from made_files import INVOICE, needs_tesseract, saved, scan
from support import command, eventually, served, write

WORD = "Invoice"


@pytest.fixture(autouse=True)
def _folders(in_scratch_folder, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("CONSTRAIN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    write("in/a.png", slip())


@pytest.fixture
def pictures(monkeypatch):
    """Those that OCR has been given."""
    given, real = [], rapid.read
    monkeypatch.setattr(rapid, "read", lambda picture: given.append(picture) or real(picture))
    return given


@pytest.fixture
def extract(terse_folder):
    return lambda *more: command("extract", "--schema", "paid bool", "in", "--model", terse_folder, *more)


def slip(width=1050):
    return saved(scan(INVOICE).crop((100, 150, width, 380)))


def holders():
    """The top folder of each file that has the page's text."""
    files = filter(Path.is_file, Path().rglob("*"))
    return [
        file.parts[0] for file in files if f'"{WORD}"'.encode() in file.read_bytes().replace(b'", "', b"")
    ]


def pages(output="out.csv"):
    return [*Path(f"{output}.ocr").rglob("*.json")]


def test_review_and_learn_need_no_second_ocr(extract, pictures):
    assert extract("-o", "out.csv", "--min-confidence", "0").exit_code == 0
    assert holders() == ["out.csv.ocr"]
    assert command("review", "out.csv", "-o", "page.html").exit_code == 0
    assert WORD in Path("page.html").read_text("utf-8")
    with pytest.raises(constrain.InputError, match="at least 5"):
        constrain.learn("paid bool", "out.csv", "model")
    assert len(pictures) == 1
    pages()[0].write_text("[[")
    assert command("review", "out.csv", "-o", "again.html").exit_code == 0
    assert (WORD in Path("again.html").read_text("utf-8"), len(pictures)) == (True, 2)


def test_the_folder_is_never_read_as_documents(extract):
    extract("-o", "in/out.csv")
    assert pages("in/out.csv")
    assert not any(".ocr" in str(path) for path in constrain.read_documents("in", include="*").paths)


def test_overwriting_keeps_only_the_pages_of_the_new_run(extract, pictures):
    write("in/b.png", slip(1000))
    extract("-o", "out.csv")
    Path("in/b.png").unlink()
    Path("in/a.png").rename("in/renamed.png")
    extract("-o", "out.csv", "--overwrite")
    assert (len(pages()), len(pictures)) == (1, 2)
    extract("-o", "out.csv", "--overwrite", "--no-ocr-cache")
    assert not Path("out.csv.ocr").exists()


def test_with_no_stored_run_nothing_is_kept(extract, pictures):
    assert WORD in command("text", "in").stdout
    assert [extract(*more).exit_code for more in ((), ("-o", "out.csv", "--dry-run"))] == [0, 0]
    assert (holders(), len(pictures)) == ([], 3)


def test_a_run_that_fails_to_start_keeps_nothing(extract, pictures, monkeypatch):
    def fail(_):
        eventually(lambda: pictures)
        raise constrain.ModelError("no memory")

    monkeypatch.setattr(Job, "prepare", fail)
    assert extract("-o", "out.csv").exit_code > 1
    for thread in threading.enumerate():
        if "_read" in thread.name:
            thread.join()
    assert holders() == []


def test_a_server_keeps_the_pages_only_of_what_it_stores(terse_folder):
    line = "serve", "--model", terse_folder, "--schema", "paid bool", "-o", "out.csv"
    with served(*line, token="secret") as server:
        for form, kept in (({"schema": '{"type": "boolean"}'}, 0), ({}, 1)):
            sent = {"data": form, "files": {"files": ("a.png", slip())}, "timeout": 120, "trust_env": False}
            reply = httpx.post(f"{server.url}/v1/extract", headers={"Authorization": "Bearer secret"}, **sent)
            assert (reply.status_code, len(pages())) == (200, kept)


@needs_tesseract
def test_tesseract_leaves_no_file():
    assert WORD in command("text", "in", "--ocr-engine", "tesseract").stdout
    assert [*Path("tmp").iterdir()] == []


def test_the_pages_that_an_earlier_release_cached_are_deleted():
    for name in ("0f" * 32 + ".json", "tmpa_b3c4d5", "mine.json"):
        write(f"cache/pages/{name}", "[]")
    assert [file.name for file in (cache_folder() / "pages").iterdir()] == ["mine.json"]
    Path("cache/pages/mine.json").unlink()
    assert not (cache_folder() / "pages").exists()


@pytest.mark.parametrize("failing", ["xlsxwriter.worksheet.Worksheet.write_boolean", "zipfile.ZipFile.write"])
def test_a_workbook_that_fails_to_be_written_leaves_no_file(extract, monkeypatch, failing):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(failing, fail)
    assert "No space" in extract("-o", "out.xlsx").stderr
    assert [*filter(Path.is_file, Path("tmp").rglob("*")), *Path().glob(".*")] == []
