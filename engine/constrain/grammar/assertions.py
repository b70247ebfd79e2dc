"""From a pattern's pieces to an expression, with anchors and look-arounds.

An assertion depends on the text around it, so a piece that has one cannot be converted alone. It is converted
together with the pieces that follow it, which is all that a look-ahead needs. Each look-behind has a
*tracker*, an expression that is advanced over the text so far.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

from constrain.grammar import expression as ex
from constrain.grammar.expression import ANY_TEXT, EMPTY, EPSILON, Expr


@dataclass(frozen=True, eq=False)
class Series:
    pieces: tuple["Piece", ...]


@dataclass(frozen=True, eq=False)
class Alternation:
    pieces: tuple["Piece", ...]


@dataclass(frozen=True)
class Repetition:
    piece: "Piece"
    least: int
    most: float


@dataclass(frozen=True, eq=False)
class Ahead:
    piece: "Piece"
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Behind:
    tracker: int  # an index into the context's trackers
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Mark:
    name: str


START, END = Mark("^"), Mark("$")
_MOVED = Mark("text must have been matched since this round of a loop began")

Piece: TypeAlias = Expr | Series | Alternation | Repetition | Ahead | Behind | Mark
_Pieces: TypeAlias = tuple[Piece, ...]


class _Context(NamedTuple):
    at_start: bool
    trackers: tuple[Expr, ...]  # each is nullable if the text so far satisfies its look-behind


def series(pieces: Iterable[Piece]) -> Piece:
    runs: list[list[Piece]] = []
    for piece in pieces:
        if not (runs and isinstance(piece, Expr) and isinstance(runs[-1][-1], Expr)):
            runs.append([])
        runs[-1].append(piece)
    joined = [run[0] if len(run) == 1 else ex.concat(*_plain(run)) for run in runs] or [EPSILON]
    return joined[0] if len(joined) == 1 else Series(tuple(joined))


def alternation(pieces: list[Piece]) -> Piece:
    plain, others = ex.either(_plain(pieces)), [piece for piece in pieces if not isinstance(piece, Expr)]
    return Alternation((plain, *others)) if others else plain


def repetition(piece: Piece, least: int, most: float) -> Piece:
    if isinstance(piece, Expr):
        return ex.repeat(piece, least, most)
    return alternation([piece, EPSILON]) if (least, most) == (0, 1) else Repetition(piece, least, most)


def strings_with(piece: Piece, trackers: Iterable[Expr]) -> Expr:
    """The strings in which the piece is found."""
    return _language((piece,) if _is_anchored(piece) else (ANY_TEXT, piece), _Context(True, tuple(trackers)))


def depth(piece: Piece) -> float:
    """An upper bound on the pieces that have to be expanded before one character is matched."""
    match piece:
        case Series(pieces):
            return 1 + sum(map(depth, pieces))
        case Alternation(pieces):
            return 1 + max(map(depth, pieces))
        case Repetition(inner, least, _):
            return (2 + depth(inner)) * (2 + least * _may_be_empty(inner))
        case Ahead(inner):
            return 1 + depth(inner)
    return 1


def _plain(pieces: Iterable[Piece]) -> list[Expr]:
    return [piece for piece in pieces if isinstance(piece, Expr)]


def _may_be_empty(piece: Piece) -> bool:
    if isinstance(piece, Series | Alternation):
        return (all if isinstance(piece, Series) else any)(map(_may_be_empty, piece.pieces))
    if isinstance(piece, Repetition):
        return not piece.least or _may_be_empty(piece.piece)
    return piece.nullable if isinstance(piece, Expr) else True


def _is_anchored(piece: Piece) -> bool:
    if isinstance(piece, Alternation):
        return all(inner is EMPTY or _is_anchored(inner) for inner in piece.pieces)
    return _is_anchored(piece.pieces[0]) if isinstance(piece, Series) else piece is START


@lru_cache(maxsize=1024)
def _has_repetition(piece: Piece) -> bool:
    if isinstance(piece, Series | Alternation):
        return any(map(_has_repetition, piece.pieces))
    return isinstance(piece, Repetition)


@lru_cache(maxsize=16384)
def _language(pieces: _Pieces, context: _Context) -> Expr:
    """What the rest of the string may be, if these pieces come next."""
    if not pieces:
        return ANY_TEXT
    piece, rest = pieces[0], pieces[1:]
    match piece:
        case Expr():
            return _matched(piece, rest, context)
        case Series():
            return _language(piece.pieces + rest, context)
        case Alternation():
            return ex.either([_language((option, *rest), context) for option in piece.pieces])
        case Repetition(inner, least, most):
            again = Repetition(inner, max(least - 1, 0), most - 1)
            if least:
                return _language((inner, again, *rest), context)
            more = _language((inner, _MOVED, again, *rest), context) if most else EMPTY
            return ex.either([more, _language(rest, context)])
        case Ahead(inner, negated):
            ahead = _language((inner,), context)
            return ex.both(ex.complement(ahead) if negated else ahead, _language(rest, context))
        case Behind(tracker, negated):
            return _language(rest, context) if context.trackers[tracker].nullable != negated else EMPTY
    if piece is END:
        return EPSILON if _language(rest, context).nullable else EMPTY
    return _language(rest, context) if piece is START and context.at_start else EMPTY


def _matched(expr: Expr, rest: _Pieces, context: _Context) -> Expr:
    if expr is EMPTY:
        return EMPTY
    skipped = _language(rest, context) if expr.nullable else EMPTY
    if expr is EPSILON:
        return skipped
    moved = tuple(piece for piece in rest if piece is not _MOVED)
    if context.trackers or any(map(_has_repetition, rest)):
        return ex.either([skipped, _Begun.make(expr, moved, context.trackers)])
    later = _language(moved, _Context(False, ()))
    if skipped is later or not expr.nullable:
        return ex.concat(expr, later)
    return ex.either([skipped, ex.concat(ex.sized(expr, 1), later)])


class _Begun(Expr):
    """At least one character of `expr`, and then the pieces in `rest`.

    The pieces are converted lazily, since they repeat or look behind.
    """

    __slots__ = ("expr", "rest", "trackers")

    def __init__(self, expr: Expr, rest: _Pieces, trackers: tuple[Expr, ...]) -> None:
        self.expr, self.rest, self.trackers = expr, rest, trackers
        self._measure(False, max(expr.shortest, 1) + sum(p.shortest for p in _plain(rest)), inf, inf)

    def derive(self, symbol: int) -> Expr:
        context = _Context(False, tuple(tracker.derive(symbol) for tracker in self.trackers))
        return ex.either([_matched(x, self.rest, context) for x in ex.alternatives(self.expr.derive(symbol))])

    def sets(self) -> Iterable[ex.Symbols]:
        return [found for expr in (self.expr, *self.trackers) for found in expr.sets()]
