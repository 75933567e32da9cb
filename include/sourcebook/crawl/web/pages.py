"""Fetches one page under all the policies, and says what it turned out to be."""

import secrets
from dataclasses import dataclass, field, replace
from email.message import Message
from urllib.parse import urljoin

from sourcebook.crawl.urls import canonical
from sourcebook.crawl.web.browser import Browser
from sourcebook.crawl.web.client import MAX_REDIRECTS, Client
from sourcebook.crawl.web.markup import Gist, Markup, is_html, leads_to_login, read_markup, refresh_of, with_frames
from sourcebook.crawl.web.outcomes import GONE, PolicyError, Reply
from sourcebook.crawl.web.robots import Robots
from sourcebook.crawl.web.scope import Scope
from sourcebook.parse.formats import format_of
from sourcebook.records.base import derive_id, sha256
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.records.sources import Source

LOGIN = "behind a login"
NOT_MODIFIED = 304
MAX_FRAMES, _DEEPEST_FRAME = 20, 3
_SAYS_NOTHING = ("", "application/octet-stream", "binary/octet-stream", "application/force-download")


class GoneError(SourcebookError):
    """The site says that there is no such page."""

    def __init__(self, message: str, *, on_purpose: bool = False) -> None:
        super().__init__(message)
        self.on_purpose = on_purpose
        """A server that has lost its files answers 404, but never 410."""


@dataclass(frozen=True, slots=True)
class Page:
    locator: str
    reply: Reply
    links: dict[str, int] = field(default_factory=dict)
    gist: Gist | None = None
    embedded: tuple[str, ...] = ()
    """Files that it shows in frames, such as a PDF. They are documents of their own."""

    @property
    def media_type(self) -> str | None:
        """The Content-Type or, for a download that has no telling one, that of its file name."""
        if self.reply.body.startswith(b"%PDF-"):
            return "application/pdf"
        header = Message()
        header["content-disposition"] = self.reply.headers.get("content-disposition", "")
        named = format_of(header.get_filename() or self.reply.url)
        by_name = named and named.media_types.partition(" ")[0]
        if self.reply.media_type in _SAYS_NOTHING or self.reply.media_type.endswith("download"):
            return by_name or ("text/html" if is_html(self.reply) else None)
        return str(self.reply.headers["content-type"])


