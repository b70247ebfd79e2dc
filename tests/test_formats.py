"""RTF, OpenDocument, old Excel, Outlook, mailboxes and archives."""

import json
from datetime import date
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
import xlwt

import constrain
from made_files import INVOICE, INVOICE_ROWS, open_document, pdf, zipped
from made_outlook import outlook_message
from support import command, document, lines, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (rb"\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}Caf\'e9 \u8364? 5\par Paid", "Café € 5\nPaid"),
        (b"\\ansi\\ansicpg1256 " + "فاتورة".encode("cp1256"), "فاتورة"),
        (rb"\ansi\ansicpg932 \'90\'bf\'8b\'81", "請求"),
        (rb" \u-10179?\u-8704? a|b \\cell", "😀 a|b \\cell"),
        (rb" Price {\strike 100}80, \strike 7\strike0 6", "Price 80, 6"),
        (rb" Price {\strike\b 1{\i 0}0}80", "Price 80"),
        (rb" {\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Box\par}}{\shprslt Box}}{\v x}Body", "Box\nBody"),
        (rb" A{\pict\wmetafile8\bin7 }{\'" + b"\0\xff}}B", "AB"),
        (rb" A{\*\objdata\bin6 \bin9}}B C:\\bin2 D", "AB C:\\bin2 D"),
        (rb" $19{\super 99} 1\super st\nosupersub", "$19^99 1st"),
        (rb" {\field{\*\fldinst FORMCHECKBOX{\*\formfield\fftype1\ffres1}}{\fldrslt}} Paid", "[x] Paid"),
        (rb" One\page Two", "One\fTwo"),
        (
            rb" Items\par\trowd\cellx9\cellx99 Oak\par shelf\cell\cell 9.00\cell\row"
            rb"\trowd\cellx9 Tea\cell 2\cell 7.80\cell\row\pard Total\par Thanks",
            "Items\nOak shelf |  | 9.00\nTea | 2 | 7.80\nTotal\nThanks",
        ),
        (
            rb" Items\par\trowd\cellx9\intbl Tea\cell 2\cell{\trowd\cellx9\row}\pard Total",
            "Items\nTea | 2\nTotal",
        ),
        (
            rb"{\header Nile Paper\par}{\footer VAT 123\par}Total{\footnote With tax.}",
            "Nile Paper\nVAT 123\nTotal [With tax.]",
        ),
    ],
)
def test_rich_text(source, text):
    assert document("a.RTF", rb"{\rtf1" + source + b"}").text == text


def open_table(*rows, repeated=1):
    def cell(value):
        kind = (
            f'"string"><text:p>{value}</text:p'
            if isinstance(value, str)
            else f'"float" office:value="{value}"><text:p/'
        )
        return (
            "<table:table-cell/>"
            if value is None
            else f"<table:table-cell office:value-type={kind}></table:table-cell>"
        )

    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    body = "".join(f"{start}{''.join(map(cell, row or [None]))}</table:table-row>" for row in rows)
    return f'<table:table table:name="Sheet">{body}</table:table>'


def test_open_document_text():
    struck = """<style:style style:name="S">
        <style:text-properties style:text-line-through-style="solid"/></style:style>
        <style:style style:name="R"><style:text-properties style:text-position="super 58%"/></style:style>"""
    body = (
        "<text:h>Café<text:s/>bill</text:h><text:p>Price<text:tab/>"
        '<text:span text:style-name="S">100</text:span>80<text:span text:style-name="R">99</text:span>'
        "<office:annotation><text:p>Too high</text:p></office:annotation><text:note><text:note-citation>1"
        "</text:note-citation><text:note-body><text:p>With tax.</text:p></text:note-body></text:note>"
        "</text:p>"
        + open_table(["Tea", None, "7.80"])
        + "<text:list><text:list-item><text:p>☒ Paid</text:p></text:list-item></text:list>"
    )
    master = "<style:header><text:p>Nile</text:p></style:header>"
    master += "<style:footer><text:p>VAT 1</text:p></style:footer>"
    text = document("a.odt", open_document("text", body, struck, master)).text
    assert text == "Nile\n\nCafé bill\nPrice\t80^99 [With tax.]\nTea |  | 7.80\n[x] Paid\n\nVAT 1"


ROWS = [[], [None, "Tickets of May"], [], [None, "ID", "Text"], [None, 7, "Café"], [], [None, 8, "Late"]]


