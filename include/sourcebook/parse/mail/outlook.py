"""Outlook's `.msg` (MS-OXMSG), as the MIME message that it stands for."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email import message_from_string, policy
from email.message import EmailMessage

import compressed_rtf
import olefile

from sourcebook.parse.decoding import codec_of_page

_SUBJECT, _SENT, _HEADERS, _SENDER, _SENDER_ADDRESS, _SENDER_SMTP = 0x37, 0x39, 0x7D, 0xC1A, 0xC1F, 0x5D01
_CC, _TO, _TEXT, _RTF, _HTML, _BODY_PAGE, _PAGE = 0xE03, 0xE04, 0x1000, 0x1009, 0x1013, 0x3FDE, 0x3FFD
_DATA, _SHORT_NAME, _NAME, _CONTENT_ID, _FLAGS = 0x3701, 0x3704, 0x3707, 0x3712, 0x3714
_SHOWN_IN_BODY = 4
# Bytes before the first property of a message, of one that is attached, and of an attachment.
_TOP, _INNER, _ATTACHMENT = 32, 24, 8


def as_mime(data: bytes) -> EmailMessage:
    with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT) as file:
        return _message(_Storage(file, file.root, "", _TOP, 1252))


class _Storage:
    def __init__(
        self, file: olefile.OleFileIO, node: olefile.olefile.OleDirectoryEntry, path: str, skip: int, page: int
    ) -> None:
        self._file, self.path = file, path
        self.names = {kid.name.lower(): kid for kid in node.kids}
        fixed = file.openstream(f"{path}__properties_version1.0").read()[skip:]
        self.numbers = {key: value for _, key, _, value in struct.iter_unpack("<HHIQ", fixed[: len(fixed) // 16 * 16])}
        self.page = (self.numbers.get(_PAGE) or self.numbers.get(_BODY_PAGE) or page) & 0xFFFF

    def data(self, key: int, kind: str = "0102") -> bytes:
        name = f"__substg1.0_{key:04x}{kind}"
        return bytes(self._file.openstream(self.path + name).read()) if name in self.names else b""

    def text(self, key: int) -> str:
        wide, narrow = self.data(key, "001f"), self.data(key, "001e")
        return (wide.decode("utf-16-le", "replace") or narrow.decode(codec_of_page(self.page), "replace")).rstrip("\0")

    def inner(self, name: str, skip: int) -> "_Storage":
        return _Storage(self._file, self.names[name], f"{self.path}{name}/", skip, self.page)


def _message(storage: _Storage) -> EmailMessage:
    message = EmailMessage()
    address = storage.text(_SENDER_SMTP) or storage.text(_SENDER_ADDRESS)
    sender = f"{_quoted(storage.text(_SENDER))} <{address}>" if "@" in address else _quoted(storage.text(_SENDER))
    people = {field: ", ".join(map(_quoted, storage.text(key).split(";"))) for field, key in (("To", _TO), ("Cc", _CC))}
    ticks = storage.numbers.get(_SENT)
    sent = (
        f"{datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks // 10):%d %b %Y %T +0000}" if ticks else ""
    )
    received = message_from_string(storage.text(_HEADERS), policy=policy.default)
    for field, own in {"From": sender, **people, "Date": sent}.items():
        if said := " ".join(str(received[field] or own).split()):
            message[field] = said
    message["Subject"] = " ".join(storage.text(_SUBJECT).split())
    codec = codec_of_page(storage.numbers.get(_BODY_PAGE, storage.page) & 0xFFFF)
    if html := storage.data(_HTML).decode(codec, "replace") or storage.text(_HTML):
        message.set_content(html, "html", cte="base64")
    elif storage.text(_TEXT).strip() or not storage.data(_RTF):
        message.set_content(storage.text(_TEXT), cte="base64")
    else:
        try:
            message.set_content(compressed_rtf.decompress(storage.data(_RTF)), "text", "rtf")
        except Exception as error:  # It raises no narrower kind.
            raise ValueError(str(error)) from error
    for name in sorted(storage.names):
        if name.startswith("__attach_"):
            _attach(message, storage.inner(name, _ATTACHMENT), html)
    if message.is_multipart():
        message.set_boundary(
            f"=_part_{len(storage.path)}_="
        )  # Not a random one: the same file must give the same bytes.
    return message


def _attach(message: EmailMessage, attachment: _Storage, html: str) -> None:
    if (inner := f"__substg1.0_{_DATA:04x}000d") in attachment.names:
        if "__properties_version1.0" in (kid.name for kid in attachment.names[inner].kids):
            message.add_attachment(_message(attachment.inner(inner, _INNER)))
        return
    content_id = attachment.text(_CONTENT_ID)
    if not (attachment.numbers.get(_FLAGS, 0) & _SHOWN_IN_BODY or (content_id and f"cid:{content_id}" in html)):
        name = " ".join((attachment.text(_NAME) or attachment.text(_SHORT_NAME) or "attachment").split())
        message.add_attachment(attachment.data(_DATA), "application", "octet-stream", filename=name)


def _quoted(name: str) -> str:
    name = name.replace('"', "").replace("\\", "").strip(" '")
    return f'"{name}"' if name else ""
