"""What OpenAI's two forms have in common. Each becomes a `Conversation`, and renders a `Reply`."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from time import time
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, cast, get_args
from uuid import uuid4

from pydantic import BeforeValidator, Field, model_validator

from constrain.jobs.options import GenerateOptions
from constrain.jobs.prompts.tool_chat import Called, Entry, Returned, Said, side
from constrain.results import Tokens
from constrain.serve.forms import Strict
from constrain.serve.refusal import RefusalError

Mode = Literal["none", "auto", "required"]
_SIDES = ("user", "assistant")


class Part(Strict):
    """An object in a request. An undeclared key is refused, unless its value asks for nothing."""

    neutral: ClassVar[Mapping[str, Sequence[Any]]] = {}  # such values by key, beside null

    @model_validator(mode="before")
    @classmethod
    def _without_neutral_values(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {
            key: value
            for key, value in _without_nulls(given).items()
            if _without_nulls(value) not in cls.neutral.get(key, ())
        }


def _without_nulls(given: Any) -> Any:
    return {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given


def or_text(kind: Any, longhand: Any) -> BeforeValidator:
    """Lets a string stand for `longhand(string)`. A union would name the wrong cause in its errors."""
    return BeforeValidator(
        lambda given: longhand(given) if isinstance(given, str) else given, json_schema_input_type=kind | str
    )


class TextPart(Part):
    neutral: ClassVar = {"annotations": [[]], "logprobs": [[]]}
    type: Literal["text", "input_text", "output_text"]
    text: str
    parsed: Any = None  # the SDK's own copy of the text


Content = Annotated[list[TextPart], or_text(list[TextPart], lambda text: [{"type": "text", "text": text}])]


def text_of(content: Iterable[TextPart]) -> str:
    return "\n".join(part.text for part in content)


class Function(Part):
    name: str = Field(pattern=r"^[\w .:/-]{1,128}$")  # so it cannot hold a control token
    description: str | None = None
    parameters: dict[str, Any] | None = None
    strict: bool | None = None  # the arguments fit either way


class Shape(Part):
    given_schema: dict[str, Any] | bool | None = Field(None, alias="schema")
    name: str | None = None
    description: str | None = None
    strict: bool | None = None  # the answer fits either way


class Format(Shape):
    type: Literal["text", "json_object", "json_schema"] = "text"


class ToolChoice(NamedTuple):
    mode: Mode
    names: Sequence[str] | None = None  # None stands for all

    @classmethod
    def of_mode(cls, kind: str, details: object) -> "ToolChoice":
        """For a choice that names no tool, and so has to be a bare mode."""
        if kind not in get_args(Mode) or details:
            raise bad_request("tool_choice", f"its keys do not go with the type {kind!r}")
        return cls(cast("Mode", kind))


@dataclass(frozen=True)
class Conversation:
    history: Sequence[Entry]  # it begins and ends on the user's side
    options: GenerateOptions
    format: Format
    tools: Sequence[Function]  # that may be called
    must_call: bool


class Piece(NamedTuple):
    """Of the text, or with a `tool`, of the arguments of a call to it."""

    tool: str | None
    text: str


@dataclass
class Reply:
    """Only its model, id and time are known before the last piece."""

    model: str
    parts: list[Piece] = field(default_factory=list)  # a text, a call, or a text and then a call
    is_complete: bool = False
    tokens: Tokens = field(default_factory=Tokens)
    id: str = field(default_factory=lambda: uuid4().hex)
    created: int = field(default_factory=lambda: int(time()))


class OpenAiForm(Part):
    neutral: ClassVar = {
        "frequency_penalty": [0],
        "presence_penalty": [0],
        "top_logprobs": [0],
        "service_tier": ["auto", "default"],
    }
    temperature: float = 0.0
    top_p: float = Field(1.0, ge=0, le=1)
    seed: int | None = None
    stream: bool = False
    parallel_tool_calls: bool = True  # it allows several calls in a reply, and ours have one at most
    store: bool = False  # the reply says that it is not stored
    # These name the request, and do not bear on its answer.
    model: Any = None
    metadata: Any = None
    user: Any = None
    safety_identifier: Any = None
    prompt_cache_key: Any = None

    def conversation(self) -> Conversation:
        raise NotImplementedError

    def whole(self, reply: Reply) -> dict[str, Any]:
        raise NotImplementedError

    def events(self, reply: Reply, pieces: AsyncIterator[Piece]) -> AsyncIterator[str]:
        """Server-sent events. `pieces` raises RefusalError if the answer fails on the way."""
        raise NotImplementedError

    def _conversation(
        self,
        history: tuple[str, Sequence[Entry]],
        format: tuple[str, Format],
        tools: Sequence[Function],
        choice: ToolChoice,
        max_tokens: int | None,
    ) -> Conversation:
        """`history` and `format` each come with their place in the form, for refusals."""
        (place, entries), (format_place, shape) = history, format
        if self.temperature and self.top_p != 1:
            raise bad_request("top_p", "this server takes it only at temperature 0")
        if (shape.type == "json_schema") != (shape.given_schema is not None):
            raise bad_request(format_place, 'a schema goes with the type "json_schema", and with no other')
        system = [entry for entry in entries if isinstance(entry, Said) and side(entry) not in _SIDES]
        options = GenerateOptions(
            instructions="\n\n".join(filter(None, [*(entry.text for entry in system), shape.description])),
            max_tokens=max_tokens,
            temperature=self.temperature,
            seed=uuid4().int if self.seed is None else self.seed,
        )
        said = _checked([entry for entry in entries if side(entry) in _SIDES], place)
        return Conversation(said, options, shape, _allowed(tools, choice), choice.mode == "required")


def bad_request(place: str, cause: str) -> RefusalError:
    return RefusalError(422, "bad_request", f"{place}: {cause}", place)


def _checked(history: list[Entry], place: str) -> list[Entry]:
    calls = {entry.id for entry in history if isinstance(entry, Called)}
    for entry in history:
        if isinstance(entry, Returned) and entry.id not in calls:
            raise bad_request(place, f"there is a result for the call {entry.id!r}, and no such call")
    if not history or side(history[-1]) != "user":
        raise bad_request(place, "the last message must be the user's, or a tool's result")
    return history if side(history[0]) == "user" else [Said("user", "Hello."), *history]


def _allowed(tools: Sequence[Function], choice: ToolChoice) -> list[Function]:
    for name in choice.names or ():
        if all(tool.name != name for tool in tools):
            raise bad_request("tool_choice", f"{name!r} is not among the tools")
    allowed = [tool for tool in tools if choice.names is None or tool.name in choice.names]
    if choice.mode == "required" and not allowed:
        raise bad_request("tool_choice", "it asks for a call, and there is no tool to call")
    return [] if choice.mode == "none" else allowed
