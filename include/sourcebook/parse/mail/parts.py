"""Opens a message, and tells its body from its attachments."""

import mimetypes
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect, MessageError
from email.message import EmailMessage
from typing import cast

from sourcebook.parse.sniffing import OLE
from sourcebook.records.errors import RefusedError

_AS_WRITTEN = policy.default.clone(refold_source="none")
_BODIES = ("text/html", "text/plain", "text/rtf")  # The best first: only HTML keeps a table.
# What mail programs add by themselves.
_TRAPPINGS = re.compile(r".*(?:-signature|vcard|pgp-keys|delivery-status)|text/calendar")
_DAMAGE = (OSError, ValueError, LookupError, RecursionError, AttributeError, TypeError)


def open_message(data: bytes) -> EmailMessage:
    try:
        if data.startswith(OLE):
            from sourcebook.parse.mail.outlook import as_mime

            return as_mime(data)
        message = cast(
            EmailMessage, message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=_AS_WRITTEN)
        )
        is_message = any(name in message for name in ("from", "subject", "date", "content-type"))
        list(attachments(message))  # Headers are parsed only when they are read.
    except _DAMAGE as error:
        raise RefusedError(f"it is truncated or damaged ({error}); save the message again") from error
    if not is_message:
        raise RefusedError("it is no e-mail, whatever its name says")
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise RefusedError("it is truncated; save the message again")
    return message


def bodies(part: EmailMessage) -> Iterator[EmailMessage]:
    """What a mail program shows: of parts that say the same, only one."""
    if part.get_content_maintype() != "multipart":
        if part.get_content_type() in _BODIES and not _is_attached(part):
            yield part
        return
    inner = [list(bodies(cast(EmailMessage, child))) for child in part.iter_parts()]
    if part.get_content_subtype() == "alternative":
        inner = sorted(filter(None, inner), key=lambda found: min(_BODIES.index(p.get_content_type()) for p in found))
    for found in inner[: 1 if part.get_content_subtype() in ("alternative", "related") else None]:
        yield from found


def attachments(part: EmailMessage) -> Iterator[tuple[str, EmailMessage]]:
    """With their names. Logos and other pictures within the text are none."""
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart":
        for child in part.iter_parts():
            yield from attachments(cast(EmailMessage, child))
    elif kind == "message/rfc822" and part.is_multipart():
        name = part.get_filename() or str(cast(EmailMessage, part.get_payload(0))["subject"] or "message")
        yield _file_name(name).removesuffix(".eml") + ".eml", part
    elif _is_attached(part) and not _TRAPPINGS.fullmatch(kind) and not _is_shown_in_text(part):
        name = _file_name(part.get_filename() or "attachment")
        yield name if "." in name else name + (mimetypes.guess_extension(kind) or ""), part


def has_pictures(message: EmailMessage) -> bool:
    """Within its text. A message from Outlook keeps only the references to them."""
    is_named = any(re.search(rb"(?i)src=.?cid:", content_of(part)) for part in bodies(message))
    return is_named or any(map(_is_shown_in_text, message.walk()))


def content_of(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return bytes_of(cast(EmailMessage, part.get_payload(0)))
    return cast(bytes, part.get_payload(decode=True) or b"")


def bytes_of(message: EmailMessage) -> bytes:
    try:
        return message.as_bytes(policy=_AS_WRITTEN)
    except (*_DAMAGE, MessageError) as error:
        raise RefusedError("it is damaged; save the message again") from error


def fill(part: EmailMessage, name: str, content: bytes) -> None:
    """Puts other bytes in an attachment's place."""
    part.clear_content()
    part.set_content(content, "application", "octet-stream", filename=name)


def _is_attached(part: EmailMessage) -> bool:
    return part.is_attachment() or bool(part.get_filename()) or part.get_content_maintype() == "application"


def _is_shown_in_text(part: EmailMessage) -> bool:
    return part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()


def _file_name(name: str) -> str:
    return " ".join(re.sub(r"[/\\\x00-\x1f\ud800-\udfff]", " ", name).split())
