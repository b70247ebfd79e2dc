"""Shards: several runs over the same inputs, each of which takes its own documents."""

import re
from dataclasses import dataclass
from hashlib import sha256

from constrain.documents.document import Document
from constrain.documents.paths import is_named_by_path
from constrain.documents.stacks.parts import whole_id
from constrain.errors import InputError


@dataclass(frozen=True)
class Shard:
    index: int = 0
    count: int = 1
    takes_turns: bool = False  # as the stored runs of the first releases did

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text.strip())
        if not found or int(found[1]) >= int(found[2]):
            raise InputError(f"a shard is I/N with I from 0 to N-1, such as 0/4, not {text!r}")
        return cls(int(found[1]), int(found[2]))

    def takes(self, document: Document, position: int) -> bool:
        """By content or by a given id, so that adding or renaming files moves none to another shard."""
        if self.count == 1 or self.takes_turns:
            return position % self.count == self.index
        content = document.part.file_sha256 if document.part else document.sha256
        identifier = whole_id(document.id) if document.part else document.id
        name = (is_named_by_path(identifier, document.path) and content) or identifier
        return int.from_bytes(sha256(name.encode(errors="surrogatepass")).digest()) % self.count == self.index
