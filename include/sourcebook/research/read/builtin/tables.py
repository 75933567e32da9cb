"""The cells of a table, each with the names of its row and column, its unit and its scale."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from sourcebook.parse.rows import is_figure
from sourcebook.records.parsed import Block
from sourcebook.research.read.builtin.cues import CUES, cue
from sourcebook.research.read.builtin.sources import Sentence, Source
from sourcebook.text.quantities import find_quantities, years_in
from sourcebook.text.sentences import Span, split_sentences
from sourcebook.text.tokens import content_words, fold
from sourcebook.text.vocabulary import vocabulary

_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_FOOTNOTE = re.compile(r"\(\d\)|\([a-z]\)$")
_NUMBER = re.compile(r"(?:[A-Z]{0,3}[$€£¥])? ?([-−–(]?) ?[$€£¥]? ?(\d[\d,]*(?:\.\d+)?) ?(%?) ?\)? ?(%?)")
_REACH = 40  # Rows on either side of a passage that are read with it. A sheet may have thousands.
_INTRODUCTION = 6  # Blocks before a table that may say what it is about, and in which scale.


class _Row(NamedTuple):
    block: Block
    spans: dict[int, Span]
    """By column, without the empty ones."""


@dataclass(eq=False)
class Cell:
    table: "Table"
    row: Block
    span: Span
    column: int
    label: str
    """Of its row."""
    group: str
    """The label that stands alone above its row and the neighbouring ones."""
    header: str
    headings: tuple[Span, ...]
    """The rows that give `group` and `header`."""

    @property
    def text(self) -> str:
        return self.table.source.document.words(self.span).replace(" | ", "")

    @property
    def frame(self) -> str:
        return f"{self.group} {self.label} {self.header}"

    @cached_property
    def years(self) -> set[int]:
        return years_in(self.header) or years_in(self.group) or years_in(self.label)

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.table.source, (self.row.start, self.row.end), self.row)

    @property
    def number(self) -> Decimal | None:
        """Accountants put a negative one in brackets."""
        found = _NUMBER.fullmatch(self.text)
        return Decimal(found[2].replace(",", "")) * (-1 if found[1] else 1) if found else None

    @property
    def unit(self) -> tuple[str, tuple[Span, ...]]:
        """What the cell leaves to its headers or the caption, and where that stands."""
        if self.number is None or "%" in self.text:
            return "", ()
        if re.search(r"%\)?\s*$", self.label) or "%" in self.header:
            return "%", ()
        for part in (self.label, self.header, self.row.context.rpartition("\n")[0]):
            for found in CUES["header_unit"].finditer(part):
                if any(each.text.endswith(found[0]) for each in find_quantities(f"1{found[0]}")):
                    return found[0], ()
        text, place = self.table.scale
        spared = content_words(" ".join(cue("exception").findall(text)))
        own = cue("scale").search(self.header)
        if cue("unscaled").search(self.frame) or any(map(vocabulary(self.frame).has, spared)):
            return "", ()
        if not (scale := own or cue("scale").search(text)):
            return "", ()
        return next(name for name, form in CUES.table("scales").items() if re.search(form, scale[0], re.I)), place


class Table:
    def __init__(self, source: Source, blocks: range) -> None:
        self.source, self.blocks = source, blocks

    @cached_property
    def _introduction(self) -> list[Block]:
        """Nearest first."""
        found = []
        for block in self.source.document.blocks[max(self.blocks.start - _INTRODUCTION, 0) : self.blocks.start][::-1]:
            if block.kind == "row":
                break
            found.append(block)
        return found

    @cached_property
    def setting(self) -> str:
        about = (*self._introduction, *(row.block for row in self._head))
        return fold(" ".join([self.source.heading, *(self._words((block.start, block.end)) for block in about)]))

    @cached_property
    def scale(self) -> tuple[str, tuple[Span, ...]]:
        """The words that say "in thousands", and where."""
        text = self.source.document.text
        for block in (*(row.block for row in self._head), *self._introduction):
            for start, end in split_sentences(text[block.start : block.end])[::-1]:
                span = block.start + start, block.start + end
                if cue("scale").search(self._words(span)):
                    return self._words(span), (span,)
        return "", ()

    @cached_property
    def _head(self) -> list[_Row]:
        """A file marks one header row at most. Those under it have no label, or none but a unit."""
        head: list[_Row] = []
        for row in map(self._row, self.source.document.blocks[self.blocks.start : self.blocks.stop]):
            label, *values = (self._words(row.spans.get(0, (0, 0))), *self._values(row).values())
            is_marked = not _BAR.search(row.block.context)
            is_unit = cue("scale").search(label) or (values and all(years_in(value) for value in values))
            if any(map(is_figure, values)) or not (is_marked or not label or is_unit) or len(head) > _INTRODUCTION:
                break
            head.append(row)
        return head

    def cells(self) -> Iterator[Cell]:
        blocks, near = self.source.document.blocks, self.source.blocks
        first = max(self.blocks.start + len(self._head), near.start - _REACH)
        rows = [self._row(block) for block in blocks[first : min(self.blocks.stop, near.stop + _REACH)]]
        head = tuple((row.block.start, row.block.end) for row in self._head)
        group: tuple[Span, ...] = ()
        for row in rows:
            label = _FOOTNOTE.sub("", fold(self._words(row.spans.get(0, (0, 0))))).strip()
            if set(row.spans) == {0}:
                group = (row.spans[0],)
            for column, span in row.spans.items():
                if column:
                    above = fold(" ".join(map(self._words, group)))
                    yield Cell(self, row.block, span, column, label, above, self._header(row, column), (*head, *group))
            if cue("total_row").match(label) and not years_in(" ".join(map(self._words, group))):
                group = ()

    def _header(self, row: _Row, column: int) -> str:
        """A header stands for the empty ones to its right. One that is alone in its row stands for them all."""
        parts = []
        for values in map(self._values, self._head):
            own = max((at for at in values if at <= column or len(values) == 1), default=0)
            parts.append(values.get(own, ""))
        marked = _BAR.split(row.block.context.rpartition("\n")[2])[column:][:1]
        return _FOOTNOTE.sub("", fold(" ".join(parts or marked))).strip()

    def _row(self, block: Block) -> _Row:
        """A currency sign or a closing bracket that was given a column of its own goes with its figure."""
        text = self.source.document.text
        edges = [block.start, *(at for bar in _BAR.finditer(text, block.start, block.end) for at in bar.span())]
        spans: dict[int, Span] = {}
        for column, (start, end) in enumerate(zip(edges[::2], [*edges[1::2], block.end], strict=True)):
            if cell := text[start:end].strip():
                start = text.index(cell, start)
                last = max(spans, default=0)
                if last and (cell in (")", "%", ")%", "%)") or self._words(spans[last]) in "$€£¥"):
                    spans[last] = spans[last][0], start + len(cell)
                else:
                    spans[column] = start, start + len(cell)
        return _Row(block, spans)

    def _values(self, row: _Row) -> dict[int, str]:
        return {column: self._words(span) for column, span in row.spans.items() if column}

    def _words(self, span: Span) -> str:
        return self.source.document.words(span)


def cells_in(sources: Sequence[Source]) -> list[Cell]:
    """Of each table that a passage has a row of."""
    cells: dict[tuple[str, Span], Cell] = {}
    for source in sources:
        done = range(0)
        for number in source.blocks:
            if source.document.blocks[number].kind == "row" and number not in done:
                done = _extent(source, number)
                for cell in Table(source, done).cells():
                    cells.setdefault((source.passage.hit.version, cell.span), cell)
    return list(cells.values())


def _extent(source: Source, number: int) -> range:
    blocks, first, last = source.document.blocks, number, number

    def joined(above: int) -> bool:
        pair = blocks[above : above + 2]
        return [block.kind for block in pair] == ["row", "row"] and pair[1].start - pair[0].end < 2

    while first and joined(first - 1):
        first -= 1
    while joined(last):
        last += 1
    return range(first, last + 1)
