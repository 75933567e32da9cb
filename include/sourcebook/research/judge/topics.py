"""The verdict on a study's sub-question. Its points stand side by side, each with its validity, unless they clash."""

from sourcebook.catalog import Catalog
from sourcebook.records.answers import Reading
from sourcebook.records.plans import Plan
from sourcebook.records.reports import Request
from sourcebook.records.runs import Part
from sourcebook.records.verdicts import Verdict
from sourcebook.research.journal import Journal
from sourcebook.research.judge import judge_part
from sourcebook.research.judge.agreement import position
from sourcebook.research.judge.ratings import with_opinions
from sourcebook.research.judge.witnesses import exhibit, witness
from sourcebook.research.sources import Sources


def judge_topic(catalog: Catalog, run_id: str, request: Request, plan: Plan, part: Part, journal: Journal) -> Verdict:
    sub, reading, sources = part.sub_question, part.reading, Sources(catalog, request.as_of)
    if not reading.findings:
        leads = (lead for lead in reading.leads if sources.citable([lead.span]))
        shown = tuple(exhibit(sources, lead.span, part.found).but(confidence=lead.confidence) for lead in leads)
        return Verdict(state="unconfirmed" if shown else "unavailable", exhibits=shown)
    heard = [witness(sources, finding, part.found) for finding in reading.findings if sources.citable(finding.spans)]
    heard, _ = with_opinions(catalog, request.question, plan.family, heard, journal)
    # An account of a change needs the old rule too, so only sources in force can be rivals.
    matters = {one: one.finding.matter for one in heard if one.in_force and one.finding.matter}
    verdicts = []
    for one in heard:
        rivals = [other for other in matters if matters[other] == matters.get(one)]
        if len({other.profile.version for other in rivals}) < 2:
            exhibits = tuple(each.but(answer=one.finding.answer or None) for each in one.shown("supports"))
            verdicts.append(Verdict(positions=(position([one]),), exhibits=exhibits))
        elif one is rivals[0]:
            matter = part.but(
                sub_question=sub.but(kind="fact"), reading=Reading(findings=tuple(each.finding for each in rivals))
            )
            verdicts.append(judge_part(catalog, f"{run_id} {matters[one]}", request, plan, matter, journal))
    joined = {
        name: tuple(item for each in verdicts for item in getattr(each, name))
        for name in ("positions", "exhibits", "clashes", "links")
    }
    is_open = any(clash.resolution is None for clash in joined["clashes"])
    return Verdict(state="conflict" if is_open else "supported" if joined["positions"] else "unavailable").but(**joined)
