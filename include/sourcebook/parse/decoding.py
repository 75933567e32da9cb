"""Bytes to text."""

from email.message import Message

import chardet
import webencodings

from sourcebook.records.errors import RefusedError


def decode(data: bytes, media_type: str | None = None) -> str:
    """By the charset that the server named, or else by chardet, which also reads a page's own declaration."""
    return decoded(data, media_type)[0]


def decoded(data: bytes, media_type: str | None) -> tuple[str, str]:
    """The text, and the name of its codec."""
    header = Message()
    header["content-type"] = media_type or ""
    if served := webencodings.lookup(header.get_content_charset("")):
        text, used = webencodings.decode(data, served)
        encoding = used.codec_info.name
    elif encoding := chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]:
        text = data.decode(encoding, "replace")
    else:
        raise RefusedError("it holds binary data, not the text that its name promises")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding
