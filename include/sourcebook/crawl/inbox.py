"""The home's `inbox/`: a file is read once it is fully written, and taking it out again retires nothing."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import psutil
from sqlalchemy import select

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.tables.crawl import crawled_pages
from sourcebook.catalog.tables.library import refreshes
from sourcebook.crawl.files import Known, Listing, read_listing
from sourcebook.crawl.folders import list_folder
from sourcebook.records.base import derive_id, now
from sourcebook.records.findings import Finding
from sourcebook.records.sources import Source
from sourcebook.settings import Settings

# Files known to be closed, by path and stamp, so that a poll looks through the processes only after a change.
_closed: set[tuple[str, str]] = set()


def inbox_source(settings: Settings) -> Source:
    return Source(name="inbox", target=str(settings.inbox), kind="inbox", every=None)


def visit_inbox(catalog: Catalog, source: Source, known: Known) -> Iterator[Finding]:
    listing = _list(catalog.settings)
    yield from read_listing(catalog.settings, source, listing, known)
    row = {"source": source.name, "url": "inbox/", "validator": _stamp(source, listing) or "", "links": {}}
    with catalog.write_beside("crawl") as connection:
        upsert(connection, crawled_pages, [{**row, "checked_at": now()}])


def inbox_stamp(settings: Settings) -> str | None:
    """Changes when the fully written files do, and is None without any. Cheap enough to poll."""
    return _stamp(inbox_source(settings), _list(settings))


def inbox_is_waiting(catalog: Catalog) -> bool:
    """Whether the fully written files differ from those that the last finished visit saw."""
    if not (stamp := inbox_stamp(catalog.settings)):
        return False
    finished = select(refreshes).where(
        refreshes.c.source == "inbox", refreshes.c.finished_at >= crawled_pages.c.checked_at
    )
    seen = select(crawled_pages.c.validator).where(crawled_pages.c.source == "inbox", finished.exists())
    with catalog.read() as connection:
        return bool(connection.scalar(seen) != stamp)


def _stamp(source: Source, listing: Listing) -> str | None:
    ready = [path for path in sorted(listing.files) if not listing.passed_over(source, path)]
    return derive_id(*((path, listing.validator(source, path)) for path in ready)) if ready else None


def list_inbox(settings: Settings) -> Listing:
    settings.inbox.mkdir(parents=True, exist_ok=True)
    real = settings.inbox.resolve()
    # Whoever may drop files must not be able to publish the rest of the disk through a link.
    return list_folder(settings.inbox, settings.home, lambda path: Path(os.path.realpath(path)).is_relative_to(real))


def _list(settings: Settings) -> Listing:
    listing = list_inbox(settings)
    _closed.intersection_update((path, file.stamp) for path, file in listing.files.items())
    fresh = {path: file for path, file in listing.files.items() if (path, file.stamp) not in _closed}
    rested = [path for path in fresh if _has_rested(Path(path), settings.crawl.settle)]
    writing = open_for_writing() if rested else set()
    _closed.update((path, fresh[path].stamp) for path in rested if os.path.realpath(path) not in writing)
    for path, file in fresh.items():
        listing.files[path] = replace(file, ready=(path, file.stamp) in _closed)
    return listing


def _has_rested(path: Path, seconds: float) -> bool:
    try:
        # The change time, since a copy may carry an old modification time; abs, since a share's clock may be ahead.
        return abs(time.time() - path.stat().st_ctime) >= seconds
    except OSError:
        return False


def open_for_writing() -> set[str]:
    """A stalled download rests too. Only Linux tells the mode; elsewhere resting has to do."""
    opened = (file for process in psutil.process_iter(["open_files"]) for file in process.info["open_files"] or ())
    return {file.path for file in opened if getattr(file, "mode", "r") != "r"}
