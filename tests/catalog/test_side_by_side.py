"""On PostgreSQL, writers in different lanes do not wait for each other, and the library is none the worse."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, text, update
from tests.graph.collection import RECORDS, record
from tests.graph.test_settling import RULES, drawn

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import list_documents
from sourcebook.catalog.restrictions import restrict
from sourcebook.catalog.tables.access import document_tags
from sourcebook.catalog.tables.index import passages
from sourcebook.catalog.tables.library import arrivals, listings, versions
from sourcebook.crawl.sources import source_for_target
from sourcebook.index.consistency import compare
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.pipeline import ingest
from sourcebook.quality.checks.work import backlog
from sourcebook.records.access import OWNER
from sourcebook.settings import load_settings

pytestmark = pytest.mark.parametrize("empty_home", ["postgresql"], indirect=True)
PATIENCE = 60


def enter(transaction):
    with transaction:
        return True


def until_one_waits(catalog):
    waiting = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
    )
    deadline = time.monotonic() + PATIENCE
    while True:
        with catalog.read() as connection:
            if connection.scalar(waiting):
                return
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_writers_in_different_lanes_are_inside_their_transactions_at_once(catalog):
    lanes = ("library", "index", "graph", "research", "claims", "crawl", None, None)
    all_inside = threading.Barrier(len(lanes), timeout=PATIENCE)

    def write(lane):
        with catalog.write_beside(lane):
            return all_inside.wait()

    with ThreadPoolExecutor(len(lanes)) as pool:
        assert len(set(pool.map(write, lanes))) == len(lanes)


@pytest.mark.parametrize("order", [("library", "library"), ("alone", None), ("index", "alone")])
def test_a_writer_waits_for_its_own_lane_and_for_one_that_writes_alone(catalog, order):
    first, second = (catalog.write() if lane == "alone" else catalog.write_beside(lane) for lane in order)
    with ThreadPoolExecutor(1) as pool:
        with first:
            later = pool.submit(enter, second)
            until_one_waits(catalog)
            assert not later.done()
        assert later.result(PATIENCE)


def test_a_parser_passes_over_an_arrival_that_is_being_replaced_and_stores_the_rest(catalog, tmp_path):
    def parsed():
        with catalog.read() as connection:
            return set(connection.scalars(select(arrivals.c.key).where(arrivals.c.parsed.isnot(None))))

    refresh(catalog, source_for_target(catalog, shelved(tmp_path / "a.jsonl", RECORDS)))
    with ThreadPoolExecutor(1) as pool:
        with catalog.write_beside("library") as connection:
            held = connection.scalar(select(arrivals.c.key))
            connection.execute(update(arrivals).where(arrivals.c.key == held).values(selector=None))
            parsing, deadline = pool.submit(parse_pending, catalog), time.monotonic() + PATIENCE
            while len(parsed()) < len(RECORDS) - 1:
                assert time.monotonic() < deadline
                time.sleep(0.01)
            assert held not in parsed()
        parsing.result(PATIENCE)
    assert len(parsed()) == len(RECORDS)


def shelved(file, records):
    file.write_text("".join(json.dumps(each) + "\n" for each in records))
    return str(file)


def library(catalog):
    """All that does not depend on the clock, or on which copy of a text came first and so named its origin."""
    profiles, _ = list_documents(catalog, limit=1000)
    tables = (
        versions.c["id", "key", "number", "content_hash"],
        listings.c["source", "key", "capture"],
        passages.c["id", "fingerprint", "embedded"],
        document_tags.c,
    )
    with catalog.read() as connection:
        rows = [set(connection.execute(select(*columns))) for columns in tables]
    graph = drawn(catalog)
    return {
        "rows": rows,
        "profiles": {p.version: p.model_dump(exclude={"origin", "fetched_at"}) for p in profiles},
        "origins": {frozenset(p.version for p in profiles if p.origin == each.origin) for each in profiles},
        "graph": [set(map(str, graph[name])) for name in ("edges", "entities", "hops", "spellings")],
        "faults": [compare(catalog).faults(), sum(backlog(catalog).values())],
    }


def test_several_workers_end_with_the_library_that_one_makes(catalog, tmp_path, monkeypatch):
    """Each has a folder's worth of one standard's editions and one story's reprints, and all hold one shared file."""
    # It shares no wording with the rules: a text that is part of several stories joins whichever came first.
    story = "The harbour board met on Monday and agreed to dredge channel {} before the winter storms arrive."
    for module in ("ingest.parsing", "ingest.versions", "provenance.rating", "graph.sync"):
        monkeypatch.setattr(f"sourcebook.{module}._BATCH", 3)
    monkeypatch.setattr("sourcebook.index.sync._FINGERPRINTS", 3)
    (shared := tmp_path / "shared").mkdir()
    shelved(shared / "all.jsonl", [record("all", "Quay rules", "2020-01-01", "See IEC 69901:2019.")])

    def take_in(opened, worker, edition):
        own = [
            *RECORDS[worker::3],
            *(record(f"story {worker} {n}", "News", "2024-01-01", story.format(n), tier="press") for n in range(3)),
            record(
                f"rules {worker}", "Mooring rules", f"202{worker}-01-01", f"{RULES} It is {worker}.", publisher="Port"
            ),
            record(f"fee {worker}", f"Fee {worker}", "2024-01-01", f"Pay {edition} pounds.", tags=["board"]),
        ]
        ingest(opened, [shelved(tmp_path / f"{worker}.jsonl", own), str((shared, shared / "all.jsonl")[worker % 2])])

    monkeypatch.setenv("SOURCEBOOK_GRAPH__NER", "false")
    workers = [Catalog(load_settings(catalog.settings.home), OWNER) for _ in range(3)]
    single = Catalog(workers[0].settings.model_copy(update={"home": tmp_path / "single", "catalog_url": None}), OWNER)
    for opened in (workers[0], single):
        restrict(opened, "board", ["ann"])
    for edition in (1, 2):
        with ThreadPoolExecutor(len(workers)) as pool:
            list(pool.map(take_in, workers, range(3), [edition] * 3))
        for worker in range(3):
            take_in(single, worker, edition)
    together = library(workers[0])
    assert together == library(single)
    assert together["faults"] == [[], 0] and len(together["origins"]) < len(together["profiles"])
    for opened in (*workers, single):
        opened.engine.dispose()
