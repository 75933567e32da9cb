"""Sitemaps: XML, RSS, Atom or plain text, and their indexes."""

import re
from dataclasses import dataclass

from lxml import etree

from sourcebook.crawl.targets import is_web
from sourcebook.crawl.urls import canonical
from sourcebook.crawl.web import feeds
from sourcebook.records.errors import RefusedError

ROOTS = ("urlset", "sitemapindex")
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?\]\]>)|&(?!#?\w+;)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Sitemap:
    urls: list[str]
    is_index: bool


def root_name(body: bytes) -> str:
    """The name of an XML document's first element, in lower case and without its prefix."""
    parser = etree.XMLPullParser(["start"], recover=True, resolve_entities=False)
    parser.feed(body[:8192].lstrip())
    tags = (element.tag for _, element in parser.read_events() if isinstance(element, etree._Element))
    return re.split("[}:]", next(tags, ""))[-1].lower()


def read_sitemap(body: bytes, url: str) -> Sitemap:
    if root_name(body) in feeds.ROOTS:
        links = (entry.metadata.url for entry in feeds.read_feed(body, url))
        return Sitemap(list(dict.fromkeys(filter(None, links))), is_index=False)
    if root_name(body) not in ROOTS:
        lines = body.decode("utf-8-sig", errors="replace").split()
        if not lines or not all(map(is_web, lines)):
            raise RefusedError("it is no sitemap: neither <urlset>, <sitemapindex>, a feed nor a list of URLs")
        return Sitemap(list(filter(None, map(canonical, lines))), is_index=False)
    # Hand-made sitemaps often leave the & of a query bare.
    mended = body if b"\0" in body else _BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body)
    try:
        root = etree.fromstring(mended.lstrip(), etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise RefusedError(f"the sitemap is not valid XML: {error.msg}") from error
    places = (place.text.strip() for place in root.iterfind("*/{*}loc") if place.text)
    urls = [found for place in places if place and (found := canonical(place, url))]
    return Sitemap(urls, is_index=etree.QName(root).localname == "sitemapindex")
