from datetime import UTC, datetime

import pytest
from tests.graph.collection import TERMS, configured, record
from tests.provenance.shelving import shelve

from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.extraction import Extraction
from sourcebook.graph.names import Recogniser
from sourcebook.graph.queries import neighbourhood
from sourcebook.graph.sync import graph_pending
from sourcebook.records.profiles import Profile
from sourcebook.settings import Settings
from sourcebook.settings.graph import IdentifierPattern, Term

DICTIONARY = Dictionary([Term(**term) for term in TERMS], (IdentifierPattern(pattern=r"\bQS-\d+\b"),))
PROFILE = Profile(version="v", key="k", document="d", content_hash="h", fetched_at=datetime.now(UTC), origin="o")


def edges(text, ner=False):
    recogniser = Recogniser(Settings(home=".", graph={"ner": ner}))
    rows = Extraction(PROFILE, text, DICTIONARY, recogniser).edges.values()
    return [" ".join(filter(None, (r["subject"], r["relation"], r["object"], r["kind"]))) for r in rows]


def stated(text, ner=False):
    return [edge for edge in edges(text, ner) if not edge.startswith("d ") and "EDITION_OF" not in edge]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The Volt 2 battery meets the requirements of UL 9540 and QS-7.",
            ["Volt 2 COMPLIES_WITH UL 9540", "Volt 2 COMPLIES_WITH QS-7"],
        ),
        ("The Volt 2 complies with UL 9540 but does not comply with EN 50604.", ["Volt 2 COMPLIES_WITH UL 9540"]),
        ("YC-280电芯符合GB 38031的要求，但不符合UL 9540。", ["YC-280 COMPLIES_WITH GB 38031"]),
        ("The Volt 2 is compatible with the SunBox 5.", ["Volt 2 COMPATIBLE_WITH SunBox 5"]),
        ("YC-280与HB-5兼容。", ["YC-280 COMPATIBLE_WITH HB-5"]),
        ("EN 14764 was superseded by ISO 4210.", ["ISO 4210 SUPERSEDES EN 14764"]),
        ("GB/T 1001已被GB/T 1002代替。", ["GB/T 1002 SUPERSEDES GB/T 1001"]),
        ("RFC 8996 replaces section 3 of RFC 5246.", ["RFC 8996 AMENDS RFC 5246"]),
        ("Table 3 of ISO 4210 is replaced by ISO 8098.", ["ISO 8098 AMENDS ISO 4210"]),
        (
            "Acme Ltd and Borealis Ltd jointly developed a cell for Corvo Ltd.",
            ["cell DEVELOPED_BY Acme joint", "cell DEVELOPED_BY Borealis joint"],
        ),
        ("Patent US 10,111,222 cites IEC 62133.", ["US 10111222 CITES IEC 62133"]),
        (
            "Acme Power Ltd holds patents US 10,111,222 and EP 3456789.",
            ["US 10111222 DEVELOPED_BY Acme Power", "EP 3456789 DEVELOPED_BY Acme Power"],
        ),
        (
            "Norvale Cells' patent US 10,111,222 cites IEC 62133.",
            ["US 10111222 CITES IEC 62133", "US 10111222 DEVELOPED_BY Norvale Cells"],
        ),
        (
            "青岚动力持有专利CN112345678B，该专利引用了GB 38031。",
            ["CN 112345678 DEVELOPED_BY 青岚动力", "CN 112345678 CITES GB 38031"],
        ),
        ("The dry coating process was developed by Acme Power Ltd.", ["dry coating process DEVELOPED_BY Acme Power"]),
        ("青岚动力自主研发了干法电极工艺。", ["干法电极工艺 DEVELOPED_BY 青岚动力"]),
        (
            "青岚动力与北谷电池联合开发固态电池。",
            ["固态电池 DEVELOPED_BY 青岚动力 joint", "固态电池 DEVELOPED_BY Norvale Cells joint"],
        ),
        (
            "Norvale Cells plans mass production in the second half of 2025.",
            ["Norvale Cells TEMPORAL_CONSTRAINT 2025-H2 production_target"],
        ),
        ("The Volt 2 is due to launch in H2 2025.", ["Volt 2 TEMPORAL_CONSTRAINT 2025-H2 launch_target"]),
        ("YC-280计划于2025年下半年量产。", ["YC-280 TEMPORAL_CONSTRAINT 2025-H2 production_target"]),
        ("The Volt 2 entered production in March 2024.", ["Volt 2 TEMPORAL_CONSTRAINT 2024-03 production"]),
        ("GB 38031-2025 takes effect on 1 July 2026.", ["GB 38031-2025 TEMPORAL_CONSTRAINT 2026-07-01 effective"]),
    ],
)
def test_relations(text, expected):
    assert sorted(stated(text)) == sorted(expected)


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("This notice amends Notice 2022/14 and takes effect on 1 September 2024.", "d"),
        ("ISO 4210 replaces EN 14764 and EN 14766, taking account of both, and takes effect in 2015.", None),
        ("ISO 4210 replaces EN 14764 and takes effect in 2015.", "ISO 4210"),
        ("This notice amends Notice 2022/14, which took effect on 1 April 2022.", "Notice 2022/14"),
        ("It takes effect on 1 September 2024 and amends Notice 2022/14.", None),
        ("The changes to Notice 2022/14 take effect on 1 September 2024.", None),
        ("Clause 2 of Notice 2022/14 takes effect on 1 September 2024.", None),
        ("Notice 2022/14 is amended by an order that takes effect on 1 September 2024.", None),
        ("This notice amends Notice 2022/14 and sets a deadline of 1 May 2025.", "d"),
        ("The deadline under Notice 2022/14 is 1 May 2025.", "Notice 2022/14"),
        ("Notice 2022/14 was issued last week and takes effect on 1 April 2022.", "Notice 2022/14"),
        ("本文件代替GB 38031-2020，自2026年7月1日起实施。", "d"),
        ("自2026年7月1日起实施，GB 38031-2020同时废止。", None),
        ("GB 38031-2020第1号修改单自2023年7月1日起实施。", None),
        ("本文件代替2021年1月1日起实施的GB 38031-2020。", "GB 38031-2020"),
        ("GB 38031-2025将于2026年7月1日起实施。", "GB 38031-2025"),
    ],
)
def test_a_date_goes_to_the_document_that_it_is_said_of(text, dated):
    assert [edge.partition(" TEMPORAL")[0] for edge in edges(text) if "TEMPORAL" in edge] == [dated] * bool(dated)


