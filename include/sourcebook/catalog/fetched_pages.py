"""A page that research fetched for itself has the tags of its site's sources, whenever those get them."""

import re
from collections.abc import Iterable
from datetime import datetime
from urllib.parse import urlsplit

from sqlalchemy import Connection, func, select, update

from sourcebook.catalog import upsert
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import documents, listings, profiles, sightings, sources, unrated, versions
from sourcebook.records.sources import PAGE_SOURCES

_KIND = sources.c.definition["kind"].as_string()
_IS_CURATED = documents.c.key.in_(select(listings.c.key).join(sources).where(_KIND != "dynamic"))
IS_FETCHED = documents.c.key.in_(select(listings.c.key).join(sources).where(_KIND == "dynamic")) & ~_IS_CURATED


@upkeep()
def tags_for_page(connection: Connection, url: str) -> tuple[str, ...]:
    """Those of its site and those that it has. None for a page that a curator's source holds, and so tags itself."""
    own = documents.c.locator == url
    if connection.scalar(select(documents.c.key).where(own, _IS_CURATED)):
        return ()
    held = connection.scalars(
        select(sightings.c.given).select_from(sightings.join(versions).join(documents)).where(own)
    )
    of_site = (each for each in connection.scalars(select(sources.c.definition)).all() if _site(url) in _sites(each))
    return tuple(sorted({tag for said in (*held, *of_site) for tag in said.get("tags") or ()}))


@upkeep()
def last_read(connection: Connection, key: str) -> datetime | None:
    """When such a page was last read. Null for any other document."""
    own = (documents.c.key == key, listings.c.source.in_(PAGE_SOURCES), listings.c.container.startswith("http"))
    return connection.scalar(select(func.max(listings.c.seen_at)).join(documents).where(*own, IS_FETCHED))


def tag_pages_of_site(connection: Connection, source: str, tags: Iterable[str]) -> list[str]:
    """Returns the pages that gained a tag. They keep it, so that removing a source opens none of them."""
    definition, given, gained = connection.scalar(select(sources.c.definition).filter_by(name=source)), set(tags), []
    for site in _sites(definition) if given else ():
        pages = select(documents).where(documents.c.locator.contains(site, autoescape=True), IS_FETCHED)
        for page in connection.execute(pages).all():
            if _site(page.locator) == site and _add_tags(connection, page.key, given):
                gained.append(page.key)
    upsert(connection, unrated, [{"key": key} for key in gained])
    return gained


def _add_tags(connection: Connection, key: str, tags: set[str]) -> bool:
    """To its profiles too, since a restriction must hold before the page is next rated."""
    own = select(versions.c.id).where(versions.c.key == key)
    lacking = select(sightings.c.version, sightings.c.given).where(sightings.c.version.in_(own))
    if all(tags.issubset(row.given.get("tags") or ()) for row in connection.execute(lacking).all()):
        return False
    for name, column, rows in (
        (sightings.c.version, sightings.c.given, sightings.c.version.in_(own)),
        (profiles.c.version, profiles.c.profile, profiles.c.key == key),
        (documents.c.key, documents.c.overrides, documents.c.key == key),
    ):
        for each, said in connection.execute(select(name, column).where(rows)).all():
            if said.get("tags") is not None or column is not documents.c.overrides:
                more = {**said, "tags": sorted(tags.union(said.get("tags") or ()))}
                connection.execute(update(column.table).where(name == each).values({column: more}))
    return True


def _sites(definition: dict) -> set[str]:
    """That of a source's target, and those that its `include` patterns name."""
    named = (re.split(r"[*\[]", pattern)[0] for pattern in definition.get("include", ()))
    return {site for url in (definition["target"], *named) if (site := _site(url))}


def _site(url: str) -> str | None:
    is_web = url.lower().startswith(("http://", "https://"))
    return urlsplit(url).netloc.lower().removeprefix("www.") if is_web else None
