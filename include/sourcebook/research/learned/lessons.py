"""Puts lessons to work: a rule adds its search to the first round, and a hint is tried first when that round fails."""

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.learning import lessons
from sourcebook.records.plans import Plan

_MOST_RULES = 2  # Each costs every question of its kind a search.


def with_lessons(catalog: Catalog, plan: Plan) -> Plan:
    live = select(lessons).where(lessons.c.kind == plan.family, lessons.c.enabled, lessons.c.state != "dropped")
    with catalog.read() as connection:
        rows = connection.execute(live.order_by(lessons.c.confirmations.desc(), lessons.c.change)).all()
    rules = tuple(row.change for row in rows if row.state == "rule")[:_MOST_RULES]
    return plan.but(rules=rules, hints=tuple(row.change for row in rows if row.change not in rules))
