"""Reads the graph from its back end, and checks each edge against the catalog."""

import logging
import re
from collections.abc import Callable, Collection
from datetime import date
from functools import cache
from typing import TypeVar, get_args

from sqlalchemy import select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import find_document, load_profiles
from sourcebook.catalog.readers import note
from sourcebook.catalog.restrictions import hidden_tags
from sourcebook.catalog.tables.graph import entities, graphed
from sourcebook.catalog.tables.library import profiles
from sourcebook.graph.changes import is_copied
from sourcebook.graph.dictionary import load_dictionary
from sourcebook.graph.names import company
from sourcebook.graph.nodes import entity_id
from sourcebook.graph.store import CatalogStore, GraphStore
from sourcebook.graph.successions import SUCCESSION, Path, latest_paths, successor_finder
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.errors import NotFoundError, TransientError, UsageError
from sourcebook.records.graph import COMPANY, Edge, Entity, Neighbourhood, Relation
from sourcebook.records.profiles import Profile

T = TypeVar("T")
RELATIONS: tuple[Relation, ...] = get_args(Relation)
NAMESAKES = 20

log = logging.getLogger(__name__)


class Graph:
    """Only edges from current versions that `admits` lets through are seen, and nothing published after `as_of`."""

    def __init__(self, catalog: Catalog, store: GraphStore, admits: Callable[[Profile], bool], as_of: date) -> None:
        self._catalog, self._store, self._admits, self._as_of = catalog, store, admits, as_of
        self.dictionary = load_dictionary(catalog)
        self.entity = cache(store.entity)

    def find(self, name: str) -> list[Entity]:
        """By any spelling or alias, by the first words of a company's name, or by a document's path or URL."""
        numbered = [m.name for m in find_identifiers(name.upper()) if m.end - m.start == len(name.strip())]
        for spelling in (company(name, self.dictionary).name, name, *numbered):
            handle = entity_id(spelling)
            found = self._store.named(handle, NAMESAKES) if handle else []
            exact = [entity for entity in found if entity_id(entity.name) == handle]
            begun = [e for e in found if e.type == COMPANY and _begins_with(e.name, spelling)]
            if exact or len(begun) == 1:
                return exact or begun
        return self.document(name, exactly=True)

    def edges(self, entity: Entity, *relations: Relation) -> list[Edge]:
        found = self._checked(self._store.edges(entity.id, relations or RELATIONS))
        return sorted(found, key=lambda e: (RELATIONS.index(e.relation), -e.confidence, e.subject, e.object, e.id))

    def latest(self, entity: Entity) -> list[Path]:
        """The way to each end of its chain of replacements, the latest end first."""
        ids = {id for path in entity.paths for id in path}
        hops = {edge.id: edge for edge in self._checked(self._store.edges_by_id(ids))} if ids else {}
        if hops.keys() == ids:
            return [tuple(hops[id] for id in path) for path in entity.paths]
        # A hop of the stored path is withdrawn or out of sight, so the chain is walked afresh.
        successors = successor_finder(lambda id: self._checked(self._store.edges(id, SUCCESSION)), self.entity)
        return latest_paths(entity, successors)

    def _checked(self, edges: Collection[Edge]) -> list[Edge]:
        speakers = load_profiles(self._catalog, (edge.version for edge in edges))
        self._note_the_documents_named(edges)
        admitted = {v for v, p in speakers.items() if p.current and self._admits(p) and self._existed(p)}
        return [
            edge
            for edge in edges
            if edge.version in admitted
            and (edge.relation not in SUCCESSION or self._existed(self.entity(edge.subject_id)))
        ]

    def _note_the_documents_named(self, edges: Collection[Edge]) -> None:
        """A replacement bears the names of both documents, though only one speaks."""
        ends = {end for e in edges if e.relation in ("SUPERSEDES", "AMENDS") for end in (e.subject_id, e.object_id)}
        for batch in batches(ends):
            with self._catalog.read() as connection:
                note(connection.scalars(select(graphed.c.version).where(graphed.c.entity.in_(batch))))

    def _existed(self, thing: Profile | Entity | None) -> bool:
        return thing is None or (thing.published or date.min) <= self._as_of

    def document(self, name: str, *, exactly: bool = False) -> list[Entity]:
        try:
            key = find_document(self._catalog, name, exactly=exactly)
        except NotFoundError:
            return []
        query = select(graphed.c.entity).join(profiles, profiles.c.version == graphed.c.version)
        with self._catalog.read() as connection:
            ids = connection.scalars(query.where(profiles.c.key == key)).all()
        return [entity for id in ids if (entity := self.entity(id))]


def with_graph(
    catalog: Catalog, read: Callable[[Graph], T], admits: Callable[[Profile], bool] = bool, as_of: date = date.max
) -> T:
    """Reads from Neo4j where that is set and has caught up, and otherwise from the catalog, which can hide things."""
    if catalog.settings.graph.neo4j_url and not hidden_tags(catalog):
        from sourcebook.graph.neo4j import connect

        with catalog.read() as connection:
            caught_up = is_copied(connection)
            sample = connection.scalar(select(entities.c.id).limit(1))
        try:
            with connect(catalog.settings.graph) as store:
                if caught_up and sample and store.entity(sample):  # The database may have been emptied since.
                    return read(Graph(catalog, store, admits, as_of))
        except TransientError as error:
            log.warning("%s. The catalog answers for it.", error)
    return read(Graph(catalog, CatalogStore(catalog), admits, as_of))


def neighbourhood(catalog: Catalog, name: str) -> Neighbourhood:
    """All that the graph knows by this name. Where several publishers use it, the edges of each are shown."""
    if not entity_id(name):
        raise UsageError('Name an entity, such as "PEP 241" or a company.')

    def read(graph: Graph) -> Neighbourhood:
        found = graph.find(name) or graph.document(name)
        if not found:
            return Neighbourhood(entity=name)
        paths = _of_one_chain(found, [graph.latest(entity) for entity in found])
        return Neighbourhood(
            entity=found[0].name,
            type=found[0].type,
            latest=paths[0][-1].subject if paths else None,
            path=paths[0] if paths else (),
            other_ends=[path[-1].subject for path in paths[1:]],
            edges=list({edge.id: edge for entity in found for edge in graph.edges(entity)}.values()),
        )

    return with_graph(catalog, read)


def _of_one_chain(found: list[Entity], paths: list[list[Path]]) -> list[Path]:
    """The paths from the first edition. Namesakes that are not editions of one work have no latest in common."""
    for entity, own in zip(found, paths, strict=True):
        if {entity.id, *(hop.subject_id for path in own for hop in path)} >= {each.id for each in found}:
            return own
    return []


def _begins_with(name: str, words: str) -> bool:
    return re.match(rf"{re.escape(words.strip())}(?![a-z])", name, re.IGNORECASE) is not None
