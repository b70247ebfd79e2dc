"""The sheets of a workbook, as rows of cells. Its content tells its format, whatever its name."""

from collections.abc import Iterator
from importlib import import_module
from typing import BinaryIO
from zipfile import ZipFile

from constrain.documents.reading import OLE, ReadOptions, UnreadableError
from constrain.documents.tables.workbooks.cells import Sheet


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    """The visible ones. A formula gives the result that was saved with it."""
    kind, start = "xls", file.read(64)
    if start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):  # as the exports of some banks are
        cause = "it is HTML or XML under a workbook's name; open it in a spreadsheet and save it as .xlsx"
        raise UnreadableError("unsupported_format", cause)
    if not start.startswith(OLE):
        with ZipFile(file) as archive:
            kind = "ods" if "content.xml" in archive.namelist() else "xlsx"
    file.seek(0)
    yield from import_module(f"{__name__}.{kind}").sheets(file, reading)
