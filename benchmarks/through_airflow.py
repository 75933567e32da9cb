"""What a question and a dropped file cost under the real scheduler, against seven empty tasks."""

import json
import os
import time
import uuid
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import pymupdf
from benchmarks.timing import Sample, alternate, judge
from tests.airflow_home import Running, started

from sourcebook.index.search import search
from sourcebook.orchestration.client import ask_airflow
from sourcebook.records.base import now
from sourcebook.records.hits import Query
from sourcebook.records.reports import Request

EXAMPLES = Path(__file__).parents[1] / "examples/collection/official"
QUESTION = "When does the Eastmere Central Library close on Saturdays?"
BUNDLE = "airflow.dag_processing.bundles.local.LocalDagBundle"


def settle(up: Running) -> None:
    """Waits until no DAG runs. One's end may start another."""
    for _ in range(3):
        up.wait_for(lambda: not any(map(up.airflow.unfinished_runs, up.airflow.dags())))
        time.sleep(1)


def compare(texts: list[str], folder: Path, repeats: int) -> None:
    bundles = {"dags-folder": {}, "empty": {"path": str(Path(__file__).with_name("dags"))}}
    listed = [{"name": name, "classpath": BUNDLE, "kwargs": kwargs} for name, kwargs in bundles.items()]
    os.environ["AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST"] = json.dumps(listed)
    with started(folder / "scheduled") as up:
        airflow, catalog = up.airflow, up.catalog
        up.cli("ingest", EXAMPLES, "--tier", "authoritative")
        up.wait_for(lambda: "empty" in airflow.dags())
        airflow.unpause("empty")

        def timed(work: Callable[[], object]) -> Callable[[], Sample]:
            def side() -> Sample:
                settle(up)
                began = time.perf_counter()
                assert work()
                return Sample(time.perf_counter() - began)

            return side

        def empty_run() -> Sample:
            """By Airflow's own clock, so that the wait for the next poll does not lengthen it."""
            settle(up)
            began, run_id = now(), airflow.trigger("empty")
            assert up.finish("empty", run_id) == "success"
            ended = airflow._call("GET", f"/dags/empty/dagRuns/{run_id}")["end_date"]
            return Sample((datetime.fromisoformat(ended) - began).total_seconds())

        def drop() -> bool:
            word = f"survey{uuid.uuid4().hex[:8]}"
            with pymupdf.open() as pdf:
                for number in range(10):
                    pdf.new_page().insert_textbox((72, 72, 520, 760), f"{word}. {texts[number % len(texts)][:2500]}")
                pdf.save(catalog.settings.inbox / f"{word}.pdf")
            query = Query(text=word, rerank=0, lexical_weight=1)
            return up.wait_for(lambda: any(word in hit.text for hit in search(catalog, [query])[0]))

        sides = {
            "Seven empty tasks": empty_run,
            "A one-round question": timed(lambda: ask_airflow(catalog.settings, Request(question=QUESTION)).answer),
            "A 10-page PDF, until found by its words": timed(drop),
        }
        empty, question, dropped = alternate("Through Airflow", sides, repeats)
    judge("a question, in empty DAGs", question.seconds / empty.seconds, at_most=2)
    judge("a dropped PDF, in empty DAGs", dropped.seconds / empty.seconds, at_most=4)
