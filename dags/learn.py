"""
### Learn

- **follow_changes** runs after documents were processed, and hourly. It asks the standing questions that a change
  bears on, notifies of a new answer, and flags reports whose evidence changed.
- **take_stock** runs hourly. It draws lessons from every 20 runs of a kind, ends old staleness flags, and sends the
  weekly digest if `learning.digest` is on.
- **trial** asks trap questions and the saved cases weekly, or when its Param is set. A drop raises an alert.

Ratings and corrections act at once, and need no run. The workbench's Learning page shows all that was learned.
"""

from airflow.sdk import AssetOrTimeSchedule, CronTriggerTimetable, Param, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException

from sourcebook.orchestration.tasks import DAG_DEFAULTS, LIBRARY, task_catalog


@dag(
    schedule=AssetOrTimeSchedule(assets=LIBRARY, timetable=CronTriggerTimetable("35 * * * *", timezone="UTC")),
    params={"trial": Param(False, type="boolean", description="Ask the trap questions now, though they are not due.")},
    doc_md=__doc__,
    **DAG_DEFAULTS,
)
def learn() -> None:
    # Runs may overlap, so that a trial never keeps a standing question waiting.
    @task.short_circuit(max_active_tis_per_dag=1)
    def follow_changes() -> bool:
        from sourcebook.learning.flags import flag_reports
        from sourcebook.learning.following import follow_all
        from sourcebook.learning.subscriptions import follow_subscriptions

        with task_catalog() as catalog:
            try:
                follow_all(catalog)
            finally:
                flag_reports(catalog)
                follow_subscriptions(catalog)
        return get_current_context()["dag_run"].run_type != "asset_triggered"

    # A standing question that cannot be asked fails the run through `trial`, but stops no learning.
    @task(max_active_tis_per_dag=1, trigger_rule="all_done")
    def take_stock() -> None:
        from sourcebook.learning import stocktaking

        with task_catalog() as catalog:
            stocktaking.take_stock(catalog)

    @task(max_active_tis_per_dag=1)
    def trial() -> None:
        from sourcebook.learning.trials import run_trial, trial_is_due

        with task_catalog() as catalog:
            if not (get_current_context()["params"]["trial"] or trial_is_due(catalog)):
                raise AirflowSkipException("The next trial is not due yet.")
            run_trial(catalog)

    follow_changes() >> [take_stock(), trial()]


learn()
