"""Which members (keys with their values) an object may take next, such that it can still be completed.

Each key that the schema names has a numbered *slot*, and so has each class of other keys. A slot's values are
split by which clauses they satisfy, and each such group is an `ObjectMember`. Each state carries a plan:
members that would complete the object. So there is always one way forward, even if a later search runs out of
budget.
"""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from constrain.deadline import check_deadline
from constrain.grammar.expression import ANY_TEXT, Expr, Words, both, complement, words
from constrain.grammar.search import has_words, is_alive
from constrain.schema.lowering.value_sets import ValueSet, ValueSets
from constrain.schema.normal_form.shapes import Has, Keys, Lacks, Object
from constrain.schema.normal_form.terms import AllOf, Term, joined

MOST_KEY_CLASSES = 64  # beyond this many, a key may match only one of the remaining patterns
_SEARCH_BUDGET = 2000


class ObjectMember(NamedTuple):
    slot: int
    values: ValueSet
    satisfies: int = 0  # a bit for each clause that it satisfies


PlannedMembers = tuple[ObjectMember, ...]  # with the required keys, these complete the object


class ObjectProgress(NamedTuple):
    """The state of an unfinished object. Parts that cannot affect what follows stay 0, so states repeat."""

    closed: int = 0  # a bit for each named key that can no longer come
    present: int = 0  # a bit for each key that is present, if a clause asks about it
    satisfied: int = 0
    members: int = 0
    other_slots: tuple[int, ...] = ()
    other_keys: frozenset[str] = frozenset()
    plan: PlannedMembers = ()


