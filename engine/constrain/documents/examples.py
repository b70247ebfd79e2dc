"""Documents with known answers."""

import json
import os
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents import rows
from constrain.documents.document import Document
from constrain.documents.inputs import read_documents
from constrain.errors import InputError


@dataclass(frozen=True)
class Example:
    text: str
    data: Any
    name: str = ""  # for messages


def read_examples(
    source: str | PathLike[str], encoding: str = "utf-8", *, data_column: str = "data"
) -> list[Example]:
    """From `{"text", "data"}` lines, or from documents that each have a `.json` of the same name."""
    inputs = read_documents(source, encoding=encoding)
    examples = []
    for document in inputs:
        try:
            if problem := document.check():
                raise ValueError(problem.message)
            examples.append(
                Example(document.text, _answer(document, inputs.encoding, data_column), document.place)
            )
        except (OSError, ValueError) as error:
            raise InputError(f"the example {document.place}: {error}") from None
    if not examples:
        raise InputError(f"{os.fspath(source)}: there are no examples in it")
    return examples


def read_answers(
    source: str | PathLike[str], encoding: str = "utf-8", *, data_column: str = "data"
) -> dict[str, Any]:
    """Known answers by id, in the forms that examples have. Their text is not needed."""
    inputs = read_documents(source, text_columns=(), encoding=encoding)
    answers = {}
    for document in inputs:
        try:
            if document.problem and document.row:
                raise ValueError(document.problem.message)
            if document.id in answers:
                raise ValueError(f"an earlier one has the id {document.id!r}")
            answers[document.id] = _answer(document, inputs.encoding, data_column)
        except (OSError, ValueError) as error:
            raise InputError(f"the known answer {document.place}: {error}") from None
    if not answers:
        raise InputError(f"{os.fspath(source)}: there are no known answers in it")
    return answers


def _answer(document: Document, encoding: str, column: str) -> Any:
    if document.columns is not None:
        return rows.column(document.columns, column)
    answer = Path(document.place).with_suffix(".json")
    if answer == Path(document.place):
        raise ValueError('known answers are a .jsonl file of {"text", "data"} lines, or a folder')
    if not answer.exists():
        raise ValueError(f"its answer, {answer.name}, is missing")
    try:
        return json.loads(answer.read_text(encoding=encoding), parse_float=Decimal)
    except ValueError as error:
        raise ValueError(f"{answer.name} is not valid JSON: {error}") from None
