"""The library as a list: each document with its facts, its standing and its neighbours among the editions."""

from collections import defaultdict
from datetime import date
from typing import Literal, get_args

from pydantic import Field
from sqlalchemy import select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import read_profile
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.provenance.identifiers import handle
from sourcebook.provenance.lineage import replacements
from sourcebook.provenance.rating import rate_pending
from sourcebook.provenance.validity import validities
from sourcebook.records.base import Record
from sourcebook.records.metadata import PRECISIONS, Precision, Status, Tier
from sourcebook.records.profiles import Basis, Profile, Validity, as_given
from sourcebook.records.sources import Words

FactName = Literal["title", "authors", "identifier", "published", "effective"]
_BATCH = 500


class Wanted(Record):
    """Within each filter, any value matches."""

    text: str = ""
    """In the title, the authors, the identifier or the name."""
    tags: Words = ()
    tiers: tuple[Tier, ...] = ()
    validities: tuple[Validity, ...] = ()
    missing: tuple[FactName, ...] = ()
    retired: bool = False
    """The retired documents, in place of the others."""
    as_of: date = Field(default_factory=date.today)


class Document(Record):
    document: str
    title: str | None
    authors: tuple[str, ...]
    identifier: str | None
    publisher: str | None
    published: str | None
    """A day, a month or a year, in ISO 8601."""
    effective: date | None
    effective_precision: Precision
    expires: date | None
    expires_precision: Precision
    status: Status | None
    validity: Validity
    replaces: tuple[str, ...]
    replaced_by: tuple[str, ...]
    """The `document` of each edition in the library that comes directly before or after it."""
    tier: Tier
    tags: tuple[str, ...]
    missing: tuple[FactName, ...]
    basis: dict[str, Basis]
    """Where each fact comes from, with the words that it was read from."""
    version: str
    key: str

    def as_given(self, name: str) -> object:
        """Any fact by its name, and a date no more precisely than it is known."""
        value = getattr(self, name)
        return as_given(value, getattr(self, PRECISIONS[name])) if isinstance(value, date) else value


def list_library(catalog: Catalog, wanted: Wanted) -> list[Document]:
    """In the order of their names."""
    rate_pending(catalog)
    query = select(profiles.c.key, profiles.c.profile).join(versions).order_by(versions.c.number)
    with catalog.read() as connection:
        newest = {row.key: row.profile for row in connection.execute(query)}
    held = sorted(map(read_profile, newest.values()), key=lambda profile: profile.document)
    live = {profile.version: profile for profile in held if profile.current}
    later, earlier = defaultdict(list), defaultdict(list)
    for batch in batches(live.values(), _BATCH):
        for version, changes in replacements(catalog, batch).items():
            for other in dict.fromkeys(change.version for change in changes if change.version in live):
                later[version].append(live[str(other)].document)
                earlier[other].append(live[version].document)
    listed = []
    for batch in batches((profile for profile in held if _fits(profile, wanted)), _BATCH):
        standings = validities(catalog, batch, wanted.as_of)
        listed += [
            Document(
                **profile.model_dump(
                    include=set(Document.model_fields) - {"published", "effective", "status", "replaces", "replaced_by"}
                ),
                status="retracted" if standings[profile.version].retracted else profile.status,
                identifier=profile.identifier,
                published=profile.published_as_given,
                effective=standings[profile.version].effective,
                validity=standings[profile.version].validity,
                replaces=tuple(earlier[profile.version]),
                replaced_by=tuple(later[profile.version]),
                missing=missing_facts(profile),
            )
            for profile in batch
        ]
    return [each for each in listed if not wanted.validities or each.validity in wanted.validities]


def missing_facts(profile: Profile) -> tuple[FactName, ...]:
    return tuple(name for name in get_args(FactName) if not getattr(profile, name))


def _fits(profile: Profile, wanted: Wanted) -> bool:
    names = (profile.title, profile.author, profile.identifier, profile.document)
    return (
        profile.current != wanted.retired
        and (not wanted.text or any(handle(wanted.text) in handle(name or "") for name in names))
        and (not wanted.tags or not set(wanted.tags).isdisjoint(profile.tags))
        and (not wanted.tiers or profile.tier in wanted.tiers)
        and (not wanted.missing or not set(wanted.missing).isdisjoint(missing_facts(profile)))
    )
