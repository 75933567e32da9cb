"""A library that is larger than the samples."""

import pytest
from sqlalchemy import delete, select, update
from tests.quality.test_checks import change, notices, store_of

from sourcebook.catalog.tables.graph import edges, entities
from sourcebook.catalog.tables.index import passages
from sourcebook.catalog.tables.library import versions
from sourcebook.index.rebuild import rebuild
from sourcebook.index.stores import OneOf, Point
from sourcebook.quality import inspection
from sourcebook.quality.checks import CHECKS, graph, index
from sourcebook.quality.inspection import inspect
from sourcebook.quality.repair import repair


@pytest.fixture
def library(catalog, add_records, monkeypatch):
    """Twelve versions in the order of their ids, each with a passage and an edge. A sample holds four."""
    add_records(*({**each, "id": f"n{number}"} for number, each in enumerate(notices(24)[::2])))
    for check in (index, graph):
        monkeypatch.setattr(check, "SAMPLE", 4)
    with catalog.read() as connection:
        return connection.scalars(select(versions.c.id).order_by(versions.c.id)).all()


@pytest.fixture
def run(catalog, monkeypatch):
    def run(name, **options):
        monkeypatch.setattr(inspection, "CHECKS", [check for check in CHECKS if check.name == name])
        return inspect(catalog, **options).checks[0]

    return run


def misquote(table, column):
    return lambda ids: update(table).where(table.c.version.in_(ids)).values({column: "Never said."})


def orphan(ids):
    return delete(entities).where(entities.c.id.in_(select(edges.c.object_id).where(edges.c.version.in_(ids))))


@pytest.mark.parametrize(
    ("name", "damage", "mend"),
    [
        ("index", misquote(passages, "text"), rebuild),
        ("graph", misquote(edges, "quote"), repair),
        ("graph", orphan, repair),
    ],
)
def test_checks_go_round_until_they_meet_a_fault_and_its_repair_mends_all_of_that_kind(
    catalog, library, run, name, damage, mend
):
    first = run(name)
    assert (first.passed, first.coverage.checked, first.coverage.total) == (True, 4, 12)
    change(catalog, damage([library[0], library[3], library[8]]))
    assert [run(name).passed for _ in range(3)] == [True, False, False]
    mend(catalog)
    whole = run(name, everything=True)
    assert whole.passed and str(whole.coverage).startswith("all 12 ")


def test_a_fault_that_only_a_check_of_everything_found_keeps_failing(catalog, library, run):
    change(catalog, misquote(passages, "text")(library[-1:]))
    assert [run("index", everything=whole).passed for whole in (False, True, False)] == [True, False, False]


def test_the_totals_show_lost_and_stray_points_outside_the_sample(catalog, library, run):
    with store_of(catalog) as store:
        store.upsert([Point(1, {1: 1.0}, None, {"version": "none"})])
    assert run("index").faults == ("Points with no passage in the catalog: 1.",)
    with store_of(catalog) as store:
        store.delete([OneOf("version", library[:3])])
    assert run("index").faults == ("Passages missing from the index: 2 of 12.",)
    assert len(run("index", everything=True).faults) == 2


def test_every_document_has_its_turn_and_all_can_be_read_at_once(catalog, library, run):
    seen = [{row["subject"] for row in run("parsing").rows} for _ in range(2)]
    assert ([len(each) for each in seen], set.union(*seen)) == ([10, 10], set(library))
    change(catalog, update(versions).values(content_hash="0"))
    assert [len(run("parsing", everything=whole).rows) for whole in (True, False)] == [12, 12]
