"""Hands a file to its reader, in this process. Each reader is imported only when it is needed."""

from functools import partial

from sourcebook.parse.formats import extension_of, format_of, parser_of
from sourcebook.parse.sniffing import sniff
from sourcebook.parse.text import read_text
from sourcebook.records.base import DIRECTION_CONTROLS
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings import Settings

_CONVERTED = {"doc": "docx", "ppt": "pptx", "xlsb": "xlsx"}


def read_document(
    data: bytes, name: str, settings: Settings, media_type: str | None = None, selector: str | None = None
) -> ParsedDocument:
    if not data:
        raise RefusedError("the file is empty")
    kind = _kind(data, name, media_type)
    if kind == "record":
        document = read_text(data.decode(), name)
    elif kind in ("html", "markdown", "rst", "text", "xml", "csv"):
        document = _read_textual(kind, data, name, settings, media_type, selector)
    else:
        document = _read_binary(kind, data, name, settings)
    if not document.text.strip():
        raise RefusedError("; ".join(["it holds no text", *document.warnings[:3]]))
    if kind not in ("record", "pdf", "image", "docx") and (lost := document.text.count("\ufffd")):
        document = document.but(
            warnings=(*document.warnings, f"{lost} characters could not be decoded and stand as \ufffd")
        )
    return document.model_copy(update={"parser": parser_of(name, media_type)})


def _kind(data: bytes, name: str, media_type: str | None) -> str | None:
    named = known.name if (known := format_of(name, media_type)) else None
    if named == "record":
        return named
    sniffed = sniff(data)
    if sniffed == "html" and named in ("markdown", "rst", "text"):
        return named
    if sniffed == "html" and named in ("pdf", "image", "docx", "pptx", "odf", "epub", "ofd", "ppt"):
        raise RefusedError("it is a web page under another name, perhaps a login or error page; download it again")
    if not sniffed and named == "xls":  # Many systems export tab-separated text under this extension.
        return "csv" if b"\t" in data.partition(b"\n")[0] else named
    if not sniffed and named in _CONVERTED:
        if data[:13].lower() == b"mime-version:":  # Wikis export a web page for Word under this name.
            return "mhtml"
        raise RefusedError("it is truncated or is not what its name says; copy or download it again")
    is_packaged = named in ("docx", "pptx", "xlsx", "odf", "epub", "ofd", "foreign")
    return named if sniffed == "zip" and is_packaged else sniffed or named


def _read_textual(
    kind: str, data: bytes, name: str, settings: Settings, media_type: str | None, selector: str | None
) -> ParsedDocument:
    from sourcebook.parse.decoding import decode

    text = DIRECTION_CONTROLS.sub("", decode(data, media_type).replace("\0", ""))
    match kind:
        case "html":
            from sourcebook.parse.markup.page import read_page

            document = read_page(text, name, selector)
        case "markdown":
            from sourcebook.parse.markup.markdown import read_markdown

            document = read_markdown(text, name)
        case "rst":
            from sourcebook.parse.markup.rst import read_rst

            document = read_rst(text, name)
        case "xml":
            from sourcebook.parse.markup.xml import read_xml

            document = read_xml(text, name)
        case "csv":
            from sourcebook.parse.sheets.delimited import read_csv

            document = read_csv(text, name, settings.parsing)
        case _:
            document = read_text(text, name)
    return document


def _read_binary(kind: str | None, data: bytes, name: str, settings: Settings) -> ParsedDocument:
    match kind:
        case "pdf" | "image":
            from sourcebook.parse.pdf import read_image, read_pdf

            return (read_pdf if kind == "pdf" else read_image)(data, name, settings)
        case "docx":
            from sourcebook.parse.office.word import read_docx

            return read_docx(data, name, settings.parsing, partial(_read_embedded, settings))
        case "odf":
            from sourcebook.parse.office.odf import read_odf

            return read_odf(data, name, settings.parsing)
        case "rtf":
            from sourcebook.parse.office.rtf import read_rtf

            return read_rtf(data, name)
        case "epub":
            from sourcebook.parse.markup.epub import read_epub

            return read_epub(data, name, settings.parsing)
        case "ofd":
            from sourcebook.parse.pdf import read_ofd

            return read_ofd(data, name, settings)
        case "mail" | "mhtml":
            from sourcebook.parse.mail.message import read_message

            return read_message(data, name, with_header=kind == "mail")
        case "doc" | "ppt" | "xlsb":
            from sourcebook.parse.office.libreoffice import converted

            return _read_binary(_CONVERTED[kind], converted(data, kind, _CONVERTED[kind]), name, settings)
        case "pptx":
            from sourcebook.parse.office.slides import read_pptx

            return read_pptx(data, name, settings.parsing)
        case "xlsx":
            from sourcebook.parse.sheets.xlsx import read_xlsx

            return read_xlsx(data, name, settings.parsing)
        case "xls":
            from sourcebook.parse.sheets.xls import read_xls

            return read_xls(data, name, settings.parsing)
    raise RefusedError(_why_not(kind, extension_of(name)))


def _read_embedded(settings: Settings, data: bytes, name: str, media_type: str | None) -> ParsedDocument:
    """All of it, since a part of a document has no furniture."""
    if media_type == "message/rfc822":
        return _read_binary("mhtml", data, name, settings)
    return read_document(data, name, settings, media_type, "body")


def _why_not(kind: str | None, extension: str) -> str:
    if kind == "locked":
        return "it needs a password to open; save a copy without one"
    if kind == "zip":
        return "it is a ZIP archive; give it the extension .zip"
    if kind == "foreign":
        return f"this format is not read; export it as .{'xlsx' if extension == 'numbers' else 'docx'} or PDF"
    files = f".{extension} files" if extension else "files with no extension"
    return f"{files} are not supported; convert it to PDF or text"
