"""Follows headings and numbered clauses through a document, and cuts it into sections."""

import re
from functools import cache
from typing import NamedTuple

from sourcebook.parse.cues import CUES
from sourcebook.records.parsed import Section

# Headings have levels from 1; every clause lies under any heading, and a table under any clause.
_CLAUSE_DEPTH, _DOTS_ALLOWED = 100, 10
_LONGEST_TITLE = 80
_SENTENCE_MARKS = re.compile(r"[。；，]|[.;:,：!?！？]$")


class Clause(NamedTuple):
    number: str
    depth: int
    is_title: bool
    """The paragraph is only a number and a name, as in "第一章 总则"."""


class _Open(NamedTuple):
    depth: int
    label: str
    clause: str | None


@cache
def _openings() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in CUES.wordings("clauses")]


def is_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not _SENTENCE_MARKS.search(text)


def clause_of(text: str) -> Clause | None:
    """The numbered clause that `text` opens, if it opens one."""
    for rank, pattern in enumerate(_openings()):
        if match := pattern.match(text):
            depth = _CLAUSE_DEPTH + rank * _DOTS_ALLOWED + len(re.findall(r"\w\.\d", match[1]))
            return Clause(match[1], depth, is_title(text) and ". " not in text[match.end() :].lstrip(". "))
    return None


def numbered_level(dots: int) -> int:
    """The level for a heading that ranks with the clause numbered 4, or 4.2 with one dot."""
    return _CLAUSE_DEPTH + (len(_openings()) - 2 + bool(dots)) * _DOTS_ALLOWED + dots


class Outline:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._cuts: list[tuple[int, tuple[_Open, ...]]] = [(0, ())]

    def heading(self, at: int, text: str, level: int) -> None:
        clause, numbered = clause_of(text), CUES["heading_number"].match(text)
        number = clause.number if clause else numbered[1] if numbered else None
        self._enter(at, _Open(level, " ".join(text.split()), number))

    def clause(self, at: int, text: str, clause: Clause) -> None:
        self._enter(
            at, _Open(clause.depth, " ".join(text.split()) if clause.is_title else clause.number, clause.number)
        )

    def chapter_level(self) -> int:
        """That of the open heading under the title, for a heading that does not show its own."""
        return min([_CLAUSE_DEPTH, *(step.depth for step in self._open[1:2])])

    def leave(self, at: int, level: int) -> None:
        self._open = [outer for outer in self._open if outer.depth < level]
        self._cuts.append((at, tuple(self._open)))

    def aside(self, start: int, end: int, number: str) -> None:
        """A numbered table is a section of its own, after which the section around it goes on."""
        self._cuts += [(start, (*self._open, _Open(0, number, number))), (end, tuple(self._open))]

    def sections(self, text: str) -> tuple[Section, ...]:
        found = []
        ends = [at for at, _ in self._cuts[1:]] + [len(text)]
        for (start, path), end in zip(self._cuts, ends, strict=True):
            span = text[start:end]
            if span.strip():
                found.append(
                    Section(
                        path=tuple(step.label for step in path),
                        clause=next((step.clause for step in reversed(path) if step.clause), None),
                        start=end - len(span.lstrip()),
                        end=start + len(span.rstrip()),
                    )
                )
        return tuple(found)

    def _enter(self, at: int, step: _Open) -> None:
        self._open = [*(outer for outer in self._open if outer.depth < step.depth), step]
        self._cuts.append((at, tuple(self._open)))
