"""Erases a document from the library. Its name stays, as the mark that keeps a refresh from bringing it back."""

import glob
import io
import os
import re
import shutil
import zipfile
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import delete, func, select, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.graph_queue import queue_for_graph
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import arrivals, documents, listings, profiles, refusals, unrated, versions
from sourcebook.catalog.tables.provenance import handles
from sourcebook.crawl.git.address import copies, is_git
from sourcebook.crawl.sidecar import ENDINGS
from sourcebook.index import sync
from sourcebook.ingest.lifecycle import discard_captures
from sourcebook.parse.formats import MEMBER
from sourcebook.parse.repack import holds, without
from sourcebook.records.base import derive_id, now
from sourcebook.records.errors import RefusedError, UsageError

_EMPTY_ARCHIVE = b"PK\x05\x06" + bytes(18)


def withdraw(catalog: Catalog, key: str) -> list[str]:
    """The first half of a purge: from now on nothing can cite the document. Returns its versions."""
    with catalog.write() as connection:
        marked = update(documents).where(documents.c.key == key).values(purged_at=now(), overrides={})
        locator = connection.execute(marked.returning(documents.c.locator)).scalar_one()
        connection.execute(delete(refusals).where(refusals.c.locator == locator))
        waiting = connection.scalars(delete(arrivals).where(arrivals.c.key == key).returning(arrivals.c.capture)).all()
        queue_for_graph(connection, [key])
        connection.execute(delete(handles).where(handles.c.version.in_(select(versions.c.id).filter_by(key=key))))
        for table in (listings, unrated, profiles):
            connection.execute(delete(table).where(table.c.key == key))
        discard_captures(catalog, connection, waiting)
        return list(connection.scalars(select(versions.c.id).where(versions.c.key == key)))


def erase(catalog: Catalog, key: str) -> list[str]:
    """The second half. Returns the other documents that have the very same bytes, and so keep them stored."""
    own = versions.c.key == key
    with catalog.read() as connection:
        version_ids = connection.scalars(select(versions.c.id).where(own)).all()
        locator = connection.execute(select(documents.c.locator).where(documents.c.key == key)).scalar_one()
    sync.forget(catalog, version_ids)
    if is_git(locator):
        shutil.rmtree(copies(catalog.settings.home), ignore_errors=True)
    take_out_of_inbox(catalog.settings.inbox, locator)
    # The versions go last, so that a purge which was cut short can be run again.
    with catalog.write() as connection:
        captures = connection.scalars(delete(versions).where(own).returning(versions.c.capture)).all()
        discard_captures(catalog, connection, captures)
        sharing = select(documents.c.locator).join(versions).where(versions.c.capture.in_(captures))
        return sorted(set(connection.scalars(sharing)))


def take_out_of_inbox(inbox: Path, locator: str) -> None:
    if Path(os.path.normpath(locator)).is_relative_to(inbox):
        # Not `missing_ok`: a record's locator may be too long to be a path at all.
        for path in filter(os.path.lexists, (locator, *_metadata_files(locator))):
            Path(path).unlink()
        take_out_of_its_holder(locator)


def _metadata_files(locator: str) -> list[str]:
    """One that is named for the file's stem stays while it serves another file."""
    stem = str(Path(locator).with_suffix(""))
    beside = glob.glob(f"{glob.escape(stem)}.*") if os.path.isfile(locator) else [stem]  # noqa: PTH113, PTH207
    is_shared = any(each != locator and not each.endswith(ENDINGS) for each in beside)
    return [name + ending for name in ([locator] if is_shared else {locator, stem}) for ending in ENDINGS]


def take_out_of_its_holder(locator: str) -> None:
    """An archive, a message or a file of records in the inbox is written again without the document."""
    names = (locator[: mark.start()] for mark in re.finditer(f"{MEMBER}|#", locator))
    for name in (name for name in names if holds(name, locator) and os.path.isfile(name)):  # noqa: PTH113
        holder = Path(name)
        if (rest := _rest(data := holder.read_bytes(), name, locator)) is None:
            holder.unlink()
        elif rest != data:
            (draft := holder.with_name(f".{derive_id(name)}.part")).write_bytes(rest)
            draft.replace(holder)


@upkeep()
def without_purged(catalog: Catalog, path: Path, upload: BinaryIO) -> BinaryIO:
    """An upload that is to become this file of the inbox, less what was purged from the file before it."""
    name = str(path)
    within = documents.c.locator.startswith(name, autoescape=True) & documents.c.purged_at.isnot(None)
    with catalog.read() as connection:
        purged = connection.scalars(select(documents.c.locator).where(within)).all()
    for locator in (locator for locator in purged if holds(name, locator)):
        if (rest := _rest(upload.read(), name, locator)) is None:
            raise RefusedError(f"All that {path.name} holds was purged. Have it readmitted: purge --readmit")
        upload = io.BytesIO(rest)
    return upload


def _rest(data: bytes, name: str, locator: str) -> bytes | None:
    """None: the file holds nothing else."""
    try:
        rest = without(data, name, locator)
    except (RefusedError, zipfile.BadZipFile):  # It has been replaced by a file that cannot be opened.
        return data
    return rest if rest.strip() and rest != _EMPTY_ARCHIVE else None


def truncate_log(catalog: Catalog) -> None:
    """SQLite's write-ahead log holds pages as they were before the purge."""
    if catalog.engine.dialect.name == "sqlite":
        with catalog.read() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def readmit(catalog: Catalog, key: str) -> None:
    """Lets the next refresh of its source bring a purged document in again."""
    lifted = update(documents).where(documents.c.key == key, documents.c.purged_at.isnot(None)).values(purged_at=None)
    with catalog.write() as connection:
        locator = connection.scalar(lifted.returning(documents.c.locator))
        if locator is None:
            raise UsageError("That document was not purged.")
        # Its archive or file of records must be opened again, though that has not changed.
        holds_it = func.substr(locator, 1, func.length(listings.c.container)) == listings.c.container
        connection.execute(update(listings).where(holds_it).values(validator=None))
