"""Accuracy by field, against known answers."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count
from os import PathLike
from typing import Any, NamedTuple
from unicodedata import normalize

from scipy.optimize import linear_sum_assignment

from constrain.documents.examples import read_answers
from constrain.documents.paths import path_in
from constrain.documents.stacks.parts import whole_id
from constrain.errors import InputError
from constrain.jobs.options import ExtractOptions
from constrain.results import Record
from constrain.results.store import is_run, read_records
from constrain.results.values import Path, pointer

_ABSENT: Any = object()  # the value in a missing record or item; unlike null, it is never right
_ERRORS_LISTED = 10
_MOST_PAIRS = 2500  # of items that are all tried against each other
_RARE = 8  # items that have one value
_THRESHOLDS = sorted({0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, ExtractOptions.min_confidence})


class _Pair(NamedTuple):
    path: Path  # in our record. An item that it lacks has the index -1
    expected: Any
    got: Any

    @property
    def field(self) -> str:
        return pointer(tuple("*" if isinstance(key, int) else key for key in self.path))

    @property
    def is_right(self) -> bool:
        return bool(_comparable(self.expected) == _comparable(self.got))


class Rated(NamedTuple):
    """One value beside its known answer. What is absent is None."""

    path: Path
    field: str
    expected: Any
    got: Any
    is_right: bool
    trust: float  # the highest threshold at which it passes unflagged


@dataclass
class FieldScore:
    values: int = 0
    right: int = 0
    given: int = 0  # values of ours that are not null
    given_right: int = 0
    expected: int = 0  # known values that are not null
    answered: int = 0  # of those, how many we gave any value for
    mistakes: Counter[str] = field(default_factory=Counter)

    def summary(self) -> dict[str, Any]:
        return {
            "values": self.values,
            "accuracy": _share(self.right, self.values),
            "precision": _share(self.given_right, self.given),
            "coverage": _share(self.answered, self.expected),
        }


def score_file(
    records: str | PathLike[str],
    gold: str | PathLike[str] | None = None,
    encoding: str = "utf-8",
    data_column: str = "data",
    id_column: str | None = None,
    corrected: bool = True,
) -> dict[str, Any]:
    """Without `gold`, the model's own answers are compared with the records that people have checked.

    Raises InputError, also if no record has a known answer.
    """
    if gold is None:
        return _score_against_checks(records)
    answers = (
        {record.id: _data_of(record) for record in read_records(gold) if record.checked}
        if is_run(gold)
        else {}
    )
    answers = answers or read_answers(gold, encoding, data_column=data_column, id_column=id_column)
    results = _results(records, corrected)
    # A file's id is its path as the user typed it, so two different ids may name the same file.
    by_file = {_resolved(name): name for name in answers if os.path.exists(path_in(whole_id(name)))}  # noqa: PTH110
    known = {
        name if name in answers else by_file.get(_resolved(name), name): record
        for name, record in results.items()
    }
    answers = _by_part(answers, by_file, records)
    if known and answers.keys().isdisjoint(known):
        raise InputError(
            f"{records}: no id is among those of {gold}; "
            f"they look like {next(iter(known))!r} and {next(iter(answers))!r}"
        )
    data = {name: _data_of(record) for name, record in known.items()}
    scored = [known[name] for name in answers.keys() & known.keys()]
    by_people = {
        "checked": sum(record.checked for record in scored),
        "corrected": sum(bool(record.original) for record in scored),
    }
    return score(answers, data, known) | by_people


def _resolved(name: str) -> str:
    whole = whole_id(name)
    return os.path.realpath(path_in(whole)) + name.removeprefix(whole)


def _by_part(answers: dict[str, Any], by_file: Mapping[str, str], run: str | PathLike[str]) -> dict[str, Any]:
    """A stack's known answer may be a list, with an item for each of its documents."""
    if not any(isinstance(answer, list) for answer in answers.values()):
        return answers
    parts = defaultdict[str, list[str]](list)
    for record in (record for record in read_records(run) if record.source.part):
        whole = whole_id(record.id)
        parts[whole if whole in answers else by_file.get(_resolved(whole), whole)].append(record.id)
    divided = dict[str, Any]()
    for name, answer in answers.items():
        if name in parts and isinstance(answer, list):
            unfound = (f"{name} ({number})" for number in count(len(parts[name]) + 1))
            divided |= dict(zip(chain(parts[name], unfound), answer, strict=False))
        else:
            divided[name] = answer
    return divided


