"""Feedback belongs to the revision that was seen."""

import pytest

from sourcebook.catalog.reports import list_reports
from sourcebook.learning.marks import feedback_on, mark_report, open_disputes, rule_on, withdraw_mark
from sourcebook.learning.memory import add_pitfall, list_memories
from sourcebook.records.errors import UsageError
from sourcebook.records.learning import Assessment
from sourcebook.reports.review import decide

FARE = "How much is the ferry fare to Skerry?"
COURIER, GAZETTE = (
    {"id": name, "publisher": name, "tier": "press", "text": f"The ferry fare to Skerry is {fare}."}
    for name, fare in (("Courier", "£4"), ("Gazette", "£6"))
)
ACCURATE = Assessment(mark="accurate")


def remembered(catalog):
    return {(memory.kind, memory.person, memory.answer) for memory in list_memories(catalog)[0]}


def test_marks_stay_with_their_revision_and_an_overruled_answer_is_no_longer_confirmed(own_shelf):
    catalog = own_shelf.stock([COURIER, GAZETTE]).catalog
    earlier, first = own_shelf.ask(FARE), own_shelf.ask(FARE)
    [conflict], at = first.conflicts, first.report_id
    for report in (earlier, first):
        mark_report(catalog, report.report_id, f"of {report.report_id}", ACCURATE)
    assert len(remembered(catalog)) == 2
    right = conflict.sides[1]
    decide(catalog, conflict.id, right.evidence[0], "judge")
    assert remembered(catalog) == {("conflict", "judge", right.answer)}

    mark_report(catalog, at, "late", Assessment(mark="wrong", note="It only guesses."), revision=1)
    add_pitfall(catalog, at, "wary", "Two papers differ.", revision=1)
    assert [(dispute.revision, dispute.answer) for dispute in open_disputes(catalog)] == [(1, first.answer)]
    rule_on(catalog, at, "upheld", "judge")
    mark_report(catalog, at, "late", ACCURATE, revision=2)
    assert remembered(catalog) == {
        *(("pitfall", person, first.answer) for person in ("late", "wary")),
        ("conflict", "judge", right.answer),
        ("conclusion", "late", right.answer),
    }
    assert not list_reports(catalog)[0][0].ruled_wrong


def test_a_ruling_shows_and_stands_until_it_is_overturned(own_shelf):
    catalog = own_shelf.stock([COURIER]).catalog
    mark_report(catalog, own_shelf.ask(FARE).report_id, "early", ACCURATE)
    at = own_shelf.ask(FARE).report_id
    with pytest.raises(UsageError, match="Say what is wrong"):
        mark_report(catalog, at, "one", Assessment(mark="wrong", note="  "))
    mark_report(catalog, at, "one", Assessment(mark="wrong", answer="£5"))
    rule_on(catalog, at, "upheld", "two")
    assert mark_report(catalog, at, "one", Assessment(mark="outdated"))
    with pytest.raises(UsageError, match="was upheld"):
        withdraw_mark(catalog, at, "one")
    assert [(mark.mark, mark.ruling) for mark in feedback_on(catalog, at).marks] == [("wrong", "upheld")]
    assert [summary.ruled_wrong for summary in list_reports(catalog)[0]] == [True, False]
    assert remembered(catalog) == {("pitfall", "one", "£4")}

    rule_on(catalog, at, "dismissed", "two")
    assert remembered(catalog) == {("conclusion", "early", "£4")}
