"""What a server knows about a file that was dropped on its page. It lies beside the file."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from constrain.documents.reading import ReadOptions

NOTE_NAME = ".upload.json"


@dataclass(frozen=True)
class UploadNote:
    name: str  # as it was dropped, which a disk may not allow
    text_column: str | None = None
    is_whole: bool = False  # a table that is one document
    state: Literal["waiting", "read", "removed"] = "waiting"

    @classmethod
    def beside(cls, path: Path) -> "UploadNote":
        try:
            return cls(**json.loads(path.with_name(NOTE_NAME).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls(path.name)

    def applied_to(self, reading: ReadOptions) -> ReadOptions:
        if self.is_whole:
            return replace(reading, input_format="text")
        return replace(reading, text_columns=[self.text_column]) if self.text_column else reading
