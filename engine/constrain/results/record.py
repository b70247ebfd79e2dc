"""The result for one document, and its line of JSONL."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from operator import index
from typing import Any, Literal, get_args

from pydantic import ValidationError

from constrain.automaton.explanation import ExplainedStep
from constrain.documents import Problem, Source
from constrain.documents.document import Part
from constrain.documents.page_model import Box
from constrain.documents.tables.grids import cell_text
from constrain.errors import InputError

Status = Literal["ok", "shortened", "no_match", "rejected", "error"]
Match = Mapping[str, str | None]  # the other columns of a name's row

STATUSES = get_args(Status)
FORMAT_VERSION = 1

_KEY = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*')
_DECODER = json.JSONDecoder()
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# Some readers take the first three characters for line ends, and UTF-8 cannot encode a lone surrogate.
_KEPT_ESCAPED = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


class LaterFormatError(InputError):
    pass


@dataclass(frozen=True)
class Field:
    confidence: float | None  # None from an endpoint
    span: tuple[int, int] | None  # code points of the document's text, half-open
    page: int | None = None  # from 1, if the document has pages
    boxes: tuple[Box, ...] | None = None  # one for each printed line of the value, in a PDF or a picture
    match: Match | None = field(default=None, compare=False)  # if the value is in a list of known names

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Field":
        """Raises TypeError or ValueError."""
        confidence, span, page, boxes = map(stored.get, ("confidence", "span", "page", "boxes"))
        start, end = map(index, span or (0, 0))
        return cls(
            None if confidence is None else float(confidence),
            (start, end) if span else None,
            page and index(page),
            None if boxes is None else tuple(Box(index(at), *map(float, edges)) for at, *edges in boxes),
            None if stored.get("match") is None else dict(stored["match"]),
        )


@dataclass(frozen=True)
class Review:
    pointer: str
    reason: str
    message: str | None = field(default=None, compare=False)  # more for a person, such as a sum that fails


@dataclass(frozen=True)
class Alternative:
    label: str
    confidence: float


@dataclass(frozen=True)
class Tokens:
    prompt: int = 0
    output: int = 0


@dataclass(frozen=True, kw_only=True)
class Record:
    """Where `status` is "ok" or "shortened", `data` has passed the independent validator."""

    id: str
    status: Status
    source: Source
    model: str
    data: Any = None  # plain JSON values, or an instance of the Pydantic class
    text: str | None = None  # the JSON as generated, so numbers keep their digits; set if rejected too
    fields: dict[str, Field] = field(default_factory=dict)
    review: list[Review] = field(default_factory=list)
    confidence: float | None = None  # only `classify` sets this and `alternatives`
    alternatives: list[Alternative] = field(default_factory=list)
    thinking: str | None = None  # with `think`, what the model wrote before its answer
    error: Problem | None = None
    columns: Mapping[str, Any] = field(default_factory=dict)  # the input row's `keep_columns`
    tokens: Tokens = Tokens()
    latency_ms: int = 0
    steps: tuple[ExplainedStep, ...] = ()  # with `explain`; never written to JSONL
    checked: bool = False  # a person has confirmed every value
    original: "Record | None" = None  # the model's own, if a person has changed or confirmed something

    @property
    def is_valid(self) -> bool:
        return self.status in ("ok", "shortened")

    @property
    def candidate(self) -> Any:
        """What the model wrote, if the user's own validators rejected it."""
        return json.loads(self.text) if self.status == "rejected" and self.text else None

    def data_json(self) -> str:
        return readable(self.text) if self.is_valid and self.text else "null"

    def to_json(self) -> str:
        """The record's line, without a line end."""
        members = {"id": dumped(self.id), "status": dumped(self.status), "data": self.data_json()}
        if self.error:
            members["error"] = dumped(self.error)
        if self.status == "rejected" and self.text:
            members["candidate"] = readable(self.text)
        if self.columns:
            members["columns"] = kept_json(self.columns)
        ranked = () if self.confidence is None else ("confidence", "alternatives")
        thought = () if self.thinking is None else ("thinking",)
        for name in (*ranked, *thought, "fields", "review", "source", "model", "tokens", "latency_ms"):
            members[name] = dumped(getattr(self, name))
        if self.original:
            members |= {"checked": dumped(self.checked), "original": self.original.to_json()}
        members["format_version"] = str(FORMAT_VERSION)
        return "{" + ", ".join(f'"{name}": {value}' for name, value in members.items()) + "}"

    @classmethod
    def from_json(cls, line: str) -> "Record":
        """Parse a line that `to_json` wrote. `data` comes back as plain JSON values. Raises ValueError."""
        try:
            raw = raw_members(line)
            stored = {name: json.loads(text) for name, text in raw.items()}
            check_version(stored, FORMAT_VERSION)
            source = {"index": 0, "path": None, "row": None, "sha256": None} | stored.get("source", {})
            part = Part(**source["part"]) if source.get("part") else None
            status = stored.get("status", "ok")
            if status not in STATUSES or not isinstance(stored["id"], str | int):
                raise TypeError
            return cls(
                id=str(stored["id"]),
                status=status,
                source=Source(**source | {"unread": tuple(source.get("unread", ())), "part": part}),
                model=stored.get("model", ""),
                data=stored["data"],
                text=raw["data"] if status in ("ok", "shortened") else raw.get("candidate"),
                fields={at: Field.from_json(entry) for at, entry in stored.get("fields", {}).items()},
                review=[Review(**entry) for entry in stored.get("review", ())],
                confidence=stored.get("confidence"),
                alternatives=[Alternative(**entry) for entry in stored.get("alternatives", ())],
                thinking=stored.get("thinking"),
                error=Problem(**stored["error"]) if stored.get("error") else None,
                columns=json.loads(raw.get("columns", "{}"), parse_float=Decimal),
                tokens=Tokens(**stored.get("tokens", {})),
                latency_ms=stored.get("latency_ms", 0),
                checked=stored.get("checked") is True,
                original=cls.from_json(raw["original"]) if "original" in raw else None,
            )
        except (KeyError, TypeError, AttributeError):
            raise ValueError("it is not a record as a run writes them, without --bare") from None


