"""Keeps a curator from adding a second source that would read a restricted one's documents and give them no tag."""

import os

from sqlalchemy import Connection, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.sight import sight_of
from sourcebook.catalog.tables.access import source_tags
from sourcebook.catalog.tables.library import sources
from sourcebook.crawl.targets import is_local, is_web, place_of
from sourcebook.crawl.web.scope import Scope
from sourcebook.records.errors import UsageError
from sourcebook.records.sources import Source


def check_apart_from_hidden(catalog: Catalog, connection: Connection, source: Source) -> None:
    closed = select(source_tags.c.source).where(source_tags.c.tag.in_(sight_of(connection, catalog.reader).hidden))
    with upkeep():
        hidden = connection.scalars(select(sources.c.definition).where(sources.c.name.in_(closed))).all()
    if any(_reaches(source, other) or _reaches(other, source) for other in map(Source.model_validate, hidden)):
        raise UsageError("That site or folder holds restricted documents. Ask someone who may read them to add it.")


def _reaches(source: Source, other: Source) -> bool:
    """A whole site counts, since its links lead anywhere on it and its credentials hold for all of it."""
    if is_web(place := place_of(other.target)):
        return Scope(source).holds(place)
    return _folder(place).startswith(_folder(place_of(source.target)))


def _folder(place: str) -> str:
    return (os.path.realpath(place) if is_local(place) else place).rstrip("/") + "/"
