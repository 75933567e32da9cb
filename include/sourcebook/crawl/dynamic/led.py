"""A short crawl that a question leads: given addresses first, then the links that mention most of its words."""

import heapq
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from itertools import count

import httpx
from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.fetched_pages import tags_for_page
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.access import document_tags
from sourcebook.catalog.tables.library import documents
from sourcebook.crawl.patterns import is_excluded, is_included
from sourcebook.crawl.sources import web_sources
from sourcebook.crawl.targets import is_web
from sourcebook.crawl.web.client import Client
from sourcebook.crawl.web.markup import is_html, read_markup
from sourcebook.crawl.web.outcomes import PolicyError, Reply
from sourcebook.crawl.web.pages import Pages
from sourcebook.crawl.web.robots import Robots
from sourcebook.crawl.web.scope import EXCLUDED, OFF_SITE, Scope
from sourcebook.parse.formats import is_supported
from sourcebook.records.errors import RefusedError, SourcebookError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.records.metadata import Metadata
from sourcebook.records.sources import Source

_FIRST = 1000  # The merit of a given address, above that of any link.


def crawl_for(
    catalog: Catalog, words: Sequence[str], urls: Sequence[str], held: Mapping[str, bytes], most: int, seconds: float
) -> Iterator[Fetched | Refusal]:
    """Asks for at most `most` pages that the library lacks. `held` gives the stored pages whose links it may follow.

    Whoever asks is no curator: a private address must be the site of a source, and no page gets credentials.
    """
    with upkeep():  # A source's patterns and tags hold for its site, also where the asker cannot see it.
        curated = web_sources(catalog)
    order, seen, deadline = count(), set(held), time.monotonic() + seconds
    waiting: list[tuple[int, int, str, tuple[str, ...]]] = [(-_FIRST, next(order), url, ()) for url in urls]

    def source_of(url: str) -> Source:
        return source_of_page(curated, url).but(keywords=tuple(words))

    def follow(url: str, links: Mapping[str, int], tags: tuple[str, ...]) -> None:
        scope = Scope(Source(name=url, target=url))
        for link, merit in links.items():
            if merit and is_web(link) and not scope.objection(link):
                heapq.heappush(waiting, (-merit, next(order), link, tags))

    for url, body in held.items():
        if is_html(stored := Reply(url, 200, httpx.Headers(), body)):
            with suppress(SourcebookError):
                follow(url, read_markup(stored, source_of(url)).links, guarding_tags(catalog, url))
    with page_readers(catalog, curated) as reader_of:
        while waiting and most and time.monotonic() < deadline:
            _, _, url, inherited = heapq.heappop(waiting)
            if url in seen or is_unwanted(curated, url) or is_held(catalog, url):
                continue
            seen.add(url)
            most, pages = most - 1, reader_of(url, source_of(url))
            try:
                with closing(pages.browser):
                    page = pages.read(url, pages.get(url), is_known=False)
                if page.locator != url and (page.locator in seen or is_held(catalog, page.locator)):
                    continue
                if url not in urls and not Scope(Source(name=url, target=url)).holds(page.locator):
                    raise PolicyError(f"redirected: {OFF_SITE}")
                if is_unwanted(curated, page.locator):
                    raise PolicyError(EXCLUDED)
                if not is_supported(page.locator, page.media_type):
                    raise RefusedError("unsupported format")
            except SourcebookError as error:
                yield Refusal(locator=url, cause=str(error))
                continue
            seen.add(page.locator)
            follow(page.locator, page.links, inherited)
            # It is no more open than the pages of its site's sources, or than the page that led to it.
            with catalog.read() as connection:
                tags = tuple(dict.fromkeys((*tags_for_page(connection, page.locator), *inherited)))
            yield Fetched(
                locator=page.locator,
                data=page.reply.body,
                media_type=page.media_type,
                selector=source_of(page.locator).selector,
                metadata=Metadata(tags=tags or None),
            )


@contextmanager
def page_readers(catalog: Catalog, curated: Sequence[Source]) -> Iterator[Callable[[str, Source], Pages]]:
    """Each may reach no private site but its page's own: a download is stored under the address that was asked for,
    and so with that one's tags, wherever it redirects."""

    @cache
    def session(named: tuple[str, ...]) -> tuple[Client, Robots]:
        client = clients.enter_context(Client(catalog.settings.crawl, named, with_credentials=False))
        return client, Robots(client)

    def reader_of(url: str, source: Source) -> Pages:
        client, robots = session(tuple(each.target for each in curated if Scope(each.but(include=())).holds(url)))
        pages = Pages(client, source, Scope(source))
        pages.robots = robots
        return pages

    with ExitStack() as clients:
        yield reader_of


def source_of_page(curated: Sequence[Source], url: str) -> Source:
    """A site's own source says how its pages are read, and what is left alone."""
    own = sorted((s for s in curated if Scope(s).holds(url)), key=lambda s: not url.startswith(s.target))
    return own[0] if own else Source(name=url, target=url)


def is_unwanted(curated: Sequence[Source], url: str) -> bool:
    own = [source for source in curated if Scope(source).holds(url)]
    return any(is_excluded(s, url) for s in own) or (bool(own) and not any(is_included(s, url) for s in own))


@upkeep()
def guarding_tags(catalog: Catalog, url: str) -> tuple[str, ...]:
    """Those of a stored page that are restricted or local."""
    with catalog.read() as connection:
        own = select(documents.c.key).where(documents.c.locator == url)
        return tuple(connection.scalars(select(document_tags.c.tag).where(document_tags.c.key.in_(own))))


@upkeep()
def is_held(catalog: Catalog, url: str) -> bool:
    """Also where it was retired, purged or is hidden from the asker. Only its source may read it again."""
    with catalog.read() as connection:
        return connection.scalar(select(documents.c.key).where(documents.c.locator == url)) is not None
