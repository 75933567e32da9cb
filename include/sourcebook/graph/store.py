"""What a back end answers, and the default one: the catalog's own tables."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from sqlalchemy import ColumnElement, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.graph import edges, entities
from sourcebook.records.graph import Edge, Entity, Relation

PROJECTED = "projected"
"""The flag that Neo4j has all of the graph, but for what `unsettled` names."""


class GraphStore(Protocol):
    def entity(self, id: str) -> Entity | None: ...

    def named(self, handle: str, limit: int) -> list[Entity]:
        """The entities whose handle starts with this one, in the order of their handles."""

    def edges(self, id: str, relations: Collection[Relation]) -> list[Edge]:
        """Those to and from an entity."""

    def edges_by_id(self, ids: Collection[str]) -> list[Edge]:
        """The SUPERSEDES and EDITION_OF edges of a path."""


class CatalogStore:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def entity(self, id: str) -> Entity | None:
        return next(iter(self._entities(entities.c.id == id, 1)), None)

    def named(self, handle: str, limit: int) -> list[Entity]:
        return self._entities(entities.c.handle.startswith(handle, autoescape=True), limit)

    def edges(self, id: str, relations: Collection[Relation]) -> list[Edge]:
        return self._edges(((edges.c.subject_id == id) | (edges.c.object_id == id)) & edges.c.relation.in_(relations))

    def edges_by_id(self, ids: Collection[str]) -> list[Edge]:
        return self._edges(edges.c.id.in_(ids))

    def _entities(self, condition: ColumnElement[bool], limit: int) -> list[Entity]:
        query = select(entities.c.entity).where(condition).order_by(entities.c.handle, entities.c.id).limit(limit)
        with self._catalog.read() as connection:
            return [Entity.model_validate(entity) for entity in connection.scalars(query)]

    def _edges(self, condition: ColumnElement[bool]) -> list[Edge]:
        with self._catalog.read() as connection:
            return [edge_of(row._asdict()) for row in connection.execute(select(edges).where(condition))]


def edge_of(row: Mapping[str, Any]) -> Edge:
    return Edge.model_validate({name: row.get(name) for name in Edge.model_fields})
