"""The audit log: each change that a person made, with who and when. It holds names and ids, never source text."""

from collections.abc import Mapping

from pydantic_core import to_jsonable_python
from sqlalchemy import func, insert, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.access import audit_log
from sourcebook.records.access import AuditEntry
from sourcebook.records.base import now


def log_change(catalog: Catalog, who: str, action: str, details: Mapping[str, object]) -> None:
    entry = {"at": now(), "who": who, "action": action, "details": to_jsonable_python(dict(details))}
    with catalog.write_beside() as connection:
        connection.execute(insert(audit_log).values(entry))


def list_changes(catalog: Catalog, *, offset: int = 0, limit: int = 50) -> tuple[list[AuditEntry], int]:
    """One page, newest first, and how many there are in all."""
    page = select(audit_log).order_by(audit_log.c.id.desc()).offset(offset).limit(limit)
    with catalog.read() as connection:
        entries = [AuditEntry(at=r.at, who=r.who, action=r.action, details=r.details) for r in connection.execute(page)]
        return entries, connection.execute(select(func.count()).select_from(audit_log)).scalar_one()
