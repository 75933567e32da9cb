"""Writes the pieces of all pages as one document: headings ranked, paragraphs and tables joined across pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from sourcebook.parse.builder import LONGEST_CAPTION, Builder, Span
from sourcebook.parse.outline import clause_of, is_title
from sourcebook.parse.pdf.cues import cue, is_amount
from sourcebook.parse.pdf.hyphens import Spelling
from sourcebook.parse.pdf.pieces import Paragraph, Piece, TablePart
from sourcebook.records.parsed import Cell

_HEADING_SIZE, _OCR_HEADING_SIZE, _TITLE_SIZE = 1.15, 1.4, 1.8  # Times the size of the body.
_LONGEST_HEADING = 160
_DEEPEST_LEVEL = 6
_RARE_FONT = 0.06  # Of the letters.


def write(pieces: Sequence[Piece], builder: Builder) -> None:
    paragraphs = [piece for piece in pieces if isinstance(piece, Paragraph)]
    spelling = Spelling(line.text for paragraph in paragraphs for line in paragraph.lines)
    styles = _mark_headings(paragraphs)
    flow = _joined(pieces)
    _place_captions(flow)
    for piece in flow:
        if isinstance(piece, TablePart):
            _write_table(piece, spelling, builder)
        elif piece.kind == "heading" and piece.lines:
            builder.heading(_spans(piece, spelling), _level(piece, styles))
        elif piece.lines:
            is_item = piece.kind == "paragraph" and cue("item").match(piece.text) and not clause_of(piece.text)
            builder.paragraph(_spans(piece, spelling), "item" if is_item else piece.kind)


def _spans(paragraph: Paragraph, spelling: Spelling) -> list[Span]:
    texts = spelling.spans([line.text for line in paragraph.lines])
    return [Span(text, line.place) for text, line in zip(texts, paragraph.lines, strict=True)]


def _mark_headings(paragraphs: Sequence[Paragraph]) -> list[int]:
    """Returns the sizes of the headings, largest first."""
    letters: Counter[int] = Counter()
    for paragraph in paragraphs:
        letters[round(paragraph.size)] += len(paragraph.text) if paragraph.size else 0
    body = max(letters, key=lambda size: letters[size], default=0)
    is_bold_rare = sum(len(paragraph.text) for paragraph in paragraphs if paragraph.bold) < 0.8 * letters.total()
    set_apart = _set_apart(paragraphs)
    for number, paragraph in enumerate(paragraphs):
        text, place = paragraph.text, paragraph.lines[0].place
        is_scanned = place is not None and place.confidence is not None
        is_large = paragraph.size >= body * (_OCR_HEADING_SIZE if is_scanned else _HEADING_SIZE)
        is_marked = (is_bold_rare and paragraph.bold) or number in set_apart
        stands_out = is_large or (is_marked and paragraph.size >= body - 1)
        longest = LONGEST_CAPTION if paragraph.size >= body * _TITLE_SIZE else _LONGEST_HEADING
        is_name = len(text) <= longest and sum(map(str.isalpha, text)) > 1 and not text[0].islower()
        is_name = is_name and not text.startswith("•")
        is_sentence = text.endswith((".", "。", ",", ";", "；")) and not (clause_of(text) or text.startswith("Item"))
        if (
            paragraph.kind == "paragraph"
            and paragraph.size
            and stands_out
            and is_name
            and not is_sentence
            and not cue("unit_line").match(text)
        ):
            paragraph.kind = "heading"
    return sorted({round(p.size) for p in paragraphs if p.kind == "heading"}, reverse=True)


def _set_apart(paragraphs: Sequence[Paragraph]) -> set[int]:
    """Those in a font that is seldom used, above prose in another. Not every bold font says that it is."""
    letters: Counter[str] = Counter()
    for paragraph in paragraphs:
        letters[paragraph.font] += len(paragraph.text)
    found: set[int] = set()
    for number in reversed(range(len(paragraphs) - 1)):
        own, below = paragraphs[number : number + 2]
        is_rare = bool(own.font) and letters[own.font] < _RARE_FONT * letters.total()
        heads_prose = below.font != own.font and below.kind == "paragraph" and len(below.lines) > 1
        if is_rare and len(own.lines) <= 2 and not _is_listed(own) and (heads_prose or number + 1 in found):
            found.add(number)
    # One line in italics is a quotation or a credit. A style of heading comes back.
    uses = Counter(paragraphs[number].font for number in found)
    return {number for number in found if uses[paragraphs[number].font] > 2}


def _is_listed(paragraph: Paragraph) -> bool:
    return bool(cue("item").match(paragraph.text)) and not is_title(paragraph.text)


def _level(heading: Paragraph, sizes: Sequence[int]) -> int:
    """By size, and among headings of one size by the depth of their numbers: 4.2 lies under 4."""
    clause = clause_of(heading.text)
    depth = clause.number.count(".") if clause else 0
    return min(sizes.index(round(heading.size)), 9) * _DEEPEST_LEVEL + min(depth, _DEEPEST_LEVEL - 1) + 1


def _page(piece: Piece, end: int) -> int:
    place = piece.cells[end].place if isinstance(piece, TablePart) else piece.lines[end].place
    return place.page if place else 0


def _joined(pieces: Sequence[Piece]) -> list[Piece]:
    """Footnotes that interrupt a paragraph or a table come after it."""
    flow: list[Piece] = []
    last: Piece | None = None
    repeated_caption: Paragraph | None = None
    for piece in pieces:
        if isinstance(last, TablePart) and isinstance(piece, TablePart) and _extend(last, piece):
            if repeated_caption:
                flow.pop(next(at for at in range(len(flow) - 1, -1, -1) if flow[at] is repeated_caption))
            repeated_caption = None
            continue
        if isinstance(last, Paragraph) and isinstance(piece, Paragraph) and _runs_on(last, piece):
            last.lines += piece.lines
            last.is_open = piece.is_open
            continue
        flow.append(piece)
        if isinstance(piece, Paragraph) and isinstance(last, TablePart) and _says_continued(piece):
            repeated_caption = piece
        elif isinstance(piece, TablePart) or piece.kind != "footnote":
            last, repeated_caption = piece, None
    return flow


def _says_continued(paragraph: Paragraph) -> bool:
    return (paragraph.kind == "caption" or len(paragraph.text) < 40) and bool(cue("continued").search(paragraph.text))


def _runs_on(last: Paragraph, piece: Paragraph) -> bool:
    if last.kind != "paragraph" or piece.kind != "paragraph" or cue("sentence_end").search(last.lines[-1].text):
        return False
    opening = piece.lines[0].text
    if abs(last.size - piece.size) > last.size / 5 or cue("item").match(opening) or clause_of(opening):
        return False
    return last.is_open or (opening[0].islower() and _page(last, -1) != _page(piece, 0))


def _rows(table: TablePart, count: int) -> Iterator[list[str]]:
    for row in range(count):
        yield [" ".join(cell.lines) for cell in table.cells[: count * 50] if cell.row == row]


def _extend(table: TablePart, part: TablePart) -> bool:
    """Adds `part` to the table that ends the page before, if it has the same columns and no header of its own."""
    if _page(part, 0) != _page(table, -1) + 1:
        return False
    if len({max(cell.col + cell.colspan for cell in one.cells[-200:]) for one in (table, part)}) > 1:
        return False
    ours, theirs = list(_rows(table, 5)), list(_rows(part, 5))
    repeated = next((n for n in range(5) if ours[n] != theirs[n] or not ours[n]), 5)
    has_figures = any(is_amount(" ".join(cell.lines)) for cell in table.cells[-10:] if cell.col)
    if repeated < (part.header_rows or 1) and has_figures and not any(map(is_amount, theirs[0])):
        return False
    shift = max(cell.row + cell.rowspan for cell in table.cells[-200:]) - repeated
    table.cells += [cell._replace(row=cell.row + shift) for cell in part.cells if cell.row >= repeated]
    return True


def _place_captions(flow: list[Piece]) -> None:
    """Puts each table's caption just before it, where the builder looks for it."""
    for at, table in [(at, piece) for at, piece in enumerate(flow) if isinstance(piece, TablePart)]:
        above = [p for p in takewhile(_is_lead_in, reversed(flow[max(0, at - 3) : at])) if isinstance(p, Paragraph)]
        below, beyond = [*flow[at + 1 : at + 3], None, None][:2]
        if numbered := next((n for n, p in enumerate(above, 1) if cue("table_number").match(p.text)), 0):
            # The number, the title and the period are often set as lines of their own.
            caption = above[numbered - 1]
            for line in reversed(above[: numbered - 1]):
                if not cue("unit_line").match(line.text) and len(caption.text) <= _LONGEST_HEADING:
                    caption.lines, line.lines = caption.lines + line.lines, []
        elif (
            isinstance(below, Paragraph)
            and cue("table_number").match(below.text)
            and (not isinstance(beyond, TablePart) or _page(beyond, 0) != _page(below, 0) or not above)
        ):
            flow[at], flow[at + 1] = below, table
        else:
            # Accounts introduce a table with a sentence, which gives its subject and often its unit.
            lead = next((p for p in above if not cue("unit_line").match(p.text)), None)
            if lead and lead.kind == "paragraph" and lead.text.endswith((":", "：")):
                lead.kind = "caption"


def _is_lead_in(piece: Piece) -> bool:
    return isinstance(piece, Paragraph) and (piece.kind == "caption" or 0 < len(piece.text) <= LONGEST_CAPTION)


def _write_table(table: TablePart, spelling: Spelling, builder: Builder) -> None:
    cells = [
        Cell(row=c.row, col=c.col, rowspan=c.rowspan, colspan=c.colspan, text="".join(spelling.spans(c.lines)))
        for c in table.cells
    ]
    places = {(cell.row, cell.col): cell.place for cell in table.cells}
    builder.table(cells, header_rows=table.header_rows, places=places)
