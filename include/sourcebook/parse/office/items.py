"""What the readers of word processors' files find, and how it is written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from sourcebook.parse.builder import Builder
from sourcebook.parse.cues import CUES
from sourcebook.parse.office.drawings import add_drawing
from sourcebook.parse.office.ooxml import xml_of
from sourcebook.parse.outline import clause_of, is_title
from sourcebook.records.parsed import BlockKind, Cell, ParsedDocument

HIDDEN, COMMENTS = "Hidden text was left out", "Reviewers' comments were left out"
HIDDEN_SLIDE = "Slide {} is hidden, and was left out"
_BOLD_LEVEL = 10  # Many authors make a heading by setting a line in bold. It ranks under all nine of Word's.
# Signs in the Symbol and Wingdings fonts that change a sentence's meaning.
FONT_SIGNS = {
    "Symbol": dict(zip(b"abdglmpsDW\xa3\xb3\xb0\xb1\xb4\xb8\xb9\xbb\xae-\xb7", "αβδγλμπσΔΩ≤≥°±×÷≠≈→−•", strict=True)),
    "Wingdings": dict(zip(b"o\xa8\xfb\xfc\xfd\xfe\xe0", "☐☐✗✓☒☑→", strict=True)),
    "Wingdings 2": dict(zip(b"\xa3OPRT", "☐✗✓☑☒", strict=True)),
}


@dataclass
class Paragraph:
    text: str
    kind: BlockKind
    level: int = 0


@dataclass
class Table:
    cells: list[Cell]
    header_rows: int | None


Item = Paragraph | Table | bytes
"""Bytes are a chart or a diagram."""


def write(builder: Builder, items: list[Item]) -> str | None:
    """Returns the paragraph that is styled as the title."""
    _mark_lists(items)
    for item in items:
        if isinstance(item, bytes):
            add_drawing(builder, xml_of(item))
        elif isinstance(item, Table):
            builder.table(item.cells, header_rows=item.header_rows)
        elif item.kind == "heading":
            builder.heading(item.text, item.level)
        else:
            builder.paragraph(item.text, item.kind)
    return next((i.text for i in items if isinstance(i, Paragraph) and i.kind == "heading" and not i.level), None)


def unstyled(text: str, *, is_listed: bool, is_bold: bool) -> Paragraph:
    """Clauses, captions and unit lines are often bold too, and the builder knows what to do with those."""
    if is_listed and not clause_of(text):
        return Paragraph(text, "item")
    if is_bold and is_title(text) and not clause_of(text):
        is_other = any(CUES[cue].match(text) for cue in ("table_number", "unit_line"))
        return Paragraph(text, "paragraph") if is_other else Paragraph(text, "heading", _BOLD_LEVEL)
    return Paragraph(text, "paragraph")


def margins(items: Iterable[Item]) -> Iterator[Paragraph]:
    """Headers and footers, each once: a document's number or "Draft" often stands only there."""
    for text in dict.fromkeys(flat(item).strip() for item in items):
        if not re.fullmatch(r"(?i)(?:[\W\d]|page|of|[第页共])*", text):
            yield Paragraph(text, "footnote")


def items_of(document: ParsedDocument) -> Iterator[Item]:
    """A document that stands within another."""
    depths = {section.start: len(section.path) for section in document.sections}
    tables, last_row = iter(document.tables), None
    for block in document.blocks:
        if block.kind != "row" or not document.tables:
            yield Paragraph(document.text[block.start : block.end], block.kind, depths.get(block.start, 1))
            continue
        if last_row != block.start - 1:
            yield Table(list(next(tables).cells), None)
        last_row = block.end


def flat(item: Item) -> str:
    """An item as the text of a cell or a note."""
    if not isinstance(item, Table):
        return item.text if isinstance(item, Paragraph) else ""
    rows: dict[int, list[str]] = {}
    for cell in item.cells:
        rows.setdefault(cell.row, []).append(cell.text)
    return ";\n".join(", ".join(filter(None, row)) for row in rows.values() if any(row))


def _mark_lists(items: list[Item]) -> None:
    """ "1. Scope" heads a clause, unless "2. Terms" follows at once: then both are entries of a list."""
    entries = [
        item if isinstance(item, Paragraph) and item.kind != "heading" and re.match(r"\d+\. ", item.text) else None
        for item in items
    ]
    for entry, following in pairwise(entries):
        if entry and following and is_title(entry.text):
            entry.kind = following.kind = "item"
