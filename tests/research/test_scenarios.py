from pathlib import Path

import pytest
import yaml

from sourcebook.catalog.library import version_text

CASES = yaml.safe_load(Path(__file__).with_name("scenarios.yaml").read_bytes())
RECORDS = [
    {"id": f"{number}{letter}", "tags": [f"case{number}"], **document}
    for number, case in enumerate(CASES)
    for letter, document in case["documents"].items()
]


@pytest.mark.parametrize(
    ("number", "case"),
    list(enumerate(CASES)),
    ids=[f"{c['kind']}-{'en' if c['question'].isascii() else 'zh'}" for c in CASES],
)
def test_a_trap_is_not_fallen_into(shelf, number, case):
    report = shelf.ask(case["question"], f"case{number}", as_of=case["as_of"])
    evidence = {each.id: each for each in report.evidence}

    def letters(*items):
        return {evidence[key].document[-1] for item in items for key in item.evidence}

    assert report.status == case["status"]
    assert (report.answer is None) == (case["status"] in ("insufficient_evidence", "unconfirmed"))
    for forms in case.get("answer", ()):
        assert any(form in report.answer for form in forms)
    assert set(case.get("cites", ())) <= letters(*report.claims)
    assert not set(case.get("never_cites", ())) & letters(*report.claims)
    assert letters(*(c for c in report.conflicts if c.resolution is None)) == set(case.get("between", ()))
    if "origins" in case:
        assert len({evidence[key].origin for key in report.claims[0].evidence}) == case["origins"]
        assert len(letters(report.claims[0])) > case["origins"]
    for each in report.evidence:
        assert version_text(shelf.catalog, each.version)[each.start : each.end] == each.quote
