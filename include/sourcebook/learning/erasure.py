"""Erases what people wrote about a purged document. All else that is learned only points to reports and versions."""

import re
from collections.abc import Sequence

from sqlalchemy import select, update

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.library import version_text
from sourcebook.catalog.reports import reports_citing
from sourcebook.catalog.tables.learning import memories, report_flags, report_marks
from sourcebook.catalog.tables.research import consulted, reports
from sourcebook.learning.flags import PURGED


def forget(catalog: Catalog, version_ids: Sequence[str]) -> None:
    """Call it while the versions are still stored, and before research forgets which runs consulted them."""
    with catalog.read() as connection:
        readers = select(reports.c.id).join(consulted, consulted.c.run == reports.c.run)
        touched = {
            key
            for batch in batches(version_ids)
            for key in connection.scalars(readers.where(consulted.c.version.in_(batch)))
        }
        corrections = connection.execute(select(report_marks).where(report_marks.c.answer.isnot(None))).all()
    # The right answer is often taken from a document that the run failed to find.
    for version in version_ids if corrections else ():
        text = version_text(catalog, version).casefold()
        touched.update(row.report for row in corrections if _is_in(text, row.answer.casefold()))
    quoting = reports_citing(catalog, version_ids)
    with catalog.write() as connection:
        for batch in batches(touched):
            connection.execute(
                update(report_marks).where(report_marks.c.report.in_(batch)).values(answer=None, note="")
            )
            connection.execute(update(memories).where(memories.c.report.in_(batch)).values(note=""))
        upsert(connection, report_flags, [{"report": key, "stamp": PURGED, "changed": True} for key in quoting])


def _is_in(text: str, answer: str) -> bool:
    """As whole words, however the lines are broken: "no" is not in "notice", nor "5" in "2025"."""
    spelled = r"\s*".join(map(re.escape, answer.split()))
    opening, closing = (r"\b" if end.isascii() and end.isalnum() else "" for end in (answer[0], answer[-1]))
    return re.search(opening + spelled + closing, text, re.ASCII) is not None
