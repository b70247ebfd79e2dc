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
_SHARE_KEPT_OUT, _MOST_KEPT_OUT = 0.2, 200


class Known(NamedTuple):
    examples: list[Example]
    model_labelled: int  # how many of them are a model's unchecked records
    notices: list[str]


def read_known(
    given: KnownSource, checked: Callable[[Any], Any], read: Callable[[Any], list[Example]] = read_examples
) -> Known:
    """`checked` returns an answer in its plain form, or raises ValueError. Every bad one is named.

    Of two answers for one text, the later counts, and a person's counts before a model's.
    """
    by_model: list[Example] = []
    by_people: list[Example] = []
    notices: list[str] = []
    for number, source in enumerate([given] if isinstance(given, str | PathLike) else given, 1):
        if not isinstance(source, str | PathLike):
            (one,) = as_examples([source])
            by_people.append(replace(one, name=one.name or f"number {number}"))
        elif is_run(source):
            confirmed, unflagged = _from_run(source, notices)
            by_people += confirmed
            by_model += unflagged
        else:
            by_people += read(source)
    examples: dict[str, Example] = {}
    faults, from_runs = [], {one.name for one in by_model}
    for one in (*by_model, *by_people):
        try:
            if not isinstance(one.text, str) or not is_text(one.text) or not one.text.strip():
                raise ValueError("it has no text")
            earlier, later = examples.get(one.text), replace(one, data=checked(one.data))
            if earlier and earlier.data != later.data and earlier.name not in from_runs:
                notices.append(
                    f"{earlier.name} and {later.name} have one text and two answers. The later counts."
                )
            examples[one.text] = later
        except ValueError as error:
            faults.append(f"\n  {one.name}: {error}")
    if faults:
        raise InputError(f"these known answers cannot be used:{''.join(faults)}")
    if len(examples) < _FEWEST:
        cause = (
            f"learning needs at least {_FEWEST} different documents with answers, and has {len(examples)}."
        )
        raise InputError(" ".join([cause, *notices]))
    return Known(list(examples.values()), len(examples.keys() - {one.text for one in by_people}), notices)


def _from_run(source: str | PathLike[str], notices: list[str]) -> tuple[list[Example], list[Example]]:
    """The records that people have checked, and those that the model has not flagged."""
    run = StoredRun(source)
    records = list(run.records())
    usable = [one for one in records if one.status == "ok" and not one.review]
    checked, unflagged = (
        list(rereading.as_examples(run, [one for one in usable if one.checked is wanted]))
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
    shuffled = sorted(examples, key=lambda one: sha256(one.text.encode()).digest())
    totals, seen, ranks = Counter(map(kind, shuffled)), Counter[object](), {}
    for one in shuffled:
        ranks[one.text] = seen[kind(one)] / totals[kind(one)]
        seen[kind(one)] += 1
    shuffled.sort(key=lambda one: ranks[one.text])
    count = min(max(round(_SHARE_KEPT_OUT * len(examples)), 2), _MOST_KEPT_OUT)
    return shuffled[:-count], shuffled[-count:]
