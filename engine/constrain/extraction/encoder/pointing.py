"""Running the network on some documents, down to the few likeliest candidates for each value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from constrain.extraction.encoder.columns import Key
from constrain.extraction.encoder.head import Choices, Scores
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.words import Place

_STARTS, _LENGTHS = 8, 4  # the likeliest, of which candidates are made
_UNLIKELY, _IS_ANCHOR = 1e-4, 0.4
_BATCH_WORDS = 4096  # with the padding


class Cell(NamedTuple):
    """The probabilities for one value."""

    null: float
    places: list[tuple[Place, float]]
    constants: list[tuple[Any, float]]


class Row(NamedTuple):
    """The record outside its lists, or an item."""

    anchor: int
    chance: float  # that it is an item
    cells: dict[int, Cell]  # by column


class Pointed(NamedTuple):
    rows: dict[Key, list[Row]]  # by table, in the document's order
    completeness: dict[Key, float]  # by table: the chance that it lacks no item


@torch.inference_mode()
def pointed_at(network: Pointer, passages: Sequence[Passage]) -> list[Pointed]:
    found: dict[int, Pointed] = {}
    waiting = sorted(range(len(passages)), key=lambda at: -len(passages[at].words))
    while waiting:
        count = max(_BATCH_WORDS // len(passages[waiting[0]].words), 1)
        batch, waiting = waiting[:count], waiting[count:]
        found |= dict(zip(batch, _of_batch(network, [passages[at] for at in batch]), strict=True))
    return [found[at] for at in range(len(passages))]


def _of_batch(network: Pointer, batch: Sequence[Passage]) -> list[Pointed]:
    form, scores = network.form, network(batch, [network.reader.tokenised(own.words) for own in batch])
    records = _cells(network, scores, network.head.of_records(scores), torch.arange(len(batch)), ())
    found = [Pointed(defaultdict(list, {(): [Row(0, 1.0, cells)]}), {}) for cells in records]
    for number, table in enumerate(form.tables):
        chances = scores.anchors[..., number].sigmoid()
        is_anchor = chances > _IS_ANCHOR
        for own, rest in zip(found, (1 - chances * ~is_anchor).prod(1).tolist(), strict=True):
            own.completeness[table.key] = rest
        if anchors := is_anchor.nonzero().tolist():
            choices, documents = network.head.of_items(scores, anchors), is_anchor.nonzero()[:, 0]
            cells = _cells(network, scores, choices, documents, table.key)
            for (at, word), chance, item in zip(anchors, chances[is_anchor].tolist(), cells, strict=True):
                found[at].rows[table.key].append(Row(word, chance, item))
    return found


def _cells(
    network: Pointer, scores: Scores, choices: Choices, documents: Tensor, table: Key
) -> Iterator[dict[int, Cell]]:
    form, device = network.form, choices.begins.device
    columns = torch.tensor(members := form.members[table], dtype=torch.long, device=device)
    begins, candidates = choices.begins[..., columns].topk(min(_STARTS, choices.begins.shape[1]), 1)
    owners = torch.arange(len(documents), device=device)[:, None, None]
    firsts = choices.words.to(device)[owners, candidates]
    lengths = scores.lengths[documents.to(device)[:, None, None], firsts, columns]
    lengths, extra = lengths.topk(min(_LENGTHS, lengths.shape[3]), 3)
    chances = (begins[..., None] + lengths).exp()
    kept = (chances > _UNLIKELY).nonzero(as_tuple=True)
    found = [
        {column: Cell(nulls[column], [], []) for column in members} for nulls in choices.nulls.exp().tolist()
    ]
    entries = (kept[0], kept[2], firsts[kept[:3]], extra[kept], chances[kept])
    for owner, member, first, more, chance in zip(*(entry.tolist() for entry in entries), strict=True):
        found[owner][members[member]].places.append((Place(first, first + more), chance))
    for cells, plain, odds in zip(
        found, choices.constants.exp().tolist(), choices.constants.sigmoid().tolist(), strict=True
    ):
        for (column, value), chance, in_set in zip(form.constants, plain, odds, strict=True):
            if column in cells:
                cells[column].constants.append(
                    (value, in_set if form.columns[column].kind == "set" else chance)
                )
        yield cells
