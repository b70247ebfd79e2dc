"""OCR: pictures and scanned pages."""

import os
import subprocess
from dataclasses import replace
from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

from constrain.documents.ocr import tesseract
from constrain.documents.ocr.vietnamese import is_vietnamese
from made_files import (
    ARABIC,
    FONT,
    INVOICE,
    INVOICE_ROWS,
    arabic_pdf,
    needs_font,
    needs_tesseract,
    pdf,
    saved,
    scan,
)
from made_tables import ADDRESSES, invoice
from support import COMMAND, PRINTED_NUMBER, command, document, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def slip():
    """The top of the invoice. A small picture is quick to read."""
    return scan(INVOICE).crop((100, 150, 1050, 380))


@pytest.mark.parametrize(
    ("engine", "degrees"),
    [
        *(("rapidocr", degrees) for degrees in (0, 4, 90, 180, 250)),
        *(pytest.param("tesseract", degrees, marks=needs_tesseract) for degrees in (-1.5, 90)),
    ],
)
def test_a_scan_at_an_angle_is_read_and_boxed(engine, degrees):
    def turned(picture, ground):
        return picture.crop((0, 0, 1200, 600)).rotate(degrees, Image.BICUBIC, expand=True, fillcolor=ground)

    one = document("a.png", saved(turned(scan(INVOICE), "white")), ocr_engine=engine)
    assert one.text.startswith(INVOICE_ROWS)
    ((_, *box),) = one.layout.boxes((start := one.text.index("1,290.00"), start + 8))
    alone = turned(scan(INVOICE[5:6]), "white").convert("L")
    ink = np.array(alone.point(lambda level: level < 128).getbbox())
    margins = (ink - np.array(box) * (alone.size * 2)) * (1, 1, -1, -1)
    assert (margins.min() > -3, margins.max() < 25) == (True, True)


def test_a_photo_in_shadow_that_the_camera_has_turned():
    pixels = np.asarray(slip().convert("L")) * np.linspace(0.25, 0.95, slip().width)
    photo, tags = Image.fromarray(pixels.astype("uint8")).rotate(90, expand=True), Image.Exif()
    tags[0x0112] = 6
    one = document("a.jpg", saved(photo, "JPEG", exif=tags))
    assert one.text.split() == INVOICE_ROWS.split()
    assert one.layout.boxes((0, 7))[0].bottom < 0.5


def test_a_photo_from_an_iphone():
    pillow_heif.from_pillow(slip()).save(file := BytesIO())
    assert document("a.HEIC", file.getvalue()).text.split() == INVOICE_ROWS.split()


@pytest.mark.parametrize("is_binary", [False, True])
def test_a_scan_that_was_pasted_into_rich_text(is_binary):
    picture = saved(slip())
    data = rb"\bin%d %s" % (len(picture), picture) if is_binary else picture.hex("\n", 64).encode()
    source = rb"{\rtf1 Receipt\par{\pict\pngblip\picw9{\*\blipuid 0a}%s}}" % data
    assert document("a.rtf", source).text.split() == ["Receipt", *INVOICE_ROWS.split()]


@pytest.mark.parametrize("seed", [3, 6])
def test_a_scanned_table_keeps_its_rows(seed):
    content, rows = invoice(seed)
    text = document(
        "a.png", saved(scan(content).crop((0, 100, 1489, 900)).rotate(1, Image.BICUBIC, fillcolor="white"))
    ).text
    found = [" ".join(line.split()) for line in text.split("\n")]
    assert [row for row in rows if " ".join(row) not in found] == []
    assert all(" ".join(address) in " ".join(found) for address in ADDRESSES)


@needs_font
@needs_tesseract
def test_an_arabic_scan_is_read_with_its_language_and_flagged_without():
    content = saved(scan(arabic_pdf()).crop((600, 0, 1489, 400)))
    assert document("a.png", content, ocr_lang="ara+eng").text.split("\n")[:2] == ARABIC[:2]
    without = document("a.png", content)
    assert "--ocr-lang" in (without.problem.message if without.problem else without.unread[0])


