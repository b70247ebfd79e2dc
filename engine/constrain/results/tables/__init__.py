"""Records as tables, in the files that people work with. Each library is imported on first use."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from constrain.documents.reading import install_hint
from constrain.errors import InputError
from constrain.results.record import Record
from constrain.results.tables.layout import Layout
from constrain.results.tables.shape import Shape

# The module has `write(path, layout, records)`, which returns what the user should be told.
_WRITERS = {
    **dict.fromkeys((".csv", ".tsv"), ("separated", "")),
    **dict.fromkeys((".sqlite", ".sqlite3", ".db"), ("sqlite", "")),
    ".xlsx": ("workbook", "office"),
    ".parquet": ("parquet", "parquet"),
}
_FILE_FOR_EACH_TABLE = (".csv", ".tsv", ".parquet")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in _WRITERS


def files_for(path: Path, outline: Any) -> list[Path]:
    """All that will be written, as far as the outline tells. Raises InputError if a library is missing."""
    _writer(path)
    return _files(path, Layout(Shape.from_outline(outline), ()))


def write_tables(
    path: Path, records: Callable[[], Iterable[Record]], outline: Any = None, overwrite: bool = False
) -> list[str]:
    """`records` is called twice: a column's type depends on all its values. Returns notices."""
    layout = Layout(Shape.from_outline(outline), records())
    for file in _files(path, layout):
        if not overwrite and file.exists() and file.stat().st_size:
            raise InputError(f"{file} exists; add --overwrite to replace it")
    notices: list[str] = _writer(path).write(path, layout, records())
    return notices


def _files(path: Path, layout: Layout) -> list[Path]:
    return (
        [table.file(path) for table in layout.tables]
        if path.suffix.lower() in _FILE_FOR_EACH_TABLE
        else [path]
    )


def _writer(path: Path) -> Any:
    module, extra = _WRITERS[path.suffix.lower()]
    try:
        return import_module(f"{__name__}.{module}")
    except ImportError as error:
        raise InputError(f"{path}: {install_hint(error, extra)}") from None
