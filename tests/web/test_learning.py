import json
from types import SimpleNamespace

import pytest

from sourcebook.api import Library
from sourcebook.learning.following import follow_all
from sourcebook.learning.trials import run_trial
from sourcebook.records.reports import Request
from sourcebook.research.run import research, start

QUESTION = "When does the Skerry reading room close?"
MARKUP = "<script>alert(1)</script>"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_feedback_and_watches_given_through_the_api_show_on_the_pages(client, catalog, add_records, language):
    def page(path):
        reply = client.get(path, headers={"Accept-Language": language})
        assert reply.status_code == 200 and MARKUP not in reply.text
        return reply.text

    pages = ("/watches", "/changes", "/learning", "/memory", "/trials", "/reviews")
    assert all(map(page, pages))
    add_records({"id": "hours", "publisher": "Skerry Council", "text": "The Skerry reading room closes at 17:00."})
    report = research(catalog, Request(question=QUESTION))
    path, evidence = f"/reports/{report.report_id}", f"/reports/{report.report_id}/evidence/{report.evidence[0].id}"

    assert 'aria-pressed="true"' not in page(path)
    client.patch(f"/api{evidence}/opinion", json={"stars": 4}).raise_for_status()
    assert client.patch(f"/api{evidence}/opinion", json={"stars": 6}).status_code == 422
    assert 'aria-pressed="true"' in page(path) and "Skerry Council" in page("/learning")
    assert "attention.js" in page(evidence)

    for relation in ("neutral", None):  # The form sends null for "As it is".
        client.patch(f"/api{evidence}/opinion?revision=1", json={"relation": relation}).raise_for_status()
        [opinion] = client.get(f"/api{path}/feedback").json()["opinions"]
        assert (opinion["stars"], opinion["relation"]) == (4, relation)
    assert research(catalog, Request(question=QUESTION)).answer == "17:00"
    assert "[1]" in report.conclusion and "[1]" not in page(path)
    assert path in page("/reports?q=close+skerry") and path not in page("/reports?q=skerry+ferry")

    client.put(f"/api{path}/mark", json={"mark": "wrong", "answer": "19:00", "note": MARKUP}).raise_for_status()
    assert "19:00" in page("/reviews")
    client.post(f"/api/disputes/{report.report_id}/ruling", json={"ruling": "upheld"}).raise_for_status()
    assert "19:00" in page("/memory") and "19:00" not in page("/reviews")
    assert "verdict wrong" in page(path) and "badge wrong" in page("/reports")
    assert "The right answer: 19:00" in page(f"/api{path}/download?format=html")
    assert QUESTION in page("/audit-log") and "{" not in page("/audit-log")

    client.post("/api/watches", json={"question": QUESTION}).raise_for_status()
    follow_all(catalog)
    add_records({"id": "hours", "publisher": "Skerry Council", "text": "The Skerry reading room closes at 20:00."})
    follow_all(catalog)
    assert "closes at 17:00" in page("/watches") and "closes at 20:00" in page("/watches")
    run_trial(catalog)
    assert QUESTION in page("/trials")


def test_the_note_of_a_decision_stays_out_of_the_audit_log(client, catalog, add_records):
    add_records(
        *(
            {"id": name, "publisher": name, "tier": "press", "text": f"The ferry fare to Skerry is {fare}."}
            for name, fare in (("Courier", "£4"), ("Gazette", "£6"))
        )
    )
    [conflict] = research(catalog, Request(question="How much is the ferry fare to Skerry?")).conflicts
    client.post(f"/api/reviews/{conflict.id}/decision", json={"evidence": None, "note": "zanzibar"}).raise_for_status()
    logged = client.get("/api/audit-log").text
    assert conflict.id in logged and "zanzibar" not in logged


def test_a_ruling_goes_with_the_report_wherever_its_status_does(client, cli, catalog, add_records):
    add_records({"id": "hours", "publisher": "Skerry Council", "text": "The Skerry reading room closes at 17:00."})
    client.post("/api/watches", json={"question": QUESTION}).raise_for_status()
    follow_all(catalog)
    report = client.get("/api/watches").json()["items"][0]["position"]["report"]
    client.put(f"/api/reports/{report}/mark", json={"mark": "wrong", "answer": "19:00"}).raise_for_status()
    for ruling, wrong in (("upheld", True), ("dismissed", False)):
        client.post(f"/api/disputes/{report}/ruling", json={"ruling": ruling}).raise_for_status()
        copies = (
            client.get(f"/api/reports/{report}").json(),
            client.get(f"/api/reports/{report}/download?format=json").json(),
            client.get("/api/watches").json()["items"][0]["position"],
            json.loads(cli("report", report, "--json").stdout),
            Library().report(report).model_dump(),
        )
        assert {(each["status"], each["ruled_wrong"]) for each in copies} == {("answered", wrong)}
        assert client.get("/api/reports?status=answered").json()["total"] == (not wrong)
        assert ("ruled wrong" in client.get("/watches").text) == wrong
        assert ("ruled wrong" in cli("watches", "list").stdout) == wrong


@pytest.mark.parametrize(("task", "waits"), [("scheduled", True), ("running", False)])
def test_a_question_says_that_it_waits_until_a_worker_takes_it(client, catalog, add_records, monkeypatch, task, waits):
    add_records({"id": "hours", "text": "The Skerry reading room closes at 17:00."})
    airflow = SimpleNamespace(run_state=lambda *_: "running", task_states=lambda *_: [task])
    monkeypatch.setattr("sourcebook.web.routes.runs.connect", lambda _: airflow)
    shown = client.get(f"/runs/{start(catalog, Request(question=QUESTION)).id}").text
    assert ("Waiting for a worker…" in shown, "Working…" in shown) == (waits, not waits)
