"""The graph as a tool: it gives the quotes of the edges that answer a question, as passages."""

from collections.abc import Iterator

from sourcebook.graph.walking import walk
from sourcebook.records.hits import Hit
from sourcebook.research.retrieve.calls import Call, Errand


def walks(errand: Errand) -> Iterator[Call]:
    def run() -> list[Hit]:
        found = walk(errand.catalog, errand.sub.question, errand.request)
        return [
            Hit(
                **edge.model_dump(include={"document", "version", "start", "end"}),
                title=None,
                section="",
                text=edge.quote,
                page=None,
                score=edge.confidence,
            )
            for edge in (found.edges if found else ())
        ]

    if errand.search.store == "graph":
        yield Call("graph", errand.sub.question, run)
