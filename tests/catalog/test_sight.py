from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import delete, func, insert, select, update
from tests.restricted import SECRET, restricted_home

from sourcebook.catalog.access import set_roles
from sourcebook.catalog.audit_log import list_changes, log_change
from sourcebook.catalog.readers import reading_as, upkeep
from sourcebook.catalog.restrictions import list_restrictions, restrict
from sourcebook.catalog.tables import whole_schema
from sourcebook.catalog.tables.learning import memories
from sourcebook.catalog.tables.library import documents
from sourcebook.catalog.tables.research import runs
from sourcebook.catalog.visible import has_rule
from sourcebook.records.base import now
from sourcebook.records.errors import UsageError


def everything(catalog):
    with catalog.read() as connection:
        tables = whole_schema().tables
        return {name: str(connection.execute(select(table)).all()).lower() for name, table in tables.items()}


def test_every_table_says_which_of_its_rows_a_reader_sees():
    assert [name for name, table in whole_schema().tables.items() if not has_rule(table)] == []


def test_no_table_shows_a_restricted_document_to_anyone_who_is_not_named(catalog, tmp_path):
    hidden, shown = restricted_home(catalog, tmp_path)
    signs = (SECRET, hidden.key, hidden.version, hidden.report, hidden.run)

    def holding(tables, *words):
        return {name for name, rows in tables.items() if any(word in rows for word in words)}

    with upkeep():
        whole = everything(catalog)
    assert len(holding(whole, *signs)) > 25
    for person in ("ann", "cy"):
        with reading_as(person):
            assert everything(catalog) == whole
    for person in ("bob", None, "o'brien %s :hidden \\"):
        with reading_as(person):
            seen = everything(catalog)
        assert holding(seen, *signs) == set()
        assert holding(seen, shown.version) == holding(whole, shown.version)
    assert everything(catalog) == seen, "code that names no reader sees what is open"

    with catalog.write() as connection:
        keys = select(documents.c.key).cte("keys", recursive=True)
        assert connection.scalar(select(func.count()).select_from(keys)) == 3
        assert connection.execute(update(documents).values(retired_by_hand=False)).rowcount == 3
        assert connection.execute(delete(memories).where(memories.c.id == hidden.memory)).rowcount == 0

    with reading_as("bob"):
        assert list_restrictions(catalog) == []
        with pytest.raises(UsageError, match="Only those who may read"):
            restrict(catalog, "BOARD ", ["bob"])
    with reading_as("ann"):
        restrict(catalog, "harbour", ["ann"])
        restrict(catalog, "it's 100% :odd", ["ann"])
        restrict(catalog, "board")
    assert SECRET in everything(catalog)["versions"] and shown.key not in everything(catalog)["versions"]


def test_drafts_that_an_earlier_release_stored_go_to_their_authors(catalog):
    def seen(person):
        with reading_as(person), catalog.read() as connection:
            return set(connection.scalars(select(runs.c.id)))

    stored = {"ann's": ("ann", "ann"), "older": (None, "bob"), "shell": (None, None), "question": ("ann", "ann")}
    log_change(catalog, "ann", "ask", {"body": {"kind": "factcheck", "question": f"{SECRET}\0"}})
    set_roles(catalog, "eve", ["engineer"])
    with upkeep(), catalog.write() as connection:
        connection.exec_driver_sql("DROP TABLE private_runs")
        for run, (reader, asker) in stored.items():
            state = {"request": {"kind": "ask" if run == "question" else "factcheck", "asked_by": asker}, "x": "\0"}
            connection.execute(insert(runs).values(id=run, started_at=now(), state=state, reader=reader))
        with Operations.context(MigrationContext.configure(connection)):
            import_module("sourcebook.catalog.migrations.versions.0023_keep_drafts_private").upgrade()
    others = {person: seen(person) - {"question"} for person in ("ann", "bob", "eve", None)}
    assert others == {"ann": {"ann's"}, "bob": {"older"}, "eve": {"shell"}, None: set()} and "question" in seen(None)
    assert list_changes(catalog)[0][0].details == {"body": {"kind": "factcheck"}}
