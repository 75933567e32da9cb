"""Completes a request before its run starts, and makes the requests that carry a stored report further."""

from datetime import date

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document
from sourcebook.catalog.reports import load_report
from sourcebook.records.errors import UsageError
from sourcebook.records.reports import STUDIES, Budget, Request, usual_budget
from sourcebook.research.store import load_run
from sourcebook.research.wording import CUES
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import simplify

_SCOPE = ("tags", "documents", "as_of", "policy")


def completed(catalog: Catalog, request: Request) -> Request:
    """A follow-up keeps the scope that it does not set, and a broad question becomes a study."""
    is_account = is_broad(request.question)
    if request.follows:
        earlier = request_of(catalog, request.follows)
        if earlier.kind == "factcheck":
            raise UsageError("A checked draft is private, and a follow-up would not be. Ask the whole question.")
        # "And for ferries?" asks nothing of its own, so it asks what the study did.
        asks_anew = CUES["asking"].search(CUES["follows_on"].sub("", request.question))
        is_account |= earlier.kind in STUDIES and not asks_anew
        unset = (name for name in _SCOPE if name not in request.model_fields_set or not getattr(request, name))
        request = request.but(**{name: getattr(earlier, name) for name in unset})
    if request.kind == "ask" and not (request.plan or request.fetch or request.policy == "strict") and is_account:
        limits = {name: value for name, value in request.budget if value != getattr(Budget(), name)}
        request = request.but(kind="study", budget=usual_budget("study", request.depth).but(**limits))
    if request.crawl and (request.kind not in STUDIES or request.documents):
        raise UsageError("Only a study can crawl for its gaps, and not one that keeps to chosen documents.")
    if request.draft and request.kind != "factcheck":
        raise UsageError("Only a fact check takes a draft.")
    if request.kind == "matrix" and not request.columns:
        raise UsageError("A matrix needs at least one column: a question to ask of each document.")
    if request.kind in (*STUDIES, "matrix"):  # Their sub-questions choose among these by key.
        request = request.but(documents=tuple(find_document(catalog, name) for name in request.documents))
    return request


def is_broad(question: str) -> bool:
    """It asks for an account, which no short answer gives. One figure for each of several subjects is no account."""
    text = simplify(one_line(question)).rstrip(" ?？.。")
    return bool(CUES["broad"].search(text)) and not (CUES["compared"].match(text) or CUES["one_figure"].search(text))


def request_of(catalog: Catalog, report_id: str) -> Request:
    return load_run(catalog, load_report(catalog, report_id).run_id).request


def again(catalog: Catalog, report_id: str, deepen: str | None = None) -> Request:
    """The study as of today or, with a section's title or number, that section deeper on the study's own day."""
    report = load_report(catalog, report_id)
    run = load_run(catalog, report.run_id)
    if report.kind not in STUDIES:
        raise UsageError(f"The report {report_id} is no study.")
    # A digest's own outline lists the documents, so it is made anew.
    plan = run.plan if deepen or run.request.plan or not report.digest else None
    if plan and not deepen and any(sub.within for sub in plan.sub_questions):  # These are places in an old version.
        plan = None
    titles = [section.title for section in report.sections]
    if deepen and deepen not in titles and deepen.isdecimal() and 0 < int(deepen) <= len(titles):
        deepen = titles[int(deepen) - 1]
    if deepen and not (plan and any(sub.section == deepen for sub in plan.sub_questions)):
        raise UsageError(f"The study has no section {deepen!r} to run deeper. Give its title or its number.")
    kept = run.request.model_dump(exclude={"id", "asked_by", "outline_only", "plan", "budget"})
    day = report.as_of if deepen else date.today()
    depth = max(run.request.depth, len(plan.sub_questions) if plan else 0)
    changes = {"follows": report_id, "deepen": deepen, "as_of": day, "depth": depth}
    return Request.model_validate(kept | changes | {"plan": plan and plan.but(clarification=None, question=None)})


def extended(catalog: Catalog, report_id: str, columns: list[str], documents: list[str]) -> Request:
    """The matrix as of today, with more columns or rows. Documents that have come into its scope are rows too."""
    earlier = request_of(catalog, report_id)
    if earlier.kind != "matrix":
        raise UsageError(f"The report {report_id} is no matrix.")
    if documents and not earlier.documents:
        raise UsageError("This matrix has a row for every document in its scope. Ingest a document to add its row.")
    more = {"columns": [*earlier.columns, *columns], "documents": [*earlier.documents, *documents]}
    return Request.model_validate({"kind": "matrix", "follows": report_id, "as_of": date.today(), **more})
