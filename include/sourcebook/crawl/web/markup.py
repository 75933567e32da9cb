"""What the crawler needs of a page: its links, and whether it is a login form, an error notice or an empty shell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args
from urllib.parse import unquote, urlsplit

import httpx
import lxml.html

from sourcebook.crawl.urls import canonical, with_query_in
from sourcebook.crawl.web.outcomes import Reply
from sourcebook.parse.decoding import decoded
from sourcebook.parse.markup.folded import is_hidden
from sourcebook.parse.markup.tree import tree_of
from sourcebook.records.base import derive_id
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
_REFRESH = re.compile(r"""\s*([\d.]+)\s*[;, ]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)
_LONGEST_WAIT = 15  # Seconds. A page that waits longer is there to be read, and then logs its reader out.


class Gist(NamedTuple):
    """Digests of what a page says."""

    text: str
    shape: str
    """Of its text without its own address and whatever holds a digit, such as a clock or the number of a request."""
    heading: str


@dataclass(frozen=True, slots=True)
class Markup:
    gist: Gist
    links: dict[str, int] = field(default_factory=dict)
    """Each link, with the number of the source's keywords that it mentions."""
    canonical: str | None = None
    frames: tuple[str, ...] = ()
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


class _Tree:
    def __init__(self, reply: Reply) -> None:
        html, self._encoding = decoded(reply.body, reply.headers.get("content-type"))
        self.page: Any = tree_of(html)
        bases = (canonical(href, reply.url) for href in self.page.xpath("//base/@href"))
        self._base = next(filter(None, bases), reply.url)

    def resolve(self, address: str) -> str | None:
        return canonical(with_query_in(self._encoding, address), self._base)

    def frames(self) -> list[tuple[Any, str]]:
        found = self.page.xpath("(//frame | //iframe)[@src != ''][not(@srcdoc or @width = 0 or ancestor::noscript)]")
        return [(frame, url) for frame in found if not is_hidden(frame) and (url := self.resolve(_address(frame)))]


def refresh_of(reply: Reply) -> tuple[str, bool] | None:
    """Where a meta refresh sends the reader, and whether it does so at once, which marks a move for good."""
    if not is_html(reply) or not re.search(rb"(?i)http-equiv\W{1,4}refresh", reply.body):
        return None
    tree = _Tree(reply)
    for meta in tree.page.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        found = meta.get("http-equiv").strip().lower() == "refresh" and _REFRESH.match(meta.get("content", ""))
        if found and (wait := int(found[1][:9].partition(".")[0] or 0)) <= _LONGEST_WAIT:
            url = tree.resolve(found[2])
            return (url, not wait) if url and url != canonical(reply.url) else None
    return None


def with_frames(reply: Reply, framed: Mapping[str, Reply]) -> Reply:
    """One page that holds its frames. It keeps no validators, since they say nothing of the frames."""
    tree = _Tree(reply)
    for frame, url in tree.frames():
        if url in framed:
            frame.set("srcdoc", _as_text(_Tree(framed[url])))
    headers = httpx.Headers({"content-type": "text/html; charset=utf-8"})
    return replace(reply, headers=headers, body=_as_text(tree).encode())


def _as_text(tree: _Tree) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "", lxml.html.tostring(tree.page, encoding="unicode"))


def read_markup(reply: Reply, source: Source) -> Markup:
    tree = _Tree(reply)
    page = tree.page
    written: dict[str, int] = {}
    for element in page.iter("a", "area", "frame", "iframe", "embed", "object", "meta"):
        if address := _address(element):
            label = f"{address} {element.get('title', '')} {element.text_content()}" if source.keywords else ""
            written[address] = max(written.get(address, 0), mentions(source, label))
    links: dict[str, int] = {}
    for address, score in written.items():
        url = tree.resolve(address) or f"{address.partition(':')[0][:20].lower()}:"
        links[url] = max(links.get(url, 0), score)
    words = " ".join(page.xpath(_CONTENT))
    text = "".join(words.split())
    chosen = "".join(part.text_content() for part in page.cssselect(source.selector)) if source.selector else text
    declared = page.xpath("//link[@rel='canonical']/@href")
    asks_password = any(box.get("type", "").lower() == "password" for box in page.iter("input"))
    heading = f"{page.findtext('.//title')} {page.xpath('string(//h1)')}".lower()
    size = len(text.encode())
    says_login = any(cue in heading for cue in _CUES.words("login"))
    asks_name = size < _NOTICE_BYTES and bool(page.xpath("//form//input[@type='email' or @autocomplete='username']"))
    has_script = any("json" not in script.get("type", "") for script in page.iter("script"))
    return Markup(
        links=links,
        canonical=tree.resolve(declared[0]) if declared else None,
        gist=Gist(derive_id(text), _shape(words, reply.url), derive_id(heading)),
        frames=tuple(dict.fromkeys(url for _, url in tree.frames())),
        is_login=(asks_password and (size < _LOGIN_BYTES or says_login)) or (asks_name and says_login),
        is_shell=has_script and (size < SHELL_BYTES or not chosen.strip()),
        notice=_notice(page) if size < _NOTICE_BYTES else None,
    )


def _shape(words: str, url: str) -> str:
    path = urlsplit(url).path
    lasting = (word for word in re.findall(r"[!-~]+|\S", words) if path not in word and not re.search(r"\d", word))
    return derive_id("".join(lasting))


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
