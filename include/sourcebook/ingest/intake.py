"""Turns the findings of one visit into catalog rows: listings, arrivals, refusals, moves and retirements."""

import re
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select, update

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.tables.library import arrivals, documents, listings, refusals, sightings, unrated, versions
from sourcebook.crawl.targets import is_web
from sourcebook.ingest.lifecycle import discard_captures, drop, retire
from sourcebook.ingest.tally import tally
from sourcebook.ingest.unfinished import first_read
from sourcebook.parse.formats import MEMBER
from sourcebook.parse.unpack import unpack
from sourcebook.records.base import derive_id, now, sha256
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Dropped, Fetched, Finding, Gone, Problem, Refusal, Skipped, Unchanged

# A kill loses at most this much of a visit.
_BATCH_ITEMS, _BATCH_SECONDS = 200, 2.0
_LINE_NUMBER = re.compile(r":\d+$")  # How a refusal names a line of a file of records.


@dataclass(frozen=True, slots=True)
class _Listed:
    key: str
    container: str
    validator: str | None
    capture: str | None
    fingerprint: str | None


@dataclass(frozen=True, slots=True)
class _Capture:
    """A fetched document whose bytes are in the blobs."""

    fetched: Fetched
    container: str
    digest: str
    fingerprint: str


@dataclass
class _Batch:
    begun: float = field(default_factory=time.monotonic)
    opened: list[str] = field(default_factory=list)
    captures: list[_Capture] = field(default_factory=list)
    refused: list[tuple[str, Refusal]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    closed: list[dict[str, str | None]] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)


