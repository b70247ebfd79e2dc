"""From terms to shapes: intersection, union and complement, for one JSON type (a *kind*) at a time.

Negation is pushed down to single keywords. A keyword that is only approximated uses its narrow form when it
must hold, and its wide form when it must fail. So the result never allows more than the term does, however
many `not`s stand above that keyword.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from math import inf, prod
from typing import Any, NamedTuple

from constrain.grammar.expression import Expr, Words, complement, either, literal, words
from constrain.grammar.numbers import Bound
from constrain.schema.limits import Budget
from constrain.schema.normal_form.shapes import (
    WHOLE_KIND,
    Array,
    Clause,
    Has,
    Keys,
    Kind,
    Lacks,
    Leaf,
    Number,
    Object,
    Shape,
    Shapes,
    String,
)
from constrain.schema.normal_form.terms import (
    FALSE,
    TRUE,
    AllOf,
    Between,
    Conditional,
    Either,
    Every,
    ExactlyOne,
    KeysAre,
    Not,
    Term,
    as_term,
    joined,
)
from constrain.schema.subschema import Subschema

_MOST_JOINED_CLAUSES = 64
_FEW_SHAPES = 8
# A shallow view uses these to mean "some arrays, but not all" and "some objects, but not all".
_SOME: dict[Kind, Shape] = {Array: Array(least=1), Object: Object(least=1)}


class _View(NamedTuple):
    kind: Kind
    shallow: bool = False  # do not look inside containers, so that a recursive schema cannot loop


class Algebra:
    def __init__(self) -> None:
        self.budget = Budget()
        self._known: dict[tuple[Subschema, bool, _View], Shapes] = {}
        self._glance = lru_cache(maxsize=65536)(self._shallow_shapes)
        self.implies = lru_cache(maxsize=65536)(self._implies)

    def shapes(self, parts: AllOf) -> Shapes:
        found = (shape for kind in WHOLE_KIND for shape in self._every(parts, False, _View(kind)))
        tidied = (self._simplified(s) if isinstance(s, Object) and s.clauses else s for s in found)
        return tuple(dict.fromkeys(shape for shape in tidied if shape))

    def looks_empty(self, parts: AllOf) -> bool:
        """True if a shallow look shows that no value fits. False does not prove that one does."""
        return not self._glance(parts)

    def _implies(self, parts: AllOf, term: Term) -> bool:
        """True if a shallow look shows that every value of `parts` satisfies `term`."""
        if term is TRUE or term in parts:
            return True
        wider = [shape for shape in self._glance((term,)) if shape not in _SOME.values()]
        return all(any(type(a) is type(b) and _meet(a, b) == a for b in wider) for a in self._glance(parts))

    def cells(self, parts: AllOf, tests: Iterable[Term]) -> list[tuple[AllOf, frozenset[Term]]]:
        """Split the values of `parts` into disjoint cells, each with the tests that all its values pass."""
        cells: list[tuple[AllOf, frozenset[Term]]] = [(parts, frozenset())]
        for test in dict.fromkeys(tests):
            self.budget.spend(len(cells))
            cut = []
            for cell, passed in cells:
                if self.implies(cell, test):
                    cut.append((cell, passed | {test}))
                elif self.looks_empty(joined(cell, (test,))):
                    cut.append(
                        (cell if self.implies(cell, test.negation) else (*cell, test.negation), passed)
                    )
                else:
                    cut += [((*cell, test), passed | {test}), (joined(cell, (test.negation,)), passed)]
            cells = [(cell, passed) for cell, passed in cut if not self.looks_empty(cell)]
        return cells

    def _shallow_shapes(self, parts: AllOf) -> Shapes:
        if len(parts) < 2:
            return tuple(s for kind in WHOLE_KIND for s in self._every(parts, False, _View(kind, True)))
        left, right = self._glance(parts[:-1]), self._glance(parts[-1:])
        return tuple(
            shape
            for kind in dict.fromkeys(map(type, left))
            for shape in self._intersect(_of(kind, left), _of(kind, right), _View(kind, True))
        )

    def _read(self, term: Term, negated: bool, view: _View) -> Shapes:
        match term:
            case Leaf():
                return self._leaf(term, negated, view)
            case Subschema():
                key = (term, negated, view)
                if key not in self._known:
                    combine = self._either if negated else self._every
                    self._known[key] = combine(term.keywords.values(), negated, view)
                return self._known[key]
            case Not():
                return self._read(term.term, not negated, view)
            case Every() | Either():
                combine = self._every if isinstance(term, Every) != negated else self._either
                return combine(term.terms, negated, view)
            case Between():
                return self._read(term.wide if negated else term.narrow, negated, view)
            case ExactlyOne():
                return self._exactly_one(term.terms, negated, view)
            case Conditional(condition, then, otherwise):
                met, unmet = (self._read(condition, flag, view) for flag in (False, True))
                met = self._intersect(met, self._read(then, negated, view), view)
                unmet = self._intersect(unmet, self._read(otherwise, negated, view), view)
                return _union((*met, *unmet), view)
        assert isinstance(term, KeysAre)
        return self._keys_are(term.term, negated, view)

    def _leaf(self, leaf: Leaf, negated: bool, view: _View) -> Shapes:
        whole = WHOLE_KIND[view.kind]
        shapes = leaf.shapes.get(view.kind, whole if leaf.others else ())
        if shapes is whole or not shapes:
            return whole if bool(shapes) != negated else ()
        if negated:
            shapes = self._complement(shapes, view)
        return (_SOME[view.kind],) if shapes and view.shallow and view.kind in _SOME else shapes

    def _complement(self, shapes: Shapes, view: _View) -> Shapes:
        points = sorted(s.low.value for s in shapes if isinstance(s, Number) and s.low and s.is_constant)
        if len(points) == len(shapes):  # an enum of numbers: list the gaps, which is far faster
            edges = [None, *(Bound(point, exclusive=True) for point in points), None]
            return tuple(Number(low, high) for low, high in pairwise(edges))
        result = WHOLE_KIND[view.kind]
        for shape in shapes:
            result = self._intersect(result, _union(tuple(shape.complement()), view), view)
        return result

    def _keys_are(self, names: Term, negated: bool, view: _View) -> Shapes:
        if view.kind is not Object:
            return () if negated else WHOLE_KIND[view.kind]
        if view.shallow:
            return (_SOME[Object],)
        strings = self._read(names, negated, _View(String))
        keys = either(shape.text for shape in strings if isinstance(shape, String))
        if negated:
            return (Object(clauses=((Has(Keys(keys)),),)),)
        return (Object(rules=((Keys(complement(keys)), FALSE),)),)

    def _every(self, terms: Iterable[Term], negated: bool, view: _View) -> Shapes:
        result = WHOLE_KIND[view.kind]
        for term in terms:
            result = self._intersect(result, self._read(term, negated, view), view)
            if not result:
                break
        return result

    def _either(self, terms: Iterable[Term], negated: bool, view: _View) -> Shapes:
        found: list[Shape] = []
        for term in terms:
            shapes = self._read(term, negated, view)
            if shapes is WHOLE_KIND[view.kind] and view.kind is not Object:
                return shapes
            found += shapes
        return _union(tuple(found), view)

    def _exactly_one(self, terms: tuple[Term, ...], negated: bool, view: _View) -> Shapes:
        # The values that fail every option so far, leaving aside those in `apart`.
        none = WHOLE_KIND[view.kind]
        # Negated options, kept apart because intersecting them would multiply shapes.
        apart: list[Shapes] = []
        once: Shapes = ()  # the values that fit exactly one option so far; if `negated`, at least one
        several: Shapes = ()
        for term in terms:
            holds, fails = self._read(term, False, view), self._read(term, True, view)
            if negated:
                several += self._intersect(once, holds, view)
            else:
                once = self._intersect(once, fails, view)
                for others in (none, *apart):
                    holds = self._intersect(holds, others, view)
            once = _union(once + holds, view)
            if negated or len(fails) < 2 or view.kind not in _SOME:
                none = self._intersect(none, fails, view)
            else:
                apart.append(fails)
        return _union(none + several, view) if negated else once

    def _intersect(self, left: Shapes, right: Shapes, view: _View) -> Shapes:
        whole = WHOLE_KIND[view.kind]
        if left is whole or right is whole:
            return right if left is whole else left
        found = self._product(left, right, view)
        # Independent alternatives, such as many `if`s, double the number of shapes each time. Written as
        # clauses of one shape, they only add up.
        multiplies = len(found) > max(_FEW_SHAPES, len(left) + len(right))
        if multiplies and view.kind is Object and (clauses := _as_clauses(right)):
            return self._product(left, (clauses,), view)
        return found

    def _product(self, left: Shapes, right: Shapes, view: _View) -> Shapes:
        self.budget.spend(len(left) * len(right))
        prune = view.kind is Object and not view.shallow
        found: list[Shape] = []
        for a in left:
            parts: list[Shape] = []
            for b in right:
                met = _meet(a, b)
                if prune and met and (len(left) + len(right) > 2 or met.clauses):
                    met = self._tidied(met, a, b)
                if met == a:  # `b` covers all of `a`, so the other parts add nothing
                    parts = [a]
                    break
                if met:
                    parts.append(met)
            found += parts
        return _union(tuple(found), view) if len(found) > 1 else tuple(found)

    def _tidied(self, met: Object, left: Any, right: Any) -> Object | None:
        if met.is_only_clauses and not met.required:
            return met  # left unsimplified, it can still be joined with others into one shape
        return self._simplified(met, left.clauses if right.is_only_clauses and not right.required else ())

    def _simplified(self, shape: Object, settled: tuple[Clause, ...] = ()) -> Object | None:
        """Drop the clauses and atoms that the rest of the shape decides. None if it is clearly empty."""
        while True:
            required = {key: shape.member(key) for key in shape.required}
            if any(map(self.looks_empty, required.values())):
                return None
            unsettled = shape.clauses[len(settled) :]
            self.budget.spend(len(unsettled))
            clauses = [self._open_atoms(shape, required, clause) for clause in unsettled]
            if () in clauses:
                return None
            facts = [fact for clause in clauses if clause and (fact := _as_fact(clause))]
            kept = (clause for clause in clauses if clause and not _as_fact(clause))
            shape = replace(shape, clauses=tuple(dict.fromkeys((*settled, *kept))))
            if not facts:
                return shape
            settled = ()
            for fact in facts:
                shape = _meet(shape, fact)

    def _open_atoms(self, shape: Object, required: dict[str, AllOf], clause: Clause) -> Clause | None:
        """The atoms of the clause that can still be true, or None if one of them is sure to be true."""
        for atom in clause:
            if (
                isinstance(atom, Has)
                and atom.key in required
                and self.implies(required[atom.key], atom.value)
            ):
                return None
        atoms: list[Has | Lacks] = []
        for atom in clause:
            if isinstance(atom, Lacks):
                if self.looks_empty(shape.member(atom.key)):
                    return None
                if atom.key not in required:
                    atoms.append(atom)
            elif isinstance(atom.key, Keys):
                if any(atom.key.holds(k) and self.implies(v, atom.value) for k, v in required.items()):
                    return None
                atoms.append(atom)
            elif not self.looks_empty(joined(shape.member(atom.key), (atom.value,))):
                atoms.append(atom)
        return tuple(atoms)


def _meet(left: Any, right: Any) -> Any:
    """The intersection of two shapes of the same kind, or None if it is empty."""
    return left.meet(right)


def _of(kind: Kind, shapes: Shapes) -> Shapes:
    return tuple(shape for shape in shapes if type(shape) is kind)


def _as_fact(clause: Clause) -> Object | None:
    """A clause with only one atom as a plain shape: the key is then required, or forbidden."""
    match clause:
        case (Lacks(key),):
            return Object(rules=((Keys(literal(key)), FALSE),))
        case (Has(str(key), value),):
            return Object(() if value is TRUE else ((key, (value,)),), required=(key,))
    return None


def _union(shapes: Shapes, view: _View) -> Shapes:
    """The union of the shapes, merged where that is cheap."""
    distinct = tuple(dict.fromkeys(shapes))
    whole = WHOLE_KIND[view.kind]
    # Keep object shapes that declare keys even beside "any object": the fixed layout needs the keys.
    if all(shape in distinct for shape in whole) and not any(getattr(s, "properties", ()) for s in distinct):
        return whole
    if len(distinct) < 2:
        return distinct
    if view.kind is String:
        return (String(_any_text([shape.text for shape in distinct if isinstance(shape, String)])),)
    joinable = [shape for shape in distinct if isinstance(shape, Object) and shape.is_only_clauses]
    clauses = _as_clauses(joinable) if len(joinable) > 1 else None
    return (clauses, *(shape for shape in distinct if shape not in joinable)) if clauses else distinct


def _as_clauses(shapes: Iterable[Any]) -> Object | None:
    """The union of some object shapes as one shape with clauses. None if that is impossible or large."""
    options: list[list[Clause]] = []
    declared: dict[str, AllOf] = {}
    for shape in shapes:
        if shape.rules or shape.least or shape.most < inf:
            return None
        values = ((Lacks(key), Has(key, as_term(parts))) for key, parts in shape.properties if parts)
        options.append([*shape.all_clauses(), *values])
        declared |= dict.fromkeys(shape.declared, ())
    if prod(map(len, options)) > _MOST_JOINED_CLAUSES:
        return None
    clauses = (
        tuple(dict.fromkeys(atom for clause in choice for atom in clause)) for choice in product(*options)
    )
    return Object(tuple(declared.items()), clauses=tuple(dict.fromkeys(clauses)))


def _any_text(texts: list[Expr]) -> Expr:
    listed = words(word for text in texts if isinstance(text, Words) for word in text.words)
    return either([listed, *(text for text in texts if not isinstance(text, Words))])
