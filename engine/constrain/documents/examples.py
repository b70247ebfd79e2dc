"""Documents with known answers."""

import json
import os
from dataclasses import dataclass, field, replace
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents.decoding import decoded
from constrain.documents.document import Document
from constrain.documents.inputs import read_documents
from constrain.documents.page_model import Layout
from constrain.documents.readers.bundle import is_bundle
from constrain.documents.reading import ReadOptions
from constrain.documents.tables import rows
from constrain.documents.tables.grids import cell_text
from constrain.errors import InputError


@dataclass(frozen=True)
class Example:
    text: str
    data: Any
    name: str = ""  # for messages
    layout: Layout = field(default=Layout(), compare=False, repr=False, kw_only=True)


def read_examples(
    source: str | PathLike[str], encoding: str = "utf-8", *, data_column: str = "data", **options: Any
) -> list[Example]:
    """From a table with `text` and `data`, or from documents that each have a `.json` of the same name.

    `options` are those of `read_documents`.
    """
    inputs = replace(read_documents(source, encoding=encoding, **options), needed=[data_column])
    examples = []
    for document in inputs:
        try:
            if problem := document.check():
                raise ValueError(problem.message)
            answer = _answer(document, inputs.reading, data_column)
            examples.append(Example(document.text, answer, document.place, layout=document.layout))
        except (OSError, ValueError) as error:
            raise InputError(f"the example {document.place}: {error}") from None
    if not examples:
        raise InputError(f"{os.fspath(source)}: there are no examples in it")
    return examples


def read_answers(
    source: str | PathLike[str],
    encoding: str = "utf-8",
    *,
    data_column: str = "data",
    id_column: str | None = None,
) -> dict[str, Any]:
    """Known answers by id. They come in the same formats as examples, but need no text."""
    inputs = read_documents(source, text_columns=(), id_column=id_column, encoding=encoding)
    answers = {}
    for document in replace(inputs, needed=[data_column]).read(is_done=lambda _: True):
        try:
            if document.problem:
                raise ValueError(document.problem.message)
            if document.id in answers:
                raise ValueError(f"an earlier one has the id {document.id!r}")
            answers[document.id] = _answer(document, inputs.reading, data_column)
        except (OSError, ValueError) as error:
            raise InputError(f"the known answer {document.place}: {error}") from None
    if not answers:
        raise InputError(f"{os.fspath(source)}: there are no known answers in it")
    return answers


def _answer(document: Document, reading: ReadOptions, column: str) -> Any:
    path = Path(document.path or "")
    if document.columns is not None:
        cell = rows.column(document.columns, column)
        if path.suffix.lower() in rows.JSONL_SUFFIXES or isinstance(cell, dict | list):
            return cell
        text = cell_text(cell).strip()  # a label, or JSON
        return _parsed(text, f"the column {column!r}") if text.startswith(("{", "[")) else text or None
    answer = path.with_suffix(".json")
    if answer == path or is_bundle(path.name):
        raise ValueError('known answers are a table or a .jsonl file with "text" and "data", or a folder')
    if not answer.exists():
        raise ValueError(f"its answer, {answer.name}, is missing")
    return _parsed(decoded(answer.read_bytes(), reading.encoding, "strict"), answer.name)


def _parsed(text: str, place: str) -> Any:
    try:
        return json.loads(text, parse_float=Decimal)
    except ValueError as error:
        raise ValueError(f"{place} is not valid JSON: {error}") from None
