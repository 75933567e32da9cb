from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from sourcebook.catalog import upsert
from sourcebook.catalog.tables.library import sources


def source(definition, **more):
    return {"name": "a", "definition": definition, "managed_by": "catalog", **more}


def stored(catalog):
    with catalog.read() as connection:
        return connection.execute(select(sources.c.definition, sources.c.problem)).all()


def test_an_upsert_sets_only_the_given_columns(catalog):
    with catalog.write() as connection:
        upsert(connection, sources, [source(1, problem="down")])
        upsert(connection, sources, [source(2)])
        upsert(connection, sources, [source(3)], keep=True)
    assert stored(catalog) == [(2, "down")]


def test_a_failed_write_leaves_nothing(catalog):
    with pytest.raises(ZeroDivisionError), catalog.write() as connection:
        upsert(connection, sources, [source(1)])
        raise ZeroDivisionError
    assert stored(catalog) == []


def test_a_reader_neither_waits_for_a_writer_nor_sees_its_rows(catalog):
    with catalog.write() as connection:
        upsert(connection, sources, [source(1)])
        assert stored(catalog) == []


def test_writers_that_read_first_lose_no_update(catalog):
    def add_one(number):
        with catalog.write_beside("library") if number % 3 else catalog.write() as connection:
            counts = connection.scalar(select(sources.c.definition)) or {"n": 0}
            upsert(connection, sources, [source({"n": counts["n"] + 1})])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(40)))
    assert stored(catalog) == [({"n": 40}, None)]
