"""Shards: several runs over the same inputs, which take turns at the documents."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from constrain.documents.document import Document
from constrain.errors import InputError


class Shard:
    def __init__(self, text: str) -> None:
        found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text.strip())
        if not found or int(found[1]) >= int(found[2]):
            raise InputError(f"a shard is I/N with I from 0 to N-1, such as 0/4, not {text!r}")
        self.index, self.count = int(found[1]), int(found[2])
        self._position = 0

    @property
    def takes_next(self) -> bool:
        """Whether the next document that `of` reads belongs to this shard."""
        return self._position % self.count == self.index

    def of(self, documents: Iterable[Document], pass_by: Callable[[Document], None]) -> Iterator[Document]:
        """This shard's documents. `pass_by` is called with each of the others.

        A document keeps its position in the whole run, and therefore its seed.
        """
        for document in documents:
            if self.takes_next:
                yield replace(document, position=self._position)
            else:
                pass_by(document)
            self._position += 1

    def share(self, total: int) -> int:
        return len(range(self.index, total, self.count))
