"""Splits a draft into statements that stand alone. Headings, questions and opinions are passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sourcebook.parse.rows import labelled
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.drafts import Manuscript
from sourcebook.records.parsed import Block
from sourcebook.research.checks.citations import quotations, substance
from sourcebook.research.checks.cues import cue
from sourcebook.text.cues import WORDING
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import one_line, split_sentences
from sourcebook.text.tokens import content_words, fold
from sourcebook.text.vocabulary import weight

_PROSE = ("paragraph", "item", "footnote")
_ENDED = re.compile(r"[.!。！;；][\"'”’」)）\]\d\[]*$")
_LEAST_WEIGHT = 5  # Two words and a half say nothing that could be checked.
_LONGEST_HEADING = 16  # In weight: eight words.
_LONGEST_SUBJECT = 60  # Characters.
_LONGEST = 1000  # Characters. A longer sentence is checked in parts, since no model reads it whole.


class Statement(NamedTuple):
    start: int
    end: int
    text: str


def statements(draft: Manuscript) -> list[Statement]:
    found: list[Statement] = []
    opening = before = ""
    for block in draft.blocks or (Block(kind="paragraph", start=0, end=len(draft.text)),):
        if block.kind == "row":
            found += _row(draft, block)
        if block.kind not in _PROSE:
            opening = before = ""
            continue
        for start, end, is_item in _sentences(draft.text, block):
            text = one_line(draft.text[start:end])
            if text.endswith((":", "：")) and draft.use != "claim":
                opening = text
                continue
            opening = opening if is_item or text[:1].islower() else ""
            if draft.use == "claim" or _is_checkable(text, is_item or draft.use == "requirements"):
                found.append(Statement(start, end, _alone(text, opening, before)))
                before = found[-1].text
    return found


def _row(draft: Manuscript, block: Block) -> Iterator[Statement]:
    cells = labelled(draft.text[block.start : block.end], block.context)
    if draft.use == "requirements" and cells:
        requirement = max((value for _, value in cells), key=len)
        yield from [Statement(block.start, block.end, requirement[:_LONGEST])] * (_weight(requirement) >= _LEAST_WEIGHT)
    elif any(header for header, _ in cells):
        text = "; ".join(f"{header}: {value}" if header else value for header, value in cells)
        yield Statement(block.start, block.end, one_line(text)[:_LONGEST])


def _sentences(text: str, block: Block) -> Iterator[tuple[int, int, bool]]:
    """Each with whether it is an item of a list. Neither a semicolon nor a stop within a quotation ends one."""
    spans: list[tuple[int, int]] = []
    for start, end in ((block.start + a, block.start + b) for a, b in split_sentences(text[block.start : block.end])):
        last = text[slice(*spans[-1])] if spans else ""
        is_open = last.endswith("；") or last.count("“") > last.count("”") or last.count('"') % 2
        if is_open and not cue("list_item").match(text, start) and end - spans[-1][0] <= _LONGEST:
            start = spans.pop()[0]
        spans.append((start, end))
    for start, end in spans:
        marker = cue("list_item").match(text, start, end)
        for part in range(marker.end() if marker else start, end, _LONGEST):
            yield part, min(part + _LONGEST, end), bool(marker) or block.kind == "item"


def _is_checkable(text: str, is_item: bool) -> bool:
    has_fact = bool(find_quantities(text) or find_identifiers(text) or quotations(text))
    if text.endswith(("?", "？")) or (cue("opinion").search(fold(text)) and not has_fact):
        return False
    if is_item or _ENDED.search(text):
        return has_fact or _weight(text) >= _LEAST_WEIGHT
    # A line without a stop is a heading or a field such as "To: Legal", unless it reads as a sentence.
    is_field = WORDING["opens_line"].match(text)
    return _weight(text) > _LONGEST_HEADING or (bool(cue("predicate_start").search(text)) and not is_field)


def _alone(text: str, opening: str, before: str) -> str:
    binds = any(cue(name).search(fold(opening)) for name in ("negation", "must", "should", "may"))
    if opening and (binds or text[:1].islower()):
        return f"{opening[-_LONGEST // 2 :]} {text}"
    if (pronoun := cue("pronoun").match(text)) and (subject := _subject(before, text[pronoun.end() :])):
        return subject + text[pronoun.end() :]
    return text


def _subject(sentence: str, predicate: str) -> str:
    """In "It also says that...", the subject is the document that the sentence before cites."""
    if cue("attribution").match(f"It{predicate}") and (cited := find_identifiers(sentence)):
        return cited[0].name
    said = substance(sentence)
    verb = cue("predicate_start").search(said)
    return said[: verb.start()].strip() if verb and verb.start() <= _LONGEST_SUBJECT else ""


def _weight(text: str) -> int:
    return sum(map(weight, content_words(text)))
