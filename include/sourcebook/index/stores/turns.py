"""Edge lets one process at a time open a shard, even to read. So processes and threads take short turns."""

import atexit
import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import qdrant_edge as q

from sourcebook.index.stores import shards

_TURN_SECONDS = 0.2  # While others wait.
# Edge reads its vectors from the disk again after each opening. From this size, that is most of a search's time.
_KEPT_OPEN_FROM = 50_000  # Points.
_KEPT_OPEN_SECONDS = 300.0
_GLANCE_SECONDS = 0.02  # How soon a process that keeps a shard open sees that another wants it.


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
        self.since = self.last_used = 0.0
        self.is_large = self.watched = False

    def close_shard(self) -> None:
        opened, self.open = self.open, None
        if opened:
            opened[1].close()

    def is_due_to_others(self) -> bool:
        return time.monotonic() - self.since > _TURN_SECONDS and is_locked(self.queue)

    def let_go(self) -> None:
        """Call it, and `keep_open`, only while holding `thread`."""
        held, self.held = self.held, None
        if held:
            with held:
                self.close_shard()

    def keep_open(self) -> None:
        """For this process's next use, until another process asks or none has come for a while."""
        self.last_used = time.monotonic()
        if not self.watched:
            threading.Thread(target=self._watch, name="open index", daemon=True).start()
            self.watched = True

    def _watch(self) -> None:
        while True:
            time.sleep(_GLANCE_SECONDS)
            with self.thread:
                # Whoever cannot look, as for want of file descriptors, must not keep the others out for ever.
                with suppress(OSError):
                    is_in_use = self.held and time.monotonic() - self.last_used <= _KEPT_OPEN_SECONDS
                    if is_in_use and not is_locked(self.queue):
                        continue
                self.watched = False
                self.let_go()
                return


def _close_unused() -> None:
    for place in list(_places.values()):
        if place.thread.acquire(timeout=_GLANCE_SECONDS):  # Its watcher may be taking a glance.
            try:
                place.let_go()
            finally:
                place.thread.release()


_places: dict[Path, _Place] = {}
os.register_at_fork(before=_close_unused, after_in_child=_places.clear)
atexit.register(_close_unused)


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
            place.is_large = place.open[1].info().points_count >= _KEPT_OPEN_FROM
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
            if place.is_due_to_others():
                place.let_go()
            elif place.open and place.is_large:
                place.keep_open()
            elif not place.next_thread.locked():
                place.let_go()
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
