"""The trust stage: works out each version's profile from its text, its metadata, its sources and the curator."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.claims import drain
from sourcebook.catalog.graph_queue import queue_for_graph
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import retag
from sourcebook.catalog.tables.library import documents, listings, profiles, sightings, sources, unrated, versions
from sourcebook.catalog.tables.provenance import handles, proposals, references
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.facts.description import describe
from sourcebook.provenance.filings import as_amendments
from sourcebook.provenance.identifiers import Mention, find_identifiers, handle
from sourcebook.provenance.naming import GIVEN, LOCAL, handles_of, issuer, lookup
from sourcebook.provenance.ratings import Entry, authority_of, expertise_of, host, load_scores, reconcile_ratings
from sourcebook.provenance.references import Reference
from sourcebook.provenance.timeline import with_periods
from sourcebook.provenance.trust import TIER_AUTHORITY
from sourcebook.records.base import derive_id, now
from sourcebook.records.metadata import Metadata
from sourcebook.records.profiles import Profile
from sourcebook.records.progress import Progress, quiet

_BATCH = 100


@dataclass(frozen=True)
class _Inputs:
    """All that can change about a batch of documents."""

    scores: dict[Entry, float]
    versions: list[Row[Any]]
    from_sources: dict[str, Metadata]


@upkeep()
def rate_pending(catalog: Catalog, progress: Progress = quiet) -> None:
    reconcile_ratings(catalog)
    with catalog.read() as connection:
        total = connection.scalar(select(func.count()).select_from(unrated)) or 0
    done = count(_BATCH, _BATCH)

    def work(keys: list[str]) -> None:
        _rate(catalog, keys)
        progress("Rating", min(next(done), total), total)

    drain(catalog, "rate", select(unrated.c.key), work, _BATCH)


def _rate(catalog: Catalog, keys: list[str]) -> None:
    rated: dict[str, list[Profile]] = defaultdict(list)
    stated: dict[str, list[Reference]] = {}
    with catalog.read() as connection:
        inputs = _inputs(connection, keys)
        for row in inputs.versions:
            profile, stated[row.id] = _profile(connection, row, inputs)
            rated[row.key].append(profile)
    finished = [profile for history in rated.values() for profile in with_periods(history)]
    with catalog.write_beside("library") as connection:
        # Texts are read outside the lock. If anything was edited meanwhile, the batch stays pending.
        if _inputs(connection, keys) == inputs:
            _store(connection, keys, finished, stated)


def _inputs(connection: Connection, keys: list[str]) -> _Inputs:
    stored = (
        select(versions.c.id, versions.c.key, versions.c.content_hash, versions.c.fetched_at)
        .add_columns(sightings.c.given, sightings.c.origin, documents.c.name, documents.c.overrides)
        .add_columns(documents.c.retired_at)
        .select_from(versions.join(sightings).join(documents))
        .where(versions.c.key.in_(keys), documents.c.purged_at.is_(None))
        .order_by(versions.c.key, versions.c.number)
    )
    holders = defaultdict(list)
    listed = select(listings.c.key, sources.c.definition).join(sources).where(listings.c.key.in_(keys))
    for key, definition in connection.execute(listed):
        holders[key].append(definition)
    # A document that no source holds any longer keeps the tier and tags that it had.
    orphans = select(profiles.c.key, profiles.c.profile).where(profiles.c.key.in_(set(keys) - set(holders)))
    for key, profile in connection.execute(orphans):
        holders[key].append(profile)
    from_sources = {
        key: Metadata(
            tier=max(
                {h.get("tier", "unrated") for h in held} - {"unrated"}, key=TIER_AUTHORITY.__getitem__, default=None
            ),
            tags=tuple(sorted({tag for holder in held for tag in holder.get("tags", ())})),
        )
        for key, held in holders.items()
    }
    return _Inputs(load_scores(connection), list(connection.execute(stored)), from_sources)


def _profile(connection: Connection, row: Row[Any], inputs: _Inputs) -> tuple[Profile, list[Reference]]:
    text, layout = connection.execute(
        select(versions.c.text, versions.c.layout).where(versions.c.id == row.id)
    ).first() or ("", {})
    given, overrides = Metadata.model_validate(row.given), Metadata.model_validate(row.overrides)
    from_sources = inputs.from_sources.get(row.key, Metadata())
    proposed = connection.execute(select(proposals.c.said, proposals.c.words).where(proposals.c.version == row.id))
    by_model = [(Metadata.model_validate(said), words) for said, words in proposed]
    said, described, stated = describe(text, layout, row.name, overrides, given.over(from_sources), by_model)
    stated = _with_given(stated, said)
    if given.replaces and overrides.replaces is None and CUES["amended_filing"].search(given.title or ""):
        stated = as_amendments(stated, text)
    url = said.url or (row.name if host(row.name) else None)
    tier = said.tier or "unrated"
    by_domain = None if overrides.tier else authority_of(inputs.scores, row.name, url)
    tags = overrides.tags if overrides.tags is not None else (*(given.tags or ()), *(from_sources.tags or ()))
    profile = Profile(
        **said.model_dump(include={"title", "author", "publisher", "published", "effective", "expires", "status"}),
        **described._asdict(),
        **{
            relation: tuple(dict.fromkeys(r.target.name for r in stated if r.relation == relation))
            for relation in ("replaces", "replaced_by", "amends")
        },
        version=row.id,
        key=row.key,
        document=row.name,
        content_hash=row.content_hash,
        fetched_at=row.fetched_at,
        url=url,
        commit=given.commit,
        file=given.file,
        language=layout.get("language"),
        tier=tier,
        tags=tuple(dict.fromkeys(tags)),
        origin=row.origin,
        authority=next(score for score in (said.authority, by_domain, TIER_AUTHORITY[tier]) if score is not None),
        expertise=expertise_of(inputs.scores, said.author) if said.expertise is None else said.expertise,
        removed_on=row.retired_at and row.retired_at.astimezone().date(),
    )
    return profile, stated


def _with_given(stated: list[Reference], known: Metadata) -> list[Reference]:
    """Replacements from metadata or from the curator stand in for those read from the text."""
    for relation in ("replaces", "replaced_by"):
        if (names := getattr(known, relation)) is not None:
            read = {handle(r.target.name): r for r in stated if r.relation == relation}
            stated = [r for r in stated if r.relation != relation]
            for target in (Mention(name, GIVEN) for written in names for name in _names_in(written)):
                stated.append(replace(read.get(handle(target.name), Reference(relation, target)), target=target))
    return stated


def _names_in(written: str) -> list[str]:
    """The identifiers of a value that is only a list of them. Any other value is one name, commas and all."""
    found = find_identifiers(written)
    gaps = zip([0, *(m.end for m in found)], [*(m.start for m in found), None], strict=True)
    is_list = found and all(CUES["between_names"].fullmatch(written[start:end]) for start, end in gaps)
    return [mention.name for mention in found] if is_list else [written]


def _store(connection: Connection, keys: list[str], rated: list[Profile], stated: dict[str, list[Reference]]) -> None:
    stamps = {
        row.version: row.stamp
        for row in connection.execute(select(profiles.c.version, profiles.c.stamp).where(profiles.c.key.in_(keys)))
    }
    rows = [_row(profile) for profile in rated]
    queue_for_graph(connection, keys)
    upsert(connection, profiles, [row for row in rows if row["stamp"] != stamps.get(row["version"])])
    for batch in batches(stamps.keys() - stated.keys()):
        connection.execute(delete(profiles).where(profiles.c.version.in_(batch)))
    for batch in batches(stamps):
        for table in (handles, references):
            connection.execute(delete(table).where(table.c.version.in_(batch)))
    upsert(connection, handles, [{"handle": name, "version": p.version} for p in rated for name in handles_of(p)])
    named_rows = [
        {
            "version": profile.version,
            "number": number,
            "issuer": issuer(profile),
            "name": reference.target.name,
            "kind": LOCAL if reference.target.local and reference.target.kind == "Document" else reference.target.kind,
            "handle": lookup(reference.target.name),
            **{name: getattr(reference, name) for name in ("relation", "clauses", "since", "start", "end")},
        }
        for profile in rated
        for number, reference in enumerate(stated[profile.version])
    ]
    upsert(connection, references, named_rows)
    retag(connection, keys)
    connection.execute(delete(unrated).where(unrated.c.key.in_(keys)))


def _row(profile: Profile) -> dict[str, Any]:
    return {
        **profile.model_dump(include={"version", "key", "current", "tier", "publisher", "title", "published"}),
        "profile": profile.model_dump(mode="json"),
        "stamp": derive_id(profile.model_dump_json()),
        "changed_at": now(),
    }
