"""The first stage: breaks the question into sub-questions, and looks at how fresh the library is."""

import re

from sourcebook.records.plans import SLOT, Plan, SubQuestion
from sourcebook.records.runs import Part
from sourcebook.research.freshness import probe
from sourcebook.research.grammar import as_question, bare, lacks_subject
from sourcebook.research.inquiry import Inquiry
from sourcebook.research.kinds import KINDS
from sourcebook.research.kinds.kind import Route
from sourcebook.research.learned.lessons import with_lessons
from sourcebook.research.llm.searching import proposed_plan
from sourcebook.research.planning.guards import guarded
from sourcebook.research.planning.intents import classify
from sourcebook.research.planning.routing import Routing, load_routing
from sourcebook.research.wording import one_line, pattern
from sourcebook.text.tokens import simplify


def plan(inquiry: Inquiry) -> str:
    made = guarded(inquiry, inquiry.request.plan or with_lessons(inquiry, make_plan(inquiry)))
    inquiry.update(
        plan=made,
        parts=tuple(Part(sub_question=sub, waiting=not sub.depends_on) for sub in made.sub_questions),
        stopped="clarification" if made.clarification else None,
    )
    inquiry.trace("check", "plan", plan=made)
    for adjustment in made.adjustments:
        inquiry.notice(adjustment)
    if made.clarification:
        return made.clarification
    probe(inquiry)
    return f"{made.kind}: {' '.join(sub.question for sub in made.sub_questions)}"


def make_plan(inquiry: Inquiry) -> Plan:
    request = inquiry.request
    question = _without_addresses(request.question) if request.fetch else one_line(request.question)
    question = simplify(question)  # The rules are written in simplified characters, and search matches either.
    # Chosen or fetched documents are a subject.
    if lacks_subject(question) and not (request.documents or request.fetch):
        return Plan(clarification=inquiry.say("clarify"))
    routing = load_routing(inquiry.settings)
    for rule, found in routing.matches(question):
        if subs := KINDS[rule.kind].split(Route(inquiry, question, found)):
            subs = [rule.applied_to(sub) for sub in _with_hops(inquiry, routing, subs)]
            return Plan(kind=rule.kind, rule=rule.name, sub_questions=tuple(subs))
    if proposed := proposed_plan(inquiry, question):
        return proposed
    intent = classify(question, routing.intents)
    subs = KINDS["fact"].split(Route(inquiry, question, {}))
    return Plan(
        intent=intent, sub_questions=tuple(routing.intents[intent].applied_to(s) if intent else s for s in subs)
    )


def _without_addresses(question: str) -> str:
    """They say where to look, and would only mislead the search and the reader."""
    from sourcebook.crawl.dynamic.named import named_in

    shorter = question
    for address in named_in(question):
        shorter = pattern(rf"<before_address>?\s*{re.escape(address)}\s*<after_address>?").sub(" ", shorter)
    return as_question(one_line(shorter)) if bare(shorter) else question


def _with_hops(inquiry: Inquiry, routing: Routing, subs: list[SubQuestion]) -> list[SubQuestion]:
    """Where a sub-question is itself a chain, its first hop is asked before it."""
    planned: list[SubQuestion] = []
    numbers = len(subs)
    for sub in subs:
        chains = (found for rule, found in routing.matches(sub.question) if rule.kind == "chain")
        found = next(chains, None) if sub.kind in ("fact", "chain") and not SLOT.search(sub.question) else None
        if found and (hops := KINDS["chain"].split(Route(inquiry, sub.question, found))):
            numbers += 1
            first, question = f"q{numbers}", SLOT.sub(f"{{q{numbers}}}", hops[1].question)
            planned.append(hops[0].model_copy(update={"id": first}))
            sub = sub.model_copy(update={"question": question, "query": question, "depends_on": (first,)})
        planned.append(sub)
    return planned
