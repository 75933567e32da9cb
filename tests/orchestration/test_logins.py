import json
from pathlib import Path

import pytest

from sourcebook.catalog.access import set_roles
from sourcebook.catalog.audit_log import list_changes
from sourcebook.orchestration.client import access_file
from sourcebook.orchestration.configuration import environment
from sourcebook.orchestration.logins import add_login
from sourcebook.orchestration.paths import write_private
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.research.store import load_run
from sourcebook.settings import load_settings


@pytest.fixture
def settings(home):
    return load_settings(home)


def test_a_new_login_reaches_airflow_as_a_viewer(cli, settings):
    password = cli("logins", "add", "王.lei@example.org").stdout.strip()
    variables = environment(settings, 8080)
    assert "王.lei@example.org:viewer" in variables["AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS"].split(",")
    passwords = json.loads(Path(variables["AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE"]).read_text())
    assert passwords["王.lei@example.org"] == password


@pytest.mark.parametrize("name", ["", "a:admin", "a,b", "a b", "$HOME", "sourcebook"])
def test_a_name_that_airflow_would_misread_is_refused(settings, name):
    with pytest.raises(UsageError):
        add_login(settings, name, "viewer")


def test_a_home_on_another_airflow_gets_roles_but_no_login_of_its_own(cli, settings):
    write_private(access_file(settings), "{}")
    assert cli("people", "add", "guest", "--role", "viewer").stdout == "guest: viewer\n"
    assert list(access_file(settings).parent.iterdir()) == [access_file(settings)]


@pytest.mark.airflow
def test_a_colleague_gets_in_at_once_and_is_out_at_once_while_others_stay(running, api):
    staying = api("viewer")
    password = running.cli("people", "add", "guest", "--role", "analyst").stdout.split()[-1]
    guest, me = api("guest"), f"{running.url}/sourcebook/api/me"
    assert (password, guest.get(me).json()["roles"]) == (running.password("guest"), ["analyst"])
    running.cli("people", "remove", "guest")
    assert [http.get("/dags").status_code for http in (guest, staying)] == [403, 200]
    assert guest.post(f"{running.url}/auth/token", json={"username": "guest", "password": password}).status_code == 401


@pytest.mark.airflow
def test_a_run_that_someone_triggers_in_airflow_needs_their_role_when_it_starts_and_when_it_works(running, api):
    def trigger(login, dag, **conf):
        return api(login).post(f"/dags/{dag}/dagRuns", json={"logical_date": None, "conf": conf})

    refused = (("curator", "research"), ("analyst", "rebuild_index"), ("stranger", "crawl_sources"))
    assert {trigger(*each).status_code for each in refused} == {403}
    assert running.finish("crawl_sources", trigger("curator", "crawl_sources").json()["dag_run_id"]) == "success"

    api().patch("/dags/research", json={"is_paused": True}).raise_for_status()
    try:
        asked = trigger("analyst", "research", question="Who may ask?").json()["dag_run_id"]
        set_roles(running.catalog, "analyst", ["viewer"])
        running.airflow.unpause("research")
        assert running.finish("research", asked) == "failed"
    finally:
        running.airflow.unpause("research")
        set_roles(running.catalog, "analyst", ["analyst"])
    with pytest.raises(NotFoundError):
        load_run(running.catalog, asked)
    logged = {(e.who, e.details["dag"]) for e in list_changes(running.catalog)[0] if e.action == "run refused"}
    assert logged == {("analyst", "research")}


def test_variables_can_tune_airflow_but_not_open_it(settings, monkeypatch):
    monkeypatch.setenv("AIRFLOW__API__HOST", "0.0.0.0")
    monkeypatch.setenv("AIRFLOW__SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME", "1")
    variables = environment(settings, 8080)
    assert variables["AIRFLOW__API__HOST"] == "127.0.0.1"
    assert variables["AIRFLOW__SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME"] == "1"
