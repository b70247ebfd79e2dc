"""How many replies in a log fit a schema, and why the others do not."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from constrain.documents import read_documents
from constrain.documents.tables.entries import table_format
from constrain.documents.tables.rows import column
from constrain.errors import InputError
from constrain.results.record import raw_members, validator_message
from constrain.results.store import StoredRun, read_records
from constrain.results.store.settings import settings_of
from constrain.schema import JsonSchema
from constrain.schema.subschema import json_text

_CAUSES = {
    "type": "wrong_type",
    **dict.fromkeys(("required", "dependentRequired", "dependencies"), "missing_key"),
    **dict.fromkeys(("enum", "const"), "not_in_enum"),
    **dict.fromkeys(("additionalProperties", "unevaluatedProperties"), "extra_key"),
}
_FENCED = re.compile(r"```[\w-]*\s*(.*?)\s*```", re.DOTALL)
# What is left when JSON stops inside a word, a number or an escape.
_BEGUN = re.compile(r"t(ru?)?|f(a(ls?)?)?|n(ul?)?|-|\.|[eE][+-]?|\\?u[0-9a-fA-F]{0,4}|")
_EXCERPT = 160


class Failure(NamedTuple):
    cause: str
    message: str


def failure_of(reply: str, schema: JsonSchema) -> Failure | None:
    """None if the reply is valid just as it is."""
    if not reply.strip():
        return Failure("no_reply", "the reply is empty")
    try:
        objection = schema.validator.failure(reply)
    except json.JSONDecodeError as error:
        return _malformed(reply, error)
    except ValueError as error:
        return Failure("not_json", str(error))
    if objection:
        return Failure(_CAUSES.get(objection.keyword, "other_keyword"), objection.message)
    try:
        if schema.model_class:
            schema.model_class.model_validate_json(reply)
    except Exception as error:  # the user's validators may raise anything
        return Failure("validator_failed", validator_message(error))
    return None


def _malformed(reply: str, error: json.JSONDecodeError) -> Failure:
    if _FENCED.search(reply) and not reply.lstrip().startswith(("{", "[")):
        return Failure("fenced", "it is in a Markdown code fence")
    if opening := re.search(r'\{\s*(?:["}]|$)|^\s*\[', reply):
        try:
            json.JSONDecoder().raw_decode(text := reply[opening.start() :].strip())
            return Failure("text_around", "there is other text around the JSON")
        except json.JSONDecodeError as inner:
            if inner.msg.startswith("Unterminated") or _BEGUN.fullmatch(text, inner.pos):
                return Failure("cut_off", "it ends before the JSON does")
            error = inner
        except (ValueError, RecursionError):
            pass
    return Failure("not_json", f"{error.msg} at character {error.pos}")


def validate_files(
    schema: JsonSchema, *files: str | PathLike[str], field: str | None = None, encoding: str = "utf-8"
) -> dict[str, Any]:
    """Each line is one of our records, or a reply, or has one under `field`. Raises InputError."""
    counts: Counter[str] = Counter()
    examples: dict[str, dict[str, str]] = {}
    total = 0
    for place, reply in _replies(files, field, encoding):
        total += 1
        if failure := (reply if isinstance(reply, Failure) else failure_of(reply, schema)):
            counts[failure.cause] += 1
            text = "" if isinstance(reply, Failure) else reply
            excerpt = text if len(text) <= _EXCERPT else f"{text[: _EXCERPT // 2]}…{text[-_EXCERPT // 2 :]}"
            examples.setdefault(
                failure.cause, {"place": place, "message": failure.message[:300], "text": excerpt}
            )
    if not total:
        raise InputError(f"{', '.join(map(str, files))}: there are no replies to check")
    if counts["no_field"] == total:
        raise InputError("{place}: {message}".format_map(examples["no_field"]))
    return {
        "replies": total,
        "valid": total - counts.total(),
        "validity": 1 - counts.total() / total,
        "failures": [
            {"cause": cause, "count": n, "example": examples[cause]} for cause, n in counts.most_common()
        ],
    }


def _replies(files: Any, field: str | None, encoding: str) -> Iterator[tuple[str, str | Failure]]:
    for file in files:
        if not field and StoredRun(file).journal != Path(file):  # a table that a run has written
            replies = ((f"{file}: {record.id}", _data_of(record.to_json())) for record in read_records(file))
            yield from ((place, reply) for place, reply in replies if reply is not None)
            continue
        inputs = read_documents(file, encoding=encoding, text_columns=())
        has_columns = table_format(inputs.paths[0], inputs.reading) not in (None, "lines", "jsonl")
        if has_columns and not field:
            raise InputError(f"{file}: name the column of the replies with --field")
        if has_columns:
            inputs = replace(inputs, needed=[field or ""])
        else:  # a .json file is one reply, and anything else has one a line
            is_whole = inputs.paths[0].suffix.lower() == ".json" and not settings_of(inputs.paths[0]).exists()
            inputs = read_documents(file, encoding=encoding, input_format="text" if is_whole else "lines")
        for line in inputs:
            if line.problem and not line.row:
                raise InputError(f"{line.place}: {line.problem.message}")
            if line.problem:
                yield line.place, Failure("no_field", line.problem.message)
            elif field:
                yield line.place, _under(field, line.columns if has_columns else line.text)
            elif (reply := _data_of(line.text)) is not None:
                yield line.place, reply


def _data_of(line: str) -> str | Failure | None:
    """The data of one of our records, or else the line itself. None for a `no_match` record."""
    with suppress(ValueError):
        members = raw_members(line)
        if members.keys() >= {"id", "status", "data", "source"}:
            status = json.loads(members["status"])
            if status in ("error", "rejected"):
                return Failure("no_data", f"its status is {status}")
            return None if status == "no_match" else members["data"]
    return line


def _under(field: str, row: Any) -> str | Failure:
    """`field` is a key, or a path such as `choices.0.message.content`."""
    try:
        value = json.loads(row, parse_float=Decimal) if isinstance(row, str) else row
        is_key = isinstance(value, dict) and field in value
        for key in [field] if is_key else re.findall(r"[^./\[\]]+", field):
            value = value[int(key)] if isinstance(value, list) else column(value, key)
    except json.JSONDecodeError:
        return Failure("no_field", "the line itself is not JSON")
    except (ValueError, IndexError, TypeError, AttributeError, RecursionError) as error:
        return Failure("no_field", f"there is no {field}: {error}")
    return value if isinstance(value, str) else "" if value is None else json_text(value)
