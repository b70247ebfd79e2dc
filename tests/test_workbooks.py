"""Struck-out text in every kind of workbook."""

from io import BytesIO

import pytest
import xlsxwriter
import xlwt

import constrain
from made_files import open_document
from support import document, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

# A value in a tuple is struck out, and a list is the runs of one cell.
ROWS = [
    ["id", "text", "price"],
    ["a", ["😀 Pay ", ("100",), "80 today"], (100,)],
    [("b",), ("Cancelled",), ("",)],
    ["c", [("Old ",), "New"], 80],
]


def excel(**options):
    with xlsxwriter.Workbook(file := BytesIO(), options) as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        for y, x, cell in cells():
            if isinstance(cell, list):
                runs = (
                    part for run in cell for part in ((struck, *run) if isinstance(run, tuple) else [run])
                )
                sheet.write_rich_string(y, x, *runs)
            else:
                sheet.write(y, x, *((*cell, struck) if isinstance(cell, tuple) else [cell]))
    return file.getvalue()


def old_excel():
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    struck, plain = xlwt.easyxf("font: struck_out on"), xlwt.easyxf()
    for y, x, cell in cells():
        if isinstance(cell, list):
            runs = [(*run, struck.font) if isinstance(run, tuple) else (run, plain.font) for run in cell]
            sheet.write_rich_text(y, x, runs)
        else:
            sheet.write(y, x, *((*cell, struck) if isinstance(cell, tuple) else [cell]))
    book.save(file := BytesIO())
    return file.getvalue()


def open_sheet():
    """Its columns are struck out, by a style that builds on another, and its cells and runs undo that."""
    styles = '<style:style style:name="C" style:parent-style-name="S"/>' + "".join(
        f'<style:style style:name="{name}"><style:text-properties style:text-line-through-{line}/>'
        "</style:style>"
        for name, line in (("S", 'type="single"'), ("N", 'style="none"'))
    )

    def element(cell):
        style = "" if isinstance(cell, tuple | list) else 'table:style-name="N"'
        text = "".join(
            str(*run) if isinstance(run, tuple) else f'<text:span text:style-name="N">{run}</text:span>'
            for run in (cell if isinstance(cell, list) else [cell])
        )
        return f"<table:table-cell {style}><text:p>{text}</text:p></table:table-cell>"

    body = '<table:table-column table:number-columns-repeated="3" table:default-cell-style-name="C"/>'
    body += "".join(f"<table:table-row>{''.join(map(element, row))}</table:table-row>" for row in ROWS)
    return open_document("spreadsheet", f'<table:table table:name="Sheet">{body}</table:table>', styles)


def cells():
    return ((y, x, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row))


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("a.xlsx", excel),
        ("inline.xlsx", lambda: excel(constant_memory=True)),
        ("a.xls", old_excel),
        ("a.ods", open_sheet),
    ],
)
def test_struck_text_is_left_out_and_a_struck_row_says_so(name, made):
    whole = document(name, made(), input_format="text")
    assert (whole.text, whole.unread) == ("id | text | price\na | 😀 Pay 80 today\nc | New | 80\n\f", ())
    first, struck, last = constrain.read_documents(name, keep_columns="price")
    assert (first.text, first.kept, last.text) == ("😀 Pay 80 today", {"price": None}, "New")
    assert (struck.row, "struck out" in struck.problem.message) == (3, True)


def test_a_struck_label_is_no_label():
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["label", "bug"])
        sheet.write_column(0, 1, ["description", "A fault", "Gone"])
        sheet.write(2, 0, "fax", book.add_format({"font_strikeout": True}))
    assert constrain.read_labels(write("a.xlsx", file.getvalue())) == {"bug": "A fault"}
