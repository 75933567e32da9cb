"""Searches through the workbench's API: one alone, eight at once, and one while the scheduler ingests."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import mean, median

import httpx
from benchmarks.cold_search import library, query_for, searched
from benchmarks.ingestion import write
from benchmarks.through_airflow import settle
from benchmarks.timing import Sample, alternate, judge
from tests.airflow_home import started

from sourcebook.orchestration.logins import FIRST

AT_ONCE = 8
ARRIVING = 100  # Documents.


def compare(records: list[dict], folder: Path, repeats: int) -> None:
    held = searched(records)
    arriving = records[len(held) :][:ARRIVING]
    queries = [query_for(held[number * len(held) // AT_ONCE]) for number in range(AT_ONCE)]
    with started(library(held, folder)) as up, httpx.Client(base_url=up.url, timeout=300, trust_env=False) as http:
        token = http.post("/auth/token", json={"username": FIRST, "password": up.password()}).json()["access_token"]
        http.headers["Authorization"] = f"Bearer {token}"
        waits: list[float] = []

        def search(query: str) -> float:
            began = time.perf_counter()
            assert http.get("/sourcebook/api/search", params={"q": query}).raise_for_status().json()
            return time.perf_counter() - began

        def together() -> Sample:
            began = time.perf_counter()
            with ThreadPoolExecutor(AT_ONCE) as pool:
                waits.extend(pool.map(search, queries))
            return Sample(time.perf_counter() - began)

        search(queries[0])  # It loads the models.
        settle(up)
        sides = {"One alone": lambda: Sample(mean(map(search, queries))), "Eight at once, until the last": together}
        one, eight = alternate(f"Different searches of {len(held):,} documents in the workbench", sides, repeats)
        judge(f"eight at once, in single searches, on {os.cpu_count()} cores", eight.seconds / one.seconds, at_most=5)
        judge("the mean wait of the eight, in single searches", mean(waits) / one.seconds)

        write(folder / "arriving.jsonl", arriving).rename(up.catalog.settings.inbox / "arriving.jsonl")
        up.wait_for(lambda: up.airflow.unfinished_runs("process_documents"))
        during, asked = [], cycle(queries)
        while not during or up.airflow.unfinished_runs("process_documents"):
            during.append(search(next(asked)))
            time.sleep(1)
    print(f"\n{len(during)} searches while {len(arriving)} more documents are ingested")
    judge("the median, in single searches", median(during) / one.seconds, at_most=2)
    judge("the slowest, in single searches", max(during) / one.seconds)
