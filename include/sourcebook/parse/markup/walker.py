"""Reads an HTML tree as a flat list of pieces: headings, paragraphs, list items, code, formulas and tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lxml.html import HtmlElement

from sourcebook.parse.builder import Builder
from sourcebook.parse.marks import raised, struck
from sourcebook.parse.markup.folded import is_hidden
from sourcebook.parse.markup.icons import icon_label
from sourcebook.parse.markup.mathml import latex_of
from sourcebook.parse.numerals import numeral
from sourcebook.parse.spans import check_spread
from sourcebook.records.parsed import BlockKind, Cell

_UNSEEN = re.compile(
    "head|title|script|style|template|svg|select|textarea|iframe|noframes|object|video|audio|canvas|del|rt|rp"
)
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|p|section|summary|t[dhr]|table"
)
_DISPLAYED = re.compile(
    r"(?s)\\\[(.+)\\\]|\$\$([^$]+)\$\$|\\begin{equation\*?}(.+)\\end{equation\*?}|(\\begin{align.+)"
)
_RAISED = re.compile(r"vertical-align:\s*super|text-position:\s*super")
_STRUCK = re.compile(r"(?i)text-decoration(?:-line)?\s*:[^;]*line-through|text-line-through\s*:\s*(?:single|double)")
_PERMALINK_MARKS = ("¶", "#", "§", "🔗", "\uf0c1")
# Chinese is written without spaces, so a line break in its source is none.
_WIDE_BREAK = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff60])[ \t]*\n\s*(?=[\u3001-\u9fff\uff01-\uff60])")
_TERM_LEVEL = 7  # A defined term with an anchor of its own heads a section, under every real heading.
_LONGEST_CELL = 1500  # A cell with more text than this, in a table with no header, is a column of the page.
_WIDEST_SPAN = 1000  # As in browsers.


@dataclass(eq=False)
class Piece:
    kind: BlockKind | Literal["table", "end"]
    text: str
    element: HtmlElement
    level: int = 0
    linked: int = 0
    """How many of its characters are inside links."""
    marker: str = ""
    cells: tuple[Cell, ...] = ()
    header_rows: int | None = None


def pieces_of(*elements: HtmlElement) -> list[Piece]:
    walker = _Walker()
    for element in elements:
        walker.block(element)
    return walker.pieces


def write(builder: Builder, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        if piece.kind == "table":
            builder.table(piece.cells, header_rows=piece.header_rows)
        elif piece.kind == "end":
            builder.end_section(piece.level)
        elif piece.kind == "heading":
            builder.heading(piece.text, piece.level)
        else:
            builder.paragraph(piece.marker + piece.text, piece.kind)


class _Walker:
    def __init__(self, cell_text: str | None = None) -> None:
        """Within a cell of a table, icons are read, unless its text says the same."""
        self._cell_text = cell_text
        self.pieces: list[Piece] = []
        self._open: list[tuple[HtmlElement, BlockKind]] = []
        self._run: list[str] = []
        self._linked = self._links = self._definitions = 0
        self._marker = ""
        self._numbers: dict[HtmlElement | None, int] = {}
        self._tabled: set[HtmlElement] = set()

    def block(self, element: HtmlElement) -> None:
        self._flush()
        if element.tag == "pre":
            for br in element.iter("br"):
                br.text = "\n"
            self._add("formula" if "math" in element.classes else "code", element.text_content(), element)
        elif element.tag == "table" and (rows := _data_rows(element)):
            self._table(element, rows)
            # What stands in a table but in none of its cells: after a missing </table>, the rest of the page.
            self._tabled.update(element.findall("caption"), *rows)
            self._container(element)
        else:
            self._container(element)

    def _container(self, element: HtmlElement) -> None:
        first = len(self.pieces)
        self._open.append((element, _kind(element, self._open[-1][1] if self._open else "paragraph")))
        self._definitions += element.tag == "dl"
        if element.tag == "li":
            self._marker = self._item_marker(element)
        self._inside(element)
        self._flush()
        self._open.pop()
        if element.tag == "li":
            self._marker = ""
        elif element.tag == "dd":
            self._join_term(first)
        elif element.tag == "dl":
            self.pieces.append(Piece("end", "", element, _TERM_LEVEL + self._definitions))
            self._definitions -= 1

    def _inside(self, element: HtmlElement) -> None:
        self._text(element.text)
        for child in element:
            self._visit(child)
            self._text(child.tail)

    def _visit(self, element: HtmlElement) -> None:
        tag, style = str(element.tag).rpartition(":")[2], element.get("style", "")
        if tag == "math":
            self._formula(latex_of(element), element, "block" in (element.get("display"), element.get("mode")))
        elif tag == "script" and element.get("type", "").startswith("math/tex"):
            self._formula(element.text or "", element, "display" in element.get("type", ""))
        elif self._cell_text is not None and not is_hidden(element) and (label := icon_label(element)):
            is_said = re.search(rf"(?<!\w){re.escape(label.casefold())}(?!\w)", self._cell_text)
            self._text("" if is_said else f" {label} ")
        elif element in self._tabled or _is_unseen(element, tag):
            return
        elif tag == "br":
            self._break()
        elif tag == "pre" or _BLOCKS.fullmatch(tag):
            self.block(element)
        elif (tag == "sup" or _RAISED.search(style)) and (
            mark := raised(element.text_content())
        ) != element.text_content():
            self._text(mark)
        else:
            is_link = tag == "a" and "href" in element.attrib
            # The blocks within it are marked one by one.
            mark = "~~" if _is_struck(element) and not _holds_blocks(element) else ""
            self._links += is_link
            self._text(mark)
            self._inside(element)
            self._text(mark)
            self._links -= is_link

    def _text(self, text: str | None) -> None:
        if text:
            self._run.append(re.sub(r"\s+", " ", _WIDE_BREAK.sub("", text)))
            self._linked += len(self._run[-1].strip()) if self._links else 0

    def _break(self) -> None:
        if "".join(self._run[-3:]).rstrip(" ").endswith("\n") and self._open[-1][1] != "heading":
            self._flush()
        else:
            self._run.append("\n")

    def _formula(self, latex: str, element: HtmlElement, displayed: bool) -> None:
        if displayed:
            self._flush()
            self._add("formula", latex.strip(), element)
        elif latex:
            self._text(f"${latex.strip()}$")

    def _flush(self) -> None:
        text = re.sub(r" *\n *", "\n", re.sub(" +", " ", "".join(self._run))).strip()
        self._run = []
        if text:
            element, kind = self._open[-1]
            if displayed := _DISPLAYED.fullmatch(text):
                text, kind = "".join(displayed.groups("")).strip(), "formula"
            elif any(map(_is_struck, (element, *element.iterancestors()))):
                text = struck(text.replace("~~", ""))
            self._add(kind, text, element)
        self._linked = 0

    def _add(self, kind: BlockKind, text: str, element: HtmlElement) -> None:
        if not text.strip():
            return
        piece = Piece(kind, text, element, linked=self._linked)
        if kind == "heading":
            tag = next(opened.tag for opened, _ in reversed(self._open) if _kind(opened, "paragraph") == "heading")
            piece.level = _TERM_LEVEL + self._definitions if tag == "dt" else int(tag[1])
        elif kind == "paragraph" and self._marker:
            piece.kind, piece.marker = "item", self._marker
        self._marker = ""
        self.pieces.append(piece)

    def _item_marker(self, item: HtmlElement) -> str:
        parent = item.getparent()
        if parent is None or parent.tag != "ol":
            return "- "
        number = _whole(item.get("value"), self._numbers.get(parent, _whole(parent.get("start"), 1) - 1) + 1)
        self._numbers[parent] = number
        styles = {"a": "letter", "A": "LETTER", "i": "roman", "I": "ROMAN"}
        return f"{numeral(number, styles.get(parent.get('type', ''), 'decimal'))}. "

    def _join_term(self, first: int) -> None:
        """A term stays in one block with the start of its definition."""
        if 0 < first < len(self.pieces):
            term, definition = self.pieces[first - 1 : first + 1]
            if term.kind == definition.kind == "paragraph" and term.element.xpath(
                "ancestor-or-self::*[position() < 3][self::dt]"
            ):
                term.kind, term.linked = "item", term.linked + definition.linked
                term.text = f"{term.text.rstrip(':：')}: {definition.text}"
                del self.pieces[first]

    def _table(self, table: HtmlElement, rows: list[list[HtmlElement]]) -> None:
        for caption in table.findall("caption"):
            self.block(caption)
        cells, linked = [], 0
        heights = {
            element: min(_whole(element.get("rowspan"), 1) or len(rows), len(rows) - number)
            for number, row in enumerate(rows)
            for element in row
        }
        check_spread(sum(heights.values()), len(heights))
        hanging: list[Cell] = []
        for number, row in enumerate(rows):
            hanging = sorted((cell for cell in hanging if cell.row + cell.rowspan > number), key=lambda cell: cell.col)
            ahead, col = hanging[::-1], 0
            for element in row:
                while ahead and ahead[-1].col <= col:
                    col = max(col, ahead[-1].col + ahead.pop().colspan)
                colspan = min(_whole(element.get("colspan"), 1) or 1, _WIDEST_SPAN)
                inner = _cell_pieces(element)
                linked += sum(piece.linked for piece in inner)
                text = "\n".join(piece.marker + piece.text for piece in inner if piece.text) or icon_label(element)
                cells.append(Cell(row=number, col=col, rowspan=heights[element], colspan=colspan, text=text))
                hanging.append(cells[-1])
                col += colspan
        heads = [
            bool(row) and (row[0].getparent().getparent().tag == "thead" or all(cell.tag == "th" for cell in row))
            for row in rows
        ]
        sideways = all(row and row[0].tag == "th" for row in rows)
        header_rows = heads.index(False) if not all(heads) and (heads[0] or sideways) else None
        text = " ".join(cell.text for cell in cells)
        self.pieces.append(Piece("table", text, table, linked=linked, cells=tuple(cells), header_rows=header_rows))


def _cell_pieces(cell: HtmlElement) -> list[Piece]:
    shown = cell.xpath(".//text()[not(ancestor::svg or parent::*[@role='img'])]") if len(cell) else ()
    walker = _Walker("".join(shown).casefold())
    walker.block(cell)
    return walker.pieces


def _kind(element: HtmlElement, around: BlockKind) -> BlockKind:
    if re.fullmatch("h[1-6]", element.tag) or (element.tag == "dt" and element.get("id")):
        return "heading"
    if element.tag in ("caption", "figcaption"):
        return "caption"
    classes = element.get("class", "").split()
    if {"footnote", "footnotes"}.intersection(classes) or element.get("role") in ("doc-footnote", "doc-endnotes"):
        return "footnote"
    return "paragraph" if around == "heading" and element.tag != "div" else around


def _is_struck(element: HtmlElement) -> bool:
    return element.tag in ("s", "strike") or bool(_STRUCK.search(element.get("style", "")))


def _holds_blocks(element: HtmlElement) -> bool:
    """And no text of its own between them."""
    has_text = "".join(element.xpath("text()")).strip()
    return not has_text and all(_BLOCKS.fullmatch(str(child.tag)) for child in element)


def _is_unseen(element: HtmlElement, tag: str) -> bool:
    if _UNSEEN.fullmatch(tag) or "katex-html" in element.get("class", ""):
        return True
    if tag == "a" and "#" in element.get("href", ""):
        return element.text_content().strip() in _PERMALINK_MARKS
    # MathML is often hidden behind a picture of itself.
    return is_hidden(element) and tag != "body" and element.find("math") is None


def _data_rows(table: HtmlElement) -> list[list[HtmlElement]]:
    """The cells of a table of data, by row; nothing for a table that only lays out the page."""
    found = [
        *table.xpath("thead/tr"),
        *table.xpath("tr | *[not(self::thead or self::tfoot or self::table)]/tr"),
        *table.xpath("tfoot/tr"),
    ]
    rows = [row.xpath("td | th | form/td | form/th") for row in found if not _is_unseen(row, "tr")]
    cells = [cell for row in rows for cell in row]
    if table.get("role") == "presentation" or len(rows) < 2:
        return []
    if any(cell.tag == "th" for cell in cells):
        return rows
    holds_page = table.xpath(".//table | .//h1 | .//h2 | .//pre") or any(
        len(cell.text_content()) > _LONGEST_CELL for cell in cells
    )
    return [] if holds_page or max(map(len, rows)) < 2 else rows


def _whole(written: str | None, default: int) -> int:
    return int(match[0]) if (match := re.match(r"\d{1,9}", (written or "").strip())) else default
