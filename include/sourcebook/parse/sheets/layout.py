"""Finds the titles, tables and notes on a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sourcebook.parse.builder import Builder
from sourcebook.parse.cues import CUES
from sourcebook.parse.rows import is_figure
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import Cell
from sourcebook.settings.parsing import ParsingSettings

Values = dict[tuple[int, int], str]
Merges = dict[tuple[int, int], tuple[int, int]]
"""The row and column span of each merged range, by its first cell."""

_Row = list[Cell]
_MOST_ABREAST = 20  # Further tables to the right are read as one, since each cut goes through all the cells.


def check_cells(count: int, limits: ParsingSettings) -> None:
    if count > limits.max_cells:
        raise RefusedError(f"it has more than {limits.max_cells:,} filled cells; raise parsing.max_cells")


def add_sheet(builder: Builder, values: Values, merges: Merges) -> None:
    cells = [
        Cell(row=row, col=col, rowspan=spans[0], colspan=spans[1], text=values[row, col])
        for row, col in sorted(values)
        for spans in [merges.get((row, col), (1, 1))]
    ]
    for band in _bands(_rows(cells)):
        for rows in _side_by_side(band):
            _add_region(builder, rows)


def _rows(cells: Iterable[Cell]) -> list[_Row]:
    return [list(row) for _, row in groupby(cells, lambda cell: cell.row)]


def _bands(rows: Sequence[_Row]) -> Iterator[list[_Row]]:
    """Cuts at blank rows, but not where the table above plainly goes on: its rows would lose their headers."""
    runs: list[list[_Row]] = []
    bottom = -1
    for row in rows:
        if row[0].row > bottom:
            runs.append([])
        runs[-1].append(row)
        bottom = max(bottom, *(cell.row + cell.rowspan for cell in row))
    band: list[_Row] = []
    head: _Row | None = None
    for run in runs:
        if head and not _goes_on(head, band, run):
            yield band
            band, head = [], None
        band += run
        head = head or next((row for row in run if len(row) > 1), None)
    if band:
        yield band


def _goes_on(head: _Row, band: list[_Row], run: list[_Row]) -> bool:
    first = next((row for row in run if len(row) > 1), None)
    if not first or first[-1].col > max(row[-1].col + row[-1].colspan - 1 for row in (head, band[-1])):
        return False
    if band[-1] is head or any(map(_is_value, first)):
        return True
    # Words where the rows above had figures are new headers. In a table of words alone, nothing tells but its shape.
    same_shape = [cell.col for cell in first] == [cell.col for cell in head]
    return same_shape and first is run[0] and not any(map(_is_value, band[-1]))


def _is_value(cell: Cell) -> bool:
    return is_figure(cell.text) or bool(re.match(r"\d{4}-\d\d-\d\d", cell.text))


def _side_by_side(band: list[_Row], most: int = _MOST_ABREAST) -> list[list[_Row]]:
    """Cuts at an empty column if what follows has its own row labels or top; otherwise the column is spacing."""
    body = [row for row in band if len(row) > 1]
    used = sorted({col for row in body for cell in row for col in range(cell.col, cell.col + cell.colspan)})
    for at in range(2, len(used) - 1 if most > 1 else 0):
        edge = used[at]
        if edge - used[at - 1] > 1 and used[at + 1] == edge + 1 and used[at - 1] == used[at - 2] + 1:
            labels, neighbours = ([cell for row in body for cell in row if cell.col == col] for col in (edge, used[0]))
            is_own = (
                labels
                and neighbours
                and (abs(labels[0].row - neighbours[0].row) > 1 or labels[0].text == neighbours[0].text != "")
            )
            if is_own or not any(map(_is_value, labels[1:])):
                cells = [cell for row in band for cell in row]
                left, right = (_rows(cell for cell in cells if (cell.col >= edge) == side) for side in (False, True))
                return [*_bands(left), *(part for rows in _bands(right) for part in _side_by_side(rows, most - 1))]
    return [band]


def _add_region(builder: Builder, rows: list[_Row]) -> None:
    wide = [at for at, row in enumerate(rows) if len(row) > 1]
    if not wide:
        for row in rows:
            builder.paragraph(row[0].text, "item" if len(rows) > 1 else "paragraph")
        return
    left, widest = min(rows[at][0].col for at in wide), max(map(_width, rows))
    # Lines such as "Exported | 2024-05-01" are notes, like a title.
    first = next(at for at in wide if _width(rows[at]) * 2 > widest or rows[at][0].col > left or at == wide[-1])
    while first and len(rows[first - 1]) == 1 and _heads_columns(rows[first - 1][0], left, rows[first]):
        first -= 1
    above = [" ".join(cell.text for cell in row) for row in rows[:first]]
    units = [text for text in above if CUES["unit_line"].match(text)]
    builder.paragraph("\n".join(text for text in above if text not in units), "caption")
    builder.paragraph(" ".join(units))
    body = rows[first:]
    cells = [cell for row in [_spread(body), *body[1:]] for cell in row]
    top, left = cells[0].row, min(cell.col for cell in cells)
    moved = (
        [cell.model_copy(update={"row": cell.row - top, "col": cell.col - left}) for cell in cells]
        if top or left
        else cells
    )
    builder.table(moved)


def _spread(rows: list[_Row]) -> _Row:
    """The first row. If it groups the headers under it but, as in any CSV file, is not merged, it is merged here."""
    if len(rows) < 3 or any(cell.colspan * cell.rowspan > 1 for cell in rows[0]):
        return rows[0]
    groups, headers = rows[:2]
    if (
        len(groups) >= len(headers) - (groups[0].col > headers[0].col)
        or any(map(_is_value, headers))
        or not any(map(_is_value, rows[2]))
    ):
        return groups
    edges = [cell.col for cell in groups[1:]] + [max(headers[-1].col, groups[-1].col) + 1]
    return [cell.model_copy(update={"colspan": edge - cell.col}) for cell, edge in zip(groups, edges, strict=True)]


def _width(row: _Row) -> int:
    return row[-1].col + row[-1].colspan - row[0].col


def _heads_columns(cell: Cell, left: int, below: _Row) -> bool:
    """A lone cell above a table is a header, not a title, if it stands right over some of the columns."""
    is_over = cell.col > left and cell.row + cell.rowspan >= below[0].row
    return is_over and (cell.colspan > 1 or _is_value(below[-1])) and not CUES["unit_line"].match(cell.text)
