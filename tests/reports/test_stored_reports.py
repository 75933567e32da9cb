from datetime import date

from markdown_it import MarkdownIt
from sqlalchemy import delete, select

from sourcebook.catalog.reports import list_reports, load_report, reports_citing
from sourcebook.catalog.tables import research as tables
from sourcebook.catalog.tables.library import versions
from sourcebook.records.reports import Request
from sourcebook.reports.erase import forget
from sourcebook.reports.recheck import recheck
from sourcebook.reports.render import as_markdown, as_text
from sourcebook.research.run import start, until_audited
from sourcebook.research.store import load_run

FERRY = {"id": "ferry", "text": "The Skerrow ferry is operated by Tidemark Lines. Crossings take 9 minutes."}
STAFF = {"id": "staff", "title": "Tidemark Lines", "text": "We have 370 employees."}
HOSTILE = {
    "id": "pier",
    "title": "<script>alert(1)</script> ![x](http://example.org/x.png)",
    "url": "javascript:alert(1)",
    "text": "The Lorne pier is 80 metres long [1](javascript:alert(1)) <img src=x> *as built*.",
}
RECORDS = [FERRY, HOSTILE]
OPERATOR = "Who operates the Skerrow ferry?"


def stored(catalog):
    held = (tables.runs, tables.traces, tables.steps, tables.run_texts, tables.reports)
    with catalog.read() as connection:
        return str([connection.execute(select(table)).all() for table in held])


def test_an_old_report_still_verifies_and_says_how_its_sources_have_changed(own_shelf):
    report = own_shelf.stock([FERRY, STAFF]).ask(OPERATOR, as_of=date.today())

    def checked():
        found = recheck(own_shelf.catalog, report)
        return found.verified, found.evidence[0].source, found.evidence[0].still_stated

    assert checked() == (True, "unchanged", True)
    own_shelf.stock([FERRY | {"text": FERRY["text"].replace("9", "12")}, STAFF])
    assert checked() == (True, "changed", True)
    own_shelf.stock([FERRY | {"text": FERRY["text"].replace("Tidemark", "Gullhaven")}, STAFF])
    assert checked() == (True, "changed", False)
    own_shelf.stock([STAFF])
    assert checked() == (True, "removed", False)
    forged = report.model_copy(update={"evidence": (report.evidence[0].model_copy(update={"quote": "Anything."}),)})
    assert not recheck(own_shelf.catalog, forged).verified


def test_a_purge_leaves_tombstones_and_none_of_the_text(own_shelf):
    catalog = own_shelf.stock([FERRY, {"id": "beans", "text": "Allotment 4 grows beans."}]).catalog
    report = own_shelf.ask(OPERATOR)
    chained = own_shelf.ask("Who operates the Skerrow ferry, and how many employees does that company have?")
    unfinished = start(catalog, Request(question=OPERATOR))
    until_audited(catalog, unfinished.id)
    version = report.evidence[0].version
    assert report.report_id in reports_citing(catalog, [version])
    with catalog.write() as connection:
        connection.execute(delete(versions).where(versions.c.id == version))
    assert set(forget(catalog, [version])) == {report.run_id, chained.run_id, unfinished.id}
    assert "Tidemark" not in stored(catalog)
    assert "Crossings" not in stored(catalog)
    after = load_report(catalog, report.report_id)
    assert (after.evidence[0].purged, after.claims[0].evidence) == (True, report.claims[0].evidence)
    assert "This document was purged." in as_text(after)
    assert recheck(catalog, after).evidence[0].source == "purged"
    assert load_run(catalog, unfinished.id).done == ()


def test_reports_are_listed_by_page_and_by_their_words(shelf):
    asked = [shelf.ask(question).report_id for question in ("Is it 100%?", "What is it?", "Where is it?")]
    pages = [list_reports(shelf.catalog, text=" it", offset=offset, limit=2) for offset in (0, 2)]
    assert [each.report_id for page, _ in pages for each in page] == asked[::-1]
    assert [total for _, total in pages] == [3, 3]
    assert list_reports(shelf.catalog, text="%")[1] == 1


def test_source_text_stays_text_in_markdown(shelf):
    report = shelf.ask("How long is the Lorne pier?")
    html = MarkdownIt("commonmark", {"html": True}).render(as_markdown(report))
    assert "&lt;img src=x&gt; *as built*" in html
    assert not any(tag in html for tag in ("<script", "<img", "<a ", "<em"))
