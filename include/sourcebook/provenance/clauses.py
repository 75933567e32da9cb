"""Clause numbers: those that an amendment names, and the one that a place in a text belongs to."""

import re
from functools import lru_cache
from itertools import groupby, pairwise

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import captured, read_number
from sourcebook.provenance.headers import plainly_spaced

_NUMBER = re.compile(r"(?<![(\d])\d+(?:\.\d+)*|[零一二三四五六七八九十百]+")
LONGEST_RANGE = 100


def clauses_named(text: str) -> tuple[str, ...]:
    """Such as `5` for 第五条, and `4.2` for "section 4.2(a)"."""
    named: list[str] = []
    for match in CUES["clause"].finditer(text):
        numbers = list(_NUMBER.finditer(match[0]))
        named += (read_number(number[0]) for number in numbers)
        for first, last in pairwise(numbers):
            if CUES["clause_range"].search(match[0], first.end(), last.start()):
                named += _between(read_number(first[0]), read_number(last[0]))
    return tuple(dict.fromkeys(named))


def _between(first: str, last: str) -> list[str]:
    (parent, dot, low), (other, _, high) = first.rpartition("."), last.rpartition(".")
    if parent != other or not (low + high).isdecimal():
        return []
    return [f"{parent}{dot}{number}" for number in range(int(low or 0), int(high or 0))[:LONGEST_RANGE]]


def clause_at(text: str, offset: int) -> str | None:
    """The number of the clause that holds this offset."""
    return next((number for start, number in reversed(_headings(text)) if start <= offset), None)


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
        number = read_number(captured(heading))
        worded = number if CUES["clause"].search(heading[0]) else worded
        # Where clauses are called Article 5 or 第五条, a bare "2." is an item within one.
        found.append((heading.start(), number if not worded or number.startswith(f"{worded}.") else worded))
    return found


def overlap(a: str, b: str) -> bool:
    """Whether two clauses are the same, or one lies within the other."""
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")
