"""Editions of one work that do not name each other: the same number or title, and a later date or version."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import or_, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import document_profiles, load_profiles
from sourcebook.catalog.tables.provenance import edition_links, handles, sketches
from sourcebook.provenance.naming import are_akin, has_the_say, issuer, may_change, work_handle
from sourcebook.provenance.origins import shared_wording
from sourcebook.provenance.status import was_adopted
from sourcebook.records.metadata import Precision, period_of
from sourcebook.records.profiles import Profile

# Shares of the shorter text's wording. A law that was rewritten from end to end still keeps about a third.
_SOME_WORDING, _MOST_WORDING = 0.15, 0.5
MOST_EDITIONS = 50  # More documents than this under one title are the parts or the issues of something.
_FIRST_YEAR = 1000  # An edition's number from here up is a year.
_LONGEST_WAIT = timedelta(days=365)  # From the passing of an amendment to its taking effect.
_REPORTING = ("press", "blog", "social")


class Editions:
    """What the library holds of the works of some versions."""

    def __init__(self, catalog: Catalog, profiles: Sequence[Profile]) -> None:
        self._catalog = catalog
        self._curated: dict[tuple[str, str], bool] = {}
        named: dict[str, list[str]] = defaultdict(list)
        with catalog.read() as connection:
            for batch in batches({work_handle(profile.work) for profile in profiles if profile.work}):
                for name, version in connection.execute(select(handles).where(handles.c.handle.in_(batch))):
                    named[name].append(version)
            for keys in batches({profile.key for profile in profiles}):
                own = or_(edition_links.c.older.in_(keys), edition_links.c.newer.in_(keys))
                for older, newer, linked in connection.execute(select(edition_links).where(own)):
                    self._curated[older, newer] = linked
            shared = [v for versions in named.values() if 1 < len(versions) <= MOST_EDITIONS for v in versions]
            self._samples: dict[str, bytes] = {
                row.version: row.sample
                for batch in batches(shared)
                for row in connection.execute(select(sketches).where(sketches.c.version.in_(batch)))
            }
        self._works: dict[str, list[Profile]] = defaultdict(list)
        for other in load_profiles(catalog, shared).values():
            if other.work and (other.current or other.applies_until == other.removed_on):
                self._works[other.work.name].append(other)

    def kept_apart(self, a: Profile, b: Profile) -> bool:
        """Whether a curator has said that neither replaces the other."""
        return self._curated.get((a.key, b.key)) is False or self._curated.get((b.key, a.key)) is False

    def next_after(self, profile: Profile) -> list[Profile]:
        """The edition that follows, in each of its copies. A retired one counts only where no other follows."""
        linked = (newer for (older, newer), is_linked in self._curated.items() if is_linked and older == profile.key)
        if chosen := [newest for key in linked for newest in document_profiles(self._catalog, key)[-1:]]:
            return chosen
        others = self._works[profile.work.name] if profile.work and "replaced_by" not in _given(profile) else []
        later = [other for other in others if "replaces" not in _given(other) and self._follows(other, profile)]
        later = [other for other in later if other.current] or later
        nearest = [other for other in later if not any(_is_later(other, between) for between in later)]
        return sorted(nearest, key=lambda other: other.document)

    def _follows(self, newer: Profile, older: Profile) -> bool:
        if newer.key == older.key or self.kept_apart(newer, older) or self._curated.get((newer.key, older.key)):
            return False
        if not (was_adopted(newer) and may_change(newer, older) and _is_later(newer, older)):
            return False
        ours, theirs = _numbers(newer, older)
        if newer.language and older.language and newer.language != older.language and ours == theirs:
            return False  # A translation comes out later, and replaces nothing.
        samples = [self._samples.get(each.version, b"") for each in (newer, older)]
        return newer.content_hash != older.content_hash and _is_one_work(newer, older, shared_wording(*samples))


def first_day(profile: Profile) -> date | None:
    return profile.effective or profile.published


def surely_begun(profile: Profile) -> date:
    """From this day on it is known to apply. Without a day of its own, it may or may not have applied before."""
    if profile.published and not profile.effective and profile.work and profile.work.amended:
        return min(profile.published, date.max - _LONGEST_WAIT) + _LONGEST_WAIT
    return latest_first_day(profile)


def latest_first_day(profile: Profile) -> date:
    """The last day that its own date can mean. What has been fetched was published by then, but need not apply yet."""
    if profile.effective:
        return period_of(profile.effective, profile.effective_precision)[1]
    seen = profile.fetched_at.astimezone().date()
    if not (day := profile.published):
        return seen
    return day if profile.precision == "day" else min(seen, period_of(day, profile.precision)[1])


def may_have_expired(profile: Profile, day: date) -> bool:
    """Also within the month or the year that is all that is known of its end."""
    return bool(profile.expires and day > period_of(profile.expires, profile.expires_precision)[0])


def start_in_any_order(a: Profile, b: Profile) -> bool:
    """Whether the month or the year in which one takes effect holds the other's start too."""
    if not (a.effective and b.effective) or a.effective_precision == b.effective_precision == "day":
        return False
    return a.effective <= latest_first_day(b) and b.effective <= latest_first_day(a)


