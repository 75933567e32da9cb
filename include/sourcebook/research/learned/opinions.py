"""The weight that people's ratings give a source."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mean
from typing import Any

from sqlalchemy import Row

from sourcebook.provenance.naming import issuer
from sourcebook.records.base import derive_id
from sourcebook.records.profiles import Profile

_PRIOR = 2.0  # Each source starts with this many neutral voices, so one person moves it a third of the way at most.
_OPENED, _DWELT = 0.03, 0.1  # Of the voice of someone who gives five stars.
_DWELL_SECONDS = 10  # Long enough to have read the quote in its place.
_MOST_ATTENTION = 0.5  # The first piece of evidence is opened most, and must not lead for that alone.


def source_of(profile: Profile) -> str:
    """Its publisher, else its site, else the document itself: one folder or inbox holds many people's work."""
    return issuer(profile) or profile.key


def weight_of(rows: Iterable[Row[Any]], *, attention: bool) -> float:
    """From -1 to 1, for the opinions on one source and kind. Each person has one voice, however often they rate."""
    stars: dict[str, list[int]] = defaultdict(list)
    seconds: dict[str, float] = defaultdict(float)
    for row in rows:
        if row.stars:
            stars[row.person].append(row.stars)
        elif attention and row.seconds is not None:
            seconds[row.person] = max(seconds[row.person], row.seconds)
    looks = (_DWELT if longest >= _DWELL_SECONDS else _OPENED for who, longest in seconds.items() if who not in stars)
    looked = min(sum(looks), _MOST_ATTENTION)
    said = sum((mean(given) - 3) / 2 for given in stars.values())
    return round((said + looked) / (_PRIOR + len(stars) + looked), 4)


def fingerprint(question: str) -> str:
    """The same however the question is cased or punctuated."""
    return derive_id(*"".join(c if c.isalnum() else " " for c in question.casefold()).split())
