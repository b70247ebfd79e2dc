"""A rule as JSON, for the review page to work out as a person types."""

from decimal import Decimal
from typing import Any

from constrain.extraction.rules.arithmetic import is_optional
from constrain.extraction.rules.syntax import Factor, Group, Key, Over, Rule, Term, Terms


def portable(rule: Rule) -> dict[str, Any]:
    alternatives = [[_terms(left), sign, _terms(right)] for left, sign, right in rule.alternatives]
    return {"text": rule.text, "alternatives": alternatives}


def _terms(terms: Terms) -> list[Any]:
    return [[sign, [*map(_factor, factors)]] for sign, factors in terms]


def _factor(factor: Factor) -> dict[str, Any]:
    if isinstance(factor, Key):
        return {"key": factor.path, "is_optional": factor.is_optional}
    if isinstance(factor, Over):
        return {
            "list": factor.path,
            "terms": _terms(factor.terms),
            "is_optional": is_optional(Term(1, (factor,))),
        }
    if isinstance(factor, Group):
        return {"terms": _terms(factor.terms), "use": factor.use}
    return {"constant": float(factor) if isinstance(factor, Decimal) else factor}
