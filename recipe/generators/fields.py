"""What a generator declares: the fields that users may ask for, and how to write a document."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, Literal

Values = Mapping[str, Any]  # by the name of each field. One that is missing or None is not in the document


@dataclass(frozen=True)
class FieldSpec:
    """One thing that a user may ask of a document, in the ways that users spell it.

    A date is a `datetime.date`, a number a `Decimal` or an `int`, and an object a `Values`.
    A string is copied from the document, and a text is written in the model's own words.
    """

    name: str  # the usual key, in snake case
    type: Literal["string", "text", "number", "integer", "boolean", "date", "choice", "object"] = "string"
    _: KW_ONLY
    keys: Sequence[str] = ()  # other keys with the same meaning, in any language
    descriptions: Sequence[str] = ()
    needs_description: bool = False  # the key alone does not say which value is meant
    is_list: bool = False
    fields: Sequence["FieldSpec"] = ()  # of an object
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each value, with its other spellings
    group: str = ""  # a schema takes at most one field of a group, such as the forms of one date
    chance: float = 0.6  # that a schema asks for it


@dataclass(frozen=True)
class DocumentKind:
    """All documents of one kind can be asked with one schema."""

    name: str
    descriptions: Sequence[str]  # of the schema as a whole, such as "A supplier's invoice."
    fields: Sequence[FieldSpec]
    write: Callable[[Random], tuple[str, Values]]
    weight: float = 1.0  # its share among the kinds of its generator
