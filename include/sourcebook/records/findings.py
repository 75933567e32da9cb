"""What one visit to a source finds. A locator is a canonical URL or an absolute path."""

from sourcebook.records.base import Record
from sourcebook.records.metadata import Metadata

SNIPPET_TAG = "snippet"
"""On a document that is only a search engine's excerpt of a page."""


class Fetched(Record):
    locator: str
    data: bytes
    name: str | None = None
    """What hits call the document, where that is not its locator: a record's id."""
    media_type: str | None = None
    """A Content-Type header, with its charset. Without one, the locator's extension decides."""
    selector: str | None = None
    """CSS selector of a page's content."""
    validator: str | None = None
    """Opaque to all but the fetcher, which gets it back on its next visit to tell that nothing changed."""
    metadata: Metadata = Metadata()
    modified: float | None = None
    """When a file was last written to, in Unix time."""


class Unchanged(Record):
    locator: str


class Gone(Record):
    """Proof that the document was removed, which retires it from every source."""

    locator: str


class Dropped(Record):
    """The source was edited and no longer covers the document, which retires unless another source holds it."""

    locator: str


class Skipped(Record):
    """Passed over on purpose; counted by reason."""

    locator: str
    reason: str


class Refusal(Record):
    """An input that should have gone in and could not."""

    locator: str
    cause: str


class Problem(Record):
    """The visit failed or was cut short, so the source may be stale."""

    message: str


Finding = Fetched | Unchanged | Gone | Dropped | Skipped | Refusal | Problem
