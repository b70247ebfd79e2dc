"""The GBNF constraint. Small parts without recursion become lexemes, and the rest becomes rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, groupby
from math import inf
from typing import NamedTuple, cast

from constrain.errors import ConstraintError
from constrain.grammar.expression import EMPTY, Expr, concat, either, repeat
from constrain.grammar.gbnf_syntax import Alternatives, Node, Reader, Reference, Repeated
from constrain.grammar.rules import ALL_BYTES, LARGEST_MINIMUM, Point, Rule, RuleStep, Symbol
from constrain.grammar.text import digest

# Limits on what is inlined into one lexeme, since a derivative walks all of it recursively.
_MOST_DEPTH, _MOST_NODES = 24, 2000


class Grammar:
    """Text that a GBNF grammar derives from its rule `root`. `name` goes in front of error messages."""

    def __init__(self, gbnf: str, *, name: str | None = None) -> None:
        if not isinstance(gbnf, str):
            raise ConstraintError(f"a grammar is its text as a str, not {type(gbnf).__name__}")
        self.gbnf, self.name = gbnf, name
        self.sha256 = digest("gbnf", gbnf)

    def lower(self, alphabet: frozenset[int] = ALL_BYTES) -> tuple[Symbol, ...]:
        try:
            return (_Lowering(Reader(self.gbnf)).root,)
        except ConstraintError as error:
            raise ConstraintError(f"{self.name}: {error}" if self.name else str(error)) from None

    def objection(self, text: str) -> str | None:
        """Always None: there is no independent GBNF parser to check the text with."""
        return None


class _Options(Rule):
    def __init__(self) -> None:
        self.options: list[RuleStep] = []
        self.shortest: RuleStep | None = None  # stays None if the rule can never end

    def steps(self, point: Point) -> Iterable[RuleStep]:
        return self.options

    def closing(self, point: Point) -> RuleStep:
        assert self.shortest is not None
        return self.shortest


class _Repetition(Rule):
    start = 0

    def __init__(self, body: _Options, least: int, most: float) -> None:
        self.body, self.least, self.most = body, least, most

    def steps(self, point: Point) -> Iterator[RuleStep]:
        rounds = cast("int", point)
        if rounds >= self.least:
            yield RuleStep(())
        if rounds < self.most and self.body.shortest:
            yield RuleStep((self.body,), rounds + 1 if self.most < inf else min(rounds + 1, self.least))

    def closing(self, point: Point) -> RuleStep:
        return next(self.steps(point))


class _RulePart(NamedTuple):
    symbol: Expr | Rule
    depth: int = 0
    nodes: int = 1


class _Lowering:
    def __init__(self, reader: Reader) -> None:
        self._definitions = reader.rules()
        self._parts: dict[str, _RulePart] = {}
        self._forward: dict[str, _Options] = {}  # rules that were used before they were lowered
        self._rules: list[_Options] = []
        for name in self._callees_first():
            part = self._parts[name] = self._lower(self._definitions[name])
            if name in self._forward:
                self._forward[name].options.append(RuleStep((part.symbol,)))
        self.root = self._rule([(self._parts["root"].symbol,)])
        self._keep_what_can_end()
        if not self.root.options:
            raise reader.error('no text can complete the rule "root"', reader.positions["root"])

    def _callees_first(self) -> Iterator[str]:
        visited, stack = {"root"}, [("root", _names_in(self._definitions["root"]))]
        while stack:
            name = next((name for name in stack[-1][1] if name not in visited), None)
            if name is None:
                yield stack.pop()[0]
            else:
                visited.add(name)
                stack.append((name, _names_in(self._definitions[name])))

    def _rule(self, options: Iterable[tuple[Symbol, ...]]) -> _Options:
        rule = _Options()
        rule.options += map(RuleStep, options)
        self._rules.append(rule)
        return rule

    def _lower(self, node: Node) -> _RulePart:
        match node:
            case Reference(name) if name in self._parts:
                return self._parts[name]
            case Reference(name):
                return _RulePart(self._forward.get(name) or self._forward.setdefault(name, self._rule([])))
            case Repeated(inner, least, most):
                body, depth, nodes = self._lower(inner)
                # Nested counts multiply the number of states.
                nodes *= 2 if max(least, most if most < inf else 0) < 2 else 12
                if isinstance(body, Expr) and depth < _MOST_DEPTH and nodes < _MOST_NODES:
                    return _RulePart(repeat(body, least, most), depth + 1, nodes)
                return _RulePart(_Repetition(self._rule([(body,)]), least, most))
            case Alternatives(options):
                return self._alternatives([[self._lower(inner) for inner in option] for option in options])
        return _RulePart(node)

    def _alternatives(self, options: list[list[_RulePart]]) -> _RulePart:
        parts = [part for option in options for part in option]
        depth, nodes = max((part.depth for part in parts), default=0), sum(part.nodes for part in parts)
        is_small = depth < _MOST_DEPTH and (nodes < _MOST_NODES or not depth)
        sequences = [_joined(option) if is_small else tuple(p.symbol for p in option) for option in options]
        lexemes = [s[0] for s in sequences if is_small and len(s) == 1 and isinstance(s[0], Expr)]
        if len(lexemes) == len(options):
            return _RulePart(either(lexemes), depth + 1, nodes)
        others = (s for s in sequences if not (is_small and len(s) == 1 and isinstance(s[0], Expr)))
        return _RulePart(self._rule([(either(lexemes),), *others]))

    def _keep_what_can_end(self) -> None:
        """Drop the steps that can never end, and find each rule's shortest text (Knuth's algorithm).

        A step is measured once all the rules that it calls have been measured.
        """
        sizes: dict[_Options, int] = {}
        waiting: dict[_Options, list[tuple[_Options, RuleStep, set[_Options]]]] = defaultdict(list)
        queue: list[tuple[int, int, _Options, RuleStep]] = []
        order = count()

        def offer(rule: _Options, step: RuleStep) -> None:
            # Each call costs 1, so that a huge derivation of the empty text is refused too.
            size = 1 + sum(symbol.shortest for symbol in step.symbols if isinstance(symbol, Expr))
            size += sum(times * sizes[callee] for callee, times in _calls(step))
            heappush(queue, (size, next(order), rule, step))

        for rule in self._rules:
            for step in (step for step in rule.options if EMPTY not in step.symbols):
                needed = {callee for callee, _ in _calls(step)}
                for callee in needed:
                    waiting[callee].append((rule, step, needed))
                if not needed:
                    offer(rule, step)
            rule.options = []
        while queue:
            size, _, rule, step = heappop(queue)
            if size > LARGEST_MINIMUM:
                raise ConstraintError(f"some rule needs over {LARGEST_MINIMUM:,} bytes to complete")
            rule.options.append(step)
            if rule not in sizes:
                sizes[rule], rule.shortest = size, step
                for caller, later, needed in waiting[rule]:
                    needed.remove(rule)
                    if not needed:
                        offer(caller, later)


def _calls(step: RuleStep) -> Iterator[tuple[_Options, int]]:
    """The rules that a step must call, and how many times."""
    for symbol in step.symbols:
        if isinstance(symbol, _Options):
            yield symbol, 1
        elif isinstance(symbol, _Repetition) and symbol.least:
            yield symbol.body, symbol.least


def _joined(parts: list[_RulePart]) -> tuple[Expr | Rule, ...]:
    """The symbols of the parts, with neighbouring lexemes joined into one."""
    symbols: list[Expr | Rule] = []
    for is_lexeme, run in groupby((part.symbol for part in parts), lambda symbol: isinstance(symbol, Expr)):
        members = list(run)
        symbols += [concat(*cast("list[Expr]", members))] if is_lexeme else members
    return tuple(symbols) or (concat(),)


def _names_in(node: Node) -> Iterator[str]:
    todo = [node]
    for inner in todo:
        if isinstance(inner, Reference):
            yield inner.name
        elif isinstance(inner, Repeated):
            todo.append(inner.node)
        elif isinstance(inner, Alternatives):
            todo += (part for option in inner.options for part in option)
