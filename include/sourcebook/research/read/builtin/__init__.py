"""Reads passages with the small models, and tables and lists by their structure. `docs/reader.md` has the method."""

from collections.abc import Callable, Iterable, Sequence

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_parsed
from sourcebook.records.answers import Finding, Passage, Reading
from sourcebook.research.read.builtin import asked, cells, polar, prose
from sourcebook.research.read.builtin.choosing import choose
from sourcebook.research.read.builtin.proposals import as_candidate, is_worth_asking
from sourcebook.research.read.builtin.question import analyse
from sourcebook.research.read.builtin.ranking import rank
from sourcebook.research.read.builtin.restating import restate
from sourcebook.research.read.builtin.sources import Document, Source


def read(
    catalog: Catalog,
    question: str,
    passages: Sequence[Passage],
    propose: Callable[[Reading], Iterable[Finding]] | None = None,
) -> Reading:
    """`propose` is shown what was found, and may name other answers, the likeliest first."""
    analysed = analyse(question, "\n".join(passage.hit.text for passage in passages))
    first = {passage.hit.version: passage for passage in reversed(passages)}
    documents = {version: Document(load_parsed(catalog, version), passage) for version, passage in first.items()}
    sources = [Source(passage, documents[passage.hit.version]) for passage in passages if passage.hit.text.strip()]
    ranked = rank(catalog.settings, analysed, sources)
    read_sentences = polar.answers if analysed.wants == "yes_no" else prose.answers
    stated = list(read_sentences(catalog.settings, analysed, ranked))
    restate(catalog.settings, analysed, stated)
    candidates = [*asked.answers(analysed, ranked), *cells.answers(analysed, sources), *stated]
    reading = choose(analysed, candidates)
    for finding in propose(reading) if propose and is_worth_asking(analysed, ranked) else ():
        if not (proposed := as_candidate(analysed, finding, ranked, stated)):
            break
        restate(catalog.settings, analysed, [proposed])
        if not proposed.is_clear:
            break
        candidates = [proposed, *(each for each in candidates if each.sentence is not proposed.sentence)]
        reading = choose(analysed, candidates)
    return reading
