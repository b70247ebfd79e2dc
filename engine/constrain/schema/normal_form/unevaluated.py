"""`unevaluatedItems` and `unevaluatedProperties`, as ordinary terms.

Which keys or items count as evaluated depends on which branches hold. So each *way* that the branches can
turn out is listed, with a rule for the keys or items that it leaves over. The ways may overlap: a way that
evaluates too little is only stricter, so it never allows an invalid value.
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from constrain.grammar.expression import ANY_TEXT, Expr, complement, either
from constrain.schema.normal_form.keywords import BadValueError, KeywordContext, key_pattern
from constrain.schema.normal_form.shapes import Array, Keys, Object, within_kind
from constrain.schema.normal_form.terms import TRUE, AllOf, Conditional, Either, Every, ExactlyOne, Term
from constrain.schema.subschema import Subschema

_MOST_WAYS = 256


class _Way(NamedTuple):
    """One way for the branches to turn out: if `given` holds, at least these parts are evaluated."""

    given: AllOf = ()
    names: frozenset[str] = frozenset()
    patterns: frozenset[Expr] = frozenset()
    items: float = 0  # how many items at the start of the array
    contained: tuple[Term, ...] = ()  # items that satisfy one of these are evaluated too

    def join(self, other: "_Way") -> "_Way":
        return _Way(
            self.given + other.given,
            self.names | other.names,
            self.patterns | other.patterns,
            max(self.items, other.items),
            self.contained + other.contained,
        )


_NOTHING = [_Way()]


def unevaluated(context: KeywordContext) -> Term:
    """The term of either keyword. The other keywords of the subschema must have been read first."""
    rest = context.inside(context.keyword)
    if rest is TRUE:
        return TRUE

    def left_over(way: _Way) -> Term:
        if context.keyword == "unevaluatedProperties":
            keys = Keys(complement(either(way.patterns)), way.names)
            return within_kind(Object(rules=((keys, rest),)))
        if way.items == inf:
            return TRUE
        item = Either((rest, *way.contained)) if way.contained else rest
        return within_kind(Array(((),) * int(way.items), (item,)))

    return Either(tuple(Every((*way.given, left_over(way))) for way in _ways(context.subschema, context)))


def _ways(term: Term, context: KeywordContext) -> list[_Way]:
    """The ways in which the branches of `term` can turn out, given that `term` holds."""
    match term:
        case Subschema(contents=dict()):
            return _all([[_own(term, context)], *(_ways(inner, context) for inner in _applied(term))])
        case Every(terms):
            return _all(_ways(inner, context) for inner in terms)
        case Either(terms):
            return _all(_NOTHING + _given(inner, inner, context) for inner in terms)
        case ExactlyOne(terms):
            return _NOTHING + [way for inner in terms for way in _given(inner, inner, context)]
        case Conditional(condition, then, otherwise):
            met = _given(condition, Every((condition, then)), context)
            return _NOTHING + met + _given(condition.negation, otherwise, context)
    return _NOTHING


def _applied(subschema: Subschema) -> Iterator[Term]:
    return (term for keyword, term in subschema.keywords.items() if not keyword.startswith(("not", "uneval")))


def _given(condition: Term, term: Term, context: KeywordContext) -> list[_Way]:
    return [_Way((condition,)).join(way) for way in _ways(term, context) if way[1:] != _Way()[1:]]


def _all(parts: Iterable[list[_Way]]) -> list[_Way]:
    ways = _NOTHING
    for part in parts:
        if len(ways) * len(part) > _MOST_WAYS:
            raise BadValueError(f"what is evaluated can turn out in more than {_MOST_WAYS} ways")
        ways = [way.join(other) for way in ways for other in part]
    return ways


def _own(subschema: Subschema, context: KeywordContext) -> _Way:
    given = {
        keyword: subschema.contents[keyword]
        for keyword in subschema.keywords
        if keyword in subschema.contents
    }
    closed = context.keyword in given and subschema is not context.subschema
    if context.keyword == "unevaluatedProperties":
        if closed or "additionalProperties" in given:
            return _Way(patterns=frozenset([ANY_TEXT]))
        patterns = frozenset(map(key_pattern, given.get("patternProperties", ())))
        return _Way(names=frozenset(given.get("properties", ())), patterns=patterns)
    items = given.get("items", [])
    if (
        closed
        or not isinstance(items, list)
        or ("items" in given and "additionalItems" in subschema.contents)
    ):
        return _Way(items=inf)
    counts_contained = "contains" in given and context.document.draft == 2020
    contained = (context.document.child(subschema, "contains"),) if counts_contained else ()
    return _Way(items=max(len(items), len(given.get("prefixItems", ()))), contained=contained)
