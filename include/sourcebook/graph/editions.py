"""Replacements that no text states: the next edition under the same title, and what a curator has linked."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sqlalchemy import Connection, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.tables.graph import edges
from sourcebook.catalog.tables.library import profiles
from sourcebook.catalog.tables.provenance import edition_links, handles
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.nodes import DECLARED, EdgeRow, Node, document_node, edge_row
from sourcebook.provenance.editions import MOST_EDITIONS, Editions, edition_name
from sourcebook.records.profiles import Profile


def edition_edges(catalog: Catalog, dictionary: Dictionary, version_ids: Collection[str]) -> Iterator[EdgeRow]:
    """From each of these versions to the editions that it follows."""
    keys = select(profiles.c.key).where(profiles.c.version.in_(version_ids))
    linked = profiles.c.key.in_(select(edition_links.c.older).where(edition_links.c.newer.in_(keys)))
    with catalog.read() as connection:
        borne = connection.scalars(select(handles.c.handle).where(handles.c.version.in_(version_ids)))
        works = _bearers(connection, borne).values()
        likely = [version for held in works if 1 < len(held) <= MOST_EDITIONS for version in held]
        likely += connection.scalars(select(profiles.c.version).where(linked))
    held = sorted((p for p in load_profiles(catalog, likely).values() if p.current), key=lambda p: p.version)
    editions = Editions(catalog, held)
    for older in held:
        for newer in (newer for newer in editions.next_after(older) if newer.version in version_ids):
            subject, object = _node(newer, dictionary), _node(older, dictionary)
            if newer.current and subject.id != object.id and not _share_a_number(newer, older):
                row = edge_row(subject, "SUPERSEDES", object, newer, "", (0, 0), DECLARED)
                yield row | {"named": True, "implied": True}


def editions_under(connection: Connection, names: Iterable[str]) -> list[str]:
    """The versions whose editions can change when a document takes or loses one of these handles."""
    found: list[str] = []
    for work, held in _bearers(connection, names).items():
        if len(held) <= MOST_EDITIONS:
            found += held
        else:  # They are no editions now, but some may have been.
            drawn = select(edges).where(edges.c.version == handles.c.version, edges.c.named).exists()
            found += connection.scalars(select(handles.c.version).where(handles.c.handle == work, drawn))
    return found


def linked_with(connection: Connection, keys: Collection[str]) -> set[str]:
    """These documents, and those that a curator has linked to them or unlinked from them."""
    own = edition_links.c.older.in_(keys) | edition_links.c.newer.in_(keys)
    return {*keys, *(key for row in connection.execute(select(edition_links).where(own)) for key in row[:2])}


def kept_apart(catalog: Catalog, keys: Iterable[str]) -> set[frozenset[str]]:
    """The keys of each pair that a curator has unlinked, among these documents."""
    query = select(edition_links.c.older, edition_links.c.newer).where(~edition_links.c.linked)
    with catalog.read() as connection:
        pairs = (connection.execute(query.where(edition_links.c.older.in_(batch))) for batch in batches(keys))
        return {frozenset(pair) for some in pairs for pair in some}


def _bearers(connection: Connection, names: Iterable[str]) -> dict[str, list[str]]:
    """The versions under those of these handles that name a work."""
    found: dict[str, list[str]] = {}
    for batch in batches({name for name in names if name.startswith("=")}):
        for work, version in connection.execute(select(handles).where(handles.c.handle.in_(batch))):
            found.setdefault(work, []).append(version)
    return found


def _share_a_number(a: Profile, b: Profile) -> bool:
    """The editions of a standard are joined through that number."""
    return bool(a.work and b.work and a.work.kind == "numbered" and a.work.name == b.work.name)


def _node(profile: Profile, dictionary: Dictionary) -> Node:
    """Editions bear one title, so a hop between two names each with its year."""
    node = document_node(profile, dictionary)
    return replace(node, name=edition_name(profile)) if node.name == profile.title else node
