"""Evaluation cases from the corrections of wrong reports."""

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import report_marks
from sourcebook.learning.evaluation import Case
from sourcebook.research.learned.opinions import fingerprint
from sourcebook.research.store import load_run


def saved_cases(catalog: Catalog) -> list[Case]:
    """Each is asked as of its report's day, so that no later amendment fails it. The latest correction stands."""
    marks = report_marks.c
    corrected = select(report_marks).where(
        marks.answer.isnot(None) | marks.unanswerable, marks.ruling.is_distinct_from("dismissed")
    )
    with catalog.read() as connection:
        rows = connection.execute(corrected.order_by(marks.at)).all()
    cases = {}
    for row in rows:
        asked = load_run(catalog, load_report(catalog, row.report).run_id).request
        if asked.kind == "factcheck":  # It asks no question, and all may read a trial's.
            continue
        case = {"question": asked.question, "answers": row.answer, "as_of": asked.as_of, "tags": asked.tags}
        cases[fingerprint(asked.question)] = Case.model_validate(case)
    return list(cases.values())
