"""The result for one document, and its line of JSONL."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from constrain.automaton.explanation import ExplainedStep
from constrain.documents import Problem, Source

Status = Literal["ok", "shortened", "no_match", "rejected", "error"]

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# Some readers take the first three for line ends. UTF-8 cannot write a lone surrogate.
_KEPT_ESCAPED = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True)
class Field:
    confidence: float
    span: tuple[int, int] | None  # code points of the document's text, half-open
    page: int | None = None  # from 1, if the document has pages


@dataclass(frozen=True)
class Review:
    pointer: str
    reason: str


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
    text: str | None = None  # the JSON as generated, with its digits; if rejected, the candidate
    fields: dict[str, Field] = field(default_factory=dict)
    review: list[Review] = field(default_factory=list)
    confidence: float | None = None  # of a classification, as are the alternatives
    alternatives: list[Alternative] = field(default_factory=list)
    thinking: str | None = None  # what the model wrote before its answer, if it was let
    error: Problem | None = None
    tokens: Tokens = Tokens()
    latency_ms: int = 0
    steps: tuple[ExplainedStep, ...] = ()  # if they were asked for; not part of its line

    @property
    def is_valid(self) -> bool:
        return self.status in ("ok", "shortened")

    @property
    def candidate(self) -> Any:
        """What the model wrote, if the user's own validators rejected it."""
        return json.loads(self.text) if self.status == "rejected" and self.text else None

    def data_json(self) -> str:
        return _readable(self.text) if self.is_valid and self.text else "null"

    def to_json(self) -> str:
        """The record's line, without a line end."""
        members = {"id": _dump(self.id), "status": _dump(self.status), "data": self.data_json()}
        if self.error:
            members["error"] = _dump(self.error)
        if self.status == "rejected" and self.text:
            members["candidate"] = _readable(self.text)
        ranked = () if self.confidence is None else ("confidence", "alternatives")
        thought = () if self.thinking is None else ("thinking",)
        for name in (*ranked, *thought, "fields", "review", "source", "model", "tokens", "latency_ms"):
            members[name] = _dump(getattr(self, name))
        return "{" + ", ".join(f'"{name}": {value}' for name, value in members.items()) + "}"


def _dump(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_members)
    return _KEPT_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _members(value: Any) -> dict[str, Any]:
    return {key: inner for key, inner in asdict(value).items() if key != "page" or inner}


def _readable(text: str) -> str:
    """Generated JSON with its strings in our spelling, and its numbers untouched."""
    return _STRING.sub(lambda found: _dump(json.loads(found[0])), text)
