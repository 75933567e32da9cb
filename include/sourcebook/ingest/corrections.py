"""The library's facts as a spreadsheet, and a curator's corrections from one. All its rows are taken, or none."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from pydantic import ValidationError

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document
from sourcebook.parse.decoding import decoded
from sourcebook.provenance.curation import override_all
from sourcebook.provenance.listing import Document, Wanted, list_library
from sourcebook.records.base import explain
from sourcebook.records.errors import SourcebookError, UsageError
from sourcebook.records.metadata import PRECISIONS, ROUGH_DATE, Metadata
from sourcebook.text.dates import read_date

_EDITABLE = (
    *("title", "authors", "identifier", "publisher", "published", "effective", "expires", "status", "tier", "tags"),
)
_SHOWN_ONLY = ("validity", "missing")
_COLUMNS = ("document", *_EDITABLE, *_SHOWN_ONLY)
_LIKE_A_FORMULA = re.compile(r"'*\s*[=+@＝＋－＠-]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f]")
_MOST_FAULTS = 20


def write_sheet(listed: Sequence[Document], file: Path) -> None:
    rows = [_COLUMNS, *([_cell(each.as_given(column)) for column in _COLUMNS] for each in listed)]
    if _is_workbook(file):
        from openpyxl import Workbook

        book = Workbook()
        sheet = book.worksheets[0]
        for row in rows:
            sheet.append(row)
        for cell in (cell for cells in sheet for cell in cells):
            cell.data_type, cell.number_format = "s", "@"  # Text: no formula runs, and 2017-12 stays a month.
        sheet.freeze_panes = "B2"
        book.save(file)
        return
    with file.open("w", encoding="utf-8-sig", newline="") as out:  # Without the mark, Excel misreads Chinese.
        csv.writer(out).writerows([f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell for cell in row] for row in rows)


def correct(catalog: Catalog, file: Path) -> dict[str, tuple[str, ...]]:
    """Overrides each fact whose cell differs from what is known. Returns their columns, by document."""
    header, *rows = list(_rows(file)) or [[]]
    columns = [name.lower() for name in header]
    if unknown := [name for name in columns if name and name not in _COLUMNS]:
        raise UsageError(f"{file.name} has the column {unknown[0]!r}. These are known: {', '.join(_COLUMNS)}.")
    if "document" not in columns or any(columns.count(name) > 1 for name in columns if name):
        raise UsageError(f"The first row of {file.name} must name each column once, and `document` among them.")
    known = {each.key: each for gone in (False, True) for each in list_library(catalog, Wanted(retired=gone))}
    by_name: dict[str, list[str]] = {}
    for each in known.values():
        by_name.setdefault(each.document, []).append(each.key)
    values: dict[str, Metadata] = {}
    changed, faults = {}, []
    for number, row in enumerate(rows, 2):
        cells = {name: cell for name, cell in zip(columns, row, strict=False) if cell and name in _COLUMNS}
        if not any(row):
            continue
        try:
            if any(row[len(columns) :]):
                raise UsageError("it has more cells than there are columns; put quotes around a value with a comma")
            if not (name := cells.get("document")):
                raise UsageError("it names no document")
            key = keys[0] if len(keys := by_name.get(name, [])) == 1 else find_document(catalog, name)
            if key in values or key not in known:
                raise UsageError(f"{name!r} is in an earlier row" if key in values else f"{name!r} has no version")
            new = {
                c: cell for c, cell in cells.items() if c in _EDITABLE and not _is_same(cell, known[key].as_given(c))
            }
            values[key] = Metadata.model_validate({k: v for c, cell in new.items() for k, v in _read(c, cell).items()})
            changed[key] = tuple(new)
        except (SourcebookError, ValidationError) as error:
            faults.append(f"row {number}: {explain(error) if isinstance(error, ValidationError) else error}")
    if faults:
        raise UsageError("\n".join([f"Nothing was changed. Mend these in {file.name}:", *faults[:_MOST_FAULTS]]))
    override_all(catalog, {key: said for key, said in values.items() if changed[key]})
    return {known[key].document: columns for key, columns in changed.items() if columns}


def _is_workbook(file: Path) -> bool:
    if file.suffix.lower() not in (".xlsx", ".csv"):
        raise UsageError(f"{file.name} must end in .xlsx or .csv.")
    return file.suffix.lower() == ".xlsx"


def _rows(file: Path) -> Iterator[list[str]]:
    if _is_workbook(file):
        from openpyxl import load_workbook

        try:
            sheet = load_workbook(file, data_only=True).worksheets[0]
        except (BadZipFile, KeyError) as error:
            raise UsageError(f"{file.name} is damaged, locked, or no Excel workbook.") from error
        yield from ([_cell(value) for value in row] for row in sheet.iter_rows(values_only=True))
        return
    text, codec = decoded(file.read_bytes(), None)
    # A few Chinese words among Latin ones pass for accents, and would be stored so for good.
    if not text.isascii() and len(text.encode(codec, "replace")) == len(text):
        raise UsageError(f"The encoding of {file.name} is in doubt. Save it as “CSV UTF-8” or as .xlsx.")
    # Excel saves with the list separator of its locale.
    for row in csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count)):
        yield [_cell(cell[1:] if cell[:1] == "'" and _LIKE_A_FORMULA.match(cell) else cell) for cell in row]


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        value = value.date()
    written = "; ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    return " ".join(_CONTROLS.sub(" ", written).split())


def _is_same(cell: str, known: object) -> bool:
    """Opened from a CSV file and saved again, 2024-03-01 comes back as 3/1/2024, and 2024-03 as Mar-24."""
    if cell == _cell(known):
        return True
    if not (found := re.fullmatch(r"(\d{4})-(\d\d)(?:-(\d\d))?", _cell(known))):
        return False
    day = date(int(found[1]), int(found[2]), int(found[3] or 1))
    retyped = day in (read_date(cell, day_first=True), read_date(cell, day_first=False))
    return retyped if found[3] else cell == f"{day:%b-%y}" or (retyped and cell != day.isoformat())


def _read(column: str, cell: str) -> dict[str, Any]:
    if column in PRECISIONS and not ROUGH_DATE.fullmatch(cell):
        if not (day := read_date(cell)):
            raise UsageError(f"{column}: {cell!r} is no date, or could be two; write it like 2025-03-31")
        return {column: day}
    if column == "tags":
        return {column: tuple(filter(None, map(str.strip, re.split("[;；]", cell))))}
    return {"author" if column == "authors" else column: cell.lower() if column in ("status", "tier") else cell}