def _score_against_checks(run: str | PathLike[str]) -> dict[str, Any]:
    answers, own = dict[str, Any](), dict[str, Record]()
    for record in (record for record in read_records(run) if record.checked):
        name = f"{record.id} ({record.source.index})" if record.id in answers else record.id
        answers[name] = _data_of(record)
        if record.original and record.original.status not in ("error", "rejected"):
            own[name] = record.original
    if not answers:
        raise InputError(f"{run}: nobody has checked any of its records, so give --gold")
    results = {name: _data_of(record) for name, record in own.items()}
    return score(answers, results, own) | {"checked": 0, "corrected": 0}


def _data_of(record: Record) -> Any:
    return json.loads(record.data_json(), parse_float=Decimal)


def _results(file: str | PathLike[str], corrected: bool) -> dict[str, Record]:
    """Each record that has an answer, by id. For "no_match", the answer is None."""
    results, seen = {}, set()
    for stored in read_records(file):
        record = stored if corrected else stored.original or stored
        if record.id in seen:
            raise InputError(f"{file}: a second record has the id {record.id!r}")
        seen.add(record.id)
        if record.status not in ("error", "rejected"):
            results[record.id] = record
    return results


def score(
    answers: Mapping[str, Any], results: Mapping[str, Any], records: Mapping[str, Record] | None = None
) -> dict[str, Any]:
    """The first two map a document's id to its data. A document without a result is wrong in every field.

    `records` give the confidences.
    """
    fields: dict[str, FieldScore] = defaultdict(FieldScore)
    examples: dict[tuple[str, str], dict[str, Any]] = {}
    all_right, rated = 0, list[tuple[float, bool]]()
    records = records or {}
    is_rated = any(
        field.confidence is not None for record in records.values() for field in record.fields.values()
    )
    for identifier, answer in answers.items():
        pairs = list(rated_values(answer, results.get(identifier, _ABSENT), records.get(identifier)))
        all_right += all(pair.is_right for pair in pairs)
        rated += ((pair.trust, pair.is_right) for pair in pairs if is_rated)
        for pair in pairs:
            tally = fields[name := pair.field]
            is_given, is_expected = pair.got is not None, pair.expected is not None
            tally.values += 1
            tally.right += pair.is_right
            tally.given += is_given
            tally.given_right += is_given and pair.is_right
            tally.expected += is_expected
            tally.answered += is_expected and is_given
            if not pair.is_right:
                kind = "missing" if not is_given else "wrong" if is_expected else "invented"
                tally.mistakes[kind] += 1
                shown = {"expected": pair.expected, "got": pair.got}
                examples.setdefault((name, kind), {"id": identifier, **shown})
    counts = Counter(
        {(name, kind): n for name, tally in fields.items() for kind, n in tally.mistakes.items()}
    )
    return {
        "documents": len(answers),
        "documents_right": all_right,
        "missing_records": len(answers.keys() - results.keys()),
        "accuracy": _share(sum(t.right for t in fields.values()), sum(t.values for t in fields.values())),
        "fields": {name: tally.summary() for name, tally in fields.items()},
        "thresholds": [_passing(rated, threshold) for threshold in _THRESHOLDS if rated],
        "errors": [
            {"field": name, "kind": kind, "count": count, "example": examples[name, kind]}
            for (name, kind), count in counts.most_common(_ERRORS_LISTED)
        ],
    } | (_by_label(answers, results) if all(isinstance(answer, str) for answer in answers.values()) else {})


def _by_label(answers: Mapping[str, str], results: Mapping[str, Any]) -> dict[str, Any]:
    known = Counter(answers.values())
    spellings = {_plain_text(label): label for label in known}
    given = ((answer, str(results[name])) for name, answer in answers.items() if name in results)
    pairs = Counter((answer, spellings.get(_plain_text(got), got)) for answer, got in given)
    chosen = Counter(got for _, got in pairs.elements())
    wrong = [
        (pair, count) for pair, count in pairs.most_common() if _plain_text(pair[0]) != _plain_text(pair[1])
    ]
    return {
        "labels": {
            label: {
                "known": count,
                "recall": _share(pairs[label, label], count),
                "precision": _share(pairs[label, label], chosen[label]),
            }
            for label, count in known.most_common()
        },
        "confusions": [
            {"known": left, "got": got, "count": count} for (left, got), count in wrong[:_ERRORS_LISTED]
        ],
    }


def rated_values(answer: Any, result: Any, record: Record | None, is_whole: bool = False) -> Iterator[Rated]:
    trust = _trust(record)
    for pair in _pairs((), answer, _ABSENT if result is None and answer is not None else result, is_whole):
        expected, got = (None if value is _ABSENT else value for value in (pair.expected, pair.got))
        yield Rated(pair.path, pair.field, expected, got, pair.is_right, trust(pair.path))


