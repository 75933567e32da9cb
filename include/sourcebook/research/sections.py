"""Lays a study's audited claims out as sections, a timeline and a checklist, and counts a matrix's cells."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from sourcebook.records.reports import ChecklistItem, Claim, Event, Evidence, Report, ReportStatus, Section
from sourcebook.research.wording import CUES, say
from sourcebook.text.sentences import one_line

_CREDIBLE = 0.3  # Under this authority, as social media are, a source alone settles nothing.
_LONGEST_NAME = 70  # Of a title before a quote. The references have all of it.
_STANDING = ("in_force", "unknown")


def laid_out(report: Report, titles: Sequence[str]) -> Report:
    """Also for a revision, whose claims are fewer or erased."""
    evidence = {each.id: each for each in report.evidence}
    numbers = {key: number for number, key in enumerate(evidence, 1)}
    changes = {section.title: section.change for section in report.sections}
    sections = []
    for title in titles:
        places = tuple(at for at, claim in enumerate(report.claims) if claim.heading == title)
        claims = [report.claims[at] for at in places]
        text = ("\n" if any(claim.verbatim for claim in claims) else say(report.language, "space")).join(
            _sentence(report.language, claim, evidence, numbers) for claim in claims
        )
        if places or changes.get(title):
            sections.append(Section(title=title, text=text, claims=places, change=changes.get(title)))
    checklist = tuple(_checklist(report, evidence)) if report.kind == "checklist" else ()
    return report.but(
        conclusion=_summary(report), sections=tuple(sections), timeline=_timeline(report), checklist=checklist
    )


def counted(report: Report) -> Report:
    """A matrix, with the status and the conclusion that its cells come to."""
    cells = [cell for row in (report.matrix.rows if report.matrix else ()) for cell in row.cells]
    counts = Counter("filled" if cell.answer else cell.status for cell in cells)
    filled, unsure = counts["filled"], counts["unconfirmed"]
    status: ReportStatus = "partial" if filled else "unconfirmed" if unsure else "insufficient_evidence"
    if all(cell.status == "answered" for cell in cells):
        status = "answered"
    told = {"cells": len(cells), "filled": filled, "unconfirmed": unsure, "missing": len(cells) - filled - unsure}
    return report.but(status=status, answer=None, conclusion=say(report.language, "matrix_counts", **told))


def short_name(document: str) -> str:
    """Without the folders, which are nobody else's business."""
    is_path = document.startswith(("/", "file:", "git+file:"))
    return PurePosixPath(document).name if is_path else document


def source_name(evidence: Evidence) -> str:
    is_brief = evidence.identifier and not evidence.identifier.startswith("DOI ")
    name = one_line((is_brief and evidence.identifier) or evidence.title or short_name(evidence.document))
    return f"{name} ({evidence.published})" if evidence.published_at else name


def cited(keys: Sequence[str], numbers: Mapping[str, int]) -> str:
    return "".join(f"[{numbers[key]}]" for key in keys)


def label(language: str, claim: Claim, evidence: Mapping[str, Evidence]) -> str:
    """What stands before a quote: how it changed, its source, and the source's own heading."""
    first = evidence[claim.evidence[0]]
    name = source_name(first.but(title=first.title and _shortened(first.title)))
    heading = one_line(first.section.rpartition(" > ")[2])
    facts = (
        claim.change and say(language, f"change_{claim.change}"),
        None if claim.heading and not claim.change and _is_named(first, claim.heading) else name,
        None if heading == one_line(first.title or "") or claim.text.startswith(heading) else heading,
        first.page and say(language, "page", page=first.page),
    )
    return " · ".join(str(fact) for fact in facts if fact)


def _is_named(evidence: Evidence, heading: str) -> bool:
    return (evidence.title or source_name(evidence)) in heading


def _shortened(title: str) -> str:
    return f"{title[:_LONGEST_NAME].rpartition(' ')[0] or title[:_LONGEST_NAME]}…" if title[_LONGEST_NAME:] else title


