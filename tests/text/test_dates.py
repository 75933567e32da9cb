from datetime import date

import pytest

from sourcebook.text.dates import periods_in, read_date


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-15", "2024-03-15T23:10:00-05:00", "2024/3/15", "2024.03.15",
        "20240315", "15.03.2024", "15/03/2024", "3/15/2024",
        "3/15/24", "15-Mar-2024", "15-Mar-24", "March 15th, 2024",
        "the 15th of March 2024", "Fri, 15 Mar 2024 08:00:00 GMT", "Fri Mar 15 08:00:00 UTC 2024", "2024年3月15日",
        "２０２４年３月１５日", "15. März 2024", "二〇二四年三月十五日", "15-Mar-2024, 20-Jun-2023",
    ],
)  # fmt: skip
def test_usual_spellings(text):
    assert read_date(text) == date(2024, 3, 15)


@pytest.mark.parametrize(
    "text", ["", "2024", "March 2024", "01/02/2024", "2024-02-30", "yesterday", "GB/T 36276-2023", "3.11.12"]
)
def test_what_is_not_one_certain_day_is_none(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("In 2019, from 3 March 2020 to May 2021", ["2019", "2020-03-03", "2021-05"]),
        ("BCP 14, March 1997 and RFC 2026", ["1997-03"]),
        ("自二〇二一年十一月一日起，2024年3月15家", ["2021-11-01", "2024-03"]),
        ("2000 MW on 5 May", []),
    ],
)
def test_periods_are_as_precise_as_they_were_written(text, periods):
    assert [period.written for period in periods_in(text)] == periods
