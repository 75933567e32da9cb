"""Finds where the words of a claim stand in its source, so that what is said of them can be compared."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sourcebook.research.checks.cues import cue
from sourcebook.text.tokens import content_words, stem

_SENTENCE_BREAK = re.compile(r"[。；;！？\n]|[.!?](?=\s+[^a-z\d]|$)")
_NEIGHBOURS = 5  # Words on each side that tell one use of a word from another.
_REACH = 3  # Words after a "not" or a "must" among which its verb is.


class Word(NamedTuple):
    key: str
    start: int
    end: int


class Wording:
    """A text's content words, less those of denial and obligation, with its clauses and sentences."""

    def __init__(self, text: str) -> None:
        self.text = text
        rest = text
        for name in ("negation", "must", "should", "may"):
            rest = blanked(rest, [found.span() for found in cue(name).finditer(text)])
        self.words: list[Word] = []
        at = 0
        for word in content_words(rest):
            start = rest.index(word, at)
            at = start + len(word)
            self.words.append(Word(stem(word), start, at))
        self._sentences = [0, *(found.end() for found in _SENTENCE_BREAK.finditer(text)), len(text) + 1]
        self._clauses = sorted({*self._sentences, *(found.end() for found in cue("clause_break").finditer(text))})

    def clause(self, at: int) -> tuple[int, int]:
        return _around(self._clauses, at)

    def sentence(self, at: int) -> tuple[int, int]:
        return _around(self._sentences, at)

    def keys(self, start: int = 0, end: int | None = None) -> set[str]:
        return {word.key for word in self.between(start, len(self.text) if end is None else end)}

    def between(self, start: int, end: int) -> list[Word]:
        return [word for word in self.words if start <= word.start < end]

    def governed(self, start: int, end: int) -> list[Word]:
        """The first words after a cue, within its clause."""
        return self.between(end, self.clause(start)[1])[:_REACH]

    def surroundings(self, word: Word) -> dict[str, float]:
        """Nearer words weigh more, and those of other sentences nothing."""
        words = self.between(*self.sentence(word.start))
        place = words.index(word)
        weights: dict[str, float] = {}
        for other, each in enumerate(words):
            if each.key != word.key:
                weight = 1 / min(abs(other - place), _NEIGHBOURS)
                weights[each.key] = max(weight, weights.get(each.key, 0))
        return weights


@lru_cache(maxsize=256)
def wording(text: str) -> Wording:
    return Wording(text)


def counterparts(word: Word, ours: Wording, theirs: Wording) -> list[Word]:
    """The uses of that word in the other text that stand in the likest company. None, if the company is all other."""
    near = ours.surroundings(word)
    scored = [
        (sum(min(weight, near.get(key, 0)) for key, weight in theirs.surroundings(other).items()), other)
        for other in theirs.words
        if other.key == word.key
    ]
    best = max((score for score, _ in scored), default=0)
    return [other for score, other in scored if score >= 0.9 * best and (score or not near)]


def blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _around(edges: Sequence[int], at: int) -> tuple[int, int]:
    place = bisect_right(edges, at)
    return edges[place - 1], edges[place]
