"""A name must stand in the quotes or their headings, and not where the quotes have another."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sourcebook.research.checks.alignment import Wording, wording
from sourcebook.research.checks.cues import CUES, cue
from sourcebook.research.checks.figures import without_figures
from sourcebook.research.checks.grounds import Grounds, is_chinese
from sourcebook.text.cues import WORDING
from sourcebook.text.names import find_names
from sourcebook.text.tokens import HAN, stem
from sourcebook.text.vocabulary import vocabulary

_ADDRESS = re.compile(
    r"(?:[a-z][a-z\d+.-]*://|www\.)[!#-;=?-~]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.IGNORECASE | re.ASCII
)
_LATIN = re.compile(r"[A-Za-z]+")
_OPENING = re.compile(r"(?:^|[.!?:;]\s|\n)\W*$")
_SIDE = 3  # Words on each side of a name that show its part in the sentence.


class Mention(NamedTuple):
    key: str
    text: str
    start: int
    end: int


def unfounded_address(claim: str, grounds: Grounds) -> str | None:
    held = {_trimmed(found) for found in _ADDRESS.findall(grounds.everything)}
    return next((found for found in _ADDRESS.findall(claim) if _trimmed(found) not in held), None)


def unfounded_name(claim: str, grounds: Grounds) -> str | None:
    source = grounds.everything
    # A translation spells names its own way. Only what it leaves in Latin letters can be looked up.
    if is_chinese(claim) or not is_chinese(grounds.text):
        for name in _latin_names(claim):
            if not _holds_latin(source, name):
                return name
    if is_chinese(claim) and is_chinese(grounds.text):
        return next((name for name in _chinese_names(claim) if not _holds_chinese(source, name)), None)
    return None


def misplaced_name(claim: str, grounds: Grounds) -> str | None:
    """A name or a party with the very words around it that the quotes have around another."""
    ours, theirs = wording(claim), wording(grounds.text)
    for mention in mentions(claim):
        sides = _sides(mention, ours)
        fits = [(_fit(sides, _sides(other, theirs)), other) for other in mentions(grounds.text)]
        own = max((fit for fit, other in fits if _is_same(mention, other)), default=0)
        rival = max((fit for fit, other in fits if not _is_same(mention, other)), default=0)
        if rival >= own + 2 and (own or not _is_beside_rivals(mention, ours, fits, rival)):
            return mention.text
    return None


def exchanged_names(claim: str, grounds: Grounds) -> str | None:
    """ "B pays A", where the quotes have only "A pays B"."""
    theirs = _dealings(grounds.text)
    turned = (
        words
        for (a, deed, b), words in _dealings(claim).items()
        if (b, deed, a) in theirs and (a, deed, b) not in theirs
    )
    return next(turned, None)


def _dealings(text: str) -> dict[tuple[str, tuple[str, ...], str], str]:
    """Each two names of a clause with the words between them, unless those are in the passive."""
    words = wording(text)
    return {
        (a.key, deed, b.key): text[a.start : b.end]
        for a, b in pairwise(mentions(text))
        if words.clause(a.start) == words.clause(b.start)
        and (deed := tuple(word.key for word in words.between(a.end, b.start)))
        and not cue("passive").search(text, a.end, b.start)
    }


@lru_cache(maxsize=256)
def mentions(text: str) -> tuple[Mention, ...]:
    parties = [found.span() for found in cue("party").finditer(text)]
    names = [
        (name.start, name.end)
        for name in find_names(text)
        if name.text.split()[0].lower() not in CUES.words("not_names")
        and not any(start < name.end and name.start < end for start, end in parties)
    ]
    return tuple(Mention(stem(text[start:end]), text[start:end], start, end) for start, end in sorted(parties + names))


def _trimmed(address: str) -> str:
    return re.sub(r"^https?://", "", address.lower()).rstrip(".,;:!?)]'/")


def _is_same(a: Mention, b: Mention) -> bool:
    return a.key in b.key or b.key in a.key or not set(a.key.split()).isdisjoint(b.key.split())


def _sides(mention: Mention, words: Wording) -> tuple[list[str], list[str]]:
    start, end = words.sentence(mention.start)
    before, after = words.between(start, mention.start)[::-1], words.between(mention.end, end)
    return [word.key for word in before[:_SIDE]], [word.key for word in after[:_SIDE]]


def _fit(ours: tuple[list[str], list[str]], theirs: tuple[list[str], list[str]]) -> int:
    """How many words agree, outwards from the name."""
    fit = 0
    for side, other in zip(ours, theirs, strict=True):
        for a, b in zip(side, other, strict=False):
            if a != b:
                break
            fit += 1
    return fit


def _is_beside_rivals(mention: Mention, words: Wording, fits: list[tuple[int, Mention]], best: int) -> bool:
    """Whether the claim has the other name too, next to this one: a list in a new order, or a fuller name."""
    near = words.text[max(0, mention.start - 12) : mention.end + 12].lower()
    return all(other.text.lower() in near for fit, other in fits if fit == best)


def _latin_names(claim: str) -> Iterator[str]:
    for name in find_names(claim):
        for word in _LATIN.finditer(name.text):
            is_opening = word.start() == 0 and _OPENING.search(claim, 0, name.start) and word[0].istitle()
            if (
                word[0].lower() not in CUES.words("not_names") | WORDING.words("function_words")
                and len(word[0]) > 1
                and not is_opening
            ):
                yield word[0]


def _holds_latin(source: str, name: str) -> bool:
    if vocabulary(source).has(name) or (len(name) > 2 and name.isupper() and name in source):
        return True
    initials = "".join(
        word[0] for word in _LATIN.findall(source) if word.lower() not in WORDING.words("function_words")
    )
    return name.removesuffix("s").isupper() and name.removesuffix("s") in initials.upper()


def _chinese_names(claim: str) -> Iterator[str]:
    yield from cue("title").findall(claim)
    yield from (mention.text for mention in mentions(without_figures(claim)) if HAN.match(mention.text))


def _holds_chinese(source: str, name: str) -> bool:
    """Also in short, as 市监局 is 市场监督管理局, or in full."""
    short = re.sub("^中华人民共和国|^中国$|人民|级$", "", name)
    return bool(re.search("[一-鿿《》]{0,3}".join(map(re.escape, short)), source))