class Intake:
    def __init__(self, catalog: Catalog, source: str, refresh: int | None) -> None:
        self.skipped: Counter[str] = Counter()
        self.problems: list[str] = []
        self.purged_found: list[str] = []
        """The purged documents whose bytes the source has again."""
        self._catalog, self._source, self._refresh = catalog, source, refresh
        self._batch = _Batch()
        self._gone: set[str] = set()
        self._dropped: set[str] = set()
        self._twins: list[_Capture] = []
        columns = (listings.c[name] for name in _Listed.__slots__)
        own = select(documents.c.locator, *columns).join(listings).where(listings.c.source == source)
        with catalog.read() as connection:
            self._listed = {locator: _Listed(*rest) for locator, *rest in connection.execute(own)}
            self._purged = set(connection.scalars(select(documents.c.locator).where(documents.c.purged_at.isnot(None))))
            self._refused = set(connection.scalars(select(refusals.c.container).where(refusals.c.source == source)))
        self._members: dict[str, list[str]] = {}
        for locator, listed in self._listed.items():
            self._members.setdefault(listed.container, []).append(locator)
        self._digests = {listed.capture for listed in self._listed.values()}

    def known(self, *, retry: bool) -> dict[str, str | None]:
        """What the fetcher may take as seen. With `retry`, whatever was refused is fetched again."""
        known: dict[str, str | None] = dict.fromkeys(self._refused)
        for container, members in self._members.items():
            validators = {self._listed[member].validator for member in members}
            trusted = len(validators) == 1 and not (retry and container in self._refused)
            last = next(filter(None, validators), None)
            # Spoilt rather than left out: it must match nothing, yet still tell which disk the file was on.
            known[container] = last if trusted or not last else f"?{last}"
        return known

    def take(self, finding: Finding) -> None:
        match finding:
            case Fetched():
                self._open(finding)
            case Unchanged():
                members = (self._listed[member] for member in self._members.get(finding.locator, ()))
                self._batch.outcomes += ["unchanged" if listed.fingerprint else "refused" for listed in members]
            case Gone():
                self._gone.add(finding.locator)
            case Dropped():
                self._dropped.add(finding.locator)
            case Skipped():
                self.skipped[finding.reason] += 1
            case Refusal():
                self._batch.refused.append((finding.locator, finding))
            case Problem():
                self.problems.append(finding.message)
        self._store_if_full()

    def finish(self) -> None:
        """Stores the rest. Moves are told from copies only now, when all that is gone is known."""
        self._store()
        gone = {member: self._listed[member] for name in self._gone for member in self._members.get(name, ())}
        vacated = {listed.capture: locator for locator, listed in gone.items()}
        # A new locator locks its document against every row that refers to it, in any lane.
        with self._catalog.write() if self._twins else self._catalog.write_beside("library") as connection:
            for twin in self._twins:
                old = vacated.pop(twin.digest, None)
                if old and _rename(connection, gone[old].key, twin.fetched):
                    moved = gone.pop(old)
                    self._batch.outcomes.append("moved")
                    if moved.fingerprint == twin.fingerprint:
                        upsert(connection, listings, [self._listing(moved.key, twin)])
                        continue
                self._batch.captures.append(twin)
            for batch in batches(self._gone):
                connection.execute(delete(refusals).where(refusals.c.container.in_(batch)))
            for batch in batches(self._dropped):
                connection.execute(
                    delete(refusals).where(refusals.c.source == self._source, refusals.c.container.in_(batch))
                )
            left = (self._listed[member].key for name in self._dropped for member in self._members.get(name, ()))
            self._batch.outcomes += ["retired"] * drop(self._catalog, connection, self._source, left)
            self._batch.absent = [listed.key for listed in gone.values()]
            self._write(connection)

    def _open(self, fetched: Fetched) -> None:
        container = fetched.locator
        self._batch.opened.append(container)
        absent, unread = set(self._members.get(container, ())), set[str]()
        try:
            for member in unpack(fetched, self._catalog.settings):
                absent.discard(member.locator)
                if isinstance(member, Refusal) and member.locator in self._purged:
                    self.skipped["purged"] += 1
                elif isinstance(member, Refusal):
                    self._batch.refused.append((container, member))
                    unread.add(_LINE_NUMBER.sub("", member.locator))
                else:
                    self._capture(member, fetched)
                self._store_if_full()
        except RefusedError as error:
            self._batch.refused.append((container, Refusal(locator=container, cause=str(error))))
            absent.clear()
        # What seems absent may lie in a line or an inner archive that cannot be read.
        doubtful = tuple(f"{locator}{mark}" for locator in unread for mark in ("#", MEMBER))
        self._batch.absent += [self._listed[locator].key for locator in absent if not locator.startswith(doubtful)]
        # Set last, so that a file of records that was cut short by a kill is read again.
        self._batch.closed.append({"of": container, "seen": fetched.validator})

    def _capture(self, member: Fetched, container: Fetched) -> None:
        if member.locator in self._purged:
            self.skipped["purged"] += 1
            if member.data:
                self.purged_found.append(member.locator)
            return
        digest = sha256(member.data)
        said = member.metadata.model_dump_json(exclude_none=True)
        fingerprint = derive_id(digest, member.media_type, member.selector, said)
        listed = self._listed.get(member.locator)
        if listed and (listed.fingerprint, listed.container) == (fingerprint, container.locator):
            self._batch.outcomes.append("unchanged")
            return
        self._catalog.blobs.put(member.data)
        alone = member.locator == container.locator
        stored = member.model_copy(update={"data": b"", "validator": container.validator if alone else None})
        may_have_moved = alone and not listed and digest in self._digests
        (self._twins if may_have_moved else self._batch.captures).append(
            _Capture(stored, container.locator, digest, fingerprint)
        )

    def _store_if_full(self) -> None:
        batch = self._batch
        size = len(batch.captures) + len(batch.refused) + len(batch.closed)
        if size >= _BATCH_ITEMS or (size and time.monotonic() - batch.begun > _BATCH_SECONDS):
            self._store()

    def _store(self) -> None:
        with self._catalog.write_beside("library") as connection:
            self._write(connection)

    def _write(self, connection: Connection) -> None:
        batch, self._batch = self._batch, _Batch()
        own = refusals.c.source == self._source
        connection.execute(delete(refusals).where(own, refusals.c.container.in_(self._refused & set(batch.opened))))
        refused = {
            refusal.locator: {"source": self._source, "container": of, "refused_at": now(), **refusal.model_dump()}
            for of, refusal in batch.refused
        }
        upsert(connection, refusals, list(refused.values()))
        for captures in batches(batch.captures):
            self._admit(connection, captures)
        if batch.closed:
            within = (listings.c.source == self._source) & (listings.c.container == bindparam("of"))
            seen = update(listings).where(within).values(validator=bindparam("seen"), seen_at=now())
            connection.execute(seen, batch.closed)
        retired = retire(self._catalog, connection, batch.absent)
        outcomes = [*batch.outcomes, *["refused"] * len(refused), *["retired"] * retired]
        tally(connection, ((self._refresh, outcome) for outcome in outcomes))

    def _admit(self, connection: Connection, captures: list[_Capture]) -> None:
        keys = _keys(connection, [capture.fetched for capture in captures])
        latest = {keys[c.fetched.locator]: c for c in captures if c.fetched.locator in keys}
        overtaken = connection.scalars(select(arrivals.c.capture).where(arrivals.c.key.in_(latest))).all()
        said = _said_by_others(connection, self._source, [k for k, c in latest.items() if is_web(c.fetched.locator)])
        upsert(connection, listings, [self._listing(key, capture) for key, capture in latest.items()])
        rows = [
            {
                "key": key,
                "refresh": self._refresh,
                "capture": capture.digest,
                "media_type": capture.fetched.media_type,
                "selector": capture.fetched.selector,
                "given": capture.fetched.metadata.model_dump(mode="json", exclude_none=True) or said.get(key, {}),
                "fetched_at": self._first_read(connection, key, capture) or now(),
                "parsed": None,
            }
            for key, capture in latest.items()
        ]
        upsert(connection, arrivals, rows)
        discard_captures(self._catalog, connection, overtaken)

    def _first_read(self, connection: Connection, key: str, capture: _Capture) -> datetime | None:
        """A file that has been finished since it was read counts as that same fetch, and takes its version's place."""
        if capture.fetched.modified is None or capture.fetched.locator not in self._listed:
            return None
        return first_read(self._catalog, connection, key, capture.digest, capture.fetched.modified)

    def _listing(self, key: str, capture: _Capture) -> dict[str, Any]:
        return {
            "source": self._source,
            "key": key,
            "container": capture.container,
            "validator": capture.fetched.validator,
            "capture": capture.digest,
            "fingerprint": capture.fingerprint,
            "seen_at": now(),
        }


