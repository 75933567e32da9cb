"""Files and folders on this machine."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from sourcebook.crawl.files import File, Known, Listing, hidden_reason, read_listing
from sourcebook.crawl.sidecar import ENDINGS
from sourcebook.crawl.targets import is_allowed, is_text
from sourcebook.records.findings import Finding, Gone, Problem, Refusal, Skipped
from sourcebook.records.sources import Source
from sourcebook.settings import Settings


def visit_folder(settings: Settings, source: Source, known: Known) -> Iterator[Finding]:
    root = Path(source.target)
    lone = not root.is_dir()
    top = root.parent if lone else root
    if not root.exists() and not (source.target in known and top.is_dir()):
        yield Problem(message=f"{root} is missing or not mounted. Its documents are kept.")
        return
    listing = list_folder(root, settings.home, lambda path: not source.confined or is_allowed(settings, str(path)))
    yield from read_listing(settings, source, listing, known)
    absent = [Path(path) for path in known if path not in listing.files and listing.covers(source, path)]
    arrived = {Path(path).name for path in listing.files if path not in known}
    emptied = defaultdict(list)
    for path in absent:
        emptied[_nearest(path)].append(path)
    doubtful = []
    for nearest, paths in emptied.items():
        all_at_once = len(paths) > 1 and nearest != top and arrived.isdisjoint(path.name for path in paths)
        for path in paths:
            if _was_deleted(path, nearest, top, (known[str(path)] or "").partition(" ")[2], all_at_once=all_at_once):
                yield Gone(locator=str(path))
            else:
                doubtful.append(path)
    if doubtful:
        yield Problem(
            message=f"{len(doubtful)} known files cannot be reached, such as {doubtful[0]}: is a disk not mounted, "
            "or a link broken? Their documents are kept. If you emptied a folder on purpose, remove it."
        )


def list_folder(root: Path, home: Path, may_read: Callable[[Path], bool]) -> Listing:
    """Every file under `root`, or the file `root` with its metadata file. Links are followed where `may_read`."""

    def read(name: str) -> bytes:
        real = Path(os.path.realpath(name))
        if not may_read(real):  # A link may have been swapped in since the listing.
            raise PermissionError("it leads outside the allowed folders")
        return real.read_bytes()

    @cache
    def volume(folder: Path) -> str:
        """Its device, then the inode of each folder from the top down to it."""
        chain = [place for place in (folder, *folder.parents) if place.is_relative_to(top)]
        return ":".join(map(str, [folder.stat().st_dev, *(place.stat().st_ino for place in reversed(chain))]))

    listing = Listing(str(root), read)
    if root.is_dir():
        top, waiting = root, [root]
    else:
        beside = [root.with_name(name + ending) for name in (root.name, root.stem) for ending in ENDINGS]
        top, waiting = root.parent, [path for path in {root, *beside} if path.exists()]
    entered: set[tuple[int, int]] = set()
    links: list[Path] = []  # Taken last, so that a folder with two names goes by its real one.
    while waiting or links:
        path = (waiting or links).pop()
        name, reason = str(path), None
        try:
            if path != root and (hidden := hidden_reason(path.name)):
                reason = hidden
            elif not is_text(name):
                shown = os.fsencode(name).decode(errors="replace")
                listing.notes.append(Refusal(locator=shown, cause="its name is not in UTF-8; rename it"))
            elif not may_read(path):
                reason = "outside the allowed folders"
            elif stat.S_ISREG((found := path.stat()).st_mode):
                stamp = f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
                written = max(found.st_mtime, found.st_ctime)  # A copy may end by restoring the original's mtime.
                listing.files[name] = File(found.st_size, stamp, volume(path.parent), modified=written)
            elif not stat.S_ISDIR(found.st_mode):
                reason = "not a regular file"
            elif path.resolve() == home:
                reason = "Sourcebook's own home"
            elif (found.st_dev, found.st_ino) in entered:
                reason = "link to a folder already read"
            else:
                entered.add((found.st_dev, found.st_ino))
                for child in sorted(path.iterdir()):
                    (links if child.is_symlink() else waiting).append(child)
        except OSError as error:
            if isinstance(error, FileNotFoundError) or os.path.islink(path):  # noqa: PTH114 (Path's may raise)
                reason = "broken link"
            else:
                listing.notes.append(Problem(message=f"{path} cannot be read: {error.strerror}."))
        if reason:
            listing.notes.append(Skipped(locator=os.fsencode(name).decode(errors="replace"), reason=reason))
    return listing


def _nearest(path: Path) -> Path:
    return next(place for place in (path, *path.parents) if os.path.lexists(place))


def _was_deleted(path: Path, nearest: Path, top: Path, volume: str, *, all_at_once: bool) -> bool:
    """An unmounted disk leaves an empty folder behind, but not the folder that the file was seen in.

    Shares and bind mounts do not always show that, so a subfolder that loses several files and all it had is doubted.
    """
    try:
        if nearest == path:
            return path.is_dir()
        if not volume or any(not hidden_reason(child.name) for child in nearest.iterdir()):
            return True
        device, *inodes = volume.split(":")
        found, depth = nearest.stat(), len(nearest.relative_to(top).parts)
        return (
            not all_at_once and str(found.st_dev) == device and inodes[depth : depth + 1] in ([], [str(found.st_ino)])
        )
    except NotADirectoryError:
        return True
    except (OSError, ValueError):
        return False
