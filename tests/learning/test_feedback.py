import json
from datetime import date

import pytest
import yaml

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document
from sourcebook.crawl.sources import due_sources, list_sources
from sourcebook.learning.cases import saved_cases
from sourcebook.learning.marks import mark_report, open_disputes, rule_on, withdraw_mark
from sourcebook.learning.memory import add_pitfall, list_memories
from sourcebook.learning.opinions import attend, judge, list_weights, withdraw_opinion
from sourcebook.learning.staleness import list_stale_sources
from sourcebook.orchestration.purge import purge
from sourcebook.records.learning import Assessment, Judgement
from sourcebook.reports.review import decide
from sourcebook.settings import load_settings

FARE, OPENING = "How much is the ferry fare to Skerry?", "When did the Skerry lighthouse open?"
SAME = {"tier": "press", "published": "2025-03-01"}
RECORDS = [
    {"id": "courier", "publisher": "Courier", "text": "The ferry fare to Skerry is £4. Boats run daily.", **SAME},
    {"id": "gazette", "publisher": "Gazette", "text": "Gulls nest there. The ferry fare to Skerry is £4.", **SAME},
    {"id": "light", "publisher": "Trust", "text": "The Skerry lighthouse opened in 1871.", **SAME},
]


@pytest.fixture
def library(own_shelf):
    return own_shelf.stock(RECORDS)


def weights(catalog):
    return {weight.source: weight.weight for weight in list_weights(catalog)}


def test_ratings_change_which_source_leads_and_undoing_them_restores_it(library):
    catalog, report = library.catalog, library.ask(FARE)
    first, second = report.evidence[:2]
    judge(catalog, report.report_id, second.id, "one", Judgement(stars=5))
    judge(catalog, report.report_id, first.id, "one", Judgement(stars=1))
    rated = library.ask(FARE)
    assert [each.document for each in rated.evidence[:2]] == [second.document, first.document]
    assert (rated.answer, rated.evidence[0].trust) == (report.answer, second.trust)

    for each in (first, second):
        withdraw_opinion(catalog, report.report_id, each.id, "one")
    assert library.ask(FARE).evidence == report.evidence


def test_one_person_has_one_voice_and_attention_a_weak_one_that_can_be_switched_off(library, home):
    catalog = library.catalog
    for report in (library.ask(OPENING) for _ in range(3)):
        judge(catalog, report.report_id, report.evidence[0].id, "one", Judgement(stars=5))
    assert weights(catalog) == {"Trust": pytest.approx(1 / 3, abs=0.001)}

    attend(catalog, report.report_id, report.evidence[0].id, "two", 30)
    assert 1 / 3 < weights(catalog)["Trust"] < 0.4
    (home / "sourcebook.yaml").write_text("learning: {attention: false}")
    assert weights(Catalog(load_settings(home))) == {"Trust": pytest.approx(1 / 3, abs=0.001)}


def test_no_rating_lets_a_replaced_notice_answer(own_shelf):
    notice = {"publisher": "Harbour Office", "tier": "authoritative", "title": "Ferry fares"}
    own_shelf.stock(
        [
            {**notice, "id": "old", "published": "2023-01-01", "text": "The ferry fare to Skerry is £3."},
            {**notice, "id": "new", "published": "2025-01-01", "text": "The ferry fare to Skerry is £4."},
        ]
    )
    report = own_shelf.ask(FARE)
    [old] = (each for each in report.evidence if each.document == "old")
    for person in "abcde":
        judge(own_shelf.catalog, report.report_id, old.id, person, Judgement(stars=5, confidence=1))
    assert own_shelf.ask(FARE).answer == "£4"


def test_evidence_that_was_misread_is_no_longer_cited_for_that_question(library):
    report = library.ask(OPENING)
    judge(library.catalog, report.report_id, report.evidence[0].id, "one", Judgement(relation="neutral"))
    again = library.ask(OPENING)
    assert (again.status, again.claims) == ("insufficient_evidence", ())
    assert "one found that it does not give this answer" in again.evidence[0].note
    assert library.ask("In which year did the Skerry lighthouse open?").answer == "1871"
    for relation, answer in (("neutral", None), ("conflicts", None), ("supports", "1871")):
        judge(library.catalog, again.report_id, again.evidence[0].id, "two", Judgement(relation=relation))
        assert library.ask(OPENING).answer == answer


def test_a_wrong_report_goes_to_review_and_its_correction_is_a_case_until_dismissed(library):
    catalog, report = library.catalog, library.ask(OPENING)
    mark_report(catalog, report.report_id, "one", Assessment(mark="wrong", answer="1872"))
    assert [dispute.report for dispute in open_disputes(catalog)] == [report.report_id]
    assert [(case.question, case.answers, case.as_of) for case in saved_cases(catalog)] == [
        (OPENING, ("1872",), report.as_of)
    ]
    rule_on(catalog, report.report_id, "dismissed", "two")
    assert (open_disputes(catalog), saved_cases(catalog), list_memories(catalog)[1]) == ([], [], 0)

    mark_report(catalog, report.report_id, "three", Assessment(mark="wrong", answer="1873"))
    rule_on(catalog, report.report_id, "upheld", "two")
    assert any("three noted a pitfall" in notice for notice in library.ask(OPENING).notices)


