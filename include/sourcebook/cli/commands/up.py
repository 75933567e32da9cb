"""Commands that run Airflow on this machine, and say who can log in to it."""

import signal
from contextlib import suppress
from typing import Annotated, Literal

import typer

from sourcebook.cli.terminal import open_catalog, say, warn

app = typer.Typer()
logins_app = typer.Typer(help="Who can log in to `sourcebook up`.", no_args_is_help=True)
app.add_typer(logins_app, name="logins")

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@app.command()
def up(port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes any free one.")] = 8080) -> None:
    """Run Airflow with Sourcebook's DAGs and workbench, on loopback, until interrupted."""
    from sourcebook.catalog.access import admit_first_person
    from sourcebook.orchestration.logins import FIRST
    from sourcebook.orchestration.server import running

    catalog = open_catalog()
    settings = catalog.settings
    admit_first_person(catalog, FIRST)
    for number in _STOP_SIGNALS:
        signal.signal(number, _stop)
    warn("Starting Airflow...")
    with suppress(KeyboardInterrupt), running(settings, port) as server:
        say(f"Ready: the workbench is at {server.url}/sourcebook/ and Airflow at {server.url}/")
        own = f"as {FIRST}; `sourcebook logins password {FIRST}` prints the password"
        say(f"Log in {'through Keycloak' if settings.keycloak else own}.")
        say(f"Files put into {settings.inbox} are ingested. Ctrl+C stops.")
        server.watch()


def _stop(*_: object) -> None:
    for number in _STOP_SIGNALS:  # A second Ctrl+C must not cut the clearing up short.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


@logins_app.command("add")
def add(
    name: str,
    role: Annotated[
        Literal["viewer", "user", "op", "admin"],
        typer.Option("--airflow-role", help="What they may do in Airflow's own pages."),
    ] = "viewer",
) -> None:
    """Make a login, or give one a new password, and print the password."""
    from sourcebook.orchestration.logins import add_login
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    say(add_login(catalog.settings, name, role).password)
    keep_record(catalog)
    warn("In the workbench, a login also needs a role: `sourcebook people add`.")


@logins_app.command("remove")
def remove(name: str) -> None:
    """Remove a login."""
    from sourcebook.orchestration.logins import remove_login
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    remove_login(catalog.settings, name)
    keep_record(catalog)


@logins_app.command("list")
def list_logins() -> None:
    """List the logins, with their roles in Airflow."""
    from sourcebook.orchestration.logins import logins

    for name, login in logins(open_catalog().settings).items():
        say(f"{name}\t{login.role}")


@logins_app.command("password")
def password(name: str) -> None:
    """Print a login's password."""
    from sourcebook.orchestration.logins import find_login

    say(find_login(open_catalog().settings, name).password)
