"""Who may do and read what, as the record of purges keeps it, so that a restore gives back nothing that was withdrawn.

Roles, groups and logins that were given after the backup are not in a restore.
"""

import json
import secrets
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import remove_person, set_groups, set_roles
from sourcebook.catalog.restrictions import keep_local, list_restrictions, restrict
from sourcebook.catalog.tables.access import people
from sourcebook.records.access import Person, TagStanding
from sourcebook.records.base import Record, derive_id, now

LOGINS = "airflow/logins.json"


class Access(Record):
    at: datetime
    people: dict[str, Person]
    restrictions: dict[str, TagStanding]
    logins: dict[str, str]
    """A digest of each one's role and password, which is random."""
    removed: dict[str, datetime]
    """When each name last lost its holder."""


def present_access(catalog: Catalog, removed: Iterable[str] = ()) -> Access:
    at = now()
    with catalog.read() as connection:
        everyone = {row.name: Person.model_validate(row._asdict()) for row in connection.execute(select(people))}
    return Access(
        at=at,
        people=everyone,
        restrictions={rule.tag: rule for rule in list_restrictions(catalog)},
        logins={name: _digest(login) for name, login in _logins(catalog.settings.home / LOGINS).items()},
        removed=dict.fromkeys(removed, at),
    )


def latest_access(known: Iterable[Access]) -> Access | None:
    if not (in_order := sorted(known, key=lambda access: access.at)):
        return None
    return in_order[-1].but(removed={name: at for access in in_order for name, at in access.removed.items()})


def narrow(restored: Catalog, later: Access | None, moment: datetime) -> list[str]:
    """In a backup of that moment which is unpacked as a home. Returns what the operator must be told."""
    saved, said = present_access(restored), list[str]()
    if later and later.at > moment:
        said += _narrow_people(restored, saved, later, moment)
        said += _narrow_tags(restored, saved, later)
        said += _narrow_logins(restored.settings.home / LOGINS, later)
        said = [f"Withdrawn after the backup, and so here too: {each}" for each in said]
    if saved.people or saved.logins or saved.restrictions or said:
        known = max(later.at, moment) if later else moment
        said.append(
            f"Changes to roles, logins and restrictions are known up to {known:%Y-%m-%d %H:%M} UTC, and the tags of "
            f"documents and sources up to {moment:%Y-%m-%d %H:%M} UTC. Make later ones again before `sourcebook up`."
        )
    return said


def _narrow_people(restored: Catalog, saved: Access, later: Access, moment: datetime) -> Iterator[str]:
    for name, person in saved.people.items():
        since = later.people.get(name, person)
        if later.removed.get(name, moment) > moment:
            remove_person(restored, name)
            yield f"the roles, groups and drafts of {name}"
        elif lost := {*person.roles} - {*since.roles} | {*person.groups} - {*since.groups}:
            set_roles(restored, name, {*person.roles} & {*since.roles})
            set_groups(restored, name, {*person.groups} & {*since.groups})
            yield f"{', '.join(sorted(lost))} from {name}"


def _narrow_tags(restored: Catalog, saved: Access, later: Access) -> Iterator[str]:
    for tag, rule in later.restrictions.items():
        was = saved.restrictions.get(tag, rule.but(people=(), groups=(), local=False))
        kept_all = was.is_restricted and {*was.people} <= {*rule.people} and {*was.groups} <= {*rule.groups}
        if rule.is_restricted and not kept_all:
            restrict(restored, tag, rule.people, rule.groups)  # Whole: a rule that is left with no name is open to all.
            yield f"the tag {tag} from all but {', '.join((*rule.people, *rule.groups))}"
        if rule.local and not was.local:
            keep_local(restored, tag)
            yield f"the tag {tag} from hosted models"


def _narrow_logins(file: Path, later: Access) -> Iterator[str]:
    if not (later.logins and (logins := _logins(file))):
        return
    for name, login in list(logins.items()):
        if name not in later.logins:
            del logins[name]
            yield f"the login {name}"
        elif _digest(login) != later.logins[name]:
            login["password"] = secrets.token_hex(12)
            yield f"the old password of {name}. `sourcebook logins password {name}` prints a new one."
    file.write_text(json.dumps(logins, indent=2), encoding="utf-8")


def _logins(file: Path) -> dict[str, dict[str, str]]:
    return json.loads(file.read_bytes()) if file.exists() else {}


def _digest(login: dict[str, str]) -> str:
    return derive_id(login["role"], login["password"])
