"""People and their roles. Airflow says who someone is; this says what they may do. The unlisted may do nothing."""

from collections.abc import Iterable

from sqlalchemy import insert, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.access import people, private_runs
from sourcebook.records.access import ALLOWED, Action, Person, Role


def find_person(catalog: Catalog, name: str) -> Person:
    with catalog.read() as connection:
        row = connection.execute(select(people).where(people.c.name == name)).first()
    return Person(name=name, roles=row.roles, groups=row.groups) if row else Person(name=name)


def may(catalog: Catalog, user: str, action: Action) -> bool:
    return find_person(catalog, user).may(action)


def list_people(catalog: Catalog) -> list[Person]:
    with catalog.read() as connection:
        rows = connection.execute(select(people).order_by(people.c.name))
        return [Person(name=row.name, roles=row.roles, groups=row.groups) for row in rows if row.roles]


def set_roles(catalog: Catalog, name: str, roles: Iterable[Role]) -> None:
    with catalog.write() as connection:
        upsert(connection, people, [{"name": name, "roles": sorted(set(roles))}])


def set_groups(catalog: Catalog, name: str, groups: Iterable[str]) -> None:
    """In place of any that they had. A group gives no role; restricted tags name groups."""
    with catalog.write() as connection:
        upsert(connection, people, [{"name": name, "roles": []}], keep=True)
        connection.execute(update(people).where(people.c.name == name).values(groups=sorted(set(groups))))


@upkeep()
def remove_person(catalog: Catalog, name: str) -> None:
    """Whoever is given the name later has neither their groups nor their drafts."""
    with catalog.write() as connection:
        connection.execute(update(people).filter_by(name=name).values(roles=[], groups=[]))
        connection.execute(update(private_runs).filter_by(author=name).values(author=f"{name} (removed)"))


def admit_first_person(catalog: Catalog, name: str) -> None:
    """Gives every role to a home's first login, unless its roles were ever set or taken away."""
    with catalog.write() as connection:
        if connection.execute(select(people).where(people.c.name == name)).first():
            return
        connection.execute(insert(people).values(name=name, roles=sorted(ALLOWED)))
    log_change(catalog, "sourcebook", "admit first person", {"name": name})
