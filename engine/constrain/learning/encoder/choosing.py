"""Choosing each field's source, and calibrating both models, on documents that neither has seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from constrain.evaluation.score import Rated, rated_values
from constrain.extraction.encoder.blend import Blend, Calibration, FieldPath, Source, log_odds
from constrain.extraction.evidence import Answer
from constrain.learning.known import Known
from constrain.results.values import parsed, pointer

# How far few values may move each part of a calibration: its slope, all its shifts, one field's, and null's.
_SLOPE_SPREAD, _SHIFT_SPREAD, _FIELD_SPREAD, _UNPLACED_SPREAD = 0.3, 1.0, 0.7, 0.7
# Over the number of documents: the log-odds that an encoder is docked, since few may all be easy ones.
_WARINESS = 10.0
_ENOUGH = 50  # documents. From so many, an encoder that measures as well as the language model is as good
_CLEAR = 2.0  # standard errors
_AGREES = 0.8  # with the sure values of a model, where nobody has checked any


class Trial(NamedTuple):
    known: Known
    own: Answer  # the encoder's
    theirs: Answer | None  # the language model's, if it was asked


def chosen(
    trials: Sequence[Trial], fields: Sequence[FieldPath], beyond: Sequence[FieldPath], documents: int
) -> Blend:
    """The encoder has learned `fields` from so many `documents`. Others are `beyond` it."""
    blend = _blend(dict.fromkeys(fields, "both"), beyond)
    paired = [(known, own, theirs) for known, own, theirs in trials if theirs]
    blend = replace(
        blend,
        encoder=_calibration(blend, [(trial.known, trial.own) for trial in trials], _WARINESS / documents),
        language_model=_calibration(blend, [(known, theirs) for known, _, theirs in paired]),
    )
    if paired:
        sources = _compared(blend, paired, fields, documents, is_needed=bool(beyond))
    elif any(trial.known.is_checked for trial in trials):
        sources = dict.fromkeys(fields, "encoder")
    else:
        sources = _by_agreement(blend, trials, fields)
    return replace(blend, sources=_blend(sources, beyond).sources)


def _blend(sources: dict[FieldPath, Source], beyond: Sequence[FieldPath]) -> Blend:
    return Blend((*sources.items(), *((path, "language_model") for path in beyond)))


def _rated(known: Known, answer: Answer) -> Iterator[Rated]:
    return rated_values(known.data, parsed(answer.text), None, is_whole=True)


def _compared(
    blend: Blend,
    paired: Sequence[tuple[Known, Answer, Answer]],
    fields: Sequence[FieldPath],
    documents: int,
    is_needed: bool,
) -> dict[FieldPath, Source]:
    """The encoder alone is many times faster, so it gets every field unless that would cost accuracy."""
    errors: dict[Source, list[Counter[str]]] = {"encoder": [], "language_model": [], "both": []}
    for known, own, theirs in paired:
        both = blend.joined(
            blend.calibrated(own, blend.encoder), blend.calibrated(theirs, blend.language_model)
        )
        for counts, answer in zip(errors.values(), (own, theirs, both), strict=True):
            counts.append(
                Counter(
                    blend.name_of(pointer(rated.path))
                    for rated in _rated(known, answer)
                    if not rated.is_right
                )
            )

    def lead(one: Source, other: Source, paths: Iterable[FieldPath]) -> float:
        """How many fewer errors the one makes, in standard errors. A document's errors come together."""
        names = [*map(pointer, paths)]
        gains = [
            sum(its[name] - own[name] for name in names)
            for own, its in zip(errors[one], errors[other], strict=True)
        ]
        return sum(gains) / sqrt(1 + sum(gain**2 for gain in gains))

    # The finished encoder is better than those that were measured, which did not see all the documents.
    caution = max(1 - documents / _ENOUGH, -1)
    is_enough = lead("encoder", "language_model", fields) >= caution and not is_needed
    if is_enough and all(lead("language_model", "encoder", [path]) < _CLEAR for path in fields):
        return dict.fromkeys(fields, "encoder")

    def best(path: FieldPath) -> Source:
        if lead("language_model", "both", [path]) > _CLEAR - 0.5:
            return "language_model"
        return "encoder" if lead("encoder", "both", [path]) > 1 + caution else "both"

    return {path: best(path) for path in fields}


def _by_agreement(
    blend: Blend, trials: Sequence[Trial], fields: Sequence[FieldPath]
) -> dict[FieldPath, Source]:
    values, agreed = Counter[str](), Counter[str]()
    for known, own, _ in trials:
        for rated in _rated(known, own):
            if known.knows(rated.path) and (rated.expected, rated.got) != (None, None):
                values[name := blend.name_of(pointer(rated.path))] += 1
                agreed[name] += rated.is_right

    def falls_short(name: str) -> bool:
        return agreed[name] + sqrt(_AGREES * (1 - _AGREES) * values[name]) < _AGREES * values[name]

    return {path: "both" if falls_short(pointer(path)) else "encoder" for path in fields}


def _calibration(blend: Blend, answers: Sequence[tuple[Known, Answer]], wariness: float = 0) -> Calibration:
    """A logistic regression that stays near the model's own confidences where it has few values."""
    names, rows, outcomes = [pointer(path) for path, _ in blend.sources], [], []
    for known, answer in answers:
        # A list is wrong if it lacks an item, which has the index -1.
        paths = (rated.path for rated in _rated(known, answer) if not rated.is_right)
        wrong = {pointer(path[: path.index(-1)] if -1 in path else path) for path in paths}
        for at, own in answer.fields.items():
            if own.confidence:
                rows.append(
                    [
                        log_odds(own.confidence),
                        1,
                        not own.span,
                        *(name == blend.name_of(at) for name in names),
                    ]
                )
                outcomes.append(at not in wrong)
    if not rows:
        return Calibration()
    features, usual = np.array(rows, float), np.array([1, 0, 0, *[0] * len(names)], float)
    spreads = np.array([_SLOPE_SPREAD, _SHIFT_SPREAD, _UNPLACED_SPREAD, *[_FIELD_SPREAD] * len(names)])

    def surprise(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, strain = features @ weights, (weights - usual) / spreads
        loss = (np.logaddexp(0, odds) - odds * outcomes).sum() + (strain**2).sum() / 2
        return loss, features.T @ (special.expit(odds) - outcomes) + strain / spreads

    bounds = [(0.1, None), *[(None, None)] * (len(usual) - 1)]
    slope, shift, unplaced, *shifts = (
        optimize.minimize(surprise, usual, jac=True, bounds=bounds).x.round(3).tolist()
    )
    return Calibration(
        slope,
        unplaced,
        {name: round(shift + own - wariness, 3) for name, own in [("", 0), *zip(names, shifts, strict=True)]},
    )
