"""A person's correction of a matrix's cell."""

from sourcebook.catalog import Catalog
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.claims import alone
from sourcebook.catalog.reports import add_report, load_report
from sourcebook.records.base import now
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.reports import MatrixCell, Report
from sourcebook.research.requests import request_of
from sourcebook.research.sections import counted
from sourcebook.text.sentences import one_line

_LONGEST = 600


def correct_cell(catalog: Catalog, report_id: str, row: int, column: int, answer: str, by: str) -> Report:
    """Gives a new revision. `row` and `column` count from 0, and an empty answer says that the document has none."""
    if len(answer := one_line(answer)) > _LONGEST:
        raise UsageError(f"A cell holds at most {_LONGEST} characters.")
    asked_by = request_of(catalog, report_id).asked_by
    with alone(catalog, "review", report_id):
        report = load_report(catalog, report_id)
        matrix = report.matrix if report.kind == "matrix" else None
        if not (matrix and row in range(len(matrix.rows)) and column in range(len(matrix.columns))):
            raise NotFoundError(f"The report {report_id} has no such cell.")
        rows, cells = list(matrix.rows), list(matrix.rows[row].cells)
        old = cells[column]
        status = "answered" if answer else "insufficient_evidence"
        own = {"status": status, "answer": answer or None, "evidence": old.evidence if answer else ()}
        cells[column] = MatrixCell.model_validate(own | {"corrected_by": by})
        rows[row] = rows[row].but(cells=tuple(cells))
        # What was claimed for the old answer goes with it.
        used = {key for each in rows[row].cells if each.answer and not each.corrected_by for key in each.evidence}
        void = set(old.evidence) - used
        revised = counted(
            report.but(
                revision=report.revision + 1,
                created_at=now(),
                matrix=matrix.but(rows=tuple(rows)),
                claims=tuple(claim for claim in report.claims if not void >= set(claim.evidence)),
                evidence=tuple(e.but(answer=None, structured_data={}) if e.id in void else e for e in report.evidence),
            )
        )
        with catalog.write() as connection:
            # Read under the write lock, so that no revision can bring back what a purge has just erased.
            if load_report(catalog, report_id) != report:
                raise UsageError("A document of this matrix was purged meanwhile. Open it again.")
            add_report(connection, revised, asked_by)
    log_change(catalog, by, "correct cell", {"report_id": report_id, "row": row + 1, "column": column + 1})
    return revised
