from decimal import Decimal

import pytest

from sourcebook.text.arithmetic import calculate, written

SOURCES = ["Sales | $1,200 | 1,500", "Margins were 15% and 12%.", "罚款五万元"]


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("(1,500 − $1,200) ÷ 1,200 × 100", 25),
        ("(1200 + 1500) / 2", 1350),
        ("1500 / 1200 - 1", 0.25),
        ("(15% - 12%) / 12% * 100", 25),
        ("1200 * 15 / 100", 180),
        ("50000 + 1200", 51200),
    ],
)
def test_a_sum_over_cited_figures_is_worked_out(expression, result):
    assert calculate(expression, SOURCES) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1500 - 1300", "1300 does not stand"),
        ("1500 / 2", "2 does not stand"),
        ("100 * 1000", "1000 does not stand"),
        ("1200 * 15%", "percentage"),
        ("1200 / 15%", "percentage"),
        ("12 ** 15", "only figures"),
        ("max(12, 15)", "only figures"),
        ("1500 / (12 - 12)", "cannot be worked out"),
    ],
)
def test_any_other_sum_is_refused_with_its_cause(expression, cause):
    with pytest.raises(ValueError, match=cause):
        calculate(expression, SOURCES)


@pytest.mark.parametrize(
    ("value", "text"),
    [("1200", "1,200"), ("2.345", "2.35"), ("0.0012345", "0.00123"), ("-0", "0"), ("1e27", "1" + ",000" * 9)],
)
def test_results_are_rounded_for_reading(value, text):
    assert written(Decimal(value)) == text
