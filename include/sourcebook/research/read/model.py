"""The language model as reader. It points at sentences and names sums; code makes the quotes and does the sums."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from sourcebook.records.answers import Finding, Lead, Passage, Quote, Reading
from sourcebook.records.readings import Statement
from sourcebook.records.reasons import Reason, because
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.research.checks.labels import founded
from sourcebook.research.model import Model, size
from sourcebook.research.read.numbering import Numbered
from sourcebook.research.sources import Sources
from sourcebook.research.sums import RESULT, computed, working
from sourcebook.research.wording import POLAR, fault_in_words, plain_answer
from sourcebook.text.quantities import find_quantities, is_figure
from sourcebook.text.sentences import one_line

_MOST_PASSAGES = 16
_MOST_LEADS = 3
_DOUBTED = 0.5  # The confidence of a sentence whose finding failed a check. It may well answer all the same.
_CONFIDENCE = 0.95  # How often a finding that passed its checks is right (docs/measurements.md).


class Short(BaseModel):
    sentences: list[int]
    answer: str


class Told(Short):
    claim: str = ""
    holds_for: str = ""
    sum: str = ""
    entity: str = ""
    metric: str = ""
    period: str = ""


class Reply(BaseModel):
    findings: list[Told]
    related: list[int] = []
    search: list[str] = []
    read_on: list[int] = []


class ModelReader:
    def __init__(self, model: Model, sources: Sources, builtin: Callable[[str, Sequence[Passage]], Reading]) -> None:
        self._model, self._sources, self._builtin = model, sources, builtin

    def __call__(self, question: str, passages: Sequence[Passage]) -> Reading:
        if not passages:
            return Reading()
        reading = self._read(question, passages)
        return self._builtin(question, passages) if reading is None else reading

    def _read(self, question: str, passages: Sequence[Passage]) -> Reading | None:
        asked = f"Question, as of {self._sources.day}: {question}"
        shown = Numbered(self._sources, passages[:_MOST_PASSAGES], self._model.room("read", Reply) - size(asked))

        def check(reply: Reply) -> str | None:
            faults = ((n, self._finding(question, shown, told)) for n, told in enumerate(reply.findings, 1))
            return (
                " ".join(f"Finding {n}: {fault_in_words('en', f)}." for n, f in faults if isinstance(f, Reason)) or None
            )

        reply = self._model.ask("read", f"{asked}\n{shown.text}", Reply, check)
        if reply is None:
            return None
        findings, doubted = [], []
        for told in reply.findings:
            if found := self._kept(question, shown, told):
                findings.append(found)
            else:
                doubted += told.sentences[:1]
        near = [shown.spans[n] for n in dict.fromkeys((*doubted, *reply.related * (not findings))) if n in shown.spans]
        if reply.findings and not (findings or near):
            return None
        leads = tuple(Lead(span=s, best=s, confidence=_DOUBTED * bool(doubted)) for s in near[:_MOST_LEADS])
        more = self._model.plays("rewriter") and not findings
        return Reading(
            findings=tuple(findings),
            leads=leads,
            denied=not reply.findings,
            searches=tuple(one_line(query)[:300] for query in reply.search if query.strip() and more),
            read_on=tuple(shown.spans[n] for n in reply.read_on[:_MOST_LEADS] if n in shown.spans and more),
        )

    def _finding(self, question: str, shown: Numbered, told: Told) -> Finding | Reason:
        """The finding, or the first check that it fails."""
        if not told.sentences or not set(told.sentences) <= shown.spans.keys():
            return because("fault_uncited")
        spans = shown.quoted(told.sentences)
        quotes, settings = self._sources.quotes(spans), self._sources.catalog.settings
        try:
            worked = working(told.sum, quotes, question) if told.sum else None
        except ValueError as error:
            return because("fault_sum", words=error)
        result = worked.partition(" = ")[2] if worked else RESULT
        answer, claim = (one_line(text.replace(RESULT, result)) for text in (plain_answer(told.answer), told.claim))
        if RESULT in answer + claim:
            return because("fault_sum", words=RESULT)
        figures = computed(answer, worked)
        fault = claim_fault(settings, claim, quotes, computed(claim, worked)) if claim else None
        fault = fault or answer_fault(settings, question, answer, [claim] if claim else [], quotes, figures)
        if fault or not answer:
            return fault or because("fault_answer", words="")
        label = founded(told.holds_for, question, quotes)
        return Finding(
            spans=spans,
            answer=answer,
            confidence=_CONFIDENCE,
            claim=claim,
            matter=label.casefold(),
            label=label,
            working=told.sum,
            statement=_statement(told, answer, question, quotes),
        )

    def _kept(self, question: str, shown: Numbered, told: Told) -> Finding | None:
        """An answer outlives a claim that fails, beside the source's own sentence, if a second look confirms it."""
        found, notice = self._finding(question, shown, told), self._model.journal.notice
        if isinstance(found, Reason):
            notice(found)
            bare = self._finding(question, shown, told.model_copy(update={"claim": ""}))
            return bare if isinstance(bare, Finding) and self._second_look(question, bare) else None
        # A yes or a no has no words that code could find in a quote, and code cannot tell the right sum from another.
        if (found.answer in POLAR or found.working) and self._second_look(question, found) is False:
            notice(because("fault_second_look"))
            return None
        return found

    def _second_look(self, question: str, finding: Finding) -> bool | None:
        quotes = (f"{self._sources.quote(span).heading}: {self._sources.stated(span)}" for span in finding.spans)
        worked = [f"Worked out as {finding.working}. {finding.claim}".strip()] * bool(finding.working)
        return self._model.confirms(question, finding.answer, *worked, "Quotes:", *quotes)


def _statement(told: Told, answer: str, question: str, quotes: Sequence[Quote]) -> Statement:
    figure = find_quantities(answer)[0] if is_figure(answer) else None
    amount = {"number": figure.value, "unit": figure.unit} if figure and figure.kind not in ("date", "time") else {}
    named = {name: founded(getattr(told, name), question, quotes) or None for name in ("entity", "metric", "period")}
    return Statement.model_validate({"value": answer, **named, **amount})
