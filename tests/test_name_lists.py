"""Lists of known names, as people save them."""

import pytest

from constrain.documents.name_lists import name_list, name_lists
from constrain.errors import InputError
from edited_tables import workbook_bytes
from support import write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

ROWS = [["Müller, Inc.", "0071"], ["Nile Paper", "0072"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'name,account\n"Müller, Inc.",0071\nNile Paper,0072'),
        (
            "a.csv",
            "\ufeffsep=;\r\nLieferant;account;\r\nMüller, Inc.;0071;\r\n;;\r\nNile\xa0 Paper ;0072;\r\n",
        ),
        ("a.csv", "Our suppliers\n\nKreditor;account\nMüller, Inc.;0071\nNile Paper;0072\n"),
        ("a.csv", "account;Name\n0071;Müller, Inc.\naccount;Name\n0072;Nile Paper\n"),
        ("a.csv", "name;account\nMüller, Inc.;0071\nNile Paper;0072".encode("cp1252")),
        ("a.txt", "name\taccount\nMüller, Inc.\t0071\nNile Paper\t0072".encode("utf-16")),
        (
            "a.xlsx",
            workbook_bytes([["Suppliers"], [], [None, "Name", "account"], *([None, *r] for r in ROWS)]),
        ),
        ("a.jsonl", '{"n": "Müller, Inc.", "account": "0071"}\n{"n": "Nile Paper", "account": "0072"}'),
    ],
)
def test_every_way_of_saving_gives_the_same_list(name, content):
    listed = name_list("vendor", write(name, content), "cp1252")
    assert (listed.columns, listed.rows) == (["account"], ROWS)


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("header", ["", "Supplier name\n"])
def test_plain_names_keep_their_commas_and_their_first_line(name, header):
    listed = name_list("vendor", write(name, f'{header}Acme, Inc.\n"Tarn, Ltd"\n"Best" Foods, LLC\n'))
    assert listed.rows == [["Acme, Inc."], ["Tarn, Ltd"], ['"Best" Foods, LLC']]


@pytest.mark.parametrize(
    "content",
    [
        "Code,Supplier name\nACME,Acme Ltd\nTARN01,Tarn Ltd",
        "70001,Acme Ltd\n70002,Tarn Ltd",
        "Kreditor;Bezeichnung\n70001;Acme Ltd\n70002;Tarn Ltd",
        "Client:,Our Ltd,\nNo,Name,City\n1,Acme Ltd,Kiel\n2,Tarn Ltd,Ulm",
    ],
)
def test_the_names_are_found_behind_codes_and_below_a_title(content):
    assert [row[0] for row in name_list("vendor", write("a.csv", content)).rows] == ["Acme Ltd", "Tarn Ltd"]


def test_a_table_without_a_header_loses_no_row():
    listed = name_list("vendor", write("a.csv", "Acme,\nTarn,72\nNile,73\nOak,74"))
    assert (listed.columns, len(listed.rows)) == (["column2"], 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,account\nAcme, Inc.,71", "a.csv: row 2: it has more cells than the header"),
        ("name,account\n", "a.csv: it has no names"),
        ("", "a.csv: it has no names"),
        ("Müller".encode("cp1252"), "--encoding"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        name_list("vendor", write("a.csv", content))


@pytest.mark.parametrize(
    "given", ["suppliers.csv", ["vendor=missing.csv"], {"vendor": [1]}, {"vendor": 5}, 5]
)
def test_a_bad_option_is_refused(given):
    with pytest.raises(InputError):
        name_lists(given)
