from sourcebook.records.base import now
from sourcebook.records.plans import Plan, SubQuestion
from sourcebook.records.reports import Request
from sourcebook.records.runs import Run
from sourcebook.research.plan.edited import as_edited
from sourcebook.research.store import add_run

CLOSES, OPENS = "When does the library close on Saturdays?", "When does the library open on Mondays?"
SUB = SubQuestion(id="q1", question=CLOSES, query="library close Saturdays", named=("notice",))


def edited(catalog, **changes):
    request = as_edited(catalog, Request(question=CLOSES, plan=Plan(sub_questions=(SUB.but(**changes),))))
    return request.question, request.plan.sub_questions[0].query, request.plan.sub_questions[0].named


def test_a_plan_that_asks_something_else_is_published_under_that(catalog):
    add_run(
        catalog, Run(id="first", request=Request(question=CLOSES), started_at=now(), plan=Plan(sub_questions=(SUB,)))
    )
    assert edited(catalog, query="hours") == (CLOSES, "hours", ("notice",))
    assert edited(catalog, question=OPENS) == (OPENS, OPENS, ())
    assert edited(catalog, question=OPENS, query="hours") == (OPENS, "hours", ())
