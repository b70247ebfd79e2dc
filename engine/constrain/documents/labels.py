"""Label files: one label a line, and after a tab its description."""

from pathlib import Path

from constrain.documents.document import ENCODING_HINT, is_text
from constrain.errors import InputError


def read_labels(path: Path, encoding: str = "utf-8") -> dict[str, str]:
    """Each label with its description, which may be empty."""
    try:
        text = path.read_text(encoding, "surrogateescape").removeprefix("\ufeff")
    except (OSError, UnicodeError, LookupError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if not is_text(text):
        raise InputError(f"{path}: it is not text; {ENCODING_HINT}")
    if path.suffix.lower() in (".csv", ".json", ".jsonl", ".yaml", ".yml"):
        raise InputError(f"{path}: labels come one a line in plain text, not as {path.suffix}")
    labels: dict[str, str] = {}
    for line in filter(None, map(str.strip, text.split("\n"))):
        label, _, description = line.partition("\t")
        labels.setdefault(label.strip(), description.strip())
    if not labels:
        raise InputError(f"{path}: the file has no labels")
    return labels
