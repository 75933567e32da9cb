"""Knows a file that was read while it was being written, once the rest of it has come."""

import re
from datetime import datetime

from sqlalchemy import Connection, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import versions
from sourcebook.records.errors import NotFoundError

LONGEST_PAUSE = 3600  # Seconds between our reading and the last write. A later one is an edit.
_ENDED = re.compile(r"(?:[\n\r。！？]|[.!?][\"'”’)]?|</html>)[ \t]*\Z", re.IGNORECASE)


def first_read(catalog: Catalog, connection: Connection, key: str, whole: str, modified: float) -> datetime | None:
    """When the document's last version was fetched, if that was only the beginning of the capture `whole`."""
    own = select(versions.c.capture, versions.c.fetched_at).where(versions.c.key == key)
    last = connection.execute(own.order_by(versions.c.number.desc()).limit(1)).first()
    if not last or last.capture == whole or abs(modified - last.fetched_at.timestamp()) > LONGEST_PAUSE:
        return None
    try:
        part, data = catalog.blobs.get(last.capture), catalog.blobs.get(whole)
    except NotFoundError:
        return None
    rest = data[len(part) :]
    if not data.startswith(part) or not rest.strip():
        return None
    # A line or a sentence that was whole was true, and what came after it is news.
    inside_figure = part.endswith(b".") and rest[:1].isdigit()
    return last.fetched_at if inside_figure or not _ENDED.search(part[-40:].decode(errors="ignore")) else None
