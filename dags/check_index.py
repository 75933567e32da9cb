"""
### Check the index

Runs the Great Expectations suites of `sourcebook check`: the catalog, the index and the graph agree, frequent terms
find their documents, ten sampled documents were parsed soundly, trust has not shifted, no source is overdue, empty or
mostly refused, and no work is stuck. It also deletes traces and results that are 90 days old.

A large library is sampled, and each run goes on where the last left off; the log says how much was looked at. Trigger
it with **Everything** to look at all of it.

It runs after each refresh or rebuild, unless nothing has changed, and daily. The task fails when a check does; its log
and the alert say what to do. The workbench's Operations page has the results over time and the Data Docs.
"""

from airflow.sdk import AssetOrTimeSchedule, CronTriggerTimetable, Param, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from sourcebook.orchestration.tasks import DAG_DEFAULTS, LIBRARY, task_catalog


@dag(
    schedule=AssetOrTimeSchedule(assets=LIBRARY, timetable=CronTriggerTimetable("45 3 * * *", timezone="UTC")),
    max_active_runs=1,
    params={
        "everything": Param(
            False,
            type="boolean",
            title="Everything",
            description="Look at every passage, edge and document, not at the next sample. Indexing waits meanwhile.",
        )
    },
    doc_md=__doc__,
    **DAG_DEFAULTS,
)
def check_index() -> None:
    @task
    def check() -> int:
        from sourcebook.catalog.library import is_empty
        from sourcebook.catalog.restrictions import any_restricted
        from sourcebook.quality.inspection import inspect, is_due

        context = get_current_context()
        cause, everything = context["dag_run"].run_type, context["params"]["everything"]
        with task_catalog() as catalog:
            if cause == "scheduled" and is_empty(catalog):  # As at the first start.
                raise AirflowSkipException("The library is empty.")
            if cause == "asset_triggered" and not is_due(catalog):
                raise AirflowSkipException("Nothing has changed since the last check.")
            found, is_unsaid = inspect(catalog, everything=everything), any_restricted(catalog)
        if not is_unsaid:  # The totals count restricted documents too.
            print("; ".join(f"{result.name}: {result.coverage}" for result in found.checks if result.coverage))
        if failed := [result for result in found.checks if not result.passed]:
            said = (f"{r.name}: {'' if is_unsaid else ' '.join(r.faults)} {r.advice}" for r in failed)
            raise AirflowFailException("\n".join(said))
        return found.id

    check()


check_index()
