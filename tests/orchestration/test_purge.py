import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

from sourcebook.api import Library
from sourcebook.catalog.library import find_document
from sourcebook.crawl.sources import get_source
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.purging import readmit
from sourcebook.orchestration.erasure import erase_purged_runs
from sourcebook.orchestration.purge import purge
from sourcebook.records.base import now
from sourcebook.settings.crawl import CrawlSettings

SECRET = "Quillfeather"
LEAK = {"id": "leak", "text": f"The keeper of the Ostrava vault is Marta {SECRET}."}
OTHER = {"id": "other", "text": "The Ostrava vault was built in 1911."}
QUESTION = "Who is the keeper of the Ostrava vault?"


def files_holding(home, word):
    # The index is mostly holes, and holds no text.
    files = (file for file in home.rglob("*") if file.is_file() and "index" not in file.relative_to(home).parts)
    return [file for file in files if word.lower().encode() in file.read_bytes().lower()]


def test_a_purged_document_is_nowhere_and_stays_out_until_readmitted(catalog, add_records, home):
    add_records(LEAK, OTHER)
    library, key = Library(home), find_document(catalog, "leak")
    report = library.ask(QUESTION)
    assert files_holding(home, SECRET)
    assert purge(catalog, key).reports == (report.report_id,)
    assert files_holding(home, SECRET) == []
    assert library.report(report.report_id).evidence[0].purged
    assert add_records(LEAK, OTHER).skipped == {"purged": 1}
    assert [hit.document for hit in library.search(f"{SECRET} vault")] == ["other"]
    readmit(catalog, key)
    assert add_records(LEAK, OTHER).added == 1


def test_a_purge_that_failed_at_airflow_s_files_reaches_them_the_next_time(catalog, add_records, home, monkeypatch):
    add_records(LEAK, OTHER)
    logs = home / "airflow" / "logs" / "dag_id=research" / f"run_id={Library(home).ask(QUESTION).run_id}"
    logs.mkdir(parents=True)
    (logs / "attempt=1.log").write_text(LEAK["text"])
    key = find_document(catalog, "leak")
    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(shutil, "rmtree", Mock(side_effect=PermissionError))
        purge(catalog, key)
    purge(catalog, key)
    assert files_holding(home, SECRET) == []


def test_upkeep_carries_a_purge_to_an_airflow_that_it_did_not_know(catalog, add_records, home, tmp_path, monkeypatch):
    add_records(LEAK, OTHER)
    run, theirs = Library(home).ask(QUESTION).run_id, tmp_path / "theirs"
    (logs := theirs / "dag_id=research" / f"run_id={run}").mkdir(parents=True)
    (logs / "attempt=1.log").write_text(LEAK["text"])
    with closing(sqlite3.connect(theirs / "airflow.db", isolation_level=None)) as database:
        database.executescript("CREATE TABLE xcom (dag_id, run_id, key, value); CREATE TABLE dag_run (dag_id, run_id)")
        database.execute("INSERT INTO xcom VALUES ('research', ?, 'quotes', ?)", (run, LEAK["text"]))
    before = now()
    purge(catalog, find_document(catalog, "leak"))
    monkeypatch.setenv("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", f"sqlite:///{theirs / 'airflow.db'}")
    monkeypatch.setenv("AIRFLOW__LOGGING__BASE_LOG_FOLDER", str(theirs))
    erase_purged_runs(catalog, now())
    assert len(files_holding(theirs, SECRET)) == 2
    erase_purged_runs(catalog, before)
    assert files_holding(theirs, SECRET) == []


def test_a_purge_takes_an_upload_out_of_the_inbox_with_its_metadata_file(catalog):
    inbox = catalog.settings.inbox
    catalog.settings = catalog.settings.model_copy(update={"crawl": CrawlSettings(settle=0)})
    inbox.mkdir()
    (inbox / "leak.txt").write_text(LEAK["text"])
    for name in ("leak.txt.meta.yaml", "leak.meta.yaml"):
        (inbox / name).write_text(f"author: {SECRET}")
    refresh(catalog, get_source(catalog, "inbox"))
    purge(catalog, find_document(catalog, str(inbox / "leak.txt")))
    assert files_holding(catalog.settings.home, SECRET) == []


@pytest.mark.airflow
def test_a_purge_reaches_xcom_and_task_logs(running, tmp_path):
    (tmp_path / "leak.txt").write_text(LEAK["text"])
    running.cli("ingest", tmp_path / "leak.txt", "--tag", "vault")
    report = json.loads(running.cli("ask", QUESTION, "--tag", "vault", "--airflow", "--json").stdout)
    running.finish("research", report["run_id"])
    assert {"airflow.db", "attempt=1.log"} & {file.name for file in files_holding(running.home, SECRET)}
    running.cli("purge", tmp_path / "leak.txt")
    assert files_holding(running.home, SECRET) == []
