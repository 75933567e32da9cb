"""Which reader a file goes to, by its name and media type."""

from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

RECORD = "application/x-sourcebook-record"
MEMBER = "!/"
"""Stands between an archive's locator and a member's path."""

_OFFICE = "application/vnd.openxmlformats-officedocument"
_OPEN = "application/vnd.oasis.opendocument"


class Format(NamedTuple):
    name: str
    revision: int
    """Raised when the reader's output changes, so that stored captures are read again."""
    extensions: str
    media_types: str = ""


FORMATS = (
    Format("pdf", 5, "pdf", "application/pdf application/x-pdf"),
    Format("image", 5, "png jpg jpeg tif tiff bmp webp", "image/png image/jpeg image/tiff image/bmp image/webp"),
    Format("html", 4, "html htm xhtml shtml", "text/html application/xhtml+xml"),
    Format("markdown", 3, "md markdown mdx", "text/markdown text/x-markdown"),
    Format("rst", 2, "rst rest", "text/x-rst text/prs.fallenstein.rst"),
    Format("text", 2, "txt text srt vtt", "text/plain"),
    Format("xml", 2, "xml"),
    Format("docx", 3, "docx docm dotx", f"{_OFFICE}.wordprocessingml.document"),
    Format("pptx", 4, "pptx pptm", f"{_OFFICE}.presentationml.presentation"),
    Format("xlsx", 4, "xlsx xlsm xltx", f"{_OFFICE}.spreadsheetml.sheet"),
    Format("xls", 4, "xls", "application/vnd.ms-excel"),
    Format("csv", 2, "csv tsv", "text/csv text/tab-separated-values"),
    Format("records", 2, "jsonl ndjson", "application/jsonl application/x-ndjson"),
    Format("record", 1, "", RECORD),
    Format("zip", 1, "zip", "application/zip application/x-zip-compressed"),
    Format(
        "odf",
        2,
        "odt ods odp ott ots otp",
        " ".join(f"{_OPEN}.{kind}" for kind in ("text", "spreadsheet", "presentation")),
    ),
    Format("rtf", 1, "rtf", "application/rtf text/rtf"),
    Format("epub", 2, "epub", "application/epub+zip"),
    Format("ofd", 2, "ofd", "application/ofd"),
    Format("mail", 2, "eml msg", "message/rfc822 application/vnd.ms-outlook"),
    Format("mhtml", 2, "mht mhtml", "multipart/related application/x-mimearchive"),
    # These go through LibreOffice.
    Format("doc", 2, "doc wps", "application/msword"),
    Format("ppt", 3, "ppt pps dps", "application/vnd.ms-powerpoint"),
    Format("xlsb", 3, "xlsb et"),
    # Documents that are refused with how to convert them, rather than passed over as a stylesheet is.
    Format("foreign", 1, "pages numbers"),
)
_BY_EXTENSION = {extension: known for known in FORMATS for extension in known.extensions.split()}
_BY_MEDIA_TYPE = {media_type: known for known in FORMATS for media_type in known.media_types.split()}


def extension_of(name: str) -> str:
    if MEMBER in name:
        name = name.rpartition(MEMBER)[2]
    elif name.startswith(("http://", "https://")):
        name = unquote(urlsplit(name).path)
    return PurePosixPath(name).suffix[1:].lower()


def format_of(name: str, media_type: str | None = None) -> Format | None:
    """Servers label downloads loosely, so a known extension wins; but a page about `notes.md` is still a page."""
    named = _BY_EXTENSION.get(extension_of(name))
    served = _BY_MEDIA_TYPE.get((media_type or "").partition(";")[0].strip().lower())
    if served and (not named or served.name in ("html", "record") or (named.name == "html" and served.name != "text")):
        return served
    return named


def is_supported(name: str, media_type: str | None = None) -> bool:
    """Whether this is a document at all. XML from a server is not: it is a feed or a sitemap."""
    known = format_of(name, media_type)
    return known is not None and not (known.name == "xml" and media_type)


def parser_of(name: str, media_type: str | None) -> str:
    known = format_of(name, media_type)
    return f"{known.name}/{known.revision}" if known else "sniffed/1"
