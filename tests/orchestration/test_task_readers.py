from types import SimpleNamespace

import pytest
from tests.test_restricted_tags import FERRY, MEMO, names

from sourcebook.catalog.readers import reading_as
from sourcebook.catalog.restrictions import restrict
from sourcebook.orchestration.configuration import ALL_MAY_READ
from sourcebook.orchestration.logins import SERVICE
from sourcebook.orchestration.xcom import packed, unpacked
from sourcebook.records.reports import Request
from sourcebook.research.run import start


def test_a_task_reads_for_the_asker_and_a_dag_that_is_not_listed_for_nobody(catalog, add_records, monkeypatch):
    monkeypatch.setenv("AIRFLOW_HOME", str(catalog.settings.home / "airflow"))
    monkeypatch.setenv(ALL_MAY_READ, "true")
    from airflow.sdk.exceptions import AirflowFailException, DownstreamTasksSkipped

    from sourcebook.orchestration import tasks

    def task(dag, run_id="new"):
        run = SimpleNamespace(dag_id=dag, run_id=run_id, triggering_user_name=SERVICE)
        monkeypatch.setattr(tasks, "get_current_context", lambda: {"dag_run": run})
        return tasks.task_catalog()

    def seen(*run):
        with task(*run) as opened:
            return names(opened)

    yielded = [0]
    monkeypatch.setattr(tasks.os, "nice", lambda more: yielded.append(more) or sum(yielded))  # It cannot be undone.
    add_records(MEMO, FERRY)
    restrict(catalog, "board", ["ann"])
    asked = Request(question="When does the Zephyr merger close?")
    for person in ("ann", "bob"):
        with reading_as(person):
            start(catalog, asked, person)
    assert seen("research", "bob") == seen("research") == seen("sync_jira") == {"ferry"}
    assert sum(yielded) == 0
    assert seen("research", "ann") == seen("process_documents") == seen("process_documents") == {"memo", "ferry"}
    assert sum(yielded) == 10
    with task("research", "ann") as opened:
        handed_on = packed(opened, "ann", asked)
        assert handed_on.startswith("sealed:") and unpacked(opened, "ann", Request, handed_on) == asked
    with pytest.raises(AirflowFailException) as failed, task("research", "ann"):
        Request.model_validate({"question": "Why?", asked.question: 1})
    assert "Zephyr" not in str(failed.value)
    with pytest.raises(DownstreamTasksSkipped), task("research", "ann"):
        raise DownstreamTasksSkipped(tasks=["retrieve_2"])
