import pytest

from sourcebook.catalog.reports import load_report
from sourcebook.orchestration import reviews
from sourcebook.orchestration.client import Airflow
from sourcebook.orchestration.configuration import ALL_MAY_READ
from sourcebook.orchestration.erasure import erase_runs
from sourcebook.orchestration.reviews import ALL_STAND, WAITING_TASK, describe, sync_reviews
from sourcebook.records.errors import SourcebookError
from sourcebook.records.reports import Request
from sourcebook.reports.review import load_review, open_reviews
from sourcebook.research.run import research

pytestmark = pytest.mark.airflow


@pytest.fixture(scope="module")
def rivals(shelve):
    facts = {"tier": "authoritative", "published": "2025-02-01"}
    roads, survey = (
        "Lorries cross by day. The Tarnwick bridge is 412 metres long.",
        "The Tarnwick bridge is 460 metres long.",
    )
    shelve(
        "bridge",
        {"id": "roads", "publisher": "Roads Office", "text": roads, **facts},
        {"id": "survey", "publisher": "Land Survey", "text": survey, **facts},
    )


@pytest.fixture
def review(running, rivals):
    report = research(running.catalog, Request(question="How long is the Tarnwick bridge?", tags=("bridge",)))
    assert report.status == "conflict"
    sync_reviews(running.catalog)
    return open_reviews(running.catalog, report.report_id)[0]


def waiting_run(running, review, api):
    http = api()

    def find():
        for run_id, conf in running.airflow.unfinished_runs("review").items():
            task = http.get(f"/dags/review/dagRuns/{run_id}/taskInstances/{WAITING_TASK}").json()
            if conf["conflict"] == review.conflict.id and task.get("state") == "awaiting_input":
                return run_id

    return running.wait_for(find, "a review run to wait")


def choose(http, run_id, figure):
    form = f"/dags/review/dagRuns/{run_id}/taskInstances/{WAITING_TASK}/-1/hitlDetails"
    [option] = [option for option in http.get(form).json()["options"] if figure in option]
    http.patch(form, json={"chosen_options": [option], "params_input": {"note": "Measured."}}).raise_for_status()


def test_only_an_analyst_decides_in_airflow(running, review, api):
    first = waiting_run(running, review, api)
    choose(api("viewer"), first, "412")
    assert running.finish("review", first) == "failed"
    assert load_report(running.catalog, review.report_id).revision == 1

    second = waiting_run(running, review, api)
    choose(api("analyst"), second, "460")
    assert running.finish("review", second) == "success"
    revised = load_report(running.catalog, review.report_id)
    assert (revised.revision, revised.status) == (2, "answered")
    assert "460" in revised.answer
    decision = load_review(running.catalog, review.conflict.id).conflict.decision
    assert (decision.by, decision.note) == ("analyst", "Measured.")


def clear(http, run_id):
    again = {"dry_run": False, "only_failed": False, "dag_run_id": run_id}
    http.post("/dags/review/clearTaskInstances", json=again).raise_for_status()


def answer_before_a_new_try(running, api, run_id, login):
    http = api()
    http.patch("/dags/review", json={"is_paused": True}).raise_for_status()
    try:
        choose(api(login), run_id, "460")
        clear(http, run_id)
    finally:
        running.airflow.unpause("review")
    return running.finish("review", run_id)


def test_an_answer_has_the_same_effect_when_its_task_is_tried_again(running, review, api):
    first = waiting_run(running, review, api)
    assert answer_before_a_new_try(running, api, first, "viewer") == "failed"
    clear(api(), first)
    assert running.finish("review", first) == "failed"
    unfinished = running.airflow.unfinished_runs("review").values()
    assert [conf["conflict"] for conf in unfinished].count(review.conflict.id) == 1

    assert answer_before_a_new_try(running, api, waiting_run(running, review, api), "analyst") == "success"
    assert load_review(running.catalog, review.conflict.id).conflict.decision.by == "analyst"


@pytest.mark.parametrize("side", [0, 1, None])
def test_any_decision_in_the_workbench_releases_the_waiting_task(running, review, api, side):
    run_id, http = waiting_run(running, review, api), api("analyst")
    chosen = None if side is None else review.conflict.sides[side]
    decision = f"{running.url}/sourcebook/api/reviews/{review.conflict.id}/decision"
    http.post(decision, json={"evidence": chosen and chosen.evidence[0]}).raise_for_status()
    form = http.get(f"/dags/review/dagRuns/{run_id}/taskInstances/{WAITING_TASK}/-1/hitlDetails").json()
    assert form["chosen_options"] == [f"{side + 1}. {chosen.answer}" if chosen else ALL_STAND]
    assert running.finish("review", run_id) == "success"
    report = load_report(running.catalog, review.report_id)
    assert (report.revision, report.status) == (2, "answered") and (not chosen or report.answer == chosen.answer)

    erase_runs(running.catalog.settings, [report.run_id])
    assert not (running.home / "airflow/logs/dag_id=review" / f"run_id={run_id}").exists()
    with pytest.raises(Exception, match="404"):
        running.airflow.run_state("review", run_id)


def test_a_review_that_airflow_refuses_keeps_no_other_from_its_run(running, review, monkeypatch):
    def refuse_the_first(catalog, waiting, occasion):
        asked.append(waiting.conflict.id)
        if len(asked) == 1:
            raise SourcebookError("Airflow answered 400")

    asked = []
    monkeypatch.setattr(Airflow, "unfinished_runs", lambda *_: {})
    monkeypatch.setattr(reviews, "open_reviews", lambda _: [review, review])
    monkeypatch.setattr(reviews, "ask_for_review", refuse_the_first)
    sync_reviews(running.catalog)
    assert len(asked) == 2


def test_markup_in_a_quote_stays_text_in_the_form(running, review, monkeypatch):
    from markdown_it import MarkdownIt

    assert "metres" not in describe(running.catalog, review)
    monkeypatch.setenv(ALL_MAY_READ, "true")
    markup = "![x](http://127.0.0.1/x.png)\n\n# <b>big</b>"
    planted = [piece.model_copy(update={"quote": markup}) for piece in review.evidence]
    html = MarkdownIt().render(describe(running.catalog, review.model_copy(update={"evidence": planted})))
    assert "![x](http://127.0.0.1/x.png) # &lt;b&gt;big&lt;/b&gt;" in html
    assert "<img" not in html
