"""The documents to learn from: known answers, and the checked or unflagged records of a run."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from os import PathLike
from typing import Any, NamedTuple

from constrain.documents import Example, read_examples
from constrain.documents.document import is_text
from constrain.errors import InputError
from constrain.jobs.options import as_examples
from constrain.results.store import StoredRun, is_run, rereading

KnownSource = str | PathLike[str] | Iterable[str | PathLike[str] | Example | Mapping[str, Any]]

_FEWEST = 5
_SHARE_HELD_OUT, _MOST_HELD_OUT = 0.2, 200


class KnownAnswers(NamedTuple):
    examples: list[Example]
    model_labelled: int  # how many of them are a model's unchecked records
    notices: list[str]


def read_known(
    given: KnownSource, checked: Callable[[Any], Any], read: Callable[[Any], list[Example]] = read_examples
) -> KnownAnswers:
    """`checked` returns an answer in its plain form, or raises ValueError. Every bad one is named.

    Of two answers for one text, the later counts, and a person's counts before a model's.
    """
    by_model: list[Example] = []
    by_people: list[Example] = []
    notices: list[str] = []
    for number, source in enumerate([given] if isinstance(given, str | PathLike) else given, 1):
        if not isinstance(source, str | PathLike):
            (example,) = as_examples([source])
            by_people.append(replace(example, name=example.name or f"number {number}"))
        elif is_run(source):
            confirmed, unflagged = _from_run(source, notices)
            by_people += confirmed
            by_model += unflagged
        else:
            by_people += read(source)
    examples: dict[str, Example] = {}
    faults, from_runs = [], {example.name for example in by_model}
    for example in (*by_model, *by_people):
        try:
            if not isinstance(example.text, str) or not is_text(example.text) or not example.text.strip():
                raise ValueError("it has no text")
            earlier, later = examples.get(example.text), replace(example, data=checked(example.data))
            if earlier and earlier.data != later.data and earlier.name not in from_runs:
                notices.append(
                    f"{earlier.name} and {later.name} have one text and two answers. The later counts."
                )
            examples[example.text] = later
        except ValueError as error:
            faults.append(f"\n  {example.name}: {error}")
    if faults:
        raise InputError(f"these known answers cannot be used:{''.join(faults)}")
    if len(examples) < _FEWEST:
        cause = (
            f"learning needs at least {_FEWEST} different documents with answers, and has {len(examples)}."
        )
        raise InputError(" ".join([cause, *notices]))
    return KnownAnswers(
        list(examples.values()), len(examples.keys() - {example.text for example in by_people}), notices
    )


def _from_run(source: str | PathLike[str], notices: list[str]) -> tuple[list[Example], list[Example]]:
    """The records that people have checked, and those that the model has not flagged."""
    run = StoredRun(source)
    records = list(run.records())
    usable = [record for record in records if record.status == "ok" and not record.review]
    checked, unflagged = (
        list(rereading.as_examples(run, [record for record in usable if record.checked is wanted]))
        for wanted in (True, False)
    )
    counts = {
        "flagged or not ok": len(records) - len(usable),
        "whose document is gone or has changed, or cannot be read as the run read it": (
            len(usable) - len(checked) - len(unflagged)
        ),
    }
    notices += (
        f"{source}: records left out, {cause}: {count:,}." for cause, count in counts.items() if count
    )
    return checked, unflagged


def split(
    examples: Sequence[Example], kind: Callable[[Example], object]
) -> tuple[list[Example], list[Example]]:
    """Those to train on and those to keep out, whatever their order. Each kind gives up the same share."""
    shuffled = sorted(examples, key=lambda example: sha256(example.text.encode()).digest())
    totals, seen, ranks = Counter(map(kind, shuffled)), Counter[object](), {}
    for example in shuffled:
        ranks[example.text] = seen[kind(example)] / totals[kind(example)]
        seen[kind(example)] += 1
    shuffled.sort(key=lambda example: ranks[example.text])
    count = min(max(round(_SHARE_HELD_OUT * len(examples)), 2), _MOST_HELD_OUT)
    return shuffled[:-count], shuffled[-count:]
