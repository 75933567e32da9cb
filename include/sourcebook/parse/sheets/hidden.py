"""Leaves out what a sheet hides. A filter or a folded group is only a view of the data, so its rows are read."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from sourcebook.parse.builder import Builder
from sourcebook.parse.sheets.layout import Merges, Values, add_sheet


class Hidden:
    """Rows or columns, as ranges, since a sheet may hide a million at a stroke."""

    def __init__(self, ranges: Iterable[range] = ()) -> None:
        self._ranges = sorted(ranges, key=lambda each: each.start)
        self._counts = [0, *accumulate(map(len, self._ranges))]

    def __contains__(self, number: int) -> bool:
        return self.closed_up(number) == self.closed_up(number + 1)

    def closed_up(self, number: int) -> int:
        """Its number among those that show."""
        begun = bisect_right(self._ranges, number, key=lambda each: each.start)
        return number - self._counts[begun] + (max(0, self._ranges[begun - 1].stop - number) if begun else 0)


def leave_out_sheet(builder: Builder, name: str) -> None:
    builder.warn(f"Sheet {name!r} is hidden, and was left out")


def add_shown(builder: Builder, name: str, values: Values, merges: Merges, rows: Hidden, columns: Hidden) -> None:
    """The rest closes up, as on the screen: a gap would end a table."""
    shown: Values = {}
    spans: Merges = {}
    for (row, col), text in values.items():
        down, across = merges.get((row, col), (1, 1))
        top, left = rows.closed_up(row), columns.closed_up(col)
        span = rows.closed_up(row + down) - top, columns.closed_up(col + across) - left
        if all(span):
            shown[top, left] = text
            if span != (1, 1):
                spans[top, left] = span
    if len(shown) < len(values):
        builder.warn(f"Sheet {name!r}: hidden rows or columns were left out")
    if shown:
        builder.heading(name)
        add_sheet(builder, shown, spans)
