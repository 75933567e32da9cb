import json
from datetime import date

import pymupdf
import pytest

from sourcebook.catalog import Catalog
from sourcebook.index.candidates import lexical_weight
from sourcebook.index.search import search
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.hits import Query
from sourcebook.settings import load_settings

RECORDS = [
    {"id": "hours", "text": "The library closes at 18:00 on weekdays.", "tags": ["city"], "published": "2024-01-05"},
    {"id": "pool", "text": "市游泳馆每周一闭馆进行消毒。", "tags": ["sport"], "tier": "press", "publisher": "Daily"},
    {"id": "bees", "text": "Honey bees tell one another where flowers are by dancing.", "published": "2020-06-01"},
    {"id": "f405", "text": "The STM32F405 microcontroller runs at a clock speed of 168 MHz."},
    {"id": "f407", "text": "STM32F407: Cortex-M4 core, up to 168 MHz, Ethernet."},
    {"id": "rumour", "text": "The bridge toll is 4 euros for a car.", "tier": "social"},
    {"id": "gazette", "text": "The bridge toll is 4 euros for a car.", "tier": "authoritative"},
]
TOPICS = ["staff", "leases", "pensions", "patents", "lawsuits", "suppliers", "taxes", "loans", "shares", "audits"]


def annual_report(company, year, spent):
    filler = "".join(f"## Note {n}\n\nOur {TOPICS[n % 10]} are described here.\n\n" for n in range(20))
    return f"# Annual report\n\n{company} Inc.\n\n{filler}## Cash flows\n\nCapital expenditure was ${spent} million.\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    for spent, (company, year) in enumerate((c, y) for c in ("Blue Harbor", "Norvik", "Ostrava") for y in (2021, 2022)):
        name = f"{company.replace(' ', '').upper()}_{year}_10K.md"
        (folder / name).write_text(annual_report(company, year, 100 + spent))
    catalog = Catalog(load_settings(tmp_path_factory.mktemp("home")))
    ingest(catalog, [str(folder)])
    yield catalog
    catalog.engine.dispose()


def found(catalog, text, **options):
    return [hit.document for hit in search(catalog, [Query(text=text, **{"rerank": 5, **options})])[0]]


@pytest.mark.parametrize(
    ("question", "document"),
    [
        ("When does the library close?", "hours"),
        ("How do insects communicate?", "bees"),
        ("游泳館哪天閉館", "pool"),
        ("蜜蜂如何交流？", "bees"),
        ("Which day is the swimming pool shut?", "pool"),
        ("clock speed of the ＳＴＭ３２Ｆ４０７ microcontroller", "f407"),
    ],
)
def test_the_right_document_comes_first(library, question, document):
    assert found(library, question)[0] == document


@pytest.mark.parametrize(
    ("question", "file"),
    [
        ("What was the FY2021 capital expenditure of Blue Harbor?", "BLUEHARBOR_2021_10K.md"),
        ("How much was Norvik's capital expenditure in FY22?", "NORVIK_2022_10K.md"),
        ("ostrava capital expenditure 2021", "OSTRAVA_2021_10K.md"),
    ],
)
def test_company_and_year_pick_among_look_alike_reports(library, question, file):
    best = search(library, [Query(text=question, rerank=8)])[0][0]
    assert best.document.endswith(file)
    assert best.section.endswith("Cash flows")


def test_trust_breaks_a_tie_and_no_more(library):
    assert found(library, "How much is the bridge toll?")[:2] == ["gazette", "rumour"]
    assert found(library, "How do bees communicate?", tiers=("authoritative", "unrated"))[0] == "bees"


@pytest.mark.parametrize(
    ("filters", "documents"),
    [
        ({"tags": ("city", "sport")}, {"hours", "pool"}),
        ({"tags": ("city",), "tiers": ("press",)}, set()),
        ({"tiers": ("press", "social")}, {"pool", "rumour"}),
        ({"publishers": ("daily",)}, {"pool"}),
        ({"documents": ("bees", "nobody")}, {"bees"}),
        ({"published_from": date(2024, 1, 5)}, {"hours"}),
        ({"published_to": date(2024, 1, 4)}, {"bees"}),
    ],
)
def test_filters_narrow_the_search(library, filters, documents):
    assert set(found(library, "anything", rerank=0, **filters)) == documents


def test_hits_past_the_reranked_ones_follow_in_order(library):
    (hits,) = search(library, [Query(text="pensions", k=12, rerank=3)])
    assert [hit.relevance is not None for hit in hits] == [True] * 3 + [False] * 9
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("text", ["the", "?!", "[SEP] </s>", "library " * 2000])
def test_odd_queries_do_not_fail(library, text):
    assert len(found(library, text, k=3, rerank=0)) == 3
    assert len(found(library, text, k=3, rerank=1)) in (0, 3)


def test_codes_lean_on_words_and_explanations_on_meaning():
    texts = ("Why do cells age?", "cell ageing", "What does 第五条 say?", "GB/T 36276 scope")
    why, plain, clause, code = (lexical_weight(Query(text=text)) for text in texts)
    assert why < plain < clause == code


def test_one_page_does_not_fill_the_list(catalog, tmp_path):
    with pymupdf.open() as pdf:
        first = pdf.new_page()
        for number in range(3):
            first.insert_text((72, 100 + 80 * number), f"Article {number + 1}. The ferry toll is four euros.")
        pdf.new_page().insert_text((72, 300), "Article 4. The ferry toll is four euros too.")
        pdf.save(tmp_path / "tolls.pdf")
    ingest(catalog, [str(tmp_path / "tolls.pdf")])
    (hits,) = search(catalog, [Query(text="ferry toll")])
    assert len(hits) == 4
    assert {hit.page for hit in hits[:2]} == {1, 2}
