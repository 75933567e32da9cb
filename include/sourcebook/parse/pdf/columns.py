"""Cuts a page into columns of text, in reading order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from sourcebook.parse.pdf.cues import is_figure
from sourcebook.parse.pdf.paragraph_tables import paragraph_table
from sourcebook.parse.pdf.sheet import Area, Phrase, Sheet, bounds

_NUMBERED = re.compile(r"(\d{1,3})(?:[.)] |、)")
_NARROWEST_GUTTER = 0.5  # In ems.


def columns_of(items: Sequence[Area], sheet: Sheet) -> Iterator[list[Area]]:
    """Splits at the gutter with the most prose beside it: what is above, left, right and below, each in its turn."""
    prose = [item for item in items if _is_prose(item)]
    best: tuple[int, list[Area], list[Area]] | None = None
    runs = [(x, run) for x in _gutters(prose) for run in _runs(items, prose, x)]
    parted = dict.fromkeys(tuple(run) for x, run in runs if min(i.x for i in run) < x < max(i.x for i in run))
    if tables := [table for run in parted if (table := paragraph_table(run, sheet))]:
        table = max(tables, key=lambda table: len(table.slots))
        held = {phrase for slot in table.slots for phrase in slot.phrases}
        yield from columns_of([*(item for item in items if item not in held), table], sheet)
        return
    for x, run in runs:
        run = _trimmed(run, x)
        left, right = [item for item in run if item.x < x], [item for item in run if item.x >= x]
        if (score := _score(left, right)) > (best[0] if best else 0):
            best = score, left, right
    if not best:
        if items:
            yield list(items)
        return
    _, left, right = best
    left, right = _without_insets(left, right)
    beside, middle = {*left, *right}, bounds(left + right).y
    rest = [item for item in items if item not in beside]
    cuts = pairwise([float("-inf"), *_row_tops(left, right)[1:], float("inf")])
    boxes = [[item for item in side if top <= item.y < foot] for top, foot in cuts for side in (left, right)]
    for part in ([i for i in rest if i.y < middle], *boxes, [i for i in rest if i.y >= middle]):
        yield from columns_of(part, sheet)


def _row_tops(left: Sequence[Area], right: Sequence[Area]) -> list[float]:
    """Where boxes stand side by side and are numbered across, as 1 and 2 over 3 and 4."""
    numbered = [
        {int(found[1]): item for item in side if isinstance(item, Phrase) and (found := _NUMBERED.match(item.text))}
        for side in (left, right)
    ]
    pairs = [(item, numbered[1].get(number + 1)) for number, item in numbered[0].items()]
    return (
        sorted(item.y0 for item, _ in pairs)
        if all(other and other.is_level_with(item) for item, other in pairs)
        else []
    )


def _without_insets(left: list[Area], right: list[Area]) -> tuple[list[Area], list[Area]]:
    """Leaves out a quote in large type that stands wholly in a wide gutter."""
    ends = [item.x1 for item in left if _is_prose(item)]
    starts = [item.x0 for item in right if _is_prose(item)]
    if not ends or not starts:
        return left, right
    start, end, usual = max(ends), min(starts), median(item.height for item in left)
    insets = {
        item
        for item in left + right
        if isinstance(item, Phrase) and start < item.x0 and item.x1 < end and item.size > 1.2 * usual
    }
    return [item for item in left if item not in insets], [item for item in right if item not in insets]


def _is_prose(item: Area) -> bool:
    return isinstance(item, Phrase) and item.is_prose


def _gutters(prose: Sequence[Area]) -> list[float]:
    """Just left of where several lines start, and just right of where several end."""
    found = []
    for edges, side in (
        (sorted(item.x0 for item in prose), -1),
        (sorted((item.x1 for item in prose), reverse=True), 1),
    ):
        groups: list[list[float]] = []
        for edge in edges:
            if groups and abs(edge - groups[-1][0]) < 6:
                groups[-1].append(edge)
            else:
                groups.append([edge])
        found += [group[0] + side for group in groups if len(group) > 1]
    return found


def _runs(items: Sequence[Area], prose: Sequence[Area], x: float) -> Iterator[list[Area]]:
    """The stretches of the page in which nothing crosses `x`, but for insets that the columns flow around."""
    sides = [[item for item in prose if item.x1 < x], [item for item in prose if item.x0 > x]]
    insets = {
        item
        for item in items
        if item.x0 < x < item.x1
        and all(
            any(item.overlap(line) < 0 and abs(line.y - item.y) < max(item.height, line.height) for line in side)
            for side in sides
        )
    }
    items = [item for item in items if item not in insets]
    crossing = [item for item in items if item.x0 < x < item.x1]
    run: list[Area] = []
    for item in sorted(items, key=lambda item: item.y):
        if item.x0 < x < item.x1:
            if run:
                yield run
            run = []
        elif not any(other.y0 < item.y < other.y1 for other in crossing):
            run.append(item)
    if run:
        yield run


def _trimmed(run: list[Area], x: float) -> list[Area]:
    """Leaves out, at either end, what only happens to miss the gutter: a wide table, a heading, a last short line."""
    slabs: list[list[Area]] = []
    foot = float("-inf")
    for item in sorted(run, key=lambda item: item.y0):
        if item.y0 - foot > min(item.height, 12):
            slabs.append([])
        slabs[-1].append(item)
        foot = max(foot, item.y1)
    for end in (0, -1):
        while slabs and _is_apart(slabs[end], x, end == 0):
            slabs.pop(end)
    return [item for slab in slabs for item in slab]


def _is_apart(slab: Sequence[Area], x: float, on_top: bool) -> bool:
    sides = [[item for item in slab if item.x < x], [item for item in slab if item.x >= x]]
    if not all(sides):
        return on_top and len(slab) == 1
    return len(slab) > 4 and not any(_prose_share(side) > 0.5 for side in sides)


def _prose_share(items: Sequence[Area]) -> float:
    widths = [(item.width, _is_prose(item)) for item in items if isinstance(item, Phrase)]
    return sum(width for width, is_prose in widths if is_prose) / (sum(width for width, _ in widths) or 1)


def _score(left: Sequence[Area], right: Sequence[Area]) -> int:
    """The lines of prose beside a gutter, or 0 where the gap is that of a table, a list or a form."""
    if not left or not right:
        return 0
    a, b = bounds(left), bounds(right)
    lines = [[item for item in side if _is_prose(item)] for side in (left, right)]
    prose = lines[0] + lines[1]
    if (
        not prose
        or b.x0 - a.x1 < _NARROWEST_GUTTER * median(item.height for item in prose)
        or min(a.y1, b.y1) < max(a.y0, b.y0)
    ):
        return 0
    flows = [_flow(side) for side in lines]
    if min(flows) >= 2 or (min(map(len, lines)) >= 3 and min(_prose_share(left), _prose_share(right)) > 0.7):
        return len(prose)
    # With prose on one side only, the other must be a thing of its own: not markers, terms or amounts of those lines.
    side, other = (left, right) if flows[0] > flows[1] else (right, left)
    is_wide = bounds(other).width > 0.6 * bounds(side).width
    has_words = any(not isinstance(item, Phrase) or not is_figure(item.text) for item in other)
    is_dense = max(flows) >= max(3, len(side) / 2)
    has_table = any(not isinstance(item, Phrase) for item in other)
    is_own = has_table or (is_wide and _starts_with_words(other)) or _is_sidebar(other, side)
    return len(prose) if is_dense and has_words and is_own else 0


def _is_sidebar(items: Sequence[Area], prose: Sequence[Area]) -> bool:
    """Terms and markers share their baselines with the lines that they belong to; a note in the margin does not."""
    return len(items) > 2 and sum(any(abs(a.y1 - b.y1) < 1 for b in prose) for a in items) < len(items) / 2


def _starts_with_words(items: Sequence[Area]) -> bool:
    box = bounds(items)
    first = [item for item in items if isinstance(item, Phrase) and item.x0 < box.x0 + box.width / 4]
    return sum(not is_figure(item.text) and len(item.text) > 1 for item in first) > len(first) / 2


def _flow(lines: Sequence[Area]) -> int:
    """How many lines are full and run on into the next one."""
    ordered = sorted((line for line in lines if isinstance(line, Phrase)), key=lambda line: line.y)
    return sum(
        below.y0 - line.y1 < 1.3 * line.size
        and abs(below.x0 - line.x0) < 3 * line.size
        and line.width > 0.75 * below.width
        and not below.text[0].isupper()
        for line, below in pairwise(ordered)
    )
