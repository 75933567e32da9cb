"""Compares a generation with the catalog, point by point: all of it, or a stretch. It changes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, func, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.rotation import stretch
from sourcebook.catalog.tables.index import indexed, passages
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.index.filters import payload
from sourcebook.index.generations import Generation, State, find, held, is_in_place
from sourcebook.index.projection import passage_id
from sourcebook.index.stores import MissingStoreError, OneOf, Points
from sourcebook.records.base import Record
from sourcebook.records.profiles import Profile

_VERSIONS_AT_ONCE, _TEXTS_AT_ONCE = 500, 50
_IS_LEVEL = (indexed.c.version == profiles.c.version) & (indexed.c.stamp == profiles.c.stamp)
_KINDS = ("missing", "stray", "stale", "without_vectors", "misquoted")


class Comparison(Record):
    """The lists hold passage ids. Work that is pending is no fault."""

    passages: int = 0
    points: int = 0
    written: int = 0
    """The passages that must have a point. These three count the whole generation."""
    compared: int = 0
    resume: str = ""
    """Where the next stretch starts: at the first version with a fault, or else after this one."""
    missing: tuple[str, ...] = ()
    """Marked as written, but with no point."""
    stray: tuple[str, ...] = ()
    """Points with no passage."""
    stale: tuple[str, ...] = ()
    """Points whose filter fields differ from their version's profile."""
    without_vectors: tuple[str, ...] = ()
    misquoted: tuple[str, ...] = ()
    """Passages whose text is not their span of the version."""

    def counts(self) -> dict[str, int]:
        """Of each kind of fault. The totals can show that there are more than a stretch holds."""
        totals = {"missing": self.written - self.points, "stray": self.points - self.passages}
        return {kind: max(len(getattr(self, kind)), totals.get(kind, 0)) for kind in _KINDS}

    def faults(self) -> list[str]:
        named = {
            "missing": "passages missing from the index",
            "stray": "points with no passage in the catalog",
            "stale": "points with wrong tags, tier or dates",
            "without_vectors": "points that lost their vectors",
            "misquoted": "passages that differ from their version's text",
        }
        return [f"{named[kind]}: {count}" for kind, count in self.counts().items() if count]


def compare(catalog: Catalog, state: State = "live", start: str = "", most: int | None = None) -> Comparison:
    """With `most`, only whole versions from `start` on, until they hold that many passages.

    Writers to the generation wait meanwhile, so a difference is never a batch in flight.
    """
    while generation := find(catalog, state):
        with held(catalog, generation) as fresh:
            if fresh and fresh.state == state:
                return _compare(catalog, fresh, start, most)
    return Comparison()


def _compare(catalog: Catalog, generation: Generation, start: str, most: int | None) -> Comparison:
    own = select(indexed.c.version).where(indexed.c.generation == generation.id)
    every = select(func.count()).where(passages.c.generation == generation.id)
    with catalog.read() as connection:
        pending = every.where(passages.c.version.in_(own.where(~select(profiles).where(_IS_LEVEL).exists())))
        # In one statement, since a purge deletes passages without waiting.
        total, unsure = connection.execute(select(every.scalar_subquery(), pending.scalar_subquery())).one()
        parts = select(passages.c.version).where(passages.c.generation == generation.id)
        chosen = stretch(connection, own, start, most).holding(connection, parts, most)
    found: dict[str, dict[str, str]] = {kind: {} for kind in _KINDS}
    compared = met = 0
    for batch in batches(chosen.ids, _VERSIONS_AT_ONCE):
        points = {}
        with _opened(catalog, generation) as store:  # For each batch, so that searches get their turn.
            if store:
                points = {passage_id(id): rest for id, *rest in store.inventory([OneOf("version", batch)])}
        with catalog.read() as connection:
            compared, met = compared + _judge(connection, generation, batch, points, found), met + len(points)
    faulty = {version for kind in found.values() for version in kind.values()}
    with _opened(catalog, generation) as store:
        count = store.count() if store else 0
        if store and most is None and count > met:  # Some name no version of the catalog's.
            ids = (passage_id(id) for id, _, _ in store.inventory())
            found["stray"] = dict.fromkeys(_unknown(catalog, generation, ids), "")
    return Comparison.model_validate(
        {"passages": total, "points": count, "written": total - unsure, "compared": compared}
        | {"resume": chosen.resume(faulty)}
        | {kind: sorted(ids) for kind, ids in found.items()}
    )


@contextmanager
def _opened(catalog: Catalog, generation: Generation) -> Iterator[Points | None]:
    with ExitStack() as stack:
        store = None
        with suppress(MissingStoreError):
            if is_in_place(catalog, generation):
                store = stack.enter_context(generation.points(catalog.settings).open())
        yield store


def _judge(
    connection: Connection,
    generation: Generation,
    version_ids: list[str],
    points: dict[str, list[Any]],
    found: dict[str, dict[str, str]],
) -> int:
    """Adds each faulty passage's id and version to `found`. Returns how many passages there were."""
    level = (
        select(profiles.c.version, profiles.c.profile)
        .join(indexed, _IS_LEVEL)
        .where(indexed.c.generation == generation.id, indexed.c.version.in_(version_ids))
    )
    expected = {row.version: payload(Profile.model_validate(row.profile)) for row in connection.execute(level)}
    listed = select(*passages.c["id", "version", "embedded", "start", "end", "text"])
    known = set()
    for batch in batches(version_ids, _TEXTS_AT_ONCE):
        stored = connection.execute(select(versions.c.id, versions.c.text).where(versions.c.id.in_(batch)))
        texts = {row.id: row.text for row in stored}
        own = listed.where(passages.c.generation == generation.id, passages.c.version.in_(batch))
        for row in connection.execute(own):
            known.add(row.id)
            if row.version in expected and row.version in texts:
                fields, dense = points.get(row.id, (expected[row.version], True))
                holds = {
                    "missing": row.id not in points,
                    "stale": fields != expected[row.version],
                    "without_vectors": row.embedded and not dense,
                    "misquoted": texts[row.version][row.start : row.end] != row.text,
                }
                for kind in (kind for kind in holds if holds[kind]):
                    found[kind][row.id] = row.version
    found["stray"] |= {id: points[id][0]["version"] for id in points.keys() - known}
    return len(known)


def _unknown(catalog: Catalog, generation: Generation, ids: Iterable[str]) -> Iterator[str]:
    own = select(passages.c.id).where(passages.c.generation == generation.id)
    with catalog.read() as connection:
        for batch in batches(ids):
            yield from set(batch) - set(connection.scalars(own.where(passages.c.id.in_(batch))))
