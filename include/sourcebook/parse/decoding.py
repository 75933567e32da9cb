"""Bytes to text."""

import codecs
from email.message import Message

import chardet
import webencodings

from sourcebook.records.errors import RefusedError

_CODE_PAGES = {
    936: "gb18030",
    54936: "gb18030",
    10000: "mac_roman",
    20866: "koi8-r",
    50220: "iso2022_jp",
    51949: "cp949",
}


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


def codec_of_page(code_page: int) -> str:
    """Python's name for a Windows code page. One that it lacks is read as Western."""
    name = _CODE_PAGES.get(code_page) or (
        f"iso8859-{code_page - 28590}" if 28590 < code_page < 28606 else f"cp{code_page}"
    )
    try:
        return codecs.lookup(name).name
    except LookupError:
        return "cp1252"
