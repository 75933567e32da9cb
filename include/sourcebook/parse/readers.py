"""Hands a file to its reader, in this process. Each reader is imported only when it is needed."""

from sourcebook.parse.formats import extension_of, format_of, parser_of
from sourcebook.parse.sniffing import sniff
from sourcebook.parse.text import read_text
from sourcebook.records.base import DIRECTION_CONTROLS
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings import Settings

_CONVERT_TO = {
    "ppt": "pptx",
    "dps": "pptx",
    "odp": "pptx",
    "et": "xlsx",
    "ods": "xlsx",
    "xlsb": "xlsx",
    "numbers": "xlsx",
}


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
    return document.model_copy(update={"parser": parser_of(name, media_type)})


def _kind(data: bytes, name: str, media_type: str | None) -> str | None:
    named = known.name if (known := format_of(name, media_type)) else None
    if named == "record":
        return named
    sniffed = sniff(data)
    if sniffed == "html" and named in ("markdown", "rst", "text"):
        return named
    if sniffed == "html" and named in ("pdf", "image", "docx", "pptx"):
        raise RefusedError("it is a web page under another name, perhaps a login or error page; download it again")
    if not sniffed and named == "xls":  # Many systems export tab-separated text under this extension.
        return "csv" if b"\t" in data.partition(b"\n")[0] else named
    return named if sniffed == "zip" and named in ("docx", "pptx", "xlsx") else sniffed or named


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
    if lost := document.text.count("\ufffd"):
        warning = f"{lost} characters could not be decoded and stand as \ufffd"
        return document.model_copy(update={"warnings": (*document.warnings, warning)})
    return document


def _read_binary(kind: str | None, data: bytes, name: str, settings: Settings) -> ParsedDocument:
    match kind:
        case "pdf" | "image":
            from sourcebook.parse.pdf import read_image, read_pdf

            return (read_pdf if kind == "pdf" else read_image)(data, name, settings)
        case "docx":
            from sourcebook.parse.office.word import read_docx

            return read_docx(data, name, settings.parsing)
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


def _why_not(kind: str | None, extension: str) -> str:
    if kind == "locked":
        return "it needs a password to open; save a copy without one"
    if kind == "zip":
        return "it is a ZIP archive; give it the extension .zip"
    if extension == "ofd":
        return "OFD is not read; export it as PDF from an OFD reader such as WPS Office"
    if kind == "foreign":
        target = _CONVERT_TO.get(extension, "docx")
        return f"this format is not read; save it as .{target} or PDF, as `soffice --convert-to {target} FILE` does"
    files = f".{extension} files" if extension else "files with no extension"
    return f"{files} are not supported; convert it to PDF or text"
