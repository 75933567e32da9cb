"""A report as a file to keep."""

import csv
import io
from pathlib import Path

from sourcebook.records.reports import Report
from sourcebook.reports.render import numbers
from sourcebook.web.rendering import fill

_COLUMNS = (
    *("quote", "relation", "validity", "title", "publisher", "document", "section", "page", "url"),
    *("published_at", "effective_at", "fetched_at", "trust", "confidence", "origin", "version", "start", "end"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_html(report: Report) -> str:
    """One file that needs no server and runs no script."""
    style = (Path(__file__).with_name("static") / "workbench.css").read_text(encoding="utf-8")
    return fill("export.html", report.language, report=report, numbers=numbers(report), style=style, root=None)


def as_csv(report: Report) -> str:
    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without this mark, Excel reads Chinese as the local code page.
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(("number", *_COLUMNS))
    cited = numbers(report)
    for evidence in report.evidence:
        writer.writerow((cited[evidence.id], *(_as_text(getattr(evidence, column)) for column in _COLUMNS)))
    return sheet.getvalue()


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value
