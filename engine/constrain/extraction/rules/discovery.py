"""The rules that a set of known answers obeys, whatever their keys are called."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from constrain.extraction.rules.arithmetic import Values, has_fraction
from constrain.extraction.rules.inference import is_number, members_of
from constrain.extraction.rules.syntax import is_list, parse, spelled
from constrain.results.values import leaves, parsed
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text
from constrain.schema.verbatim import SchemaNode

_MOST_OBJECTS, _MOST_OPERANDS, _MOST_TERMS, _MOST_CHECKED = 300, 12, 5, 40
_LEAST_CASES, _LEAST_USES, _LEAST_OBEYING = 5, 3, 0.95
_CHANCE = 1e-4  # at most, that a comparison would hold in every answer if the values were paired at random
_NEAR = 0.02, 1e-4  # a difference, and a share, within which a rule is worth checking exactly


@np.errstate(all="ignore")  # a number may be too large for a float
def obeyed_rules(schema: JsonSchema, answers: Iterable[Any]) -> list[str]:
    """Sums, products and comparisons, for the record and for its lists' items, as `--rule` takes them."""
    root, records = (
        SchemaNode.root(schema.normal_form),
        [parsed(json_text(exact(answer))) for answer in answers],
    )
    found = [*_Search(root, records).rules()]
    for path, node in members_of(root).items():
        if is_list(node):
            lists = (Values(record, False).at(path) for record in records)
            items = [item for own in lists if isinstance(own, list) for item in own]
            found += [f"{spelled(path)}: {rule}" for rule in _Search(node.child(0), items).rules()]
    return found


