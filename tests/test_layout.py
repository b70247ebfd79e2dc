"""The reading order of a page, its tables and forms, and where its words stand."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from fpdf import FPDF

import constrain
from made_files import ARABIC, INVOICE, INVOICE_ROWS, arabic_pdf, needs_font, pdf, pdf_of, scan
from made_tables import ADDRESSES, invoice
from support import PRINTED_NUMBER, command, document, lines, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def printed_lines(text):
    return [" ".join(line.split()) for line in text.split("\n")]


def test_labels_stay_beside_their_values_and_pages_are_kept():
    first, second, rest = document("a.pdf", pdf(INVOICE, [(20, 20, "Terms")])).text.split("\f")
    assert first.startswith(INVOICE_ROWS)
    assert (second, rest) == ("Terms\n", "")


def test_columns_of_prose_are_read_one_after_the_other():
    left, right = (
        [f"the {side} column goes on with its line {n}" for n in "abcdef"] for side in ("left", "right")
    )
    page = [(x, 40 + 6 * n, side[n]) for n in range(6) for x, side in ((15, left), (110, right))]
    title, footer = "A title that runs across both of the columns of this page", "And a footer, " * 6
    text = document("a.pdf", pdf([(50, 20, title), *page, (15, 100, footer)])).text
    assert [line for line in text.strip().split("\n") if line] == [title, *left, *right, footer.strip()]


def test_a_page_that_is_drawn_on_its_side():
    file = FPDF()
    file.set_font("helvetica")
    file.add_page()
    with file.rotation(90, 100, 100):
        for x, y, text in INVOICE[:6]:
            file.text(x, y, text)
    assert document("a.pdf", bytes(file.output())).text.startswith(INVOICE_ROWS)


@needs_font
def test_arabic_comes_in_logical_order_and_ordinary_letters():
    assert document("a.pdf", arabic_pdf()).text.strip().split("\n") == ARABIC


def test_labels_beside_cells_of_several_lines_are_no_column():
    labels = [(20, 32.5 + 14 * n, f"Label {name}") for n, name in enumerate("ABCDEF")]
    values = [
        (70, 30 + 14 * n + 5 * line, f"value of {name}") for n, name in enumerate("ABCDEF") for line in (0, 1)
    ]
    text = document("a.pdf", pdf(labels + values)).text
    assert text.index("Label A") < text.index("value of B") < text.index("Label C")


def test_an_empty_cell_keeps_its_place():
    rows = [
        ["Item", "Debit", "Credit", "Balance"],
        ["Pay", "", "20.00", "25.00"],
        ["Rent", "9.00", "", "16.00"],
    ]
    page = [
        (20 + 40 * x, 30 + 7 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell
    ]
    html = "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    for name, content in (
        ("a.pdf", pdf(page + [(x + 0.1, y, text) for x, y, text in page[:4]])),
        ("a.html", html),
    ):
        assert (
            document(name, content)
            .text.strip()
            .endswith("Balance\nPay  -  20.00  25.00\nRent  9.00  -  16.00")
        )


@pytest.mark.parametrize(("seeds", "most_rows"), [(range(40), 7), (range(8), 60)])
def test_rows_stay_whole_and_addresses_apart(seeds, most_rows):
    for seed in seeds:
        content, rows = invoice(seed, most_rows)
        found = printed_lines(document("a.pdf", content).text)
        assert [row for row in rows if " ".join(row) not in found] == [], seed
        assert all(" ".join(address) in " ".join(found) for address in ADDRESSES), seed


def test_a_row_that_is_cut_by_the_end_of_the_page():
    def row(y, *cells):
        return [(x, y, cell) for x, cell in zip((20, 110, 140), cells, strict=False)]

    header = row(20, "Description", "Qty", "Amount")
    first = [
        *header,
        *row(28, "Milk", "1", "1.15"),
        *row(36, "Oak shelf with mounting screws and", "2", "9.00"),
    ]
    second = [*header, *row(28, "washers"), *row(36, "Green tea", "3", "7.80")]
    text = document("a.pdf", pdf([*first, (100, 285, "Page 1")], [*second, (100, 285, "Page 2")])).text
    assert "Oak shelf with mounting screws and washers  2  9.00\n" in text.split("\f")[0]
    assert text.split("\f")[1].split() == [
        "Description",
        "Qty",
        "Amount",
        "Green",
        "tea",
        "3",
        "7.80",
        "Page",
        "2",
    ]


def rows_at(xs, *rows, top=30, pitch=6):
    return [
        (x, top + pitch * y, cell)
        for y, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=False)
        if cell
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [["Account", "Debit", "Credit"], ["Bank", "500.00"], ["Sales", "", "900.00"], ["Rent", "400.00"]],
        [
            ["Item", "Hours", "Amount"],
            ["Build", "3", "150.00"],
            ["Shipping", "", "Free"],
            ["Test", "1", "50.00"],
        ],
    ],
)
def test_a_row_of_two_cells_keeps_its_columns(rows):
    html = "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    for name, content in (("a.pdf", pdf(rows_at((20, 90, 140), *rows))), ("a.html", html)):
        assert document(name, content).text.strip().split("\n") == [
            "  ".join(cell or "-" for cell in row) for row in rows
        ]


def test_the_head_and_the_foot_of_an_invoice_leave_its_table_whole():
    details = [["Invoice no.", "INV-42"], ["Date", "03/04/2026"], ["PO", "4500012"]]
    items = [
        ["Description", "Qty", "Amount"],
        ["Lamp", "1", "39.90"],
        ["Printer paper in boxes of five reams,", "11", "45.10"],
    ]
    totals = [["Subtotal", "85.00"], ["VAT 20%", "17.00"], ["Total", "102.00"]]
    foot = [["Nile Paper", "VAT ID DE1234"], ["1 Mill Road", "HRB 12345"], ["80331 Munich", "Tel +49 89 123"]]
    page = [
        (20, 22, "Nile Paper and Office Supplies of Munich, Limited"),
        *rows_at((20, 70), *zip(*ADDRESSES, strict=True), pitch=4.5),
        *rows_at((135, 165), *details, pitch=7),
        *rows_at((20, 140, 165), *items, top=60),
        (20, 76.5, "delivered to the second floor"),
        *rows_at((135, 165), *totals, top=83),
        *rows_at((20, 150), *foot, top=103, pitch=4.5),
    ]
    text = " ".join(printed_lines(document("a.pdf", pdf(page)).text))
    parts = [
        *map(" ".join, (*ADDRESSES, *details)),
        "reams, delivered to the second floor 11 45.10",
        "Total 102.00",
        "1 Mill Road",
    ]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        ("[(1)-150(,)-150(2)-150(5)-150(0)-450(d)-150(u)-150(e)]TJ", "1,250 due"),
        ("[(1)-280(2)-280(3)]TJ", "1 2 3"),
        ("(4)Tj .7 0 Td(4)Tj 5.4 0 Td(0)Tj .7 0 Td(0)Tj", "40"),
        ("($19)Tj 18.4 4 Td/F 7 Tf(99)Tj", "$19^99"),
        (
            "(Paid in full today)Tj 0 -14 Td(by card or cheque)Tj 10 -6 Td/F 50 Tf(COPY)Tj",
            "Paid in full today by card or cheque COPY",
        ),
    ],
)
def test_letters_that_are_set_wide_doubled_raised_or_across(drawn, text):
    assert document("a.pdf", pdf_of(f"BT/F 11 Tf 20 150 Td{drawn} ET")).text.split() == text.split()


def form(*widgets, fields=""):
    """Each widget stands before the label of its number."""
    labels = "".join(f"BT/F 11 Tf 40 {160 - 20 * at} Td(Label {at})Tj ET " for at in range(len(widgets)))
    cross = "<</Subtype/Form/BBox[0 0 10 10]/Length 17>>stream\n0 0 m 10 10 l S  \nendstream"
    letter = "<</Subtype/Form/BBox[0 0 10 10]/Resources<</Font<</Z<</Type/Font/Subtype/Type1"
    letter += "/BaseFont/ZapfDingbats>>>>>>/Length 26>>stream\nBT/Z 9 Tf 1 1 Td(4)Tj ET  \nendstream"
    links = " ".join(f"{8 + at} 0 R" for at in range(len(widgets)))
    placed = [
        f"<</Type/Annot/Subtype/Widget/F 4/Rect[20 {158 - 20 * at} 31 {169 - 20 * at}]{widget}>>"
        for at, widget in enumerate(widgets)
    ]
    group = f"<</FT/Btn/Ff 49152/T(group)/V/b/Kids[{links}]>>"
    return pdf_of(
        labels,
        f"/Annots[{links}]",
        f"/AcroForm<</Fields[{fields or links}]>>",
        [cross, letter, group, *placed],
    )


def test_a_tick_box_is_read_from_its_state_however_it_is_drawn():
    boxes = form(
        "/FT/Btn/T(a)/V/Yes/AS/Yes/AP<</N<</Yes 5 0 R>>>>",
        "/FT/Btn/T(b)/V/On/AS/On/AP<</N<</On 6 0 R>>>>",
        "/FT/Btn/T(c)/V/Yes",
        "/FT/Btn/T(d)/V/Off/AS/Off/AP<</N<</Yes 6 0 R/Off 5 0 R>>>>",
        "/FT/Btn/T(e)",
    )
    ticks = ["[x]", "[x]", "[x]", "[ ]", "[ ]"]
    assert printed_lines(document("a.pdf", boxes).text.strip()) == [
        f"{t} Label {n}" for n, t in enumerate(ticks)
    ]


def test_only_the_chosen_radio_button_is_ticked():
    buttons = (f"/Parent 7 0 R/AS/{state}/AP<</N<</{name} 6 0 R>>>>" for name, state in [("a", "Off"), "bb"])
    text = document("a.pdf", form(*buttons, fields="7 0 R")).text
    assert printed_lines(text.strip()) == ["[ ] Label 0", "[x] Label 1"]


def test_the_placeholder_of_a_dynamic_form_is_not_taken_for_the_form():
    data = "<</Length 6>>stream\n<xdp/>\nendstream"
    catalog = "/NeedsRendering true/AcroForm<</Fields[]/XFA 5 0 R>>"
    one = document("a.pdf", pdf_of("BT/F 11 Tf 20 160 Td(Please wait...)Tj ET", "", catalog, [data]))
    assert [cause.split(",")[0] for cause in one.unread] == ["it is a dynamic XFA form"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "page",
    [
        "",
        "/CropBox[30 20 280 190]",
        "/Annots[<</Subtype/Link/Rect[0 0 9 9]>><</Subtype/Square/Rect[0 0 0 0]>>]",
    ],
)
def test_a_box_covers_its_value_on_the_page_as_it_is_displayed(rotation, page):
    content = pdf_of("BT/F 11 Tf 60 150 Td(1,290.50)Tj ET", f"/Rotate {rotation}{page}")
    ((number, *box),) = document("a.pdf", content).layout.boxes((0, 8))
    picture = scan(content).convert("L")
    ink = np.array(picture.point(lambda level: level < 128).getbbox()) / (picture.size * 2)
    margins = (ink - box) * (1, 1, -1, -1)
    assert (number, margins.min() >= 0, margins.max() < 0.03) == (1, True, True)


def test_a_record_has_the_span_the_page_and_the_boxes_of_a_value(tiny_model):
    path = Path(write("a.pdf", pdf([(20, 20, "Cover")], [(21, 29.7, "Total"), (105, 29.7, "1,290.50")])))
    (record,) = tiny_model.extract(PRINTED_NUMBER, path)
    (shown,), field = lines(command("text", path).stdout), record.fields[""]
    assert (shown["text"][slice(*field.span)], field.page) == ("1,290.50", 2)
    stored = json.loads(record.to_json())["fields"][""]["boxes"]
    assert stored == [pytest.approx([2, 0.5, 0.088, 0.572, 0.104], abs=0.002)]
    assert constrain.Record.from_json(record.to_json()).fields == record.fields
    (plain,) = tiny_model.extract(PRINTED_NUMBER, "Total 1,290.50")
    assert "boxes" not in plain.to_json()


def test_public_invoices_and_cvs(shared_data):
    for name, text in read(*sorted((shared_data / "invoices").glob("Sammy*.p*"))):
        assert "invoice_number_1\n" in text, name
        for item, part in (("A", "1 x cap_a"), ("B", "2 x shop supplies")):
            assert re.search(rf"^Service {item} .*Parts: {part}.* \$\d+\.\d\d$", text, re.MULTILINE), name
    ((_, text),) = read(shared_data / "invoices" / "AzureInterior.pdf")
    assert "[17589684] Beeswax XL Acme beeswax 1.00 kg 42.00 0.00 15.00% $ 42.00" in printed_lines(text)
    assert "Azure Interior\n4557 De Silva St\nFremont CA 94538\n" in text
    ((_, text),) = read(shared_data / "cvs" / "Resume-IT.pdf")
    gold = json.loads((shared_data / "cvs" / "Resume-IT.gold.json").read_text())
    assert all(text.index(job["employer"]) < text.index("SKILLS") for job in gold["workExperience"])


def test_files_that_other_tools_misread(shared_data):
    for case in lines((shared_data / "files" / "expected.jsonl").read_text(encoding="utf-8")):
        text = " ".join(" ".join(text for _, text in read(shared_data / "files" / case["file"])).split())
        assert [part for part in case["has"] if part not in text] == [], case["file"]
        assert [part for part in case["lacks"] if part in text] == [], case["file"]
