"""The language model as writer: it draws one answer from several. A lone answer already has its reader's sentence."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from sourcebook.records.answers import Quote
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import Request
from sourcebook.records.runs import Progress
from sourcebook.records.verdicts import Answer, Draft, DraftClaim, Sentence
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.research.model import Model
from sourcebook.research.sources import Sources
from sourcebook.research.sums import RESULT, computed, working
from sourcebook.research.wording import POLAR, fault_in_words, plain_answer
from sourcebook.research.write.builtin import BuiltinWriter
from sourcebook.text.sentences import one_line


class Line(BaseModel):
    text: str
    findings: list[int]


class Summary(BaseModel):
    answer: str
    sentences: list[Line]
    sum: str = ""


class ModelWriter:
    def __init__(self, model: Model, sources: Sources) -> None:
        self._model, self._sources = model, sources

    def write(self, request: Request, progress: Progress) -> Draft:
        draft = BuiltinWriter(self._sources).write(request, progress)
        only_hops = all(answer.role == "aside" for answer in draft.answers)
        if len(progress.parts) < 2 or draft.status not in ("answered", "partial") or only_hops:
            return draft

        def check(summary: Summary) -> str | None:
            faults = self._summed_up(request.question, draft, summary)[1]
            return " ".join(f"{place}: {fault_in_words('en', fault)}." for place, fault in faults.items()) or None

        summary = self._model.ask("write", "\n".join(self._prompt(request, draft)), Summary, check)
        if summary is None:
            return draft
        if not summary.answer.strip():
            opening = Sentence(reason=because("unsettled"))
            hops = tuple(answer.but(role="aside") for answer in draft.answers)
            return draft.but(status="unconfirmed", answers=hops, conclusion=(opening, *draft.conclusion))
        headed, faults = self._summed_up(request.question, draft, summary)
        self._model.journal.notice(*faults.values())
        if self._is_doubted(request.question, headed):
            self._model.journal.notice(because("fault_second_look"))
        elif headed is not draft:
            return headed
        # The parts alone may be no answer to the whole.
        return draft.but(status="partial", gaps=(*draft.gaps, because("gap_audit")))

    def _is_doubted(self, question: str, draft: Draft) -> bool:
        """Code cannot tell a yes, a choice or a sum from its opposite, so what no finding says gets a second look."""
        *parts, whole = draft.answers
        own = [each.text for each in parts if each.role == "part"]
        if whole.role != "whole" or (whole.text not in POLAR and all(text in whole.text for text in own)):
            return False
        worked = dict.fromkeys(f"Worked out as {claim.working}." for claim in draft.claims if claim.working)
        quotes = (one_line(f"{q.heading}: {q.context} {q.text}") for q in self._quotes(draft, _basis(draft, parts)))
        return self._model.confirms(question, whole.text, *worked, "Quotes:", *quotes) is False

    def _prompt(self, request: Request, draft: Draft) -> Iterator[str]:
        yield f"Question, as of {request.as_of}: {request.question}"
        for number, answer in enumerate(draft.answers, 1):
            yield f"\n[{number}] {answer.question}\nAnswer{f' ({answer.label})' * bool(answer.label)}: {answer.text}"
            for quote in self._quotes(draft, _basis(draft, [answer])):
                yield one_line(f"Quote ({quote.heading}): {quote.context} {quote.text}")
        yield from (f"\nNot found: {each.question}" for each in draft.outcomes if not each.answer)

    def _summed_up(self, question: str, draft: Draft, summary: Summary) -> tuple[Draft, dict[str, Reason]]:
        """The draft with what passes the checks at its head, and the fault of all else."""
        settings, faults, claims = self._sources.catalog.settings, {}, []
        quotes = self._quotes(draft, _basis(draft, draft.answers))
        try:
            worked = working(summary.sum, quotes, question) if summary.sum else None
        except ValueError as error:
            return draft, {"The sum": because("fault_sum", words=error)}
        result = worked.partition(" = ")[2] if worked else RESULT
        if not worked and RESULT in "".join((summary.answer, *(line.text for line in summary.sentences))):
            return draft, {"The sum": because("fault_sum", words=RESULT)}
        for number, line in enumerate(summary.sentences, 1):
            if not line.findings or not set(line.findings) <= set(range(1, len(draft.answers) + 1)):
                faults[f"Sentence {number}"] = because("fault_uncited")
                continue
            uses_sum = bool(worked) and RESULT in line.text
            used = draft.answers if uses_sum else [draft.answers[n - 1] for n in line.findings]
            text, basis = one_line(line.text.replace(RESULT, result)), _basis(draft, used)
            figures = computed(text, worked if uses_sum else None)
            if fault := claim_fault(settings, text, self._quotes(draft, basis), figures):
                faults[f"Sentence {number}"] = fault
                continue
            cited = [draft.claims[place] for answer in used for place in answer.claims]
            evidence = tuple(dict.fromkeys(key for claim in cited for key in claim.evidence))
            own = {"confidence": min(claim.confidence for claim in cited), "working": worked if uses_sum else None}
            claims.append(DraftClaim(text=text, evidence=evidence, basis=basis, support_level="indirect", **own))
        answer = one_line(plain_answer(summary.answer).replace(RESULT, result))
        if worked and RESULT in summary.answer and not any(claim.working for claim in claims):
            claims.append(self._only_working(draft, worked))
        every = (*claims, *draft.claims)
        places = (*range(len(claims)), *(len(claims) + place for each in draft.answers for place in each.claims))
        figures = [figure for claim in every for figure in computed(answer, claim.working)]
        if answer and (
            fault := answer_fault(settings, question, answer, [every[p].text for p in places], quotes, figures)
        ):
            return draft, faults | {"The answer": fault}
        return _headed(draft, claims, Answer(question=question, text=answer, claims=places, role="whole")), faults

    def _only_working(self, draft: Draft, worked: str) -> DraftClaim:
        """Shows the sum beside a source's own sentence, where no sentence of the writer's stands to show it."""
        basis = _basis(draft, draft.answers)
        text = self._sources.stated(next(each.span for each in draft.exhibits if each.id == basis[0]))
        own = {"confidence": min(claim.confidence for claim in draft.claims), "working": worked}
        return DraftClaim(text=text, evidence=basis, basis=basis, support_level="indirect", **own)

    def _quotes(self, draft: Draft, keys: Sequence[str]) -> list[Quote]:
        spans = {each.id: each.span for each in draft.exhibits}
        return self._sources.quotes(spans[key] for key in keys)


def _basis(draft: Draft, answers: Sequence[Answer]) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(key for answer in answers for place in answer.claims for key in draft.claims[place].basis)
    )


def _headed(draft: Draft, claims: Sequence[DraftClaim], whole: Answer) -> Draft:
    """With no sentence of the writer's, the readers' own are no longer spare."""

    def shifted(places: Sequence[int]) -> tuple[int, ...]:
        return tuple(place + len(claims) for place in places)

    at = (len(draft.answers),)
    opening = [
        Sentence(reason=because(code, *claim.evidence, text=claim.text, working=claim.working), claims=(n,), answers=at)
        for n, claim in enumerate(claims)
        for code in ("cited", "working")[: 1 + bool(claim.working)]
    ]
    rest = (each.but(claims=shifted(each.claims), spare=each.spare and bool(claims)) for each in draft.conclusion)
    answers = (*(each.but(claims=shifted(each.claims)) for each in draft.answers), whole)
    return draft.but(claims=(*claims, *draft.claims), answers=answers, conclusion=(*opening, *rest))
