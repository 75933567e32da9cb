"""The SQL of every stage, on both databases."""

from sourcebook.catalog.library import document_profiles, find_document
from sourcebook.catalog.reports import list_reports, load_report
from sourcebook.graph.sync import graph_pending
from sourcebook.ingest import purging
from sourcebook.records.reports import Request
from sourcebook.reports.erase import forget
from sourcebook.reports.recheck import recheck
from sourcebook.research.run import research

HOURS = {
    "id": "hours",
    "text": "On Saturdays, the Eastmere Central Library closes at 16:00.",
    "published": "2022-03-01",
}
LOANS = {"id": "loans", "text": "每位读者每次最多可以借阅图书5册。"}
QUESTION = Request(question="When does the Eastmere Central Library close on Saturdays?")


def test_a_document_is_added_asked_about_changed_and_purged(catalog, add_records):
    assert add_records(HOURS, LOANS).added == 2
    graph_pending(catalog)
    first = research(catalog, QUESTION)
    assert "16:00" in first.answer

    outcome = add_records({**HOURS, "text": HOURS["text"].replace("16:00", "18:00"), "published": "2024-08-12"})
    assert (outcome.changed, outcome.retired, outcome.embedded) == (1, 1, 1)
    graph_pending(catalog)
    assert "18:00" in research(catalog, QUESTION).answer
    assert recheck(catalog, first).verified
    assert list_reports(catalog, text="saturdays")[1] == 2

    key = find_document(catalog, "hours")
    forget(catalog, purging.withdraw(catalog, key))
    purging.erase(catalog, key)
    assert document_profiles(catalog, key) == []
    assert "16:00" not in load_report(catalog, first.report_id).model_dump_json(include={"evidence": {0: {"quote"}}})
