"""The content words of a text, and how far another text holds them."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from sourcebook.research.reading.cues import cue, entries, listed
from sourcebook.text import tokens as terms

HAN = re.compile("[一-鿿]+")
_WORD = re.compile(r"[一-鿿]+|\d+(?:[.,]\d+)*|[^\W\d_一-鿿]+")
# Names are misspelt and transliterated in several ways; shorter ones that differ by a letter are different names.
_SHORTEST_MISSPELT, _MISSPELT_LIKENESS = 6, 0.82
_SCATTERED = 0.8  # What all the characters of a Chinese word are worth, where the word itself is absent.


@cache
def _fold_character(character: str) -> str:
    if HAN.match(character):
        return terms.simplify(character)[0]
    plain = unicodedata.normalize("NFKD", character)
    return plain[0] if plain[0].isalnum() and character not in "²³" and not plain[1:].isalnum() else character


def fold(text: str) -> str:
    """Without accents, full-width letters and traditional characters. Every character keeps its place."""
    return text if text.isascii() else "".join(map(_fold_character, text))


def stem(word: str) -> str:
    if word[:1].isdigit():
        return word.replace(",", "")
    is_acronym = len(word) > 2 and word[:-1].isupper()  # The stemmer leaves the plural on DVDs.
    return terms.stem((word.removesuffix("s") if is_acronym else word).lower())


def content_words(text: str) -> list[str]:
    """In order and as written, but for folding."""
    words: list[str] = []
    for run in _WORD.findall(fold(text)):
        if HAN.match(run):
            import rjieba

            words += rjieba.cut(run)
        else:
            words.append(run)
    return [word for word in words if word.lower() not in listed("stopwords") or (word.isupper() and len(word) > 1)]


def is_negated(text: str) -> bool:
    return cue("negation").search(fold(text)) is not None


@cache
def _synonyms() -> dict[str, list[str]]:
    groups = [line.split() for lines in entries("synonyms") for line in lines]
    return {stem(word): group for group in groups for word in group}


class Vocabulary:
    """The words of a text, ready to be looked up."""

    def __init__(self, text: str) -> None:
        self._text = fold(text)

    @cached_property
    def _stems(self) -> set[str]:
        return {stem(word) for word in set(_WORD.findall(self._text)) if not HAN.match(word)}

    def has(self, word: str) -> bool:
        return word in self._text if HAN.match(word) else stem(word) in self._stems

    def has_name(self, word: str) -> bool:
        """Also when one of the two is misspelt, or derived from the other, as "Norman" is from "Normandy"."""
        if self.has(word) or HAN.match(word) or not word.isalpha():
            return self.has(word)
        root = stem(word)
        alike = [other for other in self._stems if other[0] == root[0]]
        if any(
            min(len(root), len(other)) > 3 and (other.startswith(root) or root.startswith(other)) for other in alike
        ):
            return True
        return len(word) >= _SHORTEST_MISSPELT and bool(get_close_matches(root, alike, 1, _MISSPELT_LIKENESS))

    def holds(self, word: str) -> float:
        """From 0 to 1. Chinese shortens and reorders its words, so each character counts for a part."""
        if self.has_name(word) or any(map(self.has, _synonyms().get(stem(word), ()))):
            return 1.0
        return (
            (sum(character in self._text for character in word) / len(word)) ** 2 * _SCATTERED
            if HAN.match(word)
            else 0.0
        )

    def coverage(self, words: Sequence[str]) -> float:
        """The share of the words that it holds; 1 where there are none."""
        total = sum(map(weight, words))
        return sum(weight(word) * self.holds(word) for word in words) / total if total else 1.0


def places_of(word: str, text: str) -> list[tuple[int, int, float]]:
    """Where a word, or a part of a Chinese one, stands in a folded text, and how much of it is there."""
    if not HAN.match(word):
        return [(*found.span(), 1.0) for found in _WORD.finditer(text) if stem(found[0]) == stem(word)]
    spellings = "|".join(_synonyms().get(word, [word]))
    whole = [(*found.span(), 1.0) for found in re.finditer(spellings, text)]
    return whole or [
        (*found.span(), (len(found[0]) / len(word)) ** 1.5 * _SCATTERED)
        for found in re.finditer(f"[{word}]{{1,{len(word)}}}", text)
    ]


def weight(word: str) -> int:
    return min(len(word), 3) if HAN.match(word) else 2


@lru_cache(maxsize=256)
def vocabulary(text: str) -> Vocabulary:
    return Vocabulary(text)