class Pages:
    def __init__(self, client: Client, source: Source, scope: Scope) -> None:
        self.robots, self.browser = Robots(client), Browser(client)
        self._client, self._source, self._scope = client, source, scope

    def get(self, url: str, conditions: dict[str, str] | None = None) -> Reply:
        """A 2xx reply, or a 304 to `conditions`. Raises for any other."""

        def prepare(hop: str) -> dict[str, str]:
            self.robots.check(hop)
            return conditions if conditions and hop == url else {}

        reply = self._client.get(url, prepare)
        for hops in range(MAX_REDIRECTS + 1):
            if reply.status != 200 or not (refresh := refresh_of(reply)):
                break
            if hops == MAX_REDIRECTS:
                raise PolicyError("too many redirects")
            following = self._client.get(refresh[0], prepare)
            reply = replace(following, moved_for_good=reply.moved_for_good and refresh[1] and following.moved_for_good)
        if reply.status in (401, 403) or leads_to_login(url, reply.url):
            raise PolicyError(LOGIN)
        if reply.status in GONE and reply.moved_for_good:
            raise GoneError(f"it answered {reply.status}", on_purpose=reply.status == 410)
        if reply.status not in (200, 203) and not (conditions and reply.status == NOT_MODIFIED):
            raise TransientError(f"it answered {reply.status}")
        return reply

    def read(self, url: str, reply: Reply, *, is_known: bool) -> Page:
        if reply.status == NOT_MODIFIED:
            return Page(url, reply)
        if not is_html(reply):  # A download is often handed on to a signed address that differs each time.
            return Page(_place(reply) if reply.moved_for_good else url, reply, gist=_gist_of_bytes(reply))
        markup = read_markup(reply, self._source)
        if not markup.is_login and self._needs_browser(markup):
            reply = self.browser.render(reply, self._source.wait_for)
            markup = read_markup(reply, self._source)
        _check(markup, reply)
        if any(map(self._is_own, markup.frames)):
            return self._framed(reply, markup, {url, _place(reply)}, _DEEPEST_FRAME)
        if not is_known and (original := self._original(reply, markup)):
            return original
        return Page(_place(reply), reply, markup.links, markup.gist)

    def is_up(self, url: str) -> bool:
        try:
            self.read(url, self.get(url), is_known=True)
        except SourcebookError:
            return False
        return True

    def gist_of_nothing(self, beside: str) -> Gist | None:
        """What the site says at an address where no page can be. A sound site says that there is none."""
        try:
            reply = self.get(urljoin(beside, f"no-such-page-{secrets.token_hex(4)}0"))
            if is_html(reply):
                return read_markup(reply, self._source).gist
            # Many a download is served under whatever file name is asked for, and is no notice.
            return _gist_of_bytes(reply) if reply.media_type == "text/plain" else None
        except SourcebookError:
            return None

    def _is_own(self, url: str) -> bool:
        return not self._scope.objection(url)

    def _framed(self, reply: Reply, markup: Markup, seen: set[str], depth: int) -> Page:
        """The page with the frames of its own site in it. One that fails for now fails the page, so no text is lost."""
        frames: dict[str, Page] = {}
        embedded = []
        for url in filter(self._is_own, markup.frames if depth else ()):
            if url in seen or len(seen) > MAX_FRAMES:
                continue
            seen.add(url)
            try:
                inner = None if (known := format_of(url)) and known.name != "html" else self.get(url)
                if inner and is_html(inner):
                    if self._is_own(_place(inner)):
                        _check(own := read_markup(inner, self._source), inner)
                        frames[url] = self._framed(inner, own, seen, depth - 1)
                else:
                    embedded.append(url)
            except (GoneError, PolicyError):
                continue
        links = {link: score for page in frames.values() for link, score in page.links.items()} | markup.links
        gists = [markup.gist, *(page.gist for page in frames.values() if page.gist)]
        return Page(
            _place(reply),
            with_frames(reply, {url: page.reply for url, page in frames.items()}) if frames else reply,
            {link: score for link, score in links.items() if link not in frames},
            Gist(*(derive_id(*parts) for parts in zip(*gists, strict=True))) if frames else markup.gist,
            (*embedded, *(url for page in frames.values() for url in page.embedded)),
        )

    def _needs_browser(self, markup: Markup) -> bool:
        source = self._source
        is_shell = markup.is_shell and not any(map(self._is_own, markup.frames))
        return source.render == "always" or (source.render == "auto" and (is_shell or bool(source.wait_for)))

    def _original(self, reply: Reply, markup: Markup) -> Page | None:
        """The page that this one calls canonical, if it says the same. Many a site names its front page on all."""
        if not markup.canonical or markup.canonical == _place(reply) or self._scope.objection(markup.canonical):
            return None
        try:
            other = self.get(markup.canonical)
        except SourcebookError:
            return None
        if not is_html(other) or (theirs := read_markup(other, self._source)).gist.text != markup.gist.text:
            return None
        return Page(_place(other), replace(other, moved_for_good=reply.moved_for_good), theirs.links, theirs.gist)


def _check(markup: Markup, reply: Reply) -> None:
    if markup.is_login:
        raise PolicyError(LOGIN)
    if markup.notice == "missing" and reply.moved_for_good:
        raise GoneError('it shows a "not found" page')
    if markup.notice:
        raise TransientError("it shows an error or maintenance notice")


def _gist_of_bytes(reply: Reply) -> Gist:
    digest = sha256(reply.body)
    return Gist(digest, digest, digest)


def _place(reply: Reply) -> str:
    return canonical(reply.url) or reply.url
