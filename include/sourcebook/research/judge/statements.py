"""The ruling on a statement of a draft, from the verdict on the sources that say yes or no to it."""

from collections.abc import Sequence

from sourcebook.catalog import Catalog
from sourcebook.records.answers import Finding
from sourcebook.records.drafts import Ruling
from sourcebook.records.plans import Plan
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import Request
from sourcebook.records.runs import Part
from sourcebook.records.verdicts import Exhibit, Position, Verdict
from sourcebook.research.checks.citations import substance
from sourcebook.research.checks.claims import words_at_fault
from sourcebook.research.checks.figures import in_full
from sourcebook.research.checks.grounds import grounds_of
from sourcebook.research.journal import Journal
from sourcebook.research.judge import judge_part
from sourcebook.research.judge.caveats import OPEN_GAPS
from sourcebook.research.judge.references import edition, misquoted, reference_fault
from sourcebook.research.judge.witnesses import exhibit
from sourcebook.research.sources import Sources

_IN_FORCE, _LAPSED = ("in_force", "unknown"), ("superseded", "expired")
_COMPARABLE = 0.5  # With less of a statement's words, a passage does not show which of them are wrong.


def judge_statement(
    catalog: Catalog, run_id: str, request: Request, plan: Plan, part: Part, journal: Journal
) -> Verdict:
    sub, sources = part.sub_question, Sources(catalog, request.as_of)
    assert sub.assertion is not None, "a statement has its place in a draft"
    heard = [each for each in part.reading.findings if sources.citable(each.spans)]
    miscited = {
        f.spans[0].id: fault
        for f in heard
        if f.answer == "yes" and (fault := reference_fault(sources, sub, sub.assertion, f))
    }
    if not heard:
        miscited = misquoted(sources, sub, sub.assertion, [each.best for each in part.reading.leads])
    sound = [each for each in heard if each.spans[0].id not in miscited]
    # Whatever a statement cites, it is the source in force that decides. A requirement is held against its
    # document, even if that is a draft.
    weighed = part.but(
        sub_question=sub.but(named=sub.documents), reading=part.reading.but(findings=tuple(sound), leads=())
    )
    verdict = judge_part(catalog, run_id, request, plan, weighed, journal)
    near = [*(f.spans[0] for f in heard if f not in sound), *(lead.span for lead in part.reading.leads)]
    near += (each.span for each in verdict.exhibits)
    shown = {span.id: exhibit(sources, span, part.found) for span in near if sources.citable([span])}
    shown |= {each.id: each for each in verdict.exhibits}
    ruling = Ruling(
        verdict="not_found", assertion=sub.assertion, statement=sub.question, document=next(iter(sub.documents), None)
    )
    ruling = _Bench(sources, ruling, verdict, sound, shown, miscited).ruling()
    ruling = ruling.but(at_fault=ruling.at_fault and in_full(ruling.at_fault, sub.question))
    if part.failed or not part.made:
        ruling = ruling.but(reasons=(*ruling.reasons, because("check_unsearched")))
    read = {sources.profile(lead.span).key for lead in part.reading.leads if lead.span.id in shown}
    unread = tuple(key for key in verdict.successors if key not in read)
    return verdict.but(ruling=ruling, successors=unread, exhibits=tuple(shown[key] for key in ruling.evidence))


