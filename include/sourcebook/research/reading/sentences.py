"""Finds the sentences and clauses of a text, as spans."""

import re
from functools import cache
from itertools import pairwise

from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.reading.cues import either
from sourcebook.text import sentences

Span = tuple[int, int]

# A lone line break is only wrapping, unless a list item, a field, a table row or a clause starts after it.
_BREAK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)、]|[A-Z][\w-]*:)\s|[^\n]* \| |第\w{1,6}条)|°[CF]\.(?=\s)")


def split_sentences(text: str) -> list[Span]:
    return _between(
        text,
        sorted(
            {
                0,
                *(end for _, end in sentences.split_sentences(text)),
                *(end.end() for end in _BREAK.finditer(text)),
                len(text),
            }
        ),
    )


def split_clauses(text: str) -> list[Span]:
    return _between(text, [0, *(end.end() for end in _clause_end().finditer(text)), len(text)])


def around(spans: list[Span], inner: Span) -> Span:
    """The sentences or clauses that `inner` touches, as one span."""
    touched = [span for span in spans if span[0] < inner[1] and inner[0] < span[1]] or [inner]
    return min(touched[0][0], inner[0]), max(touched[-1][1], inner[1])


def quotable(text: str, sentence: Span, answer: Span) -> Span:
    """The sentence or, where it is too long to quote, as much of it as fits around the answer, in whole words."""
    if sentence[1] - sentence[0] <= LONGEST_QUOTE:
        return sentence
    spare = max(0, LONGEST_QUOTE - (answer[1] - answer[0]))
    start = min(max(sentence[0], answer[0] - spare // 2), sentence[1] - LONGEST_QUOTE)
    end = start + LONGEST_QUOTE
    if start > sentence[0]:
        start = text.find(" ", start, answer[0]) + 1 or start
    if end < sentence[1] and (space := text.rfind(" ", answer[1], end)) > 0:
        end = space
    return start, end


@cache
def _clause_end() -> re.Pattern[str]:
    return re.compile(rf"[，；。！？：]|[,;](?!\d)|(?<=[ ，])(?={either('clause_break')} )")


def _between(text: str, cuts: list[int]) -> list[Span]:
    pieces = ((start, text[start:end]) for start, end in pairwise(cuts))
    return [(at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())) for at, piece in pieces if piece.strip()]
