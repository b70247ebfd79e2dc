"""The options of each job.

An option is declared once, as a field here. Its command-line flag, its library keyword, its range check and
its place in the resume settings all follow from that. `--help` reads this module, so it imports little.
"""

import inspect
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import wraps
from os import PathLike
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Concatenate,
    Literal,
    NamedTuple,
    ParamSpec,
    TypeVar,
    get_args,
    get_origin,
)

from constrain.errors import InputError

if TYPE_CHECKING:
    from constrain.documents import Example

_P = ParamSpec("_P")
_O = TypeVar("_O", bound="Options")
_Self = TypeVar("_Self")
_First = TypeVar("_First")
_Second = TypeVar("_Second")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Flag:
    """What a field's name, type and default do not say about an option."""

    help: str
    min: float | None = None
    max: float | None = None
    metavar: str | None = None
    show_default: str | bool = True
    cli_type: Any = None  # only if the command line takes another type than the library
    may_differ: bool = False  # whether a resumed run may have another value than the first run
    stored_as: str | None = None  # its name in the resume settings, if that is not its own


class Declaration(NamedTuple):
    name: str
    default: Any
    type: Any
    flag: Flag

    def check(self, value: Any) -> None:
        literals = [one for one in (self.type, *get_args(self.type)) if get_origin(one) is Literal]
        choices, low, high = get_args(literals[0]) if literals else (), self.flag.min, self.flag.max
        if value is None and self.default is None:
            return
        if choices and value not in choices:
            raise InputError(f"{self.name} must be one of {', '.join(choices)}, not {value!r}")
        try:
            is_in_range = (low is None or value >= low) and (high is None or value <= high)
        except TypeError:
            is_in_range = False
        if not is_in_range:
            limits = (
                f"at {end} {limit}" for end, limit in (("least", low), ("most", high)) if limit is not None
            )
            raise InputError(f"{self.name} must be {' and '.join(limits)}, not {value!r}")


@dataclass(frozen=True, kw_only=True)
class Options:
    """Raises InputError on creation if a value cannot be used."""

    @classmethod
    def declarations(cls) -> list[Declaration]:
        return [Declaration(one.name, one.default, *get_args(one.type)) for one in fields(cls)]

    def __post_init__(self) -> None:
        from constrain.documents.document import is_text

        for option in self.declarations():
            option.check(getattr(self, option.name))
        if not is_text(getattr(self, "instructions", None) or ""):
            raise InputError("the instructions hold bytes that are not text")
        if hasattr(self, "examples"):
            object.__setattr__(self, "examples", as_examples(self.examples))

    def resume_settings(self) -> dict[str, Any]:
        """The values that a resumed run must share with the first run.

        The run store takes a missing setting for 0, False or None, and an older run lacks every option that
        was added since. So any other default is left out, and 0 or False in its place is stored as "off".
        """
        settings = {}
        for name, default, _, flag in self.declarations():
            value = getattr(self, name)
            if not flag.may_differ and not (default and value == default):
                settings[flag.stored_as or name] = "off" if default and not value else value
        return settings


_Name = str | PathLike[str]
ExampleSource = _Name | Iterable["Example | Mapping[str, Any]"]

_Instructions = Annotated[str | None, Flag("More guidance for the model.")]
_Examples = Annotated[
    ExampleSource,
    Flag(
        'Known answers: "text" and "data" in a table or JSONL, or a folder with .json answers.',
        cli_type=str | None,
    ),
]


@dataclass(frozen=True, kw_only=True)
class DecodingOptions(Options):
    """Shared by the jobs in which the model writes its answer."""

    max_tokens: Annotated[
        int | None,
        # It may differ because raising it is how shortened records are redone.
        Flag(
            "Tokens per record.", min=1, show_default="what the context leaves, up to 8192", may_differ=True
        ),
    ] = None
    temperature: Annotated[float, Flag("0 always takes the likeliest token.", min=0)] = 0.0
    seed: Annotated[int, Flag("For sampling above temperature 0.")] = 0
    think: Annotated[int, Flag("Up to this many tokens of reasoning before the answer.", min=0)] = 0


