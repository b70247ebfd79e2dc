"""Telling which lines of a text are rows of the same table."""

import re

_CELL_GAP, _FIGURE = re.compile(r"\s{2,}|\t|[|;]"), re.compile(r"\d")


def row_shape(line: str) -> tuple[int, bool] | None:
    """Its number of cells, and whether its last word has figures. None if it can hardly be a row."""
    cells = _CELL_GAP.split(line.strip())
    ends_in_figures = bool(_FIGURE.search(cells[-1].rpartition(" ")[2]))
    return (len(cells), ends_in_figures) if ends_in_figures or (cells[1:] and _FIGURE.search(line)) else None
