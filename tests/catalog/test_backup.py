import sqlite3
import zipfile
from contextlib import closing

import pytest
from sqlalchemy import select
from tests.provenance.shelving import shelve, versions_of

from sourcebook.catalog import Catalog
from sourcebook.catalog.audit_log import list_changes, log_change
from sourcebook.catalog.library import find_document, load_capture
from sourcebook.catalog.tables import whole_schema
from sourcebook.crawl.sources import source_for_target
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.versions import store_pending
from sourcebook.orchestration.purge import purge
from sourcebook.quality.alerts import raise_alert
from sourcebook.quality.backup import back_up, restore
from sourcebook.quality.inspection import inspect
from sourcebook.quality.outside import ORIGINAL, in_use
from sourcebook.records.errors import SourcebookError, UsageError
from sourcebook.settings import FILE_NAME, load_settings

FERRY = {"id": "ferry", "text": "渡轮 leaves at noon."}


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """A home on SQLite, whatever `catalog` is on."""

    def use():
        monkeypatch.delenv("SOURCEBOOK_CATALOG_URL", raising=False)
        return tmp_path / "elsewhere"

    return use


def rows(catalog):
    with catalog.read() as connection:
        return {t.name: sorted(map(repr, connection.execute(select(t)))) for t in whole_schema().sorted_tables}


def test_a_restored_home_has_every_row_the_originals_and_the_settings(catalog, home, tmp_path, elsewhere):
    (home / FILE_NAME).write_text("research: {passages: 7}\n")
    (home / "routing.yaml").write_text("[]")
    shelve(catalog, FERRY)
    raise_alert(catalog, "key", "Title", "Detail", "Advice")
    assert inspect(catalog).passed
    back_up(catalog, tmp_path / "backup.zip")
    restored = restore(elsewhere(), tmp_path / "backup.zip")
    assert rows(restored) == rows(catalog)
    assert load_capture(restored, versions_of(restored, "ferry")[0].version)[1] == FERRY["text"].encode()
    assert load_settings(elsewhere()).research.passages == 7
    assert (elsewhere() / "routing.yaml").read_text() == "[]"
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0


def test_a_backup_of_a_laptop_fills_either_database_which_then_takes_new_rows(catalog, home, tmp_path):
    laptop = Catalog(catalog.settings.model_copy(update={"home": tmp_path / "laptop", "catalog_url": None}))
    shelve(laptop, FERRY)
    log_change(laptop, "mei", "before", {})
    back_up(laptop, tmp_path / "backup.zip")
    restore(home, tmp_path / "backup.zip")
    assert rows(catalog) == rows(laptop)
    log_change(catalog, "mei", "after", {})
    assert [entry.action for entry in list_changes(catalog)[0]] == ["after", "before"]
    with pytest.raises(UsageError, match="overwrites nothing"):
        restore(home, tmp_path / "backup.zip")


def test_a_backup_is_of_one_moment_though_an_ingest_goes_on(catalog, tmp_path, elsewhere):
    def meanwhile(step, done, total):
        if done == 1:
            shelve(catalog, {**FERRY, "text": "It leaves at one."})  # Retires the others, and deletes their captures.

    shelve(catalog, FERRY)
    file = tmp_path / "records.jsonl"
    file.write_text(file.read_text() + "".join(f'{{"id": "n{n}", "text": "Notice {n}."}}\n' for n in range(3)))
    source = source_for_target(catalog, str(file))
    refresh(catalog, source)
    assert back_up(catalog, tmp_path / "backup.zip", meanwhile).lost_captures == 0

    restored = restore(elsewhere(), tmp_path / "backup.zip")
    parse_pending(restored)
    store_pending(restored)
    assert (len(versions_of(restored, "ferry")), len(versions_of(catalog, "ferry"))) == (1, 2)
    assert rows(restored)["refusals"] == []


def test_a_backup_that_is_cut_short_or_from_a_newer_release_restores_nothing(catalog, home, tmp_path):
    back_up(catalog, whole := tmp_path / "backup.zip")
    with pytest.raises(UsageError, match="exists"):
        back_up(catalog, whole)
    (tmp_path / "short.zip").write_bytes(whole.read_bytes()[:-100])
    with pytest.raises(SourcebookError, match="damaged"):
        restore(home, tmp_path / "short.zip")

    with zipfile.ZipFile(whole) as archive, zipfile.ZipFile(tmp_path / "newer.zip", "w") as newer:
        with closing(sqlite3.connect(extracted := archive.extract("catalog.db", tmp_path))) as database:
            database.executescript("UPDATE catalog_revision SET version_num = '9999'")
        newer.write(extracted, "catalog.db")
        newer.writestr("sourcebook-backup.json", "{}")
    with pytest.raises(SourcebookError, match="newer Sourcebook"):
        restore(home, tmp_path / "newer.zip")


def test_a_restored_copy_shares_nothing_with_the_original_unless_it_takes_over(home, tmp_path, monkeypatch):
    outside = f"blobs_url: '{tmp_path / 'blobs'}'\nalerts: ['json://127.0.0.1:9/hook']\n"
    outside += f"catalog_url: 'sqlite:///{tmp_path / 'shared.db'}'\n"
    (home / FILE_NAME).write_text(outside + "graph: {ner: false, neo4j_url: 'bolt://127.0.0.1:9'}\n")
    original = Catalog(load_settings(home))
    shelve(original, FERRY)
    back_up(original, file := tmp_path / "backup.zip")

    copy = restore(tmp_path / "copy", file)
    assert in_use(load_settings(tmp_path / "copy")) == {} and not copy.settings.graph.ner
    assert (tmp_path / "copy" / ORIGINAL).read_text() == (home / FILE_NAME).read_text()
    purge(copy, find_document(copy, "ferry"))
    assert load_capture(original, versions_of(original, "ferry")[0].version)[1] == FERRY["text"].encode()

    monkeypatch.setenv("SOURCEBOOK_BLOBS_URL", str(tmp_path / "blobs"))
    with pytest.raises(UsageError, match="the same blobs_url"):
        restore(tmp_path / "heir", file)
    monkeypatch.setenv("SOURCEBOOK_CATALOG_URL", f"sqlite:///{tmp_path / 'empty.db'}")
    assert in_use(restore(tmp_path / "heir", file, take_over=True).settings) == in_use(original.settings)
