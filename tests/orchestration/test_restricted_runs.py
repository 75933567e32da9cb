import json
import re
from urllib.parse import quote

import pytest
from sqlalchemy import create_engine, inspect

from sourcebook.catalog.library import list_documents
from sourcebook.catalog.readers import reading_as
from sourcebook.catalog.reports import report_of_run
from sourcebook.crawl.sources import add_source
from sourcebook.index.sync import unembedded, unindexed
from sourcebook.orchestration.client import trigger_research
from sourcebook.orchestration.paths import airflow_folder
from sourcebook.orchestration.reviews import WAITING_TASK, review_prefix
from sourcebook.records.errors import NotFoundError
from sourcebook.records.reports import Request
from sourcebook.records.sources import Source
from sourcebook.reports.review import open_reviews

pytestmark = pytest.mark.airflow

ASKED = Request(question="How deep is the Quenby shaft?", tags=["vault"])
DEPTH = "The Quenby shaft is {} metres deep."
FACTS = {"tier": "authoritative", "published": "2025-02-01"}


def all_that_airflow_keeps(running):
    folder = airflow_folder(running.catalog.settings)
    engine = create_engine(f"sqlite:///{folder / 'airflow.db'}?timeout=60")
    with engine.connect() as connection:
        rows = [connection.exec_driver_sql(f'SELECT * FROM "{t}"').all() for t in inspect(engine).get_table_names()]
    engine.dispose()
    logs = [file.read_text(errors="replace") for file in folder.glob("logs/dag_id=*/**/*.log")]
    return json.dumps([[list(map(str, row)) for table in rows for row in table], logs]).lower()


def test_airflow_keeps_no_word_of_a_restricted_document_or_of_a_question(running, shelve, api, tmp_path):
    shelve("vault", {"id": "a", "publisher": "Quenby Mines", "text": f"Lifts run daily. {DEPTH.format(412)}", **FACTS})
    later = tmp_path / "quenby.jsonl"
    later.write_text(json.dumps({"id": "b", "publisher": "Land Survey", "text": DEPTH.format(460), **FACTS}))
    catalog = running.catalog
    assert running.finish("research", trigger_research(catalog, ASKED)) == "success"
    assert "quenby" in all_that_airflow_keeps(running)

    shelve("weir", {"id": "weir", "text": "The Ambry weir was built in 1902."})
    unrelated = trigger_research(catalog, Request(question="When was the Ambry weir built?", tags=["weir"]))
    assert running.finish("research", unrelated) == "success"

    assert "deleted" not in running.cli("tags", "restrict", "unused", "--person", "analyst").stdout
    running.cli("tags", "open", "unused")
    assert "quenby" in all_that_airflow_keeps(running)
    told = running.cli("tags", "restrict", "vault", "--person", "analyst").stdout
    try:
        assert "are deleted" in told and running.airflow.run_state("research", unrelated) == "success"
        add_source(catalog, Source(name="quenby", target=str(later), tags=["vault"]))
        with reading_as("analyst"):
            running.wait_for(lambda: list_documents(catalog, tags=["vault"])[1] == 2, "the crawl")
            running.wait_for(lambda: not (unindexed(catalog) or unembedded(catalog)), "the index")
            run_id = trigger_research(catalog, ASKED)
        assert running.finish("research", run_id) == "success"
        with pytest.raises(NotFoundError):
            report_of_run(catalog, run_id)
        with reading_as("analyst"):
            report = report_of_run(catalog, run_id)
        assert report.status == "conflict"

        def waiting_forms():
            runs = [run for run in running.airflow.unfinished_runs("review") if run.startswith(review_prefix(run_id))]
            forms = (f"/dags/review/dagRuns/{quote(run)}/taskInstances/{WAITING_TASK}/-1/hitlDetails" for run in runs)
            return [form for form in forms if api().get(form).is_success]

        def still_open():
            with reading_as("analyst"):
                return open_reviews(catalog, report.report_id)

        choice = {"chosen_options": ["Side 1"], "params_input": {}}
        [form] = running.wait_for(waiting_forms, "the review")
        api("admin").patch(form, json=choice).raise_for_status()
        [form] = running.wait_for(lambda: set(waiting_forms()) - {form}, "a new review")
        assert still_open(), "admin has the role, but may not read the report"
        api("analyst").patch(form, json=choice).raise_for_status()
        running.wait_for(lambda: not still_open(), "the decision")
        assert re.findall(".{0,200}quenby.{0,50}", all_that_airflow_keeps(running)) == []
    finally:
        running.cli("tags", "open", "vault")
