"""Cuts a version into passages that stay within one section, one page and one group of table rows."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from sourcebook.parse.cues import CUES
from sourcebook.records.parsed import Anchor, Block, ParsedDocument
from sourcebook.text.sentences import one_line, split_sentences
from sourcebook.text.tokens import TOKEN, count_tokens

Embed = Callable[[Sequence[str]], np.ndarray]

_LESSER_BREAKS = (re.compile(r"\n"), re.compile(r"[;,]\s|[，、]"), re.compile(r"\s"), TOKEN)

_ITEM = CUES["item"]
_OPENS_LIST = re.compile(rf"[:：](?=\s*\Z|\s*\n\s*{CUES.source('item')})")

_LEAD_IN_CHARACTERS = 200
# A paragraph's end is worth this share of a passage's length in unevenness.
_PARAGRAPH_PULL = 0.25
# Semantic splitting cuts at the least similar quarter of a stretch's sentence pairs, and leaves no scraps.
_UNLIKE_QUANTILE, _SHORTEST_TOPIC = 0.25, 48


class Passage(NamedTuple):
    start: int
    end: int
    page: int | None
    section: str
    context: str
    ocr_confidence: float | None
    text: str


class _Piece(NamedTuple):
    """A sentence, a row, or a part of one that is too long."""

    start: int
    end: int
    tokens: int
    block: Block


def cut(document: ParsedDocument, limit: int, embed: Embed | None = None) -> list[Passage]:
    """Passages of at most `limit` tokens. With `embed`, they also end where the subject changes."""
    text = document.text
    anchors = sorted(document.anchors, key=lambda anchor: anchor.start)
    anchor_ends = [anchor.end for anchor in anchors]
    section_starts = [section.start for section in document.sections]

    def anchors_of(start: int, end: int) -> list[Anchor]:
        return anchors[bisect_right(anchor_ends, start) : bisect_left(anchors, end, key=lambda anchor: anchor.start)]

    def place(piece: _Piece) -> tuple[int, int | None, str]:
        page = next((anchor.page for anchor in anchors_of(piece.start, piece.end)), None)
        return bisect_right(section_starts, piece.start) - 1, page, piece.block.context

    blocks = document.blocks or (Block(kind="paragraph", start=0, end=len(text)),)
    pieces = (piece for block in blocks if block.kind != "margin" for piece in _pieces(text, block, limit))
    stretches = [(key, list(group)) for key, group in groupby(pieces, place)]
    paths = [document.sections[number].path if number >= 0 else () for (number, _, _), _ in stretches]
    passages = []
    for ((_, page, context), stretch), path, next_path in zip(stretches, paths, [*paths[1:], ()], strict=False):
        if path and next_path[: len(path)] == path and all(piece.block.kind == "heading" for piece in stretch):
            continue  # What follows is indexed under this heading.
        for topic in _topics(text, stretch, embed) if embed and not context else [stretch]:
            for run in _pack(text, topic, limit):
                start, end = run[0].start, run[-1].end
                read = [anchor.confidence for anchor in anchors_of(start, end) if anchor.confidence is not None]
                confidence = round(sum(read) / len(read), 3) if read else None
                passages.append(Passage(start, end, page, " > ".join(path), context, confidence, text[start:end]))
    return _join_front_matter(document, blocks[0], passages, limit)


def _join_front_matter(document: ParsedDocument, opening: Block, passages: list[Passage], limit: int) -> list[Passage]:
    """Alone, a few header lines under the title would outrank the text on every query about its subject."""
    text = document.text
    titled = one_line(text[opening.end : passages[0].end]) == document.title if passages else False
    if opening.kind != "fields" or len(passages) < 2 or (passages[0].end > opening.end and not titled):
        return passages
    front, body, *rest = passages
    joined = text[front.start : body.end]
    if body.context or body.page != front.page or count_tokens(joined) > limit:
        return passages
    return [body._replace(start=front.start, text=joined), *rest]


def lead_ins(passages: Sequence[Passage]) -> Iterator[str]:
    """The words that introduce each passage, where it is a part of a table or of a list."""
    for table, listing in zip(_table_lead_ins(passages), _list_lead_ins(passages), strict=True):
        yield table or listing


def _list_lead_ins(passages: Sequence[Passage]) -> Iterator[str]:
    """For a passage that goes on with a list, the sentence that opened the list."""
    opening, section = "", None
    for passage in passages:
        goes_on = passage.section == section and (_ITEM.match(passage.text) or passage.text[0].islower())
        opening, section = opening if goes_on else "", passage.section
        yield opening
        if colons := list(_OPENS_LIST.finditer(passage.text)):
            before = passage.text[: colons[-1].end()]
            opening = one_line(before[split_sentences(before)[-1][0] :])[-_LEAD_IN_CHARACTERS:]


def _table_lead_ins(passages: Sequence[Passage]) -> Iterator[str]:
    """For table rows, the end of the prose above them on their page: often all that says what the table is."""
    prose, page, after_rows = "", None, False
    for passage in passages:
        if passage.page != page or (after_rows and not passage.context):
            prose = ""
        page, after_rows = passage.page, bool(passage.context)
        if not passage.context:
            prose = f"{prose}\n{passage.text}"[-_LEAD_IN_CHARACTERS:]
        yield " ".join(prose.split()) if passage.context else ""


def _pieces(text: str, block: Block, limit: int) -> Iterator[_Piece]:
    def split(start: int, ends: list[int], breaks: Sequence[re.Pattern[str]]) -> Iterator[_Piece]:
        for first, last in pairwise([start, *ends]):
            part = text[first:last]
            first, last = first + len(part) - len(part.lstrip()), first + len(part.rstrip())
            if (tokens := count_tokens(part)) > limit:
                inner = [found.end() for found in breaks[0].finditer(text, first, last)]
                yield from split(first, [*inner, last], breaks[1:])
            elif tokens:
                yield _Piece(first, last, tokens, block)

    whole = block.kind in ("row", "code", "formula", "fields", "heading")
    ends = [] if whole else [block.start + end for _, end in split_sentences(text[block.start : block.end])]
    return split(block.start, [*ends, block.end], _LESSER_BREAKS)


def _pack(text: str, pieces: list[_Piece], limit: int) -> Iterator[list[_Piece]]:
    """Runs of even length, so that none is a scrap, which end with a paragraph where one is near, and outside lists."""
    before = [0, *np.cumsum([piece.tokens for piece in pieces]).tolist()]
    first = 0
    while (rest := before[-1] - before[first]) > limit:
        ideal = before[first] + rest / math.ceil(rest / limit)
        costs = {
            end: abs(before[end] - ideal)
            - _PARAGRAPH_PULL * limit * (pieces[end].block is not pieces[end - 1].block)
            + 2 * _PARAGRAPH_PULL * limit * bool(_ITEM.match(text, pieces[end].start))
            + limit * (pieces[end - 1].block.kind == "heading" or text[pieces[end - 1].end - 1] in ":：")
            for end in range(first + 1, bisect_right(before, before[first] + limit))
        }
        last = min(costs, key=costs.__getitem__)
        yield pieces[first:last]
        first = last
    yield pieces[first:]


def _topics(text: str, pieces: list[_Piece], embed: Embed) -> Iterator[list[_Piece]]:
    rest = sum(piece.tokens for piece in pieces)
    first = taken = 0
    if len(pieces) > 1 and rest >= 2 * _SHORTEST_TOPIC:
        vectors = embed([text[piece.start : piece.end] for piece in pieces])
        similarities = (vectors[:-1] * vectors[1:]).sum(axis=1)
        unlike = np.quantile(similarities, _UNLIKE_QUANTILE)
        for end, similarity in enumerate(similarities, 1):
            taken += pieces[end - 1].tokens
            if similarity <= unlike and min(taken, rest - taken) >= _SHORTEST_TOPIC:
                yield pieces[first:end]
                first, rest, taken = end, rest - taken, 0
    yield pieces[first:]