class Members:
    def __init__(self, shape: Object, lowering: ValueSets, fixed: bool) -> None:
        """If `fixed`, keys keep their order, and undeclared keys come only where the schema needs them."""
        self._shape, self._lowering, self._ordered = shape, lowering, fixed
        self._is_plain = not (shape.clauses or shape.least) and shape.most == inf
        declared = shape.members()
        values = declared | {key: shape.member(key) for key in _mentioned(shape) if key not in declared}
        self.names = list(values)
        slots = {key: slot for slot, key in enumerate(values)}
        self._required = sum(1 << slots[key] for key in shape.required)
        self._lacked = [
            sum(1 << slots[key] for key in {atom.key for atom in clause if isinstance(atom, Lacks)})
            for clause in shape.clauses
        ]
        self._watched = sum(
            1 << slot for slot in range(len(slots)) if any(k >> slot & 1 for k in self._lacked)
        )
        self._asked: dict[str | Keys, list[tuple[Term, int]]] = {}
        for index, clause in enumerate(shape.clauses):
            for atom in clause:
                if isinstance(atom, Has):
                    self._asked.setdefault(atom.key, []).append((atom.value, 1 << index))
        self._asked_sets = [keys for keys in self._asked if isinstance(keys, Keys)]
        classes = self._key_classes()
        self.classes = [keys for keys, _ in classes]
        self._sources: list[tuple[AllOf, list[str | Keys]]] = [
            (value, [key, *[keys for keys in self._asked_sets if keys.holds(key)]])
            for key, value in values.items()
        ]
        self._sources += [
            (
                joined((), tuple(value for keys, value in shape.rules if keys.form in forms)),
                [keys for keys in self._asked_sets if keys.form in forms],
            )
            for _, forms in classes
        ]
        self._options = self._offer(len(declared))
        self.start = ObjectProgress()

    def measure(self, best: float) -> float:
        """The bytes of a small complete object. If that is below `best`, its plan is kept for closing."""
        plan = () if self._is_plain else self._search(ObjectProgress())
        if plan is None:
            return inf
        size = 2 + sum(member.values.size + 2 for member in self._completion(ObjectProgress(plan=plan)))
        if size < best:
            self.start = ObjectProgress(plan=plan)
        return size

    def needed(self) -> list[ValueSet]:
        """The value sets of the required keys."""
        return [min(self._options[slot], key=_size).values for slot in _bits(self._required)]

    def places(self) -> Iterator[tuple[str | None, ValueSet]]:
        """Each key with each of its value sets. None stands for the keys that have no name."""
        for slot, options in enumerate(self._options):
            yield from (
                (self.names[slot] if slot < len(self.names) else None, option.values) for option in options
            )

    def is_complete(self, at: ObjectProgress) -> bool:
        if self._required & ~at.closed:
            return False
        return at.members >= self._shape.least and self._unmet(at.present, at.satisfied) is None

    def moves(self, at: ObjectProgress) -> Iterator[tuple[ObjectMember, ObjectProgress]]:
        for slot in self._open_slots(at):
            for member in self._usable[slot]:
                if (after := self._after(at, member)) is not None:
                    yield member, after

    def closing_move(self, at: ObjectProgress) -> tuple[ObjectMember, ObjectProgress]:
        if completion := self._completion(at):
            member = min(completion, key=lambda member: member.slot)
            after = self._after(at, member)
            assert after is not None
            return member, after
        return min(self.moves(at), key=lambda move: (move[0].slot >= len(self.names), move[0].values.size))

    @cached_property
    def _usable(self) -> list[list[ObjectMember]]:
        return [[member for member in options if member.values.size < inf] for options in self._options]

    def _key_classes(self) -> list[tuple[Expr, frozenset[Expr]]]:
        """The keys that the schema does not name, split into classes by the patterns that they match."""
        sets = [*(keys for keys, _ in self._shape.rules), *self._asked_sets]
        classes = [(ANY_TEXT, frozenset([ANY_TEXT]))]
        self.is_narrowed = False
        for form in dict.fromkeys(keys.form for keys in sets if not isinstance(keys.form, Words)):
            if form is not ANY_TEXT:
                self._lowering.algebra.budget.spend(20 * len(classes))
                self.is_narrowed |= len(classes) > MOST_KEY_CLASSES
                split = classes[: MOST_KEY_CLASSES // 8] if self.is_narrowed else classes
                inside = [(both(keys, form), forms | {form}) for keys, forms in split]
                outside = [(both(keys, complement(form)), forms) for keys, forms in classes]
                classes = [(keys, forms) for keys, forms in outside + inside if is_alive(keys)]
        unnamed = [(both(keys, complement(words(self.names))), forms) for keys, forms in classes]
        return [(keys, forms) for keys, forms in unnamed if is_alive(keys)]

    def _offer(self, declared: int) -> list[list[ObjectMember]]:
        slots = range(len(self._sources))
        if self._ordered:
            empty = self._lowering.algebra.looks_empty
            described = {slot for slot in slots[declared:] if (p := self._sources[slot][0]) and not empty(p)}
            if self._shape.properties or any(slot >= len(self.names) for slot in described):
                wanted = {*range(declared), *described}
                self._options = [self._cells(slot) if slot in wanted else [] for slot in slots]
                if self._is_plain or self._search(ObjectProgress(), hopeful=True) is not None:
                    return self._options
        return [self._cells(slot) for slot in slots]

    def _cells(self, slot: int) -> list[ObjectMember]:
        value, keys = self._sources[slot]
        asked = [test for key in keys for test in self._asked.get(key, ())]
        if not asked:
            return [ObjectMember(slot, self._lowering.value_set(value))]
        return [
            ObjectMember(
                slot, self._lowering.value_set(cell), sum({bit for test, bit in asked if test in passed})
            )
            for cell, passed in self._lowering.algebra.cells(value, (test for test, _ in asked))
        ] or [ObjectMember(slot, self._lowering.value_set(value))]

    def _completion(self, at: ObjectProgress) -> list[ObjectMember]:
        missing = self._required & ~at.closed & ~sum({1 << member.slot for member in at.plan})
        cheapest = (min(self._options[slot], key=_size) for slot in _bits(missing))
        return [*at.plan, *cheapest]

    def _open_slots(self, at: ObjectProgress) -> Iterator[int]:
        for slot in range(at.closed.bit_length() if self._ordered else 0, len(self.names)):
            if not at.closed >> slot & 1:
                yield slot
                if self._ordered and self._required >> slot & 1:
                    return
        yield from (
            slot for slot in range(len(self.names), len(self._options)) if self._is_free(at, slot, ())
        )

    def _is_free(self, at: ObjectProgress, slot: int, plan: PlannedMembers) -> bool:
        planned = sum(member.slot == slot for member in plan)
        if slot < len(self.names):
            return not planned and not at.closed >> slot & 1
        return has_words(self.classes[slot - len(self.names)], at.other_slots.count(slot) + planned + 1)

    def _after(self, at: ObjectProgress, member: ObjectMember) -> ObjectProgress | None:
        slot, shape, named = member.slot, self._shape, (1 << len(self.names)) - 1
        closed = ((2 << slot) - 1 if self._ordered else at.closed | 1 << slot) & named
        others = at.other_slots if slot < len(self.names) else tuple(sorted((*at.other_slots, slot)))
        if self._is_plain:
            return ObjectProgress(closed, 0, 0, 0, others, at.other_keys)
        count = at.members + 1 if shape.most < inf else min(at.members + 1, shape.least)
        present, satisfied = at.present | 1 << slot & self._watched, at.satisfied | member.satisfies
        after = ObjectProgress(closed, present, satisfied, count, others, at.other_keys)
        if count > shape.most:
            return None
        if self.is_complete(after):
            return after
        rest = list(at.plan)
        if member in rest:
            rest.remove(member)
        on_plan = len(rest) < len(at.plan) or self._required >> slot & 1
        if on_plan and not any(closed >> later.slot & 1 for later in rest):
            return after._replace(plan=tuple(rest))
        plan = self._search(after)
        return None if plan is None else after._replace(plan=plan)

    def _unmet(self, present: int, satisfied: int) -> int | None:
        """The first clause that would fail if the object ended with these keys."""
        for index, lacked in enumerate(self._lacked):
            if not satisfied >> index & 1 and not lacked & ~present:
                return index
        return None

    def _search(self, at: ObjectProgress, hopeful: bool = False) -> PlannedMembers | None:
        """A plan that completes the object, found depth first, or None.

        If `hopeful`, sizes are not known yet, so any value set counts that is not clearly empty.
        """
        check_deadline()
        missing = self._required & ~at.closed
        empty = self._lowering.algebra.looks_empty

        def longer(plan: PlannedMembers, members: list[ObjectMember]) -> Iterator[PlannedMembers]:
            for member in sorted(members, key=lambda m: (m.slot >= len(self.names), m.values.size)):
                possible = not empty(member.values.parts) if hopeful else member.values.size < inf
                if possible and self._is_free(at, member.slot, plan):
                    yield (*plan, member)

        stack: list[Iterator[PlannedMembers]] = [iter([()])]
        for _ in range(_SEARCH_BUDGET + min(self._shape.least, _SEARCH_BUDGET)):
            while (plan := next(stack[-1], None)) is None:
                stack.pop()
                if not stack:
                    return None
            present, satisfied, count = at.present | missing, at.satisfied, at.members + missing.bit_count()
            for member in plan:
                present, satisfied = present | 1 << member.slot, satisfied | member.satisfies
                count += not missing >> member.slot & 1
            if count > self._shape.most:
                continue
            if (clause := self._unmet(present, satisfied)) is not None:
                helpful = [m for options in self._options for m in options if m.satisfies >> clause & 1]
                stack.append(longer(plan, helpful))
            elif count < self._shape.least:
                # Add keys in slot order only. Otherwise each set of keys would be tried in every order.
                last = plan[-1].slot if plan and not plan[-1].satisfies else 0
                spare = [m for options in self._options[last:] for m in options if not missing >> m.slot & 1]
                stack.append(iter(sorted(longer(plan, spare), key=lambda longer: longer[-1].slot)))
            else:
                return plan
        return None


def _mentioned(shape: Object) -> Iterator[str]:
    """Every key that some rule or clause treats differently from the keys like it."""
    atoms = (atom.key for clause in shape.clauses for atom in clause)
    for keys in (*(keys for keys, _ in shape.rules), *atoms):
        if isinstance(keys, str):
            yield keys
        else:
            yield from sorted(keys.but)
            yield from keys.form.words if isinstance(keys.form, Words) else ()


def _size(member: ObjectMember) -> float:
    return member.values.size


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (number & -number).bit_length() - 1
        number &= number - 1
