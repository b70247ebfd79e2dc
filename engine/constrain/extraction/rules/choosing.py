"""Taking the likeliest values that agree."""

from collections import Counter
from decimal import Decimal
from math import exp, log

from constrain.extraction.rules.arithmetic import REMOVED
from constrain.extraction.rules.audit import Audit, Finding, Standing
from constrain.extraction.rules.moves import Change, Move, Moves, values_of
from constrain.extraction.rules.page import item_of
from constrain.extraction.rules.permission import is_contested, is_no_item, is_permitted
from constrain.extraction.rules.roles import ADJUSTMENTS, TOTALS
from constrain.extraction.rules.syntax import Key, Rule
from constrain.results.values import Path
from constrain.schema.subschema import json_text

# In natural logarithms of odds: what each standing says for the values, and what speaks against a change.
_EVIDENCE = dict(zip(Standing, (-2.0, -1.0, 0.0, 1.0, 2.0, 7.0), strict=True))
_OMISSION, _LABEL, _REMOVAL, _MISPLACED, _EXCHANGE = 1.5, 2.0, 2.0, 4.0, 2.0
_UNRATED = 0.8  # the confidence of a value that has none
_UNLISTED = 0.3  # of the doubt about a value, the share of a number that the extractor did not name
_SUREST = 0.8  # a changed value is flagged unless a rule vouches for it
_MOST_ROUNDS, _MOST_COMPARED = 3, 20


