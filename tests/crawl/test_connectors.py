import json
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest
from pydantic import ValidationError
from sqlalchemy import select

from sourcebook.catalog.library import load_profiles, version_text
from sourcebook.catalog.tables.library import profiles
from sourcebook.crawl.dynamic import named
from sourcebook.crawl.dynamic.connectors import consult
from sourcebook.crawl.sources import add_source
from sourcebook.crawl.web import guard, pace
from sourcebook.ingest.pipeline import admit
from sourcebook.parse.readers import read_document
from sourcebook.provenance.validity import validities
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.records.findings import SNIPPET_TAG
from sourcebook.records.sources import Source
from sourcebook.settings.crawl import Connector

WORK = {
    "DOI": "10.5555/a(1)",
    "title": ["Cells in <i>vitro</i>"],
    "abstract": "<jats:p>Growth was 10<jats:sup>6</jats:sup> cells (p <0.05).</jats:p><jats:p>A &lt;b&gt;.</jats:p>",
    "issued": {"date-parts": [[2024, 3, 5]]},
    "author": [{"family": "Li"}, {"family": "Ng"}],
}


def as_json(value, status=200):
    return status, {"Content-Type": "application/json"}, json.dumps(value)


def atom(total, entries=""):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
    return f"<feed {spaces}><opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"


@pytest.fixture
def ask(catalog, serve):
    """Consults a connector whose service gives these replies in turn. `ask.sent` has each request's parameters."""

    def run(name, *replies, query="What is the dose of aspirin?", **fields):
        rest, run.sent = iter(replies), []
        site = serve({"/": lambda asked: run.sent.append(dict(parse_qsl(urlsplit(asked.path).query))) or next(rest)})
        connector = Connector.model_validate({"name": name, "url": site.url, "delay": 0} | fields)
        return consult(catalog.settings, connector, query)

    return run


def test_no_connector_is_on_unless_it_is_named(catalog):
    assert catalog.settings.crawl.connectors == ()
    assert Connector.model_validate("arxiv").delay == 3
    for wrong in ("crosref", "searxng"):
        with pytest.raises(ValidationError, match="url"):
            Connector.model_validate(wrong)


def test_a_crossref_work_becomes_a_document_with_its_text_intact(ask, catalog):
    (work,) = ask("crossref", as_json({"message": {"items": [WORK]}}), params={"mailto": "me@example.org"})
    assert ask.sent == [
        {"query.bibliographic": "What is the dose of aspirin?", "rows": "5", "mailto": "me@example.org"}
    ]
    said = work.metadata
    assert (said.title, said.author, said.published) == ("Cells in vitro", "Li, Ng", date(2024, 3, 5))
    text = read_document(work.data, work.locator, catalog.settings, work.media_type, work.selector).text
    assert "Growth was 10^6 cells (p <0.05).\n" in text and "A <b>." in text and SNIPPET_TAG not in said.tags


def test_openfda_means_no_match_by_404_and_a_question_holds_no_operators(ask):
    nothing = as_json({"error": {"code": "NOT_FOUND"}}, 404)
    label = {"set_id": "s", "effective_time": "20240305", "dosage_and_administration": ["81 mg"]}
    (found,) = ask("openfda", nothing, as_json({"results": [label]}), query='the aspirin" OR id:*')
    named = " OR ".join(f'openfda.{name}_name:"{word}"' for word in ("aspirin", "id") for name in ("generic", "brand"))
    assert [sent["search"] for sent in ask.sent] == [f'({named}) AND "aspirin" AND "id"', named]
    assert (found.metadata.published, found.metadata.tier) == (date(2024, 3, 5), "authoritative")
    assert ask("openfda", nothing, nothing) == []


def test_openfda_is_sent_only_ascii_and_its_results_are_ranked_here(ask):
    def label(brand, generic, warning):
        return {"set_id": brand, "openfda": {"brand_name": [brand], "generic_name": [generic]}, "warnings": [warning]}

    others = [label(f"Other{n}", "ibuprofen", "Ask first if you take aspirin for Meniere's.") for n in range(4)]
    reply = as_json({"results": [*others, label("Bayer", "aspirin", "It may cause bleeding.")]})
    found = ask("openfda", reply, query="服用aspirin会加重Ménière病吗？")
    assert ask.sent[0]["search"].isascii() and ask.sent[0]["search"].endswith('AND "aspirin" AND "meniere"')
    assert (len(found), found[0].metadata.title) == (3, "Bayer")
    assert (ask("openfda", query="阿司匹林的剂量是多少？"), ask.sent) == ([], [])


