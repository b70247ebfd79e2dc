"""A whole workbook as one document, such as an invoice that was made in a spreadsheet."""

from io import BytesIO

from constrain.documents.layout.marks import barred_row
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.reading import Content, ReadOptions
from constrain.documents.tables.grids import Gap, cell_text
from constrain.documents.tables.workbooks import sheets


def read(data: bytes, reading: ReadOptions) -> Content:
    pages, unread = [], []
    for name, rows in sheets(BytesIO(data), reading):
        lines, bare_rows = [], []
        for number, cells, _ in rows:
            lines.append(barred_row(map(cell_text, cells)))
            bare_rows += [number for cell in cells if cell is Gap.NO_RESULT]
        pages.append("\n".join(filter(None, lines)))
        if bare_rows:
            cells_named = f"{len(bare_rows)} of the cells of the sheet {name!r}, from row {bare_rows[0]}"
            unread.append(f"{cells_named}: {Gap.NO_RESULT.value}")
    return Content("".join(f"{page}\n{PAGE_BREAK}" for page in pages), unread=tuple(unread))
