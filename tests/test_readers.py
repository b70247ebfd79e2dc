"""PDF, scans, Word, HTML and e-mail."""

import json
import os
import subprocess
import sys
import zipfile
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from PIL import Image

import constrain
from made_files import FONT, INVOICE, INVOICE_ROWS, needs_font, needs_ocr, pdf, saved, scan
from support import COMMAND, command, lines, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def document(name, content, **options):
    (one,) = constrain.read_documents(write(name, content), **options)
    return one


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


ARABIC = ["فاتورة ضريبية لا غير", "رقم الفاتورة: 4471", "الإجمالي 1,290.50 جنيه من Nile Paper اليوم"]


def arabic_pdf():
    file = FPDF()
    file.add_font("dejavu", fname=FONT)
    file.set_font("dejavu", size=16)
    file.set_text_shaping(True)
    file.add_page()
    for line in ARABIC:
        file.cell(0, 10, line, align="R", new_x="LMARGIN", new_y="NEXT")
    return bytes(file.output())


@needs_font
def test_arabic_comes_in_logical_order_and_ordinary_letters():
    assert document("a.pdf", arabic_pdf()).text.strip().split("\n") == ARABIC


@needs_font
@needs_ocr
def test_an_arabic_scan():
    assert "رقم الفاتورة" in document("a.png", saved(scan(arabic_pdf())), ocr_lang="ara+eng").text


@needs_ocr
@pytest.mark.parametrize("degrees", [0, 1.5, 90, 180])
def test_a_scan_at_an_angle(degrees):
    picture = scan(INVOICE).rotate(degrees, Image.BICUBIC, expand=True, fillcolor="white")
    assert document("a.png", saved(picture)).text.startswith(INVOICE_ROWS)


@needs_ocr
def test_every_page_of_a_tiff_and_ink_on_a_transparent_ground():
    pages = [scan(INVOICE), scan([(20, 20, "The second page is here.")])]
    text = document("a.tif", saved(pages[0], "TIFF", save_all=True, append_images=pages[1:])).text
    assert text.split("\f")[1] == "The second page is here.\n"
    ink = Image.new("RGBA", pages[0].size)
    ink.putalpha(pages[0].convert("L").point(lambda level: 255 - level))
    assert document("a.png", saved(ink)).text.startswith(INVOICE_ROWS)


@needs_ocr
def test_a_scanned_page_is_read_or_named_but_never_passed_over(tiny_model):
    mixed = pdf([(20, 20, "Cover letter")], scan(INVOICE))
    assert document("a.pdf", mixed).text.split("\f")[1].startswith(INVOICE_ROWS)
    (record,) = tiny_model.extract(
        {"type": "boolean"}, document("a.pdf", mixed, ocr="never"), min_confidence=0
    )
    assert [entry.reason for entry in record.review] == ["partly_read"]
    assert record.source.unread == ("page 2 has a scan, and OCR is off",)
    assert document("b.pdf", pdf(scan(INVOICE)), ocr="never").problem.code == "no_text"
    assert document("c.png", saved(Image.new("RGB", (300, 300), "gray"))).problem.code == "no_text"


@needs_ocr
def test_what_is_missing_is_named_with_its_install_command(monkeypatch):
    write("a.png", saved(scan(INVOICE)))
    result = command("text", "a.png", "--ocr-lang", "eng+tlh")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "apt install tesseract-ocr-tlh" in result.stderr
    monkeypatch.setenv("PATH", "")
    assert "apt install tesseract-ocr`" in lines(command("text", "a.png").stdout)[0]["error"]["message"]


def test_a_missing_library_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "docx", None)
    monkeypatch.delitem(sys.modules, "constrain.documents.readers.word", raising=False)
    problem = document("a.docx", b"PK").problem
    assert (problem.code, problem.message) == (
        "missing_tool",
        "it needs docx: pip install 'constrain-extract[office]'",
    )


def word_file():
    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "Nile Paper"
    file.sections[0].footer.paragraphs[0].text = "VAT 123"
    changed = (
        "<w:del {0}><w:r><w:delText>old</w:delText></w:r></w:del>",
        "<w:ins {0}><w:r><w:t>new</w:t></w:r></w:ins>",
    )
    file.add_paragraph("Terms: ")._p.extend(parse_xml(xml.format(nsdecls("w"))) for xml in changed)
    table = file.add_table(2, 3)
    for cell, text in zip(table._cells, ["Item", "Code", "Price", "ورق", "", "12.50"], strict=True):
        cell.text = text
    file.add_page_break()
    file.add_paragraph("Total\t12.50")
    file.save(saved := BytesIO())
    return saved.getvalue()


def test_word_with_its_header_table_and_changes():
    first, second = document("a.docx", word_file()).text.split("\f")
    assert first == "Nile Paper\n\nTerms: new\nItem | Code | Price\nورق |  | 12.50\n"
    assert second.strip() == "Total\t12.50\n\nVAT 123"


