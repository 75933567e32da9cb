"""Tells which long documents a question names.

A page deep in an annual report says neither whose it is nor of which year, and reads like the same page of any other
report. Its file name, title and cover do say.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from sqlalchemy import func, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.tables.index import name_terms
from sourcebook.records.profiles import Profile
from sourcebook.text.tokens import UNSPACED, has_unspaced, terms

LONG_DOCUMENT = 20  # In passages. A shorter document has its name near enough to all of its text.
_ANY = ""  # A term that every long document has.
_COVER_CHARACTERS = 1200
_COVER_WEIGHT = 0.5  # A cover also names others: an exchange, an address, the year before.
_MOST_NAMED = 50  # A question that fits more documents equally well names none.
_NEAR_THE_BEST = 0.8

_WORD = re.compile(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+(?:[&-][^\W_{UNSPACED}]+)*")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHORT_FISCAL_YEAR = re.compile(r"\b(FY) ?'?(\d\d)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Naming:
    evidence: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each version, the question's terms in its name, each with how rare it is among the long documents."""
    titular: frozenset[str] = frozenset()
    """The question's terms, years aside, that stand in the best named version's file name, title or publisher."""

    def versions(self) -> list[str]:
        """Those that the question names best."""
        totals = {version: sum(found.values()) for version, found in self.evidence.items()}
        best = max(totals.values(), default=0)
        named = [version for version, total in totals.items() if total >= _NEAR_THE_BEST * best]
        return named if len(named) <= _MOST_NAMED else []

    def best(self) -> dict[str, float]:
        return max(self.evidence.values(), key=lambda found: sum(found.values()), default={})

    def shortfall(self, version: str, best: dict[str, float], own_terms: Collection[str]) -> float:
        """How much less a passage of this long version is named. Its own words count, but for years, which all have."""
        said = {term: weight for term, weight in best.items() if term in own_terms and not _YEAR.fullmatch(term)}
        return max(sum(best.values()) - sum({**said, **self.evidence.get(version, {})}.values()), 0)


def label(profile: Profile) -> str:
    """What a document is called apart from its title: its file's name and its identifiers. A record's id is no name."""
    name = profile.document
    path = PurePosixPath(unquote(urlsplit(name).path) if name.startswith(("http://", "https://")) else name)
    file = re.sub(r"[_\s]+", " ", path.stem) if path.is_absolute() or "://" in name else ""
    return ", ".join(filter(None, (file, *profile.identifiers)))


def terms_naming(profile: Profile, opening: str) -> dict[str, float]:
    called = label(profile)
    name = [called, called.replace("-", " "), _INNER_CAPITAL.sub(" ", called), profile.title, profile.publisher]
    cover = dict.fromkeys(_name_terms(opening[:_COVER_CHARACTERS]), _COVER_WEIGHT)
    return cover | dict.fromkeys([_ANY, *_name_terms("\n".join(filter(None, name)))], 1.0)


def naming(catalog: Catalog, generation: str, question: str) -> Naming:
    words = _WORD.findall(_SHORT_FISCAL_YEAR.sub(r"\1 20\2", question))
    marked = [word if any(letter.isupper() or letter.isdigit() for letter in word) else "" for word in words]
    if any(word != word.lower() for word in words[1:]):  # This writer capitalises names.
        words = [word if has_unspaced(word) else mark for word, mark in zip(words, marked, strict=True)]
    # File names run words together, as in BESTBUY_2023.
    joined = ("".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
    asked = _name_terms(" ".join([*words, *filter(str.isascii, joined)]))
    # A cover is full of ordinary words, so only a capital or a digit makes a match there a name.
    proper = _name_terms(" ".join(marked))
    own = name_terms.c.generation == generation
    holders: dict[str, dict[str, float]] = defaultdict(dict)
    with catalog.read() as connection:
        for batch in batches(asked):
            for row in connection.execute(select(name_terms).where(own, name_terms.c.term.in_(batch))):
                if row.weight > _COVER_WEIGHT or row.term in proper:
                    holders[row.term][row.version] = row.weight
        if not holders:
            return Naming()
        total = connection.execute(select(func.count()).where(own, name_terms.c.term == _ANY)).scalar_one()
    evidence: dict[str, dict[str, float]] = defaultdict(dict)
    for term, weights in holders.items():
        rarity = math.log((total + 1) / (sum(weights.values()) + 1))
        for version, weight in weights.items():
            evidence[version][term] = weight * rarity
    best = max(evidence, key=lambda version: sum(evidence[version].values()))
    titular = (term for term in evidence[best] if holders[term][best] > _COVER_WEIGHT and not _YEAR.fullmatch(term))
    return Naming(dict(evidence), frozenset(titular))


def long_versions(catalog: Catalog, generation: str, versions: Collection[str]) -> set[str]:
    marked = select(name_terms.c.version).where(name_terms.c.generation == generation, name_terms.c.term == _ANY)
    with catalog.read() as connection:
        return {
            v for batch in batches(versions) for v in connection.scalars(marked.where(name_terms.c.version.in_(batch)))
        }


def _name_terms(text: str) -> set[str]:
    """Word by word, so that `Acme 2021` counts as two terms and not three. Single characters name nothing."""
    found = {term for word in _WORD.findall(text) for term in terms(word) if len(term) > 1}
    return {term for term in found if not term.startswith("fy")}
