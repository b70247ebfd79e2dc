"""A rule's text as a tree. Python's parser finds the structure, and nothing is ever run."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from typing import Literal, NamedTuple

from constrain.extraction.mentions.dates import ISO_DATE
from constrain.schema.normal_form.shapes import Array, Number, Object, String
from constrain.schema.verbatim import SchemaNode

_LONGEST = 1000  # characters
_WORD = r"[^\s\d+\-*/()=<>!~?.,:`\"'][^\s+\-*/()=<>!~?.,:`\"']*"
_KEY = rf"(?:`[^`]+`|{_WORD})"
_TOKEN = re.compile(
    rf"""(?P<text>"[^"]*"|'[^']*')|(?P<number>\d+(?:\.\d+)?)|(?P<kept>(?:sum|count|abs)(?=\s*\()|or(?=[\s(]))
    |(?P<key>{_KEY}(?:\.{_KEY})*\??)|(?P<sign>~=|[<>!=]?=)""",
    re.VERBOSE,
)
_EACH = re.compile(rf"\s*({_KEY}(?:\.{_KEY})*)\s*:")
_SIGNS = {"=": "==", "~=": " is "}
_OPERATORS = {
    ast.Eq: "=",
    ast.Is: "~=",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_EXAMPLE = "write a comparison such as net + tax = total"

Keys = tuple[str, ...]


class Key(NamedTuple):
    path: Keys
    is_optional: bool = False  # null counts as 0


@dataclass(frozen=True, eq=False)
class Over:
    """The sum of `terms` over the items of a list. A count is the sum of 1."""

    path: Keys
    terms: "Terms"


class Group(NamedTuple):
    terms: "Terms"
    use: Literal["plain", "abs", "divisor"]


Factor = Decimal | str | bool | Key | Over | Group


class Term(NamedTuple):
    sign: int
    factors: tuple[Factor, ...]


Terms = tuple[Term, ...]


class Comparison(NamedTuple):
    left: Terms
    operator: str
    right: Terms

    @property
    def is_equation(self) -> bool:
        return self.operator in ("=", "~=")


@dataclass(frozen=True, eq=False)
class Rule:
    text: str
    node: SchemaNode  # of the objects that it holds for
    alternatives: tuple[Comparison, ...]

    @property
    def operands(self) -> list[Key | Over]:
        return [*dict.fromkeys(factor for option in self.alternatives for factor in operands_of(option))]


def operands_of(comparison: Comparison) -> Iterator[Key | Over]:
    return operands_in(comparison.left + comparison.right)


def operands_in(terms: Terms) -> Iterator[Key | Over]:
    for term in terms:
        for factor in term.factors:
            if isinstance(factor, Group):
                yield from operands_in(factor.terms)
            elif isinstance(factor, Key | Over):
                yield factor


def spelled(path: Keys) -> str:
    """A path as a rule writes it."""
    is_plain = re.compile(rf"(?!(?:or|true|false)$){_WORD}").fullmatch
    return ".".join(key if is_plain(key) else f"`{key}`" for key in path)


def parse(text: str, node: SchemaNode) -> Rule:
    """`node` is that of the object whose keys the rule names. Raises ValueError with the cause."""
    if len(text) > _LONGEST:
        raise ValueError(f"it has more than {_LONGEST:,} characters")
    body = text
    if each := _EACH.match(text):
        path, inside = _resolved(node, _keys(each[1]))
        if inside != ():
            raise ValueError(f"{each[1]} is not a list")
        node, body = node.at(path).child(0), text[each.end() :]
    try:
        rule = Rule(" ".join(text.split()), node, _Parser(node).alternatives(body))
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"it cannot be read; {_EXAMPLE}") from None
    if not rule.operands:
        raise ValueError("it names no key")
    return rule


def has(node: SchemaNode, *kinds: type) -> bool:
    return any(isinstance(shape, kinds) for shape in node.shapes)


def is_list(node: SchemaNode) -> bool:
    return has(node, Array) and not has(node, Object)


def _keys(text: str) -> Keys:
    return tuple(key.strip("`") for key in re.findall(_KEY, text.removesuffix("?")))


def _resolved(node: SchemaNode, path: Keys) -> tuple[Keys, Keys | None]:
    """The path as far as its first list, and the rest of it. That is None if it meets no list."""
    for depth, key in enumerate(path):
        if key not in node.keys:
            similar = get_close_matches(key, node.keys, 1)
            hint = f'; is it "{similar[0]}"?' if similar else f"; the keys are {', '.join(node.keys[:20])}"
            raise ValueError(f'the schema has no key "{key}" there{hint if node.keys else ""}')
        if is_list(node := node.child(key)):
            if _resolved(node.child(0), path[depth + 1 :])[1] is not None:
                raise ValueError(f"{spelled(path)} runs through two lists")
            return path[: depth + 1], path[depth + 1 :]
    return path, None


class _Parser:
    """Each key and constant is replaced by a plain name first, since a key need not be one in Python."""

    def __init__(self, node: SchemaNode) -> None:
        self._node, self._atoms = node, dict[str, re.Match[str]]()

    def alternatives(self, text: str) -> tuple[Comparison, ...]:
        tree = ast.parse(" ".join(_TOKEN.sub(self._replaced, text).split()), mode="eval").body
        is_several = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
        return tuple(map(self._comparison, tree.values if is_several else [tree]))  # type: ignore[attr-defined]

    def _replaced(self, token: re.Match[str]) -> str:
        if token["kept"] or token["sign"]:
            return _SIGNS.get(token[0], token[0])
        self._atoms[name := f"a{len(self._atoms)}"] = token
        return f" {name} "

    def _comparison(self, tree: ast.expr) -> Comparison:
        match tree:
            case ast.Compare(left, [sign], [right]) if type(sign) in _OPERATORS:
                is_plain = isinstance(left, ast.Name) and isinstance(right, ast.Name)
                sides = [self._terms(side, None, is_plain) for side in (left, right)]
                return Comparison(sides[0], _OPERATORS[type(sign)], sides[1])
        raise SyntaxError

    def _terms(self, tree: ast.expr, lists: set[Keys] | None, is_plain: bool = False) -> Terms:
        """Inside `sum`, the lists that are named are added to `lists`. A plain value may be a text."""
        match tree:
            case ast.BinOp(left, ast.Add(), right):
                return self._terms(left, lists) + self._terms(right, lists)
            case ast.BinOp(left, ast.Sub(), right):
                return self._terms(left, lists) + _negated(self._terms(right, lists))
            case ast.UnaryOp(ast.USub(), inner):
                return _negated(self._terms(inner, lists))
            case ast.BinOp(left, ast.Mult(), right):
                return (Term(1, _factors(self._terms(left, lists)) + _factors(self._terms(right, lists))),)
            case ast.BinOp(left, ast.Div(), right):
                divisor = Group(self._terms(right, lists), "divisor")
                return (Term(1, (*_factors(self._terms(left, lists)), divisor)),)
        return (Term(1, (self._factor(tree, lists, is_plain),)),)

    def _factor(self, tree: ast.expr, lists: set[Keys] | None, is_plain: bool) -> Factor:
        match tree:
            case ast.Name(name) if name in self._atoms:
                return self._atom(self._atoms[name], lists, is_plain)
            case ast.Call(ast.Name("abs"), [inner], []):
                return Group(self._terms(inner, lists), "abs")
            case ast.Call(ast.Name("count"), [ast.Name(name)], []) if lists is None and name in self._atoms:
                path, inside = _resolved(self._node, _keys(self._atoms[name][0]))
                if inside != ():
                    raise ValueError(f"count takes a list, and {self._atoms[name][0]} is none")
                return Over(path, (Term(1, (Decimal(1),)),))
            case ast.Call(ast.Name("sum"), [inner], []) if lists is None:
                terms = self._terms(inner, named := set[Keys]())
                if len(named) != 1:
                    raise ValueError("a sum takes the values of one list, as in sum(items.amount)")
                return Over(named.pop(), terms)
        raise SyntaxError

    def _atom(self, token: re.Match[str], lists: set[Keys] | None, is_plain: bool) -> Factor:
        if token["number"]:
            return Decimal(token[0])
        if token["text"] or token[0] in ("true", "false"):
            if not is_plain and not ISO_DATE.fullmatch(token[0][1:-1]):
                raise ValueError(f"{token[0]} is not a number")
            return token[0][1:-1] if token["text"] else token[0] == "true"
        path, inside = _resolved(self._node, _keys(token[0]))
        if inside is None and lists is not None:
            raise ValueError(f"{token[0]} is not in a list, so it has no sum")
        if inside is not None and lists is None:
            ways = f'sum(...), count({spelled(path)}), or "{spelled(path)}:" in front of the rule'
            raise ValueError(f"{spelled(path)} is a list; use {ways}")
        node = self._node.at(path if inside is None else (*path, 0, *inside))
        if node.keys:
            raise ValueError(f"{token[0]} is an object; name one of its keys")
        if not (is_plain or has(node, Number) or (node.is_date and has(node, String))):
            raise ValueError(f"{token[0]} is not a number or a date; give it that type in the schema")
        if lists is not None:
            lists.add(path)
        return Key(path if inside is None else inside, token[0].endswith("?"))


def _negated(terms: Terms) -> Terms:
    return tuple(Term(-sign, factors) for sign, factors in terms)


def _factors(terms: Terms) -> tuple[Factor, ...]:
    return terms[0].factors if len(terms) == 1 and terms[0].sign == 1 else (Group(terms, "plain"),)
