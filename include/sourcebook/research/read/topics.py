"""Reads a study's sub-question: a language model finds its points, or else the most telling passages are picked."""

from collections.abc import Sequence

from pydantic import BaseModel

from sourcebook.records.answers import Finding, Passage, Reading
from sourcebook.records.reasons import because
from sourcebook.records.reports import Request
from sourcebook.records.runs import Part
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.research.model import Model, size
from sourcebook.research.read.digest import telling
from sourcebook.research.read.numbering import Numbered
from sourcebook.research.sources import Sources
from sourcebook.text.sentences import one_line

_MOST_PASSAGES, _MOST_POINTS = 24, 8
_CONFIDENCE = 0.95  # As for any finding of a capable model that passed its checks.


class Point(BaseModel):
    sentences: list[int]
    claim: str
    matter: str = ""
    value: str = ""


class Points(BaseModel):
    points: list[Point]
    search: list[str] = []


def read_topic(sources: Sources, request: Request, part: Part, passages: Sequence[Passage], model: Model) -> Reading:
    """The points of an earlier round stay."""
    sub, known, reading = part.sub_question, part.reading.findings, None
    if sub.kind != "changes" and model.plays("reader") and not model.is_small:
        reading = _by_model(sources, request, part, passages, model)
    if reading is None:
        reading = Reading() if known else telling(sources, request, sub, passages)
    return reading.but(findings=(*known, *reading.findings))


def _by_model(
    sources: Sources, request: Request, part: Part, passages: Sequence[Passage], model: Model
) -> Reading | None:
    if not passages:
        return Reading(denied=True)
    known = (f"Already found: {finding.claim}" for finding in part.reading.findings if finding.claim)
    asked = "\n".join(
        (f"Study, as of {sources.day}: {request.question}", f"Topic: {part.sub_question.question}", *known)
    )
    most = max(_MOST_PASSAGES, part.sub_question.passages or 0)
    shown = Numbered(sources, passages[:most], model.room("read_points", Points) - size(asked))
    reply = model.ask("read_points", f"{asked}\n{shown.text}", Points)
    if reply is None:
        return None
    findings = [found for point in reply.points[:_MOST_POINTS] if (found := _finding(sources, shown, point, model))]
    if reply.points and not findings:
        return None
    searches = tuple(one_line(query)[:300] for query in reply.search if query.strip() and model.plays("rewriter"))
    return Reading(findings=tuple(findings), denied=not findings, searches=searches)


def _finding(sources: Sources, shown: Numbered, point: Point, model: Model) -> Finding | None:
    """A sentence that fails its check gives way to the source's own, so it need not go back to the model."""
    if not point.sentences or not set(point.sentences) <= shown.spans.keys():
        model.journal.notice(because("fault_uncited"))
        return None
    spans, settings = shown.quoted(point.sentences), sources.catalog.settings
    quotes = [sources.quote(span) for span in spans]
    claim, matter, value = map(one_line, (point.claim, point.matter.casefold(), point.value))
    if fault := claim_fault(settings, claim, quotes):
        model.journal.trace("check", "point", claim=claim, fault=fault)
        model.journal.notice(because("quoted_instead"))
        claim = ""
    if not (matter and value) or answer_fault(settings, matter, value, [claim] * bool(claim), quotes, []):
        matter = value = ""
    return Finding(spans=spans, answer=value, confidence=_CONFIDENCE, claim=claim, matter=matter)
