"""The documents to learn from: known answers, and a run's checked records and sure values."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from math import ceil
from os import PathLike
from typing import Any, NamedTuple

from jsonpointer import JsonPointer, resolve_pointer

from constrain.documents import Example, read_examples
from constrain.documents.document import is_text
from constrain.errors import InputError
from constrain.extraction.evidence import Answer
from constrain.jobs.options import as_examples
from constrain.results import Record
from constrain.results.store import StoredRun, is_run, rereading
from constrain.results.values import Path, parsed, pointer

KnownSource = str | PathLike[str] | Iterable[str | PathLike[str] | Example | Mapping[str, Any]]

FEWEST = 5
_SHARE_HELD_OUT, _MOST_HELD_OUT = 0.2, 200
_FOLDS, _ENOUGH_HELD_OUT = 3, 40
_SURE = 0.7  # the confidence from which a model's own value is worth learning
_NOT_ABOUT_THE_VALUE = ("low_confidence", "duplicate", "not_in_list")


@dataclass(frozen=True)
class Known(Example):
    # The values that teach nothing. With the index -1, a path says that its list may lack items.
    unknown: frozenset[Path] = frozenset()
    is_checked: bool = True  # if not, it is a model's own answer
    answer: Answer | None = field(default=None, compare=False)  # the language model's, if it has been asked

    def knows(self, path: Path) -> bool:
        return not any(path[:depth] in self.unknown for depth in range(len(path) + 1))


class KnownAnswers(NamedTuple):
    examples: list[Known]
    notices: list[str]


def read_known(
    given: KnownSource, checked: Callable[[Any], Any], read: Callable[[Any], list[Example]] = read_examples
) -> KnownAnswers:
    """`checked` returns an answer in its plain form, or raises ValueError. Every bad one is named.

    Of two answers for one text, the later counts, and a person's counts before a model's.
    """
    found: list[Known] = []
    notices: list[str] = []
    for number, source in enumerate([given] if isinstance(given, str | PathLike) else given, 1):
        if not isinstance(source, str | PathLike):
            (example,) = as_examples([source])
            found.append(_as_known(replace(example, name=example.name or f"number {number}")))
        elif is_run(source):
            found += _from_run(source, notices)
        else:
            found += map(_as_known, read(source))
    examples: dict[str, Known] = {}
    faults = []
    for example in sorted(found, key=lambda example: example.is_checked):
        try:
            if not isinstance(example.text, str) or not is_text(example.text) or not example.text.strip():
                raise ValueError("it has no text")
            earlier, later = examples.get(example.text), replace(example, data=checked(example.data))
            if earlier and earlier.data != later.data and earlier.is_checked:
                notices.append(
                    f"{earlier.name} and {later.name} have one text and two answers. The later counts."
                )
            examples[example.text] = later
        except ValueError as error:
            faults.append(f"\n  {example.name}: {error}")
    if faults:
        raise InputError(f"these known answers cannot be used:{''.join(faults)}")
    if len(examples) < FEWEST:
        cause = f"learning needs at least {FEWEST} different documents with answers, and has {len(examples)}."
        raise InputError(" ".join([cause, *notices]))
    return KnownAnswers(list(examples.values()), notices)


def _as_known(example: Example) -> Known:
    return (
        example
        if isinstance(example, Known)
        else Known(example.text, example.data, example.name, layout=example.layout)
    )


def _from_run(source: str | PathLike[str], notices: list[str]) -> list[Known]:
    """The records that people have checked, and the sure values of the others."""
    run = StoredRun(source)
    records = list(run.records())
    usable = [record for record in records if record.status == "ok" and () not in unsure(record)]
    found = [
        replace(_as_known(example), unknown=unsure(record), is_checked=record.checked)
        for record, example in rereading.with_examples(run, usable)
    ]
    counts = {
        "not ok, or in doubt as a whole": len(records) - len(usable),
        "whose document is gone or has changed, or cannot be read as the run read it": len(usable)
        - len(found),
    }
    notices += (
        f"{source}: records left out, {cause}: {count:,}." for cause, count in counts.items() if count
    )
    return found


def unsure(record: Record) -> frozenset[Path]:
    if record.checked:
        return frozenset()
    if record.confidence is not None:  # it is a label
        return frozenset([()] if record.review else [])
    doubted = {entry.pointer for entry in record.review if entry.reason not in _NOT_ABOUT_THE_VALUE}
    doubted |= {
        at for at, own in record.fields.items() if own.confidence is not None and own.confidence < _SURE
    }
    data, paths = parsed(record.data_json()), set()
    for at in doubted:
        path: Path = ()
        value = data
        for key in JsonPointer(at).parts:
            path = (*path, int(key) if isinstance(value, list) else key)
            value = resolve_pointer(data, pointer(path), None)
        paths.add((*path, -1) if isinstance(value, list) else path)
    return frozenset(paths)


def split(examples: Sequence[Known]) -> tuple[list[Known], list[Known]]:
    """Those to train on and those to keep out, whatever their order."""
    judges = _judges(examples, lambda _: None)
    held_out = judges[
        -min(max(round(_SHARE_HELD_OUT * len(examples)), 2), _MOST_HELD_OUT, len(judges) // 2) :
    ]
    texts = {example.text for example in held_out}
    return [example for example in _shuffled(examples) if example.text not in texts], held_out


def folds_of(
    examples: Sequence[Known], kind: Callable[[Known], object] = lambda _: None
) -> list[list[Known]]:
    """The documents that each model of a cross-validation goes without. Few documents all have their turn."""
    judges = _judges(examples, kind)
    usual = min(max(_ENOUGH_HELD_OUT // 2, round(_SHARE_HELD_OUT * len(examples))), _MOST_HELD_OUT)
    size = min(ceil(len(judges) / _FOLDS), usual)
    return [judges[at : at + size] for at in range(0, min(len(judges), _ENOUGH_HELD_OUT), size)]


def _shuffled(examples: Sequence[Known]) -> list[Known]:
    return sorted(examples, key=lambda example: sha256(example.text.encode()).digest())


def _judges(examples: Sequence[Known], kind: Callable[[Known], object]) -> list[Known]:
    """Those that may be kept out, with each kind spread evenly. They are checked ones if there are enough."""
    checked, others = ([own for own in examples if own.is_checked is wanted] for wanted in (True, False))
    shuffled = _shuffled(checked if len(checked) >= min(FEWEST, len(others)) else others)
    totals, seen, ranks = Counter(map(kind, shuffled)), Counter[object](), {}
    for example in shuffled:
        ranks[example.text] = seen[kind(example)] / totals[kind(example)]
        seen[kind(example)] += 1
    return sorted(shuffled, key=lambda example: ranks[example.text])
