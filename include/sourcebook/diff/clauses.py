"""Cuts a document into the pieces that are compared."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from sourcebook.parse.apparatus import opened_by
from sourcebook.records.diffs import Clause
from sourcebook.records.parsed import Block, ParsedDocument, Section
from sourcebook.text.sentences import one_line

_UNFINISHED = re.compile(r"[^.!?:;。！？：；]\Z")


def clauses_of(document: ParsedDocument) -> list[Clause]:
    """A contents page is left out: it changes with every page number, and repeats the headings."""
    text = document.text
    blocks = document.blocks or (Block(kind="paragraph", start=0, end=len(text)),)
    sections = (Section(path=(), start=0, end=0), *document.sections)
    starts = [section.start for section in sections]
    clauses = []
    for place, own in groupby(blocks, lambda block: bisect_right(starts, block.start) - 1):
        section, paragraphs = sections[place], list(_paragraphs(text, list(own)))
        if not paragraphs or any(opened_by(label) == "contents" for label in section.path):
            continue
        number = (
            section.clause if section.clause and paragraphs[0].text.lstrip("# ").startswith(section.clause) else None
        )
        path = " > ".join(section.path)
        if number:
            lines = "\n".join(paragraph.text for paragraph in paragraphs)
            whole = {"text": lines, "end": paragraphs[-1].end, "is_heading": all(p.is_heading for p in paragraphs)}
            clauses.append(paragraphs[0].but(section=path, number=number, **whole))
        else:
            clauses += (paragraph.but(section=path) for paragraph in paragraphs)
    return clauses


def _paragraphs(text: str, blocks: list[Block]) -> Iterator[Clause]:
    """One that a page break has cut is whole again, since the break falls elsewhere in the next edition."""
    last: Clause | None = None
    after_margin = False
    for block in blocks:
        if block.kind == "margin":
            after_margin = True
            continue
        words = one_line(text[block.start : block.end])
        if (
            last
            and after_margin
            and block.kind == "paragraph"
            and not last.is_heading
            and _UNFINISHED.search(last.text)
        ):
            last = last.but(text=one_line(f"{last.text}\n{words}"), end=block.end)
        else:
            if last:
                yield last
            is_heading = block.kind == "heading"
            last = Clause(section="", number=None, text=words, start=block.start, end=block.end, is_heading=is_heading)
        after_margin = False
    if last:
        yield last


def wording(clause: Clause) -> str:
    """Its text without its own number."""
    return clause.text.lstrip("# ").removeprefix(clause.number).lstrip(".、:： \n") if clause.number else clause.text
