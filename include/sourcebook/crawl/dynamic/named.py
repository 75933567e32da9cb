"""Fetches the URLs and DOIs that a question names."""

import re
from collections.abc import Iterator
from contextlib import closing
from urllib.parse import quote, unquote

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.fetched_pages import tags_for_page
from sourcebook.catalog.readers import reading, upkeep
from sourcebook.catalog.tables.library import documents, listings
from sourcebook.crawl.dynamic.connectors import request, session
from sourcebook.crawl.dynamic.results import as_document, pick
from sourcebook.crawl.sources import web_sources
from sourcebook.crawl.urls import canonical, site_of
from sourcebook.crawl.web.client import Client
from sourcebook.crawl.web.pages import Pages
from sourcebook.crawl.web.scope import Scope
from sourcebook.records.access import Reader
from sourcebook.records.errors import RefusedError, SourcebookError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.records.metadata import Metadata
from sourcebook.records.sources import Source
from sourcebook.settings import Settings
from sourcebook.settings.crawl import Connector

MAX_NAMED = 5
DOI_RESOLVER = "https://doi.org/"

# Chinese text runs on without a space, so an address takes Chinese characters only right after a / or =.
_ADDRESS = re.compile(
    r"https?://(?:(?<=[/=])[\u4e00-\u9fff]+|[!#-;=?-_a-~\u00c0-\u04ff])+|(?<![A-Za-z\d./])10\.\d{4,9}/[!#-~]+",
    re.IGNORECASE,
)
_DOI_URL = re.compile(r"https?://(?:dx\.|www\.)?doi\.org/(10\..+)", re.IGNORECASE)


def named_in(question: str) -> list[str]:
    """Each URL and DOI as written, without the sentence's punctuation."""
    return list(dict.fromkeys(_trim(found[0]) for found in _ADDRESS.finditer(question)))


def fetch_named(catalog: Catalog, question: str) -> list[Fetched | Refusal]:
    """Whoever asks is no curator: a private address must be the site of a source, and gets no credentials."""
    named, found = named_in(question), list[Fetched | Refusal]()
    for address in named[:MAX_NAMED]:
        if in_url := _DOI_URL.fullmatch(address):
            found += _fetch_doi(catalog, unquote(in_url[1]))
        elif address.startswith("10."):
            found += _fetch_doi(catalog, address)
        else:
            found.append(_fetch_page(catalog, address))
    too_many = f"a question may name at most {MAX_NAMED} addresses"
    return found + [Refusal(locator=address, cause=too_many) for address in named[MAX_NAMED:]]


def _fetch_page(catalog: Catalog, address: str) -> Fetched | Refusal:
    if not (url := canonical(address)):
        return Refusal(locator=address, cause="it is no valid URL")
    curated = _vouching(catalog)
    # Read as the site's own source reads it, or the same page would come out as a new version.
    source = next((s for s in curated if site_of(s.target) == site_of(url)), Source(name=url, target=url))
    with Client(catalog.settings.crawl, [s.target for s in curated], with_credentials=False) as client:
        pages = Pages(client, source, Scope(source))
        try:
            with closing(pages.browser):
                page = pages.read(url, pages.get(url), is_known=False)
        except SourcebookError as error:
            return Refusal(locator=address, cause=str(error))
    if _is_held_with_a_login(catalog, page.locator):
        return Refusal(locator=address, cause="its source reads it with a login, so the stored text is used")
    with catalog.read() as connection:
        said = Metadata(tags=tags_for_page(connection, page.locator) or None)
    return Fetched(
        locator=page.locator, data=page.reply.body, media_type=page.media_type, selector=source.selector, metadata=said
    )


def _vouching(catalog: Catalog) -> list[Source]:
    """Only a site whose sources are all open in every way is trusted."""
    with reading(Reader(hosted=True)):
        shown = web_sources(catalog)
    with upkeep():
        closed = [Scope(source) for source in web_sources(catalog) if source not in shown]
    return [source for source in shown if not any(scope.holds(source.target) for scope in closed)]


@upkeep()
def _is_held_with_a_login(catalog: Catalog, url: str) -> bool:
    """What a stranger is shown, such as a teaser, must not become the next version of the whole text."""
    if site_of(url) not in (site_of(str(credential.site)) for credential in catalog.settings.crawl.credentials):
        return False
    holders = select(listings.c.source).join(documents).where(documents.c.locator == url)
    with catalog.read() as connection:
        names = set(connection.scalars(holders))
    return any(source.name in names for source in web_sources(catalog))


def _fetch_doi(catalog: Catalog, doi: str) -> Iterator[Fetched | Refusal]:
    """The page that it leads to, and Crossref's record, which has the abstract even where the page is paywalled."""
    metadata = Metadata()
    try:
        record = _crossref_record(catalog.settings, doi)
    except SourcebookError as error:
        yield Refusal(locator=doi, cause=str(error))
    else:
        metadata = record.metadata.model_copy(update={"url": None, "tags": None})
        yield record
    page = _fetch_page(catalog, DOI_RESOLVER + quote(doi))
    yield page.but(metadata=metadata.but(tags=page.metadata.tags)) if isinstance(page, Fetched) else page


def _crossref_record(settings: Settings, doi: str) -> Fetched:
    connector = next((c for c in settings.crawl.connectors if c.name == "crossref"), None)
    connector = connector or Connector.model_validate("crossref")
    with session(settings, connector) as client:
        url = f"{str(connector.url).rstrip('/')}/{quote(doi, safe='')}"
        reply = request(client, connector, url, is_lookup=True)
    if record := next(filter(None, (as_document(connector, work) for work in pick(reply, "message"))), None):
        return record
    raise RefusedError("Crossref has no record of this DOI")


def _trim(address: str) -> str:
    while address[-1] in ".,;:!?'*" or any(
        address[-1] == close and address.count(close) > address.count(opening) for opening, close in ("()", "[]", "<>")
    ):
        address = address[:-1]
    return address
