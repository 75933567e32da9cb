import json

import pytest

from sourcebook.catalog.reports import list_reports
from sourcebook.learning.evaluation import Case, evaluate, is_right

RECORDS = [
    {"id": "ferry", "text": "The Holm ferry leaves at 07:40."},
    {"id": "owner", "text": "Norvik Lines operates the Holm ferry."},
    {"id": "base", "text": "Norvik Lines was founded in 1962."},
]
WHEN = "When does the Holm ferry leave?"


def test_both_sides_are_scored_and_no_report_is_stored(shelf):
    cases = [
        Case(question=WHEN, answers="07:40", documents=["ferry", "owner"]),
        Case(question=WHEN, answers="09:15"),
        Case(
            question="Who operates the Holm ferry, and when was that company founded?",
            answers=1962,
            documents=["owner", "base"],
        ),
        Case(question="Who built the Skerry lighthouse?", answers=None),
    ]
    result = evaluate(shelf.catalog, cases, repeats=2)
    loop = result.full_loop
    assert (loop.correct, loop.declined_rightly, loop.declined_wrongly) == (0.6667, 1, 0)
    assert (loop.citation_precision, loop.citation_coverage, loop.stability) == (1, 0.75, 1)
    assert 0 < loop.calibration_error < 0.5
    assert [miss.expected for miss in loop.misses] == [("09:15",)]
    assert result.single_pass.citation_coverage < loop.citation_coverage
    assert result.single_pass.tool_calls == 1 < loop.tool_calls
    assert list_reports(shelf.catalog) == ([], 0)


@pytest.mark.parametrize(
    ("given", "expected", "right"),
    [
        ("1,200 MWh", "1.2 GWh", True),
        ("最多12册", "12册", True),
        ("Norvik Lines AS", "norvik lines", True),
        ("about 15 euros a day", "about 12 euros a day", False),
        ("not allowed", "allowed", False),
        ("no", True, False),
    ],
)
def test_answers_are_compared_by_what_they_say(shelf, given, expected, right):
    report = shelf.ask(WHEN).model_copy(update={"answer": given})
    assert is_right(Case(question=WHEN, answers=expected), report) == right


def test_the_command_names_a_line_without_answers(cli, add_records, tmp_path):
    add_records(RECORDS[0])
    file = tmp_path / "cases.jsonl"
    file.write_text(json.dumps({"question": WHEN, "answer": "07:40"}) + "\n\n")
    assert "1.00" in cli("eval", file, "--repeats", "1").stdout
    file.write_text(file.read_text() + json.dumps({"question": WHEN}))
    assert "line 3: answers" in cli("eval", file, status=2).stderr
