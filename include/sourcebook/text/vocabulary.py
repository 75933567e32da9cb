"""How far a text holds the words of another."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from sourcebook.text.cues import WORDING
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import HAN, WORD, fold, stem

_SHORTENED = 0.8  # What a Chinese word is worth where the text has only its long form: 北大 in 北京大学.


class Vocabulary:
    """The words of a text, ready to be looked up. Words that only look alike are different words."""

    def __init__(self, text: str) -> None:
        self._text = one_line(fold(text))

    @cached_property
    def _stems(self) -> set[str]:
        return {stem(word) for word in set(WORD.findall(self._text)) if not HAN.match(word)}

    def has(self, word: str) -> bool:
        """In any regular form. A word of several parts, such as "K2" or "e-mail", needs them all."""
        parts = WORD.findall(fold(word))
        return bool(parts) and all(
            part in self._text if HAN.match(part) else stem(part) in self._stems for part in parts
        )

    def holds(self, word: str) -> float:
        """From 0 to 1. Irregular forms count too, and so does the long form of a Chinese word."""
        if self.has(word) or any(map(self.has, _irregular_forms().get(stem(word), ()))):
            return 1.0
        is_shortened = HAN.fullmatch(word) and re.search("[一-鿿]{0,2}".join(fold(word)), self._text)
        return _SHORTENED if is_shortened else 0.0

    def coverage(self, words: Sequence[str]) -> float:
        """The share of the words that it holds; 1 where there are none."""
        total = sum(map(weight, words))
        return sum(weight(word) * self.holds(word) for word in words) / total if total else 1.0


@lru_cache(maxsize=256)
def vocabulary(text: str) -> Vocabulary:
    return Vocabulary(text)


def weight(word: str) -> int:
    """An English word says about as much as two Chinese characters."""
    return min(len(word), 3) if HAN.match(word) else 2


@cache
def _irregular_forms() -> dict[str, list[str]]:
    groups = [forms.split() for forms in WORDING.wordings("irregular_forms")]
    return {stem(word): group for group in groups for word in group}
