"""Workbooks of Excel 97 to 2003."""

import io
import struct
from itertools import pairwise
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import marked
from sourcebook.parse.sheets.display import EAST_ASIAN_DATES, shown
from sourcebook.parse.sheets.hidden import Hidden, add_shown, leave_out_sheet
from sourcebook.parse.sheets.layout import Values, check_cells
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings.parsing import ParsingSettings

_FILTER_MODE, _END = 0x9B, 0x0A  # Kinds of record.


def read_xls(data: bytes, name: str, limits: ParsingSettings) -> ParsedDocument:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )
        sheets = book.sheets()
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, IndexError) as error:
        if "encrypted" in str(error):
            raise RefusedError("it needs a password to open; save a copy without one") from error
        raise RefusedError("it is truncated or is not an Excel 97 workbook; save it as .xlsx") from error
    builder, count = Builder(name), 0
    for sheet in sheets:
        if sheet.visibility:
            leave_out_sheet(builder, sheet.name)
            continue
        values: Values = {
            (row, col): text
            for row in range(sheet.nrows)
            for col, cell in enumerate(sheet.row(row))
            if (text := _marked(book, cell, sheet.rich_text_runlist_map.get((row, col), [])))
        }
        check_cells(count := count + len(values), limits)
        rows = Hidden() if _is_filtered(book, sheet) else _hidden(sheet.rowinfo_map)
        columns = _hidden(sheet.colinfo_map)
        merges = {(top, left): (bottom - top, right - left) for top, bottom, left, right in sheet.merged_cells}
        add_shown(builder, sheet.name, values, merges, rows, columns)
        for (row, col), note in sheet.cell_note_map.items():
            if row not in rows and col not in columns:
                builder.paragraph(f"{xlrd.cellname(row, col)}: {note.text}", "footnote")
    return builder.build().model_copy(update={"title": None})  # A sheet's name is no title.


def _hidden(lines: dict[int, Any]) -> Hidden:
    return Hidden(range(at, at + 1) for at, line in lines.items() if line.hidden and not line.outline_level)


def _is_filtered(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> bool:
    """xlrd passes over the record that says so. A book that is opened on demand keeps its bytes."""
    at, kind = book._sh_abs_posn[sheet.number], None
    while book.mem and kind not in (_FILTER_MODE, _END) and at + 4 <= len(book.mem):
        kind, length = struct.unpack_from("<HH", book.mem, at)
        at += 4 + length
    return kind == _FILTER_MODE


def _marked(book: xlrd.Book, cell: xlrd.sheet.Cell, runs: list[tuple[int, int]]) -> str:
    """`runs` has the offset and the font of each change of font."""
    text = str(cell.value) if runs else _shown(book, cell)
    if not text:
        return ""
    starts = [(0, book.xf_list[cell.xf_index].font_index), *runs, (len(text), 0)]
    whole = ""
    for (start, number), (end, _) in pairwise(starts):
        font = book.font_list[number] if number < len(book.font_list) else xlrd.formatting.Font()
        whole += marked(text[start:end], is_struck=bool(font.struck_out), is_raised=font.escapement == 1)
    return whole.strip()


def _shown(book: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#N/A")
    if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
    key = book.xf_list[cell.xf_index].format_key
    code = getattr(book.format_map.get(key), "format_str", None) or EAST_ASIAN_DATES.get(key, "General")
    return shown(cell.value, code, MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
