"""The part of a clause that an amendment names, and where that part lies.

A part follows its clause's number: `5¶2` is the second unnumbered paragraph (第二款), `5(b)` a marked one, `5¶1(3)` an
item of the first paragraph, and `5“30 days”` the sentences that hold these words.
"""

import re
from itertools import pairwise
from string import ascii_lowercase

from sourcebook.provenance.clauses import (
    LONGEST_RANGE,
    clause_at,
    clause_span,
    clauses_named,
    has_clauses,
    may_be_item,
    number_of,
    overlap,
    unlettered,
)
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import captured, read_number
from sourcebook.provenance.headers import plainly_spaced
from sourcebook.text.sentences import split_sentences

_STEP = re.compile(r"¶\d+|\([^()]+\)|“.+”")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_SERIES = (tuple(map(str, range(1, LONGEST_RANGE))), tuple(ascii_lowercase), _ROMAN)


def clause_of(name: str) -> str:
    return re.split(r"[¶(“]", name)[0]


def parts_named(text: str, last: str | None = None) -> tuple[str, ...]:
    """Clauses, or their parts. A part that is named without its clause is one of `last`."""
    named: list[str] = []
    place, text = 0, _clause_first(text)
    for found in CUES["clause_or_part"].finditer(text):
        gap, place = text[place : found.start()], found.end()
        if CUES["clause"].fullmatch(found[0]):
            numbers = [number_of(n) + "".join(_steps(n)) for n in CUES["clause_number"].findall(found[0])]
            marks = {number.partition("(")[0]: "".join(_steps(number)) for number in numbers}
            clauses = clauses_named(found[0])
            # "Sections 4(a) and 4(c)" name one clause twice.
            own = [n for n in numbers if n.partition("(")[0] in clauses and len(marks) < len(numbers)]
            named += own or (clause + marks.get(clause, "") for clause in clauses)
            continue
        is_listed = bool(named and CUES["between_parts"].fullmatch(gap))
        if not (before := named[-1] if named else last) or (found[0].startswith("(") and not is_listed):
            continue
        held, steps = _STEP.findall(before), _steps(found[0])
        is_within = named and (not held or (held[-1][0], steps[0][0]) == ("¶", "("))
        if is_within and (is_listed or not held):
            named[-1] += "".join(steps)
            continue
        parent = clause_of(before) + "".join(held[: -len(steps)] if is_listed and steps[0][0] == "(" else ())
        if held and is_listed and CUES["clause_range"].search(gap):
            named += (parent + step for step in _between(held[-1], steps[-1]))
        named.append(parent + "".join(steps))
    return tuple(dict.fromkeys(named))


def with_old_words(named: tuple[str, ...], sentence: str) -> tuple[str, ...]:
    """Where all that a sentence does is to exchange or delete quoted words, only those are amended."""
    old = [" ".join(captured(found).split()) for found in CUES["exchanges_words"].finditer(sentence)]
    rest = CUES["exchanges_words"].sub(" ", sentence)
    if not old or CUES["rewrites"].search(rest) or CUES["new_wording"].search(rest):
        return named
    return tuple(f"{name}“{words}”" for name in named for words in old)


def is_within(name: str, text: str, start: int, end: int) -> bool | None:
    """Whether this stretch touches the named clause or part. Null where the text does not show where that lies."""
    clause, held = clause_of(name), clause_at(text, start)
    if not (held and overlap(held, clause)):
        return False if has_clauses(text) and not (held and _may_hold(held, clause, text, start)) else None
    span, text = clause_span(text, clause, start), plainly_spaced(text)
    if span is None:
        return None
    for step in _STEP.findall(name):
        within = text[span[0] : span[1]]
        found = {"¶": _paragraph, "(": _marked, "“": _holding}[step[0]](within, step.strip("¶()“”"))
        if not found:
            return None
        places = [(span[0] + first, span[0] + last) for first, last in found]
        if not any(first < max(end, start + 1) and start < last for first, last in places):
            return False
        span = places[0]
    return span[0] < max(end, start + 1)


