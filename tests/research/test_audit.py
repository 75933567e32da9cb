import pytest

from sourcebook.records.reports import Request
from sourcebook.research.auditing import audit
from sourcebook.research.inquiry import Inquiry
from sourcebook.research.run import advance
from sourcebook.research.run import start

SENTENCE = "The Thornmere park stores 1.2 GWh and opened on 3 May 2024."
RECORDS = [{"id": "park", "text": SENTENCE}]


@pytest.fixture(scope="module")
def drafted(shelf):
    run = start(shelf.catalog, Request(question="How much does the Thornmere park store?"))
    return advance(shelf.catalog, run.id, "synthesize")


def audited(shelf, run, **changes):
    inquiry = Inquiry(shelf.catalog, run.model_copy(update={"draft": run.draft.model_copy(update=changes)}), "audit")
    audit(inquiry)
    return inquiry.run.draft


def claiming(run, **changes):
    return (run.draft.claims[0].model_copy(update=changes),)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"text": "The Thornmere park stores 1.5 GWh."}, "a number or date"),
        ({"text": "The Thornmere park opened on 4 May 2024."}, "a number or date"),
        ({"text": "The Thornmere park has not opened."}, "denies something"),
        ({"text": "The Thornmere park is owned by the council."}, "does not entail"),
        ({"evidence": ("invented",)}, "was not read"),
        ({"evidence": ()}, "cites nothing"),
    ],
)
def test_a_claim_that_its_evidence_does_not_bear_out_is_removed_and_reported(shelf, drafted, changes, why):
    report = audited(shelf, drafted, claims=claiming(drafted, **changes))
    assert (report.status, report.answer, report.claims) == ("insufficient_evidence", None, ())
    assert "1.2" not in report.conclusion
    assert why in report.notices[0]


def test_a_faithful_rewording_passes(shelf, drafted):
    report = audited(shelf, drafted, claims=claiming(drafted, text="The Thornmere park opened in May 2024."))
    assert (report.status, report.notices) == ("answered", ())


def test_an_answer_with_a_figure_from_nowhere_is_removed(shelf, drafted):
    report = audited(shelf, drafted, answer="7 GWh")
    assert (report.status, report.answer, report.conclusion) == ("partial", None, f"{SENTENCE} [1]")


def test_a_quote_that_is_not_its_span_takes_its_answer_with_it(shelf, drafted):
    forged = drafted.draft.evidence[0].model_copy(update={"quote": SENTENCE.replace("1.2", "9.9")})
    report = audited(shelf, drafted, evidence=(forged,))
    assert (report.status, report.evidence) == ("insufficient_evidence", ())
    assert "not what the stored version says" in report.notices[0]


def test_a_document_that_is_retired_during_the_run_is_not_cited(own_shelf):
    catalog = own_shelf.stock(RECORDS).catalog
    run = start(catalog, Request(question="How much does the Thornmere park store?"))
    assert advance(catalog, run.id, "synthesize").draft.answer == "1.2 GWh"
    own_shelf.stock([{"id": "other", "text": "Nothing to see."}])
    assert advance(catalog, run.id, "audit").draft.evidence == ()
