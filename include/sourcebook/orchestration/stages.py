"""The stages of research as Airflow tasks. Each takes its input from the XCom of the task before it."""

from collections.abc import Mapping
from typing import Any

from airflow.sdk import BaseOperator, BaseOperatorLink, Context, conf
from airflow.sdk.bases.skipmixin import SkipMixin

from sourcebook.catalog import Catalog
from sourcebook.orchestration.tasks import task_catalog
from sourcebook.orchestration.xcom import PROGRESS, QUOTES, may_log_quotes, may_quote, packed, unpacked
from sourcebook.records.reports import MOST_ROUNDS, Budget, Report, Request
from sourcebook.records.runs import Batch, Progress
from sourcebook.records.verdicts import Draft
from sourcebook.reports.render import as_text
from sourcebook.research import run
from sourcebook.research.sources import Sources
from sourcebook.research.store import load_run

_DECIDING = ("plan", *(f"judge_{number}" for number in range(1, MOST_ROUNDS + 1)))


class Stage(BaseOperator):
    def execute(self, context: Context) -> Any:
        with task_catalog() as catalog:
            return self.work(catalog, context["run_id"], context)

    def work(self, catalog: Catalog, run_id: str, context: Context) -> Any:
        raise NotImplementedError

    @property
    def round(self) -> int:
        return int(self.task_id.partition("_")[2] or 0)


class Deciding(Stage, SkipMixin):
    """Hands on the run's progress, and returns the batches that the next round is mapped over."""

    def hand_on(self, catalog: Catalog, run_id: str, context: Context, progress: Progress) -> list[Any]:
        context["ti"].xcom_push(PROGRESS, packed(catalog, run_id, progress))
        self.log.info("%s", ", ".join(f"{part.sub_question.id}: {part.verdict.state}" for part in progress.parts))
        if progress.stopped:  # All at once, so that each unused round costs no turn of the scheduler.
            self.skip(context["ti"], [t for t in self.dag.tasks if int(t.task_id.partition("_")[2] or 0) > self.round])
        return [packed(catalog, run_id, batch) for batch in run.batches(catalog, run_id, progress)]


class Mapped(Stage):
    """Its batch is no template field, so Airflow neither renders it nor stores a copy."""

    def __init__(self, *, batch: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.batch = batch


class Plan(Deciding):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> list[Any]:
        run.start(catalog, request_of(context["params"], context["dag_run"].triggering_user_name), run_id)
        return self.hand_on(catalog, run_id, context, run.plan(catalog, run_id))


class Retrieve(Mapped):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> Any:
        batch = unpacked(catalog, run_id, Batch, self.batch)
        return packed(catalog, run_id, run.retrieve(catalog, run_id, self.round, batch))


class Read(Mapped):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> Any:
        batch = run.read(catalog, run_id, self.round, unpacked(catalog, run_id, Batch, self.batch))
        if may_quote(catalog, run_id):
            sources = Sources(catalog, load_run(catalog, run_id).request.as_of)
            spans = (span for part in batch.parts for finding in part.reading.findings for span in finding.spans)
            context["ti"].xcom_push(QUOTES, {span.id: sources.text(span) for span in spans if sources.citable([span])})
        return packed(catalog, run_id, batch)


class Judge(Deciding):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> list[Any]:
        pull = context["ti"].xcom_pull
        before = unpacked(catalog, run_id, Progress, pull(_DECIDING[self.round - 1], key=PROGRESS))
        # A mapped task with one instance is pulled as that instance's value.
        pulled = pull(f"read_{self.round}")
        batches = [unpacked(catalog, run_id, Batch, b) for b in (pulled if isinstance(pulled, list) else [pulled])]
        return self.hand_on(catalog, run_id, context, run.judge(catalog, run_id, self.round, before, batches))


class Write(Stage):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> Any:
        return packed(catalog, run_id, run.write(catalog, run_id, _last_progress(catalog, run_id, context)))


class Audit(Stage):
    def work(self, catalog: Catalog, run_id: str, context: Context) -> Any:
        report = run.audit(catalog, run_id, unpacked(catalog, run_id, Draft, context["ti"].xcom_pull("write")))
        if may_quote(catalog, run_id):
            context["ti"].xcom_push(QUOTES, {evidence.id: evidence.quote for evidence in report.evidence})
        return packed(catalog, run_id, report)


class ReportLink(BaseOperatorLink):
    name = "Report"

    def get_link(self, operator: BaseOperator, *, ti_key: Any) -> str:
        report_id = getattr(operator, "report_id", None)
        base = (conf.get("api", "base_url", fallback=None) or "").rstrip("/")
        return f"{base}/sourcebook/reports/{report_id}" if report_id else ""


class Publish(Stage):
    """The last stage. Prints the report, links to it, and asks for the reviews that it needs."""

    operator_extra_links = (ReportLink(),)

    def work(self, catalog: Catalog, run_id: str, context: Context) -> dict[str, str]:
        audited = unpacked(catalog, run_id, Report, context["ti"].xcom_pull("audit"))
        report = run.publish(catalog, run_id, _last_progress(catalog, run_id, context), audited)
        self.report_id = report.report_id
        print(as_text(report) if may_log_quotes(catalog, run_id) else f"Report {report.report_id}: {report.status}")
        if any(conflict.needs_review for conflict in report.conflicts):
            from sourcebook.orchestration.reviews import sync_reviews

            sync_reviews(catalog)
        return {"report_id": report.report_id, "status": report.status}


def _last_progress(catalog: Catalog, run_id: str, context: Context) -> Progress:
    last = _DECIDING[load_run(catalog, run_id).spent.rounds]
    return unpacked(catalog, run_id, Progress, context["ti"].xcom_pull(last, key=PROGRESS))


def request_of(params: Mapping[str, Any], asker: str | None) -> Request:
    """A field that was left empty in the trigger form takes its default."""
    given = {name: value for name, value in params.items() if value not in (None, "")}
    budget = {name: given.pop(name) for name in Budget.model_fields if name in given}
    for name in ("tags", "documents", "columns"):  # The form gives one entry a line, blank lines too.
        given[name] = [line.strip() for line in given.get(name, ()) if line.strip()]
    return Request.model_validate({**given, "budget": budget, "asked_by": asker})
