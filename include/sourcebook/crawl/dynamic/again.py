"""Reads again the pages that research fetched for itself, under the guards of their first fetch."""

import time
from collections.abc import Iterator
from contextlib import closing
from urllib.parse import urljoin

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.fetched_pages import IS_FETCHED, tags_for_page
from sourcebook.catalog.tables.library import documents, listings, profiles, sightings
from sourcebook.crawl.dynamic.led import guarding_tags, is_held, is_unwanted, page_readers, source_of_page
from sourcebook.crawl.sources import web_sources
from sourcebook.crawl.web.crawler import MAX_VISIT_SECONDS
from sourcebook.crawl.web.outcomes import PolicyError
from sourcebook.crawl.web.pages import GoneError, Pages
from sourcebook.crawl.web.scope import EXCLUDED, OFF_SITE, Scope
from sourcebook.records.errors import SourcebookError
from sourcebook.records.findings import Fetched, Finding, Gone, Skipped
from sourcebook.records.metadata import Metadata
from sourcebook.records.sources import Source


def visit_fetched_pages(catalog: Catalog, source: Source) -> Iterator[Finding]:
    """The longest unread first. One that fails is only counted, since not everyone may learn its address."""
    own = (listings.c.source == source.name, listings.c.container == documents.c.locator, profiles.c.current)
    stored = (
        select(documents.c.locator, sightings.c.given)
        .select_from(listings.join(documents).join(profiles).join(sightings, sightings.c.version == profiles.c.version))
        .where(*own, IS_FETCHED, documents.c.locator.startswith("http"))
        .order_by(listings.c.seen_at)
    )
    with catalog.read() as connection:
        held = connection.execute(stored).all()
    curated, deadline = web_sources(catalog), time.monotonic() + MAX_VISIT_SECONDS
    with page_readers(catalog, curated) as reader_of:
        for url, given in held:
            if is_unwanted(curated, url) or time.monotonic() > deadline:
                yield Skipped(locator=url, reason=EXCLUDED if is_unwanted(curated, url) else "over the budget")
                continue
            pages = reader_of(url, source_of_page(curated, url))
            with closing(pages.browser):
                yield from _read_again(catalog, pages, curated, url, Metadata.model_validate(given))


def _read_again(catalog: Catalog, pages: Pages, curated: list[Source], url: str, said: Metadata) -> Iterator[Finding]:
    try:
        page = pages.read(url, pages.get(url), is_known=True)
        if page.locator != url:
            if not (page.reply.moved_for_good and Scope(Source(name=url, target=url)).holds(page.locator)):
                raise PolicyError(f"redirected: {OFF_SITE if page.reply.moved_for_good else 'for now'}")
            yield Gone(locator=url)
            if is_unwanted(curated, page.locator) or is_held(catalog, page.locator):
                return
    except GoneError as error:  # A 404 proves a page gone only while its site shows that it has others.
        is_gone = error.on_purpose or pages.is_up(urljoin(url, "/"))
        yield Gone(locator=url) if is_gone else Skipped(locator=url, reason="failed")
    except SourcebookError as error:
        yield Skipped(locator=url, reason=str(error) if isinstance(error, PolicyError) else "failed")
    else:
        # At a new address it may be a new document, which a curator's overrides do not reach.
        guarding = guarding_tags(catalog, url) if page.locator != url else ()
        with catalog.read() as connection:
            tags = tuple(dict.fromkeys((*(said.tags or ()), *tags_for_page(connection, url), *guarding)))
        yield Fetched(
            locator=page.locator,
            data=page.reply.body,
            media_type=page.media_type,
            selector=source_of_page(curated, url).selector,
            metadata=said.but(tags=tags or None),
        )
