"""Plain text and records: finds their structure and changes no character."""

import re
from collections.abc import Callable

from sourcebook.parse.builder import Builder
from sourcebook.parse.cues import CUES
from sourcebook.parse.fields import described, split_header
from sourcebook.parse.outline import clause_of, is_title, numbered_level
from sourcebook.parse.pages import split_pages
from sourcebook.records.parsed import BlockKind, ParsedDocument

_BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*\n)+)")
_HASHES = re.compile(r"(#{1,6}) +\S")
_UNDERLINE = re.compile(r"(={3,}|-{3,})\s*$")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*---)[\s|:+-]+$")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：；][\"'”’)）]?\s*$")
_ITEM_LINE = re.compile(rf"(?m)^(?=[ \t]+{CUES.source('item')})")
_INDENTED_SHARE = 0.7  # Of the lines.


def read_text(text: str, name: str) -> ParsedDocument:
    builder = Builder(name)
    header, fields = split_header(text)
    pages = split_pages(text[len(header) :])
    bodies = [_BLANK_LINES.split(page.body) for page in pages]
    indented = _Indented(builder) if _is_indented([chunk for body in bodies for chunk in body]) else None
    builder.page = 1 if len(pages) > 1 else None
    builder.verbatim(header, "fields")
    for number, (page, chunks) in enumerate(zip(pages, bodies, strict=True), 1):
        builder.page = builder.page and number
        builder.verbatim(page.header, "margin")
        for chunk in chunks:
            if indented and chunk.strip():
                indented.add(chunk)
            else:
                _add_lines(builder, chunk.splitlines(keepends=True))
        builder.verbatim(page.footer, "margin")
    said = described(fields)
    return builder.build(**{**said, "title": said["title"] or (indented.title if indented else None)})


def _is_indented(chunks: list[str]) -> bool:
    """Whether the body is indented and numbered headings stand out to the left of it, as in RFCs and manuals."""
    body = [chunk for chunk in chunks if chunk.strip() and not _is_edge_heading(chunk)][1:]
    lines = [line for chunk in body for line in chunk.split("\n") if line.strip()]
    headings = sum(bool(CUES["edge_number"].match(chunk)) and _is_edge_heading(chunk) for chunk in chunks)
    return headings > 1 and sum(line[0] in " \t" for line in lines) > _INDENTED_SHARE * len(lines)


def _is_edge_heading(chunk: str) -> bool:
    """One line at the left edge, or two where the second hangs under the first one's words."""
    first, *rest = chunk.lstrip("\r\n\f").rstrip().split("\n")
    if not first[:1].strip() or len(rest) > 1 or CUES["contents_entry"].search(first.rstrip() + "\n"):
        return False
    if rest:
        return rest[0][0] == " " and bool(CUES["edge_number"].match(first)) and is_title(rest[0].strip())
    return is_title(first.rstrip("?"))


class _Indented:
    """Adds text in which only what stands at the left edge can be a heading."""

    def __init__(self, builder: Builder) -> None:
        self.title: str | None = None
        self._builder = builder
        self._number: str | None = None
        self._added = 0

    def add(self, chunk: str) -> None:
        text = chunk.strip()
        self._added += 1
        if _is_edge_heading(chunk) and self._added > 1:
            numbered = CUES["edge_number"].match(text)
            self._builder.verbatim(chunk, "heading", level=numbered_level(numbered[1].count(".") if numbered else 0))
            self._number = text.split()[0].rstrip(".")
        elif self._number is None and self._added <= 2 and not _has_columns(text) and not self.title:
            self.title = text if is_title(text.rpartition("\n")[2].strip()) else None
            self._builder.verbatim(chunk, "paragraph")
        elif self._added == 1:
            self._builder.verbatim(chunk, "fields")
        elif "|" in text or _UNDERLINE.search(text) or chunk.lstrip("\r\n")[0] not in " \t":
            _add_lines(self._builder, chunk.splitlines(keepends=True), self._kind)
        else:
            for block in _ITEM_LINE.split(chunk) if _is_item(text) or ":\n" in text else [chunk]:
                self._builder.verbatim(block, self._kind(block))

    def _kind(self, block: str) -> BlockKind:
        """An indented number opens a clause only if it goes on from the heading's, as 4.2 does from 4."""
        if not (clause := clause_of(block.strip())):
            return "item" if _is_item(block) else "paragraph"
        is_own = block.lstrip("\r\n")[0] not in " \t" or clause.number.startswith(f"{self._number}.")
        return "paragraph" if is_own else "item"


def _has_columns(text: str) -> bool:
    return bool(re.search(r"\S {4,}\S", text))


def _add_lines(builder: Builder, lines: list[str], kind_of: Callable[[str], BlockKind] | None = None) -> None:
    """Lines with no blank one between them."""
    if len(lines) > 1 and lines[0].strip() and (underline := _UNDERLINE.match(lines[1])):
        builder.verbatim(lines[0] + lines[1], "heading", level=1 if "=" in underline[1] else 2)
        lines = lines[2:]
    runs: list[list[str]] = []
    for line in lines:
        if not runs or _starts_block(line, runs[-1][-1]):
            runs.append([])
        runs[-1].append(line)
    blocks = ["".join(run) for run in runs]
    is_list = sum(_is_item(block) for block in blocks) > 1
    headers = ""
    for block, following in zip(blocks, [*blocks[1:], ""], strict=False):
        if hashes := _HASHES.match(block):
            builder.verbatim(block, "heading", level=len(hashes[1]))
        elif "|" in block and (headers or _TABLE_RULE.match(following)):
            builder.verbatim(block, "row", context=headers)
            headers = headers or block.strip()
        elif kind_of and block.strip():
            builder.verbatim(block, kind_of(block))
        else:
            opens_clause = not is_list and clause_of(block.strip())
            builder.verbatim(block, "item" if _is_item(block) and not opens_clause else "paragraph")


def _is_item(text: str) -> bool:
    return bool(CUES["item"].match(text.lstrip()))


def _starts_block(line: str, above: str) -> bool:
    """A line that was only wrapped goes on with the block above it."""
    if any(_HASHES.match(either) or " | " in either or either.startswith("|") for either in (line, above)):
        return True
    return bool(
        _is_item(line) or clause_of(line.strip()) or (_ENDS_SENTENCE.search(above) and not line.lstrip()[:1].islower())
    )
