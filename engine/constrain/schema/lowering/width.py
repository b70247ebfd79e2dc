"""Refusing a schema for which the parser would follow too many alternatives side by side."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from constrain.deadline import check_deadline
from constrain.grammar.expression import Expr
from constrain.grammar.multiples import Multiple
from constrain.schema.limits import MOST_KEYS, MOST_MULTIPLES, MOST_WORK
from constrain.schema.lowering.json_rules import Bracketed, ObjectRule
from constrain.schema.lowering.value_sets import Container, ValueSet

_Forms = frozenset[Expr | Container]


def too_wide(value_sets: Sequence[ValueSet]) -> tuple[ValueSet, str] | None:
    """The value set whose alternatives pass a limit, there or at one place further in, and the cause."""
    if not _excess(_forms_of(value_sets)):  # as for nearly every schema
        return None
    for outer in value_sets:
        if cause := _excess(frozenset(outer.forms)):
            return outer, cause
    todo, seen, work = (
        deque((value_set, frozenset(value_set.forms)) for value_set in value_sets),
        set[_Forms](),
        0,
    )
    while todo and work < MOST_WORK:  # recursive alternatives can combine in more ways than can be tried
        check_deadline()
        outer, forms = todo.popleft()
        for rivals in _rivals_inside(forms):
            work += len(rivals)
            if (inner := _forms_of(rivals)) not in seen:
                if cause := _excess(inner):
                    return outer, cause
                seen.add(inner)
                todo.append((outer, inner))
    return None


def _forms_of(value_sets: Iterable[ValueSet]) -> _Forms:
    return frozenset(form for value_set in value_sets for form in value_set.forms)


def _rivals_inside(forms: _Forms) -> Iterator[set[ValueSet]]:
    """For each key or position, the value sets that these objects and arrays give it, if they differ."""
    places: dict[str | int | None, set[ValueSet]] = defaultdict(set)
    for form in forms:
        for place, values in form.elements.places() if isinstance(form, Bracketed) else ():
            places[place].add(values)
    return (rivals for rivals in places.values() if len(rivals) > 1)


def _excess(forms: _Forms) -> str | None:
    if sum(isinstance(form, Multiple) for form in forms) > MOST_MULTIPLES:
        return f"it gives one number more than {MOST_MULTIPLES} alternatives with multipleOf"
    keys = [len(form.elements.names) for form in forms if isinstance(form, ObjectRule)]
    if len(keys) > 1 and sum(keys) > MOST_KEYS:
        return f"its alternatives multiply out to objects with more than {MOST_KEYS:,} keys"
    return None
