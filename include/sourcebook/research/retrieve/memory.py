"""The team's memory as a tool. It gives passages of the sources behind a memory, which are read and judged afresh."""

from collections.abc import Iterator

from sourcebook.catalog.library import load_profiles
from sourcebook.index.search import search
from sourcebook.records.reasons import because
from sourcebook.research.learned.memory import recall
from sourcebook.research.retrieve.calls import Call, Errand

_PASSAGES = 3


def recollections(errand: Errand) -> Iterator[Call]:
    catalog, store = errand.catalog, errand.search.store
    if not errand.is_first or store not in ("library", "memory") or (store == "library" and errand.sub.optional):
        return
    questions = dict.fromkeys((errand.request.question, errand.sub.question))
    recalled = [memory for question in questions for memory in recall(catalog, question)]
    for memory in recalled:
        # Only a pointer: a copy of the note or the answer would be out of a purge's reach.
        code = f"memory_{memory.kind}" + "_changed" * memory.changed
        errand.journal.notice(because(code, by=memory.person, day=memory.at.date(), report=memory.report))
    versions = [each.version for memory in recalled if memory.kind != "pitfall" for each in memory.evidence]
    chosen, profiles = errand.query.documents, load_profiles(catalog, versions).values()
    if keys := {p.key for p in profiles if not chosen or not {p.key, p.document}.isdisjoint(chosen)}:
        within = errand.query.but(documents=tuple(sorted(keys)), k=_PASSAGES, rerank=_PASSAGES)
        yield Call("memory", within, lambda: search(catalog, [within])[0])
