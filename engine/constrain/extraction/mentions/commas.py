"""Finding tables whose cells are separated by commas, which would otherwise be read as parts of numbers."""

import re
from itertools import groupby

_COMMA = re.compile(r'("[^"]*")|,')  # a cell in quotes keeps its own
_HEADER = re.compile(r'[^\W\d_]"?,(?=\S)|,"?[^\W\d_]')
_LEAST_ROWS, _LEAST_COMMAS = 3, 2


def with_tabs_for_commas(text: str) -> str:
    """The same text with tabs between the cells of such tables. Every other character keeps its place."""
    lines = text.splitlines(keepends=True)
    rows = [(line, _COMMA.sub(lambda found: found[1] or "\t", line)) for line in lines]
    kept: list[str] = []
    for commas, run in groupby(rows, lambda row: row[0].count(",") - row[1].count(",")):
        plain, tabbed = zip(*run, strict=True)
        is_table = commas >= _LEAST_COMMAS and len(plain) >= _LEAST_ROWS and _HEADER.search(plain[0])
        kept += tabbed if is_table and not re.search(r",\s", plain[0]) else plain
    return "".join(kept)
