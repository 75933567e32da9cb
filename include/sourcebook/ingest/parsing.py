"""The parse stage: reads each waiting capture. A refusal leaves the document's previous version live."""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.claims import drain
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import local_arrivals
from sourcebook.catalog.tables.library import arrivals, documents, listings, refusals
from sourcebook.ingest.lifecycle import discard_captures
from sourcebook.ingest.tally import tally
from sourcebook.parse.sandbox import Sandbox
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError, RefusedError
from sourcebook.records.progress import Progress, quiet

_BATCH = 100
_TURN_SECONDS = 2.0  # After this long a worker stores what it has read and hands the rest of its batch back.


@upkeep()
def parse_pending(catalog: Catalog, progress: Progress = quiet, *, keys: Collection[str] | None = None) -> None:
    pending = select(arrivals.c.key).where(arrivals.c.parsed.is_(None))
    if keys is not None:
        pending = pending.where(arrivals.c.key.in_(keys))
    with catalog.read() as connection:
        total = connection.scalar(select(func.count()).select_from(pending.subquery()))
    done = 0

    def work(batch: list[str]) -> None:
        nonlocal done
        with catalog.read() as connection:
            rows = connection.execute(
                select(arrivals, documents.c.locator).join(documents).where(arrivals.c.key.in_(batch))
            ).all()
            local = local_arrivals(connection, batch)
        read, begun = [], time.monotonic()
        for row in rows:
            try:
                data = catalog.blobs.get(row.capture)
                parsed = sandbox.parse(data, row.locator, row.media_type, row.selector, local=row.key in local)
                read.append({"of": row.key, "at": row.fetched_at, "result": parsed.model_dump(mode="json")})
            except (RefusedError, NotFoundError) as error:
                with catalog.write_beside("library") as connection:
                    _refuse(catalog, connection, row, error)
            done += 1
            progress("Parsing", done, total)
            if time.monotonic() - begun > _TURN_SECONDS:
                break
        if read:  # An arrival that was retired or overtaken meanwhile matches no row.
            same = (arrivals.c.key == bindparam("of")) & (arrivals.c.fetched_at == bindparam("at"))
            # Nor does one that this is happening to now: to wait for it could end in a deadlock.
            free = arrivals.c.key.in_(select(arrivals.c.key).where(same).with_for_update(skip_locked=True))
            with catalog.write_beside() as connection:
                connection.execute(update(arrivals).where(free).values(parsed=bindparam("result")), read)

    if total:
        with Sandbox(catalog.settings) as sandbox:
            drain(catalog, "parse", pending, work, _BATCH)


def _refuse(catalog: Catalog, connection: Connection, arrival: Row[Any], error: Exception) -> None:
    same = (arrivals.c.key == arrival.key) & (arrivals.c.fetched_at == arrival.fetched_at)
    if not connection.execute(delete(arrivals).where(same)).rowcount:
        return
    # With no fingerprint, these bytes are parsed again when next fetched; with no validator, they are fetched.
    forgotten = {"fingerprint": None} | ({"validator": None} if isinstance(error, NotFoundError) else {})
    holders = connection.execute(
        update(listings)
        .where(listings.c.key == arrival.key)
        .values(forgotten)
        .returning(listings.c.source, listings.c.container)
    )
    refusal = {"locator": arrival.locator, "cause": str(error), "refused_at": now()}
    upsert(connection, refusals, [{**holder._asdict(), **refusal} for holder in holders])
    discard_captures(catalog, connection, [arrival.capture])
    tally(connection, [(arrival.refresh, "refused")])
