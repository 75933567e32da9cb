"""The text of a message, under the header lines that a reader sees."""

import re
from email.message import EmailMessage

from sourcebook.parse.builder import Builder
from sourcebook.parse.decoding import decode
from sourcebook.parse.mail.parts import attachments, bodies, content_of, has_pictures, open_message
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import pieces_of, write
from sourcebook.parse.office import items
from sourcebook.parse.office.package import PICTURES
from sourcebook.parse.office.rtf import read_rtf
from sourcebook.parse.text import read_text
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument

_SHOWN = ("From", "To", "Cc", "Date", "Subject")


def read_message(data: bytes, name: str, *, with_header: bool = True) -> ParsedDocument:
    """A web page that was saved as one file is a message too, but its header says nothing."""
    builder, message = Builder(name), open_message(data)
    if re.fullmatch("multipart/encrypted|application/(?:x-)?pkcs7-mime", message.get_content_type()):
        raise RefusedError("it is encrypted or sealed with S/MIME; open it in a mail program and save its text")
    said = {field: " ".join(str(message[field] or "").split()) for field in _SHOWN if with_header}
    said["Attachments"] = ", ".join(name for name, _ in attachments(message)) if with_header else ""
    builder.paragraph("\n".join(f"{field}: {text}" for field, text in said.items() if text), "fields")
    for part in bodies(message):
        _add_body(builder, part)
    if with_header and any(part.get_content_type() == "text/calendar" for part in message.walk()):
        builder.warn("Its invitation was not read, so the time and place of the meeting may be missing")
    if with_header and has_pictures(message):
        builder.warn(PICTURES)
    sent = getattr(message["date"], "datetime", None) if with_header else None
    return builder.build(
        title=said.get("Subject"),
        author=re.sub(r"(?<=\S)\s*<[^<>]*>", "", said.get("From", "")).strip('"<>'),
        published=sent.date() if sent else None,
        fields={field: text for field, text in said.items() if text},
    )


def _add_body(builder: Builder, part: EmailMessage) -> None:
    if not (content := content_of(part)).strip():
        return
    if part.get_content_subtype() == "rtf":
        items.write(builder, list(items.items_of(read_rtf(content, ""))))
        return
    charset = part.get_content_charset("us-ascii")
    text = decode(content, None if charset == "us-ascii" else f"text/plain; charset={charset}")
    if part.get_content_subtype() == "html":
        write(builder, pieces_of(tree_of(text).body))
        return
    if str(part.get_param("format")).lower() == "flowed":  # A line that ends in a space goes on in the next.
        text = re.sub(r"(?<!\n--) \n(?![\n>])", "" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    items.write(builder, list(items.items_of(read_text(text, ""))))
