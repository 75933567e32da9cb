import io
from types import SimpleNamespace

import docx
import pytest
from tests.catalog.test_sight import everything
from tests.web.test_restrictions import NOWHERE, log_in, telling, walk

from sourcebook.api import Library
from sourcebook.catalog.access import find_person, set_groups, set_roles
from sourcebook.catalog.readers import reading_as
from sourcebook.catalog.restrictions import restrict
from sourcebook.cli import mcp_server
from sourcebook.research.run import research
from sourcebook.research.store import load_run

__all__ = ["log_in"]

DRAFT = "The ferry to Holm leaves at 09:15. Zephyr will buy it in May."


@pytest.fixture(autouse=True)
def team(catalog, add_records):
    add_records({"id": "ferry", "text": "The ferry to Holm leaves at 07:40."})
    for name in ("ann", "bob"):
        set_roles(catalog, name, ["analyst"])


def test_no_route_table_or_form_shows_a_draft_to_anyone_but_its_author(client, catalog, log_in):
    word, saved = docx.Document(), io.BytesIO()
    word.add_paragraph(DRAFT)
    word.save(saved)
    log_in("ann")
    log_in.airflow.trigger.side_effect = lambda dag, conf=None, run_id="run", **_: run_id
    run_id = client.post("/api/factchecks", files={"file": ("zephyr.docx", saved.getvalue())}).json()["run_id"]
    client.post("/api/runs", json={"kind": "factcheck", "question": DRAFT}).raise_for_status()
    with reading_as("ann"):
        report = research(catalog, load_run(catalog, run_id).request, run_id)
    at = f"/api/reports/{report.report_id}"
    client.post(f"{at}/pitfalls", json={"note": "Zephyr is not public yet."}).raise_for_status()
    client.put(f"{at}/mark", json={"mark": "wrong", "answer": "Zephyr"}).raise_for_status()
    assert client.post("/api/runs", json={"question": "And in June?", "follows": report.report_id}).status_code == 400
    ids = SimpleNamespace(**vars(NOWHERE) | {"run": run_id, "report": report.report_id})
    assert len(telling(walk(client, ids, only="GET"), "zephyr")) > 10

    log_in("admin")
    about_draft, about_nothing = walk(client, ids), walk(client, NOWHERE)
    assert telling(about_draft, "zephyr") == set()
    assert {n: status for n, (status, _) in about_draft.items()} == {n: s for n, (s, _) in about_nothing.items()}
    assert "zephyr" not in str(log_in.airflow.trigger.call_args_list).lower()
    for restricted in ([], ["cy"]):
        restrict(catalog, "board", restricted)
        for person, is_shown in (("ann", True), ("bob", False), (None, False)):
            with reading_as(person):
                assert ("zephyr" in str(everything(catalog))) == is_shown
    assert Library().report(report.report_id).draft.strip() == DRAFT


def test_the_next_holder_of_a_name_gets_neither_its_drafts_nor_its_groups(client, catalog, log_in, cli):
    with reading_as("ann"):
        report_id = Library().factcheck(DRAFT).report_id
    set_groups(catalog, "ann", ["directors"])
    restrict(catalog, "board", ["ann"])
    log_in("ann")
    assert client.get(f"/api/reports/{report_id}").status_code == 200
    assert "board" in cli("people", "remove", "ann").stderr
    cli("people", "add", "ann", "--role", "engineer")
    assert client.get(f"/api/reports/{report_id}").status_code == 404
    assert find_person(catalog, "ann").groups == () and Library().report(report_id).draft.strip() == DRAFT


def test_a_draft_with_no_login_is_the_engineers_and_mcp_keeps_each_person_s_apart(client, log_in, monkeypatch):
    def listed(person):
        log_in(person)
        return {each["report_id"] for each in client.get("/api/reports").json()["items"]}

    monkeypatch.setattr(mcp_server.server, "run", lambda _: None)
    shell, served = Library().factcheck(DRAFT).report_id, {}
    for person in ("ann", None):
        mcp_server.serve(person)
        served[person] = mcp_server.factcheck(DRAFT).report_id
    for other in (shell, served["ann"]):
        with pytest.raises(mcp_server.ToolError, match="No report"):
            mcp_server.verify(other)
    assert (listed("admin"), listed("ann"), listed("bob")) == ({shell, served[None]}, {served["ann"]}, set())
