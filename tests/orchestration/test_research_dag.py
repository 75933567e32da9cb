import json
from urllib.parse import quote

import pytest
from tests.orchestration.test_restricted_runs import all_that_airflow_keeps

from sourcebook.catalog.reports import report_of_run
from sourcebook.catalog.tables.access import private_runs
from sourcebook.orchestration.client import trigger_research
from sourcebook.orchestration.erasure import erase_open_drafts, erase_runs
from sourcebook.records.reports import Request
from sourcebook.records.runs import Batch
from sourcebook.research.store import load_run, load_trace

pytestmark = pytest.mark.airflow

QUESTION = "When does the last Wexcombe ferry leave on Fridays?"
SENTENCE = "On Fridays, the last Wexcombe ferry leaves at 22:45."


@pytest.fixture(scope="module")
def report(running, shelve):
    shelve("ferry", {"id": "ferry", "text": f"{SENTENCE} Bicycles travel free.", "published": "2024-01-05"})
    report = json.loads(running.cli("ask", QUESTION, "--tag", "ferry", "--airflow", "--json").stdout)
    assert running.finish("research", report["run_id"]) == "success"
    return report


def task(report, name):
    return f"/dags/research/dagRuns/{quote(report['run_id'])}/taskInstances/{name}"


def test_a_question_is_answered_and_unused_rounds_start_no_process(running, report, api):
    assert "22:45" in report["answer"]
    tasks = api().get(task(report, "").rstrip("/")).json()["task_instances"]
    unused = [(t["state"], t["try_number"]) for t in tasks if t["task_id"].endswith(("_2", "_3"))]
    assert unused == [("skipped", 0)] * 6
    ran = sorted((t for t in tasks if t["state"] == "success"), key=lambda t: t["start_date"])
    done = [stage.stage for stage in load_run(running.catalog, report["run_id"]).done]
    assert [t["task_id"] for t in ran] == done


def test_xcom_carries_the_evidence_and_the_last_task_prints_and_links_the_report(running, report, api):
    http = api()

    def xcom(key):
        place = task(report, f"read_1/xcomEntries/{key}")
        return http.get(place, params={"deserialize": True, "map_index": 0}).json()["value"]

    [finding] = Batch.model_validate(xcom("return_value")).parts[0].reading.findings
    assert xcom("quotes") == {finding.spans[0].id: SENTENCE}
    assert SENTENCE in http.get(task(report, "publish/logs/1")).text
    links = http.get(task(report, "publish/links")).json()["extra_links"]
    assert links == {"Report": f"{running.url}/sourcebook/reports/{report['report_id']}"}


def test_airflow_s_pages_show_a_run_only_to_those_with_a_role_and_let_nobody_else_change_it(running, report, api):
    run = f"/dags/research/dagRuns/{report['run_id']}"
    telling = (run, task(report, "publish/logs/1"), task(report, "audit/xcomEntries/quotes"), "/dags/~/dagRuns")
    for login, status in (("viewer", 200), ("stranger", 403)):
        http = api(login)
        assert {http.get(path).status_code for path in (*telling, "/eventLogs", "/assets/events")} == {status}
    for http in map(api, ("analyst", "engineer")):
        everywhere = {"dag_runs": [{"dag_id": "research", "dag_run_id": report["run_id"]}], "dry_run": False}
        changes = (
            http.post(f"{run}/clear", json={"dry_run": False}),
            http.post("/dags/~/clearDagRuns", json=everywhere),
            http.post("/dags/research/clearTaskInstances", json={"dry_run": False, "only_failed": False}),
            http.patch(run, json={"state": "failed"}),
            http.delete(run),
            http.patch("/dags/research", json={"is_paused": True}),
        )
        assert {reply.status_code for reply in changes} == {403}
    assert api().patch(task(report, "audit/xcomEntries/quotes"), json={"value": "forged"}).status_code == 403


def test_cleared_tasks_repeat_no_work(running, report, api):
    run_id = report["run_id"]
    before = load_trace(running.catalog, run_id), report_of_run(running.catalog, run_id)
    cleared = {"dry_run": False, "only_failed": False, "dag_run_id": run_id, "include_downstream": True}
    api().post("/dags/research/clearTaskInstances", json={**cleared, "task_ids": ["judge_1"]}).raise_for_status()
    assert running.finish("research", run_id) == "success"
    assert api().get(task(report, "publish")).json()["try_number"] == 2
    assert (load_trace(running.catalog, run_id), report_of_run(running.catalog, run_id)) == before


