"""One visit to a site, sitemap or feed: what to fetch, and what each answer proves."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from urllib.parse import urljoin, urlsplit

from sourcebook.catalog import Catalog
from sourcebook.crawl.files import Known
from sourcebook.crawl.patterns import is_excluded, is_included
from sourcebook.crawl.web import feeds, sitemaps
from sourcebook.crawl.web.client import Client
from sourcebook.crawl.web.frontier import Frontier
from sourcebook.crawl.web.markup import Gist, mentions
from sourcebook.crawl.web.memory import Memory, Validator
from sourcebook.crawl.web.outage import Change, OutageWatch
from sourcebook.crawl.web.outcomes import PolicyError, Reply
from sourcebook.crawl.web.pages import NOT_MODIFIED, GoneError, Page, Pages
from sourcebook.crawl.web.scope import EXCLUDED, Scope
from sourcebook.crawl.web.size import GZIP_MAGIC, inflate
from sourcebook.parse.formats import is_supported
from sourcebook.records.base import derive_id, sha256
from sourcebook.records.errors import RefusedError, SourcebookError, TransientError
from sourcebook.records.findings import Dropped, Fetched, Finding, Gone, Problem, Refusal, Skipped, Unchanged
from sourcebook.records.metadata import Metadata
from sourcebook.records.sources import Source

MAX_VISIT_SECONDS = 4 * 3600
MAX_SITEMAPS = 500
# Pages that left a feed's window pile up for ever, so each visit looks at only the longest unchecked of them.
OLD_ENTRIES_A_VISIT = 50
MISSED_A_VISIT = 200


def visit_site(catalog: Catalog, source: Source, known: Known) -> Iterator[Finding]:
    with ExitStack() as stack:
        client = stack.enter_context(Client(catalog.settings.crawl, [source.target]))
        scope, memory = Scope(source), Memory(catalog, source, known)
        pages = Pages(client, source, scope)
        workers = ThreadPoolExecutor(2 * client.settings.per_host, "crawl")
        for step in (pages.browser.close, partial(workers.shutdown, cancel_futures=True), client.stop, memory.write):
            stack.callback(step)
        yield from _Crawl(source, known, client, pages, scope, memory, workers).run()


class _Crawl:
    def __init__(
        self,
        source: Source,
        known: Known,
        client: Client,
        pages: Pages,
        scope: Scope,
        memory: Memory,
        workers: ThreadPoolExecutor,
    ) -> None:
        self._source, self._known, self._settings = source, known, client.settings
        self._pages, self._scope, self._memory, self._workers = pages, scope, memory, workers
        self._frontier = Frontier(scope, source.depth)
        self._entries: dict[str, feeds.Entry] = {}
        self._is_feed = False
        self._settled: set[str] = set()
        self._digests: set[str] = set()
        self._watch = OutageWatch(len(known), pages.gist_of_nothing)
        self._missing: list[str] = []
        self._missed = set(memory.missed())
        self._has_answered = False
        self._budget, self._deadline = source.max_pages, time.monotonic() + MAX_VISIT_SECONDS

    def run(self) -> Iterator[Finding]:
        try:
            yield from self._start()
        except SourcebookError as error:
            yield from self._failed(self._source.target, error)
            # Pages outlive their front page, but with a feed or sitemap lost there is no telling what it covered.
            is_site = self._source.kind in ("auto", "site") and not self._memory.was_listing(self._source.target)
            if not (isinstance(error, GoneError) and is_site):
                yield from self._retire_missing()
                return
        yield from self._drain()
        yield from self._queue_unreached()
        yield from self._drain()
        self._queue_missed()
        yield from self._drain()
        yield from self._watch.finish()
        yield from self._retire_missing()
        if left := list(iter(self._frontier.take, None)):
            limit = f"{MAX_VISIT_SECONDS // 3600} hours" if self._budget else f"{self._source.max_pages} pages"
            yield Problem(message=f"The crawl stopped at its limit of {limit}, with {len(left)} addresses left.")
            yield from (Skipped(locator=url, reason="over the budget") for url in left)
        yield from self._frontier.skipped()
        yield from (Skipped(locator=url, reason=f"{why} (browser)") for url, why in set(self._pages.browser.refused))
        self._memory.forget_unseen()

    def _start(self) -> Iterator[Finding]:
        target, kind = self._source.target, self._source.kind
        if kind == "sitemap" and urlsplit(target).path == "/":
            yield from self._walk_sitemaps(self._pages.robots.sitemaps(target) or [f"{target}sitemap.xml"], {})
            return
        self._frontier.add(target, 0)
        self._frontier.take()
        seen = self._recall(target)
        reply = self._pages.get(target, seen.conditions() if seen else None)
        self._scope.widen(reply.url)
        root = sitemaps.root_name(self._unpacked(reply)) if kind == "auto" else ""
        if root in (*sitemaps.ROOTS, *feeds.ROOTS):
            self._memory.note_listing(target)
        if kind == "sitemap" or root in sitemaps.ROOTS:
            yield from self._walk_sitemaps([target], {target: reply})
        elif kind == "feed" or root in feeds.ROOTS:
            yield from self._read_feed(reply)
        elif self._memory.was_listing(target):
            raise TransientError("it now gives a page in place of its feed or sitemap")
        else:
            self._budget -= 1
            yield from self._judge(target, self._pages.read(target, reply, is_known=target in self._known))

    def _walk_sitemaps(self, urls: list[str], fetched: dict[str, Reply]) -> Iterator[Finding]:
        waiting, listed = deque(dict.fromkeys(urls)), set(urls)
        for _ in range(MAX_SITEMAPS):
            url = waiting.popleft()
            try:
                sitemap = sitemaps.read_sitemap(self._unpacked(fetched.get(url) or self._pages.get(url)), url)
            except SourcebookError as error:
                yield Problem(message=f"The sitemap {url} was not read: {error}.")
            else:
                for place in sitemap.urls:
                    if not sitemap.is_index:
                        self._frontier.offer(place, mentions(self._source, place))
                    elif place not in listed:
                        listed.add(place)
                        waiting.append(place)
                if sitemap.urls and not sitemap.is_index and not any(map(self._scope.holds, sitemap.urls)):
                    yield Problem(message=f"The sitemap {url} lists only other sites; name them under `include`.")
            if not waiting:
                return
        yield Problem(message=f"Only the first {MAX_SITEMAPS} sitemaps were read; name a narrower one.")
        yield from (Skipped(locator=url, reason="over the budget") for url in waiting)

    def _read_feed(self, reply: Reply) -> Iterator[Finding]:
        self._is_feed = True
        for entry in feeds.read_feed(self._unpacked(reply), reply.url, reply.headers.get("content-type", "")):
            if entry.has_page and self._scope.objection(entry.locator, anywhere=True) in (None, EXCLUDED):
                self._entries[entry.locator] = entry
                score = mentions(self._source, f"{entry.locator} {entry.metadata.title}")
                self._frontier.offer(entry.locator, score, anywhere=True)
            else:
                yield self._as_the_feed_tells(entry)

    def _queue_unreached(self) -> Iterator[Finding]:
        """That no link leads to a known page any more proves nothing, so it is asked for."""
        unreached = []
        for url, stored in self._known.items():
            if url in self._settled or url in self._frontier:
                continue
            seen = Validator.read(stored)
            retargeted = not seen or seen.setup != self._memory.setup
            foreign = not self._is_feed and retargeted and not self._scope.holds(url)
            if foreign or is_excluded(self._source, url) or not is_included(self._source, url):
                yield Dropped(locator=url)
            elif url.startswith("http") and not (seen and seen.from_feed):
                unreached.append(url)
        unreached.sort(key=self._memory.checked_at)
        for url in unreached[: OLD_ENTRIES_A_VISIT if self._is_feed else None]:
            self._frontier.add(url, self._source.depth)

    def _queue_missed(self) -> None:
        wanted = (
            url for url in self._memory.missed() if url not in self._frontier and not is_excluded(self._source, url)
        )
        own = [url for url in wanted if self._is_feed or self._scope.holds(url)]
        for url in own[: min(MISSED_A_VISIT, self._budget)]:
            self._frontier.add(url, self._source.depth)

    def _retire_missing(self) -> Iterator[Finding]:
        """A 404 proves a page gone only while its site shows that it has others."""
        if not self._missing:
            return
        first = self._missing[0]
        if self._has_answered or (not self._missing[1:] and self._pages.is_up(urljoin(first, "/"))):
            for url in self._missing:
                yield from self._gone(url)
        else:
            yield Problem(
                message=f"Every address answered that it is not found, such as {first}, as in an outage. Their "
                "documents are kept; if the site has closed, remove the source."
            )

    def _gone(self, url: str) -> Iterator[Finding]:
        self._memory.note_gone(url)
        yield Gone(locator=url)

    def _drain(self) -> Iterator[Finding]:
        """Fetches side by side but judges in order, so that one site always gives one result."""
        flying: deque[tuple[str, Future[Page | None]]] = deque()
        while True:
            while len(flying) < 2 * self._settings.per_host and self._budget and time.monotonic() < self._deadline:
                if not (url := self._frontier.take()):
                    break
                self._budget -= 1
                flying.append((url, self._workers.submit(self._fetch, url)))
            if not flying:
                return
            url, future = flying.popleft()
            try:
                page = future.result()
            except SourcebookError as error:
                yield from self._failed(url, error)
            else:
                yield from self._judge(url, page)

    def _fetch(self, url: str) -> Page | None:
        """None for a page that a killed visit has just checked. Runs on a worker."""
        seen = self._recall(url)
        if seen and self._memory.is_fresh(url):
            return None
        reply = self._pages.get(url, seen.conditions() if seen else None)
        return self._pages.read(url, reply, is_known=url in self._known)

    def _judge(self, url: str, page: Page | None) -> Iterator[Finding]:
        led_to = page.locator if page and url not in (page.locator, self._source.target) else None
        if led_to and (objection := self._scope.objection(led_to, anywhere=self._is_feed)):
            yield from self._failed(url, PolicyError(f"redirected: {objection}"))
            return
        self._has_answered = True
        if page is None or page.reply.status == NOT_MODIFIED:
            validator, locator, links = self._recall(url), url, self._memory.links(url)
            assert validator, "only a page that is recalled is fetched conditionally"
            fetched = None
        else:
            locator, links = page.locator, page.links
            validator = Validator.of(page.reply, self._memory.setup, self._said(url, locator), page.gist)
            for file in page.embedded:
                self._frontier.add(file, self._source.depth)
            fetched = Fetched(
                locator=locator,
                data=page.reply.body,
                media_type=page.media_type,
                selector=self._source.selector,
                validator=str(validator),
                metadata=self._metadata(url, locator),
            )
        self._frontier.expand(url, locator, links)
        is_first = locator not in self._settled
        self._settled.add(locator)

        def accept() -> Iterator[Finding]:
            if page and locator != url:
                yield from self._moved(url, page)
            if is_first:
                self._memory.note(locator, validator, links)
                yield self._finding(locator, fetched, validator, asked_for=url == self._source.target)

        if page and page.gist and self._may_be_outage(url, locator, page.gist):
            yield from self._watch.hold(Change(url, page.gist, self._gist(url) or self._gist(locator), accept))
        else:
            yield from accept()

    def _may_be_outage(self, url: str, locator: str, gist: Gist) -> bool:
        if url in self._known and locator != url:
            return True
        if before := self._gist(locator):
            return before.text != gist.text
        return bool(self._known) and (url == self._source.target or url in self._missed or self._watch.doubts(gist))

    def _gist(self, url: str) -> Gist | None:
        """Of the stored page. Where only its bytes are known, they stand for it."""
        if url not in self._known:
            return None
        seen = Validator.read((self._known[url] or "").removeprefix("?"))
        return Gist(*(seen.gist or [seen.digest] * 3)) if seen else Gist(url, url, url)

    def _finding(self, locator: str, fetched: Fetched | None, validator: Validator, *, asked_for: bool) -> Finding:
        is_copy = validator.digest in self._digests
        if not is_included(self._source, locator):
            return Dropped(locator=locator) if locator in self._known else Skipped(locator=locator, reason=EXCLUDED)
        self._digests.add(validator.digest)
        if not fetched or self._known.get(locator) == fetched.validator:
            return Unchanged(locator=locator)
        if not asked_for and locator not in self._known:
            if is_copy:
                return Skipped(locator=locator, reason="same page under another address")
            is_listing = sitemaps.root_name(fetched.data) in (*feeds.ROOTS, *sitemaps.ROOTS)
            if is_listing or not is_supported(locator, fetched.media_type):
                return Skipped(locator=locator, reason="unsupported format")
        return fetched

    def _moved(self, url: str, page: Page) -> Iterator[Finding]:
        if url not in self._known:
            return
        if page.reply.moved_for_good:
            yield Gone(locator=url)
        else:
            yield Problem(message=f"{url} leads for now to {page.locator}. Its stored text is kept.")

    def _failed(self, url: str, error: SourcebookError) -> Iterator[Finding]:
        is_known, is_target = url in self._known, url == self._source.target
        stored = Validator.read(self._known.get(url))
        entry = None if stored and not stored.from_feed else self._entries.get(url)
        if isinstance(error, GoneError) and is_known:
            if error.on_purpose:
                yield from self._gone(url)
            else:
                self._missing.append(url)
        elif isinstance(error, GoneError) and url in self._missed and not is_target:
            self._memory.note_gone(url)
        elif isinstance(error, GoneError) and not is_target:
            yield Skipped(locator=url, reason="dead link")
        elif isinstance(error, RefusedError) and not is_target:
            yield Refusal(locator=url, cause=str(error))
        else:
            by_policy = isinstance(error, PolicyError)
            yield Skipped(locator=url, reason=str(error) if by_policy else "failed")
            if is_target or (is_known and not entry) or not (by_policy or url in self._missed):
                yield Problem(message=f"{url} was not read: {error}.")
            if entry:
                yield self._as_the_feed_tells(entry)

    def _as_the_feed_tells(self, entry: feeds.Entry) -> Finding:
        if is_excluded(self._source, entry.locator) or not is_included(self._source, entry.locator):
            return Skipped(locator=entry.locator, reason=EXCLUDED)
        self._settled.add(entry.locator)
        validator = Validator(self._memory.setup, derive_id(entry.metadata), sha256(entry.html), from_feed=True)
        if self._known.get(entry.locator) == str(validator):
            return Unchanged(locator=entry.locator)
        return Fetched(
            locator=entry.locator,
            data=entry.html.encode(),
            media_type="text/html; charset=utf-8",
            selector="body",
            validator=str(validator),
            metadata=entry.metadata,
        )

    def _recall(self, url: str) -> Validator | None:
        return self._memory.recall(url, self._said(url, url))

    def _metadata(self, url: str, locator: str) -> Metadata:
        """What the feed says or, once the entry has left its window, what it last said."""
        if entry := self._entries.get(url):
            # An aggregator's title names no publisher of the pages that it links to.
            publisher = entry.metadata.publisher if self._scope.holds(locator) else None
            return entry.metadata.model_copy(update={"url": None, "publisher": publisher})
        stored = Validator.read(self._known.get(locator))
        return Metadata.model_validate_json(stored.said) if stored and not stored.from_feed else Metadata()

    def _said(self, url: str, locator: str) -> str:
        return self._metadata(url, locator).model_dump_json(exclude_none=True)

    def _unpacked(self, reply: Reply) -> bytes:
        if reply.body.startswith(GZIP_MAGIC):
            return inflate(reply.body, int(self._settings.max_megabytes * 2**20))
        return reply.body