@dataclass(frozen=True, kw_only=True)
class ExtractOptions(DecodingOptions):
    schema_column: Annotated[
        str | None, Flag("The column with each row's own schema. --schema serves rows without one.")
    ] = None
    ground: Annotated[
        bool | None, Flag("Allow only values that the document contains.", show_default="unless --endpoint")
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Flag("Of dates such as 03/04/25.", show_default="from the document"),
    ] = None
    repair: Annotated[
        int, Flag("More tries where a Pydantic class's validators object.", min=0, may_differ=True)
    ] = 0
    allow_none: Annotated[bool, Flag("Give no_match for a document of another kind.")] = False
    split: Annotated[Literal["page"] | None, Flag("A record for each page.")] = None
    instructions: _Instructions = None
    examples: _Examples = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.examples and self.schema_column is not None:
            raise InputError("worked examples fit one schema, so they cannot go with a schema column")


@dataclass(frozen=True, kw_only=True)
class GenerateOptions(DecodingOptions):
    explain: Annotated[
        bool, Flag("Show the likeliest tokens of each step, before and after the mask.", may_differ=True)
    ] = False
    instructions: _Instructions = None


@dataclass(frozen=True, kw_only=True)
class ClassifyOptions(Options):
    ranker: Annotated[
        Literal["none", "embedding", "both"] | None,
        Flag(
            "The language model alone, the embedding model alone, or the two joined.",
            show_default="both; none with --endpoint",
        ),
    ] = None
    embedding_model: Annotated[
        _Name | Iterable[_Name],
        Flag(
            "A hub name or a folder; repeat it to join several.",
            show_default="two multilingual ones",
            cli_type=list[str] | None,
            stored_as="embedding_models",
        ),
    ] = ()
    top: Annotated[int, Flag("List this many of the best labels in alternatives.", min=0)] = 0
    multi: Annotated[bool, Flag("Give a list of all the labels that apply.")] = False
    min_confidence: Annotated[float, Flag("Mark a label below this for review.", min=0, max=1)] = 0.0
    other: Annotated[str | None, Flag("The answer when no label fits.", metavar="LABEL")] = None
    instructions: _Instructions = None
    examples: _Examples = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "embedding_model", as_names(self.embedding_model))
        if not isinstance(self.top, int):
            raise InputError(f"top is a number of labels, not {self.top}")
        if self.instructions and self.ranker == "embedding":
            raise InputError("the embedding ranker cannot follow instructions; describe the labels instead")


def as_examples(given: ExampleSource) -> "tuple[Example, ...]":
    from constrain.documents import Example, read_examples

    if isinstance(given, str | PathLike):
        return tuple(read_examples(given))
    try:
        return tuple(one if isinstance(one, Example) else Example(one["text"], one["data"]) for one in given)
    except (KeyError, TypeError):
        raise InputError('each example is an Example, or a mapping with "text" and "data"') from None


def as_names(given: _Name | Iterable[_Name]) -> tuple[str, ...]:
    return tuple(map(str, [given] if isinstance(given, str | PathLike) else given))


@dataclass(frozen=True)
class Support:
    """The options that one back end can honour."""

    backend: str  # as messages name it
    options: Container[str]
    defaults: Mapping[str, Any] = field(default_factory=dict)  # for the options that are left at None

    def settle(self, options: _O) -> _O:
        """Fills in the back end's defaults. Raises InputError if an option that it lacks is set."""
        filled = {}
        for name, default, _, _ in options.declarations():
            value, default = getattr(options, name), self.defaults.get(name, default)
            if value is None:
                filled[name] = default
            elif value != default and name not in self.options:
                raise InputError(f"{self.backend} cannot honour --{name.replace('_', '-')}")
        return replace(options, **filled)


EVERY_OPTION = frozenset(
    one.name for job in (ExtractOptions, GenerateOptions, ClassifyOptions) for one in fields(job)
)


def keywords_of(
    options: Callable[_P, _O], without: Container[str] = ()
) -> Callable[
    [Callable[[_Self, _First, _Second, _O], _Result]],
    Callable[Concatenate[_Self, _First, _Second, _P], _Result],
]:
    """Replaces a method's last parameter, `options`, with a keyword for each field of that class.

    The keywords show in `help()`, in `inspect.signature` and to type checkers.
    """
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, default, kind, _ in options.declarations()  # type: ignore[attr-defined]
        if name not in without
    ]

    def decorate(method: Callable[..., _Result]) -> Callable[..., _Result]:
        @wraps(method)
        def with_keywords(*arguments: Any, **named: Any) -> _Result:
            given = {one.name: named.pop(one.name) for one in keywords if one.name in named}
            return method(*arguments, **named, options=options(**given))  # type: ignore[call-arg]

        signature = inspect.signature(method)
        *own, _ = signature.parameters.values()
        with_keywords.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        return with_keywords

    return decorate
