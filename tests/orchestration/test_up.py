import json
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest
from tests.airflow_home import PATIENCE

from sourcebook.catalog.reports import report_of_run
from sourcebook.orchestration.client import access_file, trigger_research
from sourcebook.orchestration.rights import NEEDS
from sourcebook.records.errors import TransientError
from sourcebook.records.reports import Request
from sourcebook.research.store import load_run

pytestmark = pytest.mark.airflow


def family(running):
    return psutil.Process(running.process.pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_only_open_port_is_the_api_on_loopback(running):
    ours = {process.pid for process in family(running)}
    ports = {f"http://{c.laddr.ip}:{c.laddr.port}" for c in psutil.net_connections() if c.pid in ours and not c.raddr}
    assert ports == {running.url}


def test_the_api_needs_a_login_and_only_the_owner_can_read_one(running):
    assert httpx.get(f"{running.url}/api/v2/dags", trust_env=False).status_code == 401
    secret = list((running.home / "airflow").glob("*.json"))
    assert access_file(running.catalog.settings) in secret
    assert {stat.S_IMODE(file.stat().st_mode) for file in secret} == {0o600}


def test_every_dag_is_switched_on_explained_and_safe_to_retry(running, api):
    http, folder = api(), Path(json.loads(running.cli("paths", "--json").stdout)["dags"])
    assert http.get("/importErrors").json()["import_errors"] == []
    assert http.get("/plugins/importErrors").json()["import_errors"] == []
    assert running.airflow.dags() == {file.stem for file in folder.glob("*.py")} == NEEDS.keys()
    for name in running.airflow.dags():
        dag = http.get(f"/dags/{name}/details").json()
        assert (dag["is_paused"], dag["catchup"], dag["default_args"]["retries"]) == (False, False, 2), name
        assert len(dag["doc_md"]) > 200, name


def test_questions_have_slots_that_no_other_task_can_take(api):
    http = api()
    pools = {pool["name"]: pool["slots"] for pool in http.get("/pools").json()["pools"]}
    assert pools["sourcebook_research"] >= 2
    for dag in http.get("/dags").json()["dags"]:
        used = {task["pool"] for task in http.get(f"/dags/{dag['dag_id']}/tasks").json()["tasks"]}
        assert used == {"sourcebook_research" if dag["dag_id"] in ("research", "review") else "default_pool"}


def test_a_second_up_on_the_home_is_refused_and_harms_nothing(running):
    assert "already running" in running.cli("up", "--port", 0, status=1).stderr
    assert running.airflow.is_healthy()


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use. Choose another with --port" in cli("up", "--port", port, status=1).stderr


def test_a_misspelt_setting_stops_the_start(cli, home):
    (home / "sourcebook.yaml").write_text("sorces: []\n")
    assert "Did you mean sources?" in cli("up", status=1).stderr


def test_a_killed_up_leaves_no_process_and_its_work_in_flight_ends_after_a_restart(running, api, shelve):
    shelve("mill", {"id": "mill", "text": "The Harrowden mill was built in 1802."})
    catalog, session = running.catalog, api("viewer")
    run_id = trigger_research(catalog, Request(question="When was the Harrowden mill built?", tags=("mill",)))
    running.wait_for(
        lambda: load_run(catalog, run_id).done and "running" in running.airflow.task_states("research", run_id),
        "a later stage to run",
    )
    processes = family(running)
    running.process.kill()
    try:
        deadline = time.monotonic() + PATIENCE
        while left := list(filter(is_alive, processes)):
            assert time.monotonic() < deadline, left
            time.sleep(0.2)
        assert len(processes) > 4 and load_run(catalog, run_id).report_id is None
        with pytest.raises(TransientError, match="sourcebook up"):
            running.airflow.dags()
    finally:
        running.start_again()
    assert running.finish("research", run_id) == "success"
    stages = [done.stage for done in load_run(catalog, run_id).done]
    assert (report_of_run(catalog, run_id).answer, len(stages)) == ("1802", len(set(stages)))
    assert session.get("/dags").status_code == 200


@pytest.mark.airflow
def test_requests_that_write_at_the_same_moment_all_succeed(running, api):
    http = api()

    def write(number):
        return http.post("/variables", json={"key": f"crowd{number}", "value": "1"}, timeout=30).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(write, range(60))) == {201}
