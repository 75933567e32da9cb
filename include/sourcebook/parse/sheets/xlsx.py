"""Excel workbooks. Each sheet is a section."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import marked, struck
from sourcebook.parse.office.drawings import add_drawing
from sourcebook.parse.office.ooxml import name_of, xml_of
from sourcebook.parse.office.package import PICTURES, checked, properties
from sourcebook.parse.sheets.display import EAST_ASIAN_DATES, shown
from sourcebook.parse.sheets.hidden import Hidden, add_shown, leave_out_sheet
from sourcebook.parse.sheets.layout import Merges, Values, check_cells
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings.parsing import ParsingSettings

_NAMED_CELLS = 5


class _Sheet(NamedTuple):
    """What openpyxl's streaming reader leaves out."""

    merges: Merges
    uncalculated: list[str]
    """The cells whose formula has no stored result."""
    rows: Hidden
    columns: Hidden
    parts: list[str]
    """The paths of its tables, notes and drawings."""
    marked: Values
    """Text with struck or raised runs that is stored in its cell, and not among the shared strings."""

    def hides(self, cell: str) -> bool:
        col, row, *_ = range_boundaries(cell)
        return (row or 0) - 1 in self.rows or (col or 0) - 1 in self.columns


def read_xlsx(data: bytes, name: str, limits: ParsingSettings) -> ParsedDocument:
    builder, package = Builder(name), zipfile.ZipFile(checked(data, limits))
    book = load_workbook(checked(data, limits), read_only=True, data_only=True, keep_links=False, rich_text=True)
    count, visible = 0, []
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            leave_out_sheet(builder, sheet.title)
            continue
        values: Values = {}
        for place, text in _values(sheet):
            values[place] = text
            check_cells(count := count + 1, limits)
        visible.append(found := _scan(package, sheet._worksheet_path))
        if uncalculated := found.uncalculated:
            cells = ", ".join(uncalculated[:_NAMED_CELLS]) + (" and more" if uncalculated[_NAMED_CELLS:] else "")
            builder.warn(f"Sheet {sheet.title!r}: formulas in {cells} have no stored result; save it again in Excel")
        add_shown(builder, sheet.title, values | found.marked, found.merges, found.rows, found.columns)
    builder.end_section(1)
    for found in visible:
        _add_floating(builder, package, found)
    stated = properties(package)
    document = builder.build(author=stated.get("creator"))
    return document.model_copy(update={"title": stated.get("title") or None})  # A sheet's name is no title.


def _values(sheet: Any) -> Iterator[tuple[tuple[int, int], str]]:
    sheet.reset_dimensions()  # Some programs state a smaller range than they fill.
    for row in sheet.iter_rows():
        for cell in row:
            if cell.value is not None and (text := _shown(cell, sheet.parent)):
                yield (cell.row - 1, cell.column - 1), text


def _shown(cell: Any, book: Any) -> str:
    style = cell.style_array
    is_struck = style.fontId < len(book._fonts) and bool(cell.font.strike)
    if isinstance(cell.value, CellRichText):
        return _runs(cell.value, is_struck=is_struck)
    text = shown(cell.value, EAST_ASIAN_DATES.get(style.numFmtId) or cell.number_format, book.epoch)
    return struck(text) if is_struck else text


def _runs(text: CellRichText, *, is_struck: bool = False) -> str:
    """A run with no font of its own has that of its cell."""
    return "".join(
        marked(run, is_struck=is_struck, is_raised=False)
        if isinstance(run, str)
        else marked(run.text, is_struck=bool(run.font.strike), is_raised=run.font.vertAlign == "superscript")
        for run in text
    ).strip()


def _scan(package: zipfile.ZipFile, path: str) -> _Sheet:
    merges: Merges = {}
    inline: Values = {}
    uncalculated, rows, columns, filters, row = [], [], [], [], 0
    tags = ("{*}row", "{*}col", "{*}mergeCell", "{*}autoFilter")
    for _, element in etree.iterparse(package.open(path), tag=tags, resolve_entities=False):
        if name_of(element) == "row":
            row = int(element.get("r") or row + 1)
            rows += [row] * _is_hidden(element, "ht")
            cells = (cell for cell in element if cell.find("{*}f") is not None and cell.get("t") != "str")
            uncalculated += [cell.get("r", "?") for cell in cells if not cell.findtext("{*}v")]
            inline |= _marked_inline(element)
            element.clear()
        elif name_of(element) == "col":
            columns += [range(int(element.get("min")) - 1, int(element.get("max")))] * _is_hidden(element, "width")
        elif name_of(element) == "autoFilter":
            filters += [element] * (name_of(element.getparent()) == "worksheet")  # Not that of a stored view.
        else:
            left, top, right, bottom = range_boundaries(element.get("ref"))
            if top and left:
                merges[top - 1, left - 1] = bottom - top + 1, right - left + 1
    parts = _parts_of(package, path)
    tables = (xml_of(package.read(part)) for part in parts if part.startswith("xl/tables/"))
    filters += (each for table in tables for each in table.iter("{*}autoFilter"))
    in_use = (each.get("ref") for each in filters if each.find("{*}filterColumn/*") is not None)
    filtered = [range_boundaries(cells)[1::2] for cells in in_use if cells]
    rows = [row for row in rows if not any((top or 1) < row <= (bottom or row) for top, bottom in filtered)]
    return _Sheet(merges, uncalculated, Hidden(range(row - 1, row) for row in rows), Hidden(columns), parts, inline)


def _marked_inline(row: Any) -> Values:
    cells = {cell for mark in row.iter("{*}strike", "{*}vertAlign") for cell in mark.iterancestors("{*}c")}
    places = {coordinate_to_tuple(cell.get("r")): cell.find("{*}is") for cell in cells if cell.get("r")}
    return {(row - 1, col - 1): _runs(CellRichText.from_tree(text)) for (row, col), text in places.items()}


def _is_hidden(line: Any, size: str) -> bool:
    is_folded = line.get("outlineLevel", "0") != "0"
    return (line.get("hidden") in ("1", "true") or float(line.get(size) or 1) == 0) and not is_folded


def _parts_of(package: zipfile.ZipFile, path: str) -> list[str]:
    if get_rels_path(path) not in package.NameToInfo:
        return []
    parts = [each.target for each in get_dependents(package, get_rels_path(path)) if each.target in package.NameToInfo]
    drawings = (part for part in parts if path.startswith("xl/worksheets/") and part.startswith("xl/drawings/"))
    return [*parts, *(inner for drawing in drawings for inner in _parts_of(package, drawing))]


def _add_floating(builder: Builder, package: zipfile.ZipFile, sheet: _Sheet) -> None:
    """Text boxes and cell notes. Charts are left out, since they show the cells again."""
    for path in dict.fromkeys(sheet.parts):
        if re.fullmatch(r"xl/(?:drawings/drawing|diagrams/data)\d+\.xml", path):
            add_drawing(builder, xml_of(package.read(path)))
        elif re.fullmatch(r"xl/comments(?:/comment)?\d+\.xml", path):
            for note in xml_of(package.read(path)).iter("{*}comment"):
                if not sheet.hides(cell := note.get("ref")):
                    builder.paragraph(f"{cell}: {''.join(run.text or '' for run in note.iter('{*}t'))}", "footnote")
        elif path.startswith("xl/media/"):
            builder.warn(PICTURES)
