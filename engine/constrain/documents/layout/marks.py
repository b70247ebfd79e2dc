"""How cells and tick boxes are written in a document's text, whatever its format."""

from collections.abc import Iterable, Sequence

CELL_GAP = "  "  # two spaces, since one could be read as a thousands separator
EMPTY_CELL = "-"  # without it, a debit and a credit would look alike
TICKS = {False: "[ ]", True: "[x]"}

_BOXES = str.maketrans({"☐": TICKS[False], "☑": TICKS[True], "☒": TICKS[True]})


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
