"""Records as spreadsheets and databases. Each format's library is imported on first use."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from constrain.documents.reading import install_hint
from constrain.errors import InputError
from constrain.results.record import Record
from constrain.results.tables.layout import TableLayout, child_file

# By suffix, a module and the extra that it needs. Its `write(path, layout, records)` returns warnings.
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
    """The files that the outline says will be written. Raises InputError if a library is missing."""
    _writer(path)
    return _files(path, TableLayout(outline, ()))


def write_tables(
    path: Path,
    records: Callable[[], Iterable[Record]],
    outline: Any = None,
    overwrite: bool = False,
    confidences: bool = False,
    repeat_fields: bool = False,
) -> list[str]:
    """Returns warnings. `records` is called twice, because a column's type depends on all its values."""
    return write_layout(
        path, TableLayout(outline, records(), confidences, repeat_fields), records(), overwrite
    )


def write_layout(path: Path, layout: TableLayout, records: Iterable[Record], overwrite: bool) -> list[str]:
    for file in _files(path, layout):
        if not overwrite and file.exists() and file.stat().st_size:
            raise InputError(f"{file} exists; add --overwrite to replace it")
    notices: list[str] = _writer(path).write(path, layout, records)
    return notices + layout.notices


def format_of(path: Path) -> str | None:
    return _WRITERS[path.suffix.lower()][0] if is_table(path) else None


def file_of(path: Path, child: str | None) -> Path:
    """The file that holds a list's table, or with None the table of records."""
    return child_file(path, child) if child and path.suffix.lower() in _FILE_FOR_EACH_TABLE else path


def _files(path: Path, layout: TableLayout) -> list[Path]:
    return [*dict.fromkeys(file_of(path, table.name if table.keys else None) for table in layout.tables)]


def _writer(path: Path) -> Any:
    module, extra = _WRITERS[path.suffix.lower()]
    try:
        return import_module(f"{__name__}.{module}")
    except ImportError as error:
        raise InputError(f"{path}: {install_hint(error, extra)}") from None
