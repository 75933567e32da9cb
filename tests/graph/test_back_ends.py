"""One contract, which the catalog's tables and a real Neo4j both keep."""

import logging

import neo4j
import pytest
from tests.airflow_home import free_port
from tests.graph.collection import RECORDS, configured, record
from tests.graph.drift import Drift, drift
from tests.graph.neo4j_server import neo4j_server
from tests.graph.test_settling import wander
from tests.provenance.shelving import profile_of, shelve

from sourcebook.catalog.library import version_text
from sourcebook.graph import queries
from sourcebook.graph.neo4j import Neo4jStore
from sourcebook.graph.queries import neighbourhood
from sourcebook.graph.sync import graph_pending, rebuild
from sourcebook.orchestration.purge import purge
from sourcebook.quality.checks import graph as check
from sourcebook.quality.checks.check import Look
from sourcebook.records.errors import TransientError


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with neo4j_server(tmp_path_factory.mktemp("neo4j")) as (url, password):
        yield {"neo4j_url": url, "neo4j_password": password}


@pytest.fixture
def cypher(server):
    with neo4j.GraphDatabase.driver(server["neo4j_url"], auth=("neo4j", server["neo4j_password"])) as driver:
        driver.execute_query("MATCH (n) DETACH DELETE n")
        yield lambda query: [row.values() for row in driver.execute_query(query).records]


@pytest.fixture(params=["catalog", "neo4j"])
def library(request, home, monkeypatch):
    if request.param == "catalog":
        return configured(home)
    request.getfixturevalue("cypher")
    monkeypatch.setattr(queries, "CatalogStore", None)  # So that no answer can come from the fallback.
    return configured(home, **request.getfixturevalue("server"))


def draw(catalog, *records):
    shelve(catalog, *records)
    graph_pending(catalog)


def relations(catalog, name):
    return {(edge.subject, edge.relation, edge.object) for edge in neighbourhood(catalog, name).edges}


def rfc(number, year, *headers):
    return {"id": f"rfc{number}", "text": "\n".join((f"RFC: {number}", f"Date: {year}-01-01", *headers, "", "Text."))}


def test_entities_are_found_by_any_name_and_every_edge_has_its_quote(library):
    draw(library, *RECORDS)
    patents = {("US 11222333", "DEVELOPED_BY", "Norvale Cells"), ("CN 112233445", "DEVELOPED_BY", "Norvale Cells")}
    for name in ("norvale cells, Inc.", "北谷电池", "Norvale"):
        assert patents <= relations(library, name)
    assert neighbourhood(library, "锂").type == "Material"
    assert ("US 11222333", "MENTIONS", "lithium") in relations(library, "Li")
    assert ("CN 112233445", "CITES", "GB/T 99001-2016") in relations(library, "gb/t99001—2016")
    assert ("PowerBrick 9", "COMPLIES_WITH", "IEC 69901:2024") in relations(library, "PowerBrick 9")
    assert relations(library, "UL 9901") == {("PowerBrick 9 data sheet", "CITES", "UL 9901")}
    for name in ("Norvale Cells", "IEC 69901:2015", "sheet"):
        for edge in neighbourhood(library, name).edges:
            assert edge.quote and version_text(library, edge.version)[edge.start : edge.end] == edge.quote
    assert neighbourhood(library, "Nobody").type is None


def test_editions_are_distinct_and_a_draft_is_never_the_latest(library):
    draw(library, *RECORDS)
    oldest = neighbourhood(library, "IEC 69901:2015")
    assert [hop.subject for hop in oldest.path] == ["IEC 69901:2019", "IEC 69901:2024"]
    assert ("IEC 69901:2015", "EDITION_OF", "IEC 69901") in relations(library, "IEC 69901")
    assert neighbourhood(library, "IEC 69901").latest == "IEC 69901:2024"
    newest = neighbourhood(library, "IEC 69901:2024")
    assert newest.latest is None
    assert [(edge.subject, edge.relation) for edge in newest.edges if not edge.binding] == [
        ("IEC 69901:2026", "SUPERSEDES")
    ]


def test_latest_survives_forks_cycles_and_withdrawn_proposals(library):
    draw(
        library,
        rfc(1, 2001, "Obsoleted-By: 2, 3"),
        rfc(2, 2002),
        rfc(3, 2003),
        rfc(4, 2004, "Obsoletes: 3", "Status: Withdrawn"),
        rfc(11, 2001, "Obsoletes: 13"),
        rfc(12, 2002, "Obsoletes: 11"),
        rfc(13, 2003, "Obsoletes: 12"),
        record("post", "A post", "2020-01-01", "RFC 99 replaces RFC 3.", tier="social"),
    )
    fork = neighbourhood(library, "RFC 1")
    assert (fork.latest, fork.other_ends) == ("RFC 3", ("RFC 2",))
    assert [neighbourhood(library, f"RFC {n}").latest for n in (11, 12, 13)] == ["RFC 13", "RFC 13", None]


def test_retiring_a_document_withdraws_its_edges_at_once(library):
    draw(library, *RECORDS)
    shelve(library, *(each for each in RECORDS if each["id"] != "iec24"))
    assert drift(library) == Drift(withdrawn=1)
    for _ in ("before the graph has run", "and after"):
        assert neighbourhood(library, "IEC 69901:2015").latest == "IEC 69901:2019"
        graph_pending(library)
    assert drift(library) == Drift()


