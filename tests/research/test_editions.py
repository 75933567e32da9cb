from datetime import date

import pytest

from sourcebook.index.search import search
from sourcebook.records.answers import Finding, Reading, Span
from sourcebook.records.hits import Query
from sourcebook.research.read import builtin


def rules(year, fine, more=""):
    text = (
        "1. Boats moor bow first at the north quay.\n\n2. The harbour office opens at 08:00.\n\n"
        f"3. The fine for blocking the slipway is £{fine}.\n\n{more}These rules take effect on 1 July {year}."
    )
    return {"id": f"rules-{year}", "title": "Harbour Mooring Rules", "text": text, "published": f"{year}-02-01"}


RECORDS = [
    rules(2012, 40),
    rules(2017, 75, "4. Jet skis keep to the south bay.\n\n"),
    rules(2023, 120),
    {
        "id": "report",
        "title": "Ferry report",
        "text": "In 2019 the ferry carried 41,000 people.",
        "published": "2020-06-01",
    },
    {"id": "a", "title": "RFC 9901", "text": "A beacon flashes every 30 seconds.", "published": "2010-05-01"},
    {
        "id": "b",
        "title": "RFC 9950",
        "text": "Obsoletes: RFC 9901\n\nA beacon flashes every 12 seconds.",
        "published": "2020-06-01",
    },
]
FINE = "the fine for blocking the slipway?"


def cited(report):
    by_id = {each.id: each.document for each in report.evidence}
    return {by_id[key] for key in report.claims[0].evidence}


@pytest.mark.parametrize(
    ("question", "as_of", "answer", "document"),
    [
        (f"What is {FINE}", date(2023, 6, 30), "75", "rules-2017"),
        (f"What is {FINE}", date(2023, 7, 2), "120", "rules-2023"),
        (f"In 2014, what was {FINE}", date(2025, 1, 1), "40", "rules-2012"),
        (f"Under the old rules, what was {FINE}", date(2025, 1, 1), "75", "rules-2017"),
        (f"In the 2012 edition, what is {FINE}", date(2025, 1, 1), "40", "rules-2012"),
        ("In RFC 9901, how often does a beacon flash?", date(2025, 1, 1), "30", "a"),
        ("How often does a beacon flash?", date(2025, 1, 1), "12", "b"),
        ("In 2019, how many people did the ferry carry?", date(2025, 1, 1), "41,000", "report"),
    ],
)
def test_the_edition_that_is_asked_about_answers(shelf, question, as_of, answer, document):
    report = shelf.ask(question, as_of=as_of)
    assert (report.status, cited(report)) == ("answered", {document})
    assert answer in report.answer


def test_a_changed_answer_is_told_with_what_it_was_and_since_when(shelf):
    report = shelf.ask(f"What is {FINE}")
    assert all(words in report.conclusion for words in ("120", "75", "2023-07-01"))
    assert "2017" not in shelf.ask("When does the harbour office open?").conclusion


def test_two_editions_are_each_asked_and_do_not_conflict(shelf):
    report = shelf.ask(f"In the 2012 and 2023 editions, what is {FINE}")
    assert report.status == "answered"
    assert ["40" in report.sub_questions[0].answer, "120" in report.sub_questions[1].answer] == [True, True]


def test_editions_that_are_all_out_of_force_do_not_conflict(shelf):
    report = shelf.ask(f"What is {FINE}", documents=("rules-2012", "rules-2017"))
    assert (report.status, cited(report)) == ("partial", {"rules-2017"})


@pytest.mark.parametrize(
    ("opening", "document"),
    [("What is", "rules-2023"), ("In 2014, what was", "rules-2012"), ("In the original rules, what is", "rules-2012")],
)
def test_a_search_puts_the_edition_that_is_asked_about_first(shelf, opening, document):
    assert search(shelf.catalog, [Query(text=f"{opening} {FINE}")])[0][0].document == document


def test_an_answer_only_from_an_edition_to_come_shows_the_clause_in_force(shelf, monkeypatch):
    def read_only_the_newest(catalog, question, passages):
        hit = next(each.hit for each in passages if "£120" in each.hit.text)
        start = hit.start + hit.text.index("The fine")
        span = Span(version=hit.version, start=start, end=hit.start + hit.text.index("£120") + 5)
        return Reading(findings=(Finding(spans=(span,), answer="£120", confidence=0.9),))

    monkeypatch.setattr(builtin, "read", read_only_the_newest)
    report = shelf.ask(f"What is {FINE}", as_of=date(2023, 6, 30))
    assert (report.status, report.evidence[0].document) == ("unconfirmed", "rules-2017")
    assert "£75" in report.conclusion