def _keys(connection: Connection, found: list[Fetched]) -> dict[str, str]:
    """Each locator's document, made if it is new. Purged ones are left out."""
    names = {fetched.locator: fetched.name or fetched.locator for fetched in found}
    stored = connection.execute(select(documents).where(documents.c.locator.in_(names))).all()
    new = {locator: derive_id(locator) for locator in names.keys() - {row.locator for row in stored}}
    # A document that moved away keeps the key that its first locator gave it.
    while taken := set(connection.scalars(select(documents.c.key).where(documents.c.key.in_(new.values())))):
        new = {locator: derive_id(key) if key in taken else key for locator, key in new.items()}
    rows = [{"key": key, "locator": locator, "name": names[locator], "overrides": {}} for locator, key in new.items()]
    upsert(connection, documents, rows)
    return {row.locator: row.key for row in stored if not row.purged_at} | new


def _said_by_others(connection: Connection, source: str, keys: list[str]) -> dict[str, Any]:
    """What a feed said of a page, such as its date, must outlast a crawl that reaches it by a link, or its absence."""
    shared = select(listings.c.key).where(listings.c.key.in_(keys), listings.c.source != source)
    returning = select(documents.c.key).where(documents.c.key.in_(keys), documents.c.retired_at.isnot(None))
    stored = select(versions.c.key, sightings.c.given).join(sightings)
    stored = stored.where(versions.c.key.in_(shared) | versions.c.key.in_(returning))
    waiting = select(arrivals.c.key, arrivals.c.given).where(arrivals.c.key.in_(shared))
    return {
        key: given
        for query in (stored.order_by(versions.c.number), waiting)
        for key, given in connection.execute(query)
    }


def _rename(connection: Connection, key: str, to: Fetched) -> bool:
    if connection.scalar(select(documents.c.key).where(documents.c.locator == to.locator)) not in (None, key):
        return False
    connection.execute(
        update(documents).where(documents.c.key == key).values(locator=to.locator, name=to.name or to.locator)
    )
    # Another source that holds it would find the old name gone, and retire the document that moved.
    connection.execute(update(listings).where(listings.c.key == key).values(container=to.locator))
    upsert(connection, unrated, [{"key": key}])
    return True
