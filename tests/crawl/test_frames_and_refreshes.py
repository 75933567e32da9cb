import pytest
from tests.crawl.test_feeds_and_sitemaps import item, rss

from sourcebook.parse.readers import read_document

STORY = "The seed bank tests a sample of each variety every third winter."


def text_of(fetched, catalog):
    return read_document(fetched.data, fetched.locator, catalog.settings, fetched.media_type).text


@pytest.mark.parametrize("content", ["0; url=en/", "3;URL='/en/'", "0, en/"])
def test_a_meta_refresh_is_a_redirect(crawl, serve, content):
    site = serve({"/": f'<META HTTP-EQUIV="Refresh" content="{content}">Moved.', "/en/": STORY})
    assert set(crawl(site.url).fetched) == {"/en/"}
    assert crawl(site.url).unchanged == {"/en/"}


@pytest.mark.parametrize(
    "meta",
    [
        '<meta http-equiv=refresh content="900; url=/out">',
        '<meta http-equiv=refresh content="5">',
        '<noscript><meta http-equiv=refresh content="0; url=/out"></noscript>',
    ],
)
def test_a_reload_or_a_late_logout_is_none(crawl, serve, meta):
    assert set(crawl(serve({"/": meta + STORY, "/out": "Bye"}).url).fetched) == {"/"}


def test_refreshes_in_a_ring_end(crawl, serve):
    site = serve({f"/{a}": f'<meta http-equiv=refresh content="0;url=/{b}">' for a, b in ("ab", "ba")})
    assert "too many redirects" in crawl(f"{site.url}/a").problems


@pytest.mark.parametrize(
    "page",
    [
        '<script>x()</script><frameset><frame src="menu"><frame src="in/outer"><frame src="/"></frameset>',
        '<iframe src="in/outer"></iframe><iframe src="lost"></iframe>',
    ],
)
def test_frames_are_part_of_the_page_and_keep_it_fresh(catalog, crawl, serve, page):
    inner = (200, {"Content-Type": "text/html; charset=gbk"}, f"<p>{STORY}种子".encode("gbk"))
    site = serve({"/": page, "/menu": '<a href="/x">More</a>', "/in/outer": "<iframe src=body></iframe>"})
    site.pages["/in/body"] = inner
    assert text_of(crawl(site.url).fetched["/"], catalog) == f"{STORY}种子"
    assert crawl(site.url).unchanged == {"/"}
    site.pages["/in/body"] = (500, {}, "")
    found = crawl(site.url)
    assert found.problems and not found.fetched
    site.pages["/in/body"] = STORY.replace("third", "fifth")
    assert "fifth" in text_of(crawl(site.url).fetched["/"], catalog)


def test_a_file_in_a_frame_is_a_document_and_another_site_is_not_asked(crawl, serve):
    other = serve({"/": STORY})
    site = serve({"/": f'<iframe src="a.txt"></iframe><iframe src="{other.url}/"></iframe>', "/a.txt": STORY})
    assert set(crawl(site.url).fetched) == {"/", "/a.txt"}
    assert not other.requests


def test_a_query_is_sent_in_the_encoding_of_its_page(crawl, serve):
    page = '<meta charset="gbk"><a href="公告?名=停水">停水通知</a>'.encode("gbk")
    site = serve({"/": (200, {"Content-Type": "text/html"}, page), "*": STORY, "/robots.txt": (404, {}, "")})
    crawl(site.url, depth=1)
    assert site.paths[-1] == "/%E5%85%AC%E5%91%8A?%C3%FB=%CD%A3%CB%AE"


def test_a_sitemap_may_be_a_feed(crawl, serve):
    site = serve({"/map": rss(item("/a")), "/a": STORY})
    site.pages["/robots.txt"] = f"Sitemap: {site.url}/map"
    assert set(crawl(site.url, kind="sitemap").fetched) == {"/a"}