class Chooser:
    def __init__(self, audit: Audit) -> None:
        self._audit, self._draft, self._page = audit, audit.draft, audit.page
        self._changed: set[Path] = set()
        self._orders: dict[Rule, list[tuple[str, ...]] | None] = {}

    def choose(self) -> bool:
        """Changes the draft. It stops with True if a list loses an item, since other items' paths change."""
        for rule, scope in self._audit.applied:
            self._restore(rule, scope)
            for _ in range(_MOST_ROUNDS):
                gain, move = self._best_move(self._audit.finding(rule, scope))
                if gain <= 0:
                    break
                for path, change in move.items():
                    if change.value is REMOVED:
                        self._remove(path)
                        return True
                self._make(move, min(1 / (1 + exp(-gain / 2)), _SUREST))
        return False

    def _remove(self, item: Path) -> None:
        if not is_no_item(self._audit, item):
            message = (
                f"The list adds up only without {json_text(self._draft.value(item))}, which was left out."
            )
            self._draft.flag(item[:-1], "item_removed", message)
        self._draft.remove(item[:-1], [int(item[-1])])

    def _restore(self, rule: Rule, scope: Path) -> None:
        """A model may work out a total of its own, where the document prints another."""
        for path in (scope + key.path for key in rule.operands if isinstance(key, Key)):
            value = path not in self._page.spans and path not in self._changed and self._draft.value(path)
            if isinstance(value, Decimal) and self._audit.role(path) in ("net", "total"):
                printed = {own.value: Change(own.value, own.span) for own in self._audit.labelled(path)}
                if len(printed) == 1 and is_permitted(self._audit, move := {path: printed.popitem()[1]}):
                    self._make(move, _SUREST)

    def _best_move(self, finding: Finding) -> tuple[float, Move]:
        best: tuple[float, Move] = 0, {}
        if any(outcome.holds and not outcome.omitted for outcome in finding.outcomes):
            return best
        moves, seen = Moves(self._audit, finding), list[Move]()
        for search in (moves.singles, moves.doubles):
            for move in search():
                if move not in seen and self._changed.isdisjoint(move) and is_permitted(self._audit, move):
                    gain = self._gain(move) - _MISPLACED * self._is_misplaced(finding, move)
                    best = max(best, (gain, move), key=lambda pair: pair[0])
                    seen.append(move)
            if finding.standing > Standing.SHORT or (best[1] and not self._is_misplaced(finding, best[1])):
                break
        return best

    def _is_misplaced(self, finding: Finding, move: Move) -> bool:
        """A sum or a product is the same in any order, so only labels and columns tell its parts apart."""
        rule, row = finding.rule, finding.scope
        if row not in self._page.rows:
            keys = [row + key.path for key in rule.operands if isinstance(key, Key)]
            is_for = self._audit.is_labelled
            spans = ((path, span) for path, (_, span) in move.items() if span and not is_for(path, span))
            return any(
                self._audit.role(path) in ADJUSTMENTS and is_for(key, span)
                for path, span in spans
                for key in keys
            )
        if rule not in self._orders:
            rows = [own for at in range(_MOST_COMPARED) if self._audit.is_telling(own := (*row[:-1], at))]
            orders = Counter(tuple(order) for own in rows if (order := self._order(rule, own, {})))
            self._orders[rule] = [*orders.most_common(1)[0][0]] if orders else None
        order, usual = self._order(rule, row, move), self._orders[rule]
        return bool(order and usual and order != usual)

    def _order(self, rule: Rule, row: Path, move: Move) -> list[tuple[str, ...]] | None:
        """The keys of a row from left to right. None unless each has a place of its own."""
        paths = {key.path: row + key.path for key in rule.operands}
        spans = {move[at].span if at in move else self._page.spans.get(at): key for key, at in paths.items()}
        places = sorted(span for span in spans if span)
        return [spans[span] for span in places] if len(places) == len(paths) else None

    def _gain(self, move: Move) -> float:
        """How much likelier the record is with the changes, as a logarithm."""
        audit = self._audit
        scopes = {path[:depth] for path in move for depth in range(len(path))}
        touched = [(rule, own) for own in scopes for rule in audit.rules[own] if _touches(rule, own, move)]
        before = [audit.finding(*pair) for pair in touched]
        with audit.values.trying(values_of(move)):
            after = [audit.finding(*pair) for pair in touched]
        changes = [*move.values()]
        has_numbers = any(isinstance(change.value, Decimal) for change in changes)
        if has_numbers and not all(self._may_fill(path, change, after) for path, change in move.items()):
            return 0
        costs = [self._cost(path, change) for path, change in move.items()]
        is_exchange = not has_numbers and len(move) > 1  # of two parties, or of days and months
        return (
            sum(map(_evidence, after))
            - sum(map(_evidence, before))
            - (_EXCHANGE if is_exchange else sum(costs))
        )

    def _cost(self, path: Path, change: Change) -> float:
        if change.value is REMOVED:
            return _REMOVAL - self._audit.fails(path)
        own = self._draft.field(path).confidence
        own = min(max(_UNRATED if own is None else own, 0.05), 0.99)
        named = sum(chance for value, chance in self._draft.alternatives(path) if value == change.value)
        cost = log(own / max(named, (1 - own) * _UNLISTED))
        if isinstance(self._draft.value(path), str) and (change.value is None or not named):
            cost /= 2  # a model that looks for a date or a name tends to take any
        if not isinstance(change.value, Decimal):  # another reading of the same figures is as likely
            return min(cost, _EXCHANGE) if change.span and change.span == self._page.spans.get(path) else cost
        if not change.span:
            return cost
        return cost - _LABEL * self._audit.is_labelled(path, change.span)

    def _may_fill(self, path: Path, change: Change, after: list[Finding]) -> bool:
        """A null needs good evidence: the number that closes a gap may be a charge that has no key."""
        if self._draft.value(path) is not None:
            return True
        direct = [own for own in after if all(isinstance(key, Key) for key in own.rule.operands)]
        role = item_of(path) not in self._page.rows and self._audit.role(path)
        if role and change.span and not self._audit.is_labelled(path, change.span):
            after = direct if role in TOTALS and not self._page.role(change.span) else []
        return not any(map(_omissions, direct)) and any(own.standing == Standing.TELLING for own in after)

    def _make(self, move: Move, confidence: float) -> None:
        with self._audit.values.trying(values_of(move)):
            contested = {
                path: self._draft.value(path)
                for path, change in move.items()
                if is_contested(self._audit, path, change)
            }
        for path, (value, span) in move.items():
            self._audit.change(path, value, confidence, span)
            self._changed.add(path)
        self._audit.contested |= contested


def _touches(rule: Rule, scope: Path, move: Move) -> bool:
    named = [scope + operand.path for operand in rule.operands]
    return any(path[: len(own)] == own for path in move for own in named)


def _omissions(finding: Finding) -> int:
    return min((len(outcome.omitted) for outcome in finding.outcomes if outcome.holds), default=0)


def _evidence(finding: Finding) -> float:
    return _EVIDENCE[finding.standing] - _OMISSION * _omissions(finding)