class _Bench:
    def __init__(
        self,
        sources: Sources,
        blank: Ruling,
        verdict: Verdict,
        findings: Sequence[Finding],
        shown: dict[str, Exhibit],
        miscited: dict[str, Reason],
    ) -> None:
        self._sources, self._blank, self._verdict, self._shown, self._miscited = (
            sources,
            blank,
            verdict,
            shown,
            miscited,
        )
        self._findings = {each.spans[0].id: each for each in findings if each.spans[0].id in shown}

    def ruling(self) -> Ruling:
        verdict = self._verdict
        if verdict.state == "conflict":
            sides = next(clash.sides for clash in verdict.clashes if clash.resolution is None)
            yes, no = (next(side.basis for side in sides if side.answer == answer) for answer in ("yes", "no"))
            return self._ruled("disputed", self._said("check_supported", yes), self._said("check_contradicted", no))
        leading = verdict.positions[0] if verdict.positions else None
        is_asked = self._blank.document is not None
        stands = leading if leading and (is_asked or self._shown[leading.basis[0]].validity in _IN_FORCE) else None
        if stands and (other := self._other_way(stands)):
            yes, no = (stands.basis, other) if stands.answer == "yes" else (other, stands.basis)
            return self._ruled("disputed", self._said("check_supported", yes), self._said("check_contradicted", no))
        earlier = (c.sides[1].basis for c in verdict.clashes if c.resolution and c.resolution.code == "doubt_start")
        if stands and (other := next(earlier, ())):
            yes, no = (stands.basis, other) if stands.answer == "yes" else (other, stands.basis)
            said = self._said("check_supported", yes), self._said("check_contradicted", no)
            return self._ruled("disputed", *said, *self._shown[other[0]].notes[:1])
        if stands and (
            notices := [each for each in verdict.history if each.code in ("may_be_changed", "doubt_withheld")]
        ):
            return self._ruled("disputed", self._word_of(stands), *notices)
        if stands and verdict.weak and not is_asked:
            return self._ruled("not_found", self._said("check_untrusted", stands.basis))
        if stands and not is_asked and (gap := next((each for each in verdict.gaps if each.code in OPEN_GAPS), None)):
            why = because(gap.code.replace("gap_", "check_"), day=self._sources.day)
            return self._ruled("not_found", self._word_of(stands), why)
        if stands and stands.answer == "yes":
            settled = [c for c in verdict.clashes if self._shown[c.sides[1].basis[0]].validity in _IN_FORCE]
            rivals = (self._said("check_outranked", clash.sides[1].basis) for clash in settled)
            exceptions = (remark for remark in verdict.remarks if remark.code == "exception")
            return self._ruled(
                "supported",
                self._said("check_supported", stands.basis),
                *exceptions,
                *rivals,
                *self._shown[stands.basis[0]].notes,
            )
        against = [self._said("check_contradicted", stands.basis)] if stands else []
        at_fault = (self._findings[stands.basis[0]].at_fault or None) if stands else None
        if lapsed := self._bearing_out(_LAPSED):
            return self._outdated(lapsed, against, at_fault)
        if stands:
            return self._ruled("contradicted", *against).but(at_fault=at_fault)
        for key, fault in self._miscited.items():
            if fault.code in ("check_misquoted", "check_other_clause") and self._shown[key].validity in (
                *_IN_FORCE,
                *_LAPSED,
            ):
                reason = fault.but(evidence=(key,))
                return self._ruled("contradicted", reason).but(at_fault=str(fault.values["words"]))
        if early := self._bearing_out(("not_yet_effective", "not_adopted")):
            return self._ruled("not_found", self._said("check_not_in_force", self._spans(early)), *early.notes[:1])
        for key, fault in self._miscited.items():
            return self._ruled("not_found", fault.but(evidence=(key,)))
        nearest = sorted(self._shown.values(), key=lambda each: each.validity not in _IN_FORCE)[:1]
        return self._ruled(
            "not_found", self._said("check_nearest", [nearest[0].id]) if nearest else because("check_nothing")
        )

    def _other_way(self, stands: Position) -> tuple[str, ...]:
        """Where the deciding document also says the opposite."""
        deciding = self._shown[stands.basis[0]]
        for key, finding in self._findings.items():
            other = self._shown[key]
            if finding.answer != stands.answer and (other.span.version, other.validity) == (
                deciding.span.version,
                deciding.validity,
            ):
                return tuple(self._spans(other))
        return ()

    def _outdated(self, lapsed: Exhibit, against: list[Reason], at_fault: str | None) -> Ruling:
        standing = self._sources.standing(lapsed.span)
        changes = (*standing.amended_by, *standing.replaced_by)
        successors = {change.version for change in changes}
        in_force = [each for each in self._shown.values() if each.validity in _IN_FORCE]
        # The words that declare the replacement say nothing of the matter.
        now = [e for e in in_force if e.span.version in successors or e.id in self._miscited or e.relation == "neutral"]
        now.sort(key=lambda each: (each.id not in self._miscited, each.span.version not in successors))
        opening = "check_outdated"
        if now and not against:
            fault = self._miscited.get(now[0].id)
            against = [fault.but(evidence=(now[0].id,)) if fault else self._said("check_now", [now[0].id])]
            if fault and fault.code == "check_elsewhere":  # What it says still holds, and only its citation is old.
                opening, against = "check_cites", [self._said("check_still", [now[0].id])]
            claim, grounds = substance(self._blank.statement), grounds_of([self._sources.quote(now[0].span)])
            words = fault.values.get("words") if fault else words_at_fault(claim, grounds)
            at_fault = str(words) if words and grounds.holds(claim) >= _COMPARABLE else None
        ruling = self._ruled("outdated", self._said(opening, self._spans(lapsed)), *lapsed.notes[:1], *against)
        first = tuple(key for reason in against for key in reason.evidence)
        evidence = tuple(dict.fromkeys((*first, *ruling.evidence)))
        return ruling.but(
            at_fault=at_fault, replaced_by=(changes[0].name or None) if changes else None, evidence=evidence
        )

    def _bearing_out(self, validities: Sequence[str]) -> Exhibit | None:
        """The latest source of such standing that bears it out."""
        found = (self._shown[key] for key, finding in self._findings.items() if finding.answer == "yes")
        fitting = [each for each in found if each.validity in validities]
        return max(fitting, key=lambda each: str(self._sources.profile(each.span).published or ""), default=None)

    def _spans(self, deciding: Exhibit) -> list[str]:
        return [span.id for span in self._findings[deciding.id].spans if span.id in self._shown]

    def _word_of(self, position: Position) -> Reason:
        return self._said("check_supported" if position.answer == "yes" else "check_contradicted", position.basis)

    def _said(self, code: str, evidence: Sequence[str]) -> Reason:
        return because(code, *evidence, source=edition(self._sources, self._shown[evidence[0]].span))

    def _ruled(self, verdict: str, *reasons: Reason) -> Ruling:
        evidence = tuple(dict.fromkeys(key for reason in reasons for key in reason.evidence))
        return self._blank.but(verdict=verdict, reasons=reasons, evidence=evidence)