def caveat(language: str, claim: Claim, evidence: Mapping[str, Evidence]) -> str:
    """What stands after a sentence: that it is disputed or not in force, and how many origins are behind it."""
    used = [evidence[key] for key in claim.evidence]
    lapsed = dict.fromkeys(each.standing for each in used if each.validity not in _STANDING)
    code = "in_part" if any(each.validity in _STANDING for each in used) else "plain"
    said = [say(language, code, text=say(language, f"validity_{validity}")) for validity in lapsed]
    said += [say(language, "disputed")] * (claim.support_level == "conflicting")
    said += [say(language, "low_trust")] * all(each.trust_parts.authority < _CREDIBLE for each in used)
    if len({each.document for each in used}) > 1:
        said.append(say(language, "origin_count", count=len({each.origin for each in used})))
    return say(language, "aside", text=say(language, "and_next").join(said)) if said else ""


def _sentence(language: str, claim: Claim, evidence: Mapping[str, Evidence], numbers: Mapping[str, int]) -> str:
    text = say(language, "quoted", text=claim.text) if claim.verbatim else claim.text
    if claim.verbatim and (before := label(language, claim, evidence)):
        text = say(language, "labelled", label=before, answer=text)
    return f"{text} {cited(claim.evidence, numbers)} {caveat(language, claim, evidence)}".strip()


def _summary(report: Report) -> str:
    language, evidence = report.language, {each.id: each for each in report.evidence}
    numbers = {key: number for number, key in enumerate(evidence, 1)}
    said = [
        f"{each.text} {cited(each.evidence, numbers)} {caveat(language, each, evidence)}".strip()
        for each in report.claims
        if each.heading is None
    ]
    if not report.claims:
        said = [say(language, "insufficient")] * (report.status == "insufficient_evidence")
    elif not said:
        used = [evidence[key] for key in report.cited]
        counts = {"documents": len({e.document for e in used}), "origins": len({e.origin for e in used})}
        said = [say(language, "digest" if report.digest else "no_summary", **counts)]
    if unseen := sum(each.state == "unseen" for each in report.sub_questions):
        said.append(say(language, "study_cut_short", count=unseen, total=len(report.sub_questions)))
    return say(language, "space").join(said) or say(language, "unsettled")


def _timeline(report: Report) -> tuple[Event, ...]:
    """Of the cited documents, where one of them is no longer or not yet in force."""
    used = set(report.cited)
    first = {e.version: e for e in reversed(report.evidence) if e.id in used and (e.published_at or e.effective_at)}
    if len(first) < 2 or all(each.validity in _STANDING for each in first.values()):
        return ()
    events = (
        Event(day=day, when=when, text=say(report.language, code, name=name), evidence=(each.id,))
        for each in first.values()
        for name in [source_name(each.but(published_at=None))]
        for day, (when, code) in {
            each.published_at: (str(each.published), "event_published"),
            each.effective_at: (str(each.effective), "event_effective"),
        }.items()
        if day
    )
    return tuple(sorted(events, key=lambda event: (event.day, event.text)))


def _checklist(report: Report, evidence: Mapping[str, Evidence]) -> Iterator[ChecklistItem]:
    """Each claim of a section, then each open question. The library tells what is required, never whether it is met."""
    for claim in (claim for claim in report.claims if claim.heading):
        used = [evidence[key] for key in claim.evidence]
        validities = {each.validity for each in used}
        state = "not_in_force" if validities - {*_STANDING} else "undated" if "unknown" in validities else "in_force"
        state = "disputed" if claim.support_level == "conflicting" else state
        is_risk = state == "in_force" and not any(CUES["obliging"].search(each.quote) for each in used)
        action = say(report.language, "action_risk" if is_risk else f"action_{state}")
        yield ChecklistItem.model_validate(
            {"text": claim.text, "evidence": claim.evidence, "state": state, "action": action}
        )
    yield from (
        ChecklistItem(text=gap, state="open", action=say(report.language, "action_open")) for gap in report.gaps
    )
