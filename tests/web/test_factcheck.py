import io

import docx
import lxml.html

from sourcebook.catalog.library import find_document
from sourcebook.catalog.readers import reading_as
from sourcebook.orchestration.purge import purge
from sourcebook.research.factcheck import check, check_request
from sourcebook.research.run import research, start
from sourcebook.research.store import load_run

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_uploaded_draft_is_shown_marked_and_comes_back_with_comments(client, catalog, add_records, monkeypatch):
    add_records({"id": "ferry", "title": MARKUP, "text": "The ferry to Holm leaves at 07:40."})
    monkeypatch.setattr(
        "sourcebook.web.routes.factcheck.trigger_research", lambda catalog, request: start(catalog, request).id
    )
    word, saved = docx.Document(), io.BytesIO()
    word.add_paragraph(f"The ferry to Holm leaves at 09:15. Is {MARKUP} safe?")
    word.save(saved)
    assert client.get("/factcheck").status_code == 200
    assert client.post("/api/factchecks", data={"text": "# A heading"}).status_code == 422
    run_id = client.post("/api/factchecks", files={"file": ("memo.docx", saved.getvalue())}).json()["run_id"]
    with reading_as("admin"):
        report = research(catalog, load_run(catalog, run_id).request, run_id)
    assert "Open the report" in client.get(f"/runs/{run_id}").text
    at = f"/reports/{report.report_id}"
    page = lxml.html.fromstring(client.get(at).text)
    assert page.xpath("//a[contains(@class, 'check_contradicted')]/text()") == ["The ferry to Holm leaves at 09:15."]
    assert page.xpath("//div[@id='check-1']//del/text()") == ["09:15"]
    assert MARKUP in page.text_content()
    assert not page.xpath("//*[@onerror]")
    [comment] = docx.Document(io.BytesIO(client.get(f"/api{at}/comments").content)).comments
    assert "07:40" in comment.text


def test_a_checklist_marks_a_replaced_source_and_forgets_a_purged_successor(client, catalog, add_records):
    rule = "A ferry must sound its horn for {} seconds."
    add_records(
        {"id": "old", "title": "RFC 9801: Horns", "text": rule.format(3), "published": "2019-01-01"},
        {
            "id": "new",
            "title": "RFC 9802: Horns",
            "text": f"This document obsoletes RFC 9801.\n\n{rule.format(5)}",
            "published": "2023-01-01",
        },
    )
    report = check(catalog, check_request(catalog, rule.format(3).encode(), None, "requirements"))
    page = client.get(f"/reports/{report.report_id}").text
    cells = {" ".join(each.text_content().split()) for each in lxml.html.fromstring(page).xpath("//td//summary")}
    assert cells == {"met superseded", "contradicted"}
    purge(catalog, find_document(catalog, "new"))
    assert "9802" not in client.get(f"/reports/{report.report_id}").text
