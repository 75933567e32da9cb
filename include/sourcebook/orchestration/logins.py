"""Who can log in to the Airflow that `sourcebook up` runs, or the cluster's. The catalog says what they may do."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

from pydantic import TypeAdapter

from sourcebook.orchestration.client import Access, access_file
from sourcebook.orchestration.paths import airflow_folder, write_private
from sourcebook.records.base import Record
from sourcebook.records.errors import NotFoundError, SourcebookError, UsageError
from sourcebook.settings import Settings
from sourcebook.settings.keycloak import AirflowRole

FIRST = "admin"
SERVICE = "sourcebook"
"""The login with which the CLI and the workbench call Airflow."""


class Login(Record):
    role: AirflowRole
    password: str


_LOGINS = TypeAdapter(dict[str, Login])


def logins(settings: Settings) -> dict[str, Login]:
    """The first call on a home makes the two built-in logins."""
    file = _file(settings)
    if not file.exists():
        _store(settings, {FIRST: _new("admin"), SERVICE: _new("user")})
    return _LOGINS.validate_json(file.read_bytes())


def find_login(settings: Settings, name: str) -> Login:
    if login := logins(settings).get(name):
        return login
    raise NotFoundError(f"No login is named {name!r}. `sourcebook logins list` shows them.")


def service_login(settings: Settings) -> tuple[str, str]:
    """The name and password with which Sourcebook calls Airflow. `up` writes its access file only once it is ready."""
    if not access_file(settings).exists():
        return SERVICE, logins(settings)[SERVICE].password
    access = Access.model_validate_json(access_file(settings).read_bytes())
    return access.username, access.password


def refuse_under_keycloak(settings: Settings) -> None:
    """For a change to a person, which Keycloak's groups would undo within a minute."""
    if settings.keycloak:
        raise UsageError("Logins, groups and roles come from Keycloak. Change them there, or in `keycloak.roles`.")


def add_login(settings: Settings, name: str, role: AirflowRole) -> Login:
    """For a name that exists, this sets the role and a new password."""
    refuse_under_keycloak(settings)
    if not re.fullmatch(r"\w[\w.@+-]{0,63}", name):
        raise UsageError(f"{name!r} cannot be a login. Use up to 64 letters, digits and the signs . @ + - _")
    if name == SERVICE:
        raise UsageError(f"{SERVICE!r} is the login that Sourcebook itself uses; choose another name.")
    login = _new(role)
    _store(settings, {**logins(settings), name: login})
    return login


def remove_login(settings: Settings, name: str) -> None:
    refuse_under_keycloak(settings)
    if name in (FIRST, SERVICE):
        raise UsageError(f"The login {name!r} is built in.")
    find_login(settings, name)
    _store(settings, {other: login for other, login in logins(settings).items() if other != name})


def give_login(settings: Settings, name: str) -> str | None:
    """Returns the password of a new login. None: they have one, or this Airflow takes its logins from elsewhere."""
    if os.environ.get("AIRFLOW__CORE__AUTH_MANAGER", "").endswith(".FabAuthManager"):
        password = _new("viewer").password
        return password if create_fab_user(name, "Viewer", password) else None
    if not _is_run_by_up(settings) or name in logins(settings):
        return None
    return add_login(settings, name, "viewer").password


def take_login(settings: Settings, name: str) -> None:
    """Only under `sourcebook up`: in any other Airflow, the login may serve other work."""
    if _is_run_by_up(settings) and name in logins(settings).keys() - {FIRST, SERVICE}:
        remove_login(settings, name)


def create_fab_user(name: str, role: str, password: str) -> bool:
    """Returns whether it is new. One that exists stays as it is."""
    fields = {"username": name, "firstname": name, "lastname": "-", "email": f"{name}@localhost", "role": role}
    options = (f"--{option}={value}" for option, value in {**fields, "password": password}.items())
    done = subprocess.run(
        [sys.executable, "-m", "airflow", "users", "create", *options], capture_output=True, text=True
    )
    if done.returncode:  # The message leaves out the command, which holds a password.
        raise SourcebookError(f"`airflow users create` failed: {done.stderr.strip()[-300:]}")
    return "already exist" not in done.stdout


def _is_run_by_up(settings: Settings) -> bool:
    return _file(settings).exists() or not access_file(settings).exists()


def _file(settings: Settings) -> Path:
    return airflow_folder(settings) / "logins.json"


def _new(role: AirflowRole) -> Login:
    return Login(role=role, password=secrets.token_hex(12))


def _store(settings: Settings, known: dict[str, Login]) -> None:
    write_private(_file(settings), _LOGINS.dump_json(known, indent=2).decode())
