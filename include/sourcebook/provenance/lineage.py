"""The chain of a work's editions, whether they name each other, share a title or were linked by a curator."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.tables.library import profiles as stored
from sourcebook.catalog.tables.provenance import edition_links, handles, references
from sourcebook.provenance.editions import first_day
from sourcebook.provenance.naming import handles_of, work_handle
from sourcebook.provenance.validity import validities
from sourcebook.records.profiles import Change, Profile

_IN_THE_END = date(9999, 1, 1)
_MOST_CANDIDATES = 200


def replacements(catalog: Catalog, profiles: Sequence[Profile]) -> dict[str, list[Change]]:
    """For each version, the other documents of the library that replace it directly, now or on a day to come."""
    standings = validities(catalog, profiles, _IN_THE_END)
    held = load_profiles(catalog, (c.version for s in standings.values() for c in s.replaced_by if c.version))
    return {
        profile.version: [
            change
            for change in standings[profile.version].replaced_by
            if change.version in held and held[change.version].key != profile.key
        ]
        for profile in profiles
    }


def successors(catalog: Catalog, profile: Profile) -> list[Profile]:
    versions = (change.version for change in replacements(catalog, [profile])[profile.version] if change.version)
    return sorted(load_profiles(catalog, versions).values(), key=_in_order)


def predecessors(catalog: Catalog, profile: Profile) -> list[Profile]:
    named = select(references.c.handle).where(references.c.version == profile.version)
    own_work = [work_handle(profile.work)] if profile.work else []
    linked = select(edition_links.c.older).where(edition_links.c.newer == profile.key)
    likely = (
        select(handles.c.version).where(handles.c.handle.in_(named) | handles.c.handle.in_(own_work)),
        select(references.c.version).where(references.c.handle.in_(handles_of(profile))),
        select(stored.c.version).where(stored.c.key.in_(linked)),
    )
    with catalog.read() as connection:
        versions = [version for query in likely for version in connection.scalars(query.limit(_MOST_CANDIDATES))]
    candidates = [other for other in load_profiles(catalog, versions).values() if other.current]
    replaced = replacements(catalog, candidates)
    found = (other for other in candidates if any(c.version == profile.version for c in replaced[other.version]))
    return sorted(found, key=_in_order)


def chain(catalog: Catalog, profile: Profile) -> list[Profile]:
    """It, all that led to it and all that came of it, oldest first."""
    found = {profile.key: profile}
    earlier: list[Profile] = []
    later: list[Profile] = []
    for step, line in ((predecessors, earlier), (successors, later)):
        waiting = [profile]
        while waiting:
            waiting = [new for p in waiting for new in step(catalog, p) if found.setdefault(new.key, new) is new]
            line += waiting
    return [*reversed(earlier), profile, *later]


def _in_order(profile: Profile) -> tuple[date, str]:
    return first_day(profile) or date.min, profile.document
