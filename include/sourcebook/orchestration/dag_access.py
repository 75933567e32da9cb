"""Holds Sourcebook's DAGs, in Airflow's own pages and API, to Sourcebook's roles as well as to Airflow's."""

from functools import cached_property
from typing import Any

from airflow.api_fastapi.auth.managers.base_auth_manager import BaseAuthManager
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity, DagDetails

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import find_person
from sourcebook.orchestration.logins import service_login
from sourcebook.orchestration.rights import NEEDS
from sourcebook.records.access import Person
from sourcebook.settings import load_settings


class HeldToRoles(BaseAuthManager[Any]):
    """Goes before an auth manager among a class's bases. Other DAGs are that manager's affair alone."""

    def is_authorized_dag(
        self, *, method: Any, user: Any, access_entity: DagAccessEntity | None = None, details: DagDetails | None = None
    ) -> bool:
        """A request that names no DAG is asked about again for each, or is held to `get_authorized_dag_ids`."""
        if not super().is_authorized_dag(method=method, user=user, access_entity=access_entity, details=details):  # type: ignore[safe-super]
            return False
        dag = details.id if details else None
        return dag not in NEEDS or _allows(self.person_behind(user), str(dag), method, access_entity)

    def get_authorized_dag_ids(self, *, user: Any, method: Any = "GET", **session: Any) -> set[str]:
        dags, person = super().get_authorized_dag_ids(user=user, method=method, **session), self.person_behind(user)
        return {dag for dag in dags if dag not in NEEDS or _allows(person, dag, method, None)}

    def person_behind(self, user: Any) -> Person | None:
        """None for the login that Sourcebook itself uses. Roles are read each time, so a change holds at once."""
        name = user.get_name()
        return None if name == service_login(self._people.settings)[0] else find_person(self._people, name)

    @cached_property
    def _people(self) -> Catalog:
        return Catalog(load_settings())


def _allows(person: Person | None, dag: str, method: str, part: DagAccessEntity | None) -> bool:
    if person is None:
        return True
    if method == "GET" or part == DagAccessEntity.HITL_DETAIL:  # The review's task checks who has answered.
        return person.may("read")
    if part == DagAccessEntity.XCOM:  # The next task would take it for the audited report, or for someone's decision.
        return False
    # Airflow does not say whose run is to be cleared, marked or deleted, and a question is its asker's.
    is_anothers = dag == "research" and (method, part) != ("POST", DagAccessEntity.RUN)
    return person.may(NEEDS[dag]) and (person.may("operate") or not is_anothers)
