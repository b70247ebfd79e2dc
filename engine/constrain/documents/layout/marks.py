"""How cells and tick boxes are written in a document's text, whatever its format."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

CELL_GAP = "  "  # two spaces, since one could be read as a thousands separator
EMPTY_CELL = "-"  # without it, a debit and a credit would look alike
TICKS = {False: "[ ]", True: "[x]"}

_BOXES = str.maketrans({"☐": TICKS[False], "☑": TICKS[True], "☒": TICKS[True]})
# These fonts draw symbols for the codes of letters. A file may also give the code plus 0xF000.
_SYMBOLS = {
    "wingdings": dict(zip("o¨pqrxýþûü", "☐☐□❑❒☒☒☑✗✓", strict=True)),
    "wingdings2": dict(zip("£QRSTOP", "☐☒☑☒☒✗✓", strict=True)),
}
SYMBOL_CODES = frozenset(
    chr(ord(code) + more) for font in _SYMBOLS.values() for code in font for more in (0, 0xF000)
)


def symbol_of(font: str, code: str) -> str | None:
    """The tick, cross or box that a font of symbols draws for this character."""
    return _symbols_in(font).get(chr(ord(code) & 0xFF))


@lru_cache
def _symbols_in(font: str) -> dict[str, str]:
    found = re.search(r"wingdings\d?", re.sub(r"#20|[ _-]", "", font.lower()))
    return _SYMBOLS.get(found[0], {}) if found else {}


def with_ticks(text: str) -> str:
    return text.translate(_BOXES)


def first_total(rows: Sequence[Sequence[int]]) -> int:
    """Where a table's closing totals begin, given the filled columns of each row. They get no EMPTY_CELL."""
    first = max((at + 1 for at, filled in enumerate(rows) if len(filled) > 2), default=0)
    ends = {filled[-1] for filled in rows[first:] if len(filled) == 2}
    return first if len(ends) < 2 else len(rows)


def barred_row(cells: Iterable[str]) -> str:
    """One row, for formats that mark their cells. An empty cell keeps its place between the bars."""
    texts = [" ".join(cell.split()) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return " | ".join(texts)


def sets_blocks_apart(cells: Iterable[str]) -> bool:
    """Whether a table row only puts blocks side by side, such as two addresses or a CV's columns."""
    sizes = [sum(bool(line.strip()) for line in cell.split("\n")) for cell in cells if cell.strip()]
    return 2 * sum(size > 2 for size in sizes) > len(sizes)


def row_text(cells: Iterable[str]) -> str:
    """A row on one line, or its blocks one after the other."""
    texts = list(cells)
    return "\n".join(f"{text.strip()}\n" for text in texts) if sets_blocks_apart(texts) else barred_row(texts)