def check_version(stored: Mapping[str, Any], known: int) -> None:
    if stored.get("format_version", 1) > known:
        raise LaterFormatError("a later version of constrain wrote it; upgrade to open it")


def raw_members(line: str) -> dict[str, str]:
    """The unparsed text of each member of a JSON object, by key. Raises ValueError."""
    members, at = {}, 0
    try:
        while key := _KEY.match(line, at):
            at = _DECODER.raw_decode(line, key.end())[1]
            members[json.loads(key[1])] = line[key.end() : at]
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the line is not JSON: {getattr(error, 'msg', error)}") from None
    if line[at:].strip() != "}" or not line.lstrip().startswith("{"):
        raise ValueError("the line is not a whole JSON object")
    return members


def kept_json(value: Any) -> str:
    """A value from an input table as JSON. Decimals keep their digits; dates and the like become text."""
    if isinstance(value, Mapping):
        return (
            "{" + ", ".join(f"{dumped(str(key))}: {kept_json(inner)}" for key, inner in value.items()) + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(kept_json, value)) + "]"
    if isinstance(value, Decimal | float):
        return str(value) if Decimal(value).is_finite() else "null"
    return dumped(value if value is None or isinstance(value, str | int) else cell_text(value))


def validator_message(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{type(error).__name__}: {error}"
    return "; ".join(f"#{''.join(f'/{key}' for key in e['loc'])}: {e['msg']}" for e in error.errors())


def dumped(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_members)
    return _KEPT_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _members(value: Any) -> dict[str, Any]:
    unset = [
        ("page", None),
        ("boxes", None),
        ("match", None),
        ("unread", ()),
        ("part", None),
        ("message", None),
    ]
    return {key: inner for key, inner in asdict(value).items() if (key, inner) not in unset}


def readable(text: str) -> str:
    """Generated JSON without needless escapes in its strings. Numbers are left as they are."""
    return _STRING.sub(lambda found: dumped(json.loads(found[0])), text)
