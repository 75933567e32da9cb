"""No work is stuck. A backlog is no fault while it shrinks."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.index import generations
from sourcebook.catalog.tables.library import arrivals, unrated
from sourcebook.graph.sync import unread
from sourcebook.index.sync import unembedded, unindexed
from sourcebook.quality.checks.check import Check, Limit, Look, Measured, under_way
from sourcebook.records.base import now

_IDLE = timedelta(hours=2)  # The timetable takes up all pending work each hour.
_BUSY = timedelta(hours=24)  # A worker that holds its claim this long with nothing to show has hung.
_WORKING = {"parse", "dedup", "rate", "index", "embed", "graph", "rebuild"}


def backlog(catalog: Catalog) -> dict[str, int]:
    """How much waits for each stage: documents, but passages for `embed`."""
    queries = {
        "parse": select(func.count()).where(arrivals.c.parsed.is_(None)),
        "dedup": select(func.count()).where(arrivals.c.parsed.isnot(None)),
        "trust": select(func.count()).select_from(unrated),
        "rebuild": select(func.count()).where(generations.c.state == "building"),
    }
    with catalog.read() as connection:
        counts = {stage: connection.execute(query).scalar_one() for stage, query in queries.items()}
    return counts | {"index": unindexed(catalog), "embed": unembedded(catalog), "graph": unread(catalog)}


def _measure(catalog: Catalog, look: Look) -> Measured:
    busy = any(task in _WORKING for task, _ in under_way(catalog))
    before = {row["subject"]: row for row in look.history[-1].rows_of("work")} if look.history else {}
    with catalog.read() as connection:
        oldest = connection.scalar(select(func.min(arrivals.c.fetched_at)))
    rows = []
    for stage, waiting in backlog(catalog).items():
        since, earlier = now(), before.get(stage, {}).get("waiting", 0)
        if 0 < earlier <= waiting:
            since = datetime.fromisoformat(before[stage]["since"])
        elif waiting and not earlier and not busy and stage in ("parse", "dedup"):
            since = oldest or since
        still = now() - since
        stuck = still > (_BUSY if busy else _IDLE)
        row = {"subject": stage, "waiting": waiting, "since": since.isoformat(), "hours": still // timedelta(hours=1)}
        rows.append({**row, "stuck": int(stuck)})
    return Measured(rows, partial=busy)


WORK = Check(
    "work",
    _measure,
    (
        Limit(
            "stuck", "Each backlog is moving.", "The backlog of {subject} ({waiting}) has not shrunk in {hours} hours."
        ),
    ),
    "Work is stuck",
    "See that `sourcebook up` runs, that `process_documents` is switched on, and that the disk has room. "
    "`sourcebook repair` does the pending work at once and shows any error; `sourcebook rebuild` ends a rebuild.",
)
