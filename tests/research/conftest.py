import json
from datetime import date

import pytest

from sourcebook.catalog import Catalog
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings


class Shelf:
    """A real library of records, and a way to ask it."""

    def __init__(self, folder):
        self.file = folder / "records.jsonl"
        self.catalog = Catalog(load_settings(folder / "home"))

    def stock(self, records):
        self.file.write_text("".join(json.dumps(record, default=str) + "\n" for record in records))
        ingest(self.catalog, [str(self.file)])
        return self

    def ask(self, question, *tags, as_of=date(2025, 9, 1), **options):
        return research(self.catalog, Request(question=question, tags=tags, as_of=as_of, **options))


@pytest.fixture(scope="module")
def shelf(request, tmp_path_factory):
    """Holds the test module's RECORDS."""
    stocked = Shelf(tmp_path_factory.mktemp("shelf")).stock(request.module.RECORDS)
    yield stocked
    stocked.catalog.engine.dispose()


@pytest.fixture
def own_shelf(tmp_path, home):
    """An empty one in the test's home, for a test that changes it."""
    empty = Shelf(tmp_path)
    yield empty
    empty.catalog.engine.dispose()
