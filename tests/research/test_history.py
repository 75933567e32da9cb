from datetime import date

import pytest

from sourcebook.records.answers import Finding, Reading, Span
from sourcebook.research.read import builtin

PASSED = "2009年3月2日第十一届全国人民代表大会常务委员会第七次会议通过"
AMENDED = "根据2016年5月9日第十二届全国人民代表大会常务委员会第二十次会议《关于修改〈灯塔法〉的决定》修正"
ORDINARY = "第一条 管理机关应当自受理申请之日起六十日内作出许可决定。"
OLD = [ORDINARY, "第二条 擅自遮挡、拆除、移动灯塔灯器的，由海事管理机构责令改正。拒不改正的，处五万元罚款。"]
NEW = [
    ORDINARY,
    "第二条 擅自遮挡、拆除、移动灯塔灯器的，由海事管理机构责令改正，给予警告，并处十万元罚款。",
    "第三条 适用简易程序的，七日内办结。",
]
RECORDS = [
    {"id": name, "title": "灯塔法", "text": "\n\n".join([f"（{history}）", *clauses])}
    for name, history, clauses in (("old", PASSED, OLD), ("new", f"{PASSED} {AMENDED}", NEW))
]


@pytest.fixture
def reading(monkeypatch):
    """Has the reader find each answer in the given sentence of the given document."""

    def find(*found):
        def read(catalog, question, passages):
            findings = (
                Finding(
                    spans=(Span(version=hit.version, start=at, end=at + len(words)),), answer=answer, confidence=0.9
                )
                for document, words, answer in found
                for hit in (each.hit for each in passages)
                if hit.document == document and (at := hit.start + hit.text.find(words)) >= hit.start
            )
            return Reading(findings=tuple(findings))

        monkeypatch.setattr(builtin, "read", read)

    return find


def test_a_rewritten_article_is_told_with_its_old_wording_and_a_day_in_doubt(shelf, reading):
    reading(("new", NEW[1], "十万元"))
    report = shelf.ask("遮挡灯塔灯器罚款多少？")
    assert all(words in report.conclusion for words in ("五万元", "2016-05-09", "未载明"))


def test_the_day_of_a_later_amendment_is_in_doubt_too(shelf, reading):
    reading(("old", "拒不改正的，处五万元罚款。", "五万元"), ("new", NEW[1], "十万元"))
    report = shelf.ask("遮挡灯塔灯器罚款多少？", as_of=date(2016, 5, 8))
    assert (report.answer, "未载明" in report.conclusion) == ("五万元", True)


@pytest.mark.parametrize("documents", [("old", "new"), ("new",), ("old",)])
def test_a_changed_answer_is_not_settled_while_the_amendments_start_is_unknown(shelf, reading, documents):
    found = {"old": ("old", "拒不改正的，处五万元罚款。", "五万元"), "new": ("new", NEW[1], "十万元")}
    reading(*(found[name] for name in documents))
    report = shelf.ask("遮挡灯塔灯器罚款多少？", as_of=date(2016, 6, 1))
    assert (report.status, report.answer) == ("partial", found[documents[-1]][2])
    assert {each.validity for each in report.evidence} == {"unknown"}
    assert any("是否已经施行" in gap for gap in report.gaps)


def test_an_answer_that_both_editions_give_is_settled_meanwhile(shelf, reading):
    reading(("old", ORDINARY, "六十日"), ("new", ORDINARY, "六十日"))
    assert shelf.ask("多少日内作出许可决定？", as_of=date(2016, 6, 1)).status == "answered"


def test_an_answer_that_the_new_edition_kept_is_not_told_as_replaced(shelf, reading):
    reading(("old", ORDINARY, "六十日"), ("new", NEW[2], "七日"))
    report = shelf.ask("多少日内办结许可申请？")
    assert not report.conflicts and "取代" not in report.conclusion
    assert any(each.document == "new" and "六十日" in each.quote for each in report.evidence)
    assert "六十日" in report.conclusion
