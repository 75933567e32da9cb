"""Searches the team's memory. A memory is a pointer into a report, and is itself never evidence."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Row, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import memories, report_marks
from sourcebook.provenance.quotes import check_quote, have_changed
from sourcebook.records.learning import Memory
from sourcebook.text.tokens import terms

_ALIKE = 0.6  # The share of their terms that two questions must have in common.
_RECALLED = 3

MARKED_WRONG = select(report_marks.c.report).where(
    report_marks.c.mark == "wrong", report_marks.c.ruling.is_distinct_from("dismissed")
)
BELIEVED = (memories.c.kind == "pitfall") | memories.c.report.not_in(MARKED_WRONG)
"""What a report concluded is withheld while anyone's objection to it stands."""


def recall(catalog: Catalog, question: str) -> list[Memory]:
    """The memories of the most similar questions."""
    with catalog.read() as connection:
        rows = connection.execute(select(memories).where(BELIEVED).order_by(memories.c.at.desc())).all()
    asked = set(terms(question)) if rows else set()
    likeness = {row.id: _likeness(asked, set(row.terms.split())) for row in rows}
    alike = sorted((row for row in rows if likeness[row.id] >= _ALIKE), key=lambda row: -likeness[row.id])
    return memories_of(catalog, alike[:_RECALLED])


def memories_of(catalog: Catalog, rows: Iterable[Row[Any]]) -> list[Memory]:
    """With their evidence, held against the library as it is now."""
    found = []
    for row in rows:
        report = load_report(catalog, row.report, row.revision)
        evidence = tuple(each for each in report.evidence if each.id in row.evidence)
        checks = [check_quote(catalog, each) for each in evidence]
        stored = {name: getattr(row, name) for name in ("id", "kind", "report", "revision", "note", "person", "at")}
        said = {"question": report.question, "answer": report.answer, "evidence": evidence}
        found.append(Memory.model_validate({**stored, **said, "changed": have_changed(checks)}))
    return found


def _likeness(ours: set[str], theirs: set[str]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
