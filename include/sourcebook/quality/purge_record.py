"""What was purged, and who has access, kept outside the catalog so that an earlier backup does not undo either.

The record lies in the home, in each backup, and beside the backups, where it outlasts the home. It holds the names of
the documents, as the catalog does, and none of their text.
"""

import logging
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from sqlalchemy import insert, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import documents
from sourcebook.ingest.purging import take_out_of_inbox, withdraw
from sourcebook.quality.access_record import Access, latest_access, present_access
from sourcebook.records.base import Record, derive_id, now
from sourcebook.records.errors import SourcebookError

IN_HOME = "purges.json"
_BESIDE = "sourcebook-purges-{}.json"

log = logging.getLogger(__name__)


class Mark(Record):
    locator: str
    at: datetime
    readmitted: bool = False


class PurgeRecord(Record):
    library: str | None = None
    """Random, since a path does not tell libraries apart: every cluster's home is /data."""
    homes: tuple[Path, ...] = ()
    """Where the library has lain, by one restore after another."""
    backups: tuple[Path, ...] = ()
    marks: dict[str, Mark] = {}
    """By the document's key."""
    access: Access | None = None


@upkeep()
def keep_record(
    catalog: Catalog, *, start: PurgeRecord | None = None, backups: Sequence[Path] = (), removed: Sequence[str] = ()
) -> PurgeRecord:
    """Brings the home's record up to date with the catalog, and the copies beside the backups that can be reached.

    `start` takes the place of the record that the home has. `removed` are the people who have just been.
    """
    home = catalog.settings.home
    with FileLock(home / "purges.lock"):
        before = start or read_record(home / IN_HOME)
        with catalog.read() as connection:
            purged = connection.execute(select(documents).where(documents.c.purged_at.isnot(None))).all()
            marks = {row.key: Mark(locator=row.locator, at=row.purged_at) for row in purged}
            for key, mark in before.marks.items():
                if not (mark.readmitted or key in marks) and connection.scalar(select(documents).filter_by(key=key)):
                    marks[key] = mark.but(at=now(), readmitted=True)
        library = before.library or uuid.uuid4().hex
        access = present_access(catalog, removed)
        present = PurgeRecord(library=library, homes=(home,), backups=tuple(backups), marks=marks, access=access)
        record = _merged([before, present])
        record = record.but(backups=tuple(filter(_may_exist, record.backups)))
        _write(home / IN_HOME, record)
        has_news = record.marks or access.people or access.restrictions or access.logins
        for folder in {backup.parent for backup in record.backups if has_news} - {home}:
            beside = folder / _BESIDE.format(library[:12])
            try:
                _write(beside, _merged([read_record(beside), record]))
            except (OSError, SourcebookError) as error:
                log.warning("The backups in %s have no record of the latest purges and access: %s", folder, error)
    return record


def known_backups(home: Path) -> list[Path]:
    """Those that still lie where they were made, oldest first."""
    return [backup for backup in read_record(home / IN_HOME).backups if os.path.isfile(backup)]  # noqa: PTH113


def read_record(file: Path) -> PurgeRecord:
    """From a file of its own, or from a backup. It is empty where there is none that this user can reach."""
    try:
        if not zipfile.is_zipfile(file):
            return PurgeRecord.model_validate_json(file.read_bytes())
        with zipfile.ZipFile(file) as archive:
            return PurgeRecord.model_validate_json(archive.read(IN_HOME))
    except (OSError, KeyError):
        return PurgeRecord()
    except (ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise SourcebookError(f"The record of purges in {file} is damaged. Move the file away to go on.") from error


def gathered(backup: Path, original: Path, home: Path) -> PurgeRecord:
    """All that is known of this library: by the home that it came from, by the new one, and beside the backup."""
    beside = [*backup.parent.glob(_BESIDE.format("*")), *filter(zipfile.is_zipfile, backup.parent.glob("*.zip"))]
    records = [read_record(file) for file in (*beside, original / IN_HOME, home / IN_HOME, backup)]
    library = records[-1].library  # An earlier release's backup has none, and only its path tells whose it is.
    own = (record for record in records if (record.library == library if library else original in record.homes))
    return _merged([*own, PurgeRecord(homes=(original,))])


def withdraw_since(restored: Catalog, record: PurgeRecord, moment: datetime, inbox: Path) -> None:
    """In a backup that is unpacked as a home, and whose inbox is to become `inbox`.

    A document that came only after the backup gets its mark too, or the next refresh would fetch it again.
    """
    unpacked = restored.settings.inbox
    for key, mark in record.marks.items():
        if mark.readmitted or mark.at < moment:
            continue
        locator = _moved(mark.locator, (home / "inbox" for home in record.homes), inbox)
        with restored.write() as connection:
            same = select(documents.c.key, documents.c.locator).where(
                (documents.c.key == key) | (documents.c.locator == locator)
            )
            found = {row.key: row.locator for row in connection.execute(same)}
            if locator not in found.values():  # It came, or moved there, after the backup.
                found[new := derive_id(key, locator) if key in found else key] = locator
                connection.execute(insert(documents).values(key=new, locator=locator, name=locator))
        for each, place in found.items():
            withdraw(restored, each)
            take_out_of_inbox(unpacked, _moved(place, [inbox], unpacked))


def _moved(locator: str, earlier: Iterable[Path], inbox: Path) -> str:
    within = (old for old in earlier if locator.startswith(f"{old}/"))
    return next((f"{inbox}{locator.removeprefix(str(old))}" for old in within), locator)


def _merged(records: Sequence[PurgeRecord]) -> PurgeRecord:
    """The latest word on each document holds. The last record's home stays the last."""
    library = next((record.library for record in reversed(records) if record.library), None)
    homes = dict.fromkeys(reversed([home for record in records for home in record.homes]))
    backups = dict.fromkeys(backup for record in records for backup in record.backups)
    marks = sorted((mark for record in records for mark in record.marks.items()), key=lambda mark: mark[1].at)
    access = latest_access(record.access for record in records if record.access)
    return PurgeRecord(
        library=library, homes=tuple(reversed(homes)), backups=tuple(backups), marks=dict(marks), access=access
    )


def _may_exist(backup: Path) -> bool:
    """Its disk may only be unplugged."""
    return os.path.isfile(backup) or not os.path.isdir(backup.parent)  # noqa: PTH112, PTH113 (Path's may raise)


def _write(file: Path, record: PurgeRecord) -> None:
    partial = file.with_name(f".{uuid.uuid4().hex}")
    partial.touch(mode=0o600)
    partial.write_text(record.model_dump_json(), encoding="utf-8")
    partial.replace(file)
