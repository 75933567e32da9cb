"""Long work on a shard is done on a copy, which then takes its place. Searches go on meanwhile; writers wait."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sourcebook.index.stores import MissingStoreError, shards
from sourcebook.index.stores.turns import Turn, is_locked, locked
from sourcebook.records.errors import SourcebookError

_COPY, _REPLACED = "shard", "old"


class Copy:
    def __init__(self, original: Path, lock: int) -> None:
        self._original, self._lock = original, lock
        self.folder = place_for(original) / _COPY

    def fill(self) -> None:
        """With links to the original's files, which Edge only reads when it merges them."""
        with self._turn():
            # The first opening after a write tidies the files. The copy's would do that under a search.
            shards.load(self._original).close()
            shutil.copytree(self._original / "segments", self.folder / "segments", copy_function=_link)

    def run(self, *arguments: object) -> None:
        """The program shares the lock, so that no writer touches the files under one that outlived a kill."""
        command = [sys.executable, "-P", "-m", shards.__name__, self.folder, *arguments]
        ended = subprocess.run(
            list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True, pass_fds=[self._lock]
        )
        if ended.returncode:
            if not self._original.exists():
                raise MissingStoreError
            cause = ended.stderr.strip().rpartition("\n")[2] or f"exit status {ended.returncode}"
            raise SourcebookError(f"The files of the index in {self._original} could not be written anew: {cause}")

    def swap(self) -> None:
        with self._turn():
            self._original.rename(self.folder.with_name(_REPLACED))
            self.folder.rename(self._original)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with Turn(self._original).with_shard_closed():
            if not self._original.exists():
                raise MissingStoreError
            yield


@contextmanager
def copy_of(original: Path) -> Iterator[Copy]:
    """A place for one, which is emptied before and after."""
    place = place_for(original)
    with ExitStack() as held:
        while True:
            with Turn(original).with_shard_closed():
                if not is_locked(place):
                    shutil.rmtree(place, ignore_errors=True)
                    place.mkdir(parents=True)
                    lock = held.enter_context(locked(place))
                    break
            wait_for_copy(original)
        held.callback(shutil.rmtree, place, ignore_errors=True)
        yield Copy(original, lock)


def finish_swap(original: Path) -> None:
    """After a kill between its two renames. Call it in a turn."""
    place = place_for(original)
    if not original.exists() and (place / _REPLACED).exists():
        with suppress(FileNotFoundError):  # The swap was done, and someone has deleted the shard since.
            (place / _COPY).rename(original)


def place_for(original: Path) -> Path:
    return original.with_suffix(".copy")


def is_being_copied(original: Path) -> bool:
    """The answer holds for as long as the caller's turn."""
    return is_locked(place_for(original))


def wait_for_copy(original: Path) -> None:
    with suppress(FileNotFoundError), locked(place_for(original)):
        pass


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # Some file systems have no links.
        shutil.copyfile(source, target)
