"""An e-mail: its main headers, its body, and then each attachment from a new page."""

import mimetypes
from base64 import b64decode
from collections.abc import Callable, Iterator
from email import message_from_bytes, policy
from quopri import decodestring
from typing import Any

from w3lib.encoding import resolve_encoding

from constrain.documents.decoding import decoded
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.readers import is_known, read_inside
from constrain.documents.readers.bundle import attached, is_bundle
from constrain.documents.reading import Content, ReadOptions, UnreadableError

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_DECODERS: dict[str, Callable[[bytes], bytes]] = {"base64": b64decode, "quoted-printable": decodestring}
_AS_IT_CAME = policy.default.clone(refold_source="none")


def read(data: bytes, reading: ReadOptions) -> Content:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not any(name in message for name in (*_HEADERS, "MIME-Version")):
        raise ValueError("it has no From, To or Subject")
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("encrypted", "the message is encrypted")
    return mail_content(message, reading)


def mail_content(message: Any, reading: ReadOptions) -> Content:
    return Content.joined(list(_message(message, reading))).stripped()


def _message(message: Any, reading: ReadOptions) -> Iterator[Content]:
    # Read every header as plain text. The address parser drops comments, and fails on many addresses.
    headers = {
        name.title(): policy.default.header_factory("Subject", " ".join(raw.split()))
        for name, raw in message.raw_items()
    }
    lines = "".join(f"{name}: {headers[name]}\n" for name in _HEADERS if headers.get(name))
    yield Content(lines and f"{lines}\n")
    yield from _part(message, reading)


def _part(part: Any, reading: ReadOptions) -> Iterator[Content]:
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield Content(f"{PAGE_BREAK}Attached message\n")
        yield from _message(_inner_message(part), reading)
    # The last version is the fullest, and the plain one is often only a link to it.
    elif kind == "multipart/alternative":
        versions = [child for child in part.iter_parts() if child.get_content_type() != "text/calendar"]
        contents = (Content.joined(list(_part(version, reading))) for version in reversed(versions))
        yield next(
            (content for content in contents if content.text.strip() or content.pictures or content.unread),
            Content(""),
        )
    elif part.is_multipart():
        for inner in part.get_payload():
            yield from _part(inner, reading)
    elif kind not in _SIGNATURES:
        yield _leaf(part, reading)


def _inner_message(part: Any) -> Any:
    """The standard forbids encoding an attached message, but programs do it, and Python does not undo it."""
    inner, encoding = part.get_content(), part.get("Content-Transfer-Encoding", "").strip().lower()
    if encoding not in _DECODERS:
        return inner
    return message_from_bytes(_DECODERS[encoding](inner.as_bytes(policy=_AS_IT_CAME)), policy=policy.default)


def _leaf(part: Any, reading: ReadOptions) -> Content:
    kind, data, name = part.get_content_type(), part.get_payload(decode=True), part.get_filename()
    is_body = kind in ("text/plain", "text/html") and not name
    if not name or not (is_known(name) or mimetypes.guess_type(name)[0]):
        name = name or "part"
        if kind != "text/plain":
            name += mimetypes.guess_extension(kind) or ""
    if (
        kind.startswith("text/")
        and (charset := part.get_content_charset())
        and not name.lower().endswith(".rtf")
    ):
        # The byte-order mark overrides a charset that the HTML itself may declare.
        data = decoded(data, _codec(charset), "replace").encode("utf-8-sig") if data else data
    if is_bundle(name):
        return attached(name, data, reading)
    content = read_inside(name, data, reading, may_be_bare=not part.is_attachment()).stripped()
    if "\ufffd" in content.text and kind.startswith("text/"):
        cause = f"{'the body' if is_body else name}: some characters are not in the charset that it names"
        content = content._replace(unread=(*content.unread, cause))
    heading = "" if is_body else f"{PAGE_BREAK}Attachment: {name}\n"
    has_any = content.text or content.pictures
    return Content.joined([Content(heading), content, Content("\n")]) if has_any else content


def _codec(charset: str) -> str:
    """Mail programs name charsets as browsers do, and often call UTF-8 text ASCII."""
    return (charset not in ("us-ascii", "ascii") and resolve_encoding(charset)) or "utf-8"