class _Search:
    """Floats propose a few rules among many, and the exact arithmetic has the last word."""

    def __init__(self, node: SchemaNode, objects: Sequence[Any]) -> None:
        self._node, self._objects = node, list[Values]()
        for own in [own for own in objects if isinstance(own, dict)][:_MOST_OBJECTS]:
            has_cents = any(isinstance(value, Decimal) and has_fraction(value) for _, value in leaves(own))
            self._objects.append(Values(own, has_cents))
        names = defaultdict[str, list[str]](list)
        for path, inner in members_of(node).items():
            if is_list(inner):
                columns = (key for key, own in members_of(inner.child(0)).items() if is_number(own))
                names["number"] += [f"sum({spelled(path + column)})" for column in columns]
                names["count"].append(f"count({spelled(path)})")
            elif inner.is_date or is_number(inner):
                names["date" if inner.is_date else "number"].append(spelled(path))
        self._columns = {name: self._column(name) for own in names.values() for name in own}
        # A value that is seldom given, or is always the same, can show nothing.
        self._numbers, self._counts, self._dates = (
            [name for name in names[kind] if len(_distinct(self._columns[name])) >= _LEAST_USES][
                :_MOST_OPERANDS
            ]
            for kind in ("number", "count", "date")
        )

    def _column(self, name: str) -> NDArray[np.float64]:
        try:
            side = parse(f"{name} = 0", self._node).alternatives[0].left
        except ValueError:  # a key that no rule can name
            return np.array([])
        return np.array(
            [float(own.value) if (own := values.of(side, ())) else np.nan for values in self._objects]
        )

    def rules(self) -> Iterator[str]:
        explained: list[set[str]] = []
        for rule, names in (*self._sums(), *self._products()):
            explained.append(names)
            yield rule
        keys = [name for name in self._numbers if not name.startswith("sum(")]
        for count, key in product(self._counts, keys):
            if self._obeying(rule := f"{count} = {key}", needs_telling=False) >= 2 * _LEAST_CASES:
                yield rule
        for later, earlier in (*permutations(self._dates, 2), *permutations(keys, 2)):
            if not any(later in names or earlier in names for names in explained) and self._is_ordered(
                later, earlier
            ):
                yield f"{later} >= {earlier}"

    def _obeying(self, text: str, needs_telling: bool = True) -> int:
        """In how many answers the rule holds. 0 if it fails too often, or could hold by chance."""
        (comparison,) = parse(text, self._node).alternatives
        outcomes = [(own, values) for values in self._objects if (own := values.judge(comparison, ()))]
        holding = [(own, values) for own, values in outcomes if own.holds]
        cases = {
            values.of(comparison.right, ()) for own, values in holding if own.is_telling or not needs_telling
        }
        is_supported = len(cases) >= (_LEAST_CASES if needs_telling else _LEAST_USES)
        return len(holding) if is_supported and len(holding) >= _LEAST_OBEYING * len(outcomes) else 0

    def _sums(self) -> Iterator[tuple[str, set[str]]]:
        names, accepted = self._numbers, list[NDArray[np.float64]]()
        if len(names) < 2:
            return
        table, signs = np.nan_to_num(np.array([self._columns[name] for name in names])), _signs(len(names))
        size = abs(signs) @ abs(table)
        holds = (abs(signs @ table) <= _NEAR[0] + _NEAR[1] * size) & (size > 0)
        uses = holds.astype(np.float32) @ (table != 0).T.astype(np.float32)
        likely = np.flatnonzero(
            ((uses >= _LEAST_USES) | (signs == 0)).all(1) & (holds.sum(1) >= _LEAST_CASES)
        )
        lengths = abs(signs) @ [1.5 if name.startswith("sum(") else 1 for name in names]
        ranked = sorted(likely, key=lambda at: -holds[at].sum() * 0.97 ** lengths[at])
        for own in signs[ranked[:_MOST_CHECKED]]:
            is_part = any(not own[earlier == 0].any() for earlier in accepted)
            follows = np.linalg.matrix_rank([*accepted, own]) <= len(accepted)
            terms = {name: int(sign) for name, sign in zip(names, own, strict=True) if sign}
            if not is_part and not follows and (rule := self._as_rule(terms)):
                accepted.append(own)
                yield rule, {*terms}

    def _as_rule(self, terms: dict[str, int]) -> str | None:
        """With those terms optional that let it apply most often. Its largest term comes first."""
        keys = [name for name in terms if not name.startswith("sum(")]
        if not keys:
            return None
        target = max(reversed(keys), key=lambda name: np.nanmedian(abs(self._columns[name])))
        first, *rest = sorted(
            terms.keys() - {target},
            key=lambda name: (terms[name] == terms[target], -np.nanmedian(abs(self._columns[name])), name),
        )
        nullable = [name for name in rest if name in keys and np.isnan(self._columns[name]).any()]
        texts = []
        for optional in (own for count in range(len(nullable) + 1) for own in combinations(nullable, count)):
            parts = (
                f"{'-' if terms[name] == terms[target] else '+'} {name}{'?' * (name in optional)}"
                for name in (first, *rest)
            )
            texts.append(f"{' '.join(parts).removeprefix('+ ')} = {target}")
        best = max(texts, key=self._obeying)
        return best.replace(f" = {target}", f" ~= {target}") if self._obeying(best) else None

    def _products(self) -> Iterator[tuple[str, set[str]]]:
        keys = [name for name in self._numbers if not name.startswith("sum(")]
        for (one, other), result, percent in product(combinations(keys, 2), keys, ("", " / 100")):
            made = self._columns[one] * self._columns[other] / (100 if percent else 1)
            is_likely = (
                np.isclose(made, self._columns[result], 100 * _NEAR[1], _NEAR[0]).sum() >= _LEAST_CASES
            )
            if (
                result not in (one, other)
                and is_likely
                and self._obeying(f"{one} * {other}{percent} = {result}")
            ):
                yield f"{one} * {other}{percent} ~= {result}", {one, other, result}

    def _is_ordered(self, later: str, earlier: str) -> bool:
        """A price may be above every quantity, and that is no rule. So the ranges have to overlap."""
        pairs = np.unique(np.array([self._columns[later], self._columns[earlier]]).T, axis=0)
        high, low = pairs[~np.isnan(pairs).any(1)].T
        if (high < low).any() or (high > low).sum() < _LEAST_CASES:
            return False
        return bool(
            (high[:, None] >= low).mean() ** len(high) < _CHANCE and (high[:, None] < low).mean() > 0.2
        )


def _distinct(column: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.unique(column[~np.isnan(column)])


def _signs(count: int) -> NDArray[np.float64]:
    """A row for each way to add and subtract a few of `count` values."""
    rows = []
    for size in range(2, _MOST_TERMS + 1):
        for places, signs in product(combinations(range(count), size), product((1, -1), repeat=size - 1)):
            chosen = dict(zip(places, (1, *signs), strict=True))
            rows.append([chosen.get(at, 0) for at in range(count)])
    return np.array(rows, float)
