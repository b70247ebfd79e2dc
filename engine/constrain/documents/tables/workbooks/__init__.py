"""The sheets of a workbook, as rows of cells. Its content tells its format, whatever its name."""

from collections.abc import Iterator
from importlib import import_module
from typing import BinaryIO
from zipfile import ZipFile

from constrain.documents.reading import OLE, Reading
from constrain.documents.tables.workbooks.cells import Sheet


def sheets(file: BinaryIO, reading: Reading) -> Iterator[Sheet]:
    """The visible ones. A formula gives the result that was saved with it."""
    kind = "xls"
    if file.read(len(OLE)) != OLE:
        with ZipFile(file) as archive:
            kind = "ods" if "content.xml" in archive.namelist() else "xlsx"
    file.seek(0)
    yield from import_module(f"{__name__}.{kind}").sheets(file, reading)
