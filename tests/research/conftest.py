import json
from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest

from sourcebook.catalog import Catalog
from sourcebook.ingest.intake import Intake
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings


class Shelf:
    """A real library of records, and a way to ask it."""

    def __init__(self, folder):
        self.file = folder / "records.jsonl"
        self.catalog = Catalog(load_settings(folder / "home"))

    def stock(self, records, undated_since=datetime(2022, 1, 1, tzinfo=UTC)):
        """Undated records of the first stock came long ago, since they settle no day before they were seen."""
        since = None if self.file.exists() else undated_since

        def first_read(_connection, _key, capture):
            said = capture.fetched.metadata
            return None if said.published or said.effective else since

        self.file.write_text("".join(json.dumps(record, default=str) + "\n" for record in records))
        with patch.object(Intake, "_first_read", side_effect=first_read):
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
