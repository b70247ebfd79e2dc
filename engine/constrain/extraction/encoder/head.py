"""The part of the network that belongs to one form. It scores each column's places and constants."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from constrain.extraction.encoder.columns import Form
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.reader import States
from constrain.extraction.encoder.words import GLUED

NEVER = -1e4  # a score. Minus infinity would make gradients that are not numbers
# A link's score depends on the lines, the other items and the words between an anchor and a value.
LINES, ITEMS = 5, 2  # more of them count as this many
DISTANCES = torch.tensor([-48, -24, -12, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 24, 48]) - 0.5
PACE = 10  # some weights are few and have far to go, so they are kept this much smaller and learn faster

_INSIDE_A_WORD = -3.0


class Scores(NamedTuple):
    """Of a batch of documents, as [document, word, ...]."""

    begins: Tensor  # by column: that of all the places that begin here, together
    lengths: Tensor  # by column and length: the log-probability of each of those places among them
    inside: Tensor  # by column
    anchors: Tensor  # by table
    constants: Tensor  # by constant: how far the word speaks for it
    leanings: Tensor  # by the lines and items between them: how far the word leans to an anchor
    overall: Tensor  # as [document, constant]: how far the whole text speaks for it
    lines: Tensor
    sizes: Tensor  # words, by document


class Choices(NamedTuple):
    """Log-probabilities for each of some records or items."""

    words: Tensor  # as [owner, candidate]: the words within its reach
    begins: Tensor  # as [owner, candidate, column]
    constants: Tensor  # as [owner, constant]. A set's are log-odds
    nulls: Tensor  # as [owner, column]


class Head:
    """`learning.encoder.primer` makes the weights, and says what each is."""

    def __init__(self, form: Form, weights: Mapping[str, Tensor]) -> None:
        self.form, self._weights, self._device = form, weights, weights["words"].device
        longest = self._tensor([max(column.longest, 1) for column in form.columns])
        self._too_long = NEVER * (torch.arange(int(longest.max()), device=self._device) >= longest[:, None])
        self._columns = self._tensor([column for column, _ in form.constants])
        self._is_text = self._tensor([column.kind == "text" for column in form.columns])
        self._is_chosen = self._tensor([form.columns[column].kind != "set" for column, _ in form.constants])

    def _tensor(self, values: Sequence[Any]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self._device)

    def scores(self, passages: Sequence[Passage], states: States) -> Scores:
        def padded(parts: Sequence[Any], filler: float = 0.0) -> Tensor:
            rows = [torch.as_tensor(part, device=self._device) for part in parts]
            return pad_sequence(rows, batch_first=True, padding_value=filler)

        form, weights, sizes = self.form, self._weights, [len(passage.words) for passage in passages]
        outputs = functional.linear(states.words, weights["words"], weights["biases"]).float()
        parts = [*[len(form.columns)] * 3, len(form.tables), len(form.constants), len(weights["lines"])]
        starts, ends, inside, anchors, constants, leanings = padded(
            outputs.split_with_sizes(sizes)
        ).split_with_sizes(parts, 2)
        glued = [_INSIDE_A_WORD * (passage.words.gaps == GLUED).astype(np.float32) for passage in passages]
        can_begin = padded([self._beginnings(*pair) for pair in zip(passages, glued, strict=True)], NEVER)
        can_end = padded([own[1:] for own in glued], NEVER)[..., None]
        absent, longest = NEVER * (can_end <= NEVER), self._too_long.shape[1]
        # A place's score is that of its start, its end and each word inside it.
        runs = torch.stack([(ends + can_end) * self._is_text, inside])
        ends, within = functional.pad(runs, (0, 0, 0, longest - 1), value=NEVER).unfold(2, longest, 1)
        places = ends + within.cumsum(3) + self._too_long
        together, printed = places.logsumexp(3), padded([*map(self._printed, passages)])
        return Scores(
            starts + together + can_begin,
            places - together[..., None],
            inside,
            anchors + absent,
            constants + PACE * weights["printed"][self._columns] * printed + absent,
            leanings,
            functional.linear(states.overall, weights["overall"]).float(),
            padded([passage.words.lines for passage in passages]),
            self._tensor(sizes),
        )

    def _beginnings(self, passage: Passage, glued: NDArray[np.float32]) -> NDArray[np.float32]:
        """What is added to the score of each column's start at each word."""
        added = np.full((len(passage.words), len(self.form.columns)), NEVER, np.float32)
        for number, column in enumerate(self.form.columns):
            if column.kind == "text":
                added[:, number] = glued[:-1]
            elif column.longest:
                added[[*passage.readings(column.kind)], number] = 0
        return added

    def _printed(self, passage: Passage) -> NDArray[np.float32]:
        """Whether each constant is spelled out at each word."""
        found = np.zeros((len(passage.words), len(self.form.constants)), np.float32)
        for number, spelling in self.form.spellings.items():
            for match in spelling.finditer(passage.words.text):
                found[passage.words.place(match.span()).first, number] = 1
        return found

    def of_records(self, scores: Scores) -> Choices:
        words = torch.arange(scores.begins.shape[1], device=self._device).expand(len(scores.begins), -1)
        constants = scores.constants.logsumexp(1) - scores.sizes.log()[:, None] + scores.overall
        return self._choices(words, scores.begins, constants)

    def of_items(self, scores: Scores, anchors: Sequence[tuple[int, int]]) -> Choices:
        """`anchors` are those of one table, each as a document and a word."""
        documents, own = self._tensor(anchors).T[..., None]
        reach = min(self.form.reach, scores.begins.shape[1])
        distances = torch.arange(-reach, reach + 1, device=self._device)
        words = (own + distances).clamp(0, scores.begins.shape[1] - 1)
        items = torch.zeros_like(scores.lines).index_put((documents, own), torch.ones_like(own)).cumsum(1)
        lines, items = (
            (counts[documents, words] - counts[documents, own]).clamp(-most, most) + most
            for counts, most in ((scores.lines, LINES), (items, ITEMS))
        )
        between, apart = (
            lines * (2 * ITEMS + 1) + items,
            torch.bucketize(distances, DISTANCES.to(self._device)),
        )
        links = PACE * (
            functional.embedding(between, self._weights["lines"]) + self._weights["distances"][apart]
        )
        links = (
            links
            + (scores.leanings[documents, words, between] + NEVER * (words != own + distances))[..., None]
        )
        votes = scores.constants[documents, words] + links.log_softmax(1)[..., self._columns]
        return self._choices(words, scores.begins[documents, words] + links, votes.logsumexp(1))

    def _choices(self, words: Tensor, begins: Tensor, constants: Tensor) -> Choices:
        """Null has the score 0."""
        others = NEVER * (self._columns[:, None] != torch.arange(begins.shape[2], device=self._device))
        totals = functional.softplus(torch.cat([begins, constants[..., None] + others], 1).logsumexp(1))
        return Choices(
            words, begins - totals[:, None], constants - totals[:, self._columns] * self._is_chosen, -totals
        )
