"""The rules of one schema: those in its `x-rules`, those that the user adds, and those that are inferred."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from constrain.errors import ConstraintError, InputError
from constrain.extraction.rules.inference import inferred_rules
from constrain.extraction.rules.syntax import Key, Rule, is_list, operands_in, parse, spelled
from constrain.results.values import Path
from constrain.schema import JsonSchema
from constrain.schema.check import ListedRule
from constrain.schema.json_schema import RULES
from constrain.schema.normal_form.shapes import Array
from constrain.schema.verbatim import SchemaNode

_MOST_NODES = 500  # in which rules are inferred
_ANY_KEY = "*"


class RuleBook:
    """Raises ConstraintError for a bad rule in the schema, and InputError for a bad one in `given`."""

    def __init__(
        self, schema: JsonSchema, given: Iterable[str] = (), infers: bool = True, learned: Iterable[str] = ()
    ) -> None:
        """The rules that a model has `learned` count as inferred ones, and come before the others."""
        self.schema, self.root = schema, SchemaNode.root(schema.normal_form)
        self.rules: dict[SchemaNode, list[Rule]] = {}
        self.listed: list[ListedRule] = []
        unread = {own for own in schema.normal_form.children if RULES in _keywords(own.contents)}
        places = dict(_places(self.root, len(schema.normal_form.children) * 4 if unread else _MOST_NODES))
        with schema.named_errors():
            for node, path in places.items():
                for subschema in node.holding(RULES):
                    unread.discard(subschema)
                    texts = subschema.contents[RULES]
                    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                        raise subschema.error(RULES, 'it must be a list such as ["net + tax = total"]')
                    for text in texts:
                        try:
                            self._add(parse(text, node), path, "schema")
                        except ValueError as error:
                            raise subschema.error(RULES, f"the rule {text!r}: {error}") from None
            for subschema in sorted(unread, key=lambda own: own.pointer):
                raise subschema.error(
                    RULES, "rules belong on the record, on a named key or on a list's items"
                )
        for text in given:
            try:
                self._add(parse(text, self.root), (), "given")
            except ValueError as error:
                raise InputError(f"the rule {text!r}: {error}") from None
        self._infer(self.root, (), learned if infers else ())
        for node, path in places.items() if infers else ():
            if node.keys and (not path or isinstance(path[-1], int)):
                self._infer(node, path, inferred_rules(node, bool(path)))

    def _infer(self, node: SchemaNode, path: Path, texts: Iterable[str]) -> None:
        """A rule that the user wrote for the same values takes the place of an inferred one."""
        written = [_subject(rule, ()) for rule in self.rules.get(node, ())]
        written += [
            _subject(rule, (key,)) for key in node.keys for rule in self.rules.get(node.child(key), ())
        ]
        for text in texts:
            try:
                lists, keys = _subject(rule := parse(text, node), ())
            except (ValueError, ConstraintError):  # such as one that is too long
                continue
            if not any(lists == others and len(keys & shared) > 1 for others, shared in written):
                self._add(rule, path, "inferred")

    def _add(self, rule: Rule, path: Path, origin: Literal["schema", "given", "inferred"]) -> None:
        self.rules.setdefault(rule.node, []).append(rule)
        place = spelled(tuple(key for key in path if isinstance(key, str)))
        self.listed.append(ListedRule(f"{place}: {rule.text}" if place else rule.text, origin))

    def applied_to(self, data: Any) -> list[tuple[Rule, Path]]:
        """Each rule with each object that it holds for. The rules of an inner object come first."""
        found: list[tuple[Rule, Path]] = []

        def visit(value: Any, node: SchemaNode, path: Path) -> None:
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(inner, dict | list):
                    visit(inner, node.child(key), (*path, key))
            if isinstance(value, dict):
                found.extend((rule, path) for rule in self.rules.get(node, ()))

        if isinstance(data, dict | list):
            visit(data, self.root, ())
        return found


def _keywords(contents: Any) -> Iterable[str]:
    return contents if isinstance(contents, dict) else ()


def _places(root: SchemaNode, most: int) -> Iterator[tuple[SchemaNode, Path]]:
    """Each node with the shortest path to it."""
    queue: list[tuple[SchemaNode, Path]] = [(root, ())]
    seen = {root}
    for node, path in queue:
        yield node, path
        longest = max((len(shape.prefix) for shape in node.shapes if isinstance(shape, Array)), default=0)
        keys: Iterable[str | int] = range(longest + 1) if is_list(node) else node.keys or [_ANY_KEY]
        for key in keys if len(queue) < most else ():
            if (inner := node.child(key)) not in seen:
                seen.add(inner)
                queue.append((inner, (*path, key)))


def _subject(rule: Rule, within: tuple[str, ...]) -> tuple[set[Path], set[Path]]:
    """The lists and the values that a rule is about."""
    lists, keys = set[Path](), set[Path]()
    for operand in rule.operands:
        path = (*within, *operand.path)
        if isinstance(operand, Key):
            keys.add(path)
        else:
            lists.add(path)
            keys.update((*path, *inner.path) for inner in operands_in(operand.terms))
    return lists, keys
