"""A passage within its document, cut into the sentences, rows and lists that can answer."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from sourcebook.models.reranker import in_latin_script
from sourcebook.parse.apparatus import opened_by
from sourcebook.records.answers import Passage
from sourcebook.records.parsed import Block, ParsedDocument
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.read.builtin.cues import CUES, cue
from sourcebook.text.sentences import Span, one_line, split_sentences
from sourcebook.text.tokens import HAN, content_words, fold, stem
from sourcebook.text.vocabulary import Vocabulary

_LIST_REACH = 60  # Blocks on either side of a passage in which its list may begin and end.
_LONGEST_EXAMPLE = 160  # Characters of a block that completes a sentence which ends with a colon.
_LIST_GAP = 3  # Blocks that may part two items: a page's footer and header, or an item's second paragraph.


class Document:
    """A version, loaded once for all of its passages."""

    def __init__(self, parsed: ParsedDocument, passage: Passage) -> None:
        self.text, self.profile = parsed.text, passage.profile
        self.blocks = parsed.blocks or (Block(kind="paragraph", start=0, end=len(parsed.text)),)

    @cached_property
    def names(self) -> str:
        """What it is known by."""
        about = self.profile
        return ". ".join(dict.fromkeys(filter(None, (about.publisher, *about.identifiers, about.title))))

    @cached_property
    def setting(self) -> str:
        return f"{self.names}\n{PurePath(self.profile.document).stem}\n{self.profile.author or ''}\n{self.text}"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.setting)

    def block_at(self, offset: int) -> int:
        return max(bisect_right(self.blocks, offset, key=lambda block: block.start) - 1, 0)

    def after(self, block: Block) -> Block:
        """The last block is followed by itself."""
        return self.blocks[min(self.block_at(block.start) + 1, len(self.blocks) - 1)]

    def words(self, span: Span) -> str:
        return one_line(self.text[slice(*span)])


class Listing(NamedTuple):
    lead_in: Span
    items: tuple[Span, ...]
    """Without their bullets or numbers."""


@dataclass(eq=False)
class Source:
    passage: Passage
    document: Document

    @cached_property
    def language(self) -> str:
        text = self.passage.hit.text
        return "zh" if HAN.search(text) and not in_latin_script(text) else "en"

    @cached_property
    def heading(self) -> str:
        """What the passage stands under. Its subject is often named only here."""
        section = self.passage.hit.section.removeprefix(self.document.profile.title or "").strip(" >")
        return fold(". ".join(filter(None, (self.document.names, section))))

    @cached_property
    def setting(self) -> str:
        return fold(f"{self.heading}\n{self.passage.hit.context}\n{self.passage.hit.text}")

    @cached_property
    def is_apparatus(self) -> bool:
        """Whether it is part of a table of contents or a list of references."""
        return any(map(opened_by, self.passage.hit.section.split(" > ")))

    @cached_property
    def blocks(self) -> range:
        hit = self.passage.hit
        return range(self.document.block_at(hit.start), self.document.block_at(hit.end - 1) + 1)

    @cached_property
    def sentences(self) -> list["Sentence"]:
        """Whole, even where the passage's edge cuts one."""
        hit, text = self.passage.hit, self.document.text
        listings = list(self._listings())
        found: list[Sentence] = []
        for block in (self.document.blocks[number] for number in self.blocks):
            start, end = max(block.start, hit.start - LONGEST_QUOTE), min(block.end, hit.end + LONGEST_QUOTE)
            spans = [(block.start, block.end)] if block.kind == "row" else _sentences(text, start, end)
            for before, span in pairwise([(start, start), *spans]):
                if span[0] < hit.end and hit.start < span[1]:
                    opens = next((each for each in listings if span[0] < each.lead_in[1] <= span[1]), None)
                    within = next((each for each in listings if _is_in(each, span)), None)
                    found.append(Sentence(self, span, block, before, opens, within))
        return found

    def _listings(self) -> Iterator[Listing]:
        """A sentence that ends with a colon, or a heading, and the items under it."""
        text = self.document.text
        near = self.document.blocks[max(self.blocks.start - _LIST_REACH, 0) : self.blocks.stop + _LIST_REACH]
        pieces = [piece for block in near for piece in _pieces(text, block)]
        for place, (lead, after) in enumerate(pairwise(pieces)):
            if (
                not (after.marker or after.is_heading)
                and _leads_in(text, lead)
                and after.span[1] - after.span[0] <= _LONGEST_EXAMPLE
            ):
                yield Listing(_sentences(text, *lead.span)[-1], (after.span,))
            elif after.marker != lead.marker and after.marker and (lead.is_heading or _leads_in(text, lead)):
                items, gap = [], 0
                for piece in pieces[place + 1 :]:
                    if piece.marker == after.marker:
                        items.append(piece.span)
                        gap = 0
                    elif not piece.marker:
                        gap += 1
                        if gap > _LIST_GAP or piece.is_heading or _leads_in(text, piece):
                            break
                    elif piece.marker == lead.marker:
                        break
                if len(items) > 1:
                    yield Listing(_sentences(text, *lead.span)[-1], tuple(items))


