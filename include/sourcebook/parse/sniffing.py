"""Tells a file's format from its first bytes, since names and servers often say another."""

import io
import re
import struct
import zipfile

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PICTURES = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*")
_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table|meta)\b")
_OFFICE_PARTS = {"word/": "docx", "ppt/": "pptx", "xl/workbook.xml": "xlsx", "xl/": "xlsb"}
_STREAMS = {
    "EncryptedPackage": "locked",
    "__properties_version1.0": "mail",
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "xls",
    "Book": "xls",
}


def sniff(data: bytes) -> str | None:
    """A format's name; "locked" for an Office file with a password; None where the bytes do not tell."""
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(_PICTURES):
        return "image"
    if data.startswith(OLE):
        return _compound(data)
    if data.startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(b"PK"):
        return _packaged(data)
    return "html" if _PAGE.match(data) else None


def _compound(data: bytes) -> str | None:
    """By the streams at its top, since one such file often holds another."""
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            return next((kind for stream, kind in _STREAMS.items() if file.exists(stream)), None)
    except (OSError, ValueError, IndexError, RecursionError, struct.error):
        return None


def _packaged(data: bytes) -> str | None:
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    if "[Content_Types].xml" in names:  # Anyone's archive may have a folder named `word` or `ppt`.
        return next((kind for part, kind in _OFFICE_PARTS.items() if any(n.startswith(part) for n in names)), "zip")
    if "mimetype" in names:
        return "epub" if "META-INF/container.xml" in names else "odf"
    return "ofd" if "OFD.xml" in names else "zip"