def test_the_numbers_that_word_counts_by_itself():
    def level(depth, style, text):
        rules = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{depth}">{rules}</w:lvl>'

    file = docx.Document()
    numbering = file.part.numbering_part.element
    levels = level(0, "upperRoman", "Article %1") + level(1, "lowerLetter", "%1(%2)")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="14"/></w:lvlOverride>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="50">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="50"><w:abstractNumId w:val="50"/></w:num>',
        f'<w:num {nsdecls("w")} w:numId="51"><w:abstractNumId w:val="50"/>{restart}</w:num>',
    ):
        numbering.append(docx.oxml.parse_xml(xml))
    for which, depth in [(50, 0), (50, 1), (50, 1), (50, 0), (50, 1), (51, 0), (51, 0), (0, 0)]:
        place = file.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = depth, which
    for style in ("List Number", "List Bullet", "List Number"):
        file.add_paragraph("y", style)
    file.add_paragraph("", "List Number")._p.pPr.append(docx.oxml.OxmlElement("w:sectPr"))
    file.add_paragraph("z", "List Number")._p.r_lst[0].insert(
        0, docx.oxml.OxmlElement("w:lastRenderedPageBreak")
    )
    file.save("a.docx")
    assert read("a.docx")[0][1].split("\n") == [
        *(f"{number} x" for number in ("Article I", "I(a)", "I(b)", "Article II", "II(a)")),
        *("Article XIV x", "Article XV x", "x", "1. y", "y", "2. y", "", "\f3. z"),
    ]


def test_html_without_its_markup():
    html = """<?xml version="1.0" encoding="utf-8"?><html><head><style>p {}</style>
        <script>hide()</script></head><body>
        <p>Caf&eacute; <b>Nile</b></p><table><tr><td>Total</td><td>12.50</td></tr></table>"""
    assert [line for line in document("a.html", html).text.split("\n") if line] == [
        "Café Nile",
        "Total  12.50",
    ]


def test_an_e_mail_with_its_attachments():
    inner, mail = EmailMessage(), EmailMessage()
    inner["Subject"] = "Order"
    inner.set_content("Send paper.")
    mail["From"], mail["Subject"] = "shop@example.com", "فاتورة"
    mail.set_content("See the HTML.")
    mail.add_alternative("<p>Café invoice</p>", subtype="html", charset="latin-1")
    mail.add_attachment(pdf(INVOICE), "application", "octet-stream", filename="invoice.PDF")
    mail.add_attachment(b"PK", "application", "zip", filename="more.zip")
    mail.add_attachment(inner)
    read_mail = document("a.eml", mail.as_bytes())
    assert read_mail.text.startswith(
        "From: shop@example.com\nSubject: فاتورة\n\nCafé invoice\n\fAttachment: invoice.PDF\n"
    )
    assert INVOICE_ROWS in read_mail.text
    assert read_mail.text.endswith("Subject: Order\n\nSend paper.")
    assert read_mail.unread == ("more.zip: a .zip file cannot be read: unpack it first",)


def zip_bomb():
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 3_000_000)
    return file.getvalue()


def test_each_bad_file_gets_its_own_error(quick_folder):
    expected = {
        write("in/a [1] فاتورة.pdf", pdf(INVOICE)): None,
        write("in/bomb.docx", zip_bomb()): "too_large",
        write("in/cut.docx", word_file()[:2000]): "unreadable",
        write("in/cut.pdf", pdf(INVOICE)[:400]): "unreadable",
        write("in/empty.pdf", b""): "empty",
        write("in/huge.png", saved(Image.new("1", (20_000, 20_000)))): "too_large",
        write("in/large.txt", "a" * 1_100_000): "too_large",
        write("in/locked.docx", b"\xd0\xcf\x11\xe0" + bytes(500)): "encrypted",
        write("in/locked.pdf", pdf(INVOICE, password="secret")): "encrypted",
        write("in/long.pdf", pdf(*[INVOICE] * 4)): "too_large",
        write("in/program.eml", b"\x7fELF\0\xff"): "unreadable",
        write("in/program.jpg", b"\x7fELF\0\xff"): "unreadable",
        write("in/program.txt", b"\x7fELF\0\xff"): "unreadable",
        write("in/program.xlsx", b"\x7fELF\0\xff"): "unreadable",
    }
    write("flag.json", '{"type": "boolean"}')
    limits = ["--max-file-mb", 1, "--max-pages", 3, "--max-unpacked-mb", 2]
    result = command("extract", "--schema", "flag.json", "in", "--model", quick_folder, *limits)
    assert result.exit_code == 1
    records = lines(result.stdout)
    assert [(r["id"], r.get("error", {}).get("code")) for r in records] == list(expected.items())
    assert all(r["error"]["message"].startswith(r["id"]) for r in records[1:])
    assert "--max-megapixels raises it" in records[5]["error"]["message"]


