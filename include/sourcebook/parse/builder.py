"""Assembles a parsed document from what a reader finds, in reading order."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sourcebook.parse.apparatus import Apparatus, opened_by
from sourcebook.parse.cues import CUES
from sourcebook.parse.outline import Outline, clause_of
from sourcebook.parse.rows import SEPARATOR, rows_of, text_of
from sourcebook.parse.spans import as_seen
from sourcebook.records.parsed import Anchor, Block, BlockKind, Box, Cell, ParsedDocument, Table
from sourcebook.text.language import document_language

# NUL cannot be stored by PostgreSQL, nor half a surrogate pair by anything; colour codes and the rest are invisible,
# and direction controls show text in another order than it is stored in.
_UNWANTED = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff\xad\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
LONGEST_CAPTION = 300


class Place(NamedTuple):
    page: int
    box: Box | None = None
    confidence: float | None = None


class Span(NamedTuple):
    """A piece of a block. Spans are joined as they are, so each brings the space that follows it."""

    text: str
    place: Place | None = None


Content = str | Sequence[Span]


class Builder:
    def __init__(self, file: str) -> None:
        self.page: int | None = None
        """Where set, text that comes with no place of its own is anchored to this page."""
        self._file = file
        self._parts: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._recent: list[tuple[Block, str]] = []
        self._anchors: list[Anchor] = []
        self._tables: list[Table] = []
        self._warnings: dict[str, None] = {}
        self._outline = Outline()
        self._title: str | None = None
        self._apparatus: Apparatus | None = None
        self._apparatus_level = 0

    def heading(self, content: Content, level: int = 1) -> None:
        start, text = self._write(content, "\n\n")
        if text:
            self._mark("heading", start, text)
            self._enter(start, text, level)

    def end_section(self, level: int) -> None:
        """What follows belongs to the heading above `level` again."""
        self._outline.leave(self._length, level)

    def paragraph(self, content: Content, kind: BlockKind = "paragraph") -> None:
        """Any block but a heading or a row. One of kind `paragraph` that opens a numbered clause starts a section."""
        in_list = kind == "item" and bool(self._blocks) and self._blocks[-1].kind == "item"
        start, text = self._write(content, "\n" if in_list else "\n\n", keep_indent=kind == "code")
        if text:
            self._mark(kind, start, text)

    def table(
        self,
        cells: Sequence[Cell],
        *,
        caption: Content | None = None,
        header_rows: int | None = None,
        places: Mapping[tuple[int, int], Place] | None = None,
    ) -> None:
        """Writes the caption, then a block a row. `places` is keyed by a cell's row and column.

        A caption or unit line that was added just before is taken as the table's. `header_rows` is worked out if None.
        """
        if caption:
            self.paragraph(caption, "caption")
        cells = [
            cell.model_copy(update={"text": _clean(cell.text)}) if _UNWANTED.search(cell.text) else cell
            for cell in cells
        ]
        if not any(cell.text.strip() for cell in cells):
            return
        cells = cells if places else as_seen(cells)
        opening, title, unit = self._lead_in()
        places, gap = places or {}, "\n\n"
        for row in rows_of(cells, [title, unit], header_rows):
            spans = []
            for cell in row.cells:
                spans += [Span(SEPARATOR), Span(text_of(cell), places.get((cell.row, cell.col)) if cell else None)]
            start, text = self._write(spans[1:] if places else "".join(span.text for span in spans[1:]), gap)
            self._mark("row", start, text, row.context)
            gap = "\n"
        page = min((place.page for place in places.values()), default=self.page)
        self._tables.append(Table(page=page, caption=title or None, cells=tuple(cells)))
        if numbered := CUES["table_number"].match(title):
            self._outline.aside(opening, self._length, numbered[1])

    def verbatim(self, text: str, kind: BlockKind | None = None, *, level: int = 1, context: str = "") -> None:
        """Appends `text` with no change and no gap before it. Only white space may come without a `kind`."""
        start, body = self._length + len(text) - len(text.lstrip()), text.strip()
        self._append(text)
        if kind and body:
            self._mark(kind, start, body, context)
            if self.page:
                self._anchors.append(Anchor(start=start, end=start + len(body), page=self.page))
            if kind == "heading":
                self._enter(start, body.strip("#=- \r\n"), level)

    def warn(self, message: str) -> None:
        self._warnings[message] = None

    def build(
        self,
        *,
        title: str | None = None,
        published: date | None = None,
        author: str | None = None,
        publisher: str | None = None,
        language: str | None = None,
        fields: Mapping[str, str] | None = None,
    ) -> ParsedDocument:
        """`language` is what the file declares. With no `title`, a heading that opens the document is its title."""
        text = "".join(self._parts)
        return ParsedDocument(
            file=self._file,
            parser="",  # `read_document` names it.
            title=_line(title) or _line(self._title),
            published=published,
            author=_line(author),
            publisher=_line(publisher),
            language=document_language(self._telling(text), language),
            fields={_clean(name).lower(): _clean(value) for name, value in (fields or {}).items()},
            text=text,
            blocks=tuple(self._blocks),
            sections=self._outline.sections(text),
            anchors=tuple(self._anchors),
            tables=tuple(self._tables),
            warnings=tuple(self._warnings),
        )

    def _telling(self, text: str) -> str:
        """What tells the language. A table of figures has so few letters that one foreign name would outweigh them."""
        if not self._tables or sum(b.end - b.start for b in self._blocks if b.kind == "row") < len(text) / 2:
            return text
        worded = [cell for cell in self._tables[0].cells[:2000] if any(map(str.isalpha, cell.text))]
        foreign = [cell for cell in worded if not cell.text.isascii()]
        if 3 * len(foreign) > len(worded) or 2 * sum(cell.row == worded[0].row for cell in foreign) > sum(
            cell.row == worded[0].row for cell in worded
        ):
            return text
        return " ".join(cell.text for cell in worded if cell.text.isascii()) if foreign else text

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _write(self, content: Content, gap: str, *, keep_indent: bool = False) -> tuple[int, str]:
        given = [Span(content, Place(self.page) if self.page else None)] if isinstance(content, str) else content
        spans = [Span(_clean(span.text), span.place) for span in given]
        whole = "".join(span.text for span in spans).rstrip()
        text = whole.lstrip("\r\n") if keep_indent else whole.lstrip()
        if not text:
            return self._length, ""
        self._append(gap if self._length else "")
        start = self._length
        at = start - (len(whole) - len(text))
        for piece, place in spans:
            if place and piece.strip():
                first, last = at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())
                self._anchors.append(Anchor(start=first, end=last, **place._asdict()))
            at += len(piece)
        self._append(text)
        return start, text

    def _mark(self, kind: BlockKind, start: int, text: str, context: str = "") -> None:
        if kind == "heading" and all(block.kind == "fields" for block in self._blocks[:2]):
            self._title = text.lstrip("# ").rstrip("=- \r\n")
        is_entry = kind in ("paragraph", "item") and self._is_entry(start, text)
        if kind in ("paragraph", "footnote") and opened_by(text) and not clause_of(text):
            self._enter(start, text, self._outline.chapter_level())
            kind = "heading"
        elif kind == "paragraph" and not is_entry and (clause := clause_of(text)):
            self._outline.clause(start, text, clause)
            kind = "heading" if clause.is_title else kind
            self._open_apparatus(text, clause.depth)
        self._blocks.append(Block(kind=kind, start=start, end=start + len(text), context=context))
        self._recent = [*self._recent[-1:], (self._blocks[-1], text)]

    def _enter(self, start: int, heading: str, level: int) -> None:
        if self._apparatus:  # No heading lies under a contents page.
            self._outline.leave(start, self._apparatus_level if self._apparatus.kind == "contents" else level)
        self._outline.heading(start, heading, level)
        self._open_apparatus(heading, level)

    def _open_apparatus(self, heading: str, level: int) -> None:
        kind = opened_by(heading)
        self._apparatus, self._apparatus_level = Apparatus(kind) if kind else None, level

    def _is_entry(self, start: int, text: str) -> bool:
        """Of a contents page or a reference list. The first block that is none ends its section."""
        if self._apparatus and not self._apparatus.takes(text):
            is_empty = self._blocks[-1].kind == "heading"  # Such as the contents of a box.
            if not is_empty:
                self._outline.leave(start, self._apparatus_level)
            self._apparatus = None
        return self._apparatus is not None

    def _lead_in(self) -> tuple[int, str, str]:
        """Where the table's caption starts, the caption and the unit line, from the last two blocks."""
        opening, title, unit = self._length, "", ""
        for block, text in reversed(self._recent):
            if block.kind == "row":
                break
            short = len(text) <= LONGEST_CAPTION
            if short and not unit and CUES["unit_line"].match(text):
                unit = text
                continue
            if block.kind == "caption" or (short and CUES["table_number"].match(text)):
                opening, title = block.start, " ".join(text.split())
            break
        return opening, title, unit


def _clean(text: str) -> str:
    return _UNWANTED.sub("", text)


def _line(text: str | None) -> str | None:
    return " ".join(_clean(text or "").split()) or None
