import json
from datetime import UTC, datetime
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import update
from tests.crawl.conftest import dns, serve  # noqa: F401

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document, list_documents
from sourcebook.catalog.readers import reading_as, upkeep
from sourcebook.catalog.restrictions import keep_local, restrict
from sourcebook.catalog.tables.library import listings
from sourcebook.crawl.dynamic.led import crawl_for
from sourcebook.crawl.dynamic.named import fetch_named
from sourcebook.crawl.sources import due_sources, source_for_target
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.lifecycle import remove_source
from sourcebook.ingest.pipeline import admit, ingest, process
from sourcebook.provenance.curation import override
from sourcebook.provenance.rating import rate_pending
from sourcebook.records.errors import UsageError
from sourcebook.records.metadata import Metadata
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.records.runs import Part, Progress, Run
from sourcebook.records.sources import Source
from sourcebook.reports.recheck import recheck
from sourcebook.research.gaps import with_crawls
from sourcebook.research.run import research
from sourcebook.settings import load_settings

QUESTION = "How is the Kestle tunnel ventilated?"
ANSWER = "The Kestle tunnel is ventilated by twelve jet fans, which are mounted in pairs under its roof."


def page(text, **links):
    anchors = "".join(f'<a href="/{path}">{label}</a> ' for path, label in links.items())
    return f"<html><body><nav>{anchors}</nav><main><p>{text}</p></main></body></html>"


