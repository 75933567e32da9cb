"""Neo4j as a projection of the catalog's graph. Every node has the label Sourcebook; no other node is touched."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, get_args

import neo4j
from neo4j.exceptions import DriverError, Neo4jError
from sqlalchemy import Table, func, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.tables.graph import edges, entities
from sourcebook.graph.store import edge_of
from sourcebook.records.errors import TransientError
from sourcebook.records.graph import Edge, Entity, Relation
from sourcebook.settings.graph import GraphSettings

CONNECT_SECONDS, QUERY_SECONDS = 5, 120  # A server that is down or stuck must not hold up an ingest for long.

_SCHEMA = (
    "CREATE CONSTRAINT sourcebook_entity IF NOT EXISTS FOR (n:Sourcebook) REQUIRE n.id IS UNIQUE",
    "CREATE INDEX sourcebook_handle IF NOT EXISTS FOR (n:Sourcebook) ON (n.handle)",
    *(
        f"CREATE CONSTRAINT sourcebook_{name.lower()} IF NOT EXISTS FOR ()-[r:{name}]-() REQUIRE r.edge IS UNIQUE"
        for name in get_args(Relation)
    ),
)
_ALL_ENTITIES, _ALL_EDGES = "MATCH (x:Sourcebook)", "MATCH (:Sourcebook)-[x]->(:Sourcebook) WHERE x.edge IS NOT NULL"
# Each relation has an index of its own.
_BY_ID = {
    "entities": ["MATCH (x:Sourcebook) WHERE x.id IN $ids"],
    "edges": [f"MATCH (:Sourcebook)-[x:{name}]->(:Sourcebook) WHERE x.edge IN $ids" for name in get_args(Relation)],
}
_PUT_ENTITIES = """
    UNWIND $rows AS row
    MERGE (n:Sourcebook {id: row.id})
    WITH n, row, [label IN labels(n) WHERE label <> 'Sourcebook' AND label <> row.type] AS outdated
    REMOVE n:$(outdated)
    SET n = row, n:$(row.type)"""
# A relationship's type cannot be a parameter of MERGE, so each of the fixed relations has a statement of its own.
_PUT_EDGES = {
    relation: f"""
    UNWIND $rows AS row
    MATCH (a:Sourcebook {{id: row.subject_id}}), (b:Sourcebook {{id: row.object_id}})
    MERGE (a)-[r:{relation} {{edge: row.edge}}]->(b)
    SET r = row"""
    for relation in get_args(Relation)
}


class Neo4jStore:
    def __init__(self, session: neo4j.Session) -> None:
        self._session = session

    def entity(self, id: str) -> Entity | None:
        rows = self._run("MATCH (n:Sourcebook {id: $id}) RETURN n.entity", id=id)
        return Entity.model_validate_json(rows[0][0]) if rows else None

    def named(self, handle: str, limit: int) -> list[Entity]:
        query = """MATCH (n:Sourcebook) WHERE n.handle STARTS WITH $handle
            RETURN n.entity ORDER BY n.handle, n.id LIMIT $limit"""
        return [Entity.model_validate_json(row[0]) for row in self._run(query, handle=handle, limit=limit)]

    def edges(self, id: str, relations: Collection[Relation]) -> list[Edge]:
        query = "MATCH (:Sourcebook {id: $id})-[r]-() WHERE r.relation IN $relations RETURN properties(r)"
        return self._edges(query, id=id, relations=list(relations))

    def edges_by_id(self, ids: Collection[str]) -> list[Edge]:
        query = "MATCH ()-[r:SUPERSEDES|EDITION_OF]->() WHERE r.edge IN $ids RETURN properties(r)"
        return self._edges(query, ids=list(ids))

    def count(self, table: Table) -> int:
        return int(self._run(f"{_ALL_ENTITIES if table is entities else _ALL_EDGES} RETURN count(x)")[0][0])

    def stamps(self, table: Table, ids: Collection[str]) -> dict[str, int]:
        """Of those that it holds."""
        key = "x.id" if table is entities else "x.edge"
        found = (self._run(f"{match} RETURN {key}, x.stamp", ids=list(ids)) for match in _BY_ID[table.name])
        return {id: stamp for rows in found for id, stamp in rows}

    def differences(self, catalog: Catalog, table: Table) -> tuple[list[str], list[str]]:
        """The ids of rows that Neo4j lacks or holds in another form, and Neo4j's own ids of its surplus."""
        match, key = (_ALL_ENTITIES, "x.id") if table is entities else (_ALL_EDGES, "x.edge")
        with catalog.read() as connection:
            count, total = connection.execute(select(func.count(), func.sum(table.c.stamp))).one()
            if self._run(f"{match} RETURN count(x), sum(x.stamp)")[0] == [count, int(total or 0)]:
                return [], []
            wanted = {row.id: row.stamp for row in connection.execute(select(table.c.id, table.c.stamp))}
        held = self._run(f"{match} RETURN {key}, x.stamp, elementId(x)")
        right = {id for id, stamp, _ in held if wanted.get(id) == stamp}
        return sorted(wanted.keys() - right), [element for id, _, element in held if id not in wanted]

    def catch_up(self, catalog: Catalog) -> None:
        """Makes Neo4j equal to the catalog, from whatever state it is in."""
        present = {row[0] for row in self._run("SHOW INDEXES YIELD name")}
        for statement in _SCHEMA:
            if statement.split()[2] not in present:
                self._run(statement)
        for table, removal in (
            (entities, "MATCH (n:Sourcebook) WHERE elementId(n) IN $ids DETACH DELETE n"),
            (edges, "MATCH ()-[r]->() WHERE elementId(r) IN $ids DELETE r"),
        ):
            missing, extra = self.differences(catalog, table)
            for batch in batches(extra):
                self._run(removal, ids=batch)
            for batch in batches(missing):
                self.copy(catalog, table, batch)

    def copy(self, catalog: Catalog, table: Table, ids: Collection[str]) -> None:
        """Makes these entities or edges as the catalog has them, or deletes them. An edge needs its ends first."""
        with catalog.read() as connection:
            rows = [row._asdict() for row in connection.execute(select(table).where(table.c.id.in_(ids)))]
        if gone := sorted(set(ids) - {row["id"] for row in rows}):
            for match in _BY_ID[table.name]:
                self._run(f"{match} DETACH DELETE x", ids=gone)
        if table is entities:
            self._run(_PUT_ENTITIES, rows=[_node(row) for row in rows])
            return
        for relation in {row["relation"] for row in rows}:
            self._run(_PUT_EDGES[relation], rows=[_relationship(r) for r in rows if r["relation"] == relation])

    def _edges(self, query: str, **parameters: Any) -> list[Edge]:
        return [edge_of(found | {"id": found["edge"]}) for (found,) in self._run(query, **parameters)]

    def _run(self, query: str, **parameters: Any) -> list[list[Any]]:
        return self._session.run(neo4j.Query(query, timeout=QUERY_SECONDS), parameters).values()


@contextmanager
def connect(settings: GraphSettings) -> Iterator[Neo4jStore]:
    """Any fault of the server, within the block too, is a TransientError."""
    password = settings.neo4j_password
    try:
        with (
            neo4j.GraphDatabase.driver(
                settings.neo4j_url or "",
                auth=(settings.neo4j_user, password.get_secret_value()) if password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            ) as driver,
            driver.session(database=settings.neo4j_database) as session,
        ):
            yield Neo4jStore(session)
    except (DriverError, Neo4jError) as error:
        cause = str(error).partition("\n")[0].rstrip(":.")
        raise TransientError(f"Neo4j at {settings.neo4j_url} cannot be used: {cause}") from error


def _node(row: dict[str, Any]) -> dict[str, Any]:
    entity = Entity.model_validate(row["entity"])
    return row | {"entity": entity.model_dump_json(), "name": entity.name, "type": entity.type}


def _relationship(row: dict[str, Any]) -> dict[str, Any]:
    return {name: row[name] for name in Edge.model_fields if name != "id"} | {"edge": row["id"], "stamp": row["stamp"]}
