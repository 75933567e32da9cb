"""The inbox in a backup: the files that wait or were refused, and those that were read, which are stored only once."""

import hashlib
import os
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from sourcebook.crawl.inbox import list_inbox, open_for_writing
from sourcebook.crawl.sidecar import ENDINGS
from sourcebook.records.errors import SourcebookError
from sourcebook.records.findings import Problem, Refusal
from sourcebook.settings import Settings


def add_inbox(settings: Settings, archive: zipfile.ZipFile) -> tuple[dict[str, str], list[str]]:
    """Returns the member that holds each file, by its path within the inbox, and why any file was left out."""
    listing, stored, members = list_inbox(settings), set(archive.namelist()), dict[str, str]()
    unread = [note.message for note in listing.notes if isinstance(note, Problem)]
    unread += (f"{note.locator}: {note.cause}." for note in listing.notes if isinstance(note, Refusal))
    writing = open_for_writing() if listing.files else set()
    for number, path in enumerate(map(Path, sorted(listing.files))):
        if not (real := Path(os.path.realpath(path))).is_relative_to(settings.inbox.resolve()):
            continue  # A link has been swapped in since the listing.
        if str(real) in writing:  # After a restore, its first half would be read as the whole.
            unread.append(f"{path} is still being written.")
            continue
        try:
            opened = real.open("rb")
        except FileNotFoundError:
            continue
        except OSError as error:
            unread.append(f"{path} cannot be read: {error.strerror}.")
            continue
        with opened:
            member = f"blobs/{hashlib.file_digest(opened, 'sha256').hexdigest()}"
            if member not in stored:
                opened.seek(0)
                with archive.open(member := f"inbox/{number}", "w", force_zip64=True) as copy:
                    shutil.copyfileobj(opened, copy)
        members[path.relative_to(settings.inbox).as_posix()] = member
    return members, unread


def unpack_inbox(archive: zipfile.ZipFile, members: Mapping[str, str], folder: Path) -> None:
    for name, member in members.items():
        if not (path := folder / name).resolve().is_relative_to(folder.resolve()):
            raise SourcebookError(f"The backup's file {name} would lie outside the inbox. Nothing was restored.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)


def fill_inbox(folder: Path, inbox: Path) -> None:
    """A file that is there already wins. Metadata files go first, since they may restrict their documents."""
    for file in sorted(filter(Path.is_file, folder.rglob("*")), key=lambda file: not file.name.endswith(ENDINGS)):
        if not (path := inbox / file.relative_to(folder)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, path)
