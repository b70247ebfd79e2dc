"""Moves between live expressions. A state is entered only once it is known to have an ending."""

from collections import Counter
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import inf

from constrain.deadline import check_deadline
from constrain.grammar.expression import EMPTY, Edge, Expr, classes

# The budget of one search. If it runs out, the state counts as dead, which only narrows the output.
MOST_STATES = 20_000
_MOST_WORK = 600_000  # derivatives of parts, since one state can have hundreds of parts


def is_alive(expr: Expr) -> bool:
    if expr.slack < inf or expr.nullable:
        return expr is not EMPTY
    if expr.witness is None:
        word = _search(expr, reuse=True)
        expr.witness = False if word is None else (word, 0)
    return bool(expr.witness)


@lru_cache(maxsize=8192)
def step(expr: Expr, symbol: int) -> Expr:
    """The derivative if it has an ending, else EMPTY."""
    target = expr.derive(symbol)
    if isinstance(expr.witness, tuple) and not target.witness:
        # Pass the known ending on, so that there is a way forward even if a later search fails.
        word, start = expr.witness
        if start < len(word) and (word[start] == chr(symbol) or expr.derive(ord(word[start])) is target):
            target.witness = (word, start + 1)
    return target if is_alive(target) else EMPTY


def run(expr: Expr, data: bytes) -> tuple[Expr, list[int]]:
    """The live derivative by all the bytes or else EMPTY, and after how many of them a word may end."""
    expr, done = expr.leap(data)
    ends = []
    for byte in data[done:]:
        if expr is EMPTY:
            break
        expr, done = step(expr, byte), done + 1
        if expr.nullable:
            ends.append(done)
    return expr, ends


@lru_cache(maxsize=4096)
def edges(expr: Expr) -> tuple[Edge, ...]:
    """Every move to a live expression."""
    if expr.slack < inf:
        moves = expr.moves()
    else:
        moves = [(symbols, step(expr, symbol)) for symbol, symbols in classes(frozenset(expr.sets()))]
    return tuple([move for move in moves if is_alive(move[1])])


@lru_cache(maxsize=256)
def shortest_word(expr: Expr) -> str:
    """A short word of a live expression."""
    if expr.slack < inf:
        return expr.example()
    # Search afresh, so that the answer does not depend on which states were seen earlier.
    word = _search(expr, reuse=False)
    return _known_word(expr) if word is None else word


@lru_cache(maxsize=1024)
def has_words(expr: Expr, wanted: int) -> bool:
    """Whether a live expression has at least `wanted` words."""
    if expr.slack < inf and expr.longest == inf:
        return True
    ended, prefixes = 0, Counter([expr])  # prefixes of equal length lead to different words
    while prefixes and ended + prefixes.total() < wanted:
        longer: Counter[Expr] = Counter()
        for state, ways in prefixes.items():
            ended += ways * state.nullable
            for symbols, target in edges(state):
                longer[target] += ways * sum(high - low + 1 for low, high in symbols.ranges)
        prefixes = longer
    return ended + prefixes.total() >= wanted


def _known_word(expr: Expr) -> str:
    if expr.slack < inf:
        return expr.example()
    assert isinstance(expr.witness, tuple)
    return expr.witness[0][expr.witness[1] :]


def _search(start: Expr, reuse: bool) -> str | None:
    """Best-first search for a word, going deep where estimates tie."""
    came_from: dict[Expr, tuple[Expr, int]] = {start: (start, 0)}
    order = count()
    queue = [(start.shortest, 0, next(order), start)]
    work = 0
    while queue and len(came_from) < MOST_STATES and work < _MOST_WORK:
        check_deadline()
        _, minus_depth, _, expr = heappop(queue)
        if expr.nullable or expr.slack < inf or (reuse and expr.witness):
            tail = "" if expr.nullable else _known_word(expr)
            path = []
            while expr is not start:
                expr, symbol = came_from[expr]
                path.append(chr(symbol))
            return "".join(reversed(path)) + tail
        sets = list(expr.sets())
        for symbol, _ in classes(frozenset(sets)):
            work += len(sets)
            target = expr.derive(symbol)
            if target is not EMPTY and target not in came_from and target.witness is not False:
                came_from[target] = (expr, symbol)
                estimate = 1 - minus_depth + target.shortest
                heappush(queue, (estimate, minus_depth - 1, next(order), target))
    return None
