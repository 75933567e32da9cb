"""The one place that enforces restricted tags and private drafts: every statement is held to what its reader may see.

A query is sent behind common table expressions that take the names of its tables and hold only the visible rows, so
joins, counts and subqueries all leave the rest out. An update or a delete gets the same condition. `visible` says
which rows those are. For one who sees all, nothing is changed.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    Connection,
    Delete,
    Dialect,
    Engine,
    Table,
    Text,
    TextClause,
    Update,
    bindparam,
    event,
    select,
    text,
)

from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables import whole_schema
from sourcebook.catalog.tables.access import people, restrictions
from sourcebook.catalog.visible import OPEN, Rule, rule_of
from sourcebook.records.access import Person, Reader, Restriction

_QUERY = re.compile(r"\s*(?:(?P<with>WITH(?:\s+RECURSIVE)?)\s|(?=[(\s]*SELECT\b))", re.IGNORECASE)
_RULES = select(restrictions)
_PERSON = select(people).where(people.c.name == bindparam("name"))


class Sight(NamedTuple):
    hidden: tuple[str, ...]
    """Tags, folded."""
    person: str
    operates: bool


def enforce(engine: Engine, reader: Callable[[], Reader]) -> None:
    @event.listens_for(engine, "engine_connect")
    def look_afresh(connection: Connection) -> None:
        connection.info.pop(Sight, None)

    @event.listens_for(engine, "before_execute", retval=True)
    def hold_changes(connection: Connection, statement: Any, many: Any, one: Any, _: Any) -> tuple[Any, Any, Any]:
        changed = statement.table if isinstance(statement, Update | Delete) else None
        if isinstance(changed, Table) and changed.name not in OPEN and not reader().sees_all:
            sight = sight_of(connection, reader())
            if rule := _rules(hides_tags=bool(sight.hidden)).get(changed.name):
                statement = statement.where(_bound(f"({rule.rows})", connection.dialect, sight))
        return statement, many, one

    @event.listens_for(engine, "before_cursor_execute", retval=True)
    def hold_queries(connection: Connection, _: Any, sql: str, parameters: Any, *__: Any) -> tuple[str, Any]:
        if (start := _QUERY.match(sql)) and not reader().sees_all:
            sight = sight_of(connection, reader())
            tables = sorted(_rules(hides_tags=bool(sight.hidden)).keys() & set(re.findall(r"\w+", sql)))
            if stand_ins := ", ".join(_stand_in(name, connection.dialect, sight) for name in tables):
                sql = f"{start['with'] or 'WITH'} {stand_ins}{',' if start['with'] else ''} {sql[start.end() :]}"
        return sql, parameters


def sight_of(connection: Connection, reader: Reader) -> Sight:
    """Read once for each use of a connection, so a change of the rules or of someone's groups holds at once."""
    if reader.sees_all:
        return Sight((), "", operates=True)
    known = connection.info.setdefault(Sight, {})
    if reader not in known:
        with upkeep():
            rules = [Restriction.model_validate(row._asdict()) for row in connection.execute(_RULES)]
            row = reader.person and connection.execute(_PERSON, {"name": reader.person}).first()
        person = Person.model_validate(row._asdict()) if row else Person(name=reader.person or "")
        hidden = sorted(rule.tag for rule in rules if not rule.admits(reader, person.groups))
        known[reader] = Sight(tuple(hidden), person.name, person.may("operate"))
    return known[reader]


@cache
def _rules(*, hides_tags: bool) -> dict[str, Rule]:
    tables = whole_schema().tables.items()
    return {name: rule for name, table in tables if (rule := rule_of(table, hides_tags=hides_tags))}


@lru_cache(maxsize=4096)
def _stand_in(name: str, dialect: Dialect, sight: Sight) -> str:
    table, quoted = whole_schema().tables[name], dialect.identifier_preparer.quote
    rule = _rules(hides_tags=bool(sight.hidden))[name]
    columns = (
        f"CASE WHEN {mask.unless} THEN {quoted(column.name)} ELSE {mask.shown} END AS {quoted(column.name)}"
        if (mask := rule.masks.get(column.name))
        else quoted(column.name)
        for column in table.columns
    )
    visible = f"{name} AS NOT MATERIALIZED (SELECT {', '.join(columns)} FROM real.{name} WHERE {rule.rows})"
    return str(_bound(visible, dialect, sight).compile(dialect=dialect, compile_kwargs={"literal_binds": True}))


def _bound(sql: str, dialect: Dialect, sight: Sight) -> TextClause:
    """A table that is named with its schema is the real one, whatever stands in for it."""
    schema = dialect.identifier_preparer.quote_schema(dialect.default_schema_name or "")
    values = (
        bindparam("hidden", list(sight.hidden), Text, expanding=True),
        bindparam("reader", sight.person, Text),
        bindparam("operates", sight.operates, Boolean),
    )
    return text(sql.replace("real.", f"{schema}.")).bindparams(*(each for each in values if f":{each.key}" in sql))
