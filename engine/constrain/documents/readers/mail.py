"""An e-mail: its main headers, its body, and then each attachment from a new page."""

import mimetypes
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from typing import Any

import webencodings

from constrain.documents.chunks import PAGE_BREAK
from constrain.documents.readers import is_known, read_inside
from constrain.documents.reading import Content, Reading, UnreadableError

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(data: bytes, reading: Reading) -> Content:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not any(name in message for name in _HEADERS):
        raise ValueError("it has no From, To or Subject")
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("encrypted", "the message is encrypted")
    content = Content.joined(list(_message(message, reading)))
    return content._replace(text=content.text.strip())


def _message(message: Any, reading: Reading) -> Iterator[Content]:
    # Read every header as plain text. The address parser drops comments, and fails on many addresses.
    headers = {
        name.title(): policy.default.header_factory("Subject", " ".join(raw.split()))
        for name, raw in message.raw_items()
    }
    yield Content("".join(f"{name}: {headers[name]}\n" for name in _HEADERS if headers.get(name)) + "\n")
    yield from _part(message, reading)


def _part(part: Any, reading: Reading) -> Iterator[Content]:
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield Content(f"{PAGE_BREAK}Attached message\n")
        yield from _message(part.get_content(), reading)
    # The last version is the fullest, and the plain one is often only a link to it.
    elif kind == "multipart/alternative":
        versions = [one for one in part.iter_parts() if one.get_content_type() != "text/calendar"]
        contents = (Content.joined(list(_part(version, reading))) for version in reversed(versions))
        yield next((one for one in contents if one.text.strip() or one.pictures or one.unread), Content(""))
    elif part.is_multipart():
        for inner in part.get_payload():
            yield from _part(inner, reading)
    elif kind not in _SIGNATURES:
        yield _leaf(part, reading)


def _leaf(part: Any, reading: Reading) -> Content:
    kind, data, name = part.get_content_type(), part.get_payload(decode=True), part.get_filename()
    is_body = kind in ("text/plain", "text/html") and not name
    if not name or not is_known(name):
        name = (name or "part") + (mimetypes.guess_extension(kind) or "") * (kind != "text/plain")
    if kind.startswith("text/") and (charset := part.get_content_charset()):
        # Mail programs name charsets as browsers do, and often call UTF-8 text ASCII.
        encoding = charset != "us-ascii" and webencodings.lookup(charset)
        data = webencodings.decode(data, encoding or "utf-8")[0].encode()
        reading = replace(reading, encoding="utf-8")
    content = read_inside(name, data, reading)
    heading = "" if is_body else f"{PAGE_BREAK}Attachment: {name}\n"
    return (
        content._replace(text=f"{heading}{content.text.rstrip()}\n")
        if content.text or content.pictures
        else content
    )
