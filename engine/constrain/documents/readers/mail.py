"""An e-mail: its main headers, its body, and then each attachment from a new page."""

import mimetypes
from collections.abc import Iterator
from email import message_from_bytes, policy
from typing import Any

from constrain.documents.parts import PAGE_BREAK
from constrain.documents.readers import read_file
from constrain.documents.reading import Content, Reading, UnreadableError, read_as

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(data: bytes, reading: Reading) -> Content:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not any(name in message for name in _HEADERS):
        raise ValueError("it has no From, To or Subject")
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("encrypted", "the message is encrypted")
    parts = list(_message(message, reading))
    return Content(
        "".join(part.text for part in parts).strip(),
        tuple(picture for part in parts for picture in part.pictures),
        tuple(cause for part in parts for cause in part.unread),
    )


def _message(message: Any, reading: Reading) -> Iterator[Content]:
    yield Content("".join(f"{name}: {message[name]}\n" for name in _HEADERS if message[name]) + "\n")
    yield from _part(message, reading)


def _part(part: Any, reading: Reading) -> Iterator[Content]:
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield Content(f"{PAGE_BREAK}Attached message\n")
        yield from _message(part.get_content(), reading)
    elif kind == "multipart/alternative":  # the last is the fullest; the plain one often only points to it
        versions = [one for one in part.iter_parts() if one.get_content_type() != "text/calendar"]
        for version in versions[-1:]:
            yield from _part(version, reading)
    elif part.is_multipart():
        for inner in part.get_payload():
            yield from _part(inner, reading)
    elif kind not in _SIGNATURES:
        yield _leaf(part, reading)


def _leaf(part: Any, reading: Reading) -> Content:
    kind, data = part.get_content_type(), part.get_payload(decode=True)
    is_body = kind in ("text/plain", "text/html") and not part.get_filename()
    name = part.get_filename() or "part" + (mimetypes.guess_extension(kind) or "")
    try:
        with read_as("text"):
            if charset := part.get_content_maintype() == "text" and part.get_content_charset():
                data = data.decode(charset, "replace").encode(reading.codec, "replace")
        content = read_file(name, data, reading)
    except UnreadableError as error:
        # A logo or a photo has no text to lose.
        has_nothing = error.problem.code == "empty" or (
            error.problem.code == "no_text" and reading.ocr != "never"
        )
        return Content("", unread=() if has_nothing else (f"{'the body' if is_body else name}: {error}",))
    heading = "" if is_body else f"{PAGE_BREAK}Attachment: {name}\n"
    unread = tuple(f"{name}: {cause}" for cause in content.unread)
    return Content(f"{heading}{content.text.rstrip()}\n", content.pictures, unread)
