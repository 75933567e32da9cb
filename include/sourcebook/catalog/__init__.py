"""The system of record: SQL tables, their migrations, and blobs."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from sqlalchemy import Connection, Engine, ExceptionContext, Table, create_engine, event

from sourcebook.catalog.migrations import migrate
from sourcebook.catalog.readers import named_reader
from sourcebook.catalog.sight import enforce
from sourcebook.records.access import Reader
from sourcebook.records.errors import TransientError
from sourcebook.settings import Settings

if TYPE_CHECKING:
    from sourcebook.catalog.blobs import Blobs

T = TypeVar("T")
Lane = Literal[
    "library",  # Documents on their way to a profile. Origins, captures and counts tie them to one another.
    "index",
    "graph",
    "research",  # A run's steps and its report. Publishing counts a use of the lessons that all runs share.
    "crawl",  # What the crawler remembers of pages.
    "claims",
]

_WRITE_LOCK = 0x536F7572  # Any constant: the id of PostgreSQL's advisory lock for writers.
_SQLITE_WAIT_SECONDS = 120


class Catalog:
    """An open home. Every stage takes one; opening it creates or upgrades the tables."""

    def __init__(self, settings: Settings, reader: Reader | None = None) -> None:
        """`reader` holds wherever the code names none. The default is nobody, who sees what is open to all."""
        self.settings, self._reader = settings, reader or Reader()
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.engine = _connect(settings)
        migrate(self)
        enforce(self.engine, lambda: self.reader)

    @property
    def reader(self) -> Reader:
        return named_reader() or self._reader

    @cached_property
    def blobs(self) -> "Blobs":
        from sourcebook.catalog.blobs import Blobs

        return Blobs(self.settings.blobs_url or str(self.settings.home / "blobs"))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            yield connection

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is the only writer, on both databases. Keep slow work outside, and never nest two."""
        return self._transaction(f"pg_advisory_xact_lock({_WRITE_LOCK})")

    def write_beside(self, lane: Lane | None = None) -> AbstractContextManager[Connection]:
        """As `write`, but on PostgreSQL it keeps out only the writers in its own lane, and those that use `write`.

        It may change only its lane's tables, and what it reads of the others can change before it commits. With no
        lane, it must be right whatever runs beside it, and must never wait for one row while it holds a later one.
        """
        own = [f"pg_advisory_xact_lock({_WRITE_LOCK}, {zlib.crc32(lane.encode()) >> 1})"] if lane else []
        return self._transaction(*own, f"pg_advisory_xact_lock_shared({_WRITE_LOCK})")

    @contextmanager
    def _transaction(self, *locks: str) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.engine.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                for lock in locks:
                    connection.exec_driver_sql(f"SELECT {lock}")
            yield connection


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]], *, keep: bool = False) -> None:
    """Inserts rows. Where the primary key exists, sets the given columns, or with `keep` leaves that row alone."""
    if not rows:
        return
    statement = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    key = [column.name for column in table.primary_key]
    changes = {} if keep else {name: statement.excluded[name] for name in rows[0] if name not in key}
    connection.execute(
        statement.on_conflict_do_update(index_elements=key, set_=changes)
        if changes
        else statement.on_conflict_do_nothing(),
        rows,
    )


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Lists of at most `size`; the default stays well under both databases' limits on parameters."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def as_many_as_fit(sizes: Iterable[Sequence[Any]], room: int) -> list[str]:
    """From pairs of an id and a size, the first ids up to the one that fills the room."""
    taken = []
    for item, size in sizes:
        if room > 0:
            taken.append(item)
            room -= size or 0
    return taken


def _connect(settings: Settings) -> Engine:
    url = settings.catalog_url or f"sqlite:///{settings.home / 'catalog.db'}"
    as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    if not url.startswith("sqlite"):
        return create_engine(url, json_serializer=as_json, hide_parameters=True, pool_pre_ping=True)
    engine = create_engine(
        url, json_serializer=as_json, hide_parameters=True, connect_args={"timeout": _SQLITE_WAIT_SECONDS}
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # `write` begins transactions itself.
        # secure_delete: purged text must not linger in free pages.
        for pragma in ("foreign_keys=ON", "synchronous=NORMAL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "handle_error")
    def name_the_disk(context: ExceptionContext) -> None:
        error = context.original_exception
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise TransientError(
                f"The catalog in {settings.home} cannot be written: {error}. Is the disk full? "
                "Free some space and run this again; nothing that was stored is lost."
            ) from error

    return engine
