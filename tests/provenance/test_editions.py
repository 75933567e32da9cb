from datetime import date

import pytest
from tests.provenance.made_up import AMENDED, PASSED, REVISED, law, library_of, listed, pairs, policy, rfc
from tests.provenance.shelving import profile_of

from sourcebook.catalog.library import find_document, version_text
from sourcebook.provenance.asked import Asked, read_asked
from sourcebook.provenance.curation import link_editions
from sourcebook.provenance.lineage import chain
from sourcebook.provenance.validity import standing_at, validities
from sourcebook.records.errors import UsageError

LAWS = {
    "2009.md": law(PASSED),
    "2016.md": law(PASSED, AMENDED, fine="十万"),
    "2022.md": law(PASSED, AMENDED, REVISED, fine="三十万", starts="2023年1月1日"),
}
DECISION = (
    "# 全国人民代表大会常务委员会关于修改《中华人民共和国灯塔法》的决定\n\n"
    "（2016年5月9日第十二届全国人民代表大会常务委员会第二十次会议通过）\n\n"
    "一、将第三条修改为：“擅自遮挡灯塔灯光的，处十万元以下的罚款。”\n\n本决定自2016年7月1日起施行。"
)


def in_force(catalog, day):
    return set(listed(catalog, validities=["in_force"], as_of=day)) & set(LAWS)


def standard(year):
    return (
        f"中华人民共和国国家标准\n\nGB/T 99276—{year}\n\n航标用蓄电池\n\n{year}-02-01 发布 {year}-09-01 实施\n\n1 范围"
    )


def preprint(version):
    return f"arXiv:2101.99999v{version} [cs.CV] {version} Dec 2021\n\nTake {version}\n\nAbstract"


def local(city, year):
    passed = f"{year}年3月2日 {city}第五届人民代表大会常务委员会第七次会议通过"
    return law(passed, title="养犬管理条例", starts=f"{year}年6月1日")


def test_editions_are_linked_and_look_alikes_are_not(catalog):
    linked = {
        ("rfc9901.txt", "rfc9950.txt"): (
            rfc(9901, "Beacons", "May 2010"),
            rfc(9950, "Lights", "May 2020", "Obsoletes: 9901"),
        ),
        ("gb18.txt", "gb23.txt"): (standard(2018), standard(2023)),
        ("v1.txt", "v2.txt"): (preprint(1), preprint(2)),
        ("home-a.md", "home-b.md"): (
            policy("Home Working Policy", "2021-01-04"),
            policy("Home working policy (revised)", "2024-01-08", 3),
        ),
        ("kit-v9.md", "kit-v10.md"): (
            "# Starter kit v9\n\nA laptop and a bag are given on the first day.",
            "# Starter kit v10\n\nA laptop and a bag are given in the first week.",
        ),
        ("park.md", "drive.md"): (
            law(PASSED, title="停车办法"),
            law(REVISED, title="机动车管理办法", starts="2023年1月1日") + "\n《停车办法》同时废止。",
        ),
    }
    apart = {
        "rules.md": law(
            "2023年3月2日 国务院令第900号公布", title="中华人民共和国灯塔法实施条例", starts="2023年5月1日"
        ),
        "draft.md": law("2025年1月6日 公布", title="中华人民共和国灯塔法（征求意见稿）", fine="九十万"),
        "lanzhou.md": local("澜州市", 2015),
        "jiangcheng.md": local("江城市", 2020),
        "first.md": law(PASSED, title="最高人民法院关于适用灯塔法的解释（一）"),
        "second.md": law(REVISED, title="最高人民法院关于适用灯塔法的解释（二）", starts="2023年1月1日"),
        "report-a.md": policy("Annual Report", "2023-04-01"),
        "report-b.md": policy("Annual Report", "2024-04-01", 3),
        "act-a.md": policy("Finance Act 2023", "2023-04-01"),
        "act-b.md": policy("Finance Act 2024", "2024-04-01", 3),
        "north.md": policy("Parking Rules", "2020-01-01", by="Northby Town Council"),
        "south.md": policy("Parking Rules", "2022-01-01", 3, by="Southby Town Council"),
        "leave.md": "# Staff Handbook\n\nDate: 2020-01-01\n\nLeave is booked two weeks ahead through a line manager.",
        "fire.md": "# Staff Handbook\n\nDate: 2022-01-01\n\nOn hearing the alarm, walk to the car park and wait there.",
        "rfc9902.txt": rfc(9902, "Buoys", "May 2011"),
        "rfc9903.txt": rfc(9903, "Buoys", "May 2012", "Updates: 9902"),
    }
    files = {name: text for names, texts in linked.items() for name, text in zip(names, texts, strict=True)}
    library = library_of(catalog, LAWS | files | apart)
    assert pairs(library) == {*linked, ("2009.md", "2016.md"), ("2016.md", "2022.md")}
    assert library["2022.md"].replaces == (library["2016.md"].document,)
    assert {name for name in apart if library[name].validity != "in_force"} == {"draft.md"}
    for name in LAWS:
        assert [each.document[-7:] for each in chain(catalog, profile_of(catalog, name))] == list(LAWS)


def test_one_edition_is_in_force_on_each_day(catalog):
    library_of(catalog, LAWS)
    days = {"2009-09-30": set(), "2016-05-08": {"2009.md"}, "2022-12-31": {"2016.md"}, "2023-01-01": {"2022.md"}}
    assert {day: in_force(catalog, day) for day in days} == days


