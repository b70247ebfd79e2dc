"""The JSON Schema of a Pydantic class, tightened so that the class accepts whatever it allows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, PydanticUserError
from pydantic.json_schema import GenerateJsonSchema

from constrain.errors import ConstraintError
from constrain.schema.normal_form.formats import CLOCK, DATE, IPV4, IPV6
from constrain.schema.normal_form.keywords import DECIMAL_PLACES

_Schema = dict[str, Any]

_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
_OFFSET = r"(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)"
_LABEL = "[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*"
_HOST = rf"(?![A-Za-z0-9.-]{{64}})(?:{_LABEL}\.)+[A-Za-z]{{2,}}"
_URL_TAIL = r"(?:[/?#](?:[A-Za-z0-9._~!$&()*+,;=:@/?#-]|%[0-9A-Fa-f]{2})*)?"
_ATOM = "[A-Za-z0-9_%+'-]+"
# Top-level domains that are reserved for special use, which email-validator rejects.
_RESERVED = "|".join(
    "".join(f"[{letter}{letter.upper()}]" for letter in name)
    for name in ("arpa", "invalid", "local", "localhost", "onion", "test")
)
_EMAIL = rf"(?![^@]{{65}}){_ATOM}(?:\.{_ATOM})*@(?!.*\.(?:{_RESERVED})>?$){_HOST}"
_PREFIX_V4, _PREFIX_V6 = r"/(?:3[0-2]|[12]?\d)", r"/(?:12[0-8]|1[01]\d|[1-9]?\d)"
_TODAY: ContextVar[date | None] = ContextVar("today", default=None)
_DIGITS = "0123456789"
_HEX = "[0-9a-fA-F]"

_FORMAT_PATTERNS = {
    "email": _EMAIL,
    "name-email": rf"(?:[A-Za-z]+ )+<{_EMAIL}>",
    "duration": r"P(?:\d{1,6}D|(?:\d{1,6}D)?T(?=\d)(?:\d{1,5}H)?(?:\d{1,5}M)?(?:\d{1,5}S)?)",
    "ipvanyaddress": f"{IPV4}|{IPV6}",
    "ipv4interface": IPV4 + _PREFIX_V4,
    "ipv6interface": IPV6 + _PREFIX_V6,
    "ipvanyinterface": f"{IPV4}{_PREFIX_V4}|{IPV6}{_PREFIX_V6}",
    "fraction": r"-?\d{1,15}(?:/[1-9]\d{0,14})?",
    **{
        f"uuid{version}": f"{_HEX}{{8}}-{_HEX}{{4}}-{version}{_HEX}{{3}}-[89abAB]{_HEX}{{3}}-{_HEX}{{12}}"
        for version in range(1, 9)
    },
}
# Each value has one spelling, so that two different JSON keys never parse to the same Python key.
_KEY_PATTERNS = {"integer": r"0|-?[1-9]\d{0,14}", "boolean": "true|false"}


@contextmanager
def fixed_day() -> Iterator[None]:
    """Inside this context, schemas are made as if it were always the same day."""
    token = _TODAY.set(date(2000, 1, 1))
    try:
        yield
    finally:
        _TODAY.reset(token)


def schema_of_class(model: type[BaseModel]) -> _Schema:
    try:
        return model.model_json_schema(schema_generator=_Tightened)
    except (PydanticUserError, NameError, AttributeError) as error:
        cause = str(error).split("\n")[0]
        raise ConstraintError(f"{model.__name__} has no JSON Schema: {cause}") from None


def _matching(pattern: str, schema: _Schema | None = None) -> _Schema:
    """`schema` with one more pattern, which must match the whole string."""
    schema = schema or {"type": "string"}
    whole = f"^(?:{pattern})$"
    return {"allOf": [schema], "pattern": whole} if "pattern" in schema else {**schema, "pattern": whole}


def _day_limits(schema: Mapping[str, Any]) -> str:
    """Look-aheads that keep an ISO date within the bounds. A datetime bound also excludes its own day."""
    limits = {key: schema[key] for key in _BOUNDS if key in schema}
    if "now_op" in schema:
        limits["lt" if schema["now_op"] == "past" else "gt"] = _TODAY.get() or date.today()
    patterns = []
    for key, limit in limits.items():
        direction = 1 if key.startswith("g") else -1
        # A datetime gets a margin of two days, because a UTC offset can move it across midnight.
        margin = 2 if schema["type"] == "datetime" else int(key.endswith("t"))
        day = limit.date() if isinstance(limit, datetime) else date.fromisoformat(str(limit)[:10])
        text = (day + timedelta(direction * margin)).isoformat()
        beyond = [
            f"{text[:index]}[{_DIGITS[int(digit) + 1 :] if direction > 0 else _DIGITS[: int(digit)]}]"
            for index, digit in enumerate(text)
            if digit != "-"
        ]
        patterns.append(f"(?={'|'.join([text, *beyond])})")
    return "".join(patterns)


class _Tightened(GenerateJsonSchema):
    # Pydantic annotates `schema` with a different TypedDict in each method.

    def sort(self, value: _Schema, parent_key: str | None = None) -> _Schema:
        return value  # keep all keys in their order, also inside a const

    def generate_inner(self, schema: Any) -> _Schema:
        result = super().generate_inner(schema)
        # After a validator, Pydantic writes bounds under its own names, which JSON Schema ignores.
        for name, keyword in _BOUNDS.items():
            if isinstance(result.get(name), int | float | Decimal):
                result[keyword] = result.pop(name)
        if result.get("format") in _FORMAT_PATTERNS and "pattern" not in result:
            return _matching(_FORMAT_PATTERNS[result["format"]], result)
        return result

    def tagged_union_schema(self, schema: Any) -> _Schema:
        # No value can match two options, since their tags differ. So `anyOf` can replace `oneOf`.
        union = super().tagged_union_schema(schema)
        # The class needs the tag even where it has a default.
        tags = [union["discriminator"]["propertyName"]] if "discriminator" in union else []
        return {"anyOf": union["oneOf"], "required": tags}

    def decimal_schema(self, schema: Any) -> _Schema:
        result = {"type": "number"}
        result |= {keyword: schema[name] for name, keyword in _BOUNDS.items() if name in schema}
        return result | _decimal_digits(schema)

    def str_schema(self, schema: Any) -> _Schema:
        result = super().str_schema(schema)
        if schema.get("strip_whitespace", self._config.str_strip_whitespace):
            return _matching(r"(?:\S(?:[^]*\S)?)?", result)  # the limits apply after stripping
        return result

    def bytes_schema(self, schema: Any) -> _Schema:
        return _matching(r"[\0-\x7f]*", super().bytes_schema(schema))  # in ASCII, lengths are in bytes

    def date_schema(self, schema: Any) -> _Schema:
        limits = _day_limits(schema)
        result = super().date_schema(schema)
        return _matching(limits + DATE, result) if limits else result

    def datetime_schema(self, schema: Any) -> _Schema:
        return _matching(
            f"{_day_limits(schema)}{DATE}T{CLOCK}{_offset(schema)}",
            {"type": "string", "x-format": "ISO 8601 date and time"},
        )

    def time_schema(self, schema: Any) -> _Schema:
        return _matching(CLOCK + _offset(schema), {"type": "string", "x-format": "time as HH:MM:SS"})

    def url_schema(self, schema: Any) -> _Schema:
        schemes = "|".join(schema.get("allowed_schemes") or ["https", "http", "ftp"]).replace("+", r"\+")
        port = "" if "file" in schemes else r"(?::[1-9]\d{0,3})?"
        pattern = f"(?:{schemes})://(?:{_HOST}|localhost|{IPV4}){port}{_URL_TAIL}"
        return _matching(
            pattern, {"type": "string", "x-format": "uri", "maxLength": schema.get("max_length", 2083) - 1}
        )

    def multi_host_url_schema(self, schema: Any) -> _Schema:
        return self.url_schema(schema)

    def complex_schema(self, schema: Any) -> _Schema:
        return _matching(r"-?\d{1,15}(?:\.\d{1,15})?(?:[+-]\d{1,15}(?:\.\d{1,15})?j)?")

    def fraction_schema(self, schema: Any) -> _Schema:
        return _matching(_FORMAT_PATTERNS["fraction"])

    def dict_schema(self, schema: Any) -> _Schema:
        result = super().dict_schema(schema)
        keys = self.generate_inner(schema["keys_schema"]) if "keys_schema" in schema else {}
        kind = keys.get("type", "string")
        # Pydantic's schema allows any key here, but the class would reject most of them.
        if kind in _KEY_PATTERNS and keys.keys() == {"type"}:
            result["propertyNames"] = _matching(_KEY_PATTERNS[kind])
        elif kind != "string":
            raise ConstraintError(f"a JSON key is text, which cannot be held to {keys}")
        elif keys.keys() - {"type"}:
            result["propertyNames"] = keys
        return result


def _offset(schema: Mapping[str, Any]) -> str:
    """The pattern of the UTC offset. It is optional by default, since documents seldom give one."""
    return {"naive": "", "aware": _OFFSET}.get(schema.get("tz_constraint", ""), f"{_OFFSET}?")


def _decimal_digits(schema: Mapping[str, Any]) -> _Schema:
    digits, places = schema.get("max_digits"), schema.get("decimal_places")
    result: _Schema = {} if places is None else {DECIMAL_PLACES: places}
    if digits is not None:
        splits = range(digits + 1) if places is None else [min(places, digits)]
        result["anyOf"] = [
            {
                DECIMAL_PLACES: n,
                "exclusiveMinimum": -(10 ** (digits - n)),
                "exclusiveMaximum": 10 ** (digits - n),
            }
            for n in splits
        ]
    if "multiple_of" in schema:
        result["multipleOf"] = schema["multiple_of"]
    return result


def has_validators(core: object) -> bool:
    """Whether a core schema calls a function that is not Pydantic's own."""
    if not isinstance(core, dict):
        return isinstance(core, list | tuple) and any(map(has_validators, core))
    function = core.get("function")
    if callable(function) and not str(getattr(function, "__module__", "pydantic")).startswith("pydantic"):
        return True
    return any(
        has_validators(inner) for key, inner in core.items() if key not in ("metadata", "serialization")
    )
