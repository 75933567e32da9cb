"""The table of sources: what is in it, what is due, and how each one stands."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import Connection, Row, func, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import retag_source
from sourcebook.catalog.tables.access import source_tags
from sourcebook.catalog.tables.learning import stale_sources
from sourcebook.catalog.tables.library import listings, refreshes, refusals, sources, unrated
from sourcebook.crawl.git.address import is_git, read_address
from sourcebook.crawl.inbox import inbox_is_waiting, inbox_source
from sourcebook.crawl.services.targets import check_configured
from sourcebook.crawl.targets import check_confinement, is_local, is_web, normal_target
from sourcebook.records.base import Record, now
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.findings import Refusal
from sourcebook.records.metadata import Tier, folded
from sourcebook.records.sources import Source
from sourcebook.settings import FILE_NAME, load_settings

_REFUSALS_SHOWN = 100
_LEFT_THE_FILE = (
    "It is no longer in sourcebook.yaml, so it is not refreshed. `sourcebook sources remove` retires its documents."
)


class Standing(Record):
    """A source and how it fares. `counts`, `skipped` and `problems` are those of its last finished visit."""

    source: Source
    managed_by: Literal["settings", "catalog"]
    documents: int
    visited_at: datetime | None
    refreshed_at: datetime | None
    """The last visit that had no problem."""
    due_at: datetime | None
    problem: str | None
    problems: tuple[str, ...]
    counts: dict[str, int]
    skipped: dict[str, int]
    refused: int
    refusals: tuple[Refusal, ...]
    """The newest of the `refused`."""


@upkeep()
def reconcile(catalog: Catalog) -> None:
    """Brings the inbox and the sources of sourcebook.yaml into the table. One that left it keeps its documents."""
    settings = catalog.settings
    settings.inbox.mkdir(exist_ok=True)
    wanted = {"inbox": inbox_source(settings)} | {s.name: _normal(s, settings.home) for s in settings.sources}
    with catalog.read() as connection:
        if {row.name: _source(row) for row in _rows(connection, sources.c.managed_by == "settings")} == wanted:
            return
    if (settings.home / FILE_NAME).exists() and load_settings(settings.home).sources != settings.sources:
        return  # This process read the file before its last edit, and must not undo that.
    with catalog.write() as connection:
        for source in wanted.values():
            _save(connection, source, "settings")
        for row in _rows(connection, sources.c.managed_by == "settings", sources.c.name.not_in(wanted)):
            _save(connection, _source(row).model_copy(update={"every": None}), "catalog")
            connection.execute(update(sources).where(sources.c.name == row.name).values(problem=_LEFT_THE_FILE))


def add_source(catalog: Catalog, source: Source, *, replace: bool = False) -> Source:
    """Returns it as stored, due at once. Set `confined` on a source that comes from anyone but the operator."""
    from sourcebook.crawl.overlap import check_apart_from_hidden

    reconcile(catalog)
    source = _normal(source, Path.cwd())
    check_confinement(catalog.settings, source)
    _check_exists(catalog, source.target)
    with catalog.write() as connection:
        is_visible = bool(_rows(connection, sources.c.name == source.name))
        with upkeep():  # To replace a hidden source would be to lift its tags.
            taken = _rows(connection, sources.c.name == source.name)
        for row in taken:
            if is_visible:
                _check_editable(row)
            if not (replace and is_visible):
                raise UsageError(f"A source named {source.name!r} exists. Choose another name, or replace it.")
            if "tags" not in source.model_fields_set:
                source = source.but(tags=_guarding_tags(connection, source.name))
        if not any(_reach(_source(row)) == _reach(source) for row in taken):
            check_apart_from_hidden(catalog, connection, source)
        _save(connection, source, "catalog")
    return source


def source_for_target(
    catalog: Catalog,
    target: str,
    tier: Tier | None = None,
    tags: Sequence[str] | None = None,
    depth: int | None = None,
) -> Source:
    """The source that has this target, changed as given. A new one is named for it and refreshed only when asked."""
    target = normal_target(target, Path.cwd())
    given = {"tier": tier, "tags": tags, "depth": depth}
    with catalog.write() as connection:
        rows = [row for row in _rows(connection) if row.definition["target"] == target]
        if not rows:
            _check_exists(catalog, target)
            if _rows(connection, sources.c.name == target):
                raise UsageError(f"Another source is named {target}. Add this one with `sources add --name`.")
        before = _source(rows[0]) if rows else Source(name=target, target=target, every=None)
        source = Source.model_validate(dict(before) | {key: value for key, value in given.items() if value is not None})
        kept = (tag for tag in _guarding_tags(connection, source.name) if tag not in folded(source.tags))
        source = source.but(tags=(*source.tags, *kept))
        if rows and source == before:
            return source
        if rows:
            _check_editable(rows[0])
        _save(connection, source, "catalog")
    return source


def default_name(target: str) -> str:
    return normal_target(target, Path.cwd())


def get_source(catalog: Catalog, name: str) -> Source:
    """By its name or, for one that is named for its target, by any spelling of that."""
    reconcile(catalog)
    with catalog.read() as connection:
        for row in _rows(connection, sources.c.name == name) or _rows(connection, sources.c.name == default_name(name)):
            return _source(row)
    raise NotFoundError(f"No source is named {name!r}. `sourcebook sources list` shows them.")


def web_sources(catalog: Catalog) -> list[Source]:
    reconcile(catalog)
    with catalog.read() as connection:
        return [source for source in map(_source, _rows(connection)) if is_web(source.target)]


def due_sources(catalog: Catalog) -> list[Source]:
    """The inbox if a file waits in it, then the sources whose time has come: stale, then longest overdue."""
    reconcile(catalog)
    with catalog.read() as connection:
        stale = set(connection.scalars(select(stale_sources.c.source)))
        due = sorted(_rows(connection, sources.c.due_at <= now()), key=lambda row: (row.name not in stale, row.due_at))
    inbox = [inbox_source(catalog.settings)] if inbox_is_waiting(catalog) else []
    return inbox + [_source(row) for row in due if row.name != "inbox"]


def list_sources(catalog: Catalog) -> list[Standing]:
    reconcile(catalog)
    with catalog.read() as connection:
        return [_standing(connection, row) for row in _rows(connection)]


def _standing(connection: Connection, row: Row[Any]) -> Standing:
    finished = select(refreshes).where(refreshes.c.source == row.name, refreshes.c.finished_at.isnot(None))
    last = connection.execute(finished.order_by(refreshes.c.id.desc()).limit(1)).first()
    own = refusals.c.source == row.name
    newest = select(refusals).where(own).order_by(refusals.c.refused_at.desc()).limit(_REFUSALS_SHOWN)
    held = select(func.count()).where(listings.c.source == row.name, listings.c.fingerprint.isnot(None))
    return Standing(
        source=_source(row),
        managed_by=row.managed_by,
        documents=connection.execute(held).scalar_one(),
        visited_at=row.visited_at,
        refreshed_at=row.refreshed_at,
        due_at=row.due_at,
        problem=row.problem,
        problems=last.problems if last else (),
        counts=last.counts if last else {},
        skipped=last.skipped if last else {},
        refused=connection.execute(select(func.count()).where(own)).scalar_one(),
        refusals=tuple(Refusal(locator=r.locator, cause=r.cause) for r in connection.execute(newest)),
    )


@upkeep()
def _save(connection: Connection, source: Source, managed_by: str) -> None:
    before = next(map(_source, _rows(connection, sources.c.name == source.name)), None)
    row: dict[str, Any] = {"name": source.name, "definition": source.model_dump(mode="json"), "managed_by": managed_by}
    if source != before:
        row["due_at"] = now() if source.every else None
    upsert(connection, sources, [row])
    retag_source(connection, source.name, source.tags)
    if before and (before.tier, before.tags) != (source.tier, source.tags):
        keys = connection.scalars(select(listings.c.key).where(listings.c.source == source.name))
        upsert(connection, unrated, [{"key": key} for key in keys])


def _normal(source: Source, base: Path) -> Source:
    target = normal_target(source.target, base)
    if source.kind not in (("auto", "site", "sitemap", "feed") if is_web(target) else ("auto", "folder")):
        raise UsageError(f"The source {source.name!r} cannot be of the kind {source.kind}; leave the kind out.")
    return source.model_copy(update={"target": target})


def _check_exists(catalog: Catalog, target: str) -> None:
    check_configured(catalog.settings, target)
    if is_git(target) and (folder := read_address(target).folder):
        target = str(folder)
    if is_local(target) and not Path(target).exists():
        raise NotFoundError(f"{target} does not exist. A web address needs its https:// in front.")


def _reach(source: Source) -> dict[str, Any]:
    """The fields that decide what it reads."""
    return source.model_dump(exclude={"every", "tier", "tags", "confined"})


def _guarding_tags(connection: Connection, name: str) -> tuple[str, ...]:
    """Its restricted and local ones, which an option that was forgotten must not take away."""
    return tuple(connection.scalars(select(source_tags.c.tag).filter_by(source=name).order_by(source_tags.c.tag)))


def _check_editable(row: Row[Any]) -> None:
    if row.name == "inbox" or row.definition["kind"] == "dynamic":
        raise UsageError(f"The source {row.name!r} is built in. A metadata file gives a document its tier and tags.")
    if row.managed_by == "settings":
        raise UsageError(f"The source {row.name!r} is set in sourcebook.yaml; change it there.")


def _rows(connection: Connection, *conditions: Any) -> Sequence[Row[Any]]:
    return connection.execute(select(sources).where(*conditions).order_by(sources.c.name)).all()


def _source(row: Row[Any]) -> Source:
    return Source.model_validate(row.definition)
