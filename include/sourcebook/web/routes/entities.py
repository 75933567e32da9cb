"""The knowledge graph: an entity's neighbourhood, and the curator's decisions on terms."""

from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel, Field

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import is_empty
from sourcebook.graph import terms
from sourcebook.graph.queries import neighbourhood
from sourcebook.orchestration.client import connect
from sourcebook.records.graph import TERM, Edge, Neighbourhood, ProposedTerm, TermDecision
from sourcebook.records.hits import Hit, Query
from sourcebook.text.sentences import one_line
from sourcebook.web.drawings import Drawing, Node, Tie
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("entities"), page_router()

_DRAWN = 24  # More neighbours than this cannot be read in one picture; the table has them all.
_MENTIONS = 20


class Judgement(BaseModel, extra="forbid"):
    term: str = Field(max_length=200)
    decision: Literal["accepted", "merged", "rejected"]
    type: str = Field(TERM, description="For an accepted term: its entity type.")
    into: str = Field("", description="For a merged term: the one that it is an alias of.")


@api.get("/entities")
def read_entity(catalog: Home, name: str) -> Neighbourhood:
    return neighbourhood(catalog, name)


@api.get("/entities/graph")
def draw_entity(catalog: Home, name: str) -> Drawing:
    """The entity and its strongest relations, as nodes and edges."""
    found = neighbourhood(catalog, name)
    edges: dict[tuple[str, str, str], Edge] = {}
    for edge in (*found.path, *found.edges):
        if len(edges) < _DRAWN:
            edges.setdefault((edge.subject_id, edge.relation, edge.object_id), edge)
    names = {id: label for e in edges.values() for id, label in ((e.subject_id, e.subject), (e.object_id, e.object))}
    states = {found.entity: "chosen", found.latest: "latest"}
    return Drawing(
        nodes=[Node(id=id, kind="entity", label=n, text=n, state=states.get(n, "")) for id, n in names.items()],
        edges=[Tie(source=source, relation=relation, target=target) for source, relation, target in edges],
    )


@api.get("/terms/proposed")
def list_proposed_terms(catalog: Home, window: Paging) -> Page[ProposedTerm]:
    return window.cut(terms.proposed_terms(catalog))


@api.get("/terms")
def list_decided_terms(catalog: Home, window: Paging) -> Page[TermDecision]:
    return window.cut(terms.decided_terms(catalog))


@api.post("/terms", status_code=204, openapi_extra=needs("curate"))
def decide_term(catalog: Home, judgement: Judgement) -> None:
    """Accepts a term into the dictionary, makes it an alias, or rejects it. The graph follows in a moment."""
    airflow = connect(catalog.settings)
    if judgement.decision == "accepted":
        terms.accept_term(catalog, judgement.term, judgement.type)
    elif judgement.decision == "merged":
        terms.merge_term(catalog, judgement.term, judgement.into)
    else:
        terms.reject_term(catalog, judgement.term)
    airflow.trigger("process_documents")


@api.delete("/terms", status_code=204, openapi_extra=needs("curate"))
def undo_term_decision(catalog: Home, term: str) -> None:
    airflow = connect(catalog.settings)
    terms.undo_decision(catalog, term)
    airflow.trigger("process_documents")


@pages.get("/entities")
def entities_page(request: Request, catalog: Home, window: Paging, name: str = "") -> Response:
    found = read_entity(catalog, name) if name.strip() else None
    page = window.cut(found.edges) if found else list_decided_terms(catalog, window)
    mentions = _mentions(catalog, name) if found and not found.type else []
    return render(request, "entities.html", name=name, found=found, page=page, mentions=mentions)


def _mentions(catalog: Catalog, name: str) -> list[Hit]:
    """The graph holds a name only if the dictionary does, or if a text states a relation of it."""
    from sourcebook.index.search import search

    if is_empty(catalog):
        return []
    [hits] = search(catalog, [Query(text=name[:200], k=_MENTIONS, rerank=0, lexical_weight=1)])
    return [hit for hit in hits if one_line(name).casefold() in one_line(hit.text).casefold()]