def workbook(suffix, rows):
    if suffix == "ods":
        return open_document("spreadsheet", open_table(*rows))
    book, file = xlwt.Workbook() if suffix == "xls" else openpyxl.Workbook(), BytesIO()
    sheet = book.add_sheet("Sheet") if suffix == "xls" else book.active
    for y, x, value in ((y, x, one) for y, row in enumerate(rows) for x, one in enumerate(row) if one):
        shown_as = "d/m/yy" if isinstance(value, date) else {123: "00000", 0.2: "0%"}.get(value, "General")
        if suffix == "xls":
            sheet.write(y, x, value, xlwt.easyxf(num_format_str=shown_as))
        else:
            sheet.cell(y + 1, x + 1, value).number_format = shown_as
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_kind_of_workbook_gives_the_same_rows(suffix):
    found = constrain.read_documents(write(f"a.{suffix}", workbook(suffix, ROWS)))
    assert [(one.id, one.row, one.text) for one in found] == [("7", 5, "Café"), ("8", 7, "Late")]
    whole = read(f"a.{suffix}", input_format="text")
    assert [text.split("\n")[2].strip(" |") for _, text in whole] == ["7 | Café"]


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_dates_and_line_ends_in_a_cell(suffix):
    content = workbook(suffix, [["id", "text"], [date(2024, 3, 15), "One_x000D_\ntwo"]])
    assert read(write(f"a.{suffix}", content)) == [("2024-03-15", "One\ntwo")]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_number_keeps_its_zeros_and_its_percent_sign(suffix):
    cells = """<table:table-cell office:value-type="float" office:value="123"><text:p>00123</text:p>
        </table:table-cell><table:table-cell office:value-type="percentage" office:value="0.2"/>"""
    table = open_table(["id", "text"], [None]).replace("<table:table-cell/>", cells)
    content = (
        open_document("spreadsheet", table)
        if suffix == "ods"
        else workbook(suffix, [["id", "text"], [123, 0.2]])
    )
    assert read(write(f"a.{suffix}", content)) == [("00123", "20%")]


def test_a_formula_that_gives_nothing_or_an_error_has_a_result():
    cells = """<table:table-cell table:formula="of:=1"><text:p/></table:table-cell><table:table-cell
        office:value-type="string" office:string-value=""><text:p>#DIV/0!</text:p></table:table-cell>"""
    content = open_document("spreadsheet", open_table(["Tax", None]).replace("<table:table-cell/>", cells))
    one = document("a.ods", content, input_format="text")
    assert (one.text, one.unread) == ("Tax |  | #DIV/0!\n\f", ())
    assert "save it as .xlsx" in document("a.xls", "<html><table>").problem.message


def test_a_few_bytes_cannot_stand_for_millions_of_cells():
    content = open_document("spreadsheet", open_table(["text"] * 50, repeated=1_000_000))
    assert read(write("a.ods", content)) == [("a.ods", "too_large")]
    assert read(
        write("b.ods", open_document("spreadsheet", open_table([], ["text"], ["a"], repeated=2)))
    ) == [("b.ods:5", "a"), ("b.ods:6", "a")]


def test_an_outlook_message_with_its_attachments():
    subject, to, name, address, body, html = 0x0037, 0x0E04, 0x0C1A, 0x0C1F, 0x1000, 0x1013
    method, file_name, data = 0x3705, 0x3707, 0x3701
    properties = {subject: "Café bill", to: "Bo", name: "Ann", address: "ann@example.com", body: "Total 5 €"}
    attached = {method: 1, file_name: "bill.pdf", data: pdf(INVOICE)}
    one = document("a.msg", outlook_message(properties, attached, {method: 2, file_name: "link.pdf"}))
    assert one.text.startswith('From: "Ann" <ann@example.com>\nTo: Bo\nSubject: Café bill\n\nTotal 5 €\n')
    assert f"Attachment: bill.pdf\n{INVOICE_ROWS}" in one.text
    assert [cause.split(":")[0] for cause in one.unread] == ["link.pdf"]
    western = {subject: "Bill", html: "<p>Total <b>5 €".encode("cp1252"), 0x3FDE: 1252}
    assert document("a.msg", outlook_message(western)).text == "Subject: Bill\n\nTotal 5 €"


def test_outlook_strings_that_end_in_a_nul():
    properties = {0x0037: "Bill\0", 0x0E04: "Bo\0", 0x0E03: "\0", 0x1000: "Total 5\0"}
    properties |= {0x007D: "From: ann@example.com\0"}
    attached = {0x3707: "bill.pdf\0", 0x370E: "application/pdf\0", 0x3701: pdf(INVOICE)}
    one = document("a.msg", outlook_message(properties, attached))
    assert one.text.startswith("From: ann@example.com\nTo: Bo\nSubject: Bill\n\nTotal 5\n")
    assert (f"Attachment: bill.pdf\n{INVOICE_ROWS}" in one.text, one.unread, one.check()) == (True, (), None)


