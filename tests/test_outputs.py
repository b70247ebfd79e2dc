"""Records as spreadsheets and databases, read back by each one's usual library."""

import csv
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from pyarrow.parquet import read_table

from support import command, lines, write

SCHEMA = {
    "properties": {
        "id": {"type": "string"},
        "day": {"type": ["string", "null"], "format": "date"},
        "vendor": {"type": "object", "properties": {"name": {"type": "string"}, "paid": {"type": "boolean"}}},
        "total": {"type": "number"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "items": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"text": {"type": "string"}, "count": {"type": "integer"}},
            },
        },
    },
    "type": "object",
}
RECORDS = """\
{"id": "00123", "status": "ok", \
"data": {"id": "=1+1", "day": "2024-03-15", "vendor": {"name": "النيل", "paid": true}, \
"total": 1290.00, "tags": ["a", "b"], \
"items": [{"text": "-x,\\n\\"y\\"", "count": 2}, {"text": "@z", "count": -1}]}, \
"review": [{"pointer": "/total", "reason": "not_in_document"}], "columns": {"status": "new"}}
{"id": "b", "status": "error", "data": null, "error": {"code": "empty", "message": "No text"}}
"""
HEADER = [
    "id",
    "status",
    "input.status",
    "data.id",
    "day",
    "vendor.name",
    "vendor.paid",
    "total",
    "tags",
    "review",
    "error",
]
FIRST = [
    "00123",
    "ok",
    "new",
    "=1+1",
    date(2024, 3, 15),
    "النيل",
    True,
    Decimal("1290.00"),
    '["a", "b"]',
    "/total not_in_document",
    None,
]
TABLES = {
    "records": [HEADER, FIRST, ["b", "error", *[None] * 8, "empty: No text"]],
    "items": [["id", "item", "text", "count"], ["00123", 0, '-x,\n"y"', 2], ["00123", 1, "@z", -1]],
}


@pytest.fixture(autouse=True)
def records(in_scratch_folder):
    write("schema.json", json.dumps(SCHEMA))
    write("in.jsonl", RECORDS)


def convert(name, *more):
    result = command("convert", "in.jsonl", "-o", name, *more)
    assert result.exit_code == 0, result.output
    return result


def expected(change):
    return {name: [[*map(change, row)] for row in rows] for name, rows in TABLES.items()}


def test_csv():
    def as_text(cell):
        return "" if cell is None else json.dumps(cell) if isinstance(cell, bool) else str(cell)

    convert("out.csv", "--schema", "schema.json")
    found = {}
    for table, name in (("records", "out.csv"), ("items", "out.items.csv")):
        assert Path(name).read_bytes().startswith(b"\xef\xbb\xbf")
        with Path(name).open(encoding="utf-8-sig", newline="") as file:
            found[table] = [[cell.removeprefix("\t") for cell in row] for row in csv.reader(file)]
    assert found == expected(as_text)
    assert ",\t=1+1," in Path("out.csv").read_text(encoding="utf-8")


def test_xlsx():
    convert("out.xlsx", "--schema", "schema.json")
    book = openpyxl.load_workbook("out.xlsx")
    found = {sheet.title: [*map(list, sheet.values)] for sheet in book}
    assert found == expected(lambda cell: datetime(2024, 3, 15) if isinstance(cell, date) else cell)
    assert (book["records"]["D2"].data_type, book["records"]["H2"].number_format) == ("s", "0.00")


def test_parquet():
    convert("out.parquet", "--schema", "schema.json")
    tables = {"records": read_table("out.parquet"), "items": read_table("out.items.parquet")}
    found = {
        name: [t.column_names, *([*row.values()] for row in t.to_pylist())] for name, t in tables.items()
    }
    assert found == TABLES
    assert str(found["records"][1][7]) == "1290.00"


def from_sqlite(table):
    with closing(sqlite3.connect("out.sqlite")) as database:
        rows = database.execute(f'SELECT * FROM "{table}"')
        return [[column[0] for column in rows.description], *map(list, rows)]


def test_sqlite_and_without_a_schema():
    convert("out.sqlite")
    assert {name: from_sqlite(name) for name in TABLES} == expected(
        lambda c: str(c) if isinstance(c, date) else c
    )
    assert "exists; add --overwrite" in command("convert", "in.jsonl", "-o", "out.sqlite").stderr


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_libreoffice_shows_a_formula_as_text(name, tmp_path):
    convert(name)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "fods", name], check=True, capture_output=True
    )
    shown = Path("out.fods").read_text(encoding="utf-8")
    assert "=1+1</text:p>" in shown
    assert 'formula="of:=1+1"' not in shown


def test_awkward_data_loses_nothing():
    data = '{"n": 12345678901234567890.12, "A": 1, "a": "x", "a.b": 1, '
    data += '"rows": [{"item": "i", "parts": [{"p": 1}]}]}'
    write(
        "in.jsonl", f'{{"id": "1", "data": {data}}}\n{{"id": "2", "data": {{"A": {{"deep": 1}}, "a": 5}}}}\n'
    )
    for name in ("out.sqlite", "out.xlsx", "out.parquet"):
        convert(name)
    assert [row[2:6] for row in from_sqlite("records")] == [
        ["n", "A", "data.a", "a.b"],
        ["12345678901234567890.12", "1", "x", 1],
        [None, '{"deep": 1}', "5", None],
    ]
    assert from_sqlite("rows") == [["id", "item", "data.item"], ["1", 0, "i"]]
    assert from_sqlite("rows.parts") == [["id", "rows.item", "item", "p"], ["1", 0, 0, 1]]
    assert openpyxl.load_workbook("out.xlsx")["records"]["C2"].value == "12345678901234567890.12"
    assert read_table("out.parquet")["n"][0].as_py() == Decimal("12345678901234567890.12")


def test_a_cell_that_excel_cannot_hold_is_named():
    write("in.jsonl", json.dumps({"id": "long", "data": "a" * 40_000}) + "\n")
    assert "such as data of long" in convert("out.xlsx").stderr


def test_a_run_writes_a_table_with_the_columns_that_were_kept(quick_folder):
    write("rows.csv", "id;text;Team\n007;Hello;=north\n")
    write("labels.txt", "bug\nbilling\n")
    usual = ["classify", "rows.csv", "--choices", "labels.txt", "--ranker", "none", "--model", quick_folder]
    usual += ["--min-confidence", 0]
    assert command(*usual, "--keep-columns", "team", "-o", "out.sqlite").exit_code == 0
    (record,) = lines(Path("out.sqlite.journal.jsonl").read_text())
    assert from_sqlite("records") == [
        ["id", "status", "team", "data", "review", "error", "confidence"],
        ["007", "ok", "=north", record["data"], None, None, record["confidence"]],
    ]
    assert "there are: id, text, Team" in command(*usual, "--keep-columns", "tema").stderr


def test_what_is_not_ours_is_not_replaced():
    write("out.items.csv", "mine")
    assert "out.items.csv exists" in command("convert", "in.jsonl", "-o", "out.csv").stderr
    convert("out.sqlite")
    with closing(sqlite3.connect("out.sqlite")) as database:
        database.execute("CREATE VIEW mine AS SELECT id FROM items")
    convert("out.sqlite", "--overwrite")
    assert from_sqlite("mine") == [["id"], ["00123"], ["00123"]]
