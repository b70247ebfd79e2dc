"""A whole workbook as one document, such as an invoice that was made in a spreadsheet."""

from io import BytesIO

from constrain.documents.grids import cell_text, sheets
from constrain.documents.parts import PAGE_BREAK
from constrain.documents.readers.layout import table_row
from constrain.documents.reading import Content, Reading


def read(data: bytes, reading: Reading) -> Content:
    pages = (
        "\n".join(filter(None, (table_row(map(cell_text, row.cells)) for row in sheet.rows)))
        for sheet in sheets(BytesIO(data), reading)
    )
    return Content("".join(f"{page}\n{PAGE_BREAK}" for page in pages))