@pytest.mark.parametrize(
    ("more", "sender"),
    [
        ({0x5D01: "ann@example.com\0"}, '"Ann" <ann@example.com>'),
        ({}, '"Ann"'),
        ({0x0042: "Ann", 0x5D02: "ann@example.com"}, '"Ann" <ann@example.com>'),
        ({0x5D01: "ann@example.com", 0x0042: "Di", 0x5D02: "di@example.com"}, '"Di" <di@example.com>'),
    ],
)
def test_mail_from_exchange_has_real_addresses_or_none(more, sender):
    role, name, address, smtp, path = 0x0C15, 0x3001, 0x3003, 0x39FE, "/O=EXCHANGELABS/CN=A@B"
    people = [
        {role: 1, name: "Bo", address: path, smtp: "bo@example.com"},
        {role: 0x10000001, name: "'cy@example.com'", address: "cy@example.com"},
        {role: 2, name: "Ed", address: path},
        {role: 3, name: "Blind copy"},
    ]
    message = outlook_message({0x0C1A: "Ann", 0x0C1F: path, 0x0E04: "Bo; Cy", **more}, recipients=people)
    to = '"Bo" <bo@example.com>, <cy@example.com>'
    assert document("a.msg", message).text == f'From: {sender}\nTo: {to}\nCc: "Ed"'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.dat", bytes(range(256)), "a file of an unknown kind;"),
        ("a", b"ID3\3\0\0\0\xff", "a file of an unknown kind, perhaps .mp3;"),
        ("a.log", "Café".encode("cp1252"), "--encoding"),
        ("a.log", "Cafe".encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_file_of_an_unknown_kind_is_told_from_text_in_another_encoding(name, content, cause):
    assert cause in document(name, content).problem.message


MAILBOX = "From a Mon Jan 1\nSubject: One\n\n>From here on\n\nFrom b Mon Jan 1\n\x01\n\n"
MAILBOX += "From c Mon Jan 1\nSubject: Three\n\nPaid\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_mailbox_has_a_document_for_each_message(line_end):
    assert read(write("a.mbox", MAILBOX.replace("\n", line_end))) == [
        ("a.mbox:1", "Subject: One\n\nFrom here on"),
        ("a.mbox:2", "unreadable"),
        ("a.mbox:3", "Subject: Three\n\nPaid"),
    ]


def test_an_archive_has_a_document_for_each_member():
    members = {"b/é.txt": "Paid", "a.pdf": pdf([(20, 20, "Due")]), "__MACOSX/._a.pdf": "x", "cut.pdf": "%PDF"}
    members |= {"b/": "", "in.zip": zipped({"../c.txt": "Open"}), "bad.zip": "x"}
    assert read(write("a.ZIP", zipped(members))) == [
        ("a.ZIP/a.pdf", "Due\n\f"),
        ("a.ZIP/b/é.txt", "Paid"),
        ("a.ZIP/bad.zip", "unreadable"),
        ("a.ZIP/cut.pdf", "unreadable"),
        ("a.ZIP/in.zip/../c.txt", "Open"),
    ]


def test_the_limits_hold_inside_an_archive():
    large = zipped({"large.txt": "a" * 1_500_000, "small.txt": "a"})
    assert read(write("a.zip", large), max_file_mb=1) == [
        ("a.zip/large.txt", "too_large"),
        ("a.zip/small.txt", "a"),
    ]
    twice = read(write("b.zip", zipped({"1.zip": large, "2.zip": large})), max_unpacked_mb=2)
    assert twice[-1] == ("b.zip/2.zip", "too_large")
    nested = b"x"
    for _ in range(6):
        nested = zipped({"in.zip": nested})
    assert [code for _, code in read(write("c.zip", nested), write("d.zip", zipped({})))] == [
        "too_large",
        "empty",
    ]


@pytest.mark.parametrize("suffix", ["rtf", "odt", "ods", "xls", "msg", "mbox", "zip", "heic"])
def test_a_damaged_file_is_named(suffix):
    (shown,) = lines(command("text", write(f"a.{suffix}", b"\x7fELF\0\xff" * 99)).stdout)
    assert (shown["id"], shown["error"]["code"]) == (f"a.{suffix}", "unreadable")


def test_members_are_resumed_and_reviewed_one_by_one(quick_folder):
    write("flag.json", '{"type": "boolean"}')
    arguments = ["extract", "--schema", "flag.json", "a.zip", "--model", quick_folder, "-o", "out.jsonl"]
    write("a.zip", zipped({"a.txt": "The first text."}))
    command(*arguments)
    (first,) = constrain.read_records("out.jsonl")
    write("a.zip", zipped({"a.txt": "The first text.", "b.mbox": MAILBOX}))
    command(*arguments, "--resume")
    records = list(constrain.read_records("out.jsonl"))
    assert (records[0], [one.id for one in records[1:]]) == (first, [f"a.zip/b.mbox:{n}" for n in (1, 2, 3)])
    command("review", "out.jsonl", "-o", "page.html")
    assert json.dumps("Subject: Three\n\nPaid") in Path("page.html").read_text(encoding="utf-8")
