"""The options of each job.

An option is declared once, as a field here. Its command-line flag, its library keyword, its range check and
its place in the resume settings all follow from that. `--help` reads this module, so it imports little.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from math import inf
from os import PathLike
from typing import TYPE_CHECKING, Any, ForwardRef, Literal, NamedTuple, TypeVar, cast, get_args, get_origin

from constrain.errors import InputError

if TYPE_CHECKING:
    from constrain.documents import Example, NameList
else:  # `get_type_hints` can resolve this, and `--help` need not import the readers
    Example = ForwardRef("Example", module="constrain.documents")
    NameList = ForwardRef("NameList", module="constrain.documents")

_O = TypeVar("_O", bound="Options")
_Name = str | PathLike[str]
ExampleSource = _Name | Iterable[Example | Mapping[str, Any]]
NameSource = _Name | Iterable[str | Mapping[str, Any]]  # a file, or names, or rows that begin with a name


class SoftDefault(float):
    """A default that gives way to a learned model's own value."""


def unless_given(value: float, learned: float | None) -> float:
    return learned if isinstance(value, SoftDefault) and learned is not None else value


def option(default: Any, help: str, *, cli_type: Any = None, stored: str | bool = True, **flag: Any) -> Any:
    """Declares a field. `flag` goes to `typer.Option`, and its `min` and `max` hold in the library too.

    `cli_type` is for a flag that takes another type than the library. `stored` is False if a resumed run
    may change the option, or else a name if the resume settings know it by another one.
    """
    metadata = {"flag": {"help": help, **flag}, "cli_type": cli_type, "stored": stored}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class Options:
    """Raises InputError on creation if a value cannot be used."""

    def __post_init__(self) -> None:
        from constrain.documents.document import is_text

        for declared in fields(self):
            if (value := getattr(self, declared.name)) is not declared.default:
                _check(declared, value)
        if not is_text(getattr(self, "instructions", None) or ""):
            raise InputError("the instructions hold bytes that are not text")
        if hasattr(self, "examples"):
            object.__setattr__(self, "examples", as_examples(self.examples))

    @property
    def splits_pages(self) -> bool:
        return getattr(self, "split", None) == "page"

    def resume_settings(self) -> dict[str, Any]:
        """The values that a resumed run must share with the first run.

        The run store takes a missing setting for 0, False or None, and an older run lacks every option that
        was added since. So any other default is left out, and 0 or False in its place is stored as "off".
        """
        settings = {}
        for declared in fields(self):
            value, stored = getattr(self, declared.name), declared.metadata["stored"]
            # A soft default may change with the release, so a value that the user gave is always stored.
            is_default = value == declared.default and type(value) is type(declared.default)
            if stored and not (declared.default and is_default):
                settings[declared.name if stored is True else stored] = (
                    (value or "off") if declared.default else value
                )
        return settings


_INSTRUCTIONS = option(None, "More guidance for the model.")
_EXAMPLES = option(
    (),
    'Known answers: "text" and "data" in a table or JSONL, or a folder with .json answers.',
    cli_type=str | None,
)


@dataclass(frozen=True, kw_only=True)
class DecodingOptions(Options):
    """Shared by the jobs in which the model writes its answer."""

    max_tokens: int | None = option(
        None, "Tokens per record.", min=1, show_default="what the context leaves, up to 8192", stored=False
    )
    temperature: float = option(0.0, "0 always takes the likeliest token.", min=0)
    seed: int = option(0, "For sampling above temperature 0.")
    think: int = option(0, "Up to this many tokens of reasoning before the answer.", min=0)


@dataclass(frozen=True, kw_only=True)
class ExtractOptions(DecodingOptions):
    schema_column: str | None = option(
        None, "The column with each row's own schema. --schema serves rows without one."
    )
    ground: bool | None = option(
        None, "Keep copied values and rows to the document.", show_default="unless --endpoint"
    )
    adapter: bool = option(True, "Use the bundled adapter, if the model is the one that it was made for.")
    date_order: Literal["dmy", "mdy", "ymd"] | None = option(
        None, "Of dates such as 03/04/25.", show_default="from the document"
    )
    min_confidence: float = option(
        SoftDefault(0.85),
        "Mark a value below this for review, null included.",
        min=0,
        max=1,
        show_default="0.85, or a learned model's own",
    )
    repair: int = option(0, "More tries where a Pydantic class's validators object.", min=0, stored=False)
    allow_none: bool = option(False, "Give no_match for a document of another kind.")
    split: Literal["document", "page", "none"] | None = option(
        None,
        "What gets a record of its own: each document in a file, each page, or the whole file.",
        show_default="document, where the file and the schema suit that",
    )
    rule: str | Iterable[str] = option(
        (),
        "What the values must obey, such as 'net + tax = total'. Repeat it for more.",
        cli_type=list[str] | None,
    )
    rules: bool = option(True, "Infer the usual rules and formats from the schema's keys.")
    match: Mapping[str, NameSource] | str | Iterable[str | NameList] = option(
        (),
        "Tie a field to a list of known names, as in vendor=suppliers.csv. Repeat it for more.",
        cli_type=list[str] | None,
        metavar="FIELD=FILE",
    )
    instructions: str | None = _INSTRUCTIONS
    examples: ExampleSource = _EXAMPLES

    @property
    def lists(self) -> tuple[NameList, ...]:
        """Those of `match`, once they are read."""
        return cast("tuple[NameList, ...]", self.match)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.match != ():
            from constrain.documents.name_lists import name_lists

            object.__setattr__(self, "match", name_lists(self.match or ()))
        object.__setattr__(self, "rule", as_names(self.rule))
        if not isinstance(self.rules, bool):
            raise InputError("rules is True or False; give your own rules as rule=[...]")
        if self.examples and self.schema_column is not None:
            raise InputError("worked examples fit one schema, so they cannot go with a schema column")


