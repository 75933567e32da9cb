"""What a curator can change: the tables of authority and expertise, and anything said about one document.

Each function returns when the stored profiles show the change.
"""

from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Connection, delete, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.graph_queue import queue_for_graph
from sourcebook.catalog.library import document_profiles
from sourcebook.catalog.tables.library import documents, profiles, unrated
from sourcebook.catalog.tables.provenance import edition_links, ratings
from sourcebook.provenance.lineage import chain
from sourcebook.provenance.rating import rate_pending
from sourcebook.provenance.ratings import Kind, Rating, entry_name, queue_concerned, reconcile_ratings
from sourcebook.provenance.trust import trust
from sourcebook.provenance.validity import validities
from sourcebook.records.base import Record
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.metadata import PRECISIONS, Metadata
from sourcebook.records.profiles import Profile, Standing, Trust


class Dossier(Record):
    """All that is known of a document's newest version."""

    profile: Profile
    overrides: Metadata
    standing: Standing
    trust: Trust


def list_ratings(catalog: Catalog) -> list[Rating]:
    rate_pending(catalog)
    with catalog.read() as connection:
        rows = connection.execute(select(ratings).order_by(ratings.c.kind, ratings.c.name))
        return [Rating.model_validate(row._asdict()) for row in rows]


def set_rating(catalog: Catalog, kind: Kind, name: str, score: float) -> Rating:
    rating = Rating(kind=kind, name=entry_name(kind, name), score=score)
    reconcile_ratings(catalog)
    with catalog.write() as connection:
        _editable(connection, kind, rating.name)
        upsert(connection, ratings, [rating.model_dump()])
        queue_concerned(connection, {(kind, rating.name)})
    rate_pending(catalog)
    return rating


def remove_rating(catalog: Catalog, kind: Kind, name: str) -> None:
    name = entry_name(kind, name)
    reconcile_ratings(catalog)
    with catalog.write() as connection:
        if not _editable(connection, kind, name):
            raise NotFoundError(f"The {kind} {name!r} has no rating. `sourcebook curate list` shows those that do.")
        connection.execute(delete(ratings).where(ratings.c.kind == kind, ratings.c.name == name))
        queue_concerned(connection, {(kind, name)})
    rate_pending(catalog)


def overrides_of(catalog: Catalog, key: str) -> Metadata:
    with catalog.read() as connection:
        return _overrides(connection, key)


def dossier(catalog: Catalog, key: str, as_of: date) -> Dossier:
    rate_pending(catalog)
    history = document_profiles(catalog, key)
    if not history:
        raise NotFoundError("No version is stored: the document was purged, refused, or is still being read.")
    newest = history[-1]
    standing = validities(catalog, [newest], as_of)[newest.version]
    return Dossier(profile=newest, overrides=overrides_of(catalog, key), standing=standing, trust=trust(newest, as_of))


def override(catalog: Catalog, key: str, values: Metadata, clear: Collection[str] = ()) -> Metadata:
    """Sets the values that are given and drops the overrides named in `clear`. Returns all that now hold."""
    if unknown := set(clear) - set(Metadata.model_fields):
        raise UsageError(f"{min(unknown)!r} cannot be cleared. These can: {', '.join(Metadata.model_fields)}.")
    with catalog.write() as connection:
        merged = _override(connection, key, values, clear)
    rate_pending(catalog)
    return merged


def override_all(catalog: Catalog, values: Mapping[str, Metadata]) -> None:
    """By key. If one is refused, none is set."""
    with catalog.write() as connection:
        for key, said in values.items():
            _override(connection, key, said, ())
    rate_pending(catalog)


def link_editions(catalog: Catalog, older: str, newer: str, *, linked: bool) -> None:
    """Says that the document with the key `newer` is the next edition of the other, or that neither is."""
    if older == newer:
        raise UsageError("Both names are those of one document.")
    new, _ = (dossier(catalog, key, date.today()).profile for key in (newer, older))
    editions = [each.key for each in chain(catalog, new)]
    if linked and older in editions[editions.index(newer) :]:
        raise UsageError("The library has these two in the other order. Name the older first, or `unlink` them first.")
    pair = {older, newer}
    with catalog.write() as connection:
        connection.execute(
            delete(edition_links).where(edition_links.c.older.in_(pair), edition_links.c.newer.in_(pair))
        )
        upsert(connection, edition_links, [{"older": older, "newer": newer, "linked": linked}])
        queue_for_graph(connection, pair)


def _override(connection: Connection, key: str, values: Metadata, clear: Collection[str]) -> Metadata:
    _check_dates(connection, key, values, clear)
    dropped = [*clear, *(field for name, field in PRECISIONS.items() if getattr(values, name) or name in clear)]
    merged = values.over(_overrides(connection, key).model_copy(update=dict.fromkeys(dropped)))
    if fault := Metadata(effective=merged.effective, expires=merged.expires).date_fault():
        raise UsageError(fault)
    stored = merged.model_dump(mode="json", exclude_none=True)
    connection.execute(update(documents).where(documents.c.key == key).values(overrides=stored))
    upsert(connection, unrated, [{"key": key}])
    return merged


def _check_dates(connection: Connection, key: str, values: Metadata, clear: Collection[str]) -> None:
    if fault := values.date_fault():
        raise UsageError(fault)
    held = connection.scalar(select(profiles.c.profile).filter_by(key=key, current=True)) or {}
    dates = values.over(Metadata.model_validate({name: held.get(name) for name in {"published", "expires"} - {*clear}}))
    if (values.published or values.expires) and (dates.expires or date.max) < (dates.published or date.min):
        raise UsageError(dates.date_fault())


def _overrides(connection: Connection, key: str) -> Metadata:
    stored = connection.scalar(
        select(documents.c.overrides).where(documents.c.key == key, documents.c.purged_at.is_(None))
    )
    if stored is None:
        raise NotFoundError(f"No document has the key {key!r}, or it was purged.")
    return Metadata.model_validate(stored)


def _editable(connection: Connection, kind: Kind, name: str) -> bool:
    """Whether the entry exists. Refuses one that belongs to sourcebook.yaml."""
    owner = connection.scalar(select(ratings.c.managed_by).where(ratings.c.kind == kind, ratings.c.name == name))
    if owner == "settings":
        raise UsageError(f"The {kind} {name!r} is rated in sourcebook.yaml; change it under trust.{kind}s there.")
    return owner is not None
