import json
import shutil
from unittest.mock import Mock

import pytest

from sourcebook.api import Library
from sourcebook.catalog.library import find_document
from sourcebook.crawl.sources import get_source
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.purging import readmit
from sourcebook.orchestration.purge import purge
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


def test_a_purge_takes_an_upload_out_of_the_inbox_with_its_metadata_file(catalog):
    inbox = catalog.settings.inbox
    catalog.settings = catalog.settings.model_copy(update={"crawl": CrawlSettings(settle=0)})
    inbox.mkdir()
    (inbox / "leak.txt").write_text(LEAK["text"])
    (inbox / "leak.txt.meta.yaml").write_text(f"author: {SECRET}")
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
