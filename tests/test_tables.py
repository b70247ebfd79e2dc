"""Tables of documents, as people save them."""

import itertools
import time

import openpyxl
import pyarrow as pa
import pytest
from pyarrow.parquet import write_table

import constrain
from constrain.documents.examples import read_examples
from constrain.documents.labels import read_labels
from constrain.documents.read_ahead import ReadAhead
from made_files import INVOICE, INVOICE_ROWS, pdf
from support import command, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

ROWS = [("00123", "Paid, in full;\nthank you"), ("7", 'Say "مرحبا"')]
BODY = '00123{0}"Paid, in full;\nthank you"\n7{0}"Say ""مرحبا"""\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\n" + BODY.format(",")),
        ("a.CSV", ("\ufeff ID ;Text\n" + BODY.format(";")).replace("\n", "\r\n")),
        ("a.csv", "sep=;\nTickets, March\n;\n\nid;text\n\n" + BODY.format(";") + ";\n\n"),
        ("a.csv", "Text,\nid, text\n" + BODY.format(", ") + "id,text\n"),
        ("a.csv", ("id|text\n" + BODY.format("|")).replace("\n", "\r")),
        ("a.tsv", "id\ttext\t\n" + BODY.format("\t")),
    ],
)
def test_separated_values(name, content):
    assert read(write(name, content)) == ROWS


def test_a_bad_row_fails_alone():
    content = b'id,text\n1,no quotes, two cells\n2,caf\xe9\n3,fine\n4,"never closed\n5,swallowed\n'
    assert read(write("a.csv", content)) == [
        ("a.csv:2", "bad_row"),
        ("2", "unreadable"),
        ("3", "fine"),
        ("a.csv:5", "bad_row"),
        ("5", "swallowed"),
    ]
    unquoted = write("a.tsv", 'id\ttext\n1\t"Great" value\n2\t"Open\n3\tA 5"\n')
    assert read(unquoted) == [("1", '"Great" value'), ("2", '"Open'), ("3", 'A 5"')]


def test_another_encoding_is_asked_for_by_name():
    write("a.csv", ("id,text\n" + BODY.format(",")).encode("utf-16-le"))
    assert "UTF-8 unless --encoding" in command("text", "a.csv").stderr
    assert read("a.csv", encoding="utf-16-le") == ROWS
    assert read(write("marked.csv", ("id,text\n" + BODY.format(",")).encode("utf-16"))) == ROWS


def test_a_missing_column_lists_those_that_exist():
    result = command("text", write("a.csv", "March tickets\nKey;Body\n1;Hello\n"), "--id-column", "key")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.csv: no column 'text'; the columns are: Key, Body" in result.stderr
    assert read("a.csv", write("b.txt", "Hi")) == [("a.csv", "missing_column"), ("b.txt", "Hi")]


def test_a_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("March")
    for row in (["Tickets"], [], [None, "ID", "TEXT"], [None, 123, ROWS[0][1]], [], [None, 7.0, ROWS[1][1]]):
        sheet.append(row)
    sheet["B4"].number_format = "00000"
    for row in (["text"], ["No id"]):
        (book["April"] if "April" in book else book.create_sheet("April")).append(row)
    book.save("a.xlsx")
    assert read("a.xlsx") == [*ROWS, ("a.xlsx:April:2", "No id")]
    ((_, whole),) = read("a.xlsx", input_format="text")
    assert whole.startswith("Notes\n\fTickets\n | ID | TEXT\n")


def test_a_formula_that_was_saved_without_its_result():
    book = openpyxl.Workbook()
    for row in (["text", "unused"], ["Paid", "=1+1"], ['="Un"&"paid"'], [None, "=SUM(B2:B3)"]):
        book.active.append(row)
    book.save("a.xlsx")
    good, bad = constrain.read_documents("a.xlsx", keep_columns=["unused"])
    assert good.kept == {"unused": None}
    assert (good.text, good.problem, bad.problem.code) == ("Paid", None, "bad_row")
    assert "a formula with no saved result" in bad.problem.message
    (whole,) = constrain.read_documents("a.xlsx", input_format="text")
    assert "=" not in whole.text
    assert whole.unread[0].startswith("3 of the cells of the sheet 'Sheet', from row 2: a formula")
    with pytest.raises(constrain.InputError, match="no saved result"):
        read_examples("a.xlsx", data_column="unused")
    book.active["A1"] = "label"
    book.save("a.xlsx")
    with pytest.raises(constrain.InputError, match="row 3 holds a formula"):
        read_labels("a.xlsx")


def test_parquet():
    write_table(pa.table({"Id": [row[0] for row in ROWS], "text": [row[1] for row in ROWS]}), "a.parquet")
    assert read("a.parquet") == ROWS


def test_a_column_of_files_is_read_from_the_folder_of_the_table():
    write("in/scans/a.pdf", pdf(INVOICE))
    (_, text), missing = read(write("in/a.csv", "id,file\n1,scans/a.pdf\n2,gone.png\n"), image_column="file")
    assert text.startswith(INVOICE_ROWS)
    assert missing == ("2", "unreadable")


def test_known_answers_and_labels_in_tables():
    write("known.csv", 'Text;Answer\nPaid;"{""paid"": true}"\nHello;greeting\n')
    assert [e.data for e in constrain.read_examples("known.csv", data_column="answer")] == [
        {"paid": True},
        "greeting",
    ]
    book = openpyxl.Workbook()
    for row in (["Our queues"], ["Label", "Description"], ["bug", "It is broken"], [404]):
        book.active.append(row)
    book.save("labels.xlsx")
    assert constrain.read_labels("labels.xlsx") == {"bug": "It is broken", "404": ""}


@pytest.mark.parametrize(("size", "most"), [(1, 257), (10_000_000, 8)])
def test_reading_runs_ahead_a_bounded_distance(size, most):
    taken, text = itertools.count(), "a" * size
    ahead = ReadAhead(constrain.Document(str(n), text) for n in taken)
    assert next(ahead).id == "0"
    time.sleep(0.2)
    ahead.close()
    assert ahead.is_ready()
    assert next(taken) <= most
