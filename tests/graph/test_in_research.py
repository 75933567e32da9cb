import json
from datetime import date

import pytest
from tests.graph.collection import RECORDS, configured, record
from tests.provenance.shelving import shelve

from sourcebook.graph.dictionary import load_dictionary
from sourcebook.graph.sync import graph_pending
from sourcebook.graph.walking import walk
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.reports import Request
from sourcebook.research.run import research


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    more = [
        record("cell", "Cell report", "2020-02-01", "The Aster cell was tested to IEC 69901:2015 at 45 °C."),
        record("joint", "News", "2025-03-01", "Acme Power Ltd and Norvale Cells jointly developed a sodium cell."),
    ]
    (home / "records.jsonl").write_text("".join(json.dumps(each) + "\n" for each in (*RECORDS, *more)))
    catalog = configured(home)
    ingest(catalog, [str(home / "records.jsonl")])
    return catalog


def cited(report):
    documents = {each.id: each.document for each in report.evidence}
    return [documents[key] for claim in report.claims for key in claim.evidence]


def test_the_latest_version_comes_with_a_quote_for_each_hop(library):
    report = research(library, Request(question="What is the latest version of IEC 69901:2015?"))
    assert (report.status, report.answer) == ("answered", "IEC 69901:2024")
    assert cited(report) == ["iec24", "iec19"]
    assert len(report.chains) == 1


def test_the_walk_keeps_to_the_day_and_the_filters_of_the_question(library):
    question = "What is the latest version of IEC 69901:2015?"
    assert research(library, Request(question=question, as_of=date(2020, 1, 1))).answer == "IEC 69901:2019"
    assert walk(library, question, Request(question=question, tags=["elsewhere"])) is None


@pytest.mark.parametrize(
    "question",
    [
        "Which standards do Norvale Cells' patents cite, and what are their latest versions?",
        "北谷电池的专利引用了哪些标准？它们的最新版本是什么？",
    ],
)
def test_from_a_company_through_its_patents_to_standards(library, question):
    report = research(library, Request(question=question))
    assert report.status == "answered"
    for name in ("IEC 69901:2015", "IEC 69901:2024", "GB/T 99001-2016", "GB/T 99001-2023"):
        assert name in report.answer
    assert set(cited(report)) == {"us1", "cn1", "iec19", "iec24", "gb23"}


@pytest.mark.parametrize(
    ("question", "ends"),
    [
        ("Which patents cite IEC 69901:2015?", ["US 11222333"]),
        ("What replaced IEC 69901:2015?", ["IEC 69901:2019"]),
        ("What was IEC 69901:2015 replaced by?", ["IEC 69901:2019"]),
        ("Which standard does IEC 69901:2019 supersede?", ["IEC 69901:2015"]),
        ("Which standards does the PowerBrick 9 comply with?", ["IEC 69901:2024"]),
        ("Who holds patent US 11,222,333?", ["Norvale Cells"]),
        ("Who developed the sodium cell?", ["Acme Power", "Norvale Cells"]),
        ("GB/T 99001-2016被哪个标准代替了？", ["GB/T 99001-2023"]),
        ("青岚动力的专利引用了哪些标准？", ["GB/T 99002-2017"]),
        ("青岚动力有哪些专利？", ["CN 113344556"]),
        ("What replaced IEC 69901:2024?", None),
        ("What is the latest temperature limit in IEC 69901:2015?", None),
        ("GB/T 99001-2016的最新振动频率是什么？", None),
        ("Why was IEC 69901:2015 replaced?", None),
        ("Which standards does the PowerBrick 9 not comply with?", None),
        ("Which standards do Unheard Motors' patents cite?", None),
    ],
)
def test_only_a_question_about_relations_is_walked_and_in_its_own_direction(library, question, ends):
    found = walk(library, question, Request(question=question))
    assert (found and [trail.end.name for trail in found.trails]) == ends


def test_a_report_that_cites_a_replaced_standard_names_its_successor(library):
    report = research(library, Request(question="At what temperature was the Aster cell tested?"))
    assert "45" in report.answer
    assert "IEC 69901:2024" in report.conclusion
    assert cited(report) == ["cell", "iec19", "iec24"]


def test_aliases_widen_a_query(library):
    widened = load_dictionary(library).widened
    assert widened("电芯含多少锂？") == "电芯含多少锂？ (lithium, Li)"
    assert widened("How heavy is a cell?") == "How heavy is a cell?"


def test_an_answer_says_so_when_the_graph_is_behind(home):
    catalog = configured(home)
    shelve(catalog, *RECORDS[:4])
    graph_pending(catalog)
    shelve(catalog, *RECORDS[:5])
    report = research(catalog, Request(question="What is the latest version of IEC 69901:2015?"))
    assert any("graph has yet to read" in notice for notice in report.notices)
