"""Settles which editions a sub-question is asked of: by a number, a title, a year, "the old law" or "in 2019"."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, literal, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, load_profiles
from sourcebook.catalog.tables.provenance import handles
from sourcebook.index.search import search
from sourcebook.provenance.asked import Asked, read_asked, without_scope
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.editions import edition_name, first_day
from sourcebook.provenance.identifiers import find_identifiers, handle
from sourcebook.provenance.lineage import chain
from sourcebook.provenance.naming import lookup
from sourcebook.provenance.validity import validities
from sourcebook.records.hits import Query
from sourcebook.records.plans import SubQuestion
from sourcebook.records.profiles import Profile
from sourcebook.records.reports import Request

_SHORTEST_TITLE, _SHORTEST_IN_LETTERS = 3, 10  # A shorter title, such as "Handbook", is also an ordinary word.
_LIKELIEST = 3  # Passages, whose documents tell what a question is about that names none.
_MOST_TITLED = 20


@dataclass(frozen=True)
class Choice:
    """One edition that a question asks about."""

    edition: Profile
    others: tuple[Profile, ...]

    @property
    def name(self) -> str:
        return edition_name(self.edition)

    def narrowed(self, sub: SubQuestion) -> SubQuestion:
        left_out = tuple(other.version for other in self.others if other.key not in sub.documents)
        named = (key for key in sub.named if key not in {other.key for other in self.others})
        return sub.but(named=tuple(dict.fromkeys((*named, self.edition.key))), passed_over=sub.passed_over + left_out)


class EditionScopes:
    def __init__(self, catalog: Catalog, request: Request) -> None:
        self._catalog, self._request = catalog, request

    def scoped(self, sub: SubQuestion, text: str) -> SubQuestion:
        """`text` holds the words that set the scope."""
        asked, numbered = read_asked(text, self._request.as_of), self._numbered(text)
        sub = sub.but(named=tuple(dict.fromkeys((*sub.named, *(profile.key for profile in numbered)))))
        if chosen := self._chosen(text, asked, numbered):
            # Of two editions that are both asked about, neither is left out.
            keys = {choice.edition.key for choice in chosen}
            for choice in chosen:
                others = () if asked.across else tuple(other for other in choice.others if other.key not in keys)
                sub = Choice(choice.edition, others).narrowed(sub)
            return sub if chosen[1:] or numbered else shortened(sub)
        day = asked.day or (date(asked.years[0], 12, 31) if asked.years and not asked.edition else None)
        if day and not sub.as_of and self._depends_on_the_day(text):
            sub = shortened(sub).but(as_of=day)
        return sub.but(
            named=tuple(dict.fromkeys((*sub.named, *self._in_force(text, sub.as_of or self._request.as_of))))
        )

    def compared(self, question: str) -> list[Choice]:
        """The editions of one work, where the question names several and asks the same of each."""
        asked, numbered = read_asked(question, self._request.as_of), self._numbered(question)
        if (asked.across and not asked.years) or len(asked.years) + len(numbered) < 2:
            return []
        chosen = self._chosen(question, asked, numbered)
        of_one_work = chosen and all(choice.edition.key in _keys(chosen[0].others) for choice in chosen[1:])
        return chosen if of_one_work and len(chosen) > 1 else []

    def _chosen(self, text: str, asked: Asked, numbered: list[Profile]) -> list[Choice]:
        if numbered:
            return [_choice(profile, chain(self._catalog, profile)) for profile in numbered]
        if not (asked.years or asked.edition):
            return []
        for profile in self._titled(text) or self._likeliest(text):
            editions = chain(self._catalog, profile)
            if len(editions) > 1 and (picked := _picked(editions, asked, self._request.as_of)):
                return [_choice(each, editions) for each in picked]
        return []

    def _depends_on_the_day(self, text: str) -> bool:
        """A report on 2019 comes out later. Only a rule, or what has editions, is read as it stood on the day."""
        for profile in self._titled(text) or self._likeliest(text)[:1]:
            is_rule = profile.work and profile.work.kind == "standing" and (profile.effective or profile.work.amended)
            versions = [each for each in document_profiles(self._catalog, profile.key) if each.effective]
            if is_rule or len(versions) > 1 or len(chain(self._catalog, profile)) > 1:
                return True
        return False

    def _in_force(self, text: str, day: date) -> list[str]:
        titled = self._titled(text)
        standings = validities(self._catalog, titled, day)
        return [each.key for each in titled if standings[each.version].validity in ("in_force", "unknown")]

    def _numbered(self, text: str) -> list[Profile]:
        """In the order of the text."""
        names = [mention.name for mention in find_identifiers(text)]
        with self._catalog.read() as connection:
            versions = connection.scalars(
                select(handles.c.version).where(handles.c.handle.in_(map(lookup, names)))
            ).all()
        held = sorted(load_profiles(self._catalog, versions).values(), key=lambda p: (p.key, p.current))
        found = (p for name in names for p in held if handle(name) in map(handle, p.identifiers))
        return list({profile.key: profile for profile in found}.values())

    def _titled(self, text: str) -> list[Profile]:
        """The rules whose title it holds. A title within a longer one, as a law's in its regulation's, is not meant."""
        within = literal(handle(CUES["country"].sub("", text))).contains(func.substr(handles.c.handle, 2))
        with self._catalog.read() as connection:
            rows = connection.execute(select(handles).where(handles.c.handle.startswith("="), within)).all()
        names = {row.handle[1:] for row in rows}
        meant = [
            version
            for name, version in ((row.handle[1:], row.version) for row in rows)
            if len(name) >= (_SHORTEST_IN_LETTERS if name.isascii() else _SHORTEST_TITLE)
            and not any(name != other and name in other for other in names)
        ]
        held = load_profiles(self._catalog, meant).values() if len(meant) <= _MOST_TITLED else ()
        rules = [each for each in held if each.current and each.work and each.work.kind == "standing"]
        return sorted(filter(self._is_allowed, rules), key=lambda each: each.document)

    def _likeliest(self, text: str) -> list[Profile]:
        request = self._request
        query = Query(text=text, k=_LIKELIEST, tags=request.tags, documents=request.documents)
        versions = [hit.version for hit in search(self._catalog, [query])[0]]
        held = load_profiles(self._catalog, versions)
        return [held[version] for version in dict.fromkeys(versions) if version in held]

    def _is_allowed(self, profile: Profile) -> bool:
        tags, chosen = self._request.tags, self._request.documents
        return (not tags or not set(tags).isdisjoint(profile.tags)) and (not chosen or profile.key in chosen)


def shortened(sub: SubQuestion) -> SubQuestion:
    return sub.but(question=without_scope(sub.question), query=without_scope(sub.query))


def _keys(profiles: tuple[Profile, ...]) -> set[str]:
    return {profile.key for profile in profiles}


def _choice(edition: Profile, editions: list[Profile]) -> Choice:
    return Choice(edition, tuple(other for other in editions if other.key != edition.key))


def _picked(editions: list[Profile], asked: Asked, asked_on: date) -> list[Profile]:
    dated = [found for year in asked.years if (found := _of_year(editions, year))]
    if len(dated) < len(asked.years):
        return []
    known = [each for each in editions if (each.published or first_day(each) or date.min) <= asked_on] or editions[:1]
    if asked.edition == "previous":
        place = editions.index(dated[0] if dated else known[-1])
        return editions[max(place - 1, 0) : place or (not dated)]
    return list({each.key: each for each in dated}.values()) or [known[0 if asked.edition == "first" else -1]]


def _of_year(editions: list[Profile], year: int) -> Profile | None:
    """People call an edition by the year in which it was made, or else by that in which it took effect."""
    numbered = [each for each in editions if each.work and each.work.edition == (year,)]
    made = [each for each in editions if each.published and each.published.year == year]
    started = [each for each in editions if each.effective and each.effective.year == year]
    return next(reversed(numbered or made or started), None)
