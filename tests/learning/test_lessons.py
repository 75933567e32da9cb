import json

import pytest

from sourcebook.learning.exports import exported
from sourcebook.learning.lessons import BATCH, draw_lessons, list_lessons, switch_lesson
from sourcebook.learning.marks import mark_report
from sourcebook.records.learning import Assessment
from sourcebook.research.store import load_run

# The team's rule sends questions about standards to the authorities first.
# Here only the press reports on the 7000 series.
REPORTED, OFFICIAL = range(7001, 7007), range(8001, 8003)
RECORDS = [
    {"id": f"{n}", "tier": tier, "text": f"EN {n} sets a test pressure of {n % 100 + 10} bar."}
    for tier, numbers in (("press", REPORTED), ("authoritative", OFFICIAL))
    for n in numbers
]


@pytest.fixture
def library(own_shelf, home):
    (home / "routing.yaml").write_text("rules: [{name: standards, match: 'EN \\d', tiers: [authoritative]}]")
    return own_shelf.stock(RECORDS)


def ask(library, number):
    report = library.ask(f"What test pressure does EN {number} set?")
    assert (report.status, report.answer) == ("answered", f"{number % 100 + 10} bar")
    return report


def rounds(library, number):
    return load_run(library.catalog, ask(library, number).run_id).spent.rounds


def lessons(library):
    draw_lessons(library.catalog)
    return [(lesson.change, lesson.state, lesson.confirmations) for lesson in list_lessons(library.catalog)]


def test_a_kind_that_needed_two_rounds_needs_one_once_a_lesson_is_a_rule(library):
    first = [ask(library, number) for number in REPORTED[:3]]
    assert [load_run(library.catalog, report.run_id).spent.rounds for report in first] == [2, 2, 2]
    assert lessons(library) == []
    for _ in range(BATCH - 3):
        ask(library, OFFICIAL[0])
    assert lessons(library) == [("whole_library", "rule", 3)]

    assert rounds(library, REPORTED[3]) == 1
    [lesson] = list_lessons(library.catalog)
    assert lesson.uses == 1 and lesson.used_at

    switch_lesson(library.catalog, lesson.kind, lesson.change, enabled=False)
    assert rounds(library, REPORTED[4]) == 2
    switch_lesson(library.catalog, lesson.kind, lesson.change, enabled=True)

    mark_report(library.catalog, first[0].report_id, "analyst", Assessment(mark="accurate"))
    [example] = exported(library.catalog, "plans")
    asked, planned = (message["content"] for message in example["messages"])
    assert (asked, json.loads(planned)["rules"]) == (first[0].question, ["whole_library"])

    for _ in range(2 * BATCH):
        ask(library, OFFICIAL[1])
    assert lessons(library) == [("whole_library", "dropped", 0)]


def test_one_lucky_question_promotes_nothing_however_often_it_is_asked(library):
    for number in [REPORTED[0]] * 4 + [OFFICIAL[0]] * (BATCH - 4):
        report = ask(library, number)
    assert lessons(library) == [("whole_library", "hint", 1)]
    assert rounds(library, REPORTED[1]) == 2
    assert load_run(library.catalog, report.run_id).plan.rules == ()
