"""Documents in real formats, made on the spot."""

import shutil
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from fpdf import FPDF

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
needs_ocr = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
needs_font = pytest.mark.skipif(not FONT.exists(), reason="DejaVu Sans is not installed")

# Drawn column by column, as many programs do.
INVOICE = [
    *((20, 30 + 8 * row, label) for row, label in enumerate(["Invoice number:", "Date:", "Total due:"])),
    *((120, 30 + 8 * row, value) for row, value in enumerate(["INV-4471", "2024-03-15", "1,290.00"])),
    (20, 70, "Thank you for your order. Please pay within thirty days of the date above."),
    (20, 76, "Goods remain our property until they are paid for in full by the buyer."),
]
INVOICE_ROWS = "Invoice number:  INV-4471\nDate:  2024-03-15\nTotal due:  1,290.00\n"


def pdf(*pages, password=None):
    """A page is a list of (x, y, text) in millimetres, or a picture."""
    file = FPDF()
    file.set_font("helvetica", size=11)
    if password:
        file.set_encryption(owner_password="owner", user_password=password)
    for page in pages:
        file.add_page()
        if isinstance(page, list):
            for x, y, text in page:
                file.text(x, y, text)
        else:
            file.image(page, 0, 0, 210, 297)
    return bytes(file.output())


def scan(page):
    return pypdfium2.PdfDocument(pdf(page) if isinstance(page, list) else page)[0].render(scale=2.5).to_pil()


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()
