"""Vouching for the values that agree, and flagging those that do not."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from constrain.extraction.rules.arithmetic import Outcome
from constrain.extraction.rules.audit import Audit, Finding, Standing
from constrain.extraction.rules.page import item_of
from constrain.extraction.rules.roles import DEDUCTIONS
from constrain.extraction.rules.syntax import Terms
from constrain.results.values import Path

# By what a rule that holds multiplies the odds that a value is right.
_TELLING, _PLAIN = 40.0, 6.0
_SUREST = 0.9999  # only data is certain
_SETTLED = ("conflict", "ambiguous_number")
_NEGATED = {"=": "≠", "~=": "≠", "!=": "=", "<": "≥", "<=": ">", ">": "≤", ">=": "<"}


def pass_verdicts(audit: Audit) -> None:
    findings, draft = [audit.finding(*pair) for pair in audit.applied], audit.draft
    support = _support(audit, findings)
    for finding in findings:
        if finding.standing == Standing.FAILS or _wrongly_omits_tax(audit, finding):
            _flag(audit, finding, support)
            support.pop(finding.scope[:-1], None)  # the cells of its list may have slipped between rows
        for path in (
            _paths(audit, finding.outcomes[0], finding.scope) if finding.standing == Standing.SHORT else ()
        ):
            if isinstance(draft.value(path), list):
                draft.flag(path, "rows_missing", _message(audit, finding))
    for path, factor in support.items():
        _vouch(audit, path, factor)
    for path, other in audit.contested.items():
        if isinstance(other, Decimal):
            draft.flag(path, "conflict", f"The document also has {other:f}, which does not add up.")
        else:
            draft.flag(path, "conflict", f"The model read {other!r}, which breaks a rule.")


def _has_lost_its_sign(audit: Audit, path: Path) -> bool:
    """A credit note adds up just as well without its signs, and would be booked as a bill."""
    is_in_doubt = "ambiguous_number" in audit.draft.reasons(path) and audit.role(path) not in DEDUCTIONS
    return is_in_doubt and path in audit.page.spans and audit.page.has_minus(audit.page.spans[path])


def _has_rival(audit: Audit, path: Path) -> bool:
    """Whether the page gives this field's name to another amount only.

    Net and tax add up in either order, and so do the amounts of one tax rate among several.
    """
    page, value = audit.page, audit.values.at(path)
    if item_of(path) or path not in page.spans or audit.role(path) not in ("net", "total"):
        return False
    if any(audit.is_labelled(path, span) for span in page.places(page.spans[path])):
        return False
    return isinstance(value, Decimal) and any(abs(own.value) > abs(value) for own in audit.labelled(path))


def _wrongly_omits_tax(audit: Audit, finding: Finding) -> bool:
    """The tax cannot be inside the first amount if its rate or the lines show that it comes on top."""

    def taxes(outcome: Outcome, terms: Terms) -> set[Path]:
        paths = audit.values.paths(terms, finding.scope) if outcome.holds else ()
        return {path for path in paths if audit.role(path) == "tax" and audit.values.at(path)}

    if len(finding.outcomes) != 1 or not (omitted := taxes(finding.outcomes[0], finding.outcomes[0].omitted)):
        return False
    base = audit.values.of(finding.outcomes[0].comparison.left[:1], finding.scope)
    tax = sum(map(audit.values.at, omitted), Decimal(0))
    if base and audit.explainer.is_rate_of(tax, base.value, finding.outcomes[0].slack):
        return True
    others = (
        own for rule in audit.rules[finding.scope] for own in audit.finding(rule, finding.scope).outcomes
    )
    return any(omitted & taxes(own, own.comparison.left[1:]) for own in others if not own.omitted)


def _vouch(audit: Audit, path: Path, factor: float) -> None:
    draft = audit.draft
    if "not_in_document" in (reasons := draft.reasons(path)):
        draft.unflag(path, "not_in_document")
        draft.flag(path, "computed")
    elif path in audit.page.spans or isinstance(draft.value(path), list) or not audit.page.text.strip():
        if (sure := draft.field(path).confidence) and sure < _SUREST:
            draft.rate(path, min(sure * factor / (sure * factor + 1 - sure), _SUREST))
        if reasons and factor == _TELLING:
            draft.unflag(path, *_SETTLED)


def _paths(audit: Audit, outcome: Outcome, scope: Path) -> Iterator[Path]:
    left, _, right = outcome.comparison
    terms = tuple(term for term in left + right if term not in outcome.omitted)
    return (path for path in audit.values.paths(terms, scope) if audit.values.at(path) is not None)


def _support(audit: Audit, findings: list[Finding]) -> dict[Path, float]:
    """For each value of an equation that holds, how much that says. A number taken twice says nothing."""
    values, takers = audit.values, Counter[tuple[Path, Decimal]]()
    for path in audit.page.spans:
        if isinstance(value := values.at(path), Decimal):
            takers.update({(item_of(path), value), ((), value)})
    support: dict[Path, float] = {}
    for finding in findings:
        for outcome in (own for own in finding.outcomes if own.holds and own.comparison.is_equation):
            factor = _TELLING if outcome.is_telling else _PLAIN
            paths = [*_paths(audit, outcome, finding.scope)]
            if any(_has_lost_its_sign(audit, path) or _has_rival(audit, path) for path in paths):
                continue
            # A value that was worked out from the others agrees with them whatever they are.
            derived = [path for path in paths if path not in audit.page.spans and _is_derived(audit, path)]
            for path in derived or paths:
                if support.get(path, 0) >= factor:
                    continue
                value, item = values.at(path), item_of(path)
                is_summed = outcome.is_telling and len(item) > len(finding.scope) and value
                count = takers[item, value] if isinstance(value, Decimal) and path in audit.page.spans else 0
                if is_summed or not count or (count == 1 and value) or _has_own_place(audit, path, count):
                    support[path] = factor
    return support


def _is_derived(audit: Audit, path: Path) -> bool:
    is_unprinted = not {"computed", "not_in_document"}.isdisjoint(audit.draft.reasons(path))
    return is_unprinted and audit.values.at(path) not in (0, 1)


def _has_own_place(audit: Audit, path: Path, takers: int) -> bool:
    page, row = audit.page, audit.page.rows.get(item_of(path))
    if row:
        return sum(len(page.places(page.spans[path], page.line(line))) for line in row.lines) >= takers
    spans = [span for span in page.places(page.spans[path]) if page.line_of(span) not in page.table_lines]
    return any(audit.is_labelled(path, span) for span in spans) or (
        not audit.role(path) and len(spans) >= takers
    )


def _flag(audit: Audit, finding: Finding, support: dict[Path, float]) -> None:
    """A value that another rule confirms is not the wrong one, and nor is a list with a wrong item in it."""
    paths = [*dict.fromkeys(path for own in finding.outcomes for path in _paths(audit, own, finding.scope))]
    flagged = {path for path in paths if "rule_failed" in audit.draft.reasons(path)}
    holders = {path[:depth] for path in flagged for depth in range(len(path))}

    def is_cleared(path: Path) -> bool:
        if finding.standing != Standing.FAILS:
            return False
        is_cell = len(item_of(path)) > len(finding.scope)
        return path in holders or support.get(path, 0) >= (_PLAIN if is_cell else _TELLING)

    message = _message(audit, finding)
    for path in [path for path in paths if not is_cleared(path)] or paths:
        support.pop(path, None)
        if path not in flagged:
            audit.draft.flag(path, "rule_failed", message)


def _message(audit: Audit, finding: Finding) -> str:
    outcome = min(finding.outcomes, key=lambda own: abs(own.gap))
    left, sign, right = outcome.comparison
    sides = [_shown(audit, side, finding.scope) for side in (left, right)]
    return f"{finding.rule.text}, but {sides[0]} {_NEGATED[sign]} {sides[1]}."


def _shown(audit: Audit, terms: Terms, scope: Path) -> str:
    """Such as "200.00 + 40.00 = 240.00"."""
    values, parts = audit.values, []
    if len(terms) == 1 and isinstance(plain := values.plain(terms[0], scope), str | bool):
        return f'"{plain}"' if isinstance(plain, str) else str(plain).lower()
    for term in terms:
        factors = [values.of((term._replace(sign=1, factors=(factor,)),), scope) for factor in term.factors]
        if all(own and (own.given or not own.nulls) for own in factors):
            parts += ["+" if term.sign > 0 else "-", " × ".join(_figure(own.value) for own in factors if own)]
    shown, total = " ".join(parts).removeprefix("+ "), values.of(terms, scope)
    return f"{shown} = {_figure(total.value)}" if total and " " in shown else shown


def _figure(value: Decimal) -> str:
    return f"{value:f}" if int(value.as_tuple().exponent) >= -4 else f"{value:.4f}"
