import pytest

from sourcebook.catalog.reports import list_reports, load_report
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.reports.review import decide, load_review, open_reviews

RECORDS = [
    {"id": name, "text": text, "publisher": name, "published": "2025-06-01", "tier": tier, "tags": [tier]}
    for name, tier, text in [
        ("Herald", "press", "The Greyfen factory has an annual capacity of 14 GWh."),
        ("Courier", "press", "Annual capacity at the new Greyfen factory comes to 19 GWh, managers said."),
        ("Jo", "blog", "I read that the Greyfen factory has an annual capacity of 11 GWh."),
        ("Al", "blog", "Annual capacity of the Greyfen factory is 25 GWh, by my own sums."),
    ]
]
QUESTION = "What is the annual capacity of the Greyfen factory?"


@pytest.fixture
def report(shelf):
    return shelf.ask(QUESTION, "press")


def side_of(report, document):
    return next(each.id for each in report.evidence if each.document == document)


def test_a_decision_gives_an_audited_revision_and_leaves_the_first_as_it_was(shelf, report):
    [review] = open_reviews(shelf.catalog, report.report_id)
    revised = decide(shelf.catalog, review.conflict.id, side_of(report, "Courier"), "mei", "Checked with the firm.")
    assert (report.status, revised.status, revised.revision, revised.answer) == ("conflict", "answered", 2, "19 GWh")
    assert [claim.evidence for claim in revised.claims] == [(side_of(report, "Courier"),)]
    assert "mei decided this" in revised.conclusion
    assert load_review(shelf.catalog, review.conflict.id).conflict.decision.by == "mei"
    assert load_report(shelf.catalog, report.report_id, 1) == report
    assert open_reviews(shelf.catalog, report.report_id) == []
    assert [(each.revision, each.status) for each in list_reports(shelf.catalog, limit=1)[0]] == [(2, "answered")]


def test_the_same_decision_again_changes_nothing_and_another_is_refused(shelf, report):
    conflict = report.conflicts[0].id
    revised = decide(shelf.catalog, conflict, side_of(report, "Herald"), "mei")
    assert decide(shelf.catalog, conflict, side_of(report, "Herald"), "tom") == revised
    with pytest.raises(UsageError, match="mei decided this conflict otherwise"):
        decide(shelf.catalog, conflict, side_of(report, "Courier"), "tom")


def test_both_sides_can_stand(shelf, report):
    revised = decide(shelf.catalog, report.conflicts[0].id, None, "mei")
    assert set(revised.answer.split("; ")) == {"Herald: 14 GWh", "Courier: 19 GWh"}
    assert len(revised.claims) == 2


def test_a_decision_must_name_a_conflict_and_one_of_its_sides(shelf, report):
    with pytest.raises(NotFoundError):
        decide(shelf.catalog, "nothing", None, "mei")
    with pytest.raises(UsageError, match="on no side"):
        decide(shelf.catalog, report.conflicts[0].id, "nothing", "mei")


def test_weak_sources_at_odds_are_shown_and_trouble_nobody(shelf):
    report = shelf.ask(QUESTION, "blog")
    assert (report.status, open_reviews(shelf.catalog, report.report_id)) == ("conflict", [])