@needs_font
def test_vietnamese_is_flagged_until_tesseract_can_read_it(monkeypatch):
    text, picture = (
        "Người mua: Nguyễn Thị Hồng\nTổng cộng tiền: 1.250.000",
        Image.new("L", (600, 150), "white"),
    )
    ImageDraw.Draw(picture).text((30, 30), text, font=ImageFont.truetype(FONT, 30), spacing=20)
    with monkeypatch.context() as patch:
        patch.setattr(tesseract, "_installed", lambda: ["eng"])
        without = document("a.png", saved(picture))
    assert "1.250.000" in without.text
    assert "apt install tesseract-ocr-vie" in without.unread[0]
    if not tesseract.has_language("vie"):
        pytest.skip("Tesseract's Vietnamese is not installed")
    one = document("a.png", saved(picture))
    assert (one.text.split(), one.unread) == (text.split(), ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ph bò tái 65.000 Cà phê sa đá 25.000 Tng cng 90.000", True),
        ("CA HÀNG TIN LI TNG CÔNG 90.000", True),
        ("Invoice 4471 Customer: Nguyn Th Phuong", True),
        ("Não há pó, só pão e chá lá em cima", False),
        ("Thé ou café, là où tu es né", False),
        ("Între timp, să vă dăm un an în plus", False),
        ("TNG top up RM 10 at St Tan Ah Seng", False),
    ],
)
def test_vietnamese_is_known_without_its_vowels(text, expected):
    assert is_vietnamese(text.split()) == expected


def test_every_page_of_a_tiff_and_ink_on_a_transparent_ground():
    pages = [scan(INVOICE), scan([(20, 20, "The second page is here.")])]
    text = document("a.tif", saved(pages[0], "TIFF", save_all=True, append_images=pages[1:])).text
    assert text.split("\f")[1] == "The second page is here.\n"
    ink = Image.new("RGBA", pages[0].size)
    ink.putalpha(pages[0].convert("L").point(lambda level: 255 - level))
    assert document("a.png", saved(ink)).text.startswith(INVOICE_ROWS)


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


@needs_tesseract
def test_tesseract_keeps_the_rows_of_a_ruled_table():
    file, rows = FPDF(), [["Item", "Count", "Amount"], ["Green tea", "2", "27.80"], ["Milk", "6", "35.25"]]
    file.set_font("helvetica", size=12)
    file.add_page()
    with file.table(rows):
        pass
    text = document(
        "a.png", saved(scan(bytes(file.output())).crop((0, 0, 1489, 700))), ocr_engine="tesseract"
    ).text
    assert text.strip().split("\n") == ["  ".join(row) for row in rows]


def test_a_small_pasted_scan_is_read_and_a_photo_is_not_missed():
    file = FPDF()
    file.set_font("helvetica", size=11)
    for picture in (slip(), Image.linear_gradient("L")):
        file.add_page()
        file.text(20, 20, "The receipt is below.")
        file.image(picture, 20, 40, 110)
    one = document("a.pdf", bytes(file.output()))
    assert (one.text.split(), one.unread) == (
        f"The receipt is below. {INVOICE_ROWS} The receipt is below.".split(),
        (),
    )


def test_a_page_with_ink_and_no_words_is_named_and_a_blank_one_is_not():
    blank, scribbled = (Image.new("RGB", (420, 594), "white") for _ in range(2))
    ImageDraw.Draw(scribbled).line([(60 + 5 * at, 200 + at * at * 7 % 90) for at in range(50)], "black", 2)
    one = document("a.pdf", pdf([(20, 20, "Cover letter")], blank, scribbled))
    assert [cause[:6] for cause in one.unread] == ["page 3"]


def test_a_poorly_read_word_lowers_the_confidence_of_its_value(tiny_model):
    clear = document("a.pdf", pdf([(20, 20, "Total 1,290.50")]))
    words = clear.layout.words.copy()
    words["read"] = [1, 0.5]
    smudged = replace(clear, layout=replace(clear.layout, words=words))
    sure, unsure = (one.fields[""].confidence for one in tiny_model.extract(PRINTED_NUMBER, [clear, smudged]))
    assert unsure == pytest.approx(sure / 2, abs=0.002)


@pytest.mark.parametrize("content", [lambda: pdf(INVOICE), lambda: saved(slip())])
def test_a_piped_page_is_one_document_and_needs_no_other_program(content):
    done = subprocess.run(
        [*COMMAND, "text", "-"],
        input=content(),
        capture_output=True,
        env={**os.environ, "PATH": ""},
        check=True,
    )
    (shown,) = lines(done.stdout.decode())
    assert shown["text"].startswith(INVOICE_ROWS)


@needs_tesseract
def test_what_is_missing_is_named_with_its_install_command(monkeypatch):
    write("a.png", saved(slip()))
    result = command("text", "a.png", "--ocr-lang", "eng+tlh")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "apt install tesseract-ocr-tlh" in result.stderr
    monkeypatch.setenv("PATH", "")
    assert "apt install tesseract-ocr`" in " ".join(
        command("text", "a.png", "--ocr-lang", "ara").stderr.split()
    )
