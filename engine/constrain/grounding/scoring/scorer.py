"""The scorer: a weighted sum of each option's features, and a softmax over a field's options."""

import json
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from math import log
from typing import NamedTuple

import numpy as np

from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.slots import Claim, Option, Slot
from constrain.grounding.scoring.starts import start_table
from constrain.grounding.scoring.table import Table
from constrain.grounding.scoring.values import is_from_schema, value_table, with_rivals

_ROUNDS = 3  # in which the fields of a group give way to each other
_SLIGHTEST_CLAIM = 0.01
_CLEARLY = log(0.95)
_MARKS = re.compile(r"((?<=\w)[+#-]+\Z)|[\W_]")  # except those that make "C++" or "BBB-" another value


class Verdict(NamedTuple):
    """The chance of each option of a slot. What they leave is the chance that the value is none of them."""

    slot: Slot
    chances: Column
    absent: float

    def best(self, noise: Column | float = 0.0, sharpness: float = 1.0) -> tuple[Option | None, float]:
        """The likeliest option, or None if absence is likelier than all of them together. And its chance.

        `noise` has a row for absence too.
        """
        if (wanted := self._clearly_wanted()) is not None:
            return self.slot.options[wanted], float(self.chances[wanted])
        with np.errstate(divide="ignore"):
            scores = np.log([*self._by_value(), self.absent]) * sharpness + noise
            lead = np.log(self.chances.sum() / max(self._by_value().max(initial=0), 1e-300)) * sharpness
        if not self.slot.options or (self.slot.may_be_absent and scores[-1] >= scores[:-1].max() + lead):
            return None, self.absent
        return self.best_present(scores[:-1])

    def _clearly_wanted(self) -> int | None:
        """No list of spellings is complete, so a model that is sure of a value of its own gets it."""
        for at, option in enumerate(self.slot.options):
            if option.start is None and option.copied >= _CLEARLY and not is_from_schema(self.slot, option):
                value = json.loads(option.value, parse_float=Decimal, parse_int=Decimal)
                return None if any(self.slot.sheet.page.mentions.spans(value)) else at
        return None

    def best_present(self, scores: Column | None = None) -> tuple[Option | None, float]:
        if not self.slot.options:
            return None, 0.0
        totals = self._by_value()
        scores = totals if scores is None else scores
        best = int(np.argmax(np.where(scores == scores.max(), self.chances, -1)))
        return self.slot.options[best], float(totals[best])

    def _by_value(self) -> Column:
        """For each option, the chance of its value at any place. A row is known by its place, though."""
        options, page = self.slot.options, self.slot.sheet.page
        is_row = self.slot.role == "row"
        keys = [
            (essence(one.value), is_row and one.span and page.line_number(one.span[0])) for one in options
        ]
        totals = dict.fromkeys(keys, 0.0)
        for key, chance in zip(keys, self.chances.tolist(), strict=True):
            totals[key] += chance
        return np.array([totals[key] for key in keys])


class Scorer(NamedTuple):
    start_weights: Mapping[str, float]
    value_weights: Mapping[str, float]

    def starts(self, group: Sequence[Slot]) -> list[Column]:
        """For each slot, the log-chance of each candidate, and then of absence."""
        return [start_table(slot, group).log_chances(self.start_weights) for slot in group]

    def settle(self, group: Sequence[Slot], starts: Sequence[Column]) -> tuple[list[Verdict], list[Table]]:
        """Decides the slots together, so that one span does not serve them all. Also gives the features."""
        own = [value_table(slot, chances) for slot, chances in zip(group, starts, strict=True)]
        tables = list(own)
        verdicts = [self._verdict(slot, table) for slot, table in zip(group, own, strict=True)]
        chances = [verdict.chances for verdict in verdicts]
        for _ in range(_ROUNDS if len(group) > 1 else 1):
            claims = list(map(_claims, group, chances))
            for at, slot in enumerate(group):
                others = [claim for other, some in enumerate(claims) if other != at for claim in some]
                tables[at] = with_rivals(own[at], slot, [*slot.claims, *others])
                verdicts[at] = self._verdict(slot, tables[at])
            # Half of the old claims stay. Otherwise two fields would both give way, and then both come back.
            chances = [(old + verdict.chances) / 2 for old, verdict in zip(chances, verdicts, strict=True)]
        return verdicts, tables

    def _verdict(self, slot: Slot, table: Table) -> Verdict:
        chances = np.exp(table.log_chances(self.value_weights))
        return Verdict(slot, chances[:-2], float(chances[-2]))


def _claims(slot: Slot, chances: Column) -> list[Claim]:
    likely = (
        (slot.options[at].span, float(chances[at])) for at in np.flatnonzero(chances > _SLIGHTEST_CLAIM)
    )
    return [Claim(span, chance, slot.part) for span, chance in likely if span]


@lru_cache(maxsize=4096)
def essence(value: bytes) -> object:
    """Two values with the same essence count as one: texts that differ only in case, spaces and marks."""
    found = json.loads(value or "null")
    if isinstance(found, str):
        return _MARKS.sub(r"\1", found).casefold() or found
    return value if isinstance(found, list | dict) else found


@cache
def fitted_scorer() -> Scorer:
    return Scorer(**json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))
