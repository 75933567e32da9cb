"""One real `sourcebook up`, shared by every test that needs a scheduler. Each test tags its own documents."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import admit_first_person, set_roles
from sourcebook.orchestration.client import connect
from sourcebook.orchestration.logins import FIRST, add_login, find_login
from sourcebook.settings import FILE_NAME, load_settings

SOURCEBOOK = Path(sys.executable).with_name("sourcebook")
ROLES = ("viewer", "analyst", "curator", "engineer")
PATIENCE = 300
_SHARED = ExitStack()


@dataclass
class Running:
    """Its logins are admin, one named for each of ROLES, and stranger, whom Sourcebook does not list."""

    home: Path
    url: str
    process: subprocess.Popen

    @property
    def catalog(self):
        return Catalog(load_settings(self.home))

    @property
    def airflow(self):
        return connect(load_settings(self.home))

    def password(self, login=FIRST):
        return find_login(load_settings(self.home), login).password

    def cli(self, *words, status=0):
        command = [SOURCEBOOK, *map(str, words)]
        done = subprocess.run(command, env=environment(self.home), capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done

    @contextmanager
    def settings(self, **values):
        """Adds these to sourcebook.yaml for the length of the block."""
        file = self.home / FILE_NAME
        before = file.read_text() if file.exists() else ""
        _replace(file, yaml.safe_dump({**(yaml.safe_load(before) or {}), **values}))
        try:
            yield
        finally:
            _replace(file, before)

    def wait_for(self, condition, what="the condition"):
        """Returns the first true value that `condition` gives."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.process.poll() is None, "sourcebook up has stopped"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}; see {self.home / 'airflow'}"
            time.sleep(0.5)
        return value

    def finish(self, dag, run_id):
        """Waits for a DAG run to end, and returns its state."""
        airflow = self.airflow
        self.wait_for(lambda: airflow.run_state(dag, run_id) in ("success", "failed"), f"{dag} to end")
        return airflow.run_state(dag, run_id)

    def start_again(self):
        """After it has been stopped or killed, on the same port."""
        self.process = _SHARED.enter_context(started(self.home, self.url.rpartition(":")[2])).process

    def log_in(self, page, login=FIRST):
        """Fills in Airflow's login form on a Playwright page."""
        page.goto(f"{self.url}/auth/login")
        page.fill("input[name=username]", login)
        page.fill("input[name=password]", self.password(login))
        page.click("button[type=submit]")
        page.wait_for_url(lambda url: "/auth/" not in url)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(home):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SOURCEBOOK_")}
    return {**inherited, "SOURCEBOOK_HOME": str(home)}


@contextmanager
def started(home, port=None):
    port = port or free_port()
    command = [SOURCEBOOK, "up", "--port", str(port)]
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline().startswith("Ready")
            yield Running(home, f"http://127.0.0.1:{port}", process)
        finally:
            process.terminate()
            process.communicate()


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("running")
    catalog = Catalog(load_settings(home))
    admit_first_person(catalog, FIRST)
    add_login(catalog.settings, "stranger", "user")
    for role in ROLES:
        add_login(catalog.settings, role, "user")
        set_roles(catalog, role, [role])
    with _SHARED:
        yield _SHARED.enter_context(started(home))


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item):
    """Stops it after its last test: an idle scheduler would take CPU from the rest."""
    if [item] == [each for each in item.session.items if "running" in each.fixturenames][-1:]:
        _SHARED.close()


def _replace(file, text):
    file.with_suffix(".partial").write_text(text)
    file.with_suffix(".partial").replace(file)
