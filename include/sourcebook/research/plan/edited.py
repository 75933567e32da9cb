"""A request that brings an edited plan. Its report must stand under what the plan really asks."""

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.research import runs
from sourcebook.records.plans import SLOT, Plan, SubQuestion
from sourcebook.records.reports import Request

_RUNS_COMPARED = 20


def as_edited(catalog: Catalog, request: Request) -> Request:
    """Where the plan asks something else than the earlier runs of the question did, that becomes the question.

    A study keeps its title, whatever its outline.
    """
    if not (request.kind == "ask" and request.plan and (earlier := _plans_of(catalog, request.question))):
        return request
    if any(_asks(plan) == _asks(request.plan) for plan in earlier):
        return request
    known = [sub for plan in earlier for sub in plan.sub_questions]
    plan = request.plan.but(sub_questions=tuple(_reworded(sub, known) for sub in request.plan.sub_questions))
    question = SLOT.sub("…", " ".join(_asks(plan)))
    return Request.model_validate({**dict(request), "plan": plan, "question": question or request.question})


def _asks(plan: Plan) -> list[str]:
    return [" ".join(sub.question.split()) for sub in plan.sub_questions if sub.question.strip()]


def _reworded(sub: SubQuestion, known: list[SubQuestion]) -> SubQuestion:
    """What was drawn from the old words, and was left as it was, would search and label for the old question."""
    old = next((other for other in known if other.id == sub.id), None)
    if old is None or any(other.question == sub.question for other in known):
        return sub
    anew = SubQuestion(id=sub.id, question=sub.question, query=sub.question)
    drawn = ("query", "named", "passed_over", "as_of", "published_from", "published_to", "entity", "metric", "reason")
    return sub.but(**{name: getattr(anew, name) for name in drawn if getattr(sub, name) == getattr(old, name)})


def _plans_of(catalog: Catalog, question: str) -> list[Plan]:
    same = select(runs.c.state["plan"]).where(runs.c.state[("request", "question")].as_string() == question)
    with catalog.read() as connection:
        stored = connection.scalars(same.order_by(runs.c.started_at.desc()).limit(_RUNS_COMPARED)).all()
    return [plan for plan in map(Plan.model_validate, filter(None, stored)) if plan.sub_questions]
