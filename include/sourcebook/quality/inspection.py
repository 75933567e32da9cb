"""Runs every check, stores the results, and raises or clears their alerts."""

import logging
from collections import defaultdict
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, func, insert, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.index import generations
from sourcebook.catalog.tables.library import documents, profiles, refreshes, versions
from sourcebook.catalog.tables.quality import inspections
from sourcebook.quality.alerts import clear_alert, deliver, raise_alert
from sourcebook.quality.checks import CHECKS
from sourcebook.quality.checks.check import MEMORY, Check, History, Look
from sourcebook.quality.incidents import clear_mended_sources, watch_planner
from sourcebook.quality.retention import trim
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError, SourcebookError
from sourcebook.records.quality import CheckResult, Inspection, Sampled

_FAULTS_SHOWN = 3  # Of one check.
_OPENING = 300  # Characters.
_LONGEST_REST = timedelta(days=1)
_LISTED = select(*inspections.c["id", "started_at", "accepted", "results"])


@upkeep()
def inspect(catalog: Catalog, *, accept: bool = False, everything: bool = False) -> Inspection:
    """Each check takes its next sample, unless it is to look at `everything`.

    With `accept`, today's trust and today's sources become what later checks compare with.
    """
    with alone(catalog, "check", "all"):
        began, history = now(), _history(catalog)
        if accept:
            kept = tuple(check for past in history[-1:] for check in past.checks if check.name != "trust")
            history = [Inspection(id=0, started_at=began, accepted=True, checks=kept)]
        results, pages = zip(
            *(_run(catalog, check, _look(check, history, everything)) for check in CHECKS), strict=True
        )
        row = {"started_at": began, "accepted": accept, "results": [each.model_dump(mode="json") for each in results]}
        with catalog.write() as connection:
            stored = insert(inspections).values(**row, data_docs="".join(pages)).returning(inspections.c.id)
            number = connection.execute(stored).scalar_one()
        deliver(catalog)
        _alert(catalog, results)
        watch_planner(catalog)
        clear_mended_sources(catalog)
        trim(catalog)
    return Inspection(id=number, started_at=began, accepted=accept, checks=results)


def is_due(catalog: Catalog) -> bool:
    """Whether anything has happened since the last inspection, or that one left something open."""
    last = latest(catalog)
    if last is None or now() - last.started_at > _LONGEST_REST:
        return True
    if not last.passed or any(check.partial for check in last.checks):
        return True
    with catalog.read() as connection:
        moments = (refreshes.c.finished_at, profiles.c.changed_at, generations.c.built_at)
        changed = any(connection.scalar(select(at).where(at > last.started_at).limit(1)) for at in moments)
    return changed or any(row["waiting"] for row in last.rows_of("work"))


def latest(catalog: Catalog) -> Inspection | None:
    return next(iter(list_inspections(catalog, limit=1)[0]), None)


def list_inspections(catalog: Catalog, *, offset: int = 0, limit: int = 50) -> tuple[list[Inspection], int]:
    """One page, newest first, and how many there are in all."""
    with catalog.read() as connection:
        total = connection.execute(select(func.count()).select_from(inspections)).scalar_one()
        page = connection.execute(_LISTED.order_by(inspections.c.id.desc()).offset(offset).limit(limit))
        return [_inspection(row) for row in page], total


def load_inspection(catalog: Catalog, number: int) -> tuple[Inspection, str | None]:
    """With its Data Docs, if it still has them: HTML that holds no script, link or style."""
    with catalog.read() as connection:
        row = connection.execute(select(inspections).where(inspections.c.id == number)).first()
    if row is None:
        raise NotFoundError(f"No results of the checks have the number {number}.")
    return _inspection(row), row.data_docs


def sampled_documents(catalog: Catalog, inspection: Inspection) -> list[Sampled]:
    """Read from the library now, so that a purged document is not among them."""
    ids = [row["subject"] for row in inspection.rows_of("parsing")]
    opening = func.substr(versions.c.text, 1, _OPENING).label("opening")
    query = select(*profiles.c["version", "title"], documents.c.name.label("document"), opening)
    query = query.select_from(profiles.join(versions).join(documents, documents.c.key == profiles.c.key))
    with catalog.read() as connection:
        rows = connection.execute(query.where(profiles.c.version.in_(ids)).order_by(documents.c.name))
        return [Sampled(**row._asdict()) for row in rows]


def _look(check: Check, history: History, everything: bool) -> Look:
    earlier = (result.coverage for past in reversed(history) for result in past.checks if result.name == check.name)
    return Look(history, next((seen.resume for seen in earlier if seen), ""), everything)


def _run(catalog: Catalog, check: Check, look: Look) -> tuple[CheckResult, str]:
    logging.getLogger("great_expectations").setLevel(logging.WARNING)  # Its import alone logs hundreds of lines.
    from sourcebook.quality.suites import validate

    try:
        rows, partial, coverage = check.measure(catalog, look)
    except (SourcebookError, OSError) as error:  # A store that is down or damaged must not hide the other results.
        rows, partial, coverage, faults, page = [], False, None, [f"The check could not be made: {error}"], ""
    else:
        faults, page = validate(check, rows) if rows else ([], "")
    if faults[_FAULTS_SHOWN:]:
        faults[_FAULTS_SHOWN:] = [f"And {len(faults) - _FAULTS_SHOWN} more like these."]
    advice = check.advice if faults else None
    return CheckResult(
        name=check.name, passed=not faults, partial=partial, coverage=coverage, faults=faults, advice=advice, rows=rows
    ), page


def _alert(catalog: Catalog, results: tuple[CheckResult, ...]) -> None:
    sharing = defaultdict(list)
    for check, result in zip(CHECKS, results, strict=True):
        sharing[check.alert, check.advice].append(result)
    for (title, advice), group in sharing.items():
        key = f"check {group[0].name}"
        if faults := dict.fromkeys(fault for result in group for fault in result.faults):
            raise_alert(catalog, key, title, "\n".join(faults), advice)
        elif not any(result.partial for result in group):
            clear_alert(catalog, key)


def _history(catalog: Catalog) -> list[Inspection]:
    with catalog.read() as connection:
        accepted = connection.scalar(select(func.max(inspections.c.id)).where(inspections.c.accepted)) or 0
        last = connection.scalar(select(func.max(inspections.c.id))) or 0
        recent = (inspections.c.started_at > now() - MEMORY) | (inspections.c.id == last)
        rows = connection.execute(_LISTED.where(recent, inspections.c.id >= accepted).order_by(inspections.c.id))
        return [_inspection(row) for row in rows]


def _inspection(row: Row[Any]) -> Inspection:
    return Inspection(id=row.id, started_at=row.started_at, accepted=row.accepted, checks=row.results)
