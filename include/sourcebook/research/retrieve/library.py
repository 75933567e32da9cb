"""Tools that read the indexed library."""

from collections.abc import Iterator

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.index import passages
from sourcebook.index.generations import find
from sourcebook.index.search import search
from sourcebook.records.answers import Span
from sourcebook.records.hits import Hit
from sourcebook.research.retrieve.calls import Call, Errand
from sourcebook.research.sources import Sources

_READ_ON = 2  # Passages.


def searches(errand: Errand) -> Iterator[Call]:
    if errand.search.store == "library" and not errand.search.after:
        yield Call("search", errand.query, lambda: search(errand.catalog, [errand.query])[0], essential=True)


def continuations(errand: Errand) -> Iterator[Call]:
    if after := errand.search.after:
        sources = Sources(errand.catalog, errand.request.as_of)

        def run() -> list[Hit]:
            following = (span for place in after for span in _following(errand.catalog, place))
            return [sources.hit(span) for span in following if sources.citable([span])]

        yield Call("read_on", after, run)


def _following(catalog: Catalog, place: Span) -> list[Span]:
    live = find(catalog, "live")
    own = select(passages.c.start, passages.c.end).filter_by(generation=live and live.id, version=place.version)
    with catalog.read() as connection:
        rows = connection.execute(own.where(passages.c.start >= place.end).order_by(passages.c.start).limit(_READ_ON))
        return [Span(version=place.version, start=start, end=end) for start, end in rows]
