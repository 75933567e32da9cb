"""Joins the lines of a paragraph, and the words that were broken between them."""

import re
from collections.abc import Iterable

from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.sheet import separator

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W_]+)([-‐\xad])$")


class Spelling:
    """How the document spells its words elsewhere, which tells "re-search" from "long-term"."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        for line in lines:
            # The first and last words of a line may be halves.
            self._words.update(_WORD.findall(line.lower())[1:-1])

    def ending(self, line: str, following: str | None) -> str:
        """`line` as it stands before the next one: with a space, a hyphen or nothing at its end."""
        if following is None:
            return line
        broken, rest = _BROKEN.search(line[-40:]), _WORD.match(following)
        if not broken:
            is_link = line.endswith(("/", "–", "—")) and not line[-2:-1].isspace()
            is_unspaced = cue("unspaced").search(line[-1:] + following[:1])  # As in 3|月, broken anywhere.
            return (
                line
                if is_link or (is_unspaced and (line[-1:].isdigit() or following[:1].isdigit()))
                else line + separator(line, following)
            )
        if broken[2] == "\xad":
            return line[:-1]
        if not rest or not broken[1].isalpha():
            return line
        if rest[0] in ("and", "or"):
            return line + " "
        head, tail = broken[1].lower(), rest[0].lower()
        if head + tail in self._words:
            return line[:-1]
        is_compound = (
            f"{head}-{tail}" in self._words
            or cue("hyphenated").fullmatch(head)
            or (rest[0][0].isupper() and not (rest[0].isupper() and broken[1].isupper()))
            or (min(len(head), len(tail)) > 3 and {head, tail} <= self._words)
            or line[: -len(broken[0])].endswith("-")
        )
        return line if is_compound else line[:-1]

    def spans(self, lines: list[str]) -> list[str]:
        return [self.ending(line, following) for line, following in zip(lines, [*lines[1:], None], strict=True)]
