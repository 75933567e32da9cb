"""Writes stored_home.sql, a catalog that every later release must open: `python -m tests.quality.stored_home`.

Once a release has shipped with that file, never write it again: its age is what it tests.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sourcebook.catalog import Catalog
from sourcebook.ingest.pipeline import admit, process
from sourcebook.records.findings import Fetched
from sourcebook.records.reports import Request
from sourcebook.research.run import research
from sourcebook.settings import load_settings

DUMP = Path(__file__).with_suffix(".sql")
DOCUMENT, QUESTION, RUN = "https://example.org/hours.txt", "When does the reading room close?", "stored"
EDITIONS = (b"The reading room closes at 18:00.", b"The reading room closes at 20:00.")


def main():
    with tempfile.TemporaryDirectory() as home:
        catalog = Catalog(load_settings(home))
        for edition in EDITIONS:
            admit(catalog, "notices", [Fetched(locator=DOCUMENT, data=edition)])
            process(catalog)
            research(catalog, Request(question=QUESTION), RUN)  # Runs once, and so cites the first edition.
        with closing(sqlite3.connect(Path(home) / "catalog.db")) as database:
            database.execute("DELETE FROM sources WHERE name = 'inbox'")  # It holds the home's path.
            statements = (" ".join(s.split()) if s.startswith("CREATE") else s for s in database.iterdump())
            DUMP.write_text("".join(f"{statement}\n" for statement in statements), encoding="utf-8")


if __name__ == "__main__":
    main()
