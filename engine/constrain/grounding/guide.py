"""Leading a generation through a record. This is the runtime's `Steering`.

It dictates the values that are already decided. Where the model writes, it keeps strings and numbers to the
document's candidates. It runs beside the shared automaton and only ever narrows its mask. If it would leave
no token, it returns the mask unchanged, so validity never depends on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from constrain.automaton import Vocabulary
from constrain.automaton.scanner import Mask
from constrain.grounding.candidates import Candidate, Candidates
from constrain.grounding.cursor import Cursor, Frame, Inside
from constrain.grounding.tokens import TokenNode, mask_of, token_index
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_LONGEST_COPIED_TOKEN = 32  # bytes; longer tokens are runs of one character


class Passage(NamedTuple):
    """A part of a record's script: text that is decided, and then a value that the model is to write."""

    text: bytes
    gap: Frame | None  # None at the end of the record


class _Position(NamedTuple):
    due: bytes  # the text that is left of the passage
    cursor: Cursor | None  # in the gap after it
    later: Sequence[Passage]


class Guide:
    """A shallow copy can advance without changing the original."""

    def __init__(
        self,
        root: Site,
        candidates: Candidates,
        vocabulary: Vocabulary,
        everywhere: bool,
        script: Sequence[Passage] = (),
    ) -> None:
        """It grounds only the fields that are marked verbatim, unless `everywhere` is set."""
        self._tokens, self._everywhere, self._candidates = token_index(vocabulary), everywhere, candidates
        self._offers: dict[tuple[Site, str | None], dict[type, list[Candidate]]] = {}
        self._unscripted = Passage(b"", Frame(None, root, None))
        self._position, self._written = _start_of(script or [self._unscripted]), b""

    def dictation(self) -> tuple[bytes, bool]:
        return self._position.due, self._position.cursor is None

    def stop_dictating(self) -> None:
        self._position, written, self._written = _start_of([self._unscripted]), self._written, b""
        self.advance(written)

    def narrow(self, mask: Mask) -> Mask:
        due, cursor, _ = self._position
        if due or not cursor:  # only a draft gets here, which the dictation will overtake
            return mask
        _, plain, others = self._tokens.split(mask, cursor.inside in (Inside.KEY, Inside.STRING))
        if cursor.inside is Inside.STRING and cursor.candidates is not None:
            plain = plain & mask_of(self._copies(cursor), mask)
        # An end token has no bytes, and ends a bare number too.
        fitting = [*others.tokens] if others.tokens and cursor.may_end() else []
        self._collect(others, self._position, fitting)
        narrowed = plain | mask_of(fitting, mask) if fitting else plain
        return narrowed if fitting or narrowed.any() else mask

    def advance(self, data: bytes) -> None:
        position, self._written = self._position, self._written + data
        if position.due.startswith(data):
            self._position = position._replace(due=position.due[len(data) :])
            return
        for byte in data:
            after = self._after(position, byte)
            if not after and position.cursor and not position.due:  # the model has left the candidates
                after = self._after(position._replace(cursor=position.cursor.freed()), byte, is_free=True)
            if not after:
                self.stop_dictating()
                return
            position = after
        self._position = position

    def _after(self, position: _Position, byte: int, is_free: bool = False) -> _Position | None:
        due, cursor, later = position
        if due:
            return _Position(due[1:], cursor, later) if byte == due[0] else None
        if cursor and later and cursor.is_ended_by(byte):
            return self._after(_start_of(later), byte) if cursor.may_end() else None
        moved = cursor and cursor.after(byte, (lambda _: {}) if is_free else self._offer)
        return _Position(due, moved, later) if moved else None

    def _collect(self, node: TokenNode, position: _Position, fitting: list[int]) -> None:
        """Adds the tokens below `node` whose remaining bytes can follow `position`."""
        children, (due, cursor, _) = node.children, position
        for byte in due[:1] or (len(children) > 2 and cursor and cursor.next_bytes()) or children:
            if byte in children and (after := self._after(position, byte)):
                fitting += children[byte].tokens
                self._collect(children[byte], after, fitting)

    def _copies(self, cursor: Cursor) -> list[int]:
        """The tokens that go on with some candidate."""
        done = len(cursor.text)
        ahead = {
            one.data[one.start + done : min(one.start + done + _LONGEST_COPIED_TOKEN, one.ends[-1])]
            for one in cursor.candidates or ()
        }
        return [token for text in ahead for token in self._tokens.beginning(text)]

    def _offer(self, frame: Frame) -> dict[type, list[Candidate]]:
        site, key = frame.next_site, frame.key if isinstance(frame.key, str) else None
        if (site, key) not in self._offers:
            kinds, found = site.copied if self._everywhere or site.mark else frozenset(), self._candidates
            self._offers[site, key] = {
                kind: found.strings(site, key) if kind is String else found.numbers(site)
                for kind in kinds & {String, Number}
            }
        offer = self._offers[site, key]
        # A value that must be written is left free if the document has no candidate of any of its types.
        can_be_left_out = isinstance(frame.key, int)
        return offer if can_be_left_out or any(offer.get(type(s), True) for s in site.shapes) else {}


def _start_of(passages: Sequence[Passage]) -> _Position:
    text, gap = passages[0]
    return _Position(text, gap and Cursor(gap), passages[1:])
