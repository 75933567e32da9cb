"""A run does its work only for someone who could start it in the workbench, whichever auth manager let it begin."""

from contextlib import suppress

from airflow.sdk import Context

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import may
from sourcebook.catalog.audit_log import log_change
from sourcebook.orchestration.client import connect
from sourcebook.orchestration.logins import SERVICE
from sourcebook.records.access import Action, role_for
from sourcebook.records.errors import SourcebookError

NEEDS: dict[str, Action] = {
    "research": "ask",
    "review": "review",
    "crawl_sources": "curate",
    "process_documents": "curate",
    "rebuild_index": "curate",
    **dict.fromkeys(("check_index", "learn", "sync_notion", "sync_jira"), "operate"),
}
_FROM_A_SHELL = ("cli", "test")  # Whoever has the server's shell could give themselves any role.


def require_right(catalog: Catalog, context: Context) -> None:
    """Every task calls it, since any one before it can be marked as a success."""
    run = context["dag_run"]
    person, action = run.triggering_user_name, NEEDS.get(run.dag_id, "operate")
    if person is None or person == SERVICE or may(catalog, person, action):
        return
    with suppress(SourcebookError):
        airflow = connect(catalog.settings)
        if person == airflow.login or airflow.triggered_by(run.dag_id, run.run_id) in _FROM_A_SHELL:
            return
    log_change(catalog, person, "run refused", {"dag": run.dag_id, "task": context["ti"].task_id})
    role = role_for(action)
    raise SourcebookError(
        f"{person} lacks Sourcebook's {role} role, so this run does nothing. "
        f"To grant the role: sourcebook people add {person} --role {role}"
    )