def first_precision(profile: Profile) -> Precision:
    return profile.effective_precision if profile.effective else profile.precision


def edition_name(profile: Profile) -> str:
    """What tells it from its other editions, in a sentence."""
    if profile.identifiers and not (profile.work and profile.work.kind == "standing" and profile.work.first_enacted):
        return profile.identifiers[0]
    name = profile.title or profile.document
    year = str((profile.published or profile.effective or date.min).year)
    return f"{name} ({year})" if profile.work and profile.title and first_day(profile) and year not in name else name


def _given(profile: Profile) -> set[str]:
    """A curator or metadata that names a document's replacements names all of them."""
    return {name for name in ("replaces", "replaced_by") if name in profile.basis}


def _is_later(newer: Profile, older: Profile) -> bool:
    ours, theirs = _numbers(newer, older)
    if ours != theirs:
        return ours > theirs
    if start_in_any_order(newer, older):
        return (newer.published or date.min) > (older.published or date.max)
    if newer.effective and newer.effective == older.effective and newer.published and older.published:
        # A reprint has a later date too, but does not say that it was amended.
        return bool(newer.work and newer.work.amended) and newer.published > older.published
    if newer.published and older.published and not (newer.effective and older.effective):
        known = min(len(each.published_as_given or "") for each in (newer, older))
        return str(newer.published)[:known] > str(older.published)[:known]
    return (first_day(newer) or date.min) > (first_day(older) or date.max)


def _numbers(a: Profile, b: Profile) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Their editions' numbers, where both have one of the same sort."""
    ours, theirs = (each.work.edition if each.work else () for each in (a, b))
    comparable = ours and theirs and (ours[0] < _FIRST_YEAR) == (theirs[0] < _FIRST_YEAR)
    return (ours, theirs) if comparable else ((), ())


def _is_one_work(newer: Profile, older: Profile, shared: float) -> bool:
    new, old = newer.work, older.work
    assert new and old, "they were found by their work"
    if new.kind == "numbered" or (new.first_enacted and new.first_enacted == old.first_enacted):
        return are_akin(new.body, old.body) or shared >= _MOST_WORDING
    if newer.tier in _REPORTING or not (are_akin(issuer(newer), issuer(older)) and are_akin(new.body, old.body)):
        return False
    ours, theirs = _numbers(newer, older)
    numbered, both_commence = ours != theirs, bool(newer.effective and older.effective)
    if new.kind == "standing":
        # The chapters of one handbook may all bear its title, and were last edited on different days.
        by_title = has_the_say(newer, older) and (numbered or bool(both_commence and new.first_enacted))
        return by_title or shared >= _SOME_WORDING
    if new.kind == "recurring":
        return numbered and ours[0] < _FIRST_YEAR and shared >= _MOST_WORDING
    return (numbered and shared >= _SOME_WORDING) or (both_commence and shared >= _MOST_WORDING)
