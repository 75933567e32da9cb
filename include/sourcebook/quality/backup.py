"""A backup is one ZIP file: the catalog at one moment as SQLite, its captures, the inbox, settings and logins.

The index is left out. The catalog holds every vector, so a restore fills it again without the embedder.
"""

import json
import logging
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version as installed
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select, union, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables import whole_schema
from sourcebook.catalog.tables.graph import graph_flags
from sourcebook.catalog.tables.index import generations, indexed
from sourcebook.catalog.tables.library import arrivals, claims, documents, listings, sources, versions
from sourcebook.catalog.tables.research import runs
from sourcebook.graph.store import PROJECTED
from sourcebook.ingest.moves import move
from sourcebook.quality import purge_record
from sourcebook.quality.access_record import LOGINS, narrow
from sourcebook.quality.backup_inbox import add_inbox, fill_inbox, unpack_inbox
from sourcebook.quality.outside import ORIGINAL, in_use, require_apart, set_apart
from sourcebook.records.access import OWNER
from sourcebook.records.base import Record, now, sha256
from sourcebook.records.errors import NotFoundError, SourcebookError, TransientError, UsageError
from sourcebook.records.progress import Progress, quiet
from sourcebook.settings import FILE_NAME, Settings, load_settings

_MANIFEST, _CATALOG = "sourcebook-backup.json", "catalog.db"
_FILES = (FILE_NAME, "routing.yaml", LOGINS)
_ROWS_AT_ONCE = 200
_CAPTURES = union(select(versions.c.capture), select(arrivals.c.capture))

log = logging.getLogger(__name__)


class Saved(Record):
    versions: int
    lost_captures: int
    """Originals that the home itself no longer has whole."""
    unread: tuple[str, ...] = ()
    """Why files of the inbox were left out."""


def back_up(catalog: Catalog, file: Path, progress: Progress = quiet) -> Saved:
    """Ingests and questions go on meanwhile. `file` appears only when it is whole."""
    if file.exists():
        raise UsageError(f"{file} exists. Name a new file for the backup, such as sourcebook-{now():%Y-%m-%d}.zip.")
    if not file.parent.is_dir():
        raise UsageError(f"The folder {file.parent} does not exist.")
    began = now()
    with TemporaryDirectory(prefix=".sourcebook-backup-", dir=file.parent) as folder:
        partial = Path(folder) / "partial.zip"
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            with _snapshot(catalog, Path(folder)) as snapshot:
                saved = _add_captures(catalog, snapshot, archive, progress)
            archive.write(Path(folder) / _CATALOG, _CATALOG)
            for name in _FILES:
                if (catalog.settings.home / name).exists():
                    archive.write(catalog.settings.home / name, name)
            inbox, unread = add_inbox(catalog.settings, archive)
            about = {"release": installed("sourcebook"), "at": began.isoformat(), "uses": in_use(catalog.settings)}
            archive.writestr(_MANIFEST, json.dumps(about | {"inbox": inbox}))
            archive.writestr(purge_record.IN_HOME, purge_record.keep_record(catalog).model_dump_json())
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    purge_record.keep_record(catalog, backups=[file.resolve()])
    return saved.but(unread=tuple(unread))


def restore(
    home: Path,
    file: Path,
    progress: Progress = quiet,
    *,
    take_over: bool = False,
    tell: Callable[[str], None] = log.warning,
) -> Catalog:
    """Fills an empty home, whose own settings and logins win if it has any. Its index is still to be filled.

    Unless it is to take over from the original, it uses none of the original's servers and receivers. What has been
    purged since the backup comes withdrawn, so that nothing can cite it, and `finish_purges` then erases it. Access
    that has been withdrawn since stays so, and `tell` hears of it.
    """
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        with zipfile.ZipFile(file) as archive, TemporaryDirectory(prefix=".restore-", dir=home) as folder:
            if not {_MANIFEST, _CATALOG} <= set(archive.namelist()):
                raise SourcebookError(f"{file} is not a backup that `sourcebook backup` made.")
            restored, notes = _restore(home, file, archive, Path(folder), progress, take_over)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise SourcebookError(f"{file} is damaged, or is no backup ({error}). Nothing was restored.") from error
    for note in notes:
        tell(note)
    return restored