@pytest.mark.parametrize(("kind", "validity"), [("retraction", "not_adopted"), ("correction", "in_force")])
def test_a_retracted_work_is_not_in_force_and_a_month_is_kept_as_its_date(ask, catalog, kind, validity):
    work = WORK | {"issued": {"date-parts": [[1998, 2]]}, "updated-by": [{"type": kind, "label": kind.capitalize()}]}
    (version,) = admit(catalog, "connector:crossref", ask("crossref", as_json({"message": {"items": [work]}})))
    profile = load_profiles(catalog, [version])[version]
    assert validities(catalog, [profile], date.today())[version].validity == validity
    assert profile.published_as_given == "1998-02" and kind.capitalize() in version_text(catalog, version)


def test_clinicaltrials_text_loses_its_markdown_escapes(ask):
    criteria = {"eligibilityCriteria": "Inclusion:\n\n* BMI \\> 30 \\[kg/m\\^2\\]\n* Age \\<65"}
    study = {"protocolSection": {"identificationModule": {"nctId": "NCT1"}, "eligibilityModule": criteria}}
    (found,) = ask("clinicaltrials", as_json({"studies": [study]}))
    assert "<p>* BMI &gt; 30 [kg/m^2]</p><p>* Age &lt;65</p>" in found.data.decode()


def test_clinicaltrials_pages_by_token_even_past_an_empty_page(ask):
    def study(number):
        design = {"enrollmentInfo": {"count": 40, "type": "ESTIMATED"}}
        return {"protocolSection": {"identificationModule": {"nctId": f"NCT{number}"}, "designModule": design}}

    pages = [
        {"studies": [study(1)], "nextPageToken": "b"},
        {"studies": [], "nextPageToken": "c"},
        {"studies": [study(2)]},
    ]
    found = ask("clinicaltrials", *map(as_json, pages))
    assert [study.name for study in found] == [f"https://clinicaltrials.gov/study/NCT{number}" for number in (1, 2)]
    assert [sent.get("pageToken") for sent in ask.sent] == [None, "b", "c"] and b"ESTIMATED" in found[0].data


def test_arxiv_tells_no_results_from_an_error_and_from_a_lost_page(ask):
    paper = """<entry><id>http://arxiv.org/abs/1v1</id><link rel="alternate" href="https://arxiv.org/abs/1v1"/>
    <title>A\n title</title><published>2023-01-02T18:00:00Z</published><summary>Found.</summary>
    <updated>2024-03-05T18:00:00Z</updated><author><name>Li</name></author></entry>"""
    said = ask("arxiv", atom(1, paper))[0].metadata
    assert (said.title, said.author, said.tier, said.published) == ("A title", "Li", "preprint", date(2024, 3, 5))
    assert said.url == "https://arxiv.org/abs/1"
    assert ask.sent[0]["search_query"] == 'all:"dose" AND all:"aspirin"'
    assert ask("arxiv", atom(0), atom(0)) == []
    error = "<entry><id>http://arxiv.org/api/errors#x</id><summary>bad query</summary></entry>"
    for reply, cause in (
        (atom(1, error), "bad query"),
        (atom(7), "sent none"),
        ("<html>Busy", "not arxiv"),
        ((406, {}, ""), "busy"),
    ):
        with pytest.raises(TransientError, match=cause):
            ask("arxiv", reply)


def test_searxng_results_are_marked_as_snippets_and_are_no_versions_of_their_pages(ask):
    page = as_json({"results": [{"url": "https://example.org/a", "title": "A", "content": "Part of it"}]})
    (found,) = ask("searxng", page, page, query="!images aspirin <100")
    assert SNIPPET_TAG in found.metadata.tags and found.name == "https://example.org/a" != found.locator
    assert [(sent["q"], sent.get("pageno")) for sent in ask.sent] == [
        ("images aspirin < 100", page) for page in (None, "2")
    ]
    with pytest.raises(TransientError, match="CAPTCHA"):
        ask("searxng", as_json({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}))
    with pytest.raises(SourcebookError, match="allows JSON"):
        ask("searxng", (403, {}, ""))


def test_any_json_service_can_be_described_and_a_wrong_path_is_not_taken_for_no_results(ask):
    fields = {"params": {"q": "{query}"}, "link": "https://example.org/{id}", "title": "t", "text": {"Body": "b"}}
    pages = [as_json({"hits": [{"id": number, "b": "Text"}]}) for number in (1, 2)]
    assert len(ask("own", *pages, results="hits", limit=2, paging={"param": "from", "by": "offset"}, **fields)) == 2
    assert ask.sent[1]["from"] == "1"
    with pytest.raises(SourcebookError, match="has no items"):
        ask("own", *pages, results="items", **fields)