def test_markup_and_escapes_stay_text_on_the_screen(quick_folder):
    name = write("[bold]\x1b[2J\x9b.txt", b"\0")
    for arguments in (["text"], ["extract", "--schema", "ticket", "--model", quick_folder, "--dry-run"]):
        result = command(*arguments, name)
        assert "[bold]\\u001b[2J\\u009b.txt" in result.output
        assert "\x1b" not in result.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_document_cannot_steer_the_terminal_that_shows_it():
    text = "[red]a\x1b[2J\x9b2J\u202eb"
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "text", write("a.txt", text)], stdout=terminal, check=True)
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)
    assert (json.loads(shown)["text"], shown.strip().isprintable()) == (text, True)


def test_choosing_files(quick_folder):
    for name in ["in/a.TXT", "in/b.md", "in/drafts/c.txt", "in/~$a.docx", "in/a.json"]:
        write(name, "one two three")
    assert [name for name, _ in read("in", include="*.txt", exclude=["drafts"])] == ["in/a.TXT"]
    assert [name for name, _ in read("in/**/*.txt", "in/b.md", exclude="drafts")] == ["in/b.md"]
    write("list", "in/b.md\r\n\r\nin/drafts/c.txt\r\n")
    assert [line["id"] for line in lines(command("text", "--files-from", "list").stdout)] == [
        "in/b.md",
        "in/drafts/c.txt",
    ]
    usual = ["extract", "--schema", "ticket", "--model", quick_folder, "-o", "out.csv"]
    result = command(*usual, "in", "--exclude", "*.md", "--dry-run")
    assert [line.split("\t")[:3] for line in result.stdout.splitlines()] == [
        ["read", "3", "in/a.TXT"],
        ["read", "3", "in/drafts/c.txt"],
        *(["skip", "", name] for name in ("in/a.json", "in/b.md", "in/~$a.docx")),
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["in", "list"]
    assert result.exit_code == 0
    write("in/empty.txt", "")
    for allowed, status in [("0", 1), ("1", 0)]:
        assert command(*usual, "in", "--dry-run", "--max-failures", allowed).exit_code == status


@needs_ocr
def test_public_invoices_and_cvs(shared_data):
    texts = {Path(name).name: text for name, text in read(shared_data / "invoices", shared_data / "cvs")}
    assert "Invoice INV/2023/03/0008\n" in texts["AzureInterior.pdf"]
    for kind in ("pdf", "png"):
        assert "# invoice_number_1\n" in texts[f"SammyMaystoneLinesTest.{kind}"]
        assert "Balance Due:  $127.50\n" in texts[f"SammyMaystoneLinesTest.{kind}"]
    for name in ("Resume-IT", "Resume-Finance"):
        gold = json.loads((shared_data / "cvs" / f"{name}.gold.json").read_text())
        assert all(job["employer"] in texts[f"{name}.pdf"] for job in gold["workExperience"])


def test_spans_are_in_what_text_shows_and_have_their_page(tiny_model):
    path = Path(write("a.pdf", pdf([(20, 20, "Cover")], [(20, 20, "Total 1,290.50")])))
    (record,) = tiny_model.extract({"type": "number"}, path, ground=True)
    (shown,) = lines(command("text", path).stdout)
    assert (shown["text"][slice(*record.fields[""].span)], record.fields[""].page) == ("1,290.50", 2)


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


@needs_ocr
def test_a_scan_under_a_stamp_and_a_note_that_was_typed_on():
    file = FPDF()
    file.set_font("helvetica", size=8)
    file.add_page()
    file.image(scan(INVOICE), 0, 0, 210, 297)
    for y in (280, 284):
        file.text(10, y, "Signed electronically. " * 5)
    file.free_text_annotation("Approved by accounts", x=20, y=200, w=60, h=8)
    text = document("a.pdf", bytes(file.output())).text
    assert (INVOICE_ROWS in text, text.count("Signed"), "Approved by" in text) == (True, 10, True)


def test_the_answers_in_forms():
    html = "<p>Banner</p></html><input type=checkbox checked>Paid <input value=Ann><select><option>UK"
    html += "<option selected>France</select> $19<sup>99</sup><p hidden>Secret"
    assert document("a.html", html).text.split() == ["Banner", "[x]", "Paid", "Ann", "France", "$19^99"]
    file = docx.Document()
    fields = '<w:checkBox><w:checked/></w:checkBox><w:ddList><w:result w:val="1"/>'
    fields += '<w:listEntry w:val="UK"/><w:listEntry w:val="France"/></w:ddList>'
    run = f"<w:r {nsdecls('w')}><w:fldChar><w:ffData>{fields}</w:ffData></w:fldChar></w:r>"
    file.add_paragraph()._p.append(parse_xml(run))
    file.add_paragraph().add_run("Secret").font.hidden = True
    file.save("a.docx")
    assert read("a.docx") == [("a.docx", "[x]France")]


@pytest.mark.parametrize(("label", "codec"), [("us-ascii", "utf-8"), ("iso-8859-1", "cp1252")])
def test_mail_as_programs_really_label_it(label, codec):
    mail = f"From: a@example.com (Ann)\nTo: ;<\nContent-Type: text/plain; charset={label}\n\n€5".encode(codec)
    assert document("a.eml", mail, encoding="cp1256").text == "From: a@example.com (Ann)\nTo: ;<\n\n€5"