@pytest.mark.parametrize(
    "text",
    [
        "The Volt 2 does not comply with UL 9540.",
        "The Volt 2 no longer complies with UL 9540.",
        "The Volt 2 fails to meet UL 9540.",
        "The Volt 2 is non-compliant with UL 9540.",
        "The Volt 2 must comply with UL 9540.",
        "The Volt 2 is not tested and certified to UL 9540.",
        "None of the Volt 2, Volt 3 and Volt 4 complies with UL 9540.",
        "Ensure that the Volt 2 complies with UL 9540.",
        "We cannot confirm, at present, that the Volt 2 meets UL 9540.",
        "The Volt 2 complies with UL 9540 only in part.",
        "YC-280符合GB 38031的部分要求。",
        "Acme Ltd and Borealis Ltd may jointly develop a cell.",
        "青岚动力与北谷电池可能联合开发固态电池。",
        "YC-280正在申请通过GB 38031认证。",
        "Mass production of the Volt 2, planned for 2024, was postponed to 2026.",
        "Does the Volt 2 comply with UL 9540?",
        "The Volt 2 is incompatible with the SunBox 5.",
        "YC-280不符合GB 38031。",
        "YC-280尚未完全符合GB 38031。",
        "YC-280应符合GB 38031。",
        "YC-280与HB-5不兼容。",
        "ISO 4210 would replace EN 14764.",
        "Acme Ltd denied that it is jointly developing a cell with Norvale Cells.",
        "It has Hall sensors and is compatible with the SunBox 5 and SunBox 6, says Ann Lee.",
        "Founder Ann Lee launched the firm in 2017.",
        "The Volt 2 will not enter production in 2025.",
    ],
)
def test_what_is_denied_asked_or_required_makes_no_edge(text):
    assert stated(text) == []


def test_a_symbol_is_not_a_surname_or_a_piece_of_a_word():
    assert edges("Dr Li Wei likes lilies. Li said so.") == []
    assert edges("A Li-ion cell.") == edges("正极含锂。") == ["d MENTIONS lithium"]


def test_the_model_finds_a_company_that_nothing_else_marks():
    text = "The separator was developed by Quillon Technologies."
    assert stated(text) == []
    assert stated(text, ner=True) == ["separator DEVELOPED_BY Quillon Technologies"]


def test_past_its_allowance_the_model_is_spared_and_its_names_are_still_known(monkeypatch):
    monkeypatch.setattr("sourcebook.graph.names.FIRST_SENTENCES", 1)
    recogniser = Recogniser(Settings(home="."))
    texts = [f"It was developed by {name} Technologies." for name in ("Quillon", "Verrow", "Quillon")]
    assert [len(recogniser.organisations(text)) for text in texts] == [1, 0, 1]


@pytest.mark.parametrize(
    ("second", "confidence"),
    [
        ({"published": "2025-03-31", "url": "https://www.norvale.example/news"}, 0.95),
        ({"published": "2025-03-05", "publisher": "北谷电池有限公司"}, 0.95),
        ({"published": "2025-04-01", "publisher": "Norvale Cells"}, 0.6),
        ({"published": "2025-03-02", "publisher": "Battery News"}, 0.6),
        ({"published": "2025-03-02", "publisher": "Acme Power"}, 0.6),
    ],
)
def test_a_joint_development_is_confirmed_only_by_the_other_side_within_thirty_days(home, second, confidence):
    library = configured(home)
    claim = "We are jointly developing a sodium cell with Norvale Cells."
    first = record("a", "News", "2025-03-01", claim, publisher="Acme Power Ltd")
    reply = {"id": "b", "text": "Norvale Cells and Acme Power Ltd have agreed to jointly develop the sodium cell."}
    for records, expected in (([first], 0.6), ([first, reply | second], confidence), ([reply | second], 0.6)):
        shelve(library, *records)
        graph_pending(library)
        assert {edge.confidence for edge in neighbourhood(library, "sodium cell").edges} == {expected}


@pytest.mark.parametrize(
    ("text", "latest"),
    [
        ("We tested to EN 14764, which was withdrawn in 2015.", None),
        ("EN 14764已废止。", None),
        ("EN 14764 is hereby withdrawn.", "Frames"),
        ("This standard replaces EN 14764, which was withdrawn.", "Frames"),
    ],
)
def test_telling_that_a_standard_has_gone_makes_no_successor(home, text, latest):
    library = configured(home)
    shelve(library, record("a", "Frames", "2025-03-01", text))
    graph_pending(library)
    assert neighbourhood(library, "EN 14764").latest == latest


def test_a_day_names_the_same_publishers_notice(home):
    library = configured(home)
    old = record("old", "Fees", "2024-03-03", "Pay £9.", publisher="Port")
    new = record("new", "New fees", "2025-03-01", "This notice replaces our notice of 3 March 2024.", publisher="Port")
    shelve(library, old, new)
    graph_pending(library)
    assert neighbourhood(library, "old").latest == "New fees"
