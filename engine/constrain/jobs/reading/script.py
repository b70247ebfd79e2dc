"""From the values that have been decided to the record's JSON, with gaps for what the model is to write."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from constrain.grounding.candidates import escaped
from constrain.grounding.cursor import Frame
from constrain.grounding.evidence import Decision
from constrain.grounding.guide import Passage
from constrain.grounding.scoring.parts import Kind, Part
from constrain.results.values import Path

NULL, LEFT_OUT = b"null", b""


def values_in_part(part: Part, is_optional: bool = False) -> Iterator[tuple[Part, bool]]:
    """Its values and lists down through its objects, and whether each, or its object, may be absent."""
    is_optional = is_optional or bool(part.absence)
    if part.kind is Kind.OBJECT:
        yield from (one for member in part.members for one in values_in_part(member, is_optional))
    else:
        yield part, is_optional


def keys_to(keys: Sequence[str | None]) -> bytes:
    """The JSON that leads straight to a value, such as `{"vendor": {"name": `."""
    return b"".join(b'{"%s": ' % escaped(key or "") for key in keys)


def pieces(part: Part, path: Path, decided: Mapping[Path, Decision], has_gaps: bool) -> list[bytes | Frame]:
    """Without gaps, a member that is not decided is left out."""
    if (decision := decided.get(path)) and decision.value is not None:
        return [decision.value]
    inner: list[list[bytes | Frame]] = []
    if part.kind is Kind.LIST:
        while (item := (*path, len(inner))) in decided or _is_begun(part.members[0], item, decided):
            inner.append(pieces(part.members[0], item, decided, has_gaps))
    for member in part.members if part.kind is Kind.OBJECT else ():
        key, own = b'"%s":' % escaped(member.key), pieces(member, (*path, member.key), decided, has_gaps)
        if own and own != [LEFT_OUT]:
            inner.append([key, b" ", *own])
        elif not own and has_gaps:  # the space is left to the model, whose token may begin with it
            inner.append([key, Frame(None, part.site, member.key)])
    if part.kind not in (Kind.LIST, Kind.OBJECT) or (part.kind is Kind.LIST and not decision):
        return []
    opening, closing = (b"[", b"]") if part.kind is Kind.LIST else (b"{", b"}")
    return [opening, *[piece for some in inner for piece in (b", ", *some)][1:], closing]


def _is_begun(item: Part, path: Path, decided: Mapping[Path, Decision]) -> bool:
    assert item.anchor
    return (*path, *item.anchor.path[len(item.path) :]) in decided


def passages(root: Part, decided: Mapping[Path, Decision]) -> list[Passage]:
    script, text = [], b""
    for is_text, run in groupby(pieces(root, (), decided, has_gaps=True), lambda one: isinstance(one, bytes)):
        found = list(run)
        if is_text:
            text = b"".join(one for one in found if isinstance(one, bytes))
        elif isinstance(found[0], Frame):
            script.append(Passage(text, found[0]))
    return [*script, Passage(text, None)] if text else []
