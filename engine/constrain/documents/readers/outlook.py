"""An Outlook message. It is turned into an ordinary e-mail, and read as one."""

from email.message import EmailMessage
from email.parser import HeaderParser
from email.utils import format_datetime
from mimetypes import guess_type

from oxmsg import Message
from oxmsg.attachment import Attachment
from oxmsg.recipient import Recipient

from constrain.documents.readers.mail import mail_content
from constrain.documents.reading import Content, ReadOptions

# The numbers of properties. Where there are several, the first that is set counts.
_SUBJECT, _HEADERS, _BODY, _RICH_TEXT = 0x0037, 0x007D, 0x1000, 0x1009
_FILE_NAME, _MEDIA_TYPE, _CONTENT_ID = (0x3707, 0x3704, 0x3001), 0x370E, 0x3712
_ROLE = 0x0C15  # of a recipient; its higher bits are flags
_ROLES = {"To": (1, 0x0E04), "Cc": (2, 0x0E03)}  # each with the message's own list of their names
# A person's name, SMTP address, and address in the mail system, which in Exchange is a directory path.
_AUTHOR, _SENDER, _RECIPIENT = (0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F), (0x3001, 0x39FE, 0x3003)

_Item = Message | Attachment | Recipient


def read(data: bytes, reading: ReadOptions) -> Content:
    message, mail, unread = Message.load(data), EmailMessage(), []
    mail.set_content(body := _text(message, _BODY))
    if html := (message.html_body or "").replace("\0", ""):
        mail.add_alternative(html, subtype="html")
    elif not body.strip() and message.properties.binary_prop_value(_RICH_TEXT):
        unread.append("its body, which is in Outlook's rich text only; save the message as .eml")
    for attachment in message.attachments:
        name = " ".join(_text(attachment, *_FILE_NAME).split()) or "attachment"
        if attachment.file_bytes is None:
            unread.append(f"{name}: it is a link, or a message inside this one; save it on its own")
            continue
        kind = guess_type(name)[0] or _text(attachment, _MEDIA_TYPE)
        place = "inline" if _text(attachment, _CONTENT_ID) else "attachment"
        main, sub = kind.split("/")[:2] if kind.startswith("image/") else ("application", "octet-stream")
        mail.add_attachment(attachment.file_bytes, main, sub, filename=name, disposition=place)
    for name, text in _headers(message).items():
        mail.set_raw(name, text)
    content = mail_content(mail, reading)
    return content._replace(unread=(*content.unread, *unread))


def _headers(message: Message) -> dict[str, str]:
    """A draft, or mail that never left Exchange, has no headers of its own."""
    author, sender = _person(message, *_AUTHOR), _person(message, *_SENDER)
    # They differ if one person has sent it on behalf of another.
    is_other = any(author) and (author[0] != sender[0] or not sender[1])
    made = {
        "From": _mailbox(*author if is_other else sender),
        "Date": format_datetime(message.sent_date) if message.sent_date else "",
    }
    for header, (role, names) in _ROLES.items():
        people = (
            _mailbox(*_person(one, *_RECIPIENT))
            for one in message.recipients
            if (one.properties.int_prop_value(_ROLE) or 0) & 0xF == role
        )
        made[header] = ", ".join(filter(None, people)) or _text(message, names)
    given = HeaderParser().parsestr(_text(message, _HEADERS))
    return {name: given[name] or text for name, text in made.items()} | {"Subject": _text(message, _SUBJECT)}


def _person(item: _Item, name: int, *addresses: int) -> tuple[str, str]:
    found = (_text(item, number).strip() for number in addresses)
    address = next((text for text in found if "@" in text and not text.startswith("/")), "")
    return _text(item, name).strip(" '\""), address


def _mailbox(name: str, address: str) -> str:
    named = f'"{name}"' if name and name != address else ""
    return f"{named} <{address}>".strip() if address else named


def _text(item: _Item, *numbers: int) -> str:
    """Many programs end a string with a NUL, which oxmsg keeps."""
    texts = ((item.properties.str_prop_value(number) or "").replace("\0", "") for number in numbers)
    return next(filter(None, texts), "")
