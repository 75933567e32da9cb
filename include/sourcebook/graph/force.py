"""Weighs what documents claim: whether a replacement binds, an edition was issued, a joint development is confirmed."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from itertools import combinations

from sqlalchemy import select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.tables.graph import edges, graphed, hops
from sourcebook.graph.changes import CHANGING, ENDS, edges_where, finishing, mark, replace_edges
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.editions import kept_apart
from sourcebook.graph.names import company
from sourcebook.graph.nodes import CONFIRMED, ONE_SIDED, EdgeRow, entity_id
from sourcebook.graph.relations import JOINT
from sourcebook.provenance.naming import AUTHORITY_GAP, has_the_say, may_change
from sourcebook.provenance.ratings import host
from sourcebook.provenance.status import was_adopted
from sourcebook.provenance.trust import TIER_AUTHORITY
from sourcebook.records.metadata import UNADOPTED
from sourcebook.records.profiles import Profile

CONFIRMS_WITHIN = timedelta(days=30)
CREDIBLE = TIER_AUTHORITY["unrated"] - AUTHORITY_GAP  # To be believed about documents that the library does not hold.


def held_as(catalog: Catalog, ids: Iterable[str]) -> dict[str, Profile]:
    """The document that each of these entities is. Of several, such as a draft and its final text, the strongest."""
    with catalog.read() as connection:
        own = {
            row.version: row.entity
            for batch in batches(ids)
            for row in connection.execute(select(graphed).where(graphed.c.entity.in_(batch)))
        }
    found = load_profiles(catalog, own).values()
    ranked = sorted(found, key=lambda profile: (profile.authority, profile.status not in UNADOPTED, profile.version))
    return {own[profile.version]: profile for profile in ranked}


def follow_held(catalog: Catalog, _: Dictionary, ids: list[str]) -> None:
    """Finds what was judged by the documents that these entities are."""
    claims = select(edges.c.version).where(edges.c.relation.in_(CHANGING))
    with catalog.read() as connection:
        speakers = [version for end in ENDS for version in connection.scalars(claims.where(edges.c[end].in_(ids)))]
    with finishing(catalog, "held", ids) as connection:
        mark(connection, "binding", speakers)
        mark(connection, "issued", ids)
        mark(connection, "entity", ids)


def judge_replacements(catalog: Catalog, _: Dictionary, version_ids: list[str]) -> None:
    with catalog.read() as connection:
        rows = edges_where(connection, edges.c.version.in_(version_ids), edges.c.relation.in_(CHANGING))
    held = held_as(catalog, {row[end] for row in rows for end in ENDS})
    speakers = load_profiles(catalog, (row["version"] for row in rows))
    apart = kept_apart(catalog, {profile.key for profile in held.values()})

    def binds(row: EdgeRow) -> bool:
        keys = frozenset(held[row[end]].key for end in ENDS if row[end] in held)
        is_denied = row["relation"] == "SUPERSEDES" and keys in apart
        return not is_denied and row["version"] in speakers and _binds(row, speakers[row["version"]], held)

    judged = [row | {"binding": binds(row)} for row in rows]
    with finishing(catalog, "binding", version_ids) as connection:
        replace_edges(connection, rows, judged)


def judge_editions(catalog: Catalog, _: Dictionary, ids: list[str]) -> None:
    """That a text mentions an edition does not show that it was ever issued. Holding it does, or a replacement."""
    of_a_standard = edges.c.relation == "EDITION_OF"
    editions = select(hops.c.subject_id).where(hops.c.subject_id.in_(ids), hops.c.relation == "EDITION_OF")
    with catalog.read() as connection:
        known = set(connection.scalars(editions))
        replacing = select(edges).join(hops, hops.c.edge == edges.c.id).where(hops.c.relation == "SUPERSEDES")
        found = [row for end in ENDS for row in connection.execute(replacing.where(hops.c[end].in_(known)))]
    issued = held_as(catalog, known).keys() | {end for r in found if r.binding for end in (r.subject_id, r.object_id)}
    with finishing(catalog, "issued", ids) as connection:
        for some, binding in ((known & issued, True), (known - issued, False)):
            wrong = edges_where(
                connection, edges.c.subject_id.in_(some), of_a_standard, edges.c.binding == (not binding)
            )
            replace_edges(connection, wrong, (row | {"binding": binding} for row in wrong))


def confirm(catalog: Catalog, dictionary: Dictionary, partners: list[str]) -> None:
    joint = (edges.c.relation == "DEVELOPED_BY", edges.c.kind == JOINT)
    with catalog.read() as connection:
        own = edges_where(connection, edges.c.object_id.in_(partners), *joint)
        claims = {(row["version"], row["subject_id"]) for row in own}
        rows = [
            row
            for batch in batches({version for version, _ in claims})
            for row in edges_where(connection, edges.c.version.in_(batch), *joint)
            if (row["version"], row["subject_id"]) in claims
        ]
    speakers = load_profiles(catalog, (version for version, _ in claims))
    weighed = [dict(row) for row in rows]
    _weigh([row for row in weighed if row["version"] in speakers], speakers, dictionary)
    with finishing(catalog, "joint", partners) as connection:
        replace_edges(connection, rows, weighed)


def _binds(row: EdgeRow, speaker: Profile, held: dict[str, Profile]) -> bool:
    older, newer = held.get(row["object_id"]), held.get(row["subject_id"])
    if not (may_change(speaker, older) if older else speaker.authority >= CREDIBLE):
        return False
    is_own_word = newer is not None and newer.version == speaker.version and "replaces" not in speaker.basis
    if older and is_own_word and not has_the_say(speaker, older):
        return False
    speaks_of_itself = older is not None and older.version == speaker.version
    if newer is None or newer.status not in UNADOPTED:
        return speaks_of_itself or speaker.status not in UNADOPTED
    # The chain runs through a document that was in force and then withdrawn, but cannot end there.
    return was_adopted(newer) or (newer.status == "withdrawn" and speaks_of_itself)


def _weigh(rows: list[EdgeRow], speakers: dict[str, Profile], dictionary: Dictionary) -> None:
    """A joint development is confirmed where two of its partners each claim it in a source of their own."""
    claims: dict[tuple[str, str], list[EdgeRow]] = defaultdict(list)
    for row in rows:
        row["confidence"] = ONE_SIDED
        claims[row["version"], row["subject_id"]].append(row)
    by_partners = defaultdict(list)
    for (version, thing), claim in claims.items():
        speaker = speakers[version]
        voices = {row["object_id"] for row in claim if _is_own_source(speaker, row["object"], dictionary)}
        if voices and speaker.published:
            by_partners[frozenset(row["object_id"] for row in claim)].append((thing, voices, speaker.published, claim))
    for told in by_partners.values():
        for (a, ours, day, first), (b, theirs, other_day, second) in combinations(told, 2):
            if (a in b or b in a) and ours.isdisjoint(theirs) and abs(day - other_day) <= CONFIRMS_WITHIN:
                for row in (*first, *second):
                    row["confidence"] = CONFIRMED


def _is_own_source(speaker: Profile, name: str, dictionary: Dictionary) -> bool:
    term, site = dictionary.term(name), host(speaker.url) or ""
    if term and any(f".{site}".endswith(f".{host(f'//{domain}')}") for domain in term.domains):
        return True
    return bool(speaker.publisher) and entity_id(company(speaker.publisher or "", dictionary).name) == entity_id(name)
