"""Documents in real formats, made on the spot."""

import shutil
import zipfile
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from fpdf import FPDF

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
needs_font = pytest.mark.skipif(not FONT.exists(), reason="DejaVu Sans is not installed")

# Drawn column by column, as many programs do.
INVOICE = [
    *((20, 30 + 8 * row, label) for row, label in enumerate(["Invoice number:", "Date:", "Total due:"])),
    *((120, 30 + 8 * row, value) for row, value in enumerate(["INV-4471", "2024-03-15", "1,290.00"])),
    (20, 70, "Thank you for your order. Please pay within thirty days of the date above."),
    (20, 76, "Goods remain our property until they are paid for in full by the buyer."),
]
INVOICE_ROWS = "Invoice number:  INV-4471\nDate:  2024-03-15\nTotal due:  1,290.00\n"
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


def pdf_of(content, page="", catalog="", objects=()):
    """A page of 300 by 200 points, in PDF's own syntax. The further `objects` are numbered from 5."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 300 200]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources{font}{page}>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        *objects,
    ]
    numbered = "".join(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(bodies, 1))
    return f"%PDF-1.7\n{numbered}trailer<</Root 1 0 R>>\n%%EOF".encode()


def zipped(members):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def open_document(kind, body, styles="", master=""):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table", "style", "manifest")
    )
    media = f"application/vnd.oasis.opendocument.{kind}"
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content += f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    page = f"<office:master-styles><style:master-page>{master}</style:master-page></office:master-styles>"
    entry = f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{media}"/>'
    return zipped(
        {
            "mimetype": media,
            "META-INF/manifest.xml": f"<manifest:manifest {names}>{entry}</manifest:manifest>",
            "content.xml": f"<office:document-content {names}>{content}</office:document-content>",
            "styles.xml": f"<office:document-styles {names}>{page}</office:document-styles>",
        }
    )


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
