"""How a record stands under each of its rules, given what its document prints."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum
from typing import Any, NamedTuple

from constrain.documents.page_model import Span
from constrain.extraction.draft import Draft
from constrain.extraction.rules.arithmetic import Outcome, Values, has_fraction
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.explaining import Explainer
from constrain.extraction.rules.page import Page, Printed, item_of
from constrain.extraction.rules.roles import role_of_field
from constrain.extraction.rules.syntax import Comparison, Key, Over, Rule, operands_of
from constrain.results.values import Path
from constrain.schema.normal_form.shapes import Null


class Standing(IntEnum):
    FAILS = 0
    SHORT = 1  # the page's lines add up, and the list lacks some of them
    UNKNOWN = 2
    EXPLAINED = 3  # the page prints what makes up the difference
    HOLDS = 4
    TELLING = 5  # it holds, and would hardly do so by chance


class Finding(NamedTuple):
    rule: Rule
    scope: Path
    standing: Standing
    outcomes: Sequence[Outcome]  # of the alternatives that apply


class Audit:
    def __init__(self, book: RuleBook, draft: Draft, has_data: bool) -> None:
        """`has_data` says that the document came with an e-invoice or a QR code."""
        self._has_data = has_data
        self.draft, self.root, self.page = draft, book.root, Page(draft)
        self.values, self.explainer = Values(draft.data, self.page.has_cents), Explainer(self.page)
        self.applied, self.rules = book.applied_to(draft.data), defaultdict[Path, list[Rule]](list)
        for rule, scope in self.applied:
            self.rules[scope].append(rule)
        self.contested: dict[Path, Decimal | str] = {}  # the printed value that each changed value had before
        self._findings: dict[tuple[Rule, Path], Finding] = {}
        self._numbers: dict[Path, list[Printed]] = {}
        self._labelled: dict[Path, list[Printed]] = {}

    def change(self, path: Path, value: Any, confidence: float, span: Span | None) -> None:
        self.draft.set(path, value, confidence, span)
        if isinstance(value, Decimal) and not span:
            self.draft.flag(path, "computed")
        self.values.note(path)
        self.page.spans.pop(path, None)
        self.page.spans |= {path: span} if span else {}
        for scope in (path[:depth] for depth in range(len(path))):
            for rule in self.rules[scope]:
                self._findings.pop((rule, scope), None)

    def is_exact(self, path: Path) -> bool:
        return self._has_data and self.draft.field(path).confidence == 1

    def takes(self, path: Path, value: Any) -> bool:
        node = self.root.at(path)
        return (
            Null() in node.shapes
            if value is None
            else not (isinstance(value, Decimal) and node.is_integer and has_fraction(value))
        )

    def role(self, path: Path) -> str | None:
        return role_of_field(str(path[-1]), self.root.at(path).description)

    def is_labelled(self, path: Path, span: Span) -> bool:
        """Whether the words before a number name this field. In a row, none do."""
        if item_of(path) in self.page.rows or not (own := self.role(path)):
            return False
        return own == (printed := self.page.role(span)) or {own, printed} == {"total", "due"}

    def numbers(self, path: Path) -> list[Printed]:
        """Those that the value could be."""
        if (item := item_of(path)) not in self._numbers:
            self._numbers[item] = [own for own in self.page.near(item) if not self.page.is_percent(own)]
        return self._numbers[item]

    def labelled(self, path: Path) -> list[Printed]:
        if path not in self._labelled:
            amounts = filter(self.page.is_amount, self.numbers(path))
            self._labelled[path] = [number for number in amounts if self.is_labelled(path, number.span)]
        return self._labelled[path]

    def keys(self, comparison: Comparison, scope: Path) -> list[Path]:
        """The values that it names outside a sum."""
        return [*dict.fromkeys(scope + key.path for key in operands_of(comparison) if isinstance(key, Key))]

    def is_telling(self, scope: Path) -> bool:
        return any(self.finding(rule, scope).standing == Standing.TELLING for rule in self.rules[scope])

    def fails(self, scope: Path) -> bool:
        return any(self.finding(rule, scope).standing == Standing.FAILS for rule in self.rules[scope])

    def finding(self, rule: Rule, scope: Path) -> Finding:
        if self.values.is_trying:
            return self._finding(rule, scope)
        if (rule, scope) not in self._findings:
            self._findings[rule, scope] = self._finding(rule, scope)
        return self._findings[rule, scope]

    def _finding(self, rule: Rule, scope: Path) -> Finding:
        judged = [(option, self.values.judge(option, scope)) for option in rule.alternatives]
        outcomes = [outcome for _, outcome in judged if outcome]
        if holding := [outcome for outcome in outcomes if outcome.holds]:
            standing = Standing.TELLING if any(outcome.is_telling for outcome in holding) else Standing.HOLDS
        elif not outcomes or any(option.operator != "~=" and not outcome for option, outcome in judged):
            standing = Standing.UNKNOWN
        else:
            standing = max(self._failure(outcome, scope) for outcome in outcomes)
        return Finding(rule, scope, standing, outcomes)

    def _failure(self, outcome: Outcome, scope: Path) -> Standing:
        comparison, page, explainer = outcome.comparison, self.page, self.explainer
        base = self.values.of(comparison.left[:1], scope)
        if comparison.operator != "~=" or not base:
            return Standing.FAILS
        keys = self.keys(comparison, scope)
        if all(map(self.is_exact, keys)) and keys:  # data has allowances and charges that no page need show
            return Standing.UNKNOWN
        used = [abs(value) for value in map(self.values.at, keys) if isinstance(value, Decimal)]
        if scope in page.rows:
            texts = [
                span
                for key, own in self.draft.value(scope).items()
                if isinstance(own, str) and (span := page.spans.get((*scope, key)))
            ]
            spare = (own for own in page.near(scope) if own.value not in used or page.is_percent(own))
            others = [
                own
                for own in spare
                if page.is_percent(own) or not any(start <= own.span[0] < end for start, end in texts)
            ]
            left = self.values.of(comparison.left, scope) or base
            is_explained = explainer.within_row(outcome, left.value, used[0] if used else Decimal(1), others)
            return Standing.EXPLAINED if is_explained else Standing.FAILS
        lines = [page.line_of(page.spans[path]) for path in keys if path in page.spans]
        has_list = any(isinstance(operand, Over) for operand in operands_of(comparison))
        roles = {self.role(path) for path in keys if self.values.at(path)}
        if explainer.by_amounts(outcome, used, lines, has_list) or explainer.by_rate(
            outcome, base.value, roles
        ):
            return Standing.EXPLAINED
        if has_list and explainer.by_skipped_lines(outcome, used, max(lines, default=0)):
            return Standing.SHORT
        return Standing.UNKNOWN if has_list and base.nulls else Standing.FAILS
