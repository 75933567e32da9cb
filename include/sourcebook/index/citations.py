"""Finds the clause that a query cites, as in "RFC 6265 section 5.3" or "公司法第四十七条"."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import Row, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.tables.index import passages
from sourcebook.index.terms import CUES
from sourcebook.records.profiles import Profile
from sourcebook.text.quantities import read_number
from sourcebook.text.tokens import content_words, normalise

_MOST_PASSAGES = 12  # Of one clause with its subclauses, in one document.


def cited(text: str) -> list[str]:
    """The clauses that a query cites: `5.3`, `47` for 第四十七条, `table 2`, `appendix a`."""
    return [_key(found) for found in CUES["citation"].finditer(normalise(text))]


def named(text: str, profiles: Iterable[Profile]) -> set[str]:
    """The versions whose identifier, title or file name the query holds. A name within a longer one does not count."""
    said = _squeezed(CUES["citation"].sub("x", normalise(text)))
    names = {
        (name, profile.version)
        for profile in profiles
        for name in _names(profile)
        if re.search(rf"(?<!\d){re.escape(name)}(?!\d)", said)
    }
    return {version for name, version in names if not any(name != other and name in other for other, _ in names)}


def is_bare(text: str, profile: Profile) -> bool:
    """Whether the query is the citation and no more."""
    rest = CUES["citation"].sub(" ", normalise(text))
    own = " ".join(_names(profile))
    return all(word in own for word in content_words(rest))


def passages_in(catalog: Catalog, generation: str, versions: Collection[str], clauses: list[str]) -> list[Row[Any]]:
    """In the order of each document."""
    own = passages.c.generation == generation
    rows: list[Row[Any]] = []
    with catalog.read() as connection:
        for version in sorted(versions):
            within = (own, passages.c.version == version)
            sections = connection.scalars(select(passages.c.section).where(*within).distinct()).all()
            for batch in batches([section for section in sections if _is_within(section, clauses)]):
                query = select(passages).where(*within, passages.c.section.in_(batch))
                rows += connection.execute(query.order_by(passages.c.start).limit(_MOST_PASSAGES))
    return rows


def _is_within(section: str, clauses: list[str]) -> bool:
    """A bare 3 under 第五条 or under 4.1 is an item of that clause, and not clause 3."""
    numbers: list[str] = []
    for label in normalise(section).split(" > "):
        if found := CUES["citation"].match(label):
            numbers.append(_key(found))
        elif (bare := CUES["bare_number"].match(label)) and ("." in bare[1] or not numbers):
            numbers.append(bare[1])
    return any(f"{number}.".startswith(f"{clause}.") for number in numbers for clause in clauses)


def _key(found: re.Match[str]) -> str:
    kind = next(name for name, value in found.groupdict().items() if value)
    number = found[kind]
    if not number.isascii():
        try:
            number = f"{read_number(number):g}"
        except ValueError:
            return found[0]
    kind = kind.partition("_")[0]
    return (number if kind == "clause" else f"{kind} {number}") + ("".join(re.findall("之.", found[0])))


def _names(profile: Profile) -> set[str]:
    file = PurePosixPath(profile.document).stem if "/" in profile.document else ""
    written = (*profile.identifiers, *(CUES["left_unsaid"].sub("", name) for name in (profile.title or "", file)))
    return {name for name in map(_squeezed, written) if len(name) > (3 if name.isascii() else 1)}


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", CUES["left_unsaid"].sub("", normalise(text)) if "共和国" in text else normalise(text))
