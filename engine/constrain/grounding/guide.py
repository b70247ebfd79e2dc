"""Keeping a request to the values that its document contains. This is the runtime's `Reranker`.

The guide runs beside the shared automaton and only ever narrows its mask. If it would leave no token, it
returns the mask unchanged, so validity never depends on it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log, log1p, sqrt
from typing import Any

from constrain.automaton import Vocabulary
from constrain.automaton.scanner import Mask
from constrain.grounding.candidates import Candidate, Candidates, Clues
from constrain.grounding.cells import Look
from constrain.grounding.cursor import Cursor, FieldPath, Frame, Inside
from constrain.grounding.labels import words_of
from constrain.grounding.mentions import Mentions
from constrain.grounding.tokens import TokenNode, mask_of, token_index
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_LONGEST_COPIED_TOKEN = 32  # bytes; longer tokens are runs of one character
_SHORTEST_TAKEN = 4  # bytes
_MOST_GAIN = 3.0  # nats


class Guide:
    """A shallow copy can advance without changing the original."""

    def __init__(
        self,
        root: Site,
        mentions: Mentions,
        vocabulary: Vocabulary,
        everywhere: bool,
        example_looks: Mapping[FieldPath, Sequence[Look]] | None = None,
    ) -> None:
        """It grounds only the fields that are marked verbatim, unless `everywhere` is set."""
        self._tokens, self._everywhere = token_index(vocabulary), everywhere
        self._candidates = Candidates(mentions)
        self._example_looks = example_looks or {}
        self._offers: dict[FieldPath, tuple[Site, dict[type, list[Candidate]]]] = {}
        self._taken: tuple[bytes, ...] = ()
        self._cursor = Cursor(Frame(None, root, None))

    def narrow(self, mask: Mask) -> Mask:
        cursor = self._cursor
        _, plain, others = self._tokens.split(mask, cursor.inside in (Inside.KEY, Inside.STRING))
        if cursor.inside is Inside.STRING and cursor.candidates is not None:
            plain = plain & mask_of(self._copies(), mask)
        # An end token has no bytes, and ends a bare number too.
        fitting = [*others.tokens] if others.tokens and cursor.may_end() else []
        self._collect(others, cursor, fitting)
        narrowed = plain | mask_of(fitting, mask) if fitting else plain
        return narrowed if fitting or narrowed.any() else mask

    def _collect(self, node: TokenNode, cursor: Cursor, fitting: list[int]) -> None:
        """Adds the tokens below `node` whose remaining bytes can follow `cursor`."""
        children = node.children
        for byte in (len(children) > 2 and cursor.next_bytes()) or children:
            if byte in children and (after := cursor.after(byte, self._offer)):
                fitting += children[byte].tokens
                self._collect(children[byte], after, fitting)

    def _copies(self) -> list[int]:
        """The tokens that go on with some candidate."""
        done = len(self._cursor.text)
        ahead = {
            one.data[one.start + done : min(one.start + done + _LONGEST_COPIED_TOKEN, one.ends[-1])]
            for one in self._cursor.candidates or ()
        }
        return [token for text in ahead for token in self._tokens.beginning(text)]

    def advance(self, data: bytes) -> None:
        for byte in data:
            cursor = self._cursor
            after = cursor.after(byte, self._offer) or cursor.freed().after(byte, lambda _: {})
            assert after
            is_closed = cursor.inside is Inside.STRING and after.inside is Inside.STRUCTURE
            if is_closed and len(cursor.text) >= _SHORTEST_TAKEN and None not in cursor.frame.path:
                self._taken += (cursor.text,)
            self._cursor = after

    def rerank(self, scores: Mapping[int, float]) -> dict[int, float]:
        """Takes the layout's cost of the best candidate that each token leads to off its score."""
        cursor = self._cursor
        leads = {token: self._leads_to(self._tokens.spellings[token]) for token in scores}
        is_first = (
            cursor.inside is Inside.STRING
            and not cursor.text
            and any(one.cost for one in cursor.candidates or ())
        )
        gains = _with_later_lines(scores, leads) if is_first else {}

        def worth(token: int) -> float:
            if not (found := leads[token]):
                return scores[token]
            # A token that would begin many values says less about each.
            spread = log(len(found)) / 2 if is_first else 0.0
            return scores[token] - spread - min([one.cost - gains.get(one.start, 0) for one in found])

        return {token: worth(token) for token in scores}

    def _leads_to(self, data: bytes) -> list[Candidate]:
        """The candidates that are left after these bytes. If the value ends, with the cost of that."""
        cursor = self._cursor
        for byte in data:
            after = cursor.after(byte, self._offer)
            if not after or (cursor.candidates and not after.candidates):
                break
            cursor = after
        else:
            if data:
                return cursor.candidates or []
        return [
            one._replace(cost=one.cost + one.end_cost(one.start + len(cursor.text))) if one.end_cost else one
            for one in cursor.complete()
        ]

    def _offer(self, frame: Frame) -> dict[type, list[Candidate]]:
        site, path = frame.next_site, frame.path
        if path not in self._offers or self._offers[path][0] is not site:
            self._offers[path] = site, self._find(site, path)
        offer = self._offers[path][1]
        # A value that must be written is left free if the document has no candidate of any of its types.
        can_be_left_out = isinstance(frame.key, int)
        return offer if can_be_left_out or any(offer.get(type(s), True) for s in site.shapes) else {}

    def _find(self, site: Site, path: FieldPath) -> dict[type, list[Candidate]]:
        found, name = self._candidates, words_of(path[-1] or "") if path else []
        is_date = (name[-1:] == ["date"] or name[:2] == ["date", "of"]) and "time" not in name
        find = {String: found.printed_dates if is_date else found.strings, Number: found.numbers}
        kinds = site.copied if self._everywhere or site.mark else frozenset()
        offer: dict[type, list[Candidate]] = {
            kind: each(site) for kind, each in find.items() if kind in kinds
        }
        if None in path:  # the items of a list share their lines, so the layout says little about them
            return offer
        clues = Clues(name, self._example_looks.get(path, ()), self._taken)
        weigh: dict[type, Any] = {String: found.weighed_strings, Number: found.weighed_numbers}
        return {kind: weigh[kind](candidates, clues) for kind, candidates in offer.items()}


def _with_later_lines(scores: Mapping[int, float], leads: Mapping[int, list[Candidate]]) -> dict[int, float]:
    """For each start, what it gains from first tokens that point at a later line of the same value."""
    own: dict[int, float] = defaultdict(float)
    later: dict[int, float] = defaultdict(float)
    best = max(scores.values())
    for token, candidates in leads.items():
        for one in candidates:
            share = exp(max(scores[token] - best, -50)) / sqrt(len(candidates))
            own[one.start] += share
            if one.head is not None:
                later[one.head] += share
    return {start: min(log1p(later[start] / own[start]), _MOST_GAIN) for start in own.keys() & later.keys()}
