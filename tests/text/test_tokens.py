import pytest

from sourcebook.text.tokens import identifiers, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("图书馆开放时间", "圖書館開放時間"),
        ("ＩＳＯ　１３４８５：２０１６", "iso 13485:2016"),
        ("batteries charging", "battery charged"),
        ("1,000 cycles", "1000 cycles"),
        ("café", "cafe"),
        ("IL\u20116", "IL-6"),
    ],
)
def test_spellings_of_one_thing_give_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


def test_chinese_is_matched_without_spaces():
    assert set(terms("储能电池")) <= set(terms("本标准规定了储能电池的要求"))


@pytest.mark.parametrize(
    ("query", "right", "wrong"),
    [
        ("ISO 13485:2016", "certified to ISO13485:2016.", "ISO 13485:2003 was withdrawn in 2016"),
        ("ISO 13485", "see ISO 13485:2016", "ISO 9001 and 13485 others"),
        ("GB/T 36276", "按照GB/T36276-2023执行", "GB 36276 and GB/T 36277"),
        ("stm32f407的引脚", "the STM32F407VG board", "the STM32F405 has 407 pins"),
    ],
)
def test_an_identifier_matches_only_itself(query, right, wrong):
    (code,) = identifiers(query)
    assert code in terms(right)
    assert code not in terms(wrong)


def test_a_period_is_no_identifier():
    assert identifiers("Sales of AMD 2022, in FY2018 and Q3, over USD 500") == set()


def test_numbers_keep_their_parts_apart():
    assert "4.2.1" in terms("clause 4.2.1")
    assert not {"4.2", "421"} & set(terms("clause 4.2.1"))
