"""Lays a page out as paragraphs, formulas and tables, in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from sourcebook.parse.builder import Place, Span
from sourcebook.parse.outline import clause_of
from sourcebook.parse.pdf.columns import columns_of
from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.grid import Grid
from sourcebook.parse.pdf.ruled import ruled_tables
from sourcebook.parse.pdf.sheet import Area, Figure, Line, Phrase, Sheet, Word, bounds, lines_of, phrases_of
from sourcebook.parse.pdf.stacked import as_latex
from sourcebook.parse.pdf.unruled import with_tables
from sourcebook.records.parsed import BlockKind

_PARAGRAPH_GAP = 0.35  # Space, in ems, beyond what is usual between the lines of the column.
_SIZE_STEP = 1.1  # Type that is this much larger is of another size.
_ONE_FONT = 0.85  # Of the letters. Ligatures and quotation marks often come from another font.
_OCR_SIZE_STEP = 1.35  # The height of a line on a scan varies with the letters in it.


@dataclass(slots=True)
class Paragraph:
    lines: list[Span]
    size: float
    bold: bool
    kind: BlockKind = "paragraph"
    is_open: bool = False
    """It ends its column with a full line, and so may go on in the next."""
    font: str = ""
    """That of nearly all its letters, if one is."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def page(self) -> int:
        return self.lines[0].place.page if self.lines[0].place else 0


class TableCell(NamedTuple):
    row: int
    col: int
    rowspan: int
    colspan: int
    lines: list[str]
    place: Place


@dataclass(slots=True)
class TablePart:
    cells: list[TableCell]
    header_rows: int | None


Piece = Paragraph | TablePart


def pieces_of(sheet: Sheet) -> list[Piece]:
    phrases = phrases_of(sheet.words, sheet.down)
    headers = [word for word in sheet.turned if _heads_a_column(word, sheet.turned)]
    for word in headers:  # A slanted header belongs to the column at its foot.
        word.x1 = min(word.x1, word.x0 + 1.2 * word.size)
    on_end = {word: Phrase([word]) for word in sheet.turned if word.width < 2 * word.size}
    grids = list(ruled_tables(sheet, [*phrases, *on_end.values()]))
    phrases += [on_end[word] for word in headers]
    held = {word for grid in grids for slot in grid.slots for phrase in slot.phrases for word in phrase.words}
    pieces: list[Piece] = []
    free = [phrase for phrase in phrases if phrase.words[0] not in held]
    for column in columns_of([*free, *grids, *sheet.figures], sheet):
        found = list(_lines_and_tables(column, sheet))
        frame = bounds(column)
        for is_text, run in groupby(found, key=lambda item: isinstance(item, Line)):
            items = list(run)
            if is_text:
                pieces += _paragraphs([item for item in items if isinstance(item, Line)], frame, sheet)
            else:
                pieces += [piece for item in items for piece in _inset(item, sheet)]
    _mark_footnotes(pieces, sheet)
    held.update(phrase.words[0] for phrase in phrases)
    loose = [word for word in sheet.turned if word not in held]
    return pieces + [
        Paragraph([Span(word.text, sheet.place(word, word.confidence))], 0, False, "footnote") for word in loose
    ]


def _heads_a_column(word: Word, turned: Sequence[Word]) -> bool:
    """Narrow columns have their headers set on end, side by side."""
    return sum(abs(other.y1 - word.y1) < word.size for other in turned) > 2


def _lines_and_tables(column: Sequence[Area], sheet: Sheet) -> Iterator[Area]:
    phrases = [item for item in column if isinstance(item, Phrase)]
    for grid in sorted(
        (item for item in column if not isinstance(item, Phrase)), key=lambda g: (round(g.y0 / 20), g.x0)
    ):
        yield from with_tables(lines_of([phrase for phrase in phrases if phrase.y < grid.y0], sheet.down), sheet)
        yield grid
        phrases = [phrase for phrase in phrases if phrase.y >= grid.y0]
    yield from with_tables(lines_of(phrases, sheet.down), sheet)


def _inset(item: Area, sheet: Sheet) -> list[Piece]:
    if isinstance(item, Grid):
        return [_table(item, sheet)]
    assert isinstance(item, Figure)
    pieces = pieces_of(item.sheet)
    for piece in pieces:
        if isinstance(piece, Paragraph):  # A label in a figure heads no section, and runs on into no text.
            piece.size, piece.bold, piece.is_open = 0, False, False
    return pieces


def _table(grid: Grid, sheet: Sheet) -> TablePart:
    cells = []
    for slot in grid.slots:
        whole = Line(slot.phrases)
        lines = [whole.text] if len(slot.phrases) == 1 else [line.text for line in slot.lines]
        lines = [cue("gap_in_amount").sub("", line) for line in lines]
        place = sheet.place(whole, whole.confidence)
        cells.append(TableCell(slot.row, slot.col, slot.rowspan, slot.colspan, lines, place))
    return TablePart(cells, grid.header_rows)


