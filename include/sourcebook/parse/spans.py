"""Gives a table the columns that a reader sees, whatever spans and spacers it was built with."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from sourcebook.parse.cues import CUES
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import Cell

MOST_SPREAD = 50
_SMALL = 100_000
_AMOUNT = re.compile(r"[-−(]?\s?(?:\.?\d[\d.,\s]*|[-–—]+)[)%\s]*")


def check_spread(spread: int, written: int) -> None:
    """Merged cells are repeated in each row that they cover, so a small file can stand for an enormous table."""
    if spread > _SMALL + MOST_SPREAD * written:
        raise RefusedError(f"merged or empty cells make a table over {MOST_SPREAD} times the size of what it holds")


def as_seen(cells: Sequence[Cell]) -> list[Cell]:
    """Joins an amount to the `$` or `)` that has a cell of its own, and drops columns in which nothing starts."""
    inner = _edges_inside_amounts(cells)
    kept = _joined(cells, inner) if inner else cells
    starts = sorted({cell.col for cell in kept} - inner | {min(cell.col for cell in kept)})
    bottom = max(cell.row for cell in kept) + 1
    seen = []
    for cell in kept:
        col = bisect_right(starts, cell.col) - 1
        colspan = max(1, bisect_left(starts, cell.col + cell.colspan) - col)
        rowspan = min(cell.rowspan, bottom - cell.row)
        is_same = (col, colspan, rowspan) == (cell.col, cell.colspan, cell.rowspan)
        seen.append(cell if is_same else cell.but(col=col, colspan=colspan, rowspan=rowspan))
    check_spread(sum(cell.rowspan * cell.colspan for cell in seen), len(seen))
    check_spread(len({cell.row for cell in seen}) * len(starts) // 10, len(seen))
    check_spread(sum(cell.rowspan * len(cell.text) for cell in seen) // 10, sum(len(cell.text) for cell in seen))
    return seen


def _edges_inside_amounts(cells: Sequence[Cell]) -> set[int]:
    """Edges at which a sign meets its amount, and no other two texts meet, as "Currency" and "Price" would."""
    filled = [cell for cell in cells if cell.text.strip()]
    joining, parting = set[int](), set[int]()
    for left, right in pairwise(filled):
        if left.row == right.row and left.col + left.colspan == right.col:
            before, after = left.text.strip(), right.text.strip()
            if _is_one(before, after):
                joining.add(right.col)
            elif not _is_aside(before, after):
                parting.add(right.col)
    return joining - parting


def _is_one(before: str, after: str) -> bool:
    if CUES["before_amount"].fullmatch(before) and _AMOUNT.fullmatch(after):
        return True
    return bool(CUES["after_amount"].fullmatch(after) and _AMOUNT.fullmatch(before.lstrip("$€£¥")))


def _is_aside(before: str, after: str) -> bool:
    """`$ | N/A` and `612 | (a)` do not show that there are two columns."""
    aside = CUES["beside_amount"]
    if aside.fullmatch(before):
        return bool(aside.fullmatch(after) or CUES["after_amount"].fullmatch(after))
    is_figure = CUES["before_amount"].fullmatch(before) or _AMOUNT.fullmatch(before.lstrip("$€£¥"))
    return bool(is_figure and aside.fullmatch(after))


def _joined(cells: Sequence[Cell], inner: set[int]) -> list[Cell]:
    whole: list[Cell] = []
    for cell in (cell for cell in cells if cell.text.strip()):
        last = whole[-1] if whole else None
        if last and last.row == cell.row and last.col + last.colspan == cell.col and cell.col in inner:
            before, after = last.text.strip(), cell.text.strip()
            gap = " " if CUES["beside_amount"].fullmatch(after) and not _is_one(before, after) else ""
            whole[-1] = last.but(text=before + gap + after, colspan=last.colspan + cell.colspan)
        else:
            whole.append(cell)
    return whole
