"""Draws the edges whose other end is looked up in the library: what a document replaces or amends, and its editions."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from sqlalchemy import Row, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import load_profiles, version_text
from sourcebook.catalog.tables.graph import edges, graphed
from sourcebook.catalog.tables.library import profiles
from sourcebook.catalog.tables.provenance import handles, references
from sourcebook.graph.changes import edges_where, finishing, mark, replace_edges
from sourcebook.graph.cues import CUES
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.editions import edition_edges, editions_under
from sourcebook.graph.extraction import with_heading
from sourcebook.graph.nodes import DECLARED, EdgeRow, as_settled, document_node, edge_row, node_of
from sourcebook.provenance.dating import REPORTING_TIERS
from sourcebook.provenance.identifiers import Mention, find_identifiers
from sourcebook.provenance.naming import GIVEN, means
from sourcebook.provenance.references import DATED, TITLE
from sourcebook.records.graph import DOCUMENT, Relation
from sourcebook.records.profiles import Profile


def follow_handles(catalog: Catalog, _: Dictionary, names: list[str]) -> None:
    """Finds the versions that name a document by one of these handles, or that may be editions under it."""
    with catalog.read() as connection:
        naming = connection.scalars(select(references.c.version).where(references.c.handle.in_(names))).all()
        editions = editions_under(connection, names)
    with finishing(catalog, "handle", names) as connection:
        mark(connection, "named", (*naming, *editions))


def draw_named(catalog: Catalog, dictionary: Dictionary, version_ids: list[str]) -> None:
    with catalog.read() as connection:
        read = list(connection.scalars(select(graphed.c.version).where(graphed.c.version.in_(version_ids))))
        before = {row["id"]: row for row in edges_where(connection, edges.c.version.in_(read), edges.c.named)}
    rows: dict[str, EdgeRow] = {}
    for row in _named_edges(catalog, dictionary, read):
        rows.setdefault(row["id"], row)
    implied = list(edition_edges(catalog, dictionary, read))
    with catalog.read() as connection:
        rivals = (edges.c.relation == "SUPERSEDES", ~edges.c.implied)
        subjects = batches({row["subject_id"] for row in implied})
        stored = [row for some in subjects for row in edges_where(connection, edges.c.subject_id.in_(some), *rivals)]
        # A sentence about two other documents has such an id only while its version waits to be read again.
        ids = batches({*rows, *(row["id"] for row in implied)})
        taken = {row["id"] for some in ids for row in edges_where(connection, edges.c.id.in_(some), ~edges.c.named)}
    stating = (*rows.values(), *(row for row in stored if row["id"] not in before))
    stated = {(row["subject_id"], row["object_id"]) for row in stating if row["relation"] == "SUPERSEDES"}
    rows |= {row["id"]: row for row in implied if (row["subject_id"], row["object_id"]) not in stated}
    with finishing(catalog, "named", version_ids) as connection:
        replace_edges(connection, before.values(), (as_settled(rows[id], before) for id in rows.keys() - taken))


def _named_edges(catalog: Catalog, dictionary: Dictionary, version_ids: list[str]) -> Iterator[EdgeRow]:
    """What documents say that they replace, are replaced by or amend. A title may mean one that came in later."""
    by_version, bearers = defaultdict(list), defaultdict(list)
    with catalog.read() as connection:
        said = select(references).where(references.c.version.in_(version_ids))
        named = sorted(connection.execute(said), key=lambda row: row.number)
        for row in named:
            by_version[row.version].append(row)
        for batch in batches({row.handle for row in named if row.kind != DATED}):
            query = select(handles).join(graphed, graphed.c.version == handles.c.version)
            for handle, version in connection.execute(query.where(handles.c.handle.in_(batch))):
                bearers[handle].append(version)
        for some in batches({date.fromisoformat(row.name) for row in named if row.kind == DATED}):
            dated = select(profiles.c.published, profiles.c.version).where(profiles.c.published.in_(some))
            for day, version in connection.execute(dated.where(profiles.c.current)):
                bearers[day.isoformat()].append(version)
    known = load_profiles(catalog, (*by_version, *(version for held in bearers.values() for version in held)))
    for version, rows in by_version.items():
        speaker = known.get(version)
        # A news story that says "X is repealed" is not X's next version.
        if speaker is None or (speaker.tier in REPORTING_TIERS and not speaker.identifiers):
            continue
        text, own = version_text(catalog, version), document_node(speaker, dictionary)
        for row in rows:
            if row.relation == "replaces" and CUES["reported_repeal"].match(text[row.start : row.end]):
                continue
            likely = sorted(bearers[row.name if row.kind == DATED else row.handle])
            meant = [known[v] for v in likely if v in known and _is_meant(row, speaker, known[v])]
            others = [document_node(profile, dictionary) for profile in meant]
            beside_number = any(other.start == row.start and other.kind not in (TITLE, DATED) for other in rows)
            if not others and not (row.kind in (TITLE, DATED) and beside_number):
                mention = next(iter(find_identifiers(row.name)), Mention(row.name, DOCUMENT, local=True))
                others = [node_of(mention, speaker)]
            is_header = "\n" in text[row.start - 1 : row.start] and not text[row.start : row.end].endswith((".", "。"))
            span = with_heading((row.start, row.end)) if is_header else (row.start, row.end)
            for other in (other for other in others if other.id != own.id):
                subject, object = (other, own) if row.relation == "replaced_by" else (own, other)
                relation: Relation = "AMENDS" if row.relation == "amends" else "SUPERSEDES"
                yield edge_row(subject, relation, object, speaker, text, span, DECLARED) | {"named": True}


def _is_meant(row: Row[Any], speaker: Profile, other: Profile) -> bool:
    is_later = speaker.published and other.published and other.published > speaker.published
    reuses_name = is_later and row.kind != GIVEN and row.relation != "replaced_by" and row.name not in other.identifiers
    return means(row.name, row.kind, speaker, other) and not reuses_name
