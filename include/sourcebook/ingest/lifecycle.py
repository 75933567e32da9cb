"""How documents leave: dropped by a source, or proven gone."""

import shutil
from collections.abc import Iterable
from contextlib import AbstractContextManager

from sqlalchemy import Connection, delete, select, update

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import arrivals, documents, listings, refusals, sources, unrated, versions
from sourcebook.crawl.git.address import copies
from sourcebook.provenance.rating import rate_pending
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError, SourcebookError, UsageError


def retire(catalog: Catalog, connection: Connection, keys: Iterable[str]) -> int:
    """Retires these documents, also those still on their way in. Returns how many had been stored."""
    retired = 0
    for batch in batches(keys):
        locators = select(documents.c.locator).where(documents.c.key.in_(batch))
        connection.execute(delete(refusals).where(refusals.c.locator.in_(locators)))
        connection.execute(delete(listings).where(listings.c.key.in_(batch)))
        waiting = connection.scalars(delete(arrivals).where(arrivals.c.key.in_(batch)).returning(arrivals.c.capture))
        discard_captures(catalog, connection, waiting.all())
        live = documents.c.retired_at.is_(None) & select(versions).where(versions.c.key == documents.c.key).exists()
        stored = connection.scalars(
            update(documents)
            .where(documents.c.key.in_(batch), live)
            .values(retired_at=now())
            .returning(documents.c.key)
        ).all()
        upsert(connection, unrated, [{"key": key} for key in stored])
        retired += len(stored)
    return retired


def retire_by_hand(catalog: Catalog, key: str, *, retired: bool) -> None:
    """Its sources go on holding it, so that it can be brought back as it is by then."""
    with catalog.write() as connection:
        row = connection.execute(select(documents).where(documents.c.key == key)).one()
        if row.purged_at:
            raise UsageError("That document was purged.")
        if not retired and not row.retired_at:
            raise UsageError("That document is not retired.")
        if not retired and not connection.scalar(select(listings.c.key).where(listings.c.key == key).limit(1)):
            retired_at = row.retired_at
        else:
            retired_at = (row.retired_at or now()) if retired else None
        connection.execute(
            update(documents).where(documents.c.key == key).values(retired_by_hand=retired, retired_at=retired_at)
        )
        upsert(connection, unrated, [{"key": key}])
    rate_pending(catalog)
    if retired_at and not retired:
        raise SourcebookError("No source holds that document any longer. It comes back when it is ingested again.")


def drop(catalog: Catalog, connection: Connection, source: str, keys: Iterable[str]) -> int:
    """Takes these documents out of one source, and retires those that no other holds. Returns their number."""
    retired = 0
    for batch in batches(keys):
        connection.execute(delete(listings).where(listings.c.source == source, listings.c.key.in_(batch)))
        shared = set(connection.scalars(select(listings.c.key).where(listings.c.key.in_(batch))))
        upsert(connection, unrated, [{"key": key} for key in shared])
        retired += retire(catalog, connection, set(batch) - shared)
    return retired


@upkeep()
def discard_captures(catalog: Catalog, connection: Connection, digests: Iterable[str]) -> None:
    """Deletes those captures that no version was read from and none waits to be."""
    for batch in batches(set(digests)):
        used = {
            digest
            for table in (versions, arrivals)
            for digest in connection.scalars(select(table.c.capture).where(table.c.capture.in_(batch)))
        }
        for digest in set(batch) - used:
            catalog.blobs.delete(digest)


def admitting(catalog: Catalog, source: str) -> AbstractContextManager[None]:
    """Held while research stores what it fetched. That does not wait for the source's refresh, which may be long."""
    return alone(catalog, "refresh", f"into {source}")


def remove_source(catalog: Catalog, name: str) -> int:
    """Removes a source, and retires the documents that no other source holds. Returns their number."""
    with alone(catalog, "refresh", name), admitting(catalog, name), catalog.write() as connection:
        if connection.scalar(select(sources.c.name).where(sources.c.name == name)) is None:
            raise NotFoundError(f"No source is named {name!r}. `sourcebook sources list` shows them.")
        if name == "inbox":
            raise UsageError("The inbox is built in. `sourcebook purge` erases a document that came through it.")
        if name in (source.name for source in catalog.settings.sources):
            raise UsageError(f"{name!r} is set in sourcebook.yaml; take it out of that file first.")
        own = select(listings.c.key).where(listings.c.source == name)
        seen = connection.scalars(own).all()
        with upkeep():  # Those that the reader cannot see go too, uncounted.
            retired = drop(catalog, connection, name, seen)
            drop(catalog, connection, name, connection.scalars(own).all())
            connection.execute(delete(sources).where(sources.c.name == name))
    shutil.rmtree(copies(catalog.settings.home, name), ignore_errors=True)
    rate_pending(catalog)
    return retired
