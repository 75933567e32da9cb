import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from sourcebook.catalog.reports import report_of_run
from sourcebook.catalog.tables.library import refreshes
from sourcebook.catalog.tables.quality import inspections
from sourcebook.crawl.sources import list_sources
from sourcebook.index.search import search
from sourcebook.ingest.pipeline import process
from sourcebook.quality import retention
from sourcebook.quality.alerts import clear_alert, deliver, list_alerts, raise_alert
from sourcebook.quality.backup import back_up, restore
from sourcebook.quality.inspection import inspect, load_inspection
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError
from sourcebook.records.hits import Query
from sourcebook.records.reports import Request
from sourcebook.research import run as stages
from sourcebook.research.store import load_run, load_trace

FERRY = {"id": "ferry", "text": "The ferry leaves at 12:30."}


def test_old_traces_visits_and_results_go_while_reports_and_open_alerts_stay(catalog, add_records, hook, monkeypatch):
    add_records(FERRY)
    add_records(FERRY)
    report = stages.research(catalog, Request(question="When does the ferry leave?"), "published")
    stages.start(catalog, Request(question="Where to?"), "abandoned")
    for key in ("over", "open"):
        raise_alert(catalog, key, key, "", "")
    clear_alert(catalog, "over")
    monkeypatch.setattr(retention, "MOST_DATA_DOCS", 1)
    first, second = inspect(catalog), inspect(catalog)
    assert load_inspection(catalog, first.id)[1] is None and load_inspection(catalog, second.id)[1]
    assert load_trace(catalog, "published")

    monkeypatch.setattr(retention, "now", lambda: now() + retention.KEPT + timedelta(days=1))
    retention.trim(catalog)
    assert load_trace(catalog, "published") == [] and report_of_run(catalog, "published") == report
    with pytest.raises(NotFoundError):
        load_run(catalog, "abandoned")
    with catalog.read() as connection:
        assert [connection.scalar(select(func.count()).select_from(t)) for t in (refreshes, inspections)] == [1, 0]
    assert {"unchanged": 1} in [standing.counts for standing in list_sources(catalog)]
    assert [alert.key for alert in list_alerts(catalog)[0]] == ["open"]
    deliver(catalog)
    assert len(hook.messages) == 3


def test_a_restored_index_is_filled_without_embedding_again(catalog, add_records, tmp_path):
    add_records(FERRY)
    back_up(catalog, tmp_path / "backup.zip")
    restored = restore(tmp_path / "restored", tmp_path / "backup.zip")
    assert process(restored) == 0
    query = [Query(text="ferry", rerank=0)]
    assert search(restored, query) == search(catalog, query) != [[]]
    assert inspect(restored).passed


def test_check_exits_with_1_on_a_fault_which_status_then_shows(add_records, cli, home):
    add_records(FERRY)
    next(home.glob("blobs/*/*")).write_text("Something else.")
    found = json.loads(cli("check", "--json", status=1).stdout)
    assert not found["passed"] and [sampled["document"] for sampled in found["sample"]] == ["ferry"]
    shown = cli("status").stdout
    assert "failed: parsing" in shown and "A document was not read soundly" in shown and "stopped" in shown
