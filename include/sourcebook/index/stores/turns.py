"""Edge lets one process at a time open a shard, even to read. So processes and threads take short turns."""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import qdrant_edge as q

from sourcebook.index.stores import shards

_TURN_SECONDS = 0.2  # While others wait.


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[int]:
    """Locks a folder, or a .lock file, which is made if need be. Raises BlockingIOError instead of waiting."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT if path.suffix == ".lock" else os.O_RDONLY, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        try:
            yield descriptor
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # A fork would otherwise keep it.
    finally:
        os.close(descriptor)


def is_locked(path: Path) -> bool:
    try:
        with locked(path, wait=False):
            return False
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False


class _Place:
    """A process's place in the queue for a home's shards. Its threads hand an open shard on to one another."""

    def __init__(self, index: Path) -> None:
        # Outside the folder, so that deleting that cannot split a lock. Whoever is next holds `queue` while waiting.
        self.lock, self.queue = index.with_suffix(".lock"), index.with_suffix(".queue.lock")
        self.next_thread, self.thread = threading.Lock(), threading.Lock()
        self.held: ExitStack | None = None
        self.open: tuple[Path, q.EdgeShard] | None = None
        self.since = 0.0

    def close_shard(self) -> None:
        opened, self.open = self.open, None
        if opened:
            opened[1].close()

    def is_due_to_others(self) -> bool:
        return time.monotonic() - self.since > _TURN_SECONDS and is_locked(self.queue)


_places: dict[Path, _Place] = {}
os.register_at_fork(after_in_child=_places.clear)


class Turn:
    """One thread's use of a shard. It is taken when first needed, and again after giving way."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._place = _places.setdefault(folder.parent, _Place(folder.parent))
        self._since: float | None = None

    def shard(self) -> q.EdgeShard:
        """Lets those who have waited go first. So ask before each step, and flush what a step wrote."""
        place = self._place
        is_long = self._since is not None and time.monotonic() - self._since > _TURN_SECONDS
        if is_long and (place.next_thread.locked() or place.is_due_to_others()):
            self.leave()
        self._take()
        if place.open is None or place.open[0] != self._folder:
            place.close_shard()
            place.open = self._folder, shards.load(self._folder)
            self._since = place.since = time.monotonic()
        return place.open[1]

    @contextmanager
    def with_shard_closed(self) -> Iterator[None]:
        """For work on the files themselves."""
        try:
            self._take()
            self._place.close_shard()
            yield
        finally:
            self.leave()

    def leave(self) -> None:
        if self._since is None:
            return
        place, self._since = self._place, None
        try:
            if place.held and (not place.next_thread.locked() or place.is_due_to_others()):
                held, place.held = place.held, None
                with held:
                    place.close_shard()
        finally:
            place.thread.release()

    def _take(self) -> None:
        if self._since is not None:
            return
        place = self._place
        with place.next_thread:
            place.thread.acquire()
        self._since = time.monotonic()
        if place.held is None:
            held = ExitStack()
            with locked(place.queue):
                held.enter_context(locked(place.lock))
            place.held = held
            self._since = place.since = time.monotonic()
