"""Finds the files, documents and publishers that a question names, and narrows its sub-questions to them."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import documents, profiles
from sourcebook.provenance.asked import Asked, read_asked
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.plans import SubQuestion
from sourcebook.records.reports import Request
from sourcebook.research.plan.editions import EditionScopes, shortened
from sourcebook.research.plan.questions import bare, without
from sourcebook.research.wording import CUES
from sourcebook.text.sentences import split_clauses

_CODED = re.compile(r"\w[_-]\w|[A-Za-z]\d")  # No ordinary word is written so.


@dataclass(frozen=True)
class Source:
    """A place in a question that says whose word is wanted."""

    name: str
    start: int
    documents: tuple[str, ...] = ()
    publishers: tuple[str, ...] = ()


class Scopes:
    def __init__(self, catalog: Catalog, request: Request) -> None:
        self._catalog, self._request = catalog, request
        self._editions = EditionScopes(catalog, request)

    def scoped(self, sub: SubQuestion, question: str, source: str = "") -> SubQuestion:
        """`source` is a planner's word for whose word is wanted. A name that is only mentioned narrows nothing."""
        sources = self._sources(sub.question) or self._sources(question)
        if source and not sources:
            sources = self._sources(source, attributed=True)
        files = [each for each in sources if each.documents]
        keys = tuple(key for each in files for key in each.documents)
        chosen = self._request.documents if len(self._request.documents) == 1 else ()
        shorter = {name: without(getattr(sub, name), [each.name for each in files]) for name in ("question", "query")}
        sub = sub.but(
            **shorter if len(files) == 1 else {},
            documents=keys,
            publishers=() if keys else tuple(name for each in sources for name in each.publishers),
            named=tuple(dict.fromkeys((*keys, *chosen))),
        )
        own = f"{sub.question} {source}".strip()
        # A time or an edition that is named once holds for every part of the question.
        inherits = not find_identifiers(own) and read_asked(own, self._request.as_of) == Asked()
        return self._editions.scoped(sub, question if inherits and not find_identifiers(question) else own)

    def by_source(self, question: str) -> list[SubQuestion]:
        """Where it asks what several sources say, each is asked by itself, and searched for its own clauses."""
        sources = self._sources(question)
        if len(sources) < 2:
            return self._by_edition(question)
        clauses = [start for start, _ in split_clauses(question)]
        starts = [max(start for start in clauses if start <= each.start) for each in sources]
        subs = []
        for number, (source, start) in enumerate(zip(sources, starts, strict=True), 1):
            end = next((later for later in starts if later > start), None)
            own = question[0 if start == starts[0] else start : end] if len(set(starts)) == len(starts) else question
            scope = {"documents": source.documents, "named": source.documents, "publishers": source.publishers}
            subs.append(SubQuestion(id=f"q{number}", question=question, query=bare(own), entity=source.name, **scope))
        return subs

    def _by_edition(self, question: str) -> list[SubQuestion]:
        asked = shortened(SubQuestion(id="q1", question=question, query=bare(question)))
        return [
            choice.narrowed(asked.but(id=f"q{number}", entity=choice.name))
            for number, choice in enumerate(self._editions.compared(question), 1)
        ]

    def _sources(self, text: str, *, attributed: bool = False) -> list[Source]:
        """In the order of the text, each once."""
        lower, found = text.lower(), list[Source]()
        mentioned = [
            (*place.span(), name)
            for name in self._names
            if name in lower
            for place in re.finditer(rf"(?<![a-z\d_-]){re.escape(name)}(?![a-z\d_-])", lower)
        ]
        for start, end, name in sorted(mentioned):
            scope, before = self._names[name], text[:start]
            is_file = "documents" in scope and ("." in name or _CODED.search(name))
            is_listed = any(CUES["and_also"].fullmatch(before[each.start + len(each.name) :]) for each in found)
            is_cued = CUES["according_to"].search(before) or CUES["says"].match(text[end:])
            if attributed or is_file or is_listed or is_cued:
                found.append(Source(text[start:end], start, **scope))
        found.sort(key=lambda each: (each.start, -len(each.name)))
        outer = [s for at, s in enumerate(found) if all(o.start + len(o.name) <= s.start for o in found[:at])]
        return list({(each.documents, each.publishers): each for each in reversed(outer)}.values())[::-1]

    @cached_property
    def _names(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """In lower case: each publisher, and each file's name with and without its extension."""
        current = select(documents.c.key, documents.c.name).join(profiles).where(profiles.c.current)
        with self._catalog.read() as connection:
            files = connection.execute(current.where(documents.c.name.like("%/%.%"))).all()
            publishers = connection.scalars(select(profiles.c.publisher).distinct()).all()
        names: dict[str, dict[str, tuple[str, ...]]] = {}
        for key, path in ((row.key, PurePosixPath(row.name.lower())) for row in files):
            for name in {path.name, path.stem} if path.suffix else ():
                names[name] = {"documents": (*names.get(name, {}).get("documents", ()), key)}
        for publisher in filter(None, publishers):
            # A masthead is known by its first part: "The Courier | News from the coast".
            short = re.split(r" [|:–—-] ", publisher)[0].lower().removeprefix("the ")
            for name in {publisher.lower(), short}:
                names[name] = {"publishers": (*names.get(name, {}).get("publishers", ()), publisher)}
        return names
