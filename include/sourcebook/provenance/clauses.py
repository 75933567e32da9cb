"""Clause numbers: those that an amendment names, and the one that a place in a text belongs to."""

import re
from itertools import pairwise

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
    headings = []
    for heading in CUES["clause_heading"].finditer(plainly_spaced(text)):
        if heading.start() > offset:
            break
        headings.append(heading)
    # Where clauses are called Article 5 or 第五条, a bare "2." is an item within one.
    worded = [heading for heading in headings if CUES["clause"].search(heading[0])]
    if not headings:
        return None
    last, clause = read_number(captured(headings[-1])), read_number(captured((worded or headings)[-1]))
    return last if last.startswith(f"{clause}.") else clause


def overlap(a: str, b: str) -> bool:
    """Whether two clauses are the same, or one lies within the other."""
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")