@dataclass(eq=False)
class Sentence:
    """Or a row, a field, a heading."""

    source: Source
    span: Span
    block: Block
    before: Span = (0, 0)
    """The previous sentence of its paragraph; empty for the first."""
    opens: Listing | None = None
    within: Listing | None = None

    @cached_property
    def text(self) -> str:
        """Folded, with every character in its place."""
        return re.sub(r"\s", " ", fold(self.source.document.text[slice(*self.span)]))

    @cached_property
    def said(self) -> str:
        """With what it needs to be understood: its table's headers, its list's lead-in, or what "it" points to."""
        words = self.source.document.words
        if self.block.kind == "row":
            lead = self.block.context
        elif self.within:
            lead = words(self.within.lead_in)
        else:
            lead = words(self.before) if cue("pointing").match(self.text) else ""
        return one_line(fold(f"{lead} {words(self.span)}"))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, content_words(self.text)))

    @property
    def is_statement(self) -> bool:
        """A heading, a question, a reference and a page's header are none."""
        is_header = cue("spaced_out").search(self.text) and "\n" not in self.source.document.text[slice(*self.span)]
        is_headers = (
            self.block.kind == "row"
            and "|" not in self.block.context
            and "|" in self.source.document.after(self.block).context
        )
        return not (
            self.block.kind in ("heading", "margin")
            or self.source.is_apparatus
            or self.text.endswith(("?", "？"))
            or is_header
            or is_headers
        )


class _Piece(NamedTuple):
    span: Span
    marker: str
    """The shape of an item's bullet or number; empty for what is no item."""
    is_heading: bool
    """Or a row: either ends a list."""


def _pieces(text: str, block: Block) -> Iterator[_Piece]:
    """A block, or the items that share one."""
    body = text[block.start : block.end]
    marks = list(re.finditer(rf"(?m)^[ \t]*({CUES.source('item_marker')})", body)) if block.kind != "heading" else []
    first = marks[0].start() if marks else len(body)
    if body[:first].strip():
        yield _Piece(
            (block.start, block.start + len(body[:first].rstrip())),
            "•" * (block.kind == "item"),
            block.kind in ("heading", "row"),
        )
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(body)], strict=False):
        if item := body[mark.end() : end].rstrip():
            start = block.start + mark.end()
            yield _Piece(
                (start, start + len(item)), re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", mark[1].strip())), False
            )


def _leads_in(text: str, piece: _Piece) -> bool:
    return text.endswith((":", "："), *piece.span)


def _is_in(listing: Listing, span: Span) -> bool:
    return any(start < span[1] and span[0] < end for start, end in listing.items)


def _sentences(text: str, start: int, end: int) -> list[Span]:
    return [(start + first, start + last) for first, last in split_sentences(text[start:end])]
