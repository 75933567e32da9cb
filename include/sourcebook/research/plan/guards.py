"""What every plan must keep to, whoever made it. Each guard says what it dropped."""

from sourcebook.records.errors import UsageError
from sourcebook.records.plans import SLOT, Plan, SubQuestion
from sourcebook.records.reasons import Reason, because
from sourcebook.research.plan.questions import bare
from sourcebook.research.wording import say, worded
from sourcebook.text.tokens import normalise

MOST_SUB_QUESTIONS = 5  # More than this is a research programme, and reads better as a study.
KINDS = ("fact", "graph")


def guarded(plan: Plan, language: str) -> Plan:
    if unknown := {sub.kind for sub in plan.sub_questions} - set(KINDS):
        raise UsageError(f"A sub-question's kind {min(unknown)!r} is none of {', '.join(KINDS)}.")
    said: list[Reason] = []
    subs = [_with_slots(sub) for sub in plan.sub_questions]
    for guard in (_no_empty, _no_repeats, _not_too_many, _no_cycles):
        subs = guard(subs, said)
    return plan.but(
        sub_questions=tuple(subs),
        adjustments=tuple(worded(language, reason, {}) for reason in said),
        clarification=plan.clarification or (None if subs else say(language, "clarify")),
        dropped=any(reason.code in ("guard_too_many", "guard_cycle") for reason in said),
    )


def _with_slots(sub: SubQuestion) -> SubQuestion:
    """A slot is a dependency, whether or not it was listed as one."""
    return sub.but(depends_on=tuple(dict.fromkeys((*sub.depends_on, *SLOT.findall(f"{sub.question} {sub.query}")))))


def _no_empty(subs: list[SubQuestion], said: list[Reason]) -> list[SubQuestion]:
    kept = [sub for sub in subs if bare(sub.query) and bare(sub.question)]
    said += [because("guard_empty", id=sub.id) for sub in subs if sub not in kept]
    return kept


def _no_repeats(subs: list[SubQuestion], said: list[Reason]) -> list[SubQuestion]:
    kept: dict[object, SubQuestion] = {}
    for sub in subs:
        scope = (sub.store, sub.tiers, sub.publishers, sub.documents, sub.as_of, sub.published_from, sub.published_to)
        asked = (normalise(bare(sub.question)), scope, sub.passed_over)
        if asked in kept or any(sub.id == other.id for other in kept.values()):
            said.append(because("guard_repeated", question=sub.question))
        else:
            kept[asked] = sub
    return list(kept.values())


def _not_too_many(subs: list[SubQuestion], said: list[Reason]) -> list[SubQuestion]:
    """The cells of a comparison count as one."""
    counted = list(dict.fromkeys("comparison" if sub.entity else sub.id for sub in subs))[:MOST_SUB_QUESTIONS]
    kept = [sub for sub in subs if ("comparison" if sub.entity else sub.id) in counted]
    said += [because("guard_too_many", question=s.question, most=MOST_SUB_QUESTIONS) for s in subs if s not in kept]
    return kept


def _no_cycles(subs: list[SubQuestion], said: list[Reason]) -> list[SubQuestion]:
    """Also puts each sub-question after those that it depends on."""
    ordered: dict[str, SubQuestion] = {}
    while ready := next((s for s in subs if s.id not in ordered and set(s.depends_on) <= set(ordered)), None):
        ordered[ready.id] = ready
    said += [because("guard_cycle", question=sub.question) for sub in subs if sub.id not in ordered]
    return list(ordered.values())
