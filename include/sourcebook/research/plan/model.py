"""The language model as planner. It writes questions and queries; code alone picks stores, tools and documents."""

import re
from datetime import date

from pydantic import BaseModel

from sourcebook.records.answers import Quote
from sourcebook.records.plans import SLOT, SubQuestion
from sourcebook.records.reasons import because
from sourcebook.research.checks.grounds import grounds_of
from sourcebook.research.checks.labels import founded
from sourcebook.research.checks.names import unfounded_address
from sourcebook.research.model import Model
from sourcebook.research.plan.scope import Scopes
from sourcebook.research.wording import CUES
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import fold

_LONGEST = 2000


class Asked(BaseModel):
    question: str
    query: str
    source: str = ""
    as_of: str = ""
    entity: str = ""
    metric: str = ""


class Proposal(BaseModel):
    sub_questions: list[Asked]


class ModelPlanner:
    def __init__(self, model: Model, scopes: Scopes, day: date) -> None:
        self._model, self._scopes, self._day = model, scopes, day

    def plan(self, question: str) -> list[SubQuestion]:
        prompt = f"Asked as of {self._day}: {question}"
        proposal = self._model.ask("plan", prompt, Proposal, lambda reply: _fault(question, reply))
        if proposal is None:
            return []
        if _fault(question, proposal):
            self._model.journal.notice(because("llm_drifted"))
            return []
        asked = proposal.sub_questions
        bridges = set(SLOT.findall(" ".join(each.question for each in asked)))
        subs = []
        for number, each in enumerate(asked, 1):
            # A question that is not split keeps the asker's words, so nothing of it can be lost.
            own = one_line(each.question) if asked[1:] else question
            entity, metric = founded(each.entity, question), founded(each.metric, question)
            cell = asked[1:] and entity and metric
            sub = SubQuestion(
                id=f"q{number}",
                question=own[:_LONGEST],
                query=(one_line(each.query) or own)[:_LONGEST],
                as_of=_day(each.as_of, question),
                bridge=f"q{number}" in bridges,
                entity=entity if cell else None,
                metric=metric if cell else None,
            )
            subs.append(self._scopes.scoped(sub, own, each.source))
        return subs


def _fault(question: str, proposal: Proposal) -> str | None:
    """A plan that drifts from the question would give a well-cited answer to another one."""
    if not proposal.sub_questions:
        return "Give at least one sub-question."
    given = _numbers(question) | {f"{figure.value:g}" for figure in find_quantities(question)}
    for number, each in enumerate(proposal.sub_questions, 1):
        if any(int(slot[1:]) not in range(1, number) for slot in SLOT.findall(f"{each.question} {each.query}")):
            return f"Sub-question {number} may only use the answers of those before it."
        if proposal.sub_questions[1:] and (added := _numbers(SLOT.sub("", each.question)) - given):
            return f"Sub-question {number} adds the figure {min(added)}, which the question does not have."
        if unfounded_address(each.question, grounds_of([Quote(text=question)])):
            return f"Sub-question {number} adds an address, which the question does not have."
    return None


def _numbers(text: str) -> set[str]:
    return {number.lstrip("0") for number in re.findall(r"\d+", fold(text))}


def _day(written: str, question: str) -> date | None:
    """Only a time that the question speaks of: any other would bring a replaced rule back into force."""
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return None
    years = [int(year) for year in re.findall(r"(?<!\d)[12]\d{3}(?!\d)", fold(question))]
    return day if any(abs(day.year - year) <= 1 for year in years) or CUES["other_time"].search(question) else None
