"""A small language model as reader. It is slow, and loses its way in a long prompt, so it reads only a few leads."""

import re
from collections.abc import Iterator, Sequence

from sourcebook.records.answers import Finding, Lead, Passage, Reading, Span
from sourcebook.records.reasons import because
from sourcebook.records.runs import Found
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.model import Model, size
from sourcebook.research.read import builtin
from sourcebook.research.read.model import Short
from sourcebook.research.read.numbering import Numbered
from sourcebook.research.sources import Sources
from sourcebook.research.wording import plain_answer
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import normalise

_MOST_LEADS = 4
_AS_LIKELY = 0.5


class SmallReader:
    """It proposes answers where the built-in reader is unsure, and that reader weighs them."""

    def __init__(self, model: Model, sources: Sources, named: Sequence[str]) -> None:
        self._model, self._sources, self._named = model, sources, named

    def __call__(self, question: str, passages: Sequence[Passage]) -> Reading:
        return builtin.read(self._sources.catalog, question, passages, lambda plain: self._proposed(question, plain))

    def _proposed(self, question: str, plain: Reading) -> Iterator[Finding]:
        """The second is worked out only if it is asked for."""
        current = [lead for lead in plain.leads if self._can_answer(lead.span)]
        leads = (current or plain.leads)[:_MOST_LEADS]
        # Being sure of a replaced edition settles nothing while the one in force has a lead.
        is_settled = any(self._can_answer(finding.spans[0]) or not current for finding in plain.findings)
        if is_settled or not leads or not (found := self._among(question, leads)):
            return
        yield found
        # It gives one answer, so another source that is about as likely is read apart.
        cited = found.spans[0]
        likely = max(lead.confidence for lead in leads if lead.span.version == cited.version) * _AS_LIKELY
        others = [
            lead
            for lead in leads
            if lead.span.version != cited.version
            and lead.confidence >= likely
            and not _holds(self._sources.text(lead.best), found.answer)
        ]
        if others and (rival := self._among(question, others)):
            yield rival

    def _can_answer(self, span: Span) -> bool:
        """It cannot tell one edition from another, so it is not shown a replaced one beside the current."""
        is_current = self._sources.standing(span).validity in ("in_force", "unknown")
        return is_current or self._sources.profile(span).key in self._named

    def _among(self, question: str, leads: Sequence[Lead]) -> Finding | None:
        # The first whole, and one sentence of each other, hold the answer about as often as all, in half the tokens.
        parts = (leads[0].span, *(lead.best for lead in leads[1:]))
        passages = [self._sources.passage(Found(span=part, score=1)) for part in parts]
        room = self._model.room("read_briefly", Short) - size(question)
        shown = Numbered(self._sources, passages, room, briefly=True)
        reply = self._model.ask("read_briefly", f"{shown.text.strip()}\n\nQuestion: {question}", Short)
        if reply is None or not (reply.sentences and reply.answer.strip()):
            return None
        cited = [n for n in reply.sentences if n in shown.spans]
        if not cited:
            self._model.journal.notice(because("fault_uncited"))
            return None
        # It lists more sentences than it needs, in the order shown.
        spans = shown.quoted([n for n in cited if _holds(self._sources.text(shown.spans[n]), reply.answer)] or cited)
        answer, settings = one_line(plain_answer(reply.answer)), self._sources.catalog.settings
        if fault := answer_fault(settings, question, answer, [], self._sources.quotes(spans)):
            self._model.journal.notice(fault)
            return None
        return Finding(spans=spans, answer=answer, confidence=0)


def _holds(text: str, answer: str) -> bool:
    """As whole words, so that "18" is not found in "2018", nor "no" in "not"."""
    text, answer = (normalise(one_line(each)) for each in (text, answer))
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(answer)}(?![a-z0-9])", text))
