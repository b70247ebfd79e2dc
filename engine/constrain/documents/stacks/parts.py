"""The documents of a stack, once it is known which pages each one has."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import accumulate

from constrain.documents.document import Document, Part
from constrain.documents.page_model import PAGE_BREAK

_SUFFIX = re.compile(r"#pages=\d+-\d+$")
_NAMES_A_PAGE = re.compile(r"page (\d+)\b")


def page_texts(document: Document) -> list[str]:
    """Blank pages at the end are left out."""
    return document.text.rstrip().split(PAGE_BREAK)


def suffix_of(part: Part | None) -> str:
    return f"#pages={part.first_page}-{part.last_page}" if part else ""


def whole_id(identifier: str) -> str:
    """The id of the stack that this is a part of, or else the id itself."""
    return _SUFFIX.sub("", identifier)


def parts_of(whole: Document, parts: Iterable[Part]) -> Iterator[Document]:
    """A document for each part. If `whole` has been hashed and not read, so have they."""
    starts = [0, *accumulate(len(text) + 1 for text in whole.text.split(PAGE_BREAK))]
    for part in parts:
        first, last = part.first_page, part.last_page
        start = starts[min(first, len(starts)) - 1]
        end = starts[min(last, len(starts) - 1) if last < part.file_pages else -1]
        yield replace(
            whole,
            id=whole.id + suffix_of(part),
            text=whole.text[start:end],
            offset=start,
            part=part,
            pictures=whole.pictures[first - 1 : last if last < part.file_pages else None],
            unread=tuple(cause for cause in whole.unread if _concerns(cause, part)),
            # Not of its text, so that the part is still known if a later version reads the file better.
            digest=sha256(f"{part.file_sha256}{suffix_of(part)}".encode()).hexdigest(),
            layout=whole.layout.part((start, end)),
        )


def _concerns(cause: str, part: Part) -> bool:
    named = _NAMES_A_PAGE.match(cause)
    return not named or part.first_page <= min(int(named[1]), part.file_pages) <= part.last_page
