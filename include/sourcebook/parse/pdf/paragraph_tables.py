"""Tells a table with no lines, whose cells are paragraphs, from columns of text.

Each column of text breaks its paragraphs where it likes. A row's cells start together, and a short one leaves a hole.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from sourcebook.parse.outline import clause_of
from sourcebook.parse.pdf.cues import cue, is_figure
from sourcebook.parse.pdf.grid import Grid, Slot
from sourcebook.parse.pdf.sheet import Area, Line, Phrase, Sheet, bounds, lines_of

# In ems.
_PADDING = 0.25  # Beyond the usual distance between lines.
_LEVEL = 0.35
_HOLE = 0.8
_WIDEST_ROW_GAP = 4.0
_TAB_STOP = 3.0  # Justified prose does not stretch so far.

_SIZE_STEP = 1.25  # The height of a line on a scan varies with the letters in it.
_SAME_MEASURE = 0.8
_LEVEL_BY_DESIGN = 4  # Rows.
_HEADER_WORDS = 8  # In a cell that is not bold. Half as many if it has no rule under it either.
_LONGEST_BESIDE_A_LABEL = 12  # Lines. More is a section with its heading in the margin.

Block = list[Line]
Row = list[list[Block]]
"""The paragraphs of each column."""


def paragraph_table(items: Sequence[Area], sheet: Sheet) -> Grid | None:
    """The first such table in a stretch of the page that a gutter runs through."""
    phrases = [item for item in items if isinstance(item, Phrase)]
    columns = [lines_of(column) for column in _columns(phrases)]
    steps = sorted((b.y - a.y) / b.size for column in columns for a, b in pairwise(column) if b.y - a.y > b.size / 2)
    if len(columns) < 2 or not steps:
        return None
    spaced = steps[len(steps) // 5] + _PADDING
    after_space = {b for column in columns for a, b in pairwise(column) if b.y - a.y > spaced * b.size}
    for rows in _stretches(_rows([_blocks(column, after_space) for column in columns], after_space)):
        is_headed = len(rows) > 1 and _is_header(rows[0], rows[1], sheet)
        if _is_table(rows, is_headed, after_space):
            slots = [
                Slot(number, col, 1, 1, [own for own in phrases if _holds(cell, own)])
                for number, row in enumerate(rows)
                for col, cell in enumerate(row)
                if cell
            ]
            grid = Grid(slots, int(is_headed))
            if not grid.is_drawn_over(sheet) and not any(grid.holds(i) for i in items if not isinstance(i, Phrase)):
                return grid
    return None


def _columns(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Bullets go with the text after them."""
    columns: list[list[Phrase]] = []
    edge = float("-inf")
    for phrase in sorted(phrases, key=lambda phrase: phrase.x0):
        if phrase.x0 > edge and not (columns and all(cue("marker").fullmatch(own.text) for own in columns[-1])):
            columns.append([])
        columns[-1].append(phrase)
        edge = max(edge, phrase.x1)
    return columns


def _blocks(column: Sequence[Line], after_space: set[Line]) -> list[Block]:
    edge, blocks = bounds(column).x1, [[column[0]]]
    for last, line in pairwise(column):
        word = line.size if cue("unspaced").match(line.text) else line.words[0].width
        is_short = last.x1 + word + 1.5 * line.size < edge
        is_finished = cue("sentence_end").search(last.text) and any(_is_level(line, other) for other in after_space)
        if line in after_space or is_short or is_finished or _is_bold(last) > _is_bold(line):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _rows(columns: Sequence[Sequence[Block]], after_space: set[Line]) -> list[Row]:
    """A row ends where no paragraph goes on. If rows have space between them, it ends only at that."""
    bands: list[Row] = []
    foot = float("-inf")
    for col, block in sorted(((n, b) for n, column in enumerate(columns) for b in column), key=lambda p: p[1][0].y):
        if block[0].y > foot:
            bands.append([[] for _ in columns])
        bands[-1][col].append(block)
        foot = max(foot, block[-1].y1)
    is_padded = sum(_is_spaced(band, after_space) for band in bands[1:] if _width(band) > 1) > 1
    rows = bands[:1]
    for above, band in pairwise(bands):
        is_rest = not band[0] and _width(band) == 1 and _gap(above, band) < 1.5
        if is_rest or (is_padded and _width(above) > 1 and not _is_spaced(band, after_space)):
            rows[-1] = [own + more for own, more in zip(rows[-1], band, strict=True)]
        else:
            rows.append(band)
    return rows


