"""Opens the files that hold several documents: records, ZIP archives and messages."""

import io
import lzma
import posixpath
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import PurePosixPath
from typing import TypeVar

from sourcebook.parse.formats import MEMBER, format_of, is_supported
from sourcebook.parse.sniffing import sniff
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.settings import Settings
from sourcebook.settings.parsing import MB, ParsingSettings

Member = TypeVar("Member")
_DEEPEST = 3
_MOST_MEMBERS = 50_000
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


@dataclass
class _Allowance:
    """What is left to an archive and those inside it."""

    size: int
    members: int = _MOST_MEMBERS


def unpack(fetched: Fetched, settings: Settings) -> Iterator[Fetched | Refusal]:
    """The documents in `fetched`; any ordinary file gives itself. Raises RefusedError if none of it can be read."""
    return _unpack(fetched, settings.parsing, _Allowance(settings.parsing.max_unpacked_mb * MB), 0)


def check_size(size: int, limits: ParsingSettings) -> None:
    if size > limits.max_file_mb * MB:
        raise RefusedError(f"it is larger than {limits.max_file_mb} MB; raise parsing.max_file_mb to read it")


def _unpack(fetched: Fetched, limits: ParsingSettings, left: _Allowance, depth: int) -> Iterator[Fetched | Refusal]:
    known = format_of(fetched.locator, fetched.media_type)
    kind = known.name if known else sniff(fetched.data)
    if kind == "records":
        from sourcebook.parse.records import read_records

        for found in read_records(fetched):
            yield (
                found.model_copy(update={"metadata": found.metadata.over(fetched.metadata)})
                if isinstance(found, Fetched)
                else found
            )
    elif kind == "zip" and sniff(fetched.data) in ("zip", None):
        yield from _members(fetched, limits, left, depth)
    elif kind == "mail":
        yield from _message(fetched, limits, left, depth)
    else:
        check_size(len(fetched.data), limits)
        yield fetched


def _members(fetched: Fetched, limits: ParsingSettings, left: _Allowance, depth: int) -> Iterator[Fetched | Refusal]:
    if depth >= _DEEPEST:
        raise RefusedError(f"it lies inside {_DEEPEST} other archives; unpack them first")
    try:
        archive = zipfile.ZipFile(io.BytesIO(fetched.data))
    except (*_DAMAGE, NotImplementedError) as error:
        raise RefusedError(
            "it is truncated or is not a ZIP archive" if fetched.data else "the file is empty"
        ) from error
    entries = {path: entry for path, entry in paths_of(archive).items() if not entry.is_dir() and not _is_litter(path)}
    left.size -= sum(entry.file_size for entry in entries.values())
    left.members -= len(entries)
    if left.size < 0:
        raise RefusedError(f"it unpacks to more than {limits.max_unpacked_mb} MB; raise parsing.max_unpacked_mb")
    if left.members < 0:
        raise RefusedError(f"it holds more than {_MOST_MEMBERS:,} files; unpack it and add the folder")
    if not entries:
        raise RefusedError("the archive is empty")
    for path, entry in entries.items():
        yield from _member(fetched, path, entry.file_size, partial(read_member, archive, entry), limits, left, depth)


def _message(fetched: Fetched, limits: ParsingSettings, left: _Allowance, depth: int) -> Iterator[Fetched | Refusal]:
    """The message is stored without its attachments, so that one which is purged leaves no copy."""
    from sourcebook.parse.mail.parts import attachments, bytes_of, content_of, fill, open_message

    check_size(len(fetched.data), limits)
    message = open_message(fetched.data)
    attached = named_apart(attachments(message))
    if attached and depth > _DEEPEST:
        raise RefusedError(f"it lies inside more than {_DEEPEST} other messages or archives; save it by itself")
    left.members -= len(attached)
    if left.members < 0:
        raise RefusedError(f"it holds more than {_MOST_MEMBERS:,} files")
    for path, part in attached.items():
        if not content_of(part):  # It was purged, or its server took it out.
            continue
        yield from _member(fetched, path, 0, partial(content_of, part), limits, left, depth)
        fill(part, path, b"")
    # Last, since once it is stored the file counts as read.
    yield fetched.but(data=bytes_of(message)) if attached else fetched


def _member(
    holder: Fetched,
    path: str,
    size: int,
    read: Callable[[], bytes],
    limits: ParsingSettings,
    left: _Allowance,
    depth: int,
) -> Iterator[Fetched | Refusal]:
    locator = f"{holder.locator}{MEMBER}{path}"
    try:
        if not is_supported(locator):
            raise RefusedError("this kind of file is not supported")
        check_size(size, limits)
        member = Fetched(locator=locator, data=read(), metadata=holder.metadata.but(title=None))
        yield from _unpack(member, limits, left, depth + 1)
    except RefusedError as error:
        yield Refusal(locator=locator, cause=str(error))


def named_apart(members: Iterable[tuple[str, Member]]) -> dict[str, Member]:
    """Of several with one name, the last keeps it, and the others become `name (1).pdf` and so on."""
    given = list(members)
    last = {path: at for at, (path, _) in enumerate(given)}
    named: dict[str, Member] = {}
    numbers: dict[str, Iterator[int]] = defaultdict(partial(count, 1))
    for at, (path, member) in enumerate(given):
        stem, ending = posixpath.splitext(path)
        others = (f"{stem} ({number}){ending}" for number in numbers[path])
        named[path if last[path] == at else next(other for other in others if other not in last)] = member
    return named


def paths_of(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Windows writes members' names in its local code page, which the archive does not name."""
    from sourcebook.parse.decoding import decode

    legacy = [
        entry for entry in archive.infolist() if not entry.flag_bits & _UTF8_NAME and not entry.filename.isascii()
    ]
    names = decode(b"\n".join(entry.orig_filename.encode("cp437") for entry in legacy)).split("\n") if legacy else []
    renamed = dict(zip(legacy, names, strict=False))
    return named_apart((renamed.get(entry, entry.filename).replace("\\", "/"), entry) for entry in archive.infolist())


def _is_litter(path: str) -> bool:
    parts = PurePosixPath(path.lower()).parts
    return any(
        part in ("__macosx", "thumbs.db", "desktop.ini") or (part != ".." and part.startswith((".", "~$")))
        for part in parts
    )


def read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise RefusedError("it needs a password; unpack it and add the files")
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)  # Bounded, since the stated size may be false.
    except NotImplementedError as error:
        raise RefusedError("its compression method is not supported; unpack it and add the files") from error
    except _DAMAGE as error:
        raise RefusedError(f"it is damaged in the archive ({error})") from error
