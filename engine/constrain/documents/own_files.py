"""Knowing what constrain has written, so that it is not read as a document when it lies among them."""

import re
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

SETTINGS_SUFFIX, DOCUMENTS_SUFFIX, SCANS_SUFFIX = ".run.json", ".documents", ".ocr"
COPY_MARK = "edited"  # in the name of the copy of a table whose edits could not be taken in

_START = 65_536  # bytes, which hold the widest header
_PAGE = re.compile(
    r"\A<!doctype html>\n<html lang=\"en\">\n.{,200}default-src &#39;none&#39;; style-src", re.DOTALL
)
_TABLES = (".csv", ".tsv", ".parquet")


def is_ours(path: Path) -> bool:
    if path.is_dir():
        has_our_suffix = path.suffix in (DOCUMENTS_SUFFIX, SCANS_SUFFIX)
        is_of_a_run = has_our_suffix and path.with_suffix(SETTINGS_SUFFIX).exists()
        return is_of_a_run or (path / "constrain.json").exists()
    suffix = path.suffix.lower()
    with suppress(Exception):  # reading it as a document will say what is wrong
        if _is_output(path) or _is_kept_copy(path):
            return True
        if suffix in (".html", ".htm"):
            return bool(_PAGE.search(_start(path)))
        if suffix in (".sqlite", ".sqlite3", ".db"):
            return '"records by id"' in _start(path)
        if suffix in (*_TABLES, ".xlsx"):
            return _is_of_records(columns := _columns(path)) or _is_of_items(path, columns)
    return False


def _is_output(path: Path) -> bool:
    return Path(f"{path}{SETTINGS_SUFFIX}").exists()


def _is_kept_copy(path: Path) -> bool:
    return bool(re.search(rf"\.{COPY_MARK}-\d{{4}}-\d\d-\d\d-\d{{9}}$", path.stem))


def _is_of_records(columns: list[str]) -> bool:
    return columns[:2] == ["id", "status"] and {"review", "error"} <= {*columns}


def _is_of_items(path: Path, columns: list[str]) -> bool:
    """Its keys alone could be anyone's, so its table of records has to lie beside it."""
    parts = path.stem.split(".")
    mains = [path.with_stem(".".join(parts[:count])) for count in range(1, len(parts))]
    if any(map(_is_output, mains)) and {"id", "item"} <= {*re.findall(r"\w+", _start(path)[:1000].lower())}:
        return True  # a person may have saved it in another form
    has_keys = (
        columns[:1] == ["id"] and "item" in columns and columns[1].rpartition(".")[2] in ("item", "record")
    )
    return has_keys and any(main.is_file() and _is_of_records(_columns(main)) for main in mains)


def _columns(path: Path) -> list[str]:
    """As we write them. A table that another program has written may give none."""
    if path.suffix.lower() == ".parquet":
        from pyarrow.parquet import read_schema

        return list(read_schema(path).names)
    if path.suffix.lower() == ".xlsx":
        with ZipFile(path) as archive, archive.open("xl/worksheets/sheet1.xml") as sheet:
            return re.findall(
                "<is><t>(.*?)</t>", sheet.read(_START).decode(errors="replace").partition("</row>")[0]
            )
    header = _start(path).partition("\r\n")[0]
    return re.split("[,\t]", header[1:]) if header.startswith("\ufeff") else []


def _start(path: Path) -> str:
    if not path.is_file():  # opening a pipe would wait
        return ""
    with path.open("rb") as file:
        return file.read(_START).decode(errors="replace")