def test_a_source_corrected_on_three_questions_is_refreshed_first(library, home, tmp_path):
    catalog = library.catalog
    waiting = {"name": "waiting", "target": str(tmp_path / "waiting"), "every": "1h"}
    (tmp_path / "waiting").mkdir()
    (home / "sourcebook.yaml").write_text(yaml.safe_dump({"sources": [waiting]}))
    edited = Catalog(load_settings(home))
    [records] = {standing.source.name for standing in list_sources(edited)} - {"waiting", "inbox"}

    reports = [library.ask(question) for question in (FARE, FARE, OPENING, "What nests on Skerry?")]
    for report in reports[:3]:
        assert mark_report(catalog, report.report_id, "one", Assessment(mark="outdated")) == [records]
    assert [source.name for source in due_sources(edited)] == ["waiting", records]
    mark_report(catalog, reports[3].report_id, "one", Assessment(mark="outdated"))
    assert [source.name for source in due_sources(edited)] == [records, "waiting"]
    withdraw_mark(catalog, reports[3].report_id, "one")
    assert list_stale_sources(catalog) == []


def test_a_memory_is_recalled_is_no_origin_and_is_marked_when_its_evidence_changes(library):
    catalog, report = library.catalog, library.ask(OPENING)
    mark_report(catalog, report.report_id, "one", Assessment(mark="accurate"))
    again = library.ask(OPENING)
    assert again.evidence == report.evidence
    assert any(f"one confirmed the report {report.report_id}" in notice for notice in again.notices)
    assert not library.ask(FARE).notices

    library.stock([*RECORDS[:2], {**RECORDS[2], "text": "The Skerry lighthouse opened in 1874."}])
    [memory], _ = list_memories(catalog, "lighthouse")
    changed = library.ask(OPENING, as_of=date.today())
    assert (memory.changed, memory.answer, changed.answer) == (True, "1871", "1874")
    assert any("Its evidence has changed since." in notice for notice in changed.notices)


def test_a_settled_conflict_is_remembered(own_shelf):
    own_shelf.stock([RECORDS[0], {**RECORDS[1], "text": "The ferry fare to Skerry is £6."}])
    [conflict] = own_shelf.ask(FARE).conflicts
    decide(own_shelf.catalog, conflict.id, conflict.sides[1].evidence[0], "one", "Asked at the pier.")
    [memory], _ = list_memories(own_shelf.catalog)
    assert (memory.kind, memory.answer, memory.note) == ("conflict", conflict.sides[1].answer, "Asked at the pier.")


def test_a_purge_erases_what_people_wrote_about_the_document(library, home, cli):
    catalog, report = library.catalog, library.ask(OPENING)
    cli("feedback", "mark", report.report_id, "wrong", "--answer", "zanzibar", "--note", "zanzibar")
    add_pitfall(catalog, report.report_id, "one", "zanzibar")
    purge(catalog, find_document(catalog, "light"))
    assert not [file for file in home.glob("catalog*") if b"zanzibar" in file.read_bytes()]
    assert list(home.glob("catalog*"))


def test_a_purge_keeps_a_correction_that_its_document_does_not_hold(own_shelf):
    gulls = {"id": "gulls", "tags": ["birds"], "text": "Gulls laid 18720 eggs for Marta\nQuill."}
    catalog = own_shelf.stock([{**RECORDS[2], "tags": ["lights"]}, gulls]).catalog
    for question, answer in ((OPENING, "1872"), ("Who kept the Skerry lighthouse?", "Marta Quill")):
        report = own_shelf.ask(question, "lights")
        mark_report(catalog, report.report_id, "one", Assessment(mark="wrong", answer=answer))
    purge(catalog, find_document(catalog, "gulls"))
    assert [case.answers for case in saved_cases(catalog)] == [("1872",)]


def test_the_commands(library, cli):
    report = library.ask(OPENING).report_id
    cli("feedback", "rate", report, 1, 5)
    assert "+0.33  Trust" in cli("learning", "list").stdout
    cli("feedback", "mark", report, "wrong", "--answer", "1872")
    assert "the answer is 1872" in cli("review", "list").stdout
    assert json.loads(cli("learning", "export", "cases").stdout)["answers"] == ["1872"]
    cli("feedback", "settle", report, "upheld")
    assert "→ 1872" in cli("memory", "list").stdout
    assert "has no evidence '9'" in cli("feedback", "rate", report, 9, 5, status=1).stderr