def _trust(record: Record | None) -> Callable[[Path], float]:
    """The highest threshold at which a value passes. It is negative if another reason flags the value."""
    if not record:
        return lambda _: -1.0
    levels = {at: field.confidence for at, field in record.fields.items() if field.confidence is not None}
    levels |= {entry.pointer: -1.0 for entry in record.review if entry.reason != "low_confidence"}
    # A flag on a list or an object covers all inside it.
    return lambda path: min(levels.get(pointer(path[:depth]), 1.0) for depth in range(len(path) + 1))


def _passing(rated: list[tuple[float, bool]], threshold: float) -> dict[str, Any]:
    passed = [is_right for trust, is_right in rated if trust >= threshold]
    wrong = sum(not is_right for _, is_right in rated)
    return {
        "min_confidence": threshold,
        "passed": _share(len(passed), len(rated)),
        "passed_right": _share(sum(passed), len(passed)),
        "errors_flagged": _share(wrong - passed.count(False), wrong),
    }


def _pairs(path: Path, expected: Any, got: Any, is_whole: bool = False) -> Iterator[_Pair]:
    """List items that the known answer lacks are wrong. So are keys that it lacks, if it `is_whole`."""
    if isinstance(expected, dict) or (isinstance(got, dict) and expected in (None, _ABSENT)):
        keys = expected if isinstance(expected, dict) else got
        for key in keys | got if is_whole and isinstance(got, dict) else keys:
            yield from _pairs((*path, key), _member(expected, key), _member(got, key), is_whole)
    elif isinstance(expected, list) or (isinstance(got, list) and expected in (None, _ABSENT)):
        known, ours = (value if isinstance(value, list) else [] for value in (expected, got))
        if not known and not ours:
            yield _Pair((*path, -1), *(None if value == [] else value for value in (expected, got)))
        for left, at in _matched(known, ours):
            yield from _pairs((*path, at), left, _ABSENT if at < 0 else ours[at], is_whole)
    else:
        yield _Pair(path, expected, got)


def _member(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None if value is None else _ABSENT


def _matched(known: list[Any], ours: list[Any]) -> Iterator[tuple[Any, int]]:
    """Pairs each known item with the index of one of ours, so that as many values as possible agree."""
    chosen = _paired_by_values(known, ours) if len(known) * len(ours) > _MOST_PAIRS else {}
    lefts, rights = (
        sorted({*range(len(items))} - {*taken}) for items, taken in ((known, chosen), (ours, chosen.values()))
    )
    if 0 < len(lefts) * len(rights) <= _MOST_PAIRS:
        agreement = [[_agreement(known[left], ours[right]) for right in rights] for left in lefts]
        rows, columns = linear_sum_assignment(agreement, maximize=True)
        lefts, rights = [lefts[at] for at in rows], [rights[at] for at in columns]
    chosen |= dict(zip(lefts, rights, strict=False))
    yield from ((left, int(chosen.get(at, -1))) for at, left in enumerate(known))
    yield from ((_ABSENT, at) for at in sorted(set(range(len(ours))) - set(chosen.values())))


def _agreement(left: Any, right: Any) -> int:
    return sum(pair.is_right for pair in _pairs((), left, right))


def _paired_by_values(known: list[Any], ours: list[Any]) -> dict[int, int]:
    """For long lists: first equal items, and then those that share the most values that are rare."""
    lefts, rights = ([frozenset(_leaves(item)) for item in items] for items in (known, ours))
    equal, holders, chosen = defaultdict(list), defaultdict(list), {}
    for at, leaves in reversed([*enumerate(rights)]):
        equal[leaves].append(at)
    for at, leaves in enumerate(lefts):
        if equal[leaves]:
            chosen[at] = equal[leaves].pop()
    free = {at for places in equal.values() for at in places}
    for at in free:
        for leaf in rights[at]:
            holders[leaf].append(at)
    rare = {leaf: places for leaf, places in holders.items() if len(places) <= _RARE}
    likely = {
        (at, to)
        for at, leaves in enumerate(lefts)
        if at not in chosen
        for leaf in leaves
        for to in rare.get(leaf, ())
    }
    for at, to in sorted(
        likely, key=lambda pair: (-len(lefts[pair[0]] & rights[pair[1]]), abs(pair[0] - pair[1]), pair)
    ):
        if at not in chosen and to in free:
            chosen[at] = to
            free.remove(to)
    return chosen


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict):
        yield from (leaf for key, inner in value.items() for leaf in _leaves(inner, (*path, key)))
    elif isinstance(value, list):
        yield from (leaf for inner in value for leaf in _leaves(inner, path))
    elif value is not None:
        yield path, _comparable(value)


@lru_cache(maxsize=65_536)
def _plain_text(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def _comparable(value: Any) -> Any:
    """A form in which letter case, spacing and a number's trailing zeros make no difference."""
    if isinstance(value, str):
        return _plain_text(value)
    return (value,) if isinstance(value, bool) else Decimal(str(value)) if isinstance(value, float) else value


def _share(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
