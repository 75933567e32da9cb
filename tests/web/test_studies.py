import lxml.html
import pytest

from sourcebook.api import Library
from sourcebook.records.reports import Request
from sourcebook.research import run

TITLE = "<img src=x> Ferry"
FARE = {"id": "fare", "title": TITLE, "text": "The ferry fare is 4 euros for adults."}


def shown(client, path, language="en"):
    reply = client.get(path, headers={"Accept-Language": language})
    page = lxml.html.fromstring(reply.raise_for_status().text)
    assert not page.xpath("//main//img")
    return page.text_content()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_study_s_sections_show_as_they_arrive_and_in_its_report(client, catalog, add_records, language):
    add_records(FARE)
    started = run.start(catalog, Request(question="Summarise the ferry fares."))
    [batch] = run.batches(catalog, started.id, run.plan(catalog, started.id))
    assert client.get(f"/api/runs/{started.id}/sections").json()[0] == {"title": TITLE, "state": None, "quotes": []}
    run.read(catalog, started.id, 1, run.retrieve(catalog, started.id, 1, batch))
    assert FARE["text"] in shown(client, f"/runs/{started.id}", language)
    report = run.research(catalog, started.request, started.id)
    for path in (f"/reports/{report.report_id}", f"/runs/{started.id}", "/studies"):
        assert shown(client, path, language)
    assert client.post(f"/api/reports/{report.report_id}/sections/9/deeper").status_code == 400


def test_a_cell_shows_its_quote_and_its_correction_stays_out_of_the_audit_log(client, add_records):
    add_records(FARE)
    at = f"/reports/{Library().matrix(['What is the ferry fare for adults?']).report_id}"
    assert FARE["text"] in shown(client, at)
    assert (
        client.put(f"/api{at}/cells/1/1", json={"answer": "four euros"}).json()["cells"][0]["corrected_by"] == "admin"
    )
    assert "corrected by admin" in shown(client, at) and "four euros" not in shown(client, f"{at}?revision=1")
    assert client.put(f"/api{at}/cells/0/1", json={"answer": "x"}).status_code == 404
    log = client.get("/api/audit-log").text
    assert "correct cell" in log and "four euros" not in log
