import itertools

import pytest
from tests.crawl.test_feeds_and_sitemaps import item, rss

from sourcebook.catalog.library import document_profiles, find_document
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.versions import store_pending
from sourcebook.provenance.rating import rate_pending

PAGES = {"/": '<h1>Home</h1><a href="a">a</a><a href="b">b</a>', "/a": "<h1>Boats</h1>", "/b": "<h1>Trams</h1>"}
NUMBERS = itertools.count()


def notice(request):
    return (
        f"<h1>Scheduled Maintenance</h1><p>{request.path} is resting. Request {next(NUMBERS)}f. <a href=/news>News</a>"
    )


def moved(request):
    return "<h1>Back at noon</h1>" if request.path == "/wait" else (301, {"Location": "/wait"}, "")


@pytest.mark.parametrize("depth", [0, 1])
@pytest.mark.parametrize(
    "answer",
    [
        (404, {}, ""),
        notice,
        moved,
        "<h1>Welcome back</h1><form><input name=mail></form>",
        (200, {"Content-Type": "text/plain"}, "maintenance"),
    ],
    ids=["404", "notice", "redirect", "form", "plain"],
)
def test_one_answer_at_every_address_changes_nothing(crawl, serve, answer, depth):
    site = serve(dict(PAGES))
    stored = set(crawl(site.url, depth=depth).fetched)
    site.pages = {"*": answer, "/robots.txt": (404, {}, "")}
    found = crawl(site.url, depth=depth)
    assert not (found.gone or found.fetched) and "outage" in found.problems
    site.pages = PAGES
    found = crawl(site.url, depth=depth)
    assert (found.unchanged, found.problems) == (stored, "")


def test_pages_of_one_pattern_and_aliases_may_all_change_at_once(crawl, serve):
    def pages(word):
        prices = {f"/{n}": f"<h1>Ticket {n}</h1>{word} {n} euros" for n in range(12)}
        return {"/": "".join(f'<a href="{path}">x</a>' for path in prices), **prices}

    site = serve(pages("Costs"))
    crawl(site.url, depth=1)
    site.pages = pages("Saves")
    found = crawl(site.url, depth=1)
    assert (len(found.fetched), found.problems) == (12, "")


def test_a_lone_page_retires_while_its_site_is_up(crawl, serve):
    site = serve(dict(PAGES))
    crawl(f"{site.url}/a")
    del site.pages["/a"]
    assert crawl(f"{site.url}/a").gone == {"/a"}


def test_a_page_that_nothing_links_to_comes_back(crawl, serve):
    site = serve(dict(PAGES))
    crawl(site.url, depth=1)
    site.pages = {"/": "<h1>Home</h1>", "/a": PAGES["/a"]}
    assert crawl(site.url, depth=1).gone == {"/b"}
    found = crawl(site.url, depth=1)
    assert not (found.gone or found.problems or found.skipped)
    site.pages["/b"] = PAGES["/b"]
    assert set(crawl(site.url, depth=1).fetched) == {"/b"}


def test_a_page_that_left_its_feed_comes_back_with_what_the_feed_said(catalog, crawl, serve):
    site = serve({**PAGES, "/feed": rss(item("/a"), item("/b", "Night trams"))})

    def refresh():
        crawl(f"{site.url}/feed")
        for stage in (parse_pending, store_pending, rate_pending):
            stage(catalog)
        return document_profiles(catalog, find_document(catalog, f"{site.url}/b"))[-1]

    refresh()
    site.pages = {"/feed": rss(), "/a": PAGES["/a"]}
    assert not refresh().current
    site.pages["/b"] = PAGES["/b"]
    profile = refresh()
    assert (profile.current, profile.title) == (True, "Night trams")


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("inside", ["", "deep/"])
def test_an_unmounted_subfolder_retires_nothing(crawl, tmp_path, count, inside):
    (top := tmp_path / "share").mkdir()
    (top / "disk" / inside).mkdir(parents=True)
    for name in ["a.txt", *(f"disk/{inside}{n}.txt" for n in range(count))]:
        (top / name).write_text(name)
    crawl(top)
    (top / "disk").rename(tmp_path / "away")
    (top / "disk").mkdir()
    found = crawl(top)
    assert not found.gone and "not mounted" in found.problems
    (top / "disk").rmdir()
    assert len(crawl(top).gone) == count


def test_files_that_move_out_of_a_subfolder_or_are_its_last_one_leave(crawl, tmp_path):
    (top := tmp_path / "share").mkdir()
    for name in ("new/a.txt", "new/b.txt", "old/c.txt"):
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text(name)
    crawl(top)
    for name in ("a.txt", "b.txt"):
        (top / "new" / name).rename(top / name)
    (top / "old/c.txt").unlink()
    found = crawl(top)
    assert (len(found.gone), found.counts["moved"], found.problems) == (3, 2, "")