@dataclass(frozen=True, kw_only=True)
class GenerateOptions(DecodingOptions):
    explain: bool = option(
        False, "Show the likeliest tokens of each step, before and after the mask.", stored=False
    )
    instructions: str | None = _INSTRUCTIONS


@dataclass(frozen=True, kw_only=True)
class ClassifyOptions(Options):
    ranker: Literal["none", "embedding", "both"] | None = option(
        None,
        "The language model alone, the embedding model alone, or the two joined.",
        show_default="both; embedding for 30 labels or more with Granite; none with --endpoint",
    )
    embedding_model: _Name | Iterable[_Name] = option(
        (),
        "A hub name or a folder; repeat it to join several.",
        show_default="two multilingual ones",
        cli_type=list[str] | None,
        stored="embedding_models",
    )
    top: int = option(0, "List this many of the best labels in alternatives.", min=0)
    multi: bool = option(False, "Give a list of all the labels that apply.")
    min_confidence: float = option(
        SoftDefault(0.8),
        "Mark a label below this for review.",
        min=0,
        max=1,
        show_default="0.8, or a learned model's own",
    )
    other: str | None = option(None, "The answer when no label fits.", metavar="LABEL")
    instructions: str | None = _INSTRUCTIONS
    examples: ExampleSource = _EXAMPLES

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "embedding_model", as_names(self.embedding_model))
        if not isinstance(self.top, int):
            raise InputError(f"top is a number of labels, not {self.top}")
        if self.instructions and self.ranker == "embedding":
            raise InputError("the embedding ranker cannot follow instructions; describe the labels instead")


JobOptions = ExtractOptions | ClassifyOptions | GenerateOptions
EVERY_OPTION = frozenset(declared.name for job in get_args(JobOptions) for declared in fields(job))


class Support(NamedTuple):
    """The options that one back end can honour."""

    backend: str  # as messages name it
    options: Container[str]
    defaults: Mapping[str, Any]  # what it takes for the options that are left at None

    def settle(self, options: _O) -> _O:
        """Fills in the back end's defaults. Raises InputError if an option that it lacks is set."""
        filled = {}
        for declared in fields(options):
            value, default = (
                getattr(options, declared.name),
                self.defaults.get(declared.name, declared.default),
            )
            if value is None:
                filled[declared.name] = default
            elif value != default and declared.name not in self.options:
                raise InputError(f"{self.backend} cannot honour --{declared.name.replace('_', '-')}")
        return replace(options, **filled)


def as_examples(given: ExampleSource) -> tuple[Example, ...]:
    from constrain.documents import Example, read_examples

    if isinstance(given, str | PathLike):
        return tuple(read_examples(given))
    try:
        return tuple(
            example if isinstance(example, Example) else Example(example["text"], example["data"])
            for example in given
        )
    except (KeyError, TypeError):
        raise InputError('each example is an Example, or a mapping with "text" and "data"') from None


def as_names(given: _Name | Iterable[_Name]) -> tuple[str, ...]:
    return tuple(map(str, [given] if isinstance(given, str | PathLike) else given))


def _check(declared: Field[Any], value: Any) -> None:
    for kind in (declared.type, *get_args(declared.type)):
        if get_origin(kind) is Literal and value not in get_args(kind):
            raise InputError(f"{declared.name} must be one of {', '.join(get_args(kind))}, not {value!r}")
    low, high = declared.metadata["flag"].get("min", -inf), declared.metadata["flag"].get("max", inf)
    if (low, high) != (-inf, inf) and not (hasattr(value, "__float__") and low <= value <= high):
        limits = f"at least {low}" if high == inf else f"from {low} to {high}"
        raise InputError(f"{declared.name} must be {limits}, not {value!r}")
