"""The stage that reads a sub-question's new passages, and gives findings or what to search next."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from sourcebook.records.answers import Passage, Reading
from sourcebook.records.plans import TOPICS
from sourcebook.records.reasons import because
from sourcebook.records.reports import Request
from sourcebook.records.runs import Found, Part
from sourcebook.research.checks.instructions import planted
from sourcebook.research.journal import Journal
from sourcebook.research.model import Model
from sourcebook.research.read import builtin
from sourcebook.research.read.graph import read_path
from sourcebook.research.read.model import ModelReader
from sourcebook.research.read.small import SmallReader
from sourcebook.research.read.stance_model import StanceReader
from sourcebook.research.read.topics import read_topic
from sourcebook.research.sources import Sources, file_name

_READ_AGAIN = 4  # Passages of earlier rounds, so that old and new findings are worded alike and can be combined.
_LIKELY_READ = 0.1  # A planted instruction is reported only in a passage that is at least this relevant.
_STRONG = 0.6  # The authority of the press.


class Reader(Protocol):
    def __call__(self, question: str, passages: Sequence[Passage]) -> Reading: ...


def read_part(sources: Sources, request: Request, part: Part, model: Model, journal: Journal) -> Part:
    sub, reading = part.sub_question, part.reading
    sources.citable(each.span for each in part.found)
    new = [each for each in part.found[part.read :] if sources.citable([each.span])]
    if sub.kind == "graph" and new and not part.read:
        return part.but(read=len(part.found), reading=read_path(sources, request, sub.question, journal))
    if sub.kind in TOPICS:
        held = [
            sources.passage(each) for each in (new if reading.findings else part.found) if sources.citable([each.span])
        ]
        after = (
            read_topic(sources, request, part, _without_instructions(held, journal), model)
            if new
            else reading.but(searches=())
        )
        return part.but(read=len(part.found), reading=after)
    reader: Reader = partial(builtin.read, sources.catalog)
    if sub.assertion:
        reader = StanceReader(model, sources, request.checked, sub.assertion)
    elif model.plays("reader"):
        reader = SmallReader(model, sources, sub.named) if model.is_small else ModelReader(model, sources, reader)
    # What a lesson's search adds is read only where the planned one does not answer.
    for found in filter(None, ([each for each in new if (each.change is None) == own] for own in (True, False))):
        earlier = [each for each in part.found if each not in found and _is_used(each, reading)][:_READ_AGAIN]
        passages = (sources.passage(each) for each in (*earlier, *found) if sources.citable([each.span]))
        reading = _joined(reading, reader(sub.question, _without_instructions(list(passages), journal)))
        if reading.findings:
            break
    return part.but(read=len(part.found), reading=reading)


def _is_used(found: Found, reading: Reading) -> bool:
    spans = [span for finding in reading.findings for span in finding.spans] or [lead.best for lead in reading.leads]
    passage = found.span
    return any(s.version == passage.version and s.start < passage.end and passage.start < s.end for s in spans)


def _joined(before: Reading, after: Reading) -> Reading:
    """A finding is frozen, unless its source was read again and gave another."""
    again = {finding.spans[0].version for finding in after.findings}
    kept = tuple(finding for finding in before.findings if finding.spans[0].version not in again)
    if not after.findings and (kept or not after.leads):
        return before.but(searches=after.searches, read_on=after.read_on, denied=before.denied or after.denied)
    return after.but(findings=(*kept, *after.findings))


def _without_instructions(passages: Sequence[Passage], journal: Journal) -> list[Passage]:
    """A passage that gives orders to a machine is not read. Of a strong source, what stands before them is."""
    kept = []
    for passage in passages:
        hit = passage.hit
        if not (orders := planted(hit.text)):
            kept.append(passage)
            continue
        journal.trace("check", "planted instruction", document=hit.document, start=hit.start + orders[0][0])
        if (hit.score if hit.relevance is None else hit.relevance) >= _LIKELY_READ:
            journal.notice(because("instruction", document=hit.title or file_name(passage.profile)))
        if (before := hit.text[: orders[0][0]].rstrip()) and passage.profile.authority >= _STRONG:
            kept.append(passage.but(hit=hit.but(text=before, end=hit.start + len(before))))
    return kept
