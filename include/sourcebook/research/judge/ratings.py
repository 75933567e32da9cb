"""What people's ratings and corrections do to findings. They touch neither a quote, its validity nor its trust."""

from collections.abc import Sequence
from statistics import mean
from typing import Any

from sqlalchemy import Row, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.learning import opinions
from sourcebook.records.reasons import because
from sourcebook.research.journal import Journal
from sourcebook.research.judge.witnesses import Witness
from sourcebook.research.learned.opinions import fingerprint, source_of, weight_of


def with_opinions(
    catalog: Catalog, question: str, family: str, heard: Sequence[Witness], journal: Journal
) -> tuple[list[Witness], list[Witness]]:
    """The findings with their sources' weights and any corrections, and apart from them those that were misread."""
    asked = fingerprint(question)
    rated = (opinions.c.kind == family) & opinions.c.source.in_({source_of(one.profile) for one in heard})
    corrected = (opinions.c.question == asked) & opinions.c.evidence.in_([one.id for one in heard])
    with catalog.read() as connection:
        rows = connection.execute(select(opinions).where(rated | corrected).order_by(opinions.c.at)).all()
    kept: list[Witness] = []
    misread: list[Witness] = []
    for one in heard:
        on_source = (row for row in rows if (row.source, row.kind) == (source_of(one.profile), family))
        one = one.changed(weight=weight_of(on_source, attention=catalog.settings.learning.attention))
        own = [row for row in rows if (row.evidence, row.question) == (one.id, asked)]
        one, is_misread = _corrected(one, own, journal)
        (misread if is_misread else kept).append(one)
    if weights := {one.id: weight for one in kept if (weight := one.exhibits[0].weight)}:
        journal.trace("check", "source weights", weights=weights)
    return kept, [one.changed(answer=None) for one in misread]


def _corrected(one: Witness, rows: Sequence[Row[Any]], journal: Journal) -> tuple[Witness, bool]:
    """The latest word on its relation stands, and confidences are averaged over people."""
    if related := next((row for row in reversed(rows) if row.relation), None):
        one = one.changed(
            because("corrected_misread" if related.misread else f"corrected_{related.relation}", by=related.person)
        )
    if given := {row.person: row.confidence for row in rows if row.confidence is not None}:
        one = one.changed(
            because("corrected_confidence", by=", ".join(given)), confidence=round(mean(given.values()), 4)
        )
    if related or given:
        journal.notice(because("corrections_applied"))
    return one, bool(related and related.misread)
