"""The stage that reaches a sub-question's verdict: by validity, then by trust, and what is left is a conflict."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sourcebook.catalog import Catalog
from sourcebook.provenance.translations import joint_origins
from sourcebook.records.answers import Lead, Span
from sourcebook.records.base import derive_id
from sourcebook.records.plans import Plan
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import Link, Request
from sourcebook.records.runs import Part
from sourcebook.records.verdicts import Clash, Exhibit, Verdict
from sourcebook.research.journal import Journal
from sourcebook.research.judge.agreement import Side, at_odds, difference, grouped, position, strength
from sourcebook.research.judge.asides import with_asides
from sourcebook.research.judge.caveats import with_later_notice, with_open_dates
from sourcebook.research.judge.history import still_in_force, with_history
from sourcebook.research.judge.ratings import with_opinions
from sourcebook.research.judge.supersession import in_time, outdated, with_additions
from sourcebook.research.judge.trust import CREDIBLE, REVIEWED, outranked
from sourcebook.research.judge.witnesses import Witness, exhibit, witness
from sourcebook.research.sources import Sources
from sourcebook.text.sentences import split_sentences

_STRICT_ORIGINS, _STRICT_CONFIDENCE = 3, 0.85
_LIKELY = 0.2


def judge_part(catalog: Catalog, run_id: str, request: Request, plan: Plan, part: Part, journal: Journal) -> Verdict:
    sub, reading = part.sub_question, part.reading
    sources = Sources(catalog, sub.as_of or request.as_of)
    heard = [witness(sources, finding, part.found) for finding in reading.findings if sources.citable(finding.spans)]
    origins = joint_origins(catalog, (one.profile for one in heard))
    heard = [replace(one, profile=one.profile.but(origin=origins[one.profile.origin])) for one in heard]
    heard, misread = with_opinions(catalog, request.question, plan.family, heard, journal)
    leads = [
        exhibit(sources, _of_one_standing(sources, lead), part.found).but(best=lead.best, confidence=lead.confidence)
        for lead in reading.leads
        if sources.citable([lead.span])
    ]
    usable, gaps = (heard, []) if sub.kind == "graph" else in_time(sources, heard, sub, request.as_of)
    # A replaced text is no answer while the one in force may well hold another.
    if usable and gaps and any(e.validity in ("in_force", "unknown") and e.confidence >= _LIKELY for e in leads):
        usable, gaps = [], []
    if gaps and (present := still_in_force(sources, heard)):
        usable, gaps, leads = [], [], [*present, *leads]
    others = [each for one in (*heard, *misread) if one not in usable for each in one.shown("neutral")]
    if not usable:
        unsure = leads and not (reading.denied or gaps)
        exhibits = _distinct([each.but(answer=None) for each in (*leads, *others)])
        return Verdict(state="unconfirmed" if unsure else "unavailable", exhibits=exhibits, gaps=tuple(gaps))
    lapsed = [one for one in heard if one not in usable]
    verdict = _weighed(derive_id(run_id, sub.id), sources, sub.named, with_additions(sources, usable), lapsed)
    support = [one for one in usable if one.id in verdict.positions[0].evidence]
    rivals = [lead.but(notes=(because("rival"), *lead.notes)) for lead in leads]
    hops = (Link(source=a.id, target=b.id, relation="leads_to") for path in reading.paths for a, b in pairwise(path))
    verdict = verdict.but(
        exhibits=_distinct([*verdict.exhibits, *others, *rivals]),
        links=(*verdict.links, *(hop for hop in hops if hop.source != hop.target)),
        gaps=(*gaps, *_doubts(request, sub.question, support)),
        weak=max(one.standing for one in support) < CREDIBLE,
    )
    if sub.kind == "graph":
        return verdict
    verdict = with_history(sources, request, with_asides(sources, request, verdict, heard))
    if verdict.state == "supported":
        verdict = with_open_dates(sources, part, verdict, support)
        verdict = with_later_notice(sources, request, part, verdict, support)
    return verdict.but(successors=()) if sub.passed_over else verdict


def _of_one_standing(sources: Sources, lead: Lead) -> Span:
    """A quote has one validity, so a lead that runs into an amended clause is cut back to its best sentence."""
    span = lead.span
    sentences = (span.but(start=span.start + start) for start, _ in split_sentences(sources.text(span)))
    return span if all(sources.stand_alike(lead.best, each) for each in sentences) else lead.best


def _weighed(
    conflict_id: str, sources: Sources, named: Sequence[str], usable: Sequence[Witness], lapsed: Sequence[Witness]
) -> Verdict:
    left, lost = grouped(usable), grouped(lapsed)
    for loses in (lambda s, rest: outdated(s, rest, sources.day), lambda s, rest: outranked(s, rest, named)):
        losers = [loses(side, left) for side in left]
        if not all(losers):  # Where each loses to another, all stand.
            left = [side for side, loser in zip(left, losers, strict=True) if not loser]
            lost += filter(None, losers)
    leader = left[0]
    # Where the answer depends on a case that the question leaves open, each case has its own.
    cases = {
        side[0].finding.matter: side for side in reversed(left) if leader[0].finding.label and side[0].finding.label
    }
    chosen = [side for side in left if side is leader or side in cases.values()]
    positions, clashes, contrary = [], [], []
    for number, side in enumerate(chosen):
        rivals = [other for other in left if at_odds(side, other)]
        beaten = [other for other in lost if at_odds(side, other)]
        # The best reading's confidence is shared among the sides of an open conflict.
        total = sum(map(strength, (side, *rivals)))
        sides = tuple(position(each, strength(each) / total) for each in (side, *rivals))
        positions.append(sides[0])
        if rivals:
            strong = sum(max(one.standing for one in each) >= REVIEWED for each in (side, *rivals))
            key, kind = derive_id(conflict_id, number)[:12], difference(side[0], rivals[0][0])
            clashes.append(Clash(id=key, kind=kind, sides=sides, needs_review=strong > 1))
        clashes += (
            Clash(
                id=derive_id(conflict_id, number, other[0].id)[:12],
                kind=difference(side[0], other[0]),
                sides=(sides[0], position(other)),
                resolution=next(iter(other[0].exhibits[0].notes), because("other_time")),
            )
            for other in beaten
        )
        contrary += [*rivals, *beaten]
    by_relation = {
        "supports": chosen,
        "conflicts": contrary,
        "extends": [side for side in left if side not in (*chosen, *contrary)],
        "neutral": [side for side in lost if side not in contrary],
    }
    exhibits = _distinct(
        [e for name, group in by_relation.items() for side in group for w in side for e in w.shown(name)]
    )
    return Verdict(
        state="conflict" if any(clash.resolution is None for clash in clashes) else "supported",
        positions=tuple(positions),
        exhibits=exhibits,
        clashes=tuple(clashes),
        links=tuple(_links(leader, exhibits)),
    )


def _links(leader: Side, exhibits: Sequence[Exhibit]) -> list[Link]:
    main, first_of_origin, links = leader[0], {leader[0].profile.origin: leader[0]}, []
    for one in leader[1:]:
        first = first_of_origin.setdefault(one.profile.origin, one)
        copied = first.profile.version != one.profile.version
        links.append(
            Link(source=one.id, target=(first if copied else main).id, relation="reprints" if copied else "agrees")
        )
    for each in exhibits:
        if each.relation != "supports" and each.validity == "superseded":
            links.append(Link(source=main.id, target=each.id, relation="supersedes"))
        elif each.relation in ("conflicts", "extends"):
            links.append(Link(source=each.id, target=main.id, relation=each.relation))
    return links


def _doubts(request: Request, question: str, support: Sequence[Witness]) -> list[Reason]:
    doubts = [because("gap_untrusted", question=question)] * (max(one.standing for one in support) < CREDIBLE)
    origins, best = len({one.profile.origin for one in support}), max(one.confidence for one in support)
    if request.policy == "strict" and (origins < _STRICT_ORIGINS or best < _STRICT_CONFIDENCE):
        wanted = {"wanted_origins": _STRICT_ORIGINS, "wanted_confidence": _STRICT_CONFIDENCE}
        doubts.append(because("gap_strict", question=question, origins=origins, confidence=best, **wanted))
    return doubts


def _distinct(exhibits: Sequence[Exhibit]) -> tuple[Exhibit, ...]:
    first: dict[str, Exhibit] = {}
    for each in exhibits:
        first.setdefault(each.id, each)
    return tuple(first.values())
