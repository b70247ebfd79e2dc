"""Plain text, and Markdown, which models read well as it is."""

from io import BytesIO, TextIOWrapper

from constrain.documents.document import not_text
from constrain.documents.reading import Content, Reading, UnreadableError


def read(data: bytes, reading: Reading) -> Content:
    if data.startswith(b"%PDF-"):
        raise UnreadableError("unreadable", "it is a PDF, and its name has to end in .pdf")
    text = TextIOWrapper(BytesIO(data), reading.codec, "surrogateescape").read()
    if cause := not_text(text):
        raise UnreadableError("unreadable", cause)
    return Content(text)