def _restore(
    home: Path, file: Path, archive: zipfile.ZipFile, folder: Path, progress: Progress, take_over: bool
) -> tuple[Catalog, list[str]]:
    stored, about = set(archive.namelist()), json.loads(archive.read(_MANIFEST))
    files = [name for name in _FILES if name in stored and not (home / name).exists()]
    archive.extractall(folder, [_CATALOG, *files])
    if FILE_NAME in files and not take_over and set_apart(folder / FILE_NAME):
        files.append(ORIGINAL)
    settings = load_settings(folder if FILE_NAME in files else home).model_copy(update={"home": home})
    if not take_over:
        require_apart(settings, about.get("uses", {}))
    target = Catalog(settings, OWNER)
    with target.read() as connection:
        _require_empty(connection, home)
    with _opened(settings, folder) as snapshot:  # This upgrades an older catalog, and refuses a newer one.
        with snapshot.write() as connection:
            _forget_the_machine(connection)
            original = _original_home(connection, purge_record.read_record(file)) or home
            _move_inbox(connection, original / "inbox", settings.inbox)
        unpack_inbox(archive, about.get("inbox", {}), snapshot.settings.inbox)
        known, moment = purge_record.gathered(file, original, home), datetime.fromisoformat(about["at"])
        purge_record.withdraw_since(snapshot, known, moment, settings.inbox)
        notes = narrow(snapshot, known.access, moment)
        with snapshot.read() as connection:
            digests = [d for d in connection.scalars(_CAPTURES) if f"blobs/{d}" in stored]
        for done, digest in enumerate(digests, 1):
            target.blobs.put(archive.read(f"blobs/{digest}"))
            progress("Restoring", done, len(digests))
        for name in files:
            (home / name).parent.mkdir(exist_ok=True, mode=0o700)
            (folder / name).chmod(0o600)
            shutil.move(folder / name, home / name)
        with snapshot.read() as reading, target.write() as writing:
            _require_empty(writing, home)
            _copy(reading, writing)
    fill_inbox(snapshot.settings.inbox, settings.inbox)  # Only now: a running Airflow reads it at once.
    if take_over or original == home:
        purge_record.keep_record(target, start=known, backups=[file.resolve()])
    else:  # A copy is a library of its own: what is purged in it must stay in the original's backups.
        purge_record.keep_record(target, start=purge_record.PurgeRecord())
    return target, notes


def _original_home(connection: Connection, record: purge_record.PurgeRecord) -> Path | None:
    """An earlier release's backup has no record, and tells it only by its inbox."""
    if record.homes:
        return record.homes[-1]
    inbox = connection.scalar(select(sources.c.definition).where(sources.c.name == "inbox"))
    return Path(inbox["target"]).parent if inbox else None


def _move_inbox(connection: Connection, old: Path, new: Path) -> None:
    """Or each of its files would become a second document, without its history and its corrections."""
    there = select(documents.c.key).where(documents.c.locator.startswith(f"{new}/", autoescape=True))
    if old != new and not connection.scalar(there.limit(1)):
        move(connection, str(old), str(new))


def _require_empty(connection: Connection, home: Path) -> None:
    held = (select(documents.c.key), select(runs.c.id), select(sources.c.name).where(sources.c.managed_by == "catalog"))
    if any(connection.scalar(query.limit(1)) for query in held):
        raise UsageError(
            f"The catalog of {home} is in use, and a restore overwrites nothing. Set SOURCEBOOK_HOME to a new folder, "
            "and `catalog_url`, if you use it, to an empty database."
        )


def _forget_the_machine(connection: Connection) -> None:
    """A Qdrant collection or a Neo4j database that is still there has moved on since the backup."""
    connection.execute(delete(claims))
    connection.execute(update(generations).values(store=None, whole=False))
    connection.execute(update(indexed).values(stamp=None))
    connection.execute(delete(graph_flags).where(graph_flags.c.flag == PROJECTED))


@contextmanager
def _opened(settings: Settings, folder: Path) -> Iterator[Catalog]:
    opened = Catalog(settings.model_copy(update={"home": folder, "catalog_url": None}), OWNER)
    try:
        yield opened
    finally:
        opened.engine.dispose()  # Closing folds the write-ahead log into the file.


@contextmanager
def _snapshot(catalog: Catalog, folder: Path) -> Iterator[Catalog]:
    in_sqlite = catalog.engine.dialect.name == "sqlite"
    if in_sqlite:
        with catalog.read() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(folder / _CATALOG),))
    with _opened(catalog.settings, folder) as snapshot:
        if not in_sqlite:
            with catalog.read() as reading, snapshot.write() as writing:
                _copy(reading.execution_options(isolation_level="REPEATABLE READ"), writing)
        yield snapshot


def _copy(reading: Connection, writing: Connection) -> None:
    tables = whole_schema().sorted_tables
    for table in reversed(tables):
        writing.execute(delete(table))
    for table in tables:
        rows = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            writing.execute(insert(table), [dict(row) for row in batch])
        if writing.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            writing.execute(select(func.setval(sequence, func.max(serial))))


def _add_captures(catalog: Catalog, snapshot: Catalog, archive: zipfile.ZipFile, progress: Progress) -> Saved:
    with snapshot.read() as connection:
        digests = connection.scalars(_CAPTURES).all()
    absent = []
    for done, digest in enumerate(digests, 1):
        try:
            data = catalog.blobs.get(digest)
        except NotFoundError:
            data = None
        if data is not None and sha256(data) == digest:
            archive.writestr(f"blobs/{digest}", data)
        else:
            absent.append(digest)
        progress("Backing up", done, len(digests))
    with snapshot.write() as connection:
        lost = sum(_do_without(catalog, connection, digest) for digest in absent)
        count = connection.execute(select(func.count()).select_from(versions)).scalar_one()
    return Saved(versions=count, lost_captures=lost)


def _do_without(catalog: Catalog, snapshot: Connection, digest: str) -> bool:
    """Returns whether a version needs the capture. One that was only waiting is fetched anew after a restore."""
    waiting = snapshot.scalars(delete(arrivals).where(arrivals.c.capture == digest).returning(arrivals.c.key)).all()
    snapshot.execute(update(listings).where(listings.c.key.in_(waiting)).values(validator=None, fingerprint=None))
    needing = select(versions.c.id).where(versions.c.capture == digest)
    if not snapshot.scalar(needing):
        return False
    with catalog.read() as connection:
        if not connection.scalar(needing):
            raise TransientError("A document was purged during the backup, which would have kept it. Back up again.")
    return True
