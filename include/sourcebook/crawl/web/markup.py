"""What the crawler needs of a page: its links, and whether it is a login form, an error notice or an empty shell."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import unquote

import lxml.html
from lxml import etree

from sourcebook.crawl.urls import canonical
from sourcebook.crawl.web.outcomes import Reply
from sourcebook.parse.decoding import decode
from sourcebook.records.base import sha256
from sourcebook.records.sources import Source
from sourcebook.text.cues import Cues

# Bytes of content, menus and forms aside, so that a Chinese character counts as about a short word does.
# A shell says "Loading…"; a login page adds a notice; a portal has a password box beside real text.
SHELL_BYTES, _LOGIN_BYTES = 60, 200
_NOTICE_BYTES = 600  # An error notice adds a few lines of advice; an article about that error is longer.
_CUES = Cues(Path(__file__).with_name("cues.yaml"))
_CONTENT = (
    "//body//text()[not(ancestor::script or ancestor::style or ancestor::noscript or ancestor::template"
    " or ancestor::nav or ancestor::header or ancestor::footer or ancestor::label or ancestor::button)]"
)
_LOGIN_STEP = re.compile(r"(?:wp-)?log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|oauth2?|authorize|auth", re.IGNORECASE)

Notice = Literal["missing", "down"]


@dataclass(frozen=True, slots=True)
class Markup:
    links: dict[str, int] = field(default_factory=dict)
    """Each link, with the number of the source's keywords that it mentions."""
    canonical: str | None = None
    text_hash: str | None = None
    is_login: bool = False
    is_shell: bool = False
    notice: Notice | None = None
    """What it says in place of an error status."""


def is_html(reply: Reply) -> bool:
    if reply.media_type:
        return reply.media_type in ("text/html", "application/xhtml+xml") and not reply.body.startswith(b"%PDF-")
    return reply.body.lstrip()[:9].lower().startswith((b"<!doctype", b"<html"))


def leads_to_login(asked: str, reached: str) -> bool:
    """By the addresses alone, since single sign-on often starts with no password box."""

    def cues(url: str) -> set[str]:
        return set(filter(_LOGIN_STEP.fullmatch, re.split("[/.]", url.partition("?")[0])))

    return bool(cues(reached) - cues(asked))


def mentions(source: Source, text: str) -> int:
    return sum(keyword.casefold() in unquote(text).casefold() for keyword in source.keywords)


def read_markup(reply: Reply, source: Source) -> Markup:
    html = decode(reply.body, reply.headers.get("content-type"))
    try:
        page: Any = lxml.html.document_fromstring(html.encode(), lxml.html.HTMLParser(encoding="utf-8", huge_tree=True))
    except etree.ParserError:
        return Markup()
    base = next(filter(None, (canonical(href, reply.url) for href in page.xpath("//base/@href"))), reply.url)
    written: dict[str, int] = {}
    for element in page.iter("a", "area", "frame", "iframe", "embed", "object", "meta"):
        if address := _address(element):
            words = f"{address} {element.get('title', '')} {element.text_content()}" if source.keywords else ""
            written[address] = max(written.get(address, 0), mentions(source, words))
    links: dict[str, int] = {}
    for address, score in written.items():
        url = canonical(address, base) or f"{address.partition(':')[0][:20].lower()}:"
        links[url] = max(links.get(url, 0), score)
    text = "".join("".join(page.xpath(_CONTENT)).split())
    chosen = "".join(part.text_content() for part in page.cssselect(source.selector)) if source.selector else text
    declared = page.xpath("//link[@rel='canonical']/@href")
    asks_password = any(box.get("type", "").lower() == "password" for box in page.iter("input"))
    heading = f"{page.findtext('.//title')} {page.xpath('string(//h1)')}".lower()
    size = len(text.encode())
    has_script = any("json" not in script.get("type", "") for script in page.iter("script"))
    return Markup(
        links=links,
        canonical=canonical(declared[0], base) if declared else None,
        text_hash=sha256(text),
        is_login=asks_password and (size < _LOGIN_BYTES or any(cue in heading for cue in _CUES.words("login"))),
        is_shell=has_script and (size < SHELL_BYTES or not chosen.strip()),
        notice=_notice(page) if size < _NOTICE_BYTES else None,
    )


def _notice(page: Any) -> Notice | None:
    headings = " | ".join(heading.text_content() for heading in page.xpath("(//title)[1] | (//h1)[1]"))
    parts = [" ".join(re.findall(r"\w+", part)) for part in re.split(r"[|_:：·–—,，.。!！-]", headings.lower())]
    apology = f"(?:{_CUES.source('apologies')} ?)*"
    for notice in get_args(Notice):
        if any(re.fullmatch(apology + _CUES.source(notice), part) for part in parts):
            return notice
    return None


def _address(element: lxml.html.HtmlElement) -> str:
    if element.tag == "meta":
        refreshes = element.get("http-equiv", "").lower() == "refresh"
        found = refreshes and re.search(r"url\s*=\s*['\"]?([^'\"]+)", element.get("content", ""), re.IGNORECASE)
        return found[1] if found else ""
    address = element.get("href") or element.get("src") or element.get("data") or ""
    return re.sub(r"#(?![!/]).*", "", address.strip())  # Early, since an index repeats a page with many fragments.
