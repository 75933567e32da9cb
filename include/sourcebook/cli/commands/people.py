"""Commands for roles and the audit log."""

from typing import Annotated, cast

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, say, warn
from sourcebook.records.access import ALLOWED, Person, Role
from sourcebook.records.errors import NotFoundError, UsageError

app = typer.Typer()
people = typer.Typer(help="Say what each Airflow login may do in Sourcebook.", no_args_is_help=True)
app.add_typer(people, name="people")

Name = Annotated[str, typer.Argument(help="The name that they log in to Airflow with.")]


@people.command()
def add(name: Name, roles: Annotated[list[str], typer.Option("--role", help=f"{', '.join(ALLOWED)}; repeat.")]) -> None:
    """Give a person these roles, in place of any that they had, and a login if they have none. It holds at once."""
    from sourcebook.catalog.access import set_roles
    from sourcebook.orchestration.logins import give_login, refuse_under_keycloak
    from sourcebook.quality.purge_record import keep_record

    if unknown := set(roles) - set(ALLOWED):
        raise UsageError(f"{min(unknown)!r} is no role. The roles are {', '.join(ALLOWED)}.")
    catalog = open_catalog()
    refuse_under_keycloak(catalog.settings)
    set_roles(catalog, name, cast(list[Role], roles))
    say(f"{name}: {', '.join(sorted(set(roles)))}")
    try:
        if password := give_login(catalog.settings, name):
            say(f"Their password: {password}")
    except UsageError as error:  # Single sign-on may well know them by that name.
        warn(f"No login was made. {error}")
    keep_record(catalog)


@people.command()
def remove(name: Name) -> None:
    """Take away a person's roles, groups and drafts, and their login to `sourcebook up`, at once."""
    from sourcebook.catalog.access import find_person, remove_person
    from sourcebook.catalog.restrictions import list_restrictions
    from sourcebook.orchestration.logins import refuse_under_keycloak, take_login
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    refuse_under_keycloak(catalog.settings)
    if not find_person(catalog, name).roles:
        raise NotFoundError(f"{name!r} has no role. `sourcebook people list` shows who has.")
    remove_person(catalog, name)
    take_login(catalog.settings, name)
    keep_record(catalog, removed=[name])
    say(f"{name} may no longer use Sourcebook.")
    # Not taken off here: a tag that names nobody is open to all.
    if tags := [rule.tag for rule in list_restrictions(catalog) if name in rule.people]:
        warn(f"Whoever gets the name {name} next may read these tags, until you restrict them anew: {', '.join(tags)}")


@people.command()
def groups(
    name: Name, names: Annotated[list[str] | None, typer.Argument(metavar="[GROUP]...", help="None: no group.")] = None
) -> None:
    """Put a person into these groups, in place of any that they had. Restricted tags name groups."""
    from sourcebook.catalog.access import find_person, set_groups
    from sourcebook.orchestration.logins import refuse_under_keycloak
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    refuse_under_keycloak(catalog.settings)
    if not find_person(catalog, name).roles:
        raise NotFoundError(f"{name!r} has no role. `sourcebook people list` shows who has.")
    set_groups(catalog, name, filter(None, map(str.strip, names or ())))
    keep_record(catalog)
    say(_line(find_person(catalog, name)))


def _line(person: Person) -> str:
    return f"{person.name}: {', '.join(person.roles)}" + f" (in {', '.join(person.groups)})" * bool(person.groups)


@people.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show who has which roles."""
    from sourcebook.catalog.access import list_people

    everyone = list_people(open_catalog())
    if as_json:
        emit(everyone)
    else:
        say("\n".join(map(_line, everyone)) or "Nobody has a role yet.")


@app.command("audit-log")
def audit_log(limit: Annotated[int, typer.Option("-n", min=1, help="How many.")] = 50, as_json: AsJson = False) -> None:
    """Show the latest changes, with who made them and when."""
    from sourcebook.catalog.audit_log import list_changes
    from sourcebook.web.audit import details

    catalog = open_catalog()
    entries, _ = list_changes(catalog, limit=limit)
    if as_json:
        emit(entries)
        return
    for entry in entries:
        said = "; ".join(f"{each.name}: {each.text or 'cleared'}" for each in details(catalog, entry.details))
        say(f"{entry.at:%Y-%m-%d %H:%M:%S} UTC  {entry.who}  {entry.action}  {' '.join(said.split())}")
