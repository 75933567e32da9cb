"""The review DAG's tasks: wait for a person, then take their decision if it is theirs to make."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import Context
from airflow.sdk.exceptions import AirflowSkipException

from sourcebook.catalog import Catalog
from sourcebook.catalog.access import may
from sourcebook.catalog.audit_log import log_change
from sourcebook.orchestration.client import connect
from sourcebook.orchestration.reviews import ALL_STAND, ask_for_review, describe, options
from sourcebook.orchestration.tasks import task_catalog
from sourcebook.records.errors import SourcebookError
from sourcebook.records.reports import Report
from sourcebook.reports.review import decide, load_review


class WaitForAnalyst(HITLOperator):
    """Offers the sides of the run's conflict. They are read when the task runs, since options are not templated."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(subject="Which side is right?", options=[ALL_STAND], **kwargs)

    def execute(self, context: Context) -> Any:
        self._read_conflict(context)
        # A new try would erase the answer and ask again. Airflow 3.3 starts one by itself when the answer comes before
        # its scheduler has seen the task pause (apache/airflow#72716).
        if context["ti"].try_number > 1:
            with task_catalog() as catalog, suppress(SourcebookError):
                given = connect(catalog.settings).given_answer(self.dag_id, context["run_id"], self.task_id)
                if given and set(given["chosen_options"]) <= set(self.options):
                    return self.execute_complete(context, given)
        return super().execute(context)

    def execute_complete(self, context: Context, event: dict[str, Any]) -> Any:
        if event.get("error_type") == "timeout":
            raise AirflowSkipException("Nobody decided in time. The conflict stays open.")
        self._read_conflict(context)
        return super().execute_complete(context, event)

    def _read_conflict(self, context: Context) -> None:
        with task_catalog() as catalog:
            review = load_review(catalog, conflict_of(context))
            if review.closed_at:
                raise AirflowSkipException("This conflict has been closed elsewhere.")
            self.subject, self.body = review.question, describe(review)
            self.options = list(options(review.conflict))


def conflict_of(context: Context) -> str:
    return (context["dag_run"].conf or {}).get("conflict", "")


def take_decision(catalog: Catalog, run_id: str, conflict_id: str, response: Mapping[str, Any]) -> Report:
    """Publishes the revision. Airflow lets anyone answer who may edit a DAG, so the role is checked here."""
    review, person = load_review(catalog, conflict_id), response["responded_by_user"]["name"]
    if not may(catalog, person, "review"):
        log_change(catalog, person, "decision refused", {"conflict": conflict_id})
        ask_for_review(catalog, review, occasion=run_id)
        raise SourcebookError(
            f"{person} lacks Sourcebook's analyst role, so the conflict stays open and a new run waits for it. "
            f"To grant the role: sourcebook people add {person} --role analyst"
        )
    evidence = options(review.conflict)[response["chosen_options"][0]]
    report = decide(catalog, conflict_id, evidence, person, response["params_input"].get("note") or "")
    log_change(catalog, person, "decide conflict", {"conflict": conflict_id, "evidence": evidence})
    return report
