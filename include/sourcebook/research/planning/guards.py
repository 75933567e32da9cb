"""What every plan must keep to, whoever made it. Each guard says what it dropped or changed."""

from collections.abc import Callable

from sqlalchemy import select

from sourcebook.catalog.tables.library import profiles
from sourcebook.records.errors import UsageError
from sourcebook.records.plans import SLOT, Plan, SubQuestion
from sourcebook.research.grammar import bare
from sourcebook.research.inquiry import Inquiry
from sourcebook.research.kinds import KINDS
from sourcebook.research.wording import cue
from sourcebook.text.tokens import normalise

MOST_SUB_QUESTIONS = 5  # More than this is a research programme, and reads better as several reports.

Guard = Callable[[Inquiry, list[SubQuestion], list[str]], list[SubQuestion]]


def guarded(inquiry: Inquiry, plan: Plan) -> Plan:
    if unknown := {plan.kind, *(sub.kind for sub in plan.sub_questions)} - set(KINDS):
        raise UsageError(f"The plan's kind {min(unknown)!r} is none of {', '.join(KINDS)}.")
    said: list[str] = []
    subs = [_with_slots(sub) for sub in plan.sub_questions]
    dropped = False
    for guard in GUARDS:
        before, subs = subs, guard(inquiry, subs, said)
        dropped |= len(subs) < len(before) and guard in (_not_too_many, _no_cycles)
    clarification = plan.clarification or (None if subs else inquiry.say("clarify"))
    return plan.model_copy(
        update={
            "sub_questions": tuple(subs),
            "adjustments": tuple(said),
            "clarification": clarification,
            "dropped": dropped,
        }
    )


def _with_slots(sub: SubQuestion) -> SubQuestion:
    """A slot is a dependency, whether or not it was listed as one."""
    slots = SLOT.findall(f"{sub.question} {sub.query}")
    return sub.model_copy(update={"depends_on": tuple(dict.fromkeys((*sub.depends_on, *slots)))})


def _no_empty(inquiry: Inquiry, subs: list[SubQuestion], said: list[str]) -> list[SubQuestion]:
    kept = [sub for sub in subs if bare(sub.query) and bare(sub.question)]
    said += [inquiry.say("guard_empty", id=sub.id) for sub in subs if sub not in kept]
    return kept


def _no_repeats(inquiry: Inquiry, subs: list[SubQuestion], said: list[str]) -> list[SubQuestion]:
    kept: dict[object, SubQuestion] = {}
    for sub in subs:
        filters = (sub.store, sub.tiers, sub.publishers, sub.documents, sub.published_from, sub.published_to)
        search = (normalise(bare(sub.query)), filters)
        if search in kept or any(sub.id == other.id for other in kept.values()):
            said.append(inquiry.say("guard_repeated", question=sub.question))
        else:
            kept[search] = sub
    return list(kept.values())


def _not_too_many(inquiry: Inquiry, subs: list[SubQuestion], said: list[str]) -> list[SubQuestion]:
    """The cells of a comparison count as one."""
    counted = list(dict.fromkeys("comparison" if sub.entity else sub.id for sub in subs))[:MOST_SUB_QUESTIONS]
    kept = [sub for sub in subs if ("comparison" if sub.entity else sub.id) in counted]
    said += [inquiry.say("guard_too_many", question=s.question, most=MOST_SUB_QUESTIONS) for s in subs if s not in kept]
    return kept


def _no_cycles(inquiry: Inquiry, subs: list[SubQuestion], said: list[str]) -> list[SubQuestion]:
    """Also puts each sub-question after those that it depends on."""
    ordered: dict[str, SubQuestion] = {}
    while ready := next((s for s in subs if s.id not in ordered and set(s.depends_on) <= set(ordered)), None):
        ordered[ready.id] = ready
    said += [inquiry.say("guard_cycle", question=sub.question) for sub in subs if sub.id not in ordered]
    return list(ordered.values())


def _standards_from_authorities(inquiry: Inquiry, subs: list[SubQuestion], said: list[str]) -> list[SubQuestion]:
    concerned = [s for s in subs if s.store == "library" and not s.publishers and cue("standard").search(s.question)]
    if not concerned:
        return subs
    with inquiry.catalog.read() as connection:
        if not connection.scalar(select(profiles.c.version).where(profiles.c.tier == "authoritative").limit(1)):
            said.append(inquiry.say("guard_no_authority"))
            return subs
    said += [inquiry.say("guard_standard", question=s.question) for s in concerned if set(s.tiers) - {"authoritative"}]
    return [sub.model_copy(update={"tiers": ("authoritative",)}) if sub in concerned else sub for sub in subs]


GUARDS: tuple[Guard, ...] = (_no_empty, _no_repeats, _not_too_many, _no_cycles, _standards_from_authorities)
