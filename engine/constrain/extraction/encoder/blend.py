"""One answer from the encoder's and the language model's, by what `learn` has measured of each field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import exp, log
from statistics import fmean
from typing import Any, Literal, NamedTuple

from constrain.extraction.evidence import Answer
from constrain.results.record import Field
from constrain.results.values import column_of, leaves, parsed, pointer
from constrain.schema.normal_form.constants import identity
from constrain.schema.subschema import json_text

FieldPath = tuple[str, ...]
Source = Literal["encoder", "both", "language_model"]

_AGREEMENT = 1.5  # log-odds that a value gains when both give it. Their mistakes are often the same ones
_UNSURE = 0.93  # below this confidence, a field with both sources asks the language model
_SUREST = 1e-4


def log_odds(chance: float) -> float:
    return log(max(chance, _SUREST) / max(1 - chance, _SUREST))


def chance_of(odds: float) -> float:
    return round(1 / (1 + exp(-odds)), 4)


@dataclass(frozen=True)
class Calibration:
    """A straight line from the log-odds that a model gives a value to those that it is right."""

    slope: float = 1.0
    unplaced: float = 0.0  # is added for a value without a span, such as null
    shifts: Mapping[str, float] = field(default_factory=dict)  # by the field's pointer, and "" for all else

    def applied(self, own: Field, name: str) -> Field:
        if not own.confidence:
            return own
        odds = (
            self.slope * log_odds(own.confidence) + self.shifts.get(name, 0) + self.unplaced * (not own.span)
        )
        return replace(own, confidence=chance_of(odds))


class _Part(NamedTuple):
    """What one answer has for one field."""

    values: list[Any]  # one, or none if the key is left out
    fields: dict[str, Field]
    answer: Answer

    @property
    def confidence(self) -> float:
        rated = [own.confidence for own in self.fields.values() if own.confidence is not None]
        return fmean(rated) if rated else 0.0


@dataclass(frozen=True)
class Blend:
    """With "both", the language model is asked only where the encoder is unsure, and the surer one counts."""

    sources: tuple[tuple[FieldPath, Source], ...]
    encoder: Calibration = Calibration()
    language_model: Calibration = Calibration()

    @cached_property
    def in_use(self) -> set[Source]:
        return {source for _, source in self.sources}

    def with_both(self) -> "Blend":
        """In which the encoder has no field to itself."""
        both: dict[Source, Source] = {"encoder": "both"}
        return replace(self, sources=tuple((path, both.get(own, own)) for path, own in self.sources))

    def calibrated(self, answer: Answer, calibration: Calibration) -> Answer:
        fields = {at: calibration.applied(own, self.name_of(at)) for at, own in answer.fields.items()}
        return answer._replace(fields=fields)

    def name_of(self, at: str) -> str:
        """The pointer of the field that a value is in."""
        while at and at not in self._by_name:
            at = at.rpartition("/")[0]
        return at

    @cached_property
    def _by_name(self) -> dict[str, Source]:
        return {pointer(path): source for path, source in self.sources}

    def needs_more(self, own: Answer) -> bool:
        """Whether the encoder's calibrated answer needs the language model's beside it."""
        return "language_model" in self.in_use or (
            "both" in self.in_use
            and any(
                (rated.confidence or 0) < _UNSURE and self._by_name.get(self.name_of(at), "both") == "both"
                for at, rated in own.fields.items()
            )
        )

    def joined(self, own: Answer, theirs: Answer) -> Answer:
        """Of two calibrated answers. It is not yet validated."""
        data, is_complete = parsed(own.text), own.is_complete
        fields, review, alternatives = dict[str, Field](), [], dict[str, Sequence[tuple[str, float]]]()
        sides = [(answer, parsed(answer.text)) for answer in (own, theirs)]
        for path, source in self.sources:
            ours, other = (_part(answer, values, path) for answer, values in sides)
            if source == "language_model" or (source == "both" and other.confidence > ours.confidence):
                ours, other, is_complete = other, ours, is_complete and theirs.is_complete
                data = _with(data, path, ours.values, sides[1][1])
            fields |= _weighed(ours, other, path) if source == "both" else ours.fields
            review += [entry for entry in ours.answer.review if _is_in(entry.pointer, pointer(path))]
            alternatives |= {at: some for at, some in ours.answer.alternatives.items() if at in ours.fields}
            if (
                source == "both"
                and other.values not in ([], ours.values)
                and not isinstance(other.values[0], list)
            ):
                rival = json_text(other.values[0]), _against(other.confidence, ours.confidence)
                alternatives[pointer(path)] = [rival, *alternatives.get(pointer(path), ())]
        of_whole = [*own.review, *([] if is_complete else theirs.review)]
        review += [entry for entry in of_whole if not entry.pointer and entry not in review]
        return Answer(
            json_text(data), fields, review, is_complete, theirs.thinking, (), alternatives, own.mentions
        )


def _is_in(at: str, name: str) -> bool:
    return at == name or at.startswith(f"{name}/")


def _part(answer: Answer, data: Any, path: FieldPath) -> _Part:
    values, name = [data], pointer(path)
    for key in path:
        values = [value[key] for value in values if isinstance(value, dict) and key in value]
    fields = {at: own for at, own in answer.fields.items() if _is_in(at, name)}
    if not fields:  # the object that it would be in is null
        fields = {at: own for at, own in answer.fields.items() if _is_in(name, at) and not values}
    return _Part(values, fields, answer)


def _with(data: Any, path: FieldPath, values: list[Any], source: Any) -> Any:
    """With this value at the path, or without the key if there is none.

    An object that is left empty becomes null if it is null in `source`, the data that the value comes from.
    """
    if not path:
        return values[0]
    members, key = data if isinstance(data, dict) else {}, path[0]
    if not values and key not in members:
        return data
    if not values and len(path) == 1:
        rest = {other: value for other, value in members.items() if other != key}
        return None if source is None and not any(leaves(rest)) else rest
    inner = source.get(key, {}) if isinstance(source, dict) else source
    return members | {key: _with(members.get(key), path[1:], values, inner)}


def _weighed(ours: _Part, other: _Part, path: FieldPath) -> dict[str, Field]:
    """Each value is surer if the other has it too, and less sure if that has something else."""
    own, theirs = (
        {at: identity(value) for at, value in leaves(next(iter(part.values), None), path)}
        for part in (ours, other)
    )
    given = {(column_of(at), value): pointer(at) for at, value in theirs.items()}
    twins = {pointer(at): given.get((column_of(at), value)) for at, value in own.items()}
    filled, weighed = {*map(pointer, theirs)}, {}
    for at, rated in ours.fields.items():
        twin = twins.get(at, None if at in filled else at)  # a null, or a list, agrees with one
        chance, rival = rated.confidence or 0, other.fields.get(twin or at, Field(None, None)).confidence
        if rival is not None and twin:
            chance = chance_of(max(log_odds(chance), log_odds(rival)) + _AGREEMENT)
        else:
            chance = _against(chance, other.confidence if rival is None else rival)
        weighed[at] = replace(rated, confidence=chance)
    return weighed


def _against(chance: float, rival: float) -> float:
    """That this is right and its rival is not, given that they differ."""
    return round(chance * (1 - rival) / max(1 - chance * rival, _SUREST), 4)
