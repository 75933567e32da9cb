"""No source is overdue, suddenly empty or mostly refused."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import refreshes
from sourcebook.crawl.sources import Standing, list_sources
from sourcebook.quality.checks.check import MEMORY, Check, Limit, Look, Measured, under_way
from sourcebook.records.base import now
from sourcebook.records.quality import Row

_LEAST_GRACE = timedelta(hours=2)  # A failed visit is tried again after one.
_MOST_LOST, _MOST_REFUSED = 0.9, 0.5
_FEWEST = 3  # One or two documents are no trend.


def _measure(catalog: Catalog, look: Look) -> Measured:
    since = max([now() - MEMORY, *(inspection.started_at for inspection in look.history if inspection.accepted)])
    standings = [standing for standing in list_sources(catalog) if standing.source.kind != "dynamic"]
    visited = {item for task, item in under_way(catalog) if task == "refresh"}
    rows = [_row(catalog, one, since, crawling=bool(visited)) for one in standings if one.source.name not in visited]
    return Measured(rows, partial=bool(visited))


def _row(catalog: Catalog, standing: Standing, since: datetime, *, crawling: bool) -> Row:
    own = refreshes.c.source == standing.source.name
    largest_loss = select(func.max(refreshes.c.counts["retired"].as_integer()))
    with catalog.read() as connection:
        retired = connection.scalar(largest_loss.where(own, refreshes.c.started_at > since)) or 0
        first_visit = connection.scalar(select(func.min(refreshes.c.started_at)).where(own))
    refused = standing.refused if standing.visited_at and standing.visited_at > since else 0
    late, grace = timedelta(0), _LEAST_GRACE
    # While a crawl is catching up, as after a stop, a source without a problem only waits for its turn.
    if (every := standing.source.every) and standing.due_at and (standing.problem or not crawling):
        # A failed visit moves `due_at` on, so a failing source counts from its last good one.
        last_good = standing.refreshed_at + every if standing.refreshed_at else first_visit
        late, grace = now() - ((standing.problem and last_good) or standing.due_at), max(min(every, MEMORY), grace)
    return {
        "subject": standing.source.name,
        "documents": standing.documents,
        "hours_late": max(0, late // timedelta(hours=1)),
        "overdue": int(late > grace),
        "retired": retired,
        "lost": _share(retired, standing.documents),
        "refusals": refused,
        "refused": _share(refused, standing.documents),
    }


def _share(count: int, others: int) -> float:
    return round(count / (count + others), 3) if count >= _FEWEST else 0


SOURCES = Check(
    "sources",
    _measure,
    (
        Limit("overdue", "No source has missed a whole interval.", "{subject} is overdue by {hours_late} hours."),
        Limit(
            "lost",
            f"No visit took more than {_MOST_LOST:.0%} of a source's documents away.",
            "{subject} lost {retired} documents in one visit, and has {documents} left.",
            most=_MOST_LOST,
        ),
        Limit(
            "refused",
            "At most half of a source's files are refused.",
            "{subject} has {refusals} refused files and {documents} good ones.",
            most=_MOST_REFUSED,
        ),
    ),
    "A source is overdue, empty or mostly refused",
    "`sourcebook sources list` gives the cause. Only a running `sourcebook up` refreshes sources. Leave unreadable "
    "files out with the source's `exclude`. If the documents were meant to go, run `sourcebook check --accept`.",
)