def test_a_title_leads_to_a_document_that_comes_in_later(library):
    new = record("new", "Quay rules", "2025-01-01", "These rules replace the Mooring Rules.", publisher="Port")
    old = record("old", "Mooring rules", "2020-01-01", "Tie up.", publisher="Port")
    draw(library, new)
    draw(library, new, old)
    assert neighbourhood(library, "old").latest == "Quay rules"


def test_the_chain_stays_whole_while_documents_are_read_again(home):
    library, seen = configured(home), []
    draw(library, *RECORDS)
    rebuild(library, lambda *_: seen.append(neighbourhood(library, "IEC 69901:2015").latest))
    assert seen == ["IEC 69901:2024"]


def test_drawing_again_changes_nothing_and_source_text_stays_text(library):
    title = "x'}) DETACH DELETE n // `$rows` 100%_"
    draw(library, *RECORDS, record("odd", title, "2025-01-01", "See RFC 1."))
    before = neighbourhood(library, "Norvale Cells")
    rebuild(library)
    assert neighbourhood(library, "Norvale Cells") == before
    assert relations(library, title) == {(title, "CITES", "RFC 1")}
    assert drift(library) == Drift()


def test_neo4j_catches_up_after_it_was_down(home, server, cypher, caplog):
    down = configured(home, neo4j_url=f"bolt://127.0.0.1:{free_port()}")
    with caplog.at_level(logging.WARNING):
        draw(down, *RECORDS)
    assert "cannot be used" in caplog.text
    assert neighbourhood(down, "IEC 69901:2015").latest == "IEC 69901:2024"
    with pytest.raises(TransientError, match="Unauthorized"):
        drift(configured(home, **server | {"neo4j_password": "mistaken"}))

    up = configured(home, **server)
    assert drift(up).missing > 0
    graph_pending(up)
    assert drift(up) == Drift()
    walk = "MATCH (:Company {name: 'Norvale Cells'})<-[:DEVELOPED_BY]-(:Patent)-[:CITES]->(s:Standard) RETURN s.name"
    assert sorted(cypher(walk)) == [["GB/T 99001-2016"], ["IEC 69901:2015"]]


def test_neo4j_is_mended_and_other_data_in_it_is_left_alone(home, server, cypher):
    library = configured(home, **server)
    draw(library, *RECORDS)
    cypher("MATCH (n:Company) DETACH DELETE n")
    cypher("CREATE (:Sourcebook {id: 'stray', stamp: 1}), (:Theirs)-[:CITES]->(:Theirs)")
    assert drift(library).extra == 1
    rebuild(library)
    assert drift(library) == Drift()
    assert cypher("MATCH (:Theirs)-[r]->() RETURN count(r)") == [[1]]
    with pytest.raises(neo4j.exceptions.ConstraintError):
        cypher("CREATE (:Sourcebook {id: 'norvalecells'})")


def test_neo4j_is_sent_only_what_changed_unless_it_was_emptied(home, server, cypher, monkeypatch):
    library = configured(home, **server)
    changes = wander(library, seed=2, rounds=8)
    next(changes)
    with monkeypatch.context() as patch:
        patch.delattr(Neo4jStore, "catch_up")
        assert {drift(library) for _ in changes} == {Drift()}
    cypher("MATCH (n) DETACH DELETE n")
    graph_pending(library)
    assert drift(library) == Drift()


def test_the_check_counts_all_of_neo4j_and_compares_its_sample(home, server, cypher, monkeypatch):
    def found(start="", everything=False):
        (row,), _, seen = check.GRAPH.measure(library, Look([], start, everything))
        return row["missing"], row["extra"], seen.resume

    library = configured(home, **server)
    draw(library, *RECORDS)
    monkeypatch.setattr(check, "SAMPLE", 1)
    assert found()[:2] == found(everything=True)[:2] == (0, 0)
    ((last,),) = cypher("MATCH ()-[r]->() RETURN max(r.version)")
    cypher(f"MATCH ()-[r {{version: '{last}'}}]->() WITH r LIMIT 1 SET r.stamp = 0")
    assert found()[:2] == (0, 0)
    assert found(last) == found(everything=True) == (1, 0, last)
    cypher(f"MATCH ()-[r {{version: '{last}', stamp: 0}}]->() DELETE r CREATE (:Sourcebook {{id: 'stray'}})")
    assert found()[:2] == found(last)[:2] == (1, 1)


def test_a_purge_reaches_neo4j(home, server, cypher):
    library = configured(home, **server)
    draw(library, *RECORDS)
    traces = "MATCH (n)-[r]-() WHERE r.quote CONTAINS 'PowerBrick' OR n.name CONTAINS 'PowerBrick' RETURN count(r) > 0"
    assert cypher(traces) == [[True]]
    purge(library, profile_of(library, "sheet").key)
    assert cypher(traces) == [[False]]
    assert cypher("MATCH (n) WHERE n.name CONTAINS 'PowerBrick' RETURN n") == []
