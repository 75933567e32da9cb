"""How long writers on PostgreSQL wait for each other: each in its lane, and all behind one lock.

Two workers ingest half of the records each, without embedding them, while a question stores its steps.
"""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import fmean, median

from benchmarks.ingestion import emptied, write
from benchmarks.timing import judge
from sqlalchemy import create_engine, event
from tests.catalog.postgres import postgres, programs

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.crawl.sources import source_for_target
from sourcebook.graph.sync import graph_pending
from sourcebook.index.sync import index_pending
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.versions import store_pending
from sourcebook.provenance.rating import rate_pending
from sourcebook.records.access import OWNER
from sourcebook.settings import Settings

WORKERS, MOST_RECORDS = 2, 2000
BETWEEN_STEPS = 0.1  # Seconds.


@contextmanager
def timing_waits(settings: Settings, one_lock: bool) -> Iterator[tuple[Catalog, list[float]]]:
    catalog, waits, began = Catalog(settings, OWNER), [], {}
    if one_lock:
        catalog.write_beside = lambda lane=None: catalog.write()

    @event.listens_for(catalog.engine, "before_cursor_execute")
    def start(connection, *_):
        began[connection] = time.perf_counter()

    @event.listens_for(catalog.engine, "after_cursor_execute")
    def end(connection, _, statement, *__):
        seconds = time.perf_counter() - began.pop(connection)
        waits.extend([seconds] * ("pg_advisory" in statement))

    yield catalog, waits
    catalog.engine.dispose()


def work(settings: Settings, one_lock: bool, file: Path) -> float:
    with timing_waits(settings, one_lock) as (catalog, waits):
        refresh(catalog, source_for_target(catalog, str(file)))
        for stage in (parse_pending, store_pending, rate_pending, index_pending, graph_pending):
            stage(catalog)
    return sum(waits)


def measure(settings: Settings, one_lock: bool, files: list[Path]) -> tuple[float, float, float]:
    """The seconds of the whole ingest, of the workers' waiting, and of storing a step on average."""
    steps = []
    with timing_waits(settings, one_lock) as (catalog, _), multiprocessing.get_context("spawn").Pool(WORKERS) as pool:
        began, working = time.perf_counter(), pool.starmap_async(work, [(settings, one_lock, file) for file in files])
        while not working.ready():
            start = time.perf_counter()
            with alone(catalog, "research", "step"), catalog.write_beside("research"):
                pass
            steps.append(time.perf_counter() - start)
            working.wait(BETWEEN_STEPS)
        return time.perf_counter() - began, sum(working.get()), fmean(steps)


def compare(records: list[dict], folder: Path, repeats: int) -> None:
    if not programs():
        print("\nWriters on PostgreSQL: left out, since its server programs are not installed")
        return
    records = records[:MOST_RECORDS]
    files = [write(folder / f"half {n}.jsonl", records[n::WORKERS]) for n in range(WORKERS)]
    with postgres() as port:
        server, numbers = f"postgresql+psycopg://sourcebook@127.0.0.1:{port}", count()

        def fresh() -> Settings:
            engine, name = create_engine(f"{server}/postgres", isolation_level="AUTOCOMMIT"), f"run{next(numbers)}"
            with engine.connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name}")
            engine.dispose()
            return Settings(home=emptied(folder / "writers"), catalog_url=f"{server}/{name}", graph={"ner": False})

        rounds = [[measure(fresh(), one_lock, files) for one_lock in (False, True)] for _ in range(repeats)]
    lanes, lock = ([median(values) for values in zip(*side, strict=True)] for side in zip(*rounds, strict=True))
    print(f"\n{WORKERS} workers and a question on PostgreSQL, {len(records):,} documents, n={repeats}")
    for name, (whole, waited, step) in (("In lanes", lanes), ("Behind one lock", lock)):
        print(f"  {name:18}ingest {whole:.1f} s, workers waited {waited:.2f} s, a question's step {1000 * step:.0f} ms")
    judge("times the ingest's time", lanes[0] / lock[0])
    judge("times the workers' waiting", lanes[1] / lock[1])
    judge("times the time to store a question's step", lanes[2] / lock[2])
