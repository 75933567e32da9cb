"""A report as a file that people send on. Each holds the question, the date and the answer, and no server's paths."""

import json
import re
from importlib import import_module
from typing import Any, Literal, NamedTuple

from sourcebook.records.base import DIRECTION_CONTROLS, escaping_direction
from sourcebook.records.errors import UsageError
from sourcebook.records.reports import Report
from sourcebook.research.sections import short_name

Format = Literal["md", "json", "csv", "html", "pdf", "docx", "xlsx", "ris", "bib"]

_OFFICE = "application/vnd.openxmlformats-officedocument"
# XML can hold none of these, and a PDF's text may have them.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Writer(NamedTuple):
    name: str
    media_type: str
    module: str
    """Imported late, with its library."""
    function: str


FORMATS: dict[str, Writer] = {
    "docx": Writer("Word", f"{_OFFICE}.wordprocessingml.document", ".word", "as_docx"),
    "pdf": Writer("PDF", "application/pdf", ".pages", "as_pdf"),
    "xlsx": Writer("Excel", f"{_OFFICE}.spreadsheetml.sheet", ".sheets", "as_xlsx"),
    "html": Writer("HTML", "text/html", ".pages", "as_html"),
    "md": Writer("Markdown", "text/markdown", "..render", "as_markdown"),
    "csv": Writer("CSV", "text/csv", ".sheets", "as_csv"),
    "json": Writer("JSON", "application/json", ".", "as_json"),
    "ris": Writer("RIS", "application/x-research-info-systems", ".bibliography", "as_ris"),
    "bib": Writer("BibTeX", "application/x-bibtex", ".bibliography", "as_bibtex"),
}


def export(report: Report, format: str) -> bytes:
    if (writer := FORMATS.get(format)) is None:
        raise UsageError(f"The format {format!r} is none of {', '.join(FORMATS)}.")
    # JSON keeps each quote exact, since `verify` reads it back.
    shared = Report.model_validate(_shared(report.model_dump(mode="json"), exact=format == "json"))
    written = getattr(import_module(writer.module, __name__), writer.function)(shared)
    return written.encode() if isinstance(written, str) else written


def as_json(report: Report) -> str:
    return escaping_direction(json.dumps(report.model_dump(mode="json"), ensure_ascii=False, indent=2))


def _shared(value: Any, field: str = "", *, exact: bool) -> Any:
    if isinstance(value, dict):
        return {name: _shared(inner, name, exact=exact) for name, inner in value.items()}
    if isinstance(value, list):
        return [_shared(inner, field, exact=exact) for inner in value]
    if not isinstance(value, str):
        return value
    text = short_name(value) if field in ("document", "url") else value
    return text if exact else _CONTROLS.sub(" ", DIRECTION_CONTROLS.sub("", text))
