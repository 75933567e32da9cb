"""Writes a batch of versions or vectors into a generation: first rows, then points, then the mark that it is done."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, select, update

from sourcebook.catalog import Catalog, as_many_as_fit, upsert
from sourcebook.catalog.tables.index import indexed, name_terms, passages
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.index import filters, names, vectors
from sourcebook.index.abbreviations import Abbreviations
from sourcebook.index.generations import Generation, writing
from sourcebook.index.passages import Passage, cut, lead_ins
from sourcebook.index.stores import OneOf, Point
from sourcebook.index.terms import passage_vector
from sourcebook.records.base import derive_id
from sourcebook.records.parsed import ParsedDocument
from sourcebook.records.profiles import Profile

_BATCH_CHARACTERS = 3_000_000  # Bounds memory.
_LONGEST_HEADING = 600  # In characters, for each of its parts: a passage must outweigh them.


def point_id(passage: str) -> int:
    return int(passage, 16)


def passage_id(point: int) -> str:
    return f"{point:016x}"


def write_versions(catalog: Catalog, generation: Generation, version_ids: list[str]) -> int:
    """Makes as many of them as fit in memory searchable, with the vectors that are cached. Returns how many."""
    sizes = select(versions.c.id, func.length(versions.c.text)).where(versions.c.id.in_(version_ids))
    with catalog.read() as connection:
        batch = as_many_as_fit(connection.execute(sizes), _BATCH_CHARACTERS)
        standing = connection.execute(select(profiles.c.profile, profiles.c.stamp).where(profiles.c.version.in_(batch)))
        stamped = [(Profile.model_validate(row.profile), row.stamp) for row in standing]
    spans = _passages_of(catalog, generation, batch)
    rows, points, named = [], [], []
    for profile, _ in stamped:
        own, payload, label = spans[profile.version], filters.payload(profile), names.label(profile)
        defined = Abbreviations("\n".join([profile.title or "", *(passage.text for passage in own)]))
        for passage, lead_in in zip(own, lead_ins(own), strict=True):
            rows.append(row := _row(generation, profile, passage, lead_in))
            read = f"{row['heading']}\n{passage.text}"
            row["abbreviations"] = defined.unsaid(read)
            sparse = passage_vector(f"{label}\n{read}", row["abbreviations"])
            points.append(Point(point_id(row["id"]), sparse, None, payload))
        if len(own) >= names.LONG_DOCUMENT:
            found = names.terms_naming(profile, "\n".join(passage.text for passage in own[: names.LONG_DOCUMENT]))
            place = {"generation": generation.id, "version": profile.version}
            named += [{**place, "term": term, "weight": weight} for term, weight in found.items()]

    with writing(catalog, generation) as fresh:
        if fresh is None:
            return 0
        dense = vectors.cached(catalog, fresh.recipe, (row["fingerprint"] for row in rows))
        with catalog.write_beside("index") as connection:
            # A purge may have come between; nothing of such a version may be written again.
            alive = set(connection.scalars(select(profiles.c.version).where(profiles.c.version.in_(batch))))
            marks = [
                {"generation": fresh.id, "version": p.version, "stamp": s} for p, s in stamped if p.version in alive
            ]
            upsert(connection, indexed, [{**mark, "stamp": None} for mark in marks])
            kept = [{**row, "embedded": row["fingerprint"] in dense} for row in rows if row["version"] in alive]
            upsert(connection, passages, kept)
            connection.execute(
                delete(name_terms).where(name_terms.c.generation == fresh.id, name_terms.c.version.in_(batch))
            )
            upsert(connection, name_terms, [row for row in named if row["version"] in alive])
        with fresh.points(catalog.settings).open() as store:
            pairs = zip(points, rows, strict=True)
            store.upsert(
                [p._replace(dense=dense.get(row["fingerprint"])) for p, row in pairs if row["version"] in alive]
            )
        if marks:
            with catalog.write_beside("index") as connection:
                done = update(indexed).where(indexed.c.generation == fresh.id, indexed.c.version == bindparam("which"))
                connection.execute(done, [{"which": mark["version"], "stamp": mark["stamp"]} for mark in marks])
    return len(batch)


def remove_versions(catalog: Catalog, generation: Generation, version_ids: list[str]) -> None:
    own = (indexed.c.generation == generation.id) & indexed.c.version.in_(version_ids)
    with writing(catalog, generation) as fresh:
        if fresh:
            with catalog.write_beside("index") as connection:
                connection.execute(update(indexed).where(own).values(stamp=None))
            with fresh.points(catalog.settings).open() as store:
                store.delete([OneOf("version", version_ids)])
            with catalog.write_beside("index") as connection:
                connection.execute(delete(indexed).where(own))


def write_vectors(catalog: Catalog, generation: Generation, fingerprints: list[str]) -> None:
    """Gives the passages with these fingerprints their cached vectors."""
    with writing(catalog, generation) as fresh:
        if fresh is None:
            return
        dense = vectors.cached(catalog, fresh.recipe, fingerprints)
        waiting = (passages.c.generation == fresh.id, ~passages.c.embedded, passages.c.fingerprint.in_(dense))
        with catalog.read() as connection:
            rows = connection.execute(select(passages.c.id, passages.c.fingerprint).where(*waiting)).all()
        with fresh.points(catalog.settings).open() as store:
            store.add_dense({point_id(row.id): dense[row.fingerprint] for row in rows})
        with catalog.write_beside("index") as connection:
            connection.execute(update(passages).where(*waiting).values(embedded=True))


def optimise(catalog: Catalog, generation: Generation) -> None:
    with writing(catalog, generation) as fresh:
        if fresh:
            fresh.points(catalog.settings).optimise()


def _as_passage(row: Row[Any]) -> Passage:
    return Passage(*(getattr(row, name) for name in Passage._fields))


def _passages_of(catalog: Catalog, generation: Generation, version_ids: list[str]) -> dict[str, list[Passage]]:
    """A generation cuts a version once: a new tag or title changes no span."""
    found: dict[str, list[Passage]] = defaultdict(list)
    own = select(passages).where(passages.c.generation == generation.id, passages.c.version.in_(version_ids))
    with catalog.read() as connection:
        for row in connection.execute(own.order_by(passages.c.version, passages.c.start)):
            found[row.version].append(_as_passage(row))
        uncut = versions.c.id.in_(set(version_ids) - set(found))
        stored = connection.execute(select(versions.c.id, versions.c.text, versions.c.layout).where(uncut)).all()
    recipe = generation.recipe
    embed = generation.embedder(catalog.settings).embed if stored and recipe.splitting == "semantic" else None
    for row in stored:
        document = ParsedDocument.model_validate({**row.layout, "text": row.text, "tables": ()})
        found[row.id] = cut(document, recipe.passage_tokens, embed)
    return found


def _row(generation: Generation, profile: Profile, passage: Passage, lead_in: str) -> dict[str, Any]:
    title = profile.title or ""
    section = passage.section.removeprefix(f"{title} > ")
    parts = dict.fromkeys((title, section, lead_in, passage.context))
    heading = "\n".join(part[:_LONGEST_HEADING] for part in parts if part)
    return {
        **passage._asdict(),
        "generation": generation.id,
        "id": derive_id(profile.version, passage.start, passage.end)[:16],
        "version": profile.version,
        "heading": heading,
        "fingerprint": vectors.fingerprint(generation.recipe, heading, passage.text),
    }
