"""RTF, as WordPad and Word save it. We first mark what striprtf would lose or run together."""

import re
from binascii import hexlify
from collections.abc import Iterator
from dataclasses import dataclass

from striprtf.striprtf import rtf_to_text

from constrain.documents.layout.marks import TICKS, row_text, with_ticks
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.readers import with_pasted_scans
from constrain.documents.reading import Content, ReadOptions

_TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_CELL_END, _ROW_END, _PAGE_END, _ROW_START = "\ue000", "\ue001", "\ue002", "\ue003"
_RAISED = "\ue004"
_MARKS = {"cell": _CELL_END, "row": _ROW_END, "page": _PAGE_END, "trowd": _ROW_START, "nestcell": "\\tab "}
# Groups that striprtf passes over, with what is written before and after each.
_ASIDES = {
    **{f"{place}{pages}": ("", "") for place in ("header", "footer") for pages in ("", "l", "r", "f")},
    **dict.fromkeys(("shp", "shpgrp", "shpinst", "shptxt"), ("", "")),  # text boxes
    "footnote": (" [", "]"),
}
_CANCELLING = ("strike", "striked", "deleted", "v")  # the last is hidden text
_TICK_BOX = re.compile(
    r"\{\\field\b(?:(?!\\field\b).){0,400}?FORMCHECKBOX(?:(?!\\fldrslt).){0,2000}", re.DOTALL
)
_BINARY = re.compile(rb"\\\\|\\bin(\d+) ?")  # the first, so that an escaped backslash begins no word
_PICTURE = re.compile(
    r"\\(png|jpeg)blip[^{}]*?(?:\{[^{}]*\}\s*)*?\b((?:89504e47|ffd8ff)[\da-f\s]*)", re.IGNORECASE
)


@dataclass
class _RtfGroup:
    cancelled_by: frozenset[str] = frozenset()
    ending: str = ""


def read(data: bytes, reading: ReadOptions) -> Content:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise ValueError("it does not begin as RTF does")
    # Some programs write bytes that the format wants escaped. Its code page says what they mean.
    source = re.sub(rb"[\x80-\xff]", lambda found: b"\\'%x" % found[0][0], b"".join(_as_text(data))).decode()
    text = rtf_to_text("".join(_marked(_TICK_BOX.sub(_ticked, source))), errors="replace")
    text = re.sub(f"{_RAISED}+(?=\\d)", "^", text).replace(_RAISED, "")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # emoji come in two halves
    text = "".join(map(_with_row, text.split(_ROW_END)))
    text = with_ticks(text.replace(_PAGE_END, PAGE_BREAK)).strip("\n\0 ")
    found = enumerate(_PICTURE.finditer(source), 1)
    pictures = (
        (f"picture {at}.{picture[1]}", bytes.fromhex("".join(picture[2].split()))) for at, picture in found
    )
    return with_pasted_scans(text, text, pictures, reading)


def _as_text(data: bytes) -> Iterator[bytes]:
    """Raw bytes may look like braces. A picture's become the usual hexadecimal, and others are left out."""
    at = 0
    while found := _BINARY.search(data, at):
        if found[1] is None:
            yield data[at : (at := found.end())]
            continue
        before, binary = data[at : found.start()], data[found.end() : (at := found.end() + int(found[1]))]
        yield before + (b" " + hexlify(binary) if binary.startswith((b"\x89PNG", b"\xff\xd8\xff")) else b"{}")
    yield data[at:]


def _ticked(field: re.Match[str]) -> str:
    """A result of 25 stands for the box's default."""
    states = dict(re.findall(r"\\ff(res|defres)(\d+)", field[0]))
    state = states.get("defres") if states.get("res", "25") == "25" else states["res"]
    return "{" + TICKS[state == "1"] + "}" + field[0]


def _marked(source: str) -> Iterator[str]:
    groups = [_RtfGroup()]
    for token in _TOKEN.finditer(source):
        text, word, group = token[0], token[1], groups[-1]
        if text == "{":
            groups.append(_RtfGroup(group.cancelled_by))
        elif text == "}" and len(groups) > 1:
            text = groups.pop().ending + text
        elif word in _CANCELLING:
            group.cancelled_by = (
                group.cancelled_by - {word} if token[2] == "0" else group.cancelled_by | {word}
            )
        elif word == "plain":
            group.cancelled_by = frozenset()
        elif word in ("super", "up") and token[2] != "0" and not group.cancelled_by:
            text = "{}" + _RAISED
        elif word == "pagebb":
            text = "{}" + _PAGE_END
        elif word in _MARKS:
            text = "{}" + _MARKS[word]
        elif word in _ASIDES:
            text, group.ending = _ASIDES[word]
        elif group.cancelled_by and word in (None, "u"):
            continue
        yield text


def _with_row(text: str) -> str:
    """`text` runs up to the end of a table row, or of the document."""
    first, *cells = text.split(_CELL_END)
    before, _, first = first.rpartition(_ROW_START if _ROW_START in first else "\n")
    row = f"\n{row_text([first, *cells[:-1]])}\n" if cells else f"\n{first}"
    return (before.rstrip("\n") + row if before.strip() else row.lstrip("\n")).replace(_ROW_START, "")
