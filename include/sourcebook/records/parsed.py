"""A parsed document. Every offset counts Unicode code points in its `text`."""

from datetime import date
from typing import Literal

from sourcebook.records.base import Record

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the page as it is displayed."""

BlockKind = Literal["heading", "paragraph", "item", "code", "row", "caption", "formula", "footnote", "fields", "margin"]
"""A `margin` is a page's header or footer, in a format whose text is stored unchanged."""


class Block(Record):
    """A unit of structure. Blocks are in order, do not overlap, and cover all of the text but white space."""

    kind: BlockKind
    start: int
    end: int
    context: str = ""
    """For a table row: its caption, headers and units, which are indexed and shown with it."""


class Section(Record):
    """The text from one heading or numbered clause up to the next. Sections do not overlap."""

    path: tuple[str, ...]
    clause: str | None = None
    start: int
    end: int


class Anchor(Record):
    """Where a span (a line or a cell, as a rule) stands on its page."""

    start: int
    end: int
    page: int
    box: Box | None = None
    confidence: float | None = None
    """From OCR; null for text that was stored as text."""


class Cell(Record):
    row: int
    col: int
    rowspan: int = 1
    colspan: int = 1
    text: str


class Table(Record):
    page: int | None = None
    caption: str | None = None
    cells: tuple[Cell, ...]


class ParsedDocument(Record):
    file: str
    parser: str
    """The reader and its revision, such as `pdf/1`."""
    title: str | None = None
    published: date | None = None
    author: str | None = None
    publisher: str | None = None
    language: str | None = None
    fields: dict[str, str] = {}
    """Front matter, header lines and meta tags as written, with their names in lower case."""
    text: str
    blocks: tuple[Block, ...] = ()
    sections: tuple[Section, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    tables: tuple[Table, ...] = ()
    warnings: tuple[str, ...] = ()

    def anchors_of(self, start: int, end: int) -> list[Anchor]:
        return [anchor for anchor in self.anchors if anchor.start < end and start < anchor.end]
