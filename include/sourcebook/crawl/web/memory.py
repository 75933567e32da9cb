"""What earlier visits saw of each page: it makes requests conditional, and lets a killed visit resume."""

import json
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Self

from sqlalchemy import Row, delete, func, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.tables.crawl import crawled_pages
from sourcebook.catalog.tables.library import refreshes
from sourcebook.crawl.files import Known
from sourcebook.crawl.patterns import is_included
from sourcebook.crawl.web.markup import Gist
from sourcebook.crawl.web.outcomes import Reply
from sourcebook.records.base import derive_id, now, sha256
from sourcebook.records.sources import Source

# What a killed visit fetched is taken as fresh for this long, or for the source's interval if that is shorter.
RESUME_WITHIN = timedelta(hours=1)
_ROWS_A_WRITE = 20
_LISTING, _GONE = "listing", "gone"
# A page that was retired is asked for this long, since no link may lead to it when it comes back.
MISSED_FOR = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Validator:
    setup: str
    """Of the source's fields that shape what is read from a page."""
    said: str
    """What a feed says about the page, which must outlast the entry."""
    digest: str
    etag: str | None = None
    modified: str | None = None
    from_feed: bool = False
    """The text is the feed's own, and no page stands behind it."""
    gist: list[str] | None = None

    @classmethod
    def of(cls, reply: Reply, setup: str, said: str, gist: Gist | None) -> Self:
        etag = reply.headers.get("etag", "")
        dated = etag if etag.isascii() else None, _settled_date(reply)
        digest = sha256(reply.body)
        return cls(setup, said, digest, *dated, gist=list(gist) if gist and gist.text != digest else None)

    @classmethod
    def read(cls, text: str | None) -> Self | None:
        return cls(*json.loads(text)) if text and text.startswith("[") else None

    def __str__(self) -> str:
        return json.dumps(astuple(self))

    def conditions(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}


def _settled_date(reply: Reply) -> str | None:
    """Last-Modified counts seconds, so it cannot vouch for a page that changed in the second it was sent."""
    try:
        modified, sent = (parsedate_to_datetime(reply.headers[name]) for name in ("last-modified", "date"))
        return reply.headers["last-modified"] if modified < sent and reply.headers["last-modified"].isascii() else None
    except (KeyError, ValueError, TypeError):
        return None


class Memory:
    def __init__(self, catalog: Catalog, source: Source, known: Known) -> None:
        self.setup = derive_id(source.target, source.selector, source.render, source.wait_for, source.keywords)
        self._catalog, self._source, self._known = catalog, source, known
        self._unwritten: dict[str, dict[str, Any]] = {}
        self._seen: set[str] = set()
        own = crawled_pages.c.source == source.name
        light = select(crawled_pages.c.url, crawled_pages.c.validator, crawled_pages.c.checked_at).where(own)
        last = select(func.max(refreshes.c.finished_at)).where(refreshes.c.source == source.name)
        with catalog.read() as connection:
            self._rows: dict[str, Row[Any]] = {row.url: row for row in connection.execute(light)}
            finished = connection.scalar(last)
        recent = now() - min(RESUME_WITHIN, source.every or RESUME_WITHIN)
        self._fresh_after = max(recent, finished or recent)

    def recall(self, url: str, said: str) -> Validator | None:
        """The page's validator, if the page may be taken as seen: its links are here, and its text is stored."""
        row = self._rows.get(url)
        seen = Validator.read(row.validator) if row else None
        if not row or not seen or (seen.setup, seen.said) != (self.setup, derive_id(said)):
            return None
        seen = replace(seen, said=said)
        stored = self._known.get(url) == str(seen)
        return seen if stored or (url not in self._known and not is_included(self._source, url)) else None

    def is_fresh(self, url: str) -> bool:
        """Whether a visit that never finished checked it just now."""
        return self.checked_at(url) > self._fresh_after

    def checked_at(self, url: str) -> datetime:
        return self._rows[url].checked_at if url in self._rows else datetime.min.replace(tzinfo=UTC)

    def links(self, url: str) -> dict[str, int]:
        own = (crawled_pages.c.source == self._source.name) & (crawled_pages.c.url == url)
        with self._catalog.read() as connection:
            return dict(connection.scalar(select(crawled_pages.c.links).where(own)) or {})

    def note(self, url: str, validator: Validator, links: dict[str, int]) -> None:
        self._seen.add(url)
        wordless = replace(validator, said=derive_id(validator.said))  # So that a purge leaves no title here.
        row = {"source": self._source.name, "url": url, "validator": str(wordless), "links": links}
        self._unwritten[url] = {**row, "checked_at": now()}
        if len(self._unwritten) >= _ROWS_A_WRITE:
            self.write()

    def note_listing(self, url: str) -> None:
        """That it is a feed or sitemap, so that a maintenance page in its place is not taken for a new site."""
        self.note(url, Validator(self.setup, "", _LISTING), {})

    def was_listing(self, url: str) -> bool:
        seen = Validator.read(self._rows[url].validator) if url in self._rows else None
        return bool(seen and seen.digest == _LISTING)

    def note_gone(self, url: str) -> None:
        self.note(url, self._gone_since(url) or Validator(self.setup, "", _GONE, modified=now().isoformat()), {})

    def missed(self) -> list[str]:
        """The pages that went lately, the longest unchecked first."""
        since = {url: gone.modified for url in self._rows if (gone := self._gone_since(url))}
        lately = (url for url, day in since.items() if day and now() - datetime.fromisoformat(day) < MISSED_FOR)
        return sorted((url for url in lately if url not in self._known), key=self.checked_at)

    def _gone_since(self, url: str) -> Validator | None:
        seen = Validator.read(self._rows[url].validator) if url in self._rows else None
        return seen if seen and seen.digest == _GONE else None

    def write(self) -> None:
        with self._catalog.write_beside("crawl") as connection:
            upsert(connection, crawled_pages, list(self._unwritten.values()))
        self._unwritten.clear()

    def forget_unseen(self) -> None:
        own = crawled_pages.c.source == self._source.name
        with self._catalog.write_beside("crawl") as connection:
            for batch in batches(self._rows.keys() - self._seen - self._known.keys() - set(self.missed())):
                connection.execute(delete(crawled_pages).where(own, crawled_pages.c.url.in_(batch)))
