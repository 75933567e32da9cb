import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from tests.quality.receivers import webhook

from sourcebook.catalog.library import find_document
from sourcebook.index.generations import find
from sourcebook.index.search import search
from sourcebook.index.stores import OneOf
from sourcebook.quality.inspection import latest
from sourcebook.records.hits import Query

pytestmark = pytest.mark.airflow

BAD_INDEX = "The index does not match the catalog"


def about(hook, *subjects):
    """The home is shared, so other tests' alerts may arrive too."""
    return [message["type"] for message in hook.messages if message["title"].endswith(subjects)]


def test_lost_points_send_one_alert_and_a_curators_rebuild_mends_them_while_searches_answer(running, shelve, page):
    def keep_searching():
        while not mended.is_set():
            (hits,) = search(catalog, [Query(text="cable car", tags=("lifts",), rerank=0, lexical_weight=1)])
            answers.append({hit.document for hit in hits})
            mended.wait(0.5)

    shelve("lifts", *({"id": f"lift {n}", "text": f"Cable car {n} leaves at noon."} for n in range(2)))
    catalog, airflow, mended, answers = running.catalog, running.airflow, threading.Event(), []
    with webhook() as hook, running.settings(alerts=[hook.url]), ThreadPoolExecutor() as threads:
        with find(catalog, "live").points(catalog.settings).open() as store:
            store.delete([OneOf("key", [find_document(catalog, "lift 0")])])
        assert running.finish("check_index", airflow.trigger("check_index", {"everything": True})) == "failed"
        assert str(latest(catalog).checks[1].coverage).startswith("all ")
        assert about(hook, BAD_INDEX) == ["failure"]

        running.log_in(page, "curator")
        page.goto(f"{running.url}/sourcebook/operations")
        assert page.get_by_role("heading", name=BAD_INDEX).is_visible()
        searching = threads.submit(keep_searching)
        try:
            page.get_by_role("button", name="Rebuild").click()
            running.wait_for(lambda: len(about(hook, BAD_INDEX)) > 1, "the notice of recovery")
        finally:
            mended.set()
        searching.result()
        assert about(hook, BAD_INDEX, "check_index failed") == ["failure", "success"]
    assert all("lift 1" in found for found in answers)
    assert (answers[0], answers[-1]) == ({"lift 1"}, {"lift 0", "lift 1"})


def test_a_failed_run_sends_an_alert_and_the_next_good_one_its_recovery(running):
    airflow = running.airflow
    with webhook() as hook, running.settings(alerts=[hook.url]):
        run_id = airflow.trigger("crawl_sources", {"sources": ["no such source"]})
        running.wait_for(lambda: about(hook, "crawl_sources failed"), "the alert")
        assert any(
            f"{running.url}/dags/crawl_sources/runs/" in m["message"] and run_id in m["message"] for m in hook.messages
        )
        airflow.trigger("crawl_sources")
        running.wait_for(lambda: about(hook, "crawl_sources failed") == ["failure", "success"], "the recovery")
