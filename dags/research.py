"""
### Research

Answers one question from the library, with exact, dated quotes. Trigger it and fill in the form.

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
from sourcebook.records.reports import MOST_ROUNDS, Budget

LINES: dict[str, Any] = {"type": ["null", "array"], "items": {"type": "string"}}
BUDGET = Budget()

PARAMS = {
    "question": Param(type="string", minLength=1, maxLength=2000, title="Question", description="English or Chinese."),
    "as_of": Param(None, type=["null", "string"], format="date", title="As of", description="Empty: today."),
    "tags": Param([], **LINES, title="Tags", description="Only documents with any of these, one a line."),
    "documents": Param([], **LINES, title="Documents", description="Only these paths, URLs or ids, one a line."),
    "policy": Param(
        "default", enum=["default", "strict"], title="Policy", description="Strict demands three independent origins."
    ),
    "fetch": Param(False, type="boolean", title="Fetch", description="First index the URLs and DOIs in the question."),
    "rounds": Param(BUDGET.rounds, type="integer", minimum=1, maximum=MOST_ROUNDS, title="Rounds", section="Budget"),
    "tool_calls": Param(BUDGET.tool_calls, type="integer", minimum=1, title="Tool calls", section="Budget"),
    "tokens": Param(BUDGET.tokens, type="integer", minimum=0, title="Language model tokens", section="Budget"),
    "seconds": Param(BUDGET.seconds, type="number", exclusiveMinimum=0, title="Seconds", section="Budget"),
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