def _stretches(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Rows that follow one another, without the captions, headings and notes around them."""
    stretch: list[Row] = []
    alone: list[Row] = []
    for above, row in zip([None, *rows], rows, strict=False):
        is_caption = any(cue("caption").match(cell[0][0].text) for cell in row if cell)
        if stretch and (is_caption or len(alone) > 1 or (above and _gap(above, row) > _WIDEST_ROW_GAP)):
            yield stretch
            stretch = []
        if is_caption or _width(row) == 1:
            alone.append(row)
        else:
            stretch, alone = [*stretch, *alone, row] if stretch else [row], []
    if stretch:
        yield stretch


def _is_table(rows: Sequence[Row], is_headed: bool, after_space: set[Line]) -> bool:
    full = [row for row in rows if _width(row) > 1]
    body = full[is_headed:]
    if len(body) < 2 or not all(map(_is_aligned, body)) or not _holds_paragraphs(body) or _are_boxes(full, is_headed):
        return False
    if any(b.x0 - a.x1 > _TAB_STOP * b.size for row in full for line in _all(row) for a, b in pairwise(line.phrases)):
        return False
    # In columns of text, much goes by between two breaks that happen to be level.
    flowing = [row for row in body if all(_breaks(cell, after_space) for cell in row if cell)]
    if sum(len(_all(row)) for row in flowing) > sum(len(_all(row)) for row in body) / 2:
        return False
    if _could_be_text(body, after_space):
        return False
    if is_headed:
        return True
    # They also open in the middle of a sentence, change their type, and leave at most a line empty.
    sizes = [median(line.size for line in _lines(cell)) for row in body for cell in row if cell]
    if _is_cut(body) or max(sizes) > _SIZE_STEP * min(sizes) or len(flowing) > (len(body) - 1) / 4:
        return False
    heights = [[len(_lines(cell)) for cell in row if cell] for row in body[:-1]]
    hole = max(max(row) - min(row) for row in heights)
    if all(_is_spaced(row, after_space) for row in body[1:]):
        return hole > 0 or len(body) > 2
    return hole > 1 and len(body) > 2


def _could_be_text(body: Sequence[Row], after_space: set[Line]) -> bool:
    """Whether breaks are level by chance: in columns of one width that also break elsewhere, or that leave no hole."""
    if not all(_are_prose(body)):
        return False
    widths = [bounds([line for cell in column for line in _lines(cell)]).width for column in _filled(body)]
    cells = [cell for row in body for cell in row]
    if min(widths) > _SAME_MEASURE * max(widths) and any(b[0] in after_space for cell in cells for b in cell[1:]):
        return True
    heights = [[bounds(_lines(cell)).height / cell[0][0].size for cell in row if cell] for row in body[:-1]]
    if any(max(row) - min(row) > _HOLE for row in heights):
        return False
    return len(body) < _LEVEL_BY_DESIGN or any(_breaks(cell, after_space) for cell in cells)


def _filled(body: Sequence[Row]) -> list[tuple[list[Block], ...]]:
    return [column for column in zip(*body, strict=True) if any(column)]


def _are_prose(body: Sequence[Row]) -> list[bool]:
    columns = _filled(body)
    return [sum(any(line.is_prose for line in _lines(cell)) for cell in column) > len(body) / 2 for column in columns]


def _is_cut(body: Sequence[Row]) -> bool:
    """Whether a column opens, or the second of only two rows ends, in the middle of a sentence."""
    for column in zip(*body, strict=True):
        texts = [" ".join(line.text for line in _lines(cell)) for cell in column if cell]
        if texts and texts[0][0].islower() and not all(text[0].islower() for text in texts):
            return True
        if len(body) == 2 and [bool(cue("sentence_end").search(text)) for text in texts] == [True, False]:
            return True
    return False


def _holds_paragraphs(body: Sequence[Row]) -> bool:
    """Tables of figures, and terms that stand on the first line of their text, are read line by line."""
    if any(sum(is_figure(line.text) for line in _lines(cell)) > 2 for row in body for cell in row):
        return False
    columns, prose = _filled(body), _are_prose(body)
    if not any(prose[1:]):
        return False
    if sum(prose) > 1:
        return True
    cells = columns[prose.index(True)]
    if any(len(_lines(cell)) > _LONGEST_BESIDE_A_LABEL or (cell and clause_of(cell[0][0].text)) for cell in cells):
        return False
    wrapped = [row for row, cell in zip(body, cells, strict=True) if any(len(block) > 1 for block in cell)]
    return any(len(columns) > 2 or len(_lines(row[0])) > 1 or not _starts_level(row) for row in wrapped)


def _are_boxes(rows: Sequence[Row], is_headed: bool) -> bool:
    """Things that only stand side by side each have their own heading, bullet or number."""
    openings = [[cell[0][0] for cell in row if cell] for row in rows[is_headed:]]
    has_plain = not all(_is_bold(line) for row in rows for line in _all(row))
    titled = sum(has_plain and all(map(_is_bold, row)) for row in openings)
    marks = [[cue("item").match(line.text) for line in row] for row in openings]
    listed = sum(all(row) and (len({m[0] for m in row if m}) > 1 or not is_headed) for row in marks)
    return max(titled, listed) >= len(openings) / 3


def _is_header(row: Row, below: Row, sheet: Sheet) -> bool:
    lines, box = _all(row), bounds(_all(row))
    if all(map(_is_bold, lines)) and not all(map(_is_bold, _all(below))):
        return True
    rules = [rule for rule in sheet.across if rule.overlap(box) > 0.9 * box.width]
    is_ruled = any(box.y < rule.y < bounds(_all(below)).y for rule in rules)
    longest = max(sum(line.length for line in _lines(cell)) for cell in row)
    are_names = not any(line.text[0].islower() or line.text.endswith((".", "。")) for line in lines)
    return longest <= _HEADER_WORDS if is_ruled else are_names and longest <= _HEADER_WORDS / 2


def _is_aligned(row: Row) -> bool:
    """At the top, or in the middle as on a web page."""
    middles = [bounds(_lines(cell)).y for cell in row if cell]
    return _starts_level(row) or max(middles) - min(middles) < _LEVEL * _all(row)[0].size


def _starts_level(row: Row) -> bool:
    return all(_is_level(a, b) for a, b in pairwise(cell[0][0] for cell in row if cell))


def _is_level(a: Line, b: Line) -> bool:
    return abs(a.y - b.y) < _LEVEL * a.size


def _is_bold(line: Line) -> bool:
    return all(word.bold for word in line.words)


def _is_spaced(row: Row, after_space: set[Line]) -> bool:
    return all(cell[0][0] in after_space for cell in row if cell)


def _breaks(cell: Sequence[Block], after_space: set[Line]) -> bool:
    return any(b[0] in after_space or cue("sentence_end").search(a[-1].text) for a, b in pairwise(cell))


def _gap(above: Row, row: Row) -> float:
    return (bounds(_all(row)).y0 - bounds(_all(above)).y1) / _all(row)[0].size


def _holds(cell: Sequence[Block], phrase: Phrase) -> bool:
    return any(phrase.words[0] in line.words for line in _lines(cell))


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _lines(cell: Sequence[Block]) -> list[Line]:
    return [line for block in cell for line in block]


def _all(row: Row) -> list[Line]:
    return [line for cell in row for line in _lines(cell)]
