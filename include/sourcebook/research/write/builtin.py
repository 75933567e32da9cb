"""Writes each verdict in set phrases. A claim is its reader's sentence, or else the source's own."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from sourcebook.provenance.translations import joint_origins
from sourcebook.records.plans import SLOT
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import Cell, Link, Outcome, ReportStatus, Request, Side
from sourcebook.records.runs import Part, Progress
from sourcebook.records.verdicts import Answer, Draft, DraftClaim, DraftConflict, Exhibit, Position, Sentence, Verdict
from sourcebook.research.sources import Sources
from sourcebook.research.sums import working
from sourcebook.research.wording import POLAR, labelled, say
from sourcebook.text.language import language_of


class BuiltinWriter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._language = "en"
        self._exhibits: dict[str, Exhibit] = {}
        self._claims: list[DraftClaim] = []
        self._answers: list[Answer] = []
        self._conclusion: list[Sentence] = []

    def write(self, request: Request, progress: Progress) -> Draft:
        plan, self._language = progress.plan, language_of(request.question)
        if plan.clarification:
            asking = Sentence(reason=because("plain", text=plan.clarification))
            return Draft(status="needs_clarification", conclusion=(asking,))
        parts = [self._citable(part) for part in progress.parts]
        asked = [part for part in parts if not (part.sub_question.bridge or part.sub_question.optional)] or parts
        # Each sub-question's best comes before any one's second best.
        in_turn = (each for rank in zip_longest(*(part.verdict.exhibits for part in parts)) for each in rank if each)
        for each in sorted(in_turn, key=lambda each: each.relation != "supports"):
            self._exhibits.setdefault(each.id, each)
        for part in (*asked, *(part for part in parts if part not in asked)):
            self._part(part, is_asked=part in asked, alone=asked == [part], labels=_labels(asked))
        status = _status(progress, parts, asked)
        if status in ("unconfirmed", "insufficient_evidence"):
            self._conclusion.insert(0, Sentence(reason=self._opening(status)))
        return Draft(
            status=status,
            answers=tuple(self._answers),
            conclusion=tuple(self._conclusion),
            claims=tuple(self._claims),
            exhibits=tuple(self._exhibits.values()),
            conflicts=tuple(conflict for part in parts for conflict in _conflicts(part.verdict)),
            gaps=tuple(gap for part in parts if not part.sub_question.optional for gap in _gaps(request, part)),
            outcomes=tuple(self._outcome(part) for part in parts),
            table=tuple(self._cell(part) for part in parts if part.sub_question.entity and part.sub_question.metric),
            links=(*(link for part in parts for link in part.verdict.links), *_hops(parts)),
        )

    def _citable(self, part: Part) -> Part:
        """A verdict is void if a document that it weighed has gone since."""
        if self._sources.citable(each.span for each in part.verdict.exhibits):
            return part
        return part.but(verdict=Verdict(state="unavailable", gaps=(because("gap_gone"),)))

    def _part(self, part: Part, *, is_asked: bool, alone: bool, labels: dict[str, str]) -> None:
        sub, verdict = part.sub_question, part.verdict
        level = "indirect" if sub.depends_on else "direct"
        for position in verdict.positions:
            clashes = [clash for clash in verdict.clashes if clash.sides[0] == position]
            still_open = next((clash for clash in clashes if clash.resolution is None), None)
            label = ", ".join(filter(None, (labels.get(sub.id), position.label)))
            own = self._answer(part, position, "conflicting" if still_open else level, label, is_asked)
            if still_open:
                rivals = [self._answer(part, side, "conflicting", label, False) for side in still_open.sides[1:]]
                self._say(because("disagree"), own, *rivals)
                for place, side in zip((own, *rivals), still_open.sides, strict=True):
                    self._say(because("side", *side.evidence, answer=side.answer, source=self._source(side)), place)
                if still_open.needs_review:
                    self._say(because("waits_for_review"), own, *rivals)
            else:
                self._say(self._stated(part, position, label, alone), own, spare=True)
                for reason in self._comments(position):
                    self._say(reason, own)
            for clash in (clash for clash in clashes if clash.resolution):
                other = clash.sides[1]
                self._say(because("set_aside", *other.evidence, answer=other.answer, source=self._source(other)), own)
                self._say(clash.resolution or because("other_time"), own)
            for reason in verdict.history if position is verdict.positions[0] else ():
                self._say(reason, own)
        for remark in verdict.remarks:
            quoting = [self._quoting(key, level="indirect") for key in remark.evidence]
            self._conclusion.append(Sentence(reason=remark, claims=tuple(quoting)))

    def _answer(self, part: Part, position: Position, level: str, label: str, is_asked: bool) -> int:
        first, *rest = position.basis
        quotes = [self._sources.quote(self._exhibits[key].span) for key in position.basis]
        own = {"support_level": level, "confidence": position.confidence}
        own["working"] = (
            working(position.expression, quotes, part.sub_question.question) if position.expression else None
        )
        if position.claim:
            places = [self._claim(text=position.claim, evidence=position.evidence, basis=position.basis, **own)]
        else:
            text = self._sources.stated(self._exhibits[first].span)
            evidence = tuple(key for key in position.evidence if key not in rest or position.expression)
            places = [self._claim(text=text, evidence=evidence, basis=position.basis, **own)]
            places += (self._quoting(key, level) for key in rest)
        sub = part.sub_question
        self._answers.append(
            Answer(
                question=sub.question,
                text=position.answer,
                label=label,
                claims=tuple(places),
                sub_question=sub.id,
                role="part" if is_asked else "aside",
                from_graph=sub.kind == "graph",
            )
        )
        return len(self._answers) - 1

    def _quoting(self, key: str, level: str) -> int:
        each = self._exhibits[key]
        own = {"support_level": level, "confidence": each.confidence}
        return self._claim(text=self._sources.stated(each.span), evidence=(key,), basis=(key,), **own)

    def _claim(self, **fields: object) -> int:
        claim = DraftClaim.model_validate(fields)
        same = (at for at, other in enumerate(self._claims) if (other.text, other.basis) == (claim.text, claim.basis))
        if (place := next(same, None)) is not None:
            return place
        self._claims.append(claim)
        return len(self._claims) - 1

    def _say(self, reason: Reason, *answers: int, spare: bool = False) -> None:
        self._conclusion.append(Sentence(reason=reason, answers=answers, spare=spare))

    def _stated(self, part: Part, position: Position, label: str, alone: bool) -> Reason:
        source = self._source(position)
        if position.claim:
            return because("claimed", *position.evidence, text=position.claim, source=source)
        opening = label or ("" if alone else part.sub_question.question)
        code = "answer_to" if opening else "short_answer" if position.answer in POLAR else "answer"
        return because(code, *position.evidence, answer=position.answer, source=source, opening=opening)

    def _comments(self, position: Position) -> Iterator[Reason]:
        if position.expression:
            yield because("working", working=self._claims[self._answers[-1].claims[0]].working)
        agreeing = [self._exhibits[key] for key in position.evidence if key not in position.basis[1:]]
        profiles = [self._sources.profile(each.span) for each in agreeing if each.answer]
        documents = len({each.key for each in profiles})
        origins = len(set(joint_origins(self._sources.catalog, profiles).values()))
        if documents > 1:
            code = "one_origin" if origins == 1 else "origins" if origins == documents else "origins_with_copies"
            yield because(code, documents=documents, origins=origins)
        for each in (self._exhibits[key] for key in position.basis[:1]):
            yield from (because("caution", each.id), *each.notes) if each.notes else ()

    def _source(self, position: Position) -> str:
        return self._dated(self._exhibits[position.basis[0]])

    def _dated(self, each: Exhibit) -> str:
        profile, name = self._sources.profile(each.span), self._sources.name(each.span)
        if day := profile.effective_as_given or each.starts:
            return say(self._language, "source_effective", name=name, day=day)
        code = "source_published" if profile.published else "source_undated"
        return say(self._language, code, name=name, day=profile.published_as_given)

    def _opening(self, status: ReportStatus) -> Reason:
        lead = next((each for each in self._exhibits.values() if each.best), None)
        if status != "unconfirmed" or lead is None or lead.best is None:
            return because("insufficient" if status != "unconfirmed" else "unconfirmed")
        return because("likeliest", lead.id, source=self._dated(lead), text=self._sources.stated(lead.best))

    def _outcome(self, part: Part) -> Outcome:
        sub, verdict = part.sub_question, part.verdict
        answer = labelled(self._language, [(each.label, each.answer) for each in verdict.positions]) or None
        evidence = tuple(key for each in verdict.positions for key in each.evidence)
        return Outcome(id=sub.id, question=_asked(part), state=verdict.state, answer=answer, evidence=evidence)

    def _cell(self, part: Part) -> Cell:
        sub, outcome = part.sub_question, self._outcome(part)
        return Cell(entity=sub.entity or "", metric=sub.metric or "", value=outcome.answer, evidence=outcome.evidence)


def _status(progress: Progress, parts: Sequence[Part], asked: Sequence[Part]) -> ReportStatus:
    needed = [part for part in parts if not part.sub_question.optional]
    if not any(part.verdict.positions for part in asked):
        # A hop was found, and the budget ran out before the next: nothing says that the sources do not answer.
        if any(part.due for part in needed) and any(part.verdict.state == "supported" for part in parts):
            return "partial"
        unsure = any(part.verdict.state in ("unconfirmed", "conflict") for part in parts)
        return "unconfirmed" if unsure else "insufficient_evidence"
    if any(part.verdict.state == "conflict" for part in needed):
        return "conflict"
    # A sub-question with a search still due had not been checked against later or stronger sources.
    settled = all(part.verdict.state == "supported" and not (part.verdict.gaps or part.due) for part in needed)
    return "answered" if settled and not progress.plan.dropped else "partial"


def _labels(asked: Sequence[Part]) -> dict[str, str]:
    subs = [part.sub_question for part in asked if part.sub_question.entity]
    varying = [name for name in ("entity", "metric") if len({getattr(sub, name) for sub in subs}) > 1]
    return {sub.id: ", ".join(filter(None, (getattr(sub, name) for name in varying))) for sub in subs}


def _asked(part: Part) -> str:
    return SLOT.sub("…", part.sub_question.question)


def _conflicts(verdict: Verdict) -> Iterator[DraftConflict]:
    for clash in verdict.clashes:
        sides = tuple(Side(answer=side.answer, evidence=side.evidence) for side in clash.sides)
        yield DraftConflict(**{**dict(clash), "sides": sides})


def _gaps(request: Request, part: Part) -> Iterator[Reason]:
    verdict, question = part.verdict, _asked(part)
    yield from verdict.gaps
    if verdict.state == "conflict":
        yield because("gap_conflict", question=question)
    elif verdict.state == "unseen":
        yield because("gap_budget" if part.due else "gap_blocked", question=question)
    elif verdict.state == "supported":
        yield from [because("gap_unchecked", question=question)] * bool(part.due)
    elif part.failed:
        yield because("gap_failed", question=question)
    elif verdict.state == "unconfirmed":
        yield because("gap_unconfirmed", *(each.id for each in verdict.exhibits), question=question)
    elif not part.found and (chosen := (*request.tags, *request.documents)):
        yield because("gap_filters", filters=", ".join(chosen), day=request.as_of)
    elif not verdict.gaps:
        yield because("gap_not_found", question=question, passages=len(part.found), searches=len(part.made))
        yield because("gap_help")


def _hops(parts: Sequence[Part]) -> Iterator[Link]:
    leading = {part.sub_question.id: each.basis[0] for part in parts for each in part.verdict.positions[:1]}
    for sub in (part.sub_question for part in parts if part.sub_question.id in leading):
        earlier = (leading[name] for name in sub.depends_on if leading.get(name, leading[sub.id]) != leading[sub.id])
        yield from (Link(source=key, target=leading[sub.id], relation="leads_to") for key in earlier)
