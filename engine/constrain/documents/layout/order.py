"""Putting the steps together, page by page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from constrain.documents.layout.columns import in_columns
from constrain.documents.layout.direction import is_right_to_left
from constrain.documents.layout.page_image import PageImage, Picture
from constrain.documents.layout.phrases import lines_of, phrases_of
from constrain.documents.layout.rows import PageRow, carry_over, rows_of
from constrain.documents.layout.stacks import with_stacks_apart
from constrain.documents.layout.tables import PageTable, with_tables
from constrain.documents.layout.words import Word, by_direction, in_layers
from constrain.documents.layout.writing import PageWriter
from constrain.documents.page_model import Layout


class PageContent(NamedTuple):
    """What is on one page."""

    words: Sequence[Word]
    size: tuple[float, float]
    picture: Picture


def laid_out(prints: Iterable[PageContent]) -> Iterator[tuple[str, Layout]]:
    """The text of each page. It comes a page late, since a table row may end on the next one."""
    sizes: dict[int, tuple[float, float]] = {}
    earlier: list[PageRow] | None = None
    for number, page in enumerate(prints, 1):
        sizes[number], rows = page.size, list(_rows(page, number))
        if earlier is not None:
            carry_over(earlier, rows)
            yield PageWriter(sizes).page(earlier)
        earlier = rows
    if earlier is not None:
        yield PageWriter(sizes).page(earlier)


def _rows(page: PageContent, number: int) -> Iterator[PageRow]:
    for frame, words in (turned for layer in in_layers(page.words) for turned in by_direction(layer)):
        right_to_left = is_right_to_left("".join(unit for word in words for unit in word.units))
        page_image, lines = (
            PageImage(page.picture, frame, right_to_left),
            lines_of(phrases_of(words, frame, number, right_to_left)),
        )
        phrases = [
            part
            for line in lines
            for phrase in line
            for part in (phrase.cut_at_rules(page_image) if len(line) > 1 else [phrase])
        ]
        for block in (
            block
            for column in in_columns(phrases, page_image)
            for block in with_stacks_apart(column, page_image)
        ):
            parts = (
                rows_of(block, page_image) if isinstance(block, PageTable) else [PageRow([block])]
                for block in with_tables(block)
            )
            rows = [row for part in parts for row in part]
            rows[0].begins_a_block = True
            yield from rows
