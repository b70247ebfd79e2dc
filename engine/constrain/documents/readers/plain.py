"""Plain text, and Markdown, which models read well as it is."""

from constrain.documents.decoding import decoded
from constrain.documents.document import not_text
from constrain.documents.reading import Content, ReadOptions, UnreadableError


def read(data: bytes, reading: ReadOptions) -> Content:
    text = decoded(data, reading.encoding)
    if cause := not_text(text):
        raise UnreadableError("unreadable", cause)
    return Content(text)
