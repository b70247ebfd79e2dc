"""Word, HTML and e-mail, bad files of every kind, and choosing files."""

import json
import os
import re
import subprocess
import sys
import zipfile
from base64 import encodebytes
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from quopri import encodestring

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from made_files import INVOICE, INVOICE_ROWS, pdf, saved, zipped
from support import COMMAND, command, document, lines, read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_a_missing_library_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "docx.package", None)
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
    archive = zipped({"note.txt": "Paid by card.", "old.doc": "x"})
    mail.add_attachment(archive, "application", "zip", filename="more.zip")
    mail.add_attachment(inner)
    read_mail = document("a.eml", mail.as_bytes())
    assert read_mail.text.startswith(
        "From: shop@example.com\nSubject: فاتورة\n\nCafé invoice\n\fAttachment: invoice.PDF\n"
    )
    assert INVOICE_ROWS in read_mail.text
    assert read_mail.text.endswith("Subject: Order\n\nSend paper.")
    assert read_mail.unread == ("more.zip/old.doc: a .doc file cannot be read: save it as .docx or PDF",)
    assert "File: more.zip/note.txt\nPaid by card." in read_mail.text


def test_each_bad_file_gets_its_own_error(quick_folder):
    expected = {
        write("in/a [1] فاتورة.pdf", pdf(INVOICE)): None,
        write("in/bomb.docx", zipped({"word/document.xml": " " * 3_000_000})): "too_large",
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


@pytest.mark.parametrize(
    ("label", "codec"), [("us-ascii", "utf-8"), ("iso-8859-1", "cp1252"), ("nonsense", "utf-8")]
)
def test_mail_as_programs_really_label_it(label, codec):
    mail = f"From: a@example.com (Ann)\nTo: ;<\nContent-Type: text/plain; charset={label}\n\n€5".encode(codec)
    assert document("a.eml", mail, encoding="cp1256").text == "From: a@example.com (Ann)\nTo: ;<\n\n€5"


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("latin-1", "Café"),
        ("cp932", "請求書①"),
        ("iso-2022-jp", "請求書"),
        ("cp1256", "فاتورة"),
        ("utf-16", "Café"),
    ],
)
def test_mail_in_any_charset_that_python_knows(charset, text):
    head = (
        f"Subject: Bill\nContent-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64\n\n"
    )
    assert document("a.eml", head.encode() + encodebytes(text.encode(charset))).text.endswith(f"\n{text}")


@pytest.mark.parametrize(("name", "encode"), [("base64", encodebytes), ("quoted-printable", encodestring)])
def test_an_attached_message_that_is_encoded(name, encode):
    inner = f"Subject: Order\nContent-Type: text/plain; charset=utf-8\n\nCafé {'au lait ' * 20}= 5\n".encode()
    head = "Subject: Fwd\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: message/rfc822\n"
    mail = f"{head}Content-Transfer-Encoding: {name}\n\n".encode() + encode(inner) + b"\n--b--\n"
    assert document("a.eml", mail).text.endswith(f"Subject: Order\n\nCafé {'au lait ' * 20}= 5")


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(codec):
    for name, text in (("a.txt", "Café 5 €"), ("a.html", "<meta charset=latin1>Café 5 €")):
        assert document(name, f"\ufeff{text}".encode(codec), encoding="cp1256").text == "Café 5 €"


@pytest.mark.parametrize(
    "tag",
    [
        '<meta charset="windows-1252">',
        '<META http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">',
    ],
)
def test_html_names_its_encoding(tag):
    assert document("a.html", f"<html><head>{tag}</head>Café 5 €".encode("cp1252")).text == "Café 5 €"


def test_mail_that_misnames_its_parts():
    head = "Subject: Bill\nContent-Type: multipart/mixed; boundary=b\n\n--b\n"
    head += "Content-Type: text/plain; charset=us-ascii\n\n"
    attached = "Content-Type: application/vnd.ms-excel; name=a.csv\n\nTea,2"
    one = document("a.eml", f"{head}Total £5\n--b\n{attached}\n--b--".encode("latin-1"))
    assert one.text.endswith("Attachment: a.csv\nTea,2")
    assert one.unread == ("the body: some characters are not in the charset that it names",)


def test_a_row_of_html_stays_whole_but_addresses_stay_apart():
    html = "<table><tr><td>Ann<br>1 Quay St<br>Hull<td>Bo<br>2 Mill Rd<br>Leeds</table>"
    html += "<table><tr><td><p>Oak shelf<p>with screws<td>2<td><del>100</del><i class=old>90</i>80</table>"
    html += "<style>p, i.old { text-decoration: line-through }</style>"
    text = document("a.html", html).text
    assert " ".join(text.split()) == "Ann 1 Quay St Hull Bo 2 Mill Rd Leeds Oak shelf with screws 2 80"
    assert text.endswith("\nOak shelf with screws  2  80")


@pytest.mark.parametrize("how", ["strike", "double_strike"])
def test_struck_text_is_not_joined_to_its_replacement(how):
    file = docx.Document()
    paragraph = file.add_paragraph("Price: ")
    setattr(paragraph.add_run("100").font, how, True)
    setattr(paragraph.add_run("80").font, how, False)
    file.save("a.docx")
    assert read("a.docx") == [("a.docx", "Price: 80")]


@pytest.mark.parametrize(
    ("name", "kind", "inserted"),
    [
        ("a.html", "text/html", lambda: b"<p>Total <b>12.50</b>"),
        ("a.dat", "application/rtf", lambda: rb"{\rtf1 Total 12.50}"),
        ("a.txt", "text/plain", lambda: b"Total 12.50"),
        ("a.mht", "message/rfc822", lambda: b"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Total 12.50"),
        ("a.docx", f"{CONTENT_TYPE.WML_DOCUMENT_MAIN}", word_file),
    ],
)
def test_a_file_that_was_inserted_into_a_word_file(name, kind, inserted):
    file = docx.Document()
    part = Part(PackURI(f"/word/{name}"), kind, inserted(), file.part.package)
    link = file.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
    file.add_paragraph("Before")._p.addnext(parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{link}"/>'))
    file.add_paragraph("After")
    file.save(content := BytesIO())
    one = document("a.docx", content.getvalue())
    assert re.fullmatch(r"Before\n.*Total\s12.50.*\nAfter", one.text, re.DOTALL), one
    assert not one.unread


def test_millions_of_empty_paragraphs_are_refused_unparsed():
    with zipfile.ZipFile(BytesIO(word_file())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["word/document.xml"] = parts["word/document.xml"].replace(
        b"<w:body>", b"<w:body>" + b"<w:p/>" * 2_000_000
    )
    assert "when its XML is loaded" in document("a.docx", zipped(parts)).problem.message
