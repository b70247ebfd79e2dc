"""What all contenders are asked, and what each gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any, NamedTuple

from constrain.documents import Document, Example
from constrain.errors import InputError
from constrain.evaluation.validate import Failure, failure_of
from constrain.grammar.text import Choices
from constrain.jobs.options import ClassifyOptions, ExtractOptions
from constrain.schema import JsonSchema

ON_OUR_DRIVER = ("unconstrained", "few-shot", "retry")
RETRIES = 2
LIBRARIES = ("outlines", "xgrammar", "llguidance")
COMPARISONS = (*ON_OUR_DRIVER, "transformers", *LIBRARIES)


@dataclass(frozen=True)
class Case:
    constraint: JsonSchema | Choices
    documents: Sequence[Document]
    max_tokens: int
    answers: Mapping[str, Any] = field(default_factory=dict)  # the known answers, by document id
    instructions: str | None = None
    examples: Sequence[Example] = ()
    shots: Sequence[Example] = ()  # extra examples that only the few-shot contender gets
    ground: bool | None = None
    ranker: Any = None

    @property
    def options(self) -> ExtractOptions | ClassifyOptions:
        shared: dict[str, Any] = {"instructions": self.instructions, "examples": self.examples}
        if isinstance(self.constraint, JsonSchema):
            return ExtractOptions(max_tokens=self.max_tokens, ground=self.ground, **shared)
        return ClassifyOptions(ranker=self.ranker, **shared)

    def failure(self, reply: str) -> Failure | None:
        if isinstance(self.constraint, JsonSchema):
            return failure_of(reply, self.constraint)
        is_label = reply.strip() in self.constraint.labels
        return None if is_label else Failure("not_a_label", "it is none of the labels")


class BenchReply(NamedTuple):
    text: str
    tokens: int
    latency_ms: float
    is_shortened: bool


class Round(NamedTuple):
    replies: list[BenchReply]
    mask_seconds: float | None = None


class Contender(NamedTuple):
    run: Callable[[Sequence[Document]], Round]
    compile_ms: float | None = None


def checked_comparisons(names: Sequence[str]) -> list[str]:
    chosen = list(dict.fromkeys(name.strip().lower() for given in names for name in given.split(",")))
    for name in chosen:
        if name not in COMPARISONS:
            raise InputError(f"there is no comparison {name!r}; there are: {', '.join(COMPARISONS)}")
        if name in LIBRARIES and not find_spec(name):
            raise InputError(f"to compare with {name}, install it: pip install {name}")
    return chosen