def test_neither_edition_is_said_to_hold_while_an_amendments_start_is_unknown(catalog):
    library_of(catalog, LAWS)
    days = (date(2016, 5, 8), date(2016, 5, 9), date(2017, 5, 9))
    found = [[listed(catalog, as_of=day)[name].validity for name in ("2009.md", "2016.md")] for day in days]
    assert found == [["in_force", "not_yet_effective"], ["unknown", "unknown"], ["superseded", "in_force"]]


def test_an_amending_decision_dates_the_amended_text_and_changes_only_the_earlier_one(catalog):
    library = library_of(catalog, LAWS | {"decision.md": DECISION})
    assert library["2016.md"].effective == date(2016, 7, 1)
    assert (in_force(catalog, "2016-06-30"), in_force(catalog, "2016-07-01")) == ({"2009.md"}, {"2016.md"})
    assert not library["decision.md"].replaces

    def amended(name, words):
        profile = profile_of(catalog, name)
        standing, text = validities(catalog, [profile], date(2017, 1, 1)), version_text(catalog, profile.version)
        return bool(standing_at(standing[profile.version], text, text.index(words)).amended_by)

    assert amended("2009.md", "擅自")
    assert not amended("2009.md", "每六个月")
    assert not amended("2016.md", "擅自")


def test_a_curators_links_survive_a_refresh(catalog):
    files = {"a.txt": rfc(9901, "Beacons", "May 2010"), "b.txt": rfc(9950, "Lights", "May 2020", "Obsoletes: 9901")}
    files |= {
        "c.md": policy("Home Working Policy", "2021-01-04"),
        "d.md": policy("Home Working Policy", "2024-01-08", 3),
    }
    files |= {"e.md": policy("Hybrid Work", "2025-01-06", 4)}
    library_of(catalog, files)
    a, b, c, d, e = (find_document(catalog, name) for name in files)
    link_editions(catalog, a, b, linked=False)
    link_editions(catalog, d, c, linked=False)
    link_editions(catalog, d, e, linked=True)
    with pytest.raises(UsageError, match="other order"):
        link_editions(catalog, e, d, linked=True)
    library = library_of(catalog, {name: f"{text}\nOne more line.\n" for name, text in files.items()})
    assert pairs(library) == {("d.md", "e.md")}
    assert [name for name, each in library.items() if each.validity == "superseded"] == ["d.md"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In 2019, what was the fine?", Asked(day=date(2019, 12, 31))),
        ("What was the fine in March 2019?", Asked(day=date(2019, 3, 31))),
        ("Which rule applies as of 4 May 2020?", Asked(day=date(2020, 5, 4))),
        ("2019年遮挡灯塔罚多少？", Asked(day=date(2019, 12, 31))),
        ("截至2020年5月4日，罚款是多少？", Asked(day=date(2020, 5, 4))),
        ("We were founded in 2019. What is the fine?", Asked()),
        ("What is the limit for a lamp built in 2019?", Asked()),
        ("2019年建成的灯塔多久检查一次？", Asked()),
        ("What does ISO 9001:2015 require?", Asked()),
        ("What is the fine under the old law?", Asked(edition="previous")),
        ("按旧灯塔法罚多少？", Asked(edition="previous")),
        ("2022年修订前罚多少？", Asked(edition="previous")),
        ("新灯塔法罚多少？", Asked(edition="newest")),
        ("How often is the old lamp checked?", Asked()),
        ("更新法定代表人要多久？", Asked()),
        ("旧货交易办法规定了什么？", Asked()),
        ("What does the 2016 edition say?", Asked(years=(2016,))),
        ("Compare the 2016 and 2022 editions on fines.", Asked(years=(2016, 2022))),
        ("2016版和2022版灯塔法各罚多少？", Asked(years=(2016, 2022))),
        ("What changed in 2022?", Asked(across=True)),
        ("In 2019 it was 50. What is it now?", Asked(across=True)),
    ],
)
def test_the_time_that_a_question_asks_about(question, expected):
    assert read_asked(question, date(2025, 6, 1)) == expected


def test_a_table_of_versions_dates_and_orders_a_policy(catalog):
    first = "# Key Policy\n\n| Version | Date |\n|---|---|\n| 1.9 | 2021-02-01 |\n"
    library = library_of(
        catalog, {"b.md": f"{first}\nKeep keys.", "a.md": f"{first}| 1.10 | 2023-05-10 |\n\nReturn them."}
    )
    assert (pairs(library), library["a.md"].published) == ({("b.md", "a.md")}, "2023-05-10")


def test_one_policy_for_two_countries_stays_apart(catalog):
    issued = {"uk.md": ("2021", "Britain"), "de.md": ("2022", "Germany"), "uk-new.md": ("2023", "Britain")}
    files = {
        name: policy("Remote Work Policy", f"{year}-03-01", by=f"Country: {place}\nOwner: Desk {year}")
        for name, (year, place) in issued.items()
    }
    assert pairs(library_of(catalog, files)) == {("uk.md", "uk-new.md")}


def test_versions_of_a_preprint_that_share_a_doi_are_editions(catalog):
    def posted(day):
        stamp = f"bioRxiv preprint doi: https://doi.org/10.1101/2020.03.09.99; this version posted {day}, 2020."
        return f"{stamp}\n\nGulls at night\n\nAnn Lee\n\nAbstract\n\nGulls circle the light."

    assert pairs(library_of(catalog, {"b.txt": posted("March 13"), "a.txt": posted("May 2")})) == {("b.txt", "a.txt")}