def test_the_trigger_form_asks_and_a_purge_erases_what_the_runs_kept(running, report, page):
    running.log_in(page)
    page.goto(f"{running.url}/dags/research")
    page.get_by_role("button", name="Trigger").first.click()
    page.locator("#element_question").fill(QUESTION)
    page.locator("#element_as_of").fill("2024-06-01")
    page.locator("#element_tags").fill("ferry\n")
    with page.expect_response(lambda reply: reply.url.endswith("/dagRuns") and reply.request.method == "POST") as reply:
        page.get_by_role("dialog").get_by_role("button", name="Trigger").click()
    run_id = reply.value.json()["dag_run_id"]
    assert running.finish("research", run_id) == "success"
    asked = load_run(running.catalog, run_id).request
    assert (asked.tags, str(asked.as_of), asked.asked_by) == (("ferry",), "2024-06-01", "admin")
    assert "22:45" in report_of_run(running.catalog, run_id).answer

    def files_that_quote():
        files = (running.home / "airflow").rglob("*")
        return [file for file in files if file.is_file() and SENTENCE.encode() in file.read_bytes()]

    assert files_that_quote()
    erase_runs(running.catalog.settings, [run_id, report["run_id"]])
    assert files_that_quote() == []


def test_sub_questions_are_mapped_in_batches_and_questions_start_in_the_order_asked(running, report, api):
    cells = [
        {"id": f"q{n}", "question": f"Who owns pier {n}?", "query": "pier", "entity": f"{n}"} for n in range(1, 10)
    ]
    wide = Request(question="Who owns the piers?", tags=["ferry"], plan={"sub_questions": cells}, budget={"rounds": 1})
    runs = [trigger_research(running.catalog, each) for each in (wide, *[Request(question="What is it?")] * 4)]
    assert {running.finish("research", run_id) for run_id in runs} == {"success"}
    queued = [api().get(task({"run_id": run_id}, "plan")).json()["queued_when"] for run_id in runs]
    assert queued == sorted(queued)
    assert api().get(task({"run_id": runs[0]}, "read_1/listMapped")).json()["total_entries"] == 2
    assert len(report_of_run(running.catalog, runs[0]).sub_questions) == 9


def test_a_blank_question_fails_at_once_and_says_why(running, report, api):
    run_id = running.airflow.trigger("research", {"question": "  "})
    assert running.finish("research", run_id) == "failed"
    assert api().get(task({"run_id": run_id}, "plan")).json()["try_number"] == 1
    assert "question: String should have at least 1" in api().get(task({"run_id": run_id}, "plan/logs/1")).text


def test_a_study_and_a_matrix_run_on_the_same_dag(running, report, api):
    study = json.loads(running.cli("study", "The Wexcombe ferry", "--tag", "ferry", "--airflow", "--json").stdout)
    assert SENTENCE in study["sections"][0]["text"]
    form = {"question": "Ferries", "kind": "matrix", "columns": [QUESTION, ""], "tags": ["ferry"], "tokens": None}
    body = {"dag_run_id": "matrix_from_the_form", "logical_date": None, "conf": form}
    api().post("/dags/research/dagRuns", json=body).raise_for_status()
    assert running.finish("research", body["dag_run_id"]) == "success"
    [row] = report_of_run(running.catalog, body["dag_run_id"]).matrix.rows
    assert [cell.answer for cell in row.cells] == ["22:45"]


def test_a_draft_is_checked_in_mapped_batches(running, report, api, tmp_path):
    (tmp_path / "xyloth.txt").write_text(f"{SENTENCE} " * 8 + SENTENCE.replace("22:45", "21:00"))
    words = ("factcheck", tmp_path / "xyloth.txt", "--tag", "ferry", "--airflow", "--json")
    checked = json.loads(running.cli(*words).stdout)
    assert [check["verdict"] for check in checked["checks"]] == ["supported"] * 8 + ["contradicted"]
    assert api().get(task(checked, "read_1/listMapped")).json()["total_entries"] == 2
    assert running.finish("research", checked["run_id"]) == "success"
    kept = all_that_airflow_keeps(running)
    assert "xyloth" not in kept and "leaves at 21:00" not in kept


def test_a_run_that_shows_a_draft_is_deleted_from_airflow(running, shelve):
    """As an earlier release left it: to Airflow, it was a question like any other."""
    catalog = running.catalog
    shelve("sluice", {"id": "sluice", "text": "The Orrin sluice opens at dawn."})
    run_id = trigger_research(catalog, Request(question="When does Quorvane's sluice open?", tags=["sluice"]))
    assert running.finish("research", run_id) == "success" and "quorvane" in all_that_airflow_keeps(running)
    with catalog.write() as connection:
        connection.execute(private_runs.insert().values(run=run_id))
    erase_open_drafts(catalog)
    running.wait_for(lambda: "quorvane" not in all_that_airflow_keeps(running), "the last trace of it to go")
