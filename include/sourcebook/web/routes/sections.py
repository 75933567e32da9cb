"""A study's sections, while it runs."""

from pydantic import BaseModel

from sourcebook.records.plans import State
from sourcebook.research.sources import Sources
from sourcebook.research.store import load_run, parts_read
from sourcebook.web.guard import Home, api_router, page_router

api, pages = api_router("studies"), page_router()

_QUOTES_SHOWN = 2


class Arrived(BaseModel):
    title: str
    state: State | None
    """Null until all its sub-questions have been read."""
    quotes: list[str]
    """The sources' own words. Sentences about them are shown only after the audit."""


@api.get("/runs/{run_id}/sections")
def read_sections(catalog: Home, run_id: str) -> list[Arrived]:
    """A study's sections, as far as they have been read."""
    run = load_run(catalog, run_id)
    subs = [sub for sub in (run.plan.sub_questions if run.plan else ()) if sub.section]
    read = {part.sub_question.id: part.reading for part in (parts_read(catalog, run_id) if subs else ())}
    sources, arrived = Sources(catalog, run.request.as_of), []
    for title in dict.fromkeys(sub.section or "" for sub in subs):
        own = [read.get(sub.id) for sub in subs if sub.section == title]
        points = [finding.spans[0] for each in own if each for finding in each.findings]
        spans = points or [lead.span for each in own if each for lead in each.leads]
        state: State = "supported" if points else "unconfirmed" if spans else "unavailable"
        quotes = [sources.stated(span) for span in spans[:_QUOTES_SHOWN] if sources.citable([span])]
        arrived.append(Arrived(title=title, state=None if None in own else state, quotes=quotes))
    return arrived