def _paragraphs(lines: Sequence[Line], frame: Area, sheet: Sheet) -> Iterator[Paragraph]:
    gaps = sorted(below.y0 - line.y1 for line, below in pairwise(lines) if _is_full(line, below, frame))
    usual = max(0.0, gaps[len(gaps) // 3]) if len(gaps) > 2 else 0.4 * lines[0].size
    formulas = _formulas(lines, frame)
    groups = [[lines[0]]]
    for last, line in pairwise(lines):
        if line in formulas or last in formulas:
            breaks = (line in formulas) != (last in formulas) or line.y0 - last.y1 > line.size
        else:
            breaks = _opens_paragraph(groups[-1], line, frame, usual)
        groups += [[]] if breaks else []
        groups[-1].append(line)
    for group in groups:
        spans = [Span(line.text, sheet.place(line, line.confidence)) for line in group]
        paragraph = Paragraph(spans, median(line.size for line in group), all(map(_is_bold, group)))
        paragraph.font = _font(group)
        paragraph.is_open = group is groups[-1] and group[-1].width > 0.8 * frame.width and len(group) > 1
        if group[0] in formulas:
            box = bounds(group)
            confidence = min((line.confidence for line in group if line.confidence), default=None)
            text = as_latex([word for line in group for word in line.words], sheet.across) or paragraph.text
            paragraph.lines, paragraph.kind = [Span(text, sheet.place(box, confidence))], "formula"
        elif cue("caption").match(group[0].text):
            paragraph.kind = "caption"
        yield paragraph


def _is_bold(line: Line) -> bool:
    return all(word.bold for word in line.words if any(map(str.isalpha, word.text))) and any(w.bold for w in line.words)


def _font(lines: Sequence[Line]) -> str:
    letters: Counter[str] = Counter()
    for word in (word for line in lines for word in line.words):
        letters[word.font] += sum(map(str.isalpha, word.text))
    font, count = letters.most_common(1)[0]
    return font if count >= _ONE_FONT * letters.total() else ""


def _is_full(line: Line, below: Line, frame: Area) -> bool:
    """Whether the first word of the next line had no room on this one."""
    word = 0 if cue("unspaced").match(below.text) else below.words[0].width
    return line.x1 + word + 2 * line.size > frame.x1 - frame.width / 10


def _has_stops(line: Line) -> bool:
    """Whether the line has tab stops, which justified prose does not stretch to."""
    return any(right.x0 - left.x1 > 4 * line.size for left, right in pairwise(line.phrases))


def _opens_paragraph(group: Sequence[Line], line: Line, frame: Area, usual_gap: float) -> bool:
    last = group[-1]
    gap, step = (line.y0 - last.y1) / line.size, _SIZE_STEP if line.confidence is None else _OCR_SIZE_STEP
    is_finished = bool(cue("sentence_end").search(last.text))
    if line.text[0].islower() and not is_finished and gap < 1.5 and not cue("item").match(line.text):
        return False
    if gap > usual_gap / line.size + _PARAGRAPH_GAP or not 1 / step < line.size / last.size < step:
        return True
    if _has_stops(line) and _has_stops(last):
        return True
    if cue("unit_line").match(line.text) and line.text[0] in "(（" and line.text[-1] in ")）":
        return True
    if cue("field").match(line.text) and (cue("field").match(last.text) or last.text.endswith("。")):
        return True
    is_full = _is_full(last, line, frame)
    if _is_bold(last) != _is_bold(line) and (is_finished or not is_full or _is_bold(last)):
        return True
    if len(group) <= 2 and line.text[0].isupper() and "" != _font(group) != _font([line]) != "":
        return True  # A heading in a face of its own.
    if cue("item").match(line.text) or clause_of(line.text) or cue("caption").match(line.text):
        return is_finished or not is_full or bool(cue("item").match(group[0].text))
    if not is_full:
        is_title = _is_bold(line) or (abs(line.x - last.x) < line.size and abs(line.x0 - last.x0) > 1)
        is_wrapped = len(group) > 1 and abs(last.x1 - group[-2].x1) < line.size
        return is_finished or not (is_title or is_wrapped or cue("unfinished").search(last.text))
    is_indented = abs(line.x0 - last.x0) > 0.8 * line.size and len(group) > 1
    return is_finished and is_indented


def _formulas(lines: Sequence[Line], frame: Area) -> set[Line]:
    """Displayed equations, with the scraps (limits, numerators) that stand just above and below them."""
    found = set()
    for line in lines:
        prose = sum(word.is_prose for word in line.words)
        is_numbered = len(line.phrases) > 1 and cue("equation_number").fullmatch(line.phrases[-1].text)
        is_set_off = line.x0 > frame.x0 + 2 * line.size or any(word.math for word in line.words)
        has_terms = any(word.math for word in line.words) or "=" in line.text
        if (
            cue("math_sign").search(line.text)
            and prose <= (2 if is_numbered else 0)
            and has_terms
            and (is_numbered or is_set_off)
        ):
            found.add(line)
    for ordered in (lines, lines[::-1]):
        for line, beside in pairwise(ordered):
            is_scrap = not any(word.is_prose for word in beside.words)
            if line in found and is_scrap and abs(beside.y - line.y) < 1.4 * line.size:
                found.add(beside)
    return found


def _mark_footnotes(pieces: Sequence[Piece], sheet: Sheet) -> None:
    """Small type at the foot of the page, from the first note's mark on."""
    sizes = sorted(word.size for word in sheet.words) or [0]
    notes = []
    for piece in reversed(pieces):
        if not isinstance(piece, Paragraph) or not 0 < piece.size * _SIZE_STEP < sizes[len(sizes) * 3 // 4]:
            break
        notes.append(piece)
    is_marked = False
    for note in reversed(notes):
        is_marked = is_marked or note.text[0].isdigit() or note.text[0] in "*†‡①②③"
        if is_marked and note.kind == "paragraph":
            note.kind = "footnote"
