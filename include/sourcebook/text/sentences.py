"""Finds the sentences and clauses of a text, as spans."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sourcebook.text.cues import WORDING
from sourcebook.text.tokens import HAN

Span = tuple[int, int]

_STOP = re.compile(r"[。！？；]+[”’」』）]*|[.!?]+[\"'”’)\]]*(?=\s+[^a-z\s])")
_LAST_WORD = re.compile(r"(?:°|\d ?)?[A-Za-z.]*$")
_NUMBER_NEXT = re.compile(r"\s+[(\[]?[A-Z]{0,4}[-/]?\d")
_ROW = re.compile(r"\S +\|(?:\s|$)")
_LONGEST_ROW = 600  # Characters. A longer line is prose with a bar in it, or a row whose cells are prose.
_WRAP_WIDTH = 50  # Columns. Nobody wraps text narrower, so a line with room left within this was ended on purpose.
_TAIL = 12  # Characters that hold a line's last word, where that is a cue.


def split_sentences(text: str) -> list[Span]:
    """Without the white space around them. A heading, a field, an item of a list and a table row each count as one."""
    cuts = [0]
    for start, end in pairwise([0, *_line_ends(text), len(text)]):
        if end - start > _LONGEST_ROW or not _ROW.search(text, start, end):
            cuts += (start + stop for stop in _stops(text[start:end]))
        cuts.append(end)
    return _between(text, cuts)


def split_clauses(text: str) -> list[Span]:
    ends = re.finditer(rf"[，；。！？：]|[,;](?!\d)|(?<=\s)(?={WORDING.source('clause_break')}\s)", text)
    return _between(text, [0, *(end.end() for end in ends), len(text)])


def around(spans: list[Span], inner: Span) -> Span:
    """The sentences or clauses that `inner` touches, as one span."""
    touched = [span for span in spans if span[0] < inner[1] and inner[0] < span[1]] or [inner]
    return min(touched[0][0], inner[0]), max(touched[-1][1], inner[1])


def quotable(text: str, sentence: Span, answer: Span, longest: int) -> Span:
    """The sentence or, where it is too long to quote, as much of it as fits around the answer, in whole words."""
    if sentence[1] - sentence[0] <= longest:
        return sentence
    spare = max(0, longest - (answer[1] - answer[0]))
    start = min(max(sentence[0], answer[0] - spare // 2), sentence[1] - longest)
    end = start + longest
    if start > sentence[0]:
        start = text.find(" ", start, answer[0]) + 1 or start
    if end < sentence[1] and (space := text.rfind(" ", answer[1], end)) > 0:
        end = space
    return start, end


def one_line(text: str) -> str:
    """Without the line breaks of its layout, which in Chinese stand for no space."""
    return " ".join(re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef])\s*\n\s*(?=[\u3000-\u9fff])", "", text).split())


def _stops(text: str) -> list[int]:
    """Where punctuation ends a sentence."""
    lists = re.finditer(f"：(?={WORDING.source('opens_list')})", text)
    stops = (stop for stop in _STOP.finditer(text) if stop[0] != "." or _is_full_stop(text, stop.start()))
    return sorted(stop.end() for stop in (*stops, *lists))


def _is_full_stop(text: str, at: int) -> bool:
    before = text[max(at - 2 * _TAIL, 0) : at]
    if at <= 2 * _TAIL and WORDING["item_number"].fullmatch(before.strip()):
        return False
    word = match[0] if (match := _LAST_WORD.search(before)) else ""  # With its number, if it is a unit: "5 V", "20 ms".
    if word.lower() in WORDING.words("abbreviations_before_numbers") and _NUMBER_NEXT.match(text, at + 1):
        return False
    return not (word.lower() in WORDING.words("abbreviations") or (len(word) == 1 and word.isupper()))


def _line_ends(text: str) -> Iterator[int]:
    """The line breaks that are more than wrapping."""
    at = 0
    for line, following in pairwise(text.split("\n")):
        at += len(line) + 1
        if not _is_wrapped(line.rstrip(), following.strip()):
            yield at


def _is_wrapped(line: str, following: str) -> bool:
    if not line or not following or _ROW.search(line) or _ROW.search(following):
        return False
    tail = line[-_TAIL:]
    if following[0].isdigit() and re.search(f"(?i){WORDING.source('cites_number')}$", tail):
        return True
    if WORDING["opens_line"].match(following):
        return False
    if following[0].islower() or re.search(f"{WORDING.source('unfinished')}$", tail):
        return True
    next_word = 2 if HAN.match(following) else len(following.split(maxsplit=1)[0])
    width = len(line) + sum(map(len, HAN.findall(line)))  # A Chinese character takes two columns.
    return width + next_word >= _WRAP_WIDTH and line[-1] not in ":："


def _between(text: str, cuts: list[int]) -> list[Span]:
    pieces = ((start, text[start:end]) for start, end in pairwise(cuts))
    return [(at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())) for at, piece in pieces if piece.strip()]
