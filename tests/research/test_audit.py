import pytest

from sourcebook.records.reports import Request
from sourcebook.research import run
from sourcebook.research.audit import audited
from sourcebook.research.journal import Journal
from sourcebook.research.sources import Sources
from sourcebook.research.store import load_run

SENTENCE = "The Thornmere park stores 1.2 GWh and opened on 3 May 2024."
RECORDS = [{"id": "park", "text": SENTENCE}]


def draft_on(catalog):
    started = run.start(catalog, Request(question="How much does the Thornmere park store?"))
    progress, _ = run.until_audited(catalog, started.id)
    return load_run(catalog, started.id), run.write(catalog, started.id, progress)


@pytest.fixture(scope="module")
def audit(shelf):
    """Audits a sound draft, after changing its claim, its answer or its span."""
    started, draft = draft_on(shelf.catalog)

    def changed(answer=None, end=None, **claim):
        [exhibit] = draft.exhibits
        forged = draft.but(
            claims=(draft.claims[0].but(**claim),),
            answers=(draft.answers[0].but(text=answer or draft.answers[0].text),),
            exhibits=(exhibit.but(span=exhibit.span.but(end=end or exhibit.span.end)),),
        )
        return audited(Sources(shelf.catalog, started.request.as_of), started, forged, Journal("audit"))

    return changed


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"text": "The Thornmere park stores 1.5 GWh."}, "a number or date"),
        ({"text": "The Thornmere park opened on 4 May 2024."}, "a number or date"),
        ({"text": "The Thornmere park has not opened."}, "negation"),
        ({"text": "The Thornmere park is owned by the council."}, "does not entail"),
        ({"basis": ("invented",)}, "was not read"),
        ({"basis": ()}, "cites nothing"),
        ({"working": "1.2 * 2 = 9"}, "its sum"),
        ({"answer": "7 GWh"}, "The audit removed"),
    ],
)
def test_what_its_evidence_does_not_bear_out_is_removed_and_reported(audit, changes, why):
    report = audit(**changes)
    assert (report.status, report.answer, report.claims) == ("unconfirmed", None, ())
    assert [each.quote for each in report.evidence] == [SENTENCE]
    assert "GWh" not in report.conclusion
    assert why in report.notices[0]


def test_a_faithful_rewording_passes(audit):
    report = audit(text="The Thornmere park, which stores 1.2 GWh, opened in May 2024.")
    assert (report.status, report.answer, report.notices) == ("answered", "1.2 GWh", ())


def test_a_span_that_is_not_in_its_version_takes_its_answer_with_it(audit):
    report = audit(end=len(SENTENCE) + 50)
    assert (report.status, report.evidence) == ("insufficient_evidence", ())


def test_a_document_that_is_retired_during_the_run_is_not_cited(own_shelf):
    catalog = own_shelf.stock(RECORDS).catalog
    started, draft = draft_on(catalog)
    own_shelf.stock([{"id": "other", "text": "Nothing to see."}])
    report = audited(Sources(catalog, started.request.as_of), started, draft, Journal("audit"))
    assert (draft.answers[0].text, report.answer, report.evidence) == ("1.2 GWh", None, ())