@pytest.fixture
def site(serve):  # noqa: F811
    links = {"cakes": "Cakes", "p1": "Tunnel works", "drafts": "Kestle tunnel", "staff": "Kestle tunnel staff"}
    return serve(
        {
            "/": page("The county library opens at nine and lends books to all who live here.", **links),
            "/p1": page("This page lists the works that the county has in hand.", p2="Kestle tunnel fans", p3="Tunnel"),
            "/p2": page(ANSWER),
            "/hours": page("The county library closes at six on weekdays, and at noon on Saturdays."),
            "/robots.txt": (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /staff"),
        }
    )


def stocked(home, site, **crawl):
    source = {"name": "county", "target": f"{site.url}/", "tags": ["county"], "exclude": ["drafts"]}
    (home / "sourcebook.yaml").write_text(json.dumps({"sources": [source], "crawl": crawl}))
    catalog = Catalog(load_settings(home))
    ingest(catalog, [source["target"]])
    site.requests.clear()
    return catalog


def study(catalog, question=QUESTION, **options):
    return research(catalog, Request(question=question, kind="study", **options))


def test_a_gap_follows_the_likeliest_links_within_its_pages_and_only_when_allowed(home, site):
    catalog = stocked(home, site)
    assert (study(catalog).fetched, site.requests) == ((), [])
    assert (study(catalog, "When does the county library open?", crawl=5).fetched, site.requests) == ((), [])
    report = study(catalog, crawl=3, tags=["county"])
    assert (site.paths, report.fetched) == (["/p1", "/p2"], (f"{site.url}/p1", f"{site.url}/p2"))
    assert f"Not fetched: {site.url}/staff (disallowed by robots.txt)" in report.notices
    assert f"Fetched for this study: {site.url}/p2" in report.notices
    assert ANSWER in [claim.text for claim in report.claims]
    assert recheck(catalog, report).verified
    assert list_documents(catalog, tags=["county"], source="crawled")[1] == 2
    with pytest.raises(UsageError, match="Only a study"):
        research(catalog, Request(question=QUESTION, crawl=3))


def test_fetched_pages_are_refreshed_and_keep_their_tags_and_their_guards(home, site):
    catalog = stocked(home, site)
    site.pages |= {"/gone": page("The county fair is held on the green."), "/old": page("The pool is shut in winter.")}
    found = fetch_named(catalog, " ".join(site.url + path for path in ("/p2", "/gone", "/hours", "/old")))
    admit(catalog, "crawled", [each.but(metadata=Metadata(tags=("board",))) for each in found])
    with catalog.write() as connection, Operations.context(MigrationContext.configure(connection)):
        connection.execute(update(listings).values(seen_at=datetime(2020, 1, 1, tzinfo=UTC)))
        assert "crawled" not in [source.name for source in due_sources(catalog)]
        import_module("sourcebook.catalog.migrations.versions.0022_refresh_fetched_pages").upgrade()
    site.pages |= {"/p2": page(ANSWER.replace("twelve", "twenty")), "/gone": (404, {}, ""), "/hours": (503, {}, "")}
    site.pages |= {"/old": (301, {"Location": "/new"}, ""), "/new": site.pages["/old"]}
    [source] = [source for source in due_sources(catalog) if source.name == "crawled"]
    refresh(catalog, source)
    process(catalog)
    held = list_documents(catalog, tags=["board"])[0]
    assert {each.document.removeprefix(site.url) for each in held} == {"/p2", "/hours", "/new"}
    fans, hours = (research(catalog, Request(question=each)) for each in (QUESTION, "When does the library close?"))
    assert ("twenty" in fans.evidence[0].quote, fans.evidence[0].note) == (True, None)
    assert "has not been read again since 2020-01-01" in hours.evidence[0].note
    (home / "sourcebook.yaml").write_text("{}")
    catalog = Catalog(load_settings(home))
    remove_source(catalog, "county")
    site.requests.clear()
    refresh(catalog, source)
    assert site.requests == [], "since no source vouches for the private address any longer"


def test_a_fetched_page_opens_nothing_restricted_by_moving(home, site, serve):  # noqa: F811
    catalog, plain = stocked(home, site), {"Content-Type": "text/plain"}
    board = serve({"/minutes.txt": (200, plain, "The board has agreed to sell the Kestle tunnel.")})
    site.pages["/fees.txt"] = (200, plain, "A library card costs nothing for those who live in the county.")
    admit(catalog, "fetched", fetch_named(catalog, f"{site.url}/hours {site.url}/fees.txt"))
    override(catalog, find_document(catalog, f"{site.url}/hours"), Metadata(tags=("board",)))
    source_for_target(catalog, f"{board.url}/", tags=["board"])
    rate_pending(catalog)
    restrict(catalog, "board", ["ann"])
    site.pages |= {"/hours": (301, {"Location": "/times"}, ""), "/times": site.pages["/hours"].replace("six", "five")}
    site.pages["/fees.txt"] = site.pages["/more.txt"] = (302, {"Location": f"{board.url}/minutes.txt"}, "")
    refresh(catalog, Source(name="fetched", target="fetched", kind="dynamic"))
    process(catalog)
    assert [each.cause for each in crawl_for(catalog, [], [f"{site.url}/more.txt"], {}, 1, 60)] == ["private address"]
    assert board.requests == []
    assert {each.document.removeprefix(site.url) for each in list_documents(catalog)[0]} == {"/", "/fees.txt"}
    with reading_as("ann"):
        assert [each.document for each in list_documents(catalog, tags=["board"])[0]] == [f"{site.url}/times"]


def test_the_page_behind_a_snippet_is_quoted_and_a_service_that_is_down_is_named(home, site, serve):  # noqa: F811
    private = serve({"*": page(ANSWER)})
    found = [
        {"url": f"{site.url}/p2", "title": "Kestle tunnel", "content": "The Kestle tunnel is ventilated by …"},
        {"url": f"{private.url}/", "title": "Kestle tunnel", "content": "How the Kestle tunnel is ventilated."},
        {"url": f"{site.url}/cakes", "title": "Cake", "content": "Bake the sponge for 20 minutes."},
    ]
    engine = serve({"/search": (200, {}, json.dumps({"results": found})), "*": (503, {}, "")})
    connectors = [
        {"name": name, "url": engine.url + path, "delay": 0}
        for name, path in (("arxiv", "/down"), ("searxng", "/search"))
    ]
    report = study(stocked(home, site, connectors=connectors), crawl=2)
    assert (report.fetched, site.paths, private.requests) == ((f"{site.url}/p2",), ["/p2"], [])
    assert [(each.quote, each.snippet) for each in report.evidence][:1] == [(ANSWER, False)]
    assert f"Not fetched: {private.url}/ (private address)" in report.notices
    assert any("arxiv is down or busy" in notice for notice in report.notices)


def test_the_gaps_share_the_pages_and_send_only_the_asker_s_words():
    asked = ("Kestle tunnel", "Project Nightjar's fans", "Ventilated how?", "The tunnel")
    subs = tuple(SubQuestion(id=f"q{n}", kind="topic", question=each, query=each) for n, each in enumerate(asked, 1))
    run = Run(id="r", request=Request(question=QUESTION, kind="study", crawl=10), started_at="2025-01-01T00:00Z")
    before = Progress(plan=Plan(sub_questions=subs), parts=tuple(Part(sub_question=sub) for sub in subs))
    due = [(search.query, search.pages) for part in with_crawls(run, before).parts for search in part.due]
    assert due == [("Kestle tunnel", 4), (QUESTION, 3), ("Ventilated how?", 3)]


def test_where_each_section_is_of_a_document_the_fetched_pages_get_their_own(home, site):
    own = SubQuestion(id="q1", question=QUESTION, query=QUESTION, section="Home", documents=[f"{site.url}/"])
    report = study(stocked(home, site), crawl=3, plan=Plan(sub_questions=[own]))
    assert (report.sections[-1].title, ANSWER in report.sections[-1].text) == (
        "From pages fetched for this study",
        True,
    )


def test_the_pages_that_a_restricted_page_leads_to_are_restricted_too(home, site):
    catalog = stocked(home, site)
    [first], _ = list_documents(catalog)
    override(catalog, first.key, Metadata(tags=("board",)))
    rate_pending(catalog)
    restrict(catalog, "board", ["ann"])
    with reading_as("ann"):
        assert study(catalog, crawl=3).fetched == (f"{site.url}/p1", f"{site.url}/p2")
    assert list_documents(catalog) == ([], 0)


@pytest.mark.parametrize("restricted_first", [True, False])
def test_fetched_pages_follow_a_tag_that_their_site_gets_later(home, site, restricted_first):
    catalog = stocked(home, site)
    admit(catalog, "fetched", fetch_named(catalog, f"{site.url}/ {site.url}/hours"))

    def shown(**wanted):
        return {profile.document.removeprefix(site.url) for profile in list_documents(catalog, **wanted)[0]}

    with upkeep():
        restrict(catalog, "board", ["ann"] * restricted_first)
        source = source_for_target(catalog, f"{site.url}/minutes", tags=["board"])
        restrict(catalog, "board", ["ann"])
    assert shown() == {"/"}, "which an open source holds"
    with upkeep():
        remove_source(catalog, source.name)
        rate_pending(catalog)
        assert shown(tags=["board"]) == {"/hours"}
    admit(catalog, "fetched", fetch_named(catalog, f"{site.url}/hours"))
    assert shown() == {"/"}


def test_an_open_source_lets_nobody_fetch_from_a_private_site_that_has_a_restricted_one(home, site):
    catalog = stocked(home, site)
    ingest(catalog, [f"{site.url}/p1"], tags=["board"])
    assert fetch_named(catalog, f"{site.url}/p2")[0].locator == f"{site.url}/p2"
    restrict(catalog, "board", ["ann"])
    assert fetch_named(catalog, f"{site.url}/p2")[0].cause == "private address"


@pytest.mark.parametrize(("store", "crawl"), [("dynamic", 0), ("library", 3)])
def test_a_plan_s_words_reach_no_service_from_a_reader_of_a_guarded_tag(home, site, serve, store, crawl):  # noqa: F811
    engine = serve({"*": (200, {}, json.dumps({"results": []}))})
    catalog = stocked(home, site, connectors=[{"name": "searxng", "url": f"{engine.url}/search", "delay": 0}])
    keep_local(catalog, "county")
    drawn = "What is Project Nightjar?"
    own = SubQuestion(id="q1", kind="topic", question=drawn, query=drawn, store=store)
    study(catalog, crawl=crawl, plan=Plan(sub_questions=[own]))
    assert "Kestle" in str(engine.paths)
    assert "Nightjar" not in str(engine.paths)
