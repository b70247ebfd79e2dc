"""What gets a record of its own: a whole file, each page, or each document of a stack."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from constrain.documents import Document
from constrain.documents.chunks import pages
from constrain.documents.document import Part
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.stacks.boundaries import boundaries
from constrain.documents.stacks.parts import page_texts, parts_of
from constrain.extraction.scope import Scope
from constrain.jobs.options import ExtractOptions, Options
from constrain.results.store.divisions import Divisions


class Splitter:
    def __init__(self, options: Options, scope: Scope, divisions: Divisions | None = None) -> None:
        """`divisions` are those of the run that the records will join."""
        self._split = options.split if isinstance(options, ExtractOptions) else "none"
        self._scope = scope if self._split is None else Scope.DOCUMENT
        self._divisions = divisions or Divisions()
        self.added = 0  # how many more documents have come out than have gone in

    def placed(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Splits them, and gives a position to each that has none.

        The parts of a stack share one, so that a shard can skip a file without reading it.
        """
        position = -1
        for document in self.split(documents):
            position += not document.part or document.part.first_page == 1
            yield replace(document, position=position) if document.position is None else document

    def split(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if self._split == "page":
                yield from pages(document)
            else:
                parts = self._parts(document)
                self.added += len(parts) - 1
                yield from parts

    def whole(self, document: Document) -> Document:
        """For a document that gets one record, whatever it holds."""
        if document.holds_several is not None or not self._is_examined(document):
            return document
        found = boundaries(page_texts(document))
        return replace(
            document, holds_several=any(found.values()) if _is_e_invoice(document) else bool(found)
        )

    def is_finished(self, file: Document, has_record: Callable[[Document], bool]) -> bool:
        """Whether all its pages have their records. Its text need not be read yet."""
        stored = self._divisions.parts(file)
        return (
            (_covers(stored) and all(map(has_record, parts_of(file, stored)))) if stored else has_record(file)
        )

    def _is_examined(self, document: Document) -> bool:
        is_wanted = self._split in (None, "document") and self._scope is not Scope.FILE
        return is_wanted and PAGE_BREAK in document.text.strip() and not document.check()

    def _parts(self, document: Document) -> list[Document]:
        if document.problem or document.part or self._split == "none":
            return [document]
        stored = self._divisions.parts(document)
        if not document.text and _covers(stored):
            return [*parts_of(document, stored)]
        if not self._is_examined(document):
            return [document]
        is_suited = document.is_paper and self._scope is Scope.DOCUMENT and not _is_e_invoice(document)
        if not (is_suited or self._split == "document") or self._divisions.is_whole(document):
            return [self.whole(document)]
        found = boundaries(texts := page_texts(document))
        count = stored[0].file_pages if stored else len(texts)
        starts = {1, count + 1, *(page for page, is_clear in found.items() if is_clear and page <= count)}
        for part in stored:
            starts = starts.difference(range(part.first_page, part.last_page + 1))
            starts |= {part.first_page, part.last_page + 1}
        parts = [
            Part(first, end - 1, count, document.sha256 or "") for first, end in pairwise(sorted(starts))
        ]
        if len(parts) == 1:
            return [replace(document, holds_several=bool(found))]
        return [
            replace(piece, holds_several=any(part.first_page < page <= part.last_page for page in found))
            for part, piece in zip(parts, parts_of(document, parts), strict=True)
        ]


def _is_e_invoice(document: Document) -> bool:
    """Its data say that it is one invoice, whatever else is printed behind that."""
    return document.is_paper and any(invoice.origin != "code" for invoice in document.invoices)


def _covers(parts: list[Part]) -> bool:
    return bool(parts) and sum(part.last_page - part.first_page + 1 for part in parts) == parts[0].file_pages
