"""Brings a generation level with the catalog: BM25 first, which takes moments, and then the vectors."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, select, update

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.claims import drain
from sourcebook.catalog.library import is_empty
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.index import generations, indexed, passages
from sourcebook.catalog.tables.library import profiles
from sourcebook.index import projection, vectors
from sourcebook.index.generations import Generation, drop, find, find_or_start, is_in_place, outdated, writing
from sourcebook.index.stores import MissingStoreError, OneOf
from sourcebook.records.base import now
from sourcebook.records.progress import Progress, quiet

_VERSIONS = 1000  # In a batch. Each batch opens the shard once.
_FINGERPRINTS = 500
_BETWEEN_SAVES = 50  # Passages; what a kill can cost, and the step of the progress bar.

log = logging.getLogger(__name__)


@upkeep()
def index_pending(catalog: Catalog, progress: Progress = quiet) -> None:
    """Makes every version that can be cited findable by its words. Fills a deleted index again."""
    _on_live(catalog, lambda generation: index_into(catalog, generation, progress))
    if (live := find(catalog, "live")) and (changes := outdated(catalog.settings, live)):
        log.warning("The index keeps its old settings until `sourcebook rebuild` has run: %s.", ", ".join(changes))


@upkeep()
def embed_pending(catalog: Catalog, progress: Progress = quiet) -> int:
    """Gives every passage its vectors. Returns how many the model had to read."""
    return _on_live(catalog, lambda generation: embed_into(catalog, generation, progress))


def unindexed(catalog: Catalog) -> int:
    """How many versions the live index lacks, or holds with an older profile."""
    generation = find(catalog, "live")
    return _count(catalog, _behind(generation) if generation else select(profiles.c.version))


def unembedded(catalog: Catalog) -> int:
    """How many passages of the live index can be found by their words only."""
    generation = find(catalog, "live")
    return _count(catalog, _without_vectors(generation)) if generation else 0


def forget(catalog: Catalog, version_ids: Collection[str]) -> None:
    """Erases these versions' passages, vectors and points from every generation. Call it outside any transaction."""
    if replaced := find(catalog, "replaced"):
        drop(catalog, replaced)
    # In this order, a swap in between cannot hide a generation.
    for generation in filter(None, (find(catalog, "building"), find(catalog, "live"))):
        with writing(catalog, generation) as fresh, suppress(MissingStoreError):
            if fresh and version_ids:
                fresh.points(catalog.settings).erase([OneOf("version", list(version_ids))])
    with catalog.write() as connection:
        for batch in batches(version_ids):
            connection.execute(delete(indexed).where(indexed.c.version.in_(batch)))
        vectors.discard_unused(connection)


def index_into(catalog: Catalog, generation: Generation, progress: Progress = quiet) -> int:
    if not is_in_place(catalog, generation):
        with writing(catalog, generation):
            pass
    citable = select(profiles.c.version).where(profiles.c.version == indexed.c.version).exists()
    gone = select(indexed.c.version).where(indexed.c.generation == generation.id, ~citable, _in_use(generation))
    total, done = _count(catalog, _behind(generation)), 0

    def work(batch: list[str]) -> None:
        nonlocal done
        progress("Indexing", min(done, total), total)
        done += projection.write_versions(catalog, generation, batch)
        if done < total:  # Not after the last batch: a search may be waiting for that one.
            projection.optimise(catalog, generation)
        progress("Indexing", min(done, total), total)

    drain(catalog, f"index {generation.id}", _behind(generation), work, _VERSIONS)
    drain(catalog, f"index {generation.id}", gone, lambda b: projection.remove_versions(catalog, generation, b), 500)
    own = generations.c.id == generation.id
    if _count(catalog, select(generations).where(own, ~generations.c.whole)):
        with writing(catalog, generation) as fresh:
            unwritten = select(indexed).where(indexed.c.generation == generation.id, indexed.c.stamp.is_(None))
            if fresh and not _count(catalog, unwritten):
                with catalog.write_beside("index") as connection:
                    connection.execute(update(generations).where(own).values(whole=True))
    return done


def embed_into(catalog: Catalog, generation: Generation, progress: Progress = quiet) -> int:
    pending = _without_vectors(generation)
    total, done, read = _count(catalog, pending.distinct()), 0, 0

    def work(fingerprints: list[str]) -> None:
        nonlocal done, read
        new = set(fingerprints) - set(vectors.cached(catalog, generation.recipe, fingerprints))
        texts = select(passages.c.fingerprint, passages.c.heading, passages.c.text).distinct()
        with catalog.read() as connection:
            rows = connection.execute(texts.where(passages.c.fingerprint.in_(new))).all()
        done += len(fingerprints) - len(rows)
        for batch in batches(rows, _BETWEEN_SAVES):
            progress("Embedding", min(done, total), total)
            found = generation.embedder(catalog.settings).embed_passages([(row.heading, row.text) for row in batch])
            vectors.remember(catalog, {row.fingerprint: own for row, own in zip(batch, found, strict=True)})
            done, read = done + len(batch), read + len(batch)
        projection.write_vectors(catalog, generation, fingerprints)
        projection.optimise(catalog, generation)
        progress("Embedding", min(done, total), total)

    drain(catalog, f"embed {generation.id}", pending, work, _FINGERPRINTS)
    if not total:
        projection.optimise(catalog, generation)  # For points that came with cached vectors.
    if generation.built_at is None and generation.state == "live":
        with catalog.write_beside("index") as connection:
            connection.execute(update(generations).where(generations.c.id == generation.id).values(built_at=now()))
    return read


def _behind(generation: Generation) -> Select[Any]:
    """The versions that the generation lacks, or holds with an older profile."""
    level = select(indexed.c.version).where(
        indexed.c.generation == generation.id,
        indexed.c.version == profiles.c.version,
        indexed.c.stamp == profiles.c.stamp,
    )
    return select(profiles.c.version).where(~level.exists(), _in_use(generation))


def _on_live(catalog: Catalog, step: Callable[[Generation], int]) -> int:
    """Repeats the step if a rebuild swapped generations, or the store was deleted, while it ran."""
    if find(catalog, "live") is None and is_empty(catalog):
        return 0
    total = 0
    while True:
        before = find_or_start(catalog, "live")
        with suppress(MissingStoreError):
            total += step(before)
            after = find_or_start(catalog, "live")
            if after.id == before.id and after.whole and is_in_place(catalog, after):
                return total
        with suppress(MissingStoreError):
            index_into(catalog, find_or_start(catalog, "live"))


def _without_vectors(generation: Generation) -> Select[Any]:
    own = passages.c.generation == generation.id
    return select(passages.c.fingerprint).where(own, ~passages.c.embedded, _in_use(generation))


def _in_use(generation: Generation) -> ColumnElement[bool]:
    """Nothing is pending for a generation that a rebuild has replaced."""
    return select(generations.c.id).where(generations.c.id == generation.id, generations.c.state != "replaced").exists()


def _count(catalog: Catalog, query: Select[Any]) -> int:
    with catalog.read() as connection:
        return connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()
