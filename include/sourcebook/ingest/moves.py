"""Knows a folder or a file again at a new path, so that its documents keep their identity, tier and corrections."""

import os
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import (
    ColumnClause,
    ColumnElement,
    Connection,
    TableClause,
    delete,
    func,
    inspect,
    literal,
    or_,
    select,
    update,
)

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.tables.library import documents, listings, refusals, sources, unrated
from sourcebook.crawl.targets import is_local
from sourcebook.parse.formats import MEMBER
from sourcebook.parse.unpack import unpack
from sourcebook.records.base import sha256
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Fetched

_SAMPLE = 20  # Files, of which at least half must stand unchanged at the same place under the new path.


def follow_move(catalog: Catalog, target: str) -> int:
    """Where `target` is new, and holds what a path that is gone held, moves that here. Returns how many documents."""
    if not (is_local(target) and Path(target).exists()):
        return 0
    with catalog.read() as connection:
        if connection.scalar(select(documents.c.key).where(_under(documents.c.locator, target)).limit(1)):
            return 0
        gone = [(old, source) for old, source in _roots(connection, target) if not os.path.lexists(old)]
    gone.sort(key=lambda root: len(root[0]))
    if not (old := next((old for old, source in gone if _holds_the_same(catalog, source, old, target)), None)):
        return 0
    with catalog.write() as connection:
        return move(connection, old, target)


def move(connection: Connection, old: str, target: str) -> int:
    """Gives the documents and sources under one path the other."""
    keys = connection.scalars(select(documents.c.key).where(_under(documents.c.locator, old))).all()
    places = (documents.c.locator, documents.c.name, listings.c.container)
    for column in places:
        moved = literal(target) + func.substr(column, len(old) + 1)
        connection.execute(update(column.table).where(_under(column, old)).values({column: moved}))
    connection.execute(delete(refusals).where(_under(refusals.c.container, old)))
    upsert(connection, unrated, [{"key": key} for key in keys])
    _retarget(connection, old, target)
    return len(keys)


def _under(column: ColumnElement[str], root: str) -> ColumnElement[bool]:
    """It, the files in it, and their members and records. LIKE would ignore letter case."""
    return or_(
        column == root, *(func.substr(column, 1, len(root + mark)) == root + mark for mark in ("/", "#", MEMBER))
    )


def _roots(connection: Connection, target: str) -> Iterator[tuple[str, str]]:
    """Each with its source: the paths of others and, for one whose target was edited, the folders of its files."""
    for name, definition in connection.execute(select(sources.c.name, sources.c.definition)).all():
        if definition["target"] == target:
            held = connection.scalars(select(listings.c.container).where(listings.c.source == name)).all()
            if held and all(map(os.path.isabs, held)):
                common = Path(os.path.commonpath(held))
                yield from ((str(root), name) for root in (common, *common.parents))
        elif definition["kind"] in ("auto", "folder") and is_local(definition["target"]):
            yield definition["target"], name


def _holds_the_same(catalog: Catalog, source: str, old: str, new: str) -> bool:
    own = listings.c.source == source
    held = select(listings.c.container).where(own, _under(listings.c.container, old)).distinct()
    with catalog.read() as connection:
        sample = connection.scalars(held.order_by(listings.c.container).limit(_SAMPLE)).all()
        digests = {
            name: set(connection.scalars(select(listings.c.capture).where(own, listings.c.container == name)))
            for name in sample
        }
    same = sum(not digests[name].isdisjoint(_digests(catalog, Path(new + name[len(old) :]))) for name in sample)
    return same > 0 and 2 * same >= len(sample)


def _digests(catalog: Catalog, file: Path) -> Iterator[str]:
    """Of the documents in it."""
    try:
        if file.is_file():
            members = unpack(Fetched(locator=str(file), data=file.read_bytes()), catalog.settings)
            yield from (sha256(member.data) for member in members if isinstance(member, Fetched))
    except (OSError, RefusedError):
        return


def _retarget(connection: Connection, old: str, new: str) -> None:
    """A source in sourcebook.yaml is left as that file has it, and goes on saying that its folder is missing."""
    rows = connection.execute(select(sources)).all()
    for row in rows:
        before = row.definition["target"]
        if row.managed_by != "catalog" or not Path(before).is_relative_to(old):
            continue
        target = new + before[len(old) :]
        taken = any(other.name == target for other in rows)
        name = target if row.name == before and not taken else row.name
        definition = row.definition | {"name": name, "target": target}
        upsert(connection, sources, [row._asdict() | {"name": name, "definition": definition, "problem": None}])
        if name != row.name:
            for holder in _holding_sources(connection):
                connection.execute(update(holder).where(holder.c.source == row.name).values(source=name))
            connection.execute(delete(sources).where(sources.c.name == row.name))


def _holding_sources(connection: Connection) -> Iterator[TableClause]:
    """The database is asked, since a process knows only the tables that it has imported."""
    for (_, name), keys in inspect(connection).get_multi_foreign_keys().items():
        if any(key["referred_table"] == sources.name for key in keys):
            yield TableClause(name, ColumnClause("source"))
