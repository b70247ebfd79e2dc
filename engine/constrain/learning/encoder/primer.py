"""The weights that a form's head starts from. They are made from the names and descriptions of its fields."""

from collections.abc import Sequence
from typing import get_args, get_type_hints

import torch
from torch import Tensor, nn
from torch.nn import functional

from constrain.extraction.encoder.columns import Column, Form, Key, first_of
from constrain.extraction.encoder.head import DISTANCES, ITEMS, LINES, PACE
from constrain.extraction.mentions.labels import words_of
from constrain.runtime.model.text_encoder import TextEncoder
from constrain.schema.verbatim import SchemaNode

_KINDS = get_args(get_type_hints(Column)["kind"])
_HIDDEN, _LONGEST_NAME = 512, 48  # features, and tokens
_PRIORS = (-3.0, 0.0, -1.0, -3.0, 0.0)  # of a start, an end, a word inside, an anchor and a constant
_COMMON = ("name", "date", "number", "type", "amount", "address", "yes", "no", "other", "description")


class Meanings:
    """What the base encoder makes of short texts, less what all such texts have in common."""

    def __init__(self, encoder: TextEncoder) -> None:
        self._encoder, self._known = encoder, dict[str, Tensor]()
        self._common = self._computed(_COMMON).mean(0)

    def of(self, texts: Sequence[str]) -> Tensor:
        if missing := [*{*texts} - self._known.keys()]:
            own = functional.layer_norm(self._computed(missing) - self._common, self._common.shape)
            self._known |= dict(zip(missing, own, strict=True))
        return torch.stack([self._known[text] for text in texts])

    @torch.no_grad()
    def _computed(self, texts: Sequence[str]) -> Tensor:
        ids = [self._encoder.tokens(f"{text}.").ids[:_LONGEST_NAME] for text in texts]
        overall: Tensor = self._encoder(self._encoder.embeddings(ids), [*map(len, ids)])[1]
        return overall

    def of_form(self, form: Form, root: SchemaNode) -> Tensor:
        """For each column and then each constant: its own meaning, beside that of what it belongs to."""
        names = [_names(column.key, root) for column in form.columns]
        values = [(str(value).replace("_", " "), names[column][0]) for column, value in form.constants]
        return self.of([text for pair in (*names, *values) for text in pair]).reshape(
            len(names) + len(values), -1
        )


def _names(key: Key, root: SchemaNode) -> tuple[str, str]:
    *outer, own = [" ".join(words_of(part)) for part in key if part is not None] or [""]
    named = key[: max((depth for depth, part in enumerate(key, 1) if part is not None), default=0)]
    description = root.at(first_of(named)).description
    return f"{own}: {description}" if description else own, " ".join(outer)


class Primer(nn.Module):
    """Until it is trained, it gives every column the same weights."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden, self.kinds = nn.Linear(2 * width, _HIDDEN), nn.Embedding(2 * len(_KINDS), _HIDDEN)
        # A bias and weights for each of the five in _PRIORS, and for a constant in the whole text's state.
        self.roles = nn.Linear(_HIDDEN, 6 * (width + 1))
        lines, items = torch.cartesian_prod(
            torch.arange(-LINES, LINES + 1.0), torch.arange(-ITEMS, ITEMS + 1.0)
        ).T
        self.leanings = nn.Parameter(torch.zeros(len(lines), width + 1))
        # A value is near its anchor, with no other item between them. The second column is the anchor's own.
        near = -lines.abs() - (lines < 0) * 1 - items.abs() * (1 + 2 * (lines != 0))
        self.lines = nn.Parameter(near[:, None].repeat(1, 2) / PACE)
        self.distances = nn.Parameter(torch.zeros(len(DISTANCES) + 1, 2))
        self.distances.data[torch.bucketize(0, DISTANCES), 1] = 8 / PACE
        self.printed = nn.Parameter(torch.tensor(3 / PACE))
        for weight in (self.kinds.weight, self.roles.weight, self.roles.bias):
            nn.init.zeros_(weight)

    def forward(self, forms: Sequence[Form], meanings: Sequence[Tensor]) -> list[dict[str, Tensor]]:
        columns = (
            column
            for form in forms
            for column in (*form.columns, *(form.columns[at] for at, _ in form.constants))
        )
        kinds = [2 * _KINDS.index(column.kind) + (None in column.key) for column in columns]
        hidden = functional.gelu(self.hidden(torch.cat([*meanings])) + self.kinds.weight[kinds])
        roles = self.roles(hidden).float().unflatten(1, (6, -1)) / _HIDDEN**0.5
        return [*map(self._weights, forms, roles.split([*map(len, meanings)]))]

    def _weights(self, form: Form, roles: Tensor) -> dict[str, Tensor]:
        count, anchors = len(form.columns), [table.anchor for table in form.tables]
        parts = [*roles[:count, :3].unbind(1), roles[anchors, 3], roles[count:, 4], self.leanings / PACE]
        priors = [prior for prior, part in zip((*_PRIORS, 0.0), parts, strict=True) for _ in part]
        words, is_anchor = torch.cat(parts), [int(number in anchors) for number in range(count)]
        return {
            "words": words[:, 1:],
            "biases": words[:, 0] + words.new_tensor(priors),
            "overall": roles[count:, 5, 1:],
            "lines": self.lines[:, is_anchor],
            "distances": self.distances[:, is_anchor],
            "printed": self.printed.expand(count),
        }
