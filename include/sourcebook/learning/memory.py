"""The team's memory as people see and tend it. Research searches it through `research.learned.memory`."""

from sqlalchemy import delete

from sourcebook.catalog import Catalog
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import memories
from sourcebook.records.base import derive_id
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.learning import Memory
from sourcebook.research.learned.experience import remember
from sourcebook.research.learned.memory import believed, memories_of
from sourcebook.text.tokens import terms

_LONGEST_NOTE = 2000


def list_memories(catalog: Catalog, text: str = "", *, offset: int = 0, limit: int = 50) -> tuple[list[Memory], int]:
    """One page, and how many there are in all: the newest first, or those whose question and note best fit `text`."""
    rows = believed(catalog)
    if text.strip():
        sought = set(terms(text))
        shared = {row.id: len(sought & {*row.terms.split(), *terms(row.note)}) for row in rows}
        rows = sorted((row for row in rows if shared[row.id]), key=lambda row: -shared[row.id])
    return memories_of(catalog, rows[offset : offset + limit]), len(rows)


def add_pitfall(catalog: Catalog, report_id: str, person: str, note: str, revision: int | None = None) -> str:
    """Returns its id. The audit log gets the ids alone, since the note may quote what is later purged."""
    if not 0 < len(note := note.strip()) <= _LONGEST_NOTE:
        raise UsageError(f"Say what the pitfall is, in at most {_LONGEST_NOTE} characters.")
    report = load_report(catalog, report_id, revision)
    key = derive_id("pitfall", report_id, report.revision, person, note)[:12]
    with catalog.write() as connection:
        remember(connection, key, "pitfall", report, report.cited, person, note)
    log_change(catalog, person, "add pitfall", {"report": report_id, "memory": key})
    return key


def remove_memory(catalog: Catalog, memory_id: str) -> None:
    with catalog.write() as connection:
        if not connection.execute(delete(memories).where(memories.c.id == memory_id)).rowcount:
            raise NotFoundError(f"No memory is named {memory_id!r}. `sourcebook memory list` shows them.")
