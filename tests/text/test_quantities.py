from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sourcebook.text.quantities import find_quantities, same_quantity, value_in, years_in


def only(text):
    [found] = find_quantities(text)
    return found


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        ("1,200 MWh", "measure", 1200, "MWh"),
        ("240 Wh/kg", "measure", 240, "Wh/kg"),
        ("-10 °C", "measure", -10, "degC"),
        ("€3m", "money", 3e6, "EUR"),
        ("15p", "money", 0.15, "GBP"),
        ("four thousand two hundred", "number", 4200, None),
        ("twenty-six minutes", "duration", 26, "minute"),
        ("3.5千克", "measure", 3.5, "kg"),
        ("4亿5000万元", "money", 4.5e8, "CNY"),
        ("百分之三十五", "percent", 35, "percent"),
        ("万分之五", "percent", 0.05, "percent"),
        ("三十日", "duration", 30, "day"),
        ("十四周岁", "duration", 14, "year"),
        ("30\n   seconds", "duration", 30, "second"),
        ("９５个工作日", "duration", 95, "working_day"),
        ("下午六点半", "time", 18 * 60 + 30, None),
        ("12 am", "time", 0, None),
        ("2024年", "date", 20240000, None),
        ("二〇二五年三月五日", "date", 20250305, None),
        ("01-Dec-2017", "date", 20171201, None),
    ],
)
def test_figures_are_read_as_people_write_them(text, kind, value, unit):
    found = only(text)
    assert (found.text, found.kind, found.value, found.unit) == (text, kind, pytest.approx(value), unit)


@pytest.mark.parametrize("text", ["the K2 and the YC-280", "一般来说，万一", "you may go", "第三十条"])
def test_codes_and_words_are_not_figures(text):
    assert find_quantities(text) == []


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1.2 GWh", "1,200 MWh", True),
        ("1.2 GWh", "1,234 MWh", True),
        ("1.2 GWh", "1.3 GWh", False),
        ("1 GWh", "1.4 GWh", False),
        ("100亿", "120亿", False),
        ("三分之二", "67%", True),
        ("1.2亿", "120 million", True),
        ("三亿元", "300,000,000元", True),
        ("48.7 million", "48,712,305", True),
        ("about 50 million", "48.7 million", True),
        ("£2", "£2.30", False),
        ("€2,400", "€2,430", False),
        ("£0.15", "15p", True),
        ("18 months", "1.5 years", True),
        ("113 °F", "45 °C", True),
        ("6 pm", "18:00", True),
        ("27 October", "2025年10月27日", True),
        ("October 27, 2025", "2025-10-28", False),
        ("$5", "€5", None),
        ("5 GW", "5 GWh", None),
        ("10 working days", "14 days", None),
    ],
)
def test_agreement_allows_for_units_and_rounding(first, second, same):
    assert same_quantity(only(first), only(second)) is same
    assert same_quantity(only(second), only(first)) is same


def test_a_value_converts_unless_it_is_money():
    assert value_in(only("1.2 GWh"), "MWh") == pytest.approx(1200)
    assert value_in(only("$5"), "EUR") is None


def test_amounts_are_not_years():
    assert years_in("In 2024 it sold 2,000 cells of 1800 Wh, 质保12年") == {2024}


@given(st.text("0123456789,.:-/ 年月日点万亿一十两零百分之$£%mpaWhK\n", max_size=30))
def test_any_text_gives_exact_spans_that_do_not_overlap(text):
    found = find_quantities(text)
    assert all(text[each.start : each.end] == each.text for each in found)
    assert all(first.end <= second.start for first, second in pairwise(found))


def test_both_ends_of_a_range_are_read():
    assert [found.value for found in find_quantities("五万元以上五十万元以下，五至十日")] == [50_000, 500_000, 5, 10]


def test_a_footnote_mark_is_no_digit():
    assert only("100¹").value == 100