def _may_hold(held: str, clause: str, text: str, start: int) -> bool:
    """Where 4A has no heading, it may stand unrecognised at the end of 4, or be a loose way to write 4(a).

    And 4 may take in a 4A that looks like one of its items.
    """
    number, letter = unlettered(clause)
    if not letter:
        return unlettered(held)[0] == clause and may_be_item(text, start)
    if not overlap(held, number) or clause_span(text, clause, 0):
        return False
    first, last = clause_span(text, number, start) or (0, 0)
    marks = rf"(?im)\b{re.escape(number)}[ -]?{letter}\b|\({letter}\)|^ *{letter}[.)]"
    return bool(re.search(r"条\s*之|[（(]一[)）]" if letter[0] == "之" else marks, text[first:last]))


def covers(name: str, other: str) -> bool:
    """Whether the other is this clause or part, or lies within it."""
    return other.startswith(name) and other[len(name) : len(name) + 1] in ("", ".", "¶", "(", "“")


def _clause_first(text: str) -> str:
    """ "Paragraph 2 of Article 5" and "Article 5, paragraph 2" both become "Article 5 paragraph (2)"."""

    def marked(parts: str) -> str:
        return re.sub(r"(?<![(\d])\d+", r"(\g<0>)", parts)

    text = CUES["part_of_clause"].sub(lambda found: f"{found[2]} {marked(found[1])}", text)
    return CUES["clause_then_part"].sub(lambda found: f"{found[1]} {marked(found[2])}", text)


def _steps(written: str) -> list[str]:
    if paragraph := CUES["nth_paragraph"].fullmatch(written):
        ordinals, number = CUES.wordings("ordinals")[0].split(), captured(paragraph).lower()
        return [f"¶{ordinals.index(number) + 1 if number in ordinals else read_number(number)}"]
    if item := CUES["nth_item"].fullmatch(written):
        return [f"({read_number(captured(item))})"]
    return re.findall(r"\(\w+\)", written)


def _between(first: str, last: str) -> list[str]:
    low, high = first.strip("¶()"), last.strip("¶()")
    series = next((each for each in reversed(_SERIES) if low in each and high in each), (low, high))
    return [first.replace(low, key) for key in series[series.index(low) : series.index(high)]]


def _paragraph(clause: str, number: str) -> list[tuple[int, int]]:
    breaks = list(CUES["paragraph_break"].finditer(clause.rstrip()))
    # Where blank lines part the paragraphs, a sentence that ends with its line does so by chance.
    breaks = [found for found in breaks if found[0].count("\n") > 1] or breaks
    starts = [0, *(found.end() for found in breaks), len(clause)]
    spans = [(start, end) for start, end in pairwise(starts) if CUES["full_stop"].search(clause, start, end)]
    # A clause whose paragraphs are named has several. If it shows only one, its line breaks were lost.
    return spans[int(number) - 1 : int(number)] if len(spans) > 1 else []


def _marked(clause: str, key: str) -> list[tuple[int, int]]:
    marks = [(found.start(found.lastindex or 0), captured(found)) for found in CUES["part_mark"].finditer(clause)]
    own = [(start, mark) for start, mark in marks if read_number(mark) == key]
    if len(own) != 1:
        return []
    start, mark = own[0]
    following = {b for series in _SERIES for a, b in pairwise(series) if a == key}
    ends = [at for at, other in marks if at > start and read_number(other) in following]
    if not mark.isascii():  # A Chinese item is never more than one paragraph.
        ends += (found.end() + 1 for found in CUES["paragraph_break"].finditer(clause, start))
    return [(start - 1, min(ends, default=len(clause) + 1) - 1)]


def _holding(clause: str, words: str) -> list[tuple[int, int]]:
    wanted = "".join(words.casefold().split())
    return [(a, b) for a, b in split_sentences(clause) if wanted in "".join(clause[a:b].casefold().split())]
