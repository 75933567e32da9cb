"""Tells which of the versions that a search found are not the edition that its query is after."""

from collections.abc import Collection
from datetime import date

from sourcebook.catalog import Catalog
from sourcebook.index.terms import CUES
from sourcebook.provenance.asked import read_asked
from sourcebook.provenance.lineage import replacements
from sourcebook.provenance.validity import validities
from sourcebook.records.hits import Query
from sourcebook.records.profiles import Profile
from sourcebook.text.tokens import identifiers, normalise

_OUT_OF_FORCE = ("superseded", "expired", "not_yet_effective")


def unwanted(catalog: Catalog, query: Query, profiles: Collection[Profile]) -> set[str]:
    """Those out of force on the day asked, unless the query names them by number or year, or asks about the past."""
    day = query.as_of or date.today()
    standings, asked = validities(catalog, profiles, day), read_asked(query.text, day)
    if asked.day or (asked.edition in ("first", "previous") and not asked.years):
        # Only among editions: a report on 2019 came out after that year.
        later = replacements(catalog, list(profiles))
        newer = {change.version for changes in later.values() for change in changes if change.version}
        editions = [profile for profile in profiles if later[profile.version] or profile.version in newer]
        if editions and not asked.day:
            return newer if asked.edition == "first" else {version for version in newer if not later.get(version)}
        if editions and asked.day:
            standings |= validities(catalog, editions, asked.day)
            return {version for version, standing in standings.items() if standing.validity in _OUT_OF_FORCE}
    if asks_about_the_past(query):
        return set()
    out = [p for p in profiles if standings[p.version].validity in _OUT_OF_FORCE or standings[p.version].replaced_by]
    named = {profile.version for profile in profiles if _is_named(profile, query.text, asked.years)}
    successors = {
        change.version
        for profile in out
        if profile.version in named
        for change in standings[profile.version].replaced_by
        if change.version
    }
    return ({profile.version for profile in out} | successors) - named


def asks_about_the_past(query: Query) -> bool:
    return CUES["earlier"].search(normalise(query.text)) is not None


def _is_named(profile: Profile, text: str, years: Collection[int]) -> bool:
    own = {code for name in profile.identifiers for code in identifiers(name)}
    return bool(own & identifiers(text)) or any(
        day and day.year in years for day in (profile.published, profile.effective)
    )
