"""An Outlook message. It is turned into an ordinary e-mail, and read as one."""

from email.message import EmailMessage
from email.utils import format_datetime
from mimetypes import guess_type

from oxmsg import Message

from constrain.documents.readers.mail import mail_content
from constrain.documents.reading import Content, ReadOptions

_TO, _CC, _RICH_TEXT = 0x0E04, 0x0E03, 0x1009  # the numbers of a message's properties
_CONTENT_ID = 0x3712


def read(data: bytes, reading: ReadOptions) -> Content:
    message, mail, unread = Message.load(data), EmailMessage(), []
    given = {name.title(): text for name, text in message.message_headers.items()}
    headers = {
        "From": message.sender,
        "To": given.get("To") or message.properties.str_prop_value(_TO),
        "Cc": given.get("Cc") or message.properties.str_prop_value(_CC),
        "Date": given.get("Date") or (message.sent_date and format_datetime(message.sent_date)),
        "Subject": message.subject,
    }
    mail.set_content(message.body or "")
    if message.html_body:
        mail.add_alternative(message.html_body.rstrip("\0"), subtype="html")
    elif not message.body and message.properties.binary_prop_value(_RICH_TEXT):
        unread.append("its body, which is in Outlook's rich text only; save the message as .eml")
    for attachment in message.attachments:
        name = attachment.file_name or "attachment"
        if not attachment.attached_by_value or attachment.file_bytes is None:
            unread.append(f"{name}: it is a link, or a message inside this one; save it on its own")
            continue
        kind = guess_type(name)[0] or attachment.mime_type or ""
        place = "inline" if attachment.properties.str_prop_value(_CONTENT_ID) else "attachment"
        main, sub = kind.split("/")[:2] if kind.startswith("image/") else ("application", "octet-stream")
        mail.add_attachment(attachment.file_bytes, main, sub, filename=name, disposition=place)
    for name, text in headers.items():
        mail.set_raw(name, text or "")
    content = mail_content(mail, reading)
    return content._replace(unread=(*content.unread, *unread))
