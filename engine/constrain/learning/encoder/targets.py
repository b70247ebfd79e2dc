"""What the network should say of one document, and how far it is from that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from constrain.extraction.encoder.columns import Form, Key
from constrain.extraction.encoder.head import Choices, Head, Scores
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.reader import States
from constrain.extraction.encoder.words import Place
from constrain.learning.encoder.placing import Placed
from constrain.results.values import Path, column_of
from constrain.schema.normal_form.constants import identity

_INSIDE_WEIGHT = 0.5  # of the words' own marks, beside the values
_UNKNOWN = -1.0  # in place of a 0 or a 1


class _Value(NamedTuple):
    """Any of its places is right, and so are its constants. With neither, it is null."""

    column: int
    places: Sequence[Place]
    constants: Sequence[int]


class _Owner(NamedTuple):
    anchor: int
    values: list[_Value]


class Lesson(NamedTuple):
    passage: Passage
    owners: dict[Key, list[_Owner]]  # by table
    marks: NDArray[np.float32]  # by word: whether it is inside each column's value, and each table's anchor


def lesson_of(document: Placed, form: Form) -> Lesson:
    known, count = document.known, len(form.columns)
    marks = np.zeros((len(document.passage.words), count + len(form.tables)), np.float32)
    constants = {(column, identity(value)): number for number, (column, value) in enumerate(form.constants)}

    def values(table: Key, owner: Path, near: dict[Path, list[Place]]) -> Iterator[_Value]:
        for number in form.members[table]:
            column = form.columns[number]
            path: Path = (*owner, *column.key[len(table) :])  # type: ignore[arg-type]
            paths = [at for at in document.values if at[:-1] == path] if column.kind == "set" else [path]
            listed = [constants.get((number, identity(document.values.get(at)))) for at in paths]
            places = near.get(path, []) if document.kinds.get(path) == column.kind else []
            places = [place for place in places if place.last - place.first < column.longest]
            value = _Value(number, places, [constant for constant in listed if constant is not None])
            if not all(map(known.knows, [(*path, -1), *paths])) or (
                path in document.values and not (places or value.constants)
            ):
                marks[:, number] = np.where(marks[:, number] == 0, _UNKNOWN, marks[:, number])
                continue
            for first, last in places:
                own = marks[first : last + 1, number]
                own[own < 1] = 1 if len(places) == 1 else _UNKNOWN
            yield value

    owners: dict[Key, list[_Owner]] = {(): [_Owner(0, [*values((), (), document.places)])]}
    for number, table in enumerate(form.tables, count):
        members, items = (
            document.members(table.key),
            document.items(table.key, form.columns[table.anchor].key),
        )
        is_open = any(
            column_of(path) == table.key[: len(path)] and (path[-1:] == (-1,) or len(path) < len(table.key))
            for path in known.unknown
        )
        if len(items) < len(members) or is_open:  # any word may be the anchor of an item that has no place
            marks[:, [number, *form.members[table.key]]] = _UNKNOWN
        if not table.repeats:  # nor is it wrong to find a value where it comes again
            for first, last in (place for paths in members.values() for place in document.places[paths[0]]):
                marks[first, number] = marks[first : last + 1, table.anchor] = _UNKNOWN
        owners[table.key] = [
            _Owner(item.anchor, [*values(table.key, item.path, item.places)]) for item in items
        ]
        for owner in owners[table.key]:
            marks[owner.anchor, number] = 1 if owner.values else _UNKNOWN
    return Lesson(document.passage, owners, marks)


def loss_of(head: Head, lessons: Sequence[Lesson], states: States) -> Tensor:
    """The sum over all their values."""
    scores = head.scores([lesson.passage for lesson in lessons], states)
    marks = [torch.from_numpy(lesson.marks) for lesson in lessons]
    wanted = pad_sequence(marks, batch_first=True, padding_value=_UNKNOWN).to(scores.inside.device)
    given = torch.cat([scores.inside, scores.anchors], 2)
    weights = torch.cat(
        [torch.full([scores.inside.shape[2]], _INSIDE_WEIGHT), torch.ones(scores.anchors.shape[2])]
    )
    loss = functional.binary_cross_entropy_with_logits(
        given, wanted.clamp(min=0), (wanted >= 0) * weights, reduction="sum"
    )
    for table in head.form.members:
        owners = [(at, owner) for at, lesson in enumerate(lessons) for owner in lesson.owners[table]]
        if table and owners:
            choices = head.of_items(scores, [(at, owner.anchor) for at, owner in owners])
        elif owners:
            choices = head.of_records(scores)
        loss = loss + (_surprise(head.form, scores, choices, owners) if owners else 0)
    return loss


def _surprise(form: Form, scores: Scores, choices: Choices, owners: Sequence[tuple[int, _Owner]]) -> Tensor:
    places, constants, nulls, in_sets, count = [], [], [], [], 0
    reach = choices.words.shape[1] // 2
    for row, (document, (anchor, values)) in enumerate(owners):
        for column, own, listed in values:
            if form.columns[column].kind == "set":
                in_sets += [
                    (row, at, 1 if at in listed else -1)
                    for at, (of, _) in enumerate(form.constants)
                    if of == column
                ]
                continue
            shift = reach - anchor if None in form.columns[column].key else 0
            within = [place for place in own if 0 <= place.first + shift < choices.words.shape[1]]
            places += [
                (count, row, first + shift, column, document, first, last - first) for first, last in within
            ]
            constants += [(count, row, constant) for constant in listed]
            nulls += [] if own or listed else [(count, row, column)]
            count += bool(within or listed or not own)

    def by_entry(rows: Sequence[tuple[int, ...]], width: int) -> Tensor:
        return torch.tensor(rows, dtype=torch.long, device=scores.sizes.device).reshape(-1, width).T

    at, constant, null, in_set = (
        by_entry(places, 7),
        by_entry(constants, 3),
        by_entry(nulls, 3),
        by_entry(in_sets, 3),
    )
    right = [
        choices.begins[at[1], at[2], at[3]] + scores.lengths[at[4], at[5], at[3], at[6]],
        choices.constants[constant[1], constant[2]],
        choices.nulls[null[1], null[2]],
    ]
    chances = torch.cat(right)
    numbers = torch.cat([at[0], constant[0], null[0]])
    best = chances.new_zeros(count).scatter_reduce(0, numbers, chances.detach(), "amax", include_self=False)
    together = best + chances.new_zeros(count).index_add(0, numbers, (chances - best[numbers]).exp()).log()
    return -together.sum() - functional.logsigmoid(choices.constants[in_set[0], in_set[1]] * in_set[2]).sum()
