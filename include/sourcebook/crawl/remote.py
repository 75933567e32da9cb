"""Files and folders behind fsspec: S3, SFTP, SMB and the like."""

from collections.abc import Iterator

import fsspec

from sourcebook.crawl.files import File, Known, Listing, hidden_reason, read_listing
from sourcebook.records.base import derive_id, now
from sourcebook.records.findings import Finding, Gone, Problem, Skipped
from sourcebook.records.sources import Source
from sourcebook.settings import Settings

# What the file systems call the facts that change with a file's content.
_STAMPS = ("etag", "md5hash", "generation", "sha", "crc", "mtime", "modify", "lastmodified", "last_modified", "created")


def visit_remote(settings: Settings, source: Source, known: Known) -> Iterator[Finding]:
    try:
        listing, empty = _list(source)
    except Exception as error:  # Each back end raises errors of its own.
        yield Problem(message=f"{source.target} cannot be listed: {error!r}. Its documents are kept.")
        return
    yield from read_listing(settings, source, listing, known)
    absent = [path for path in known if path not in listing.files and listing.covers(source, path)]
    if listing.files:
        unmounted = [path for path in absent if path.startswith(tuple(empty))]
        yield from (Gone(locator=path) for path in absent if not path.startswith(tuple(empty)))
        if unmounted:
            yield Problem(
                message=f"The folder of {unmounted[0]} is empty: is a disk not mounted? Its documents are kept. "
                "If you emptied it on purpose, remove it."
            )
    else:  # A wrong bucket, a lost permission and an emptied folder all look alike.
        yield Problem(message=f"{source.target} is missing or empty. Its documents are kept.")


def _list(source: Source) -> tuple[Listing, list[str]]:
    """With the folders that are there but hold nothing."""
    empty = []
    system, root = fsspec.url_to_fs(source.target, skip_instance_cache=True)
    paths: dict[str, str] = {}

    def read(locator: str) -> bytes:
        try:
            return bytes(system.cat_file(paths[locator]))
        except OSError:
            raise
        except Exception as error:
            raise OSError(repr(error)) from error

    listing = Listing(source.target, read)
    waiting = [system.info(root)]
    top = waiting[0]["name"].rstrip("/")
    while waiting:
        entry = waiting.pop()
        path = entry["name"].rstrip("/")
        locator = source.target if path == top else f"{source.target}/{path.removeprefix(top).lstrip('/')}"
        if path != top and (reason := hidden_reason(path.rpartition("/")[2])):
            listing.notes.append(Skipped(locator=locator, reason=reason))
        elif entry["type"] == "directory":
            children = [child for child in system.ls(path, detail=True) if child["name"].rstrip("/") != path]
            waiting += children
            empty += [] if children else [f"{locator}/"]
        elif entry["type"] == "file":
            stamps = [value for key, value in sorted(entry.items()) if key.lower() in _STAMPS]
            paths[locator] = path
            listing.files[locator] = File(entry["size"] or 0, derive_id(entry["size"], stamps or now()))
        else:
            listing.notes.append(Skipped(locator=locator, reason="not a regular file"))
    return listing, empty
