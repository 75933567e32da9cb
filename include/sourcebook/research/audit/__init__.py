"""The stage that has the last word. Whatever the stored text does not bear out is removed, and the report says so."""

from collections.abc import Iterator, Mapping, Sequence

from sourcebook.provenance.translations import joint_origins
from sourcebook.records.base import derive_id, now
from sourcebook.records.reasons import Reason
from sourcebook.records.reports import Claim, Conflict, Report
from sourcebook.records.runs import Run
from sourcebook.records.verdicts import Draft
from sourcebook.research.audit.checks import with_checks
from sourcebook.research.audit.evidence import evidence_of
from sourcebook.research.audit.faults import find_faults
from sourcebook.research.audit.removal import without
from sourcebook.research.audit.studies import with_matrix, with_sections
from sourcebook.research.journal import Journal
from sourcebook.research.sources import Sources
from sourcebook.research.wording import labelled, say, worded


def audited(sources: Sources, run: Run, draft: Draft, journal: Journal) -> Report:
    faults = find_faults(sources, draft)
    journal.trace("check", "audit", claims=faults.claims, answers=faults.answers, gone=sorted(faults.gone))
    draft, language = without(draft, faults), run.language
    cited = [key for claim in draft.claims for key in claim.evidence]
    by_id = {each.id: each for each in draft.exhibits}
    leading = (each.id for each in draft.exhibits if each.best and draft.status == "unconfirmed")
    numbers = {key: n for n, key in enumerate(dict.fromkeys((*cited, *leading, *by_id)), 1)}

    def said(reasons: Sequence[Reason]) -> tuple[str, ...]:
        return tuple(worded(language, reason, numbers) for reason in reasons)

    wholes, parts = ([(a.label, a.text) for a in draft.answers if a.role == role] for role in ("whole", "part"))
    links = tuple(dict.fromkeys(link for link in draft.links if {link.source, link.target} <= numbers.keys()))
    conflicts = (
        Conflict(
            **{**dict(each), "resolution": each.resolution and worded(language, each.resolution, numbers)},
            evidence=tuple(dict.fromkeys(key for side in each.sides for key in side.evidence)),
        )
        for each in draft.conflicts
    )
    # Nothing counts the origins of a matrix or of a draft's checks, which may cite very many documents.
    counted = () if draft.matrix or draft.rulings else (*cited, *(each.id for each in draft.exhibits if each.answer))
    origins = joint_origins(sources.catalog, (sources.profile(by_id[key].span) for key in counted))
    evidence = (evidence_of(sources, by_id[key], language) for key in numbers)
    adjustments = run.plan.adjustments if run.plan else ()
    report = Report(
        id=run.request.id,
        report_id=derive_id("report", run.id)[:12],
        run_id=run.id,
        created_at=now(),
        question=run.follow_up or run.request.question,
        read_as=run.follow_up and run.request.question,
        kind=run.request.kind,
        follows=run.request.follows,
        language=language,
        as_of=run.request.as_of,
        status=draft.status,
        answer=labelled(language, wholes or parts) or None,
        conclusion=say(language, "space").join(said([sentence.reason for sentence in draft.conclusion])),
        claims=tuple(Claim(**claim.model_dump(exclude={"basis"})) for claim in draft.claims),
        evidence=tuple(each.but(origin=origins.get(each.origin, each.origin)) for each in evidence),
        conflicts=tuple(conflicts),
        gaps=tuple(dict.fromkeys(said(draft.gaps))),
        notices=(*adjustments, *dict.fromkeys(said((*run.notices, *faults.notices)))),
        fetched=tuple(str(each.values["url"]) for each in run.notices if each.code == "crawled"),
        sub_questions=draft.outcomes,
        table=draft.table,
        chains=tuple(_chains({link.source: link.target for link in links if link.relation == "leads_to"})),
        links=links,
        usage=run.usage,
    )
    if run.request.kind == "matrix" and draft.matrix:
        return with_matrix(report, draft.matrix)
    if draft.rulings:
        return with_checks(sources, report, run.request.checked, draft.rulings)
    if draft.sections:
        return with_sections(sources, run, draft, report)
    return report


def _chains(following: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    for first in (source for source in following if source not in following.values()):
        chain = [first]
        while chain[-1] in following and following[chain[-1]] not in chain:
            chain.append(following[chain[-1]])
        yield tuple(chain)
