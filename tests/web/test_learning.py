import pytest

from sourcebook.learning.following import follow_all
from sourcebook.learning.trials import run_trial
from sourcebook.records.reports import Request
from sourcebook.research.run import research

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
