"""The process that `sourcebook up` starts. It imports Airflow once and forks each component from that.

It ends, with all its descendants, when a component does, or when its standard input closes because `up` was killed.
"""

import importlib
import multiprocessing
import os
import sys
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from airflow import __version__ as airflow_version
from airflow.__main__ import main as airflow_main

from sourcebook.orchestration import upkeep
from sourcebook.orchestration.configuration import OTHER_SLOTS, research_slots
from sourcebook.orchestration.pools import set_pools
from sourcebook.orchestration.preload import preload
from sourcebook.orchestration.processes import end_session

# Each task is a fork of the scheduler, so what is imported here costs a task nothing. ONNX Runtime stays out:
# importing it starts a thread, which a fork would not inherit.
_IMPORTED_ONCE = (
    "airflow.dag_processing.dagbag",
    "airflow.providers.standard.decorators.python",
    "airflow.sdk.execution_time.task_runner",
    "sourcebook.ingest.pipeline",
    "sourcebook.orchestration.stages",
    *(f"sourcebook.research.{stage}" for stage in ("plan", "retrieve", "read", "judge", "write", "audit")),
)
_FORK = multiprocessing.get_context("fork")


def main() -> None:
    for module in _IMPORTED_ONCE:
        importlib.import_module(module)
    _migrate()
    set_pools(research_slots(), OTHER_SLOTS)
    components = [_start("api-server"), _start("dag-processor"), _start("triggerer", "--skip-serve-logs")]
    components.append(_FORK.Process(target=upkeep.main, kwargs={"trimming": True}, name="upkeep"))
    components[-1].start()
    preload()  # While the API server starts.

    def ended(within: float | None) -> bool:
        return bool(wait([sys.stdin.fileno(), *(component.sentinel for component in components)], within))

    while not ended(within=0.2):
        if _tasks_api_answers():  # A task that started sooner would lose one of its tries.
            components.append(_start("scheduler", "--skip-serve-logs"))
            ended(within=None)
    for component in components:
        if not component.is_alive():
            print(f"Airflow's {component.name} stopped with status {component.exitcode}.", flush=True)
    end_session(os.getpid())


def _migrate() -> None:
    marker = Path(os.environ["AIRFLOW_HOME"], "migrated")
    if not (marker.with_name("airflow.db").exists() and marker.exists() and marker.read_text() == airflow_version):
        migration = _start("db", "migrate")
        migration.join()
        if migration.exitcode:
            sys.exit("Airflow's database could not be set up.")
        marker.write_text(airflow_version)


def _tasks_api_answers() -> bool:
    """Its first answer takes seconds, in which it builds its routes."""
    url = os.environ["AIRFLOW__CORE__EXECUTION_API_SERVER_URL"] + "health"
    try:
        build_opener(ProxyHandler({})).open(url, timeout=5).close()
    except OSError:
        return False
    return True


def _start(*words: str) -> multiprocessing.process.BaseProcess:
    def run() -> None:
        multiprocessing.current_process().name = "MainProcess"  # Under any other name, the scheduler ignores signals.
        if words[0] == "scheduler":
            os.register_at_fork(after_in_child=partial(_mute_worker, os.getpid()))
        sys.argv = ["airflow", *words]
        airflow_main()

    process = _FORK.Process(target=run, name=words[0])
    process.start()
    return process


def _mute_worker(scheduler: int) -> None:
    """LocalExecutor's workers echo each task's log, quotes included, to where `purge` would not find it."""
    if os.getppid() == scheduler:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
