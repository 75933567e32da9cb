"""The dedup stage: a parsed capture becomes a new version, another sighting of the last one, or a new extraction."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, Text, cast, delete, func, select, update

from sourcebook.catalog import Catalog, as_many_as_fit, upsert
from sourcebook.catalog.claims import drain
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import arrivals, documents, sightings, unrated, versions
from sourcebook.ingest.lifecycle import discard_captures
from sourcebook.ingest.tally import tally
from sourcebook.provenance.changes import same_text
from sourcebook.provenance.origins import Sketch, place, sketch
from sourcebook.records.base import derive_id, sha256

_BATCH, _BATCH_CHARACTERS = 200, 10_000_000


@dataclass(frozen=True)
class _Verdict:
    arrival: Row[Any]
    last: Row[Any] | None
    sketch: Sketch | None
    """Null when the arrival is one more sighting of the last version."""


@upkeep()
def store_pending(catalog: Catalog, *, keys: Collection[str] | None = None) -> None:
    pending = select(arrivals.c.key).where(arrivals.c.parsed.isnot(None))
    if keys is not None:
        pending = pending.where(arrivals.c.key.in_(keys))
    drain(catalog, "dedup", pending, lambda batch: _store(catalog, batch), _BATCH)


def _store(catalog: Catalog, keys: list[str]) -> None:
    sizes = select(arrivals.c.key, func.length(cast(arrivals.c.parsed, Text))).where(arrivals.c.key.in_(keys))
    with catalog.read() as connection:
        keys = as_many_as_fit(connection.execute(sizes), _BATCH_CHARACTERS)
        rows = connection.execute(
            select(arrivals, documents.c.retired_at)
            .join(documents)
            .where(arrivals.c.key.in_(keys), arrivals.c.parsed.isnot(None))
        ).all()
        last = _last_versions(connection, keys)
    verdicts = [_judge(row, last.get(row.key)) for row in rows]
    with catalog.write_beside("library") as connection:
        waiting = set(connection.execute(select(arrivals.c.key, arrivals.c.fetched_at).where(arrivals.c.key.in_(keys))))
        verdicts = [v for v in verdicts if (v.arrival.key, v.arrival.fetched_at) in waiting]
        stored = [verdict.arrival.key for verdict in verdicts]
        new = {v.arrival.key: _version(v) for v in verdicts if v.sketch is not None}
        upsert(connection, versions, list(new.values()), keep=True)
        for verdict in verdicts:
            _sight(connection, verdict, new.get(verdict.arrival.key))
        connection.execute(delete(arrivals).where(arrivals.c.key.in_(stored)))
        back = documents.c.key.in_(stored) & documents.c.retired_by_hand.isnot(True)
        connection.execute(update(documents).where(back).values(retired_at=None))
        upsert(connection, unrated, [{"key": key} for key in stored])
        discard_captures(catalog, connection, (v.arrival.capture for v in verdicts if v.sketch is None))
        tally(connection, ((verdict.arrival.refresh, _outcome(verdict)) for verdict in verdicts))


def _last_versions(connection: Connection, keys: list[str]) -> dict[str, Row[Any]]:
    other = versions.alias()
    newest = select(func.max(other.c.number)).where(other.c.key == versions.c.key).scalar_subquery()
    columns = (column for column in versions.c if column.name != "layout")
    query = select(*columns, sightings.c.given, sightings.c.origin, sightings.c["count"].label("sightings"))
    query = query.join(sightings).where(versions.c.key.in_(keys), versions.c.number == newest)
    return {row.key: row for row in connection.execute(query)}


def _judge(arrival: Row[Any], last: Row[Any] | None) -> _Verdict:
    text = arrival.parsed["text"]
    if last is None:
        seen = False
    elif last.capture == arrival.capture:
        seen = (last.text, last.parser) == (text, arrival.parsed["parser"])
    elif "commit" in arrival.given:  # A quote's lines are counted in the very bytes of that commit.
        seen = False
    else:
        # Only web pages carry clocks and counters; in a file, any edit was meant.
        seen = last.text == text or ("html" in (arrival.media_type or "") and same_text(last.text, text))
    return _Verdict(arrival, last, None if seen else sketch(text))


def _version(verdict: _Verdict) -> dict[str, Any]:
    """The same capture read again, or the same fetch made whole, keeps its number and so amends nothing."""
    arrival, last = verdict.arrival, verdict.last
    layout = dict(arrival.parsed)
    text = layout.pop("text")
    if last and (last.capture == arrival.capture or last.fetched_at == arrival.fetched_at):
        number, fetched_at = last.number, last.fetched_at
    else:
        number, fetched_at = last.number + 1 if last else 1, arrival.fetched_at
    content_hash = sha256(text)
    return {
        "id": derive_id(arrival.key, number, content_hash, layout["parser"]),
        "key": arrival.key,
        "number": number,
        "capture": arrival.capture,
        "media_type": arrival.media_type,
        "selector": arrival.selector,
        "parser": layout["parser"],
        "content_hash": content_hash,
        "fetched_at": fetched_at,
        "text": text,
        "layout": layout,
    }


def _sight(connection: Connection, verdict: _Verdict, new: dict[str, Any] | None) -> None:
    arrival, last = verdict.arrival, verdict.last
    said = {"given": arrival.given, "last_at": arrival.fetched_at}
    if new and verdict.sketch is not None:
        if last and last.number == new["number"]:
            connection.execute(delete(sightings).where(sightings.c.version == last.id))
        origin = place(connection, new["id"], arrival.key, new["text"], verdict.sketch)
        connection.execute(sightings.insert(), {**said, "version": new["id"], "origin": origin, "count": 1})
    elif last:
        connection.execute(
            update(sightings).where(sightings.c.version == last.id).values(**said, count=last.sightings + 1)
        )


def _outcome(verdict: _Verdict) -> str:
    if verdict.last is None or verdict.arrival.retired_at:
        return "added"
    return "unchanged" if verdict.sketch is None and verdict.last.given == verdict.arrival.given else "changed"
