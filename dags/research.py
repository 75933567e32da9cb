"""
### Research

Answers one question from the library with exact, dated quotes, or makes a study, a checklist or a matrix. Trigger it
and fill in the form. A budget that is left empty suits the kind of report.

Each stage is a task, and takes its input from the XCom of the one before: the plan, the spans that were found, the
findings, the verdicts. **retrieve** and **read** are mapped over batches of sub-questions, and rounds that the
question does not need are skipped. The **Report** link of **publish** opens the report in the workbench.

Each stage's result is also kept in the catalog, so a cleared or retried task repeats no work. To ask again, trigger a
new run.
"""

from typing import Any

from airflow.sdk import DAG, Param

from sourcebook.orchestration.configuration import RESEARCH_POOL
from sourcebook.orchestration.stages import Audit, Judge, Plan, Publish, Read, Retrieve, Stage, Write
from sourcebook.orchestration.tasks import DAG_DEFAULTS
from sourcebook.records.reports import DEPTH, MOST_DEPTH, MOST_ROUNDS

LINES: dict[str, Any] = {"type": ["null", "array"], "items": {"type": "string"}}

PARAMS = {
    "question": Param(type="string", minLength=1, maxLength=2000, title="Question", description="English or Chinese."),
    "kind": Param("ask", enum=["ask", "study", "checklist", "matrix"], title="Kind", description="Of the report."),
    "as_of": Param(None, type=["null", "string"], format="date", title="As of", description="Empty: today."),
    "tags": Param([], **LINES, title="Tags", description="Only documents with any of these, one a line."),
    "documents": Param([], **LINES, title="Documents", description="Only these paths, URLs or ids, one a line."),
    "policy": Param(
        "default", enum=["default", "strict"], title="Policy", description="Strict demands three independent origins."
    ),
    "fetch": Param(False, type="boolean", title="Fetch", description="First index the URLs and DOIs in the question."),
    "follows": Param(None, type=["null", "string"], title="Follows", description="The id of a report to follow up."),
    "depth": Param(DEPTH, type="integer", minimum=1, maximum=MOST_DEPTH, title="Depth", description="Of a study."),
    "columns": Param([], **LINES, title="Columns", description="Of a matrix: a question a line."),
    "rounds": Param(None, type=["null", "integer"], minimum=1, maximum=MOST_ROUNDS, title="Rounds", section="Budget"),
    "tool_calls": Param(None, type=["null", "integer"], minimum=1, title="Tool calls", section="Budget"),
    "tokens": Param(None, type=["null", "integer"], minimum=0, title="Language model tokens", section="Budget"),
    "seconds": Param(None, type=["null", "number"], exclusiveMinimum=0, title="Seconds", section="Budget"),
}

# A later stage goes first, so that a question under way ends before the next begins.
TASK: dict[str, Any] = {"pool": RESEARCH_POOL, "weight_rule": "upstream"}

with DAG("research", schedule=None, params=PARAMS, doc_md=__doc__, **DAG_DEFAULTS):
    deciding: list[Stage] = [Plan(task_id="plan", **TASK)]
    for number in range(1, MOST_ROUNDS + 1):
        found = Retrieve.partial(task_id=f"retrieve_{number}", **TASK).expand(batch=deciding[-1].output)
        read = Read.partial(task_id=f"read_{number}", **TASK).expand(batch=found.output)
        deciding.append(Judge(task_id=f"judge_{number}", **TASK))
        read >> deciding[-1]
    write = Write(task_id="write", trigger_rule="none_failed", **TASK)
    deciding >> write >> Audit(task_id="audit", **TASK) >> Publish(task_id="publish", **TASK)
