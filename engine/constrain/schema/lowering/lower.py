"""From shapes to grammar rules, keeping only the rules that can be completed."""

from collections import ChainMap
from collections.abc import MutableMapping
from math import inf

from constrain.deadline import check_deadline
from constrain.errors import ConstraintError
from constrain.grammar.expression import Expr, literal
from constrain.grammar.rules import LARGEST_MINIMUM, Symbol, without_empty
from constrain.schema.limits import MOST_VALUE_SETS, TooComplexError
from constrain.schema.lowering.items import Items
from constrain.schema.lowering.json_rules import ArrayRule, Bracketed, ObjectRule
from constrain.schema.lowering.layout import AnyLayout
from constrain.schema.lowering.members import Members
from constrain.schema.lowering.value_sets import NULL, Container, ValueSet, size_of
from constrain.schema.lowering.width import too_wide
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import Array, Boolean, Number, Object, Shape, String
from constrain.schema.normal_form.terms import AllOf
from constrain.schema.subschema import Subschema

_COMBINATORS = ("oneOf", "allOf", "anyOf", "not", "if", "dependencies", "dependentSchemas", "$ref")


class Lowering:
    def __init__(self, normaliser: Normaliser, layout: AnyLayout, base: "Lowering | None" = None) -> None:
        """With a `base`, reuse its finished value sets. New ones are kept here and not added to it."""
        self._normaliser, self._layout, self._base = normaliser, layout, base
        self.algebra = normaliser.algebra
        self.listing: set[AllOf] = set()
        self.value_sets: MutableMapping[AllOf, ValueSet] = ChainMap({}, base.value_sets) if base else {}
        self._forms: MutableMapping[Shape, Expr | Container] = ChainMap({}, base._forms) if base else {}
        self._added: list[ValueSet] = []
        self._is_settled = False

    def symbols(self) -> tuple[Symbol, ...]:
        """The grammar symbols of the whole schema."""
        self.algebra.budget.renew()
        root = self._settle(self._normaliser.root)
        if root.size == inf:
            raise self._explain_empty(root)
        return without_empty(self._layout.padding, root.symbol, self._layout.padding)

    def value_set(self, parts: AllOf) -> ValueSet:
        value_set = self.value_sets.get(parts)
        if value_set is None:
            if len(self._added) == MOST_VALUE_SETS:
                raise ConstraintError(f"the schema has more than {MOST_VALUE_SETS:,} distinct parts")
            value_set = self.value_sets[parts] = ValueSet(parts)
            self._added.append(value_set)
        return value_set

    def settled_value_set(self, parts: AllOf) -> ValueSet:
        if self._is_settled and len(self.listing) < 2:
            self.algebra.budget.renew()
        extension = Lowering(self._normaliser, self._layout, self if self._is_settled else self._base)
        extension.listing = self.listing
        return extension._settle(parts)

    def _settle(self, parts: AllOf) -> ValueSet:
        root = self.value_set(parts)
        for value_set in self._added:
            try:
                value_set.forms = [self._form(shape) for shape in self._normaliser.shapes(value_set.parts)]
            except TooComplexError as error:
                raise self._error(value_set, _COMBINATORS, str(error)) from None
        if wide := too_wide(self._added):
            raise self._error(wide[0], _COMBINATORS, wide[1])
        self._measure()
        self._is_settled = True
        return root

    def _form(self, shape: Shape) -> Expr | Container:
        form = self._forms.get(shape)
        if form is None:
            form = self._forms[shape] = self._new_form(shape)
        return form

    def _new_form(self, shape: Shape) -> Expr | Container:
        check_deadline()
        match shape:
            case Object():
                return ObjectRule(Members(shape, self, self._layout.is_fixed), self._layout)
            case Array():
                return ArrayRule(Items(shape, self), self._layout)
            case String():
                return self._layout.string(shape.text)
            case Number():
                return self._layout.number(shape)
        return literal(str(shape.value).lower()) if isinstance(shape, Boolean) else NULL

    def _measure(self) -> None:
        """Compute the size of each value set's smallest value, repeating until no size changes.

        Inner value sets come first, so few rounds are needed.
        """
        changed = True
        while changed:
            changed = False
            for value_set in reversed(self._added):
                for form in value_set.forms:
                    if isinstance(form, Bracketed) and form.size > 2:
                        form.size = min(form.size, form.elements.measure(form.size))
                        # A value past the limit is refused below, so its size can stop here.
                        if form.size < inf:
                            form.size = min(form.size, 2 * LARGEST_MINIMUM)
                size = min(map(size_of, value_set.forms), default=inf)
                changed |= size < value_set.size
                value_set.size = size
        for value_set in reversed(self._added):
            for form in value_set.forms:
                if LARGEST_MINIMUM < size_of(form) < inf:
                    keyword = {ObjectRule: "required", ArrayRule: "minItems"}.get(type(form), "minLength")
                    raise self._error(
                        value_set, (keyword,), f"the smallest value is over {LARGEST_MINIMUM:,} bytes"
                    )

    def _explain_empty(self, value_set: ValueSet) -> ConstraintError:
        visited = set()
        while value_set not in visited:
            visited.add(value_set)
            if not value_set.forms:
                return self._normaliser.conflict(value_set.parts)
            form, where = value_set.forms[0], self._normaliser.describe(value_set.parts)
            if not isinstance(form, Bracketed):
                return ConstraintError(f"no number is within the bounds at {where}")
            is_array = isinstance(form, ArrayRule)
            inner = next((inner for inner in form.elements.needed() if inner.size == inf), None)
            if inner is None:
                keywords = ("uniqueItems", "contains") if is_array else ("minProperties", "maxProperties")
                kind = "array" if is_array else "object"
                cause = f"no {kind} was found that satisfies it and the keywords beside it"
                return self._error(value_set, (*keywords, *_COMBINATORS), cause)
            for part in inner.parts:
                if isinstance(part, Subschema) and part.contents is False:
                    keyword = "minItems" if is_array else "required"
                    return self._error(value_set, (keyword,), f"it asks for what {part.pointer} forbids")
            value_set = inner
        return self._error(value_set, ("$ref",), "the recursion can never end, so no value satisfies it")

    def _error(self, value_set: ValueSet, keywords: tuple[str, ...], cause: str) -> ConstraintError:
        """An error that names the first of `keywords` that the value set's subschemas have."""
        parts = [part for part in value_set.parts if isinstance(part, Subschema)] or [
            self._normaliser.document.root
        ]
        found = ((part, keyword) for keyword in keywords for part in parts if keyword in part.keywords)
        part, keyword = next(found, (parts[0], next(reversed(parts[0].keywords), keywords[0])))
        return part.error(keyword, cause)
