"""The short forms that a document defines, so that a passage with one form is found by the other too."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from sourcebook.index.terms import CUES
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import content_words

_BRACKETED = re.compile(r"\(([A-Z][A-Za-z\d/&-]{0,10}[A-Z\d]|[a-z][A-Z]{2,8})s?[);,]")
_ACRONYM = re.compile(r"(?<![A-Za-z\d])[A-Z]{3,6}(?![A-Za-z\d])")
_WORD = re.compile(r"[^\W_]+")
_REACH = 120  # Characters before the bracket in which the long form lies.
_MOST = 500  # For a document.


class Abbreviations:
    def __init__(self, text: str) -> None:
        defined: dict[str, str] = {}
        for short, long in _definitions(one_line(text)):
            if len(defined) < _MOST:
                defined.setdefault(short, long)
        self._defined = defined

    def unsaid(self, text: str) -> str:
        """`short: long`, a line for each of which the text has one form only."""
        flat = one_line(text)
        lower, words = flat.lower(), {word.removesuffix("s") for word in re.findall(r"[A-Za-z\d/&-]+|[A-Z]+", flat)}
        words |= set(re.findall(r"[A-Z]{2,}", flat))
        return "\n".join(
            f"{short}: {long}"
            for short, long in self._defined.items()
            if (short in words if short.isascii() else short in flat) != (long.lower() in lower)
        )


def spelled_out(query: str, passages: Collection[str]) -> str:
    """The query, with the long form of each acronym that these passages never use but more than once spell out."""
    text = one_line("\n\n".join(set(passages)))
    for short in dict.fromkeys(_ACRONYM.findall(query)):
        if short.lower() not in text.lower():
            initials = r"[ -]".join(rf"{letter}[a-z]{{2,}}" for letter in short.lower())
            found = Counter(re.findall(rf"\b{initials}\b", text.lower()))
            meant = [
                long for long, count in found.most_common() if count > 1 and len(content_words(long)) == len(short)
            ]
            query = query.replace(short, f"{short} ({meant[0]})", 1) if meant else query
    return query


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    for found in _BRACKETED.finditer(text):
        before = re.split(r"[.;:()]\s", text[max(found.start() - _REACH, 0) : found.start()])[-1].strip()
        if long := _spelled_out(found[1], before):
            yield found[1], long
    for found in CUES["short_name"].finditer(text):
        short, before = found[1], re.split(r"[，。；：\s]", text[max(found.start() - _REACH, 0) : found.start()])[-1]
        before = before.strip("《》")
        # Chinese has no spaces to show where the long form starts: a title's bracket does, or the short form's start.
        start = before.rfind("《") + 1 or max(before.rfind(short[0], 0, -1), 0)
        if len(short) < len(long := before[start:]) <= _REACH // 3:
            yield short, long


def _spelled_out(short: str, before: str) -> str | None:
    """The fewest last words that hold its letters in order, the first at a word's start (Schwartz and Hearst, 2003)."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    words = list(_WORD.finditer(before))[-min(len(letters) + 5, 2 * len(letters)) :]
    for word in reversed(words):
        long = before[word.start() :]
        rest = iter(long.lower())
        if long[0].lower() == letters[0] and all(letter in rest for letter in letters) and short not in long:
            return long if len(long) > len(short) + 2 else None
    return None
