"""A schema in one line, such as `vendor, total float, due date?, items[name, price float]`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from constrain.errors import ConstraintError
from constrain.schema.limits import MOST_CHAINED
from constrain.schema.subjects import SUBJECTS
from constrain.schema.verbatim import VERBATIM

_TYPES: dict[str, dict[str, Any]] = {
    **{name: {"type": "string"} for name in ("str", "string")},
    **{name: {"type": "integer"} for name in ("int", "integer")},
    "float": {"type": "number"},  # not "number", or `invoice number` would be an amount
    **{name: {"type": "boolean"} for name in ("bool", "boolean")},
    "date": {"type": "string", "format": "date"},
    "text": {"type": "string", VERBATIM: False},
    "quote": {"type": "string", VERBATIM: True},
    **{name: {"type": "string", "format": name} for name in ("email", *SUBJECTS)},
}
# Alone in brackets or after a colon, these are a field's name or its description.
_BARE_TYPES = _TYPES.keys() - {"text", "quote", "email", *SUBJECTS}
_ADVICE = {  # by what was written in place of a type
    r"(?:decimal|double|real|numeric|money)$": "did you mean float?",
    r"(?:datetime|timestamp)$": "did you mean date?",
    r"(?:list|array)$": "a list is written as {name}[]",
    r"number$": "write {name}_number for a name, or {name} float for an amount",
    r"[^|]*\|": "choices go in brackets, as in {name} (paid|open)",
    r"\{": "an object outside a list needs a JSON Schema",
    r"[^;]*;": "commas separate the fields",
}
_NAME = re.compile(r'"([^"\n]+)"|[^\s,;:?()\[\]|"{}]+')
_QUOTED_NAME = re.compile(r'(?:^|(?<=[,\[\n])) *"[^"\n]+"')
_TYPE = re.compile(r"\(([^\n]*?)\)(?=\s*(?:$|[?:\[]))|[^\s,:?()\[\]|]+")


def one_line_schema(text: str) -> dict[str, Any]:
    """Raises ConstraintError."""
    return _object(text, 0)


def _object(text: str, depth: int) -> dict[str, Any]:
    if depth > MOST_CHAINED:
        raise ConstraintError("its lists are nested too deeply")
    properties: dict[str, Any] = {}
    for field in filter(None, map(str.strip, _fields(text.strip()))):
        if not (found := _NAME.match(field)):
            raise ConstraintError(f"{field!r} does not begin with the name of a field")
        if (name := found[1] or found[0]) in properties:
            raise ConstraintError(f"the field {name!r} is there twice")
        properties[name] = _value(name, field[found.end() :].strip(), depth)
    if not properties:
        raise ConstraintError("it has no fields")
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _fields(text: str) -> Iterator[str]:
    """Where line ends separate the fields, a description runs to the end of its line."""
    quoted = {at for name in _QUOTED_NAME.finditer(text) for at in range(*name.span())}
    outside = [at for at in _outside_brackets(text) if at not in quoted]
    has_lines, is_description, start = any(text[at] == "\n" for at in outside), False, 0
    for at in outside:
        is_description |= text[at] == ":"
        if text[at] == "\n" or (text[at] == "," and not (has_lines and is_description)):
            yield text[start:at].rstrip().removesuffix(",")
            start, is_description = at + 1, False
    yield text[start:]


def _outside_brackets(text: str) -> Iterator[int]:
    """The places of its characters that no brackets enclose, and of the brackets that close."""
    closers: list[str] = []
    for at, letter in enumerate(_QUOTED_NAME.sub(lambda name: "_" * len(name[0]), text)):
        if letter in "([":
            closers.append(")" if letter == "(" else "]")
        elif closers and letter == closers[-1]:
            closers.pop()
        if not closers:
            yield at
    if closers:
        raise ConstraintError(f"a {closers[-1]!r} is missing in {text!r:.80}")


def _value(name: str, rest: str, depth: int) -> dict[str, Any]:
    """`rest` is what follows the field's name."""
    if rest.startswith(":") and _is_scalar(rest[1:].strip().removesuffix("[]")):  # as in Python
        rest = rest[1:].strip()
    may_be_null, rest = rest.startswith("?"), rest.removeprefix("?").lstrip()
    schema, typed = _TYPES["str"], _TYPE.match(rest)
    if typed:
        schema, rest = _scalar(name, typed), rest[typed.end() :].lstrip()
    if rest.startswith("["):
        end = next(_outside_brackets(rest))
        inside, rest = rest[1:end].strip(), rest[end + 1 :].lstrip()
        if inside and typed:
            raise ConstraintError(
                f"{name} has both a type and fields; a name has no spaces, as in {name}_{typed[0]}"
            )
        if _is_scalar(inside) or (
            inside.isalpha() and get_close_matches(inside.lower(), _BARE_TYPES, 1, 0.8)
        ):
            schema = _value(name, inside, depth)
        elif inside:
            schema = _object(inside, depth + 1)
        schema = {"type": "array", "items": schema}
    if may_be_null or rest.startswith("?"):
        schema = (
            schema
            | {"type": [schema["type"], "null"]}
            | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})
        )
    stray, _, description = rest.removeprefix("?").partition(":")
    if stray.strip():
        raise ConstraintError(
            f"{stray.strip()!r} after {name} is not understood; a description follows a colon"
        )
    return schema | ({"description": " ".join(description.split())} if description.strip() else {})


def _is_scalar(text: str) -> bool:
    return text.removesuffix("?").lower() in _BARE_TYPES or bool(re.fullmatch(r"\([^()]*\|[^()]*\)\??", text))


def _scalar(name: str, typed: re.Match[str]) -> dict[str, Any]:
    if typed[1] is not None:
        choices = list(dict.fromkeys(choice.strip() for choice in typed[1].split("|")))
        if len(choices) < 2 or not all(choices):
            raise ConstraintError(f"{name} needs two or more choices between bars, as in (paid|open)")
        return {"type": "string", "enum": choices}
    if typed[0].lower() in _TYPES:
        return _TYPES[typed[0].lower()]
    near = get_close_matches(typed[0].lower(), _TYPES, 1, 0.7)
    advice = f"did you mean {near[0]}?" if near else f"a name has no spaces, as in {name}_{typed[0]}"
    written = typed.string.lower().split(":")[0].rstrip("? ")
    advice = next(
        (advice.format(name=name) for form, advice in _ADVICE.items() if re.match(form, written)), advice
    )
    raise ConstraintError(
        f"{typed[0]!r} after {name} is not a type (str, int, float, bool, date, text or quote); {advice}"
    )
