"""Clause numbers: those that an amendment names, and the one that a place in a text belongs to."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby, pairwise
from math import inf
from string import ascii_uppercase

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import captured, read_number
from sourcebook.provenance.headers import plainly_spaced

_NUMBER = re.compile(rf"(?i)((?<![(\d])\d+(?:\.\d+)*|[零一二三四五六七八九十百]+)({CUES.source('letter')})?")
_LETTERS = (tuple(ascii_uppercase), ("BIS", "TER", "QUATER"), tuple(f"之{number}" for number in range(1, 20)))
LONGEST_RANGE = 100


def clauses_named(text: str) -> tuple[str, ...]:
    """Such as `5` for 第五条, `5之1` for 第五条之一, `4A` for "Article 4a", and `4.2` for "section 4.2(a)"."""
    named: list[str] = []
    for match in CUES["clause"].finditer(text):
        written = f"{match[0].partition('条')[0]}条之".join(re.split("(?<!条)之", match[0]))  # 第五条之一、之二
        numbers = list(_NUMBER.finditer(written))
        named += (number_of(number[0]) for number in numbers)
        for first, last in pairwise(numbers):
            if CUES["clause_range"].search(written, first.end(), last.start()):
                named += _between(number_of(first[0]), number_of(last[0]))
    return tuple(dict.fromkeys(named))


def number_of(written: str) -> str:
    found = _NUMBER.match(written)
    number, letter = found.groups("") if found else (written, "")
    return read_number(number) + (f"之{read_number(letter[2:])}" if letter[:1] == "条" else letter.strip().upper())


def unlettered(clause: str) -> tuple[str, str]:
    """The number of the clause that it follows, and its own letter. Most have none."""
    letter = clause.lstrip("0123456789.")
    return clause.removesuffix(letter), letter


def _between(first: str, last: str) -> list[str]:
    (start, after), (end, before) = unlettered(first), unlettered(last)
    (parent, dot, low), (other, _, high) = start.rpartition("."), end.rpartition(".")
    if parent != other or not (low.isdecimal() and high.isdecimal()):
        return []
    numbers = range(int(low) + bool(after), int(high) + bool(before))[:LONGEST_RANGE]
    series = next((each[: each.index(before)] for each in _LETTERS if before in each), ())
    letters = series[series.index(after) :] if start == end and after in series else series
    return [*(f"{parent}{dot}{number}" for number in numbers), *(end + letter for letter in letters)]


def may_be_in_range(clause: str, named: Collection[str]) -> bool:
    """ "Sections 4 to 6" takes in 4A, and "sections 4, 5 and 6" does not. Both are stored as the same list."""
    number, letter = unlettered(clause)
    parent, dot, last = number.rpartition(".")
    follows = last.isdecimal() and f"{parent}{dot}{int(last) + 1}" in named
    return bool(letter) and follows and any(unlettered(name)[0] == number for name in named)


def clause_at(text: str, offset: int) -> str | None:
    """The number of the clause that holds this offset."""
    return next((number for start, number in reversed(_headings(text)) if start <= offset), None)


def may_be_item(text: str, offset: int) -> bool:
    """Whether the lettered clause at this offset may be an item of its neighbour: "4A." may, "Section 4A" may not."""
    start, number = next((each for each in reversed(_headings(text)) if each[0] <= offset), (0, ""))
    opens_line = text[start - 1 : start] in ("", "\n")
    is_named = opens_line and CUES["clause"].match(text[start:].lstrip(" #*"))
    return unlettered(number)[1].isalpha() and not is_named


def has_clauses(text: str) -> bool:
    return bool(_headings(text))


def clause_span(text: str, clause: str, offset: int) -> tuple[int, int] | None:
    """Where it lies, with the clauses within it. Of several with its number, the one at or next after this offset."""
    headings = _headings(text)
    spans = zip(headings, [*(start for start, _ in headings[1:]), len(text)], strict=True)
    for is_own, run in groupby(spans, lambda span: f"{span[0][1]}.".startswith(f"{clause}.")):
        held = list(run)
        if is_own and offset < held[-1][1]:
            return held[0][0][0], held[-1][1]
    return None


@lru_cache(maxsize=16)
def _headings(text: str) -> list[tuple[int, str]]:
    found, worded = [], None
    for heading in CUES["clause_heading"].finditer(plainly_spaced(text)):
        number = number_of(captured(heading))
        worded = number if CUES["clause"].search(heading[0]) else worded
        # Where clauses are called Article 5 or 第五条, a bare "2." is an item within one.
        found.append((heading.start(), number if not worded or number.startswith(f"{worded}.") else worded))
    return _in_sequence(found, text)


def _in_sequence(headings: list[tuple[int, str]], text: str) -> list[tuple[int, str]]:
    """A lettered clause stands by its number. Between 4 and 5, "13A." is a fuse or a room."""
    tops = [int(top[0]) if (top := re.match(r"[0-9]{1,9}", number)) else 0 for _, number in headings]
    plain = [place for place, (_, number) in enumerate(headings) if not unlettered(number)[1]]
    strays = {
        place
        for before, after in pairwise([*plain, len(headings)])
        for place in range(before + 1, after)
        if (low := tops[before]) <= (high := tops[after] if after < len(tops) else inf)
        and not low <= tops[place] <= high
    }
    return [
        (start, number)
        for place, (start, number) in enumerate(headings)
        # A line that opens with "Section 4A" is a heading, whatever the text before it cites.
        if place not in strays or (text[start - 1] == "\n" and CUES["clause"].match(text[start:].lstrip(" #*")))
    ]


def overlap(a: str, b: str) -> bool:
    """Whether two clauses are the same, or one lies within the other."""
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")
