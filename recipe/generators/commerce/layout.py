"""Puts cells on lines as text extraction and OCR do."""

from collections.abc import Sequence
from itertools import zip_longest

from .style import Style

Pair = tuple[str, str]


def joined(style: Style, cells: Sequence[str]) -> str:
    gap = {"pad": "     ", "|": "  "}.get(style.gap, style.gap)
    return gap.join(cell for cell in cells if cell)


def table(style: Style, rows: Sequence[Sequence[str]], has_header: bool = True) -> list[str]:
    if style.gap not in ("pad", "|") or not rows:
        return [joined(style, row) for row in rows if any(row)]
    columns = list(zip_longest(*rows, fillvalue=""))
    full_rows = [row for row in zip(*columns, strict=True) if any(row)]
    if style.gap == "|":
        lines = ["| " + " | ".join(row) + " |" for row in full_rows]
        if has_header and style.chance(0.6):
            lines.insert(1, "|" + " --- |" * len(columns))
        return lines
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.ljust, row, widths)) for row in full_rows]


def labelled(style: Style, label: str, value: str) -> str:
    return label + style.colon + value if label else value


def pair_lines(style: Style, pairs: Sequence[Pair], plain: float = 0.55) -> list[str]:
    """Labels before their values, with the chance `plain`, or else in one of the harder arrangements."""
    lines = [labelled(style, *pair) for pair in pairs]
    if style.chance(plain):
        return lines
    form = style.pick(["above", "above", "stacked", "across", "across"])
    if form == "stacked":
        return [cell for pair in pairs for cell in pair if cell]
    width = style.pick([3, 4, 5] if form == "above" else [2, 2, 3])
    starts = range(0, len(pairs), width)
    if form == "across":
        return [joined(style, lines[at : at + width]) for at in starts]
    return [line for at in starts for line in table(style, list(zip(*pairs[at : at + width], strict=True)))]


def side_by_side(style: Style, left: Sequence[str], right: Sequence[str]) -> list[str]:
    if style.gap == " " or any(line.startswith("|") for line in [*left, *right]):
        return [*left, *right]  # with single spaces, not even a person could tell the blocks apart
    rows = list(zip_longest(left, right, fillvalue=""))
    return table(style, rows) if style.gap == "pad" else [joined(style, row) for row in rows]


def stacked(style: Style, blocks: Sequence[Sequence[str]], beside: float = 0.0) -> list[str]:
    """One block under another, or with the chance `beside` two next to each other."""
    spacing = style.pick([0, 0, 0.5, 1])
    waiting = [block for block in blocks if block]
    lines: list[str] = []
    while waiting:
        block = waiting.pop(0)
        if waiting and style.chance(beside):
            block = side_by_side(style, block, waiting.pop(0))
        lines += [*block, ""] if style.chance(spacing) else block
    return lines