def test_a_busy_service_is_tried_again_and_then_reported(ask):
    assert ask("crossref", (429, {"Retry-After": "0"}, ""), as_json({"message": {"items": []}})) == []
    with pytest.raises(TransientError, match="503"):
        ask("crossref", *[(503, {}, "")] * 3)


def test_the_pause_is_kept_from_one_query_to_the_next(ask, monkeypatch):
    holds = []
    monkeypatch.setattr(pace.Pace, "hold", lambda self, seconds: holds.append(seconds))
    for _ in range(2):
        ask("crossref", as_json({"message": {"items": []}}), delay=3600)
    assert len(holds) == 1 and holds[0] > 0


@pytest.mark.parametrize(
    ("question", "addresses"),
    [
        (
            "What does https://example.org/a_(b) say (see https://example.org/c)?",
            ["https://example.org/a_(b)", "https://example.org/c"],
        ),
        ("根据https://example.org/a.html的内容，doi:10.5555/x(1)2。", ["https://example.org/a.html", "10.5555/x(1)2"]),
        ("Summarise https://doi.org/10.5555/abc.", ["https://doi.org/10.5555/abc"]),
        ("Is 10.5 mg/kg safe?", []),
    ],
)
def test_addresses_are_found_without_the_punctuation_round_them(question, addresses):
    assert named.named_in(question) == addresses


def test_a_question_reaches_a_private_site_only_if_it_is_a_source_and_without_its_secret(catalog, configure, serve):
    site = serve({"/a": "Text"})
    configure(credentials=[{"site": site.url, "env": "PATH"}])
    (refusal,) = named.fetch_named(catalog, f"What is on {site.url}/a?")
    assert (refusal.cause, site.requests) == ("private address", [])
    add_source(catalog, Source(name="wiki", target=site.url, selector="main"))
    (page,) = named.fetch_named(catalog, f"What is on {site.url}/a?")
    assert (page.data, page.selector, site.requests[-1].headers["Authorization"]) == (b"Text", "main", None)


def test_a_question_cannot_replace_a_page_that_was_read_with_a_login(catalog, configure, crawl, serve, monkeypatch):
    site = serve({"/a": lambda request: "Whole text" if request.headers["Authorization"] else "Teaser"})
    monkeypatch.setenv("WIKI_TOKEN", "token")
    configure(credentials=[{"site": site.url, "env": "WIKI_TOKEN"}])
    assert crawl(f"{site.url}/a").fetched["/a"].data == b"Whole text"
    (refusal,) = named.fetch_named(catalog, f"What is on {site.url}/a?")
    assert "with a login" in refusal.cause


def test_a_doi_gives_its_record_even_where_its_page_is_barred(catalog, configure, serve, monkeypatch):
    site = serve({"/works/10.5555%2Fa%281%29": as_json({"message": WORK}), "/paper": "Whole paper"})
    site.pages["/10.5555/a%281%29"] = (302, {"Location": "/paper"}, "")
    monkeypatch.setattr(guard, "is_public", lambda address: True)
    monkeypatch.setattr(named, "DOI_RESOLVER", f"{site.url}/")
    configure(connectors=[{"name": "crossref", "url": f"{site.url}/works", "delay": 0}])
    record, page = named.fetch_named(catalog, "What did 10.5555/a(1) find?")
    assert (page.locator, page.metadata.title) == (f"{site.url}/paper", record.metadata.title)
    site.pages["/paper"] = (403, {}, "")
    record, refusal = named.fetch_named(catalog, "What did 10.5555/a(1) find?")
    assert b"Growth" in record.data and refusal.cause == "behind a login"
    assert "no record" in named.fetch_named(catalog, "10.5555/none")[0].cause


def test_a_result_is_stored_as_a_version_that_keeps_its_mark(ask, catalog):
    page = as_json({"results": [{"url": "https://example.org/a", "title": "A", "content": "It opens at nine."}]})
    (version,) = admit(catalog, "connector:searxng", ask("searxng", page, page))
    with catalog.read() as connection:
        profile = connection.scalar(select(profiles.c.profile).where(profiles.c.version == version))
    assert "It opens at nine." in version_text(catalog, version)
    assert SNIPPET_TAG in profile["tags"] and profile["document"] == "https://example.org/a"
