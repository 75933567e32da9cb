"""Whether a source that bears out what a statement says also bears out what the statement cites and quotes."""

from collections.abc import Sequence

from sourcebook.provenance.clauses import clauses_named, overlap
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.answers import Finding, Span
from sourcebook.records.drafts import Assertion
from sourcebook.records.plans import SubQuestion
from sourcebook.records.reasons import Reason, because
from sourcebook.research.checks.citations import clause_of, quotations, stands_in, substance
from sourcebook.research.checks.cues import cue
from sourcebook.research.checks.grounds import grounds_of, is_chinese
from sourcebook.research.sources import Sources
from sourcebook.text.vocabulary import vocabulary


def reference_fault(sources: Sources, sub: SubQuestion, assertion: Assertion, finding: Finding) -> Reason | None:
    span = finding.spans[0]
    source, is_named = edition(sources, span), sources.profile(span).key in sub.named
    grounds = grounds_of([sources.quote(each) for each in finding.spans])
    # A name in another language cannot be looked up. It is listed as unchecked.
    credited = (
        name
        for name in assertion.cited
        if not vocabulary(substance(sub.question)).has(name)
        and (find_identifiers(name) or is_chinese(name) == is_chinese(grounds.text))
    )
    # A source may itself speak of the document that is cited, as a notice of repeal does.
    if not is_named and not all(map(vocabulary(grounds.everything).has, credited)):
        return because("check_elsewhere", source=source)
    for words in quotations(sub.question):
        if is_chinese(words) != is_chinese(grounds.text):
            return because("check_translated", source=source)
        if not any(
            stands_in(words, f"{sources.profile(each).title} {sources.parsed(each).text}") for each in finding.spans
        ):
            return because("check_misquoted", source=source, words=words)
    places = [clause for each in finding.spans if (clause := clause_of(sources.parsed(each), each.start))]
    held = (*places, *clauses_named(grounds.text))
    if places and assertion.clauses and not any(overlap(cited, own) for cited in assertion.clauses for own in held):
        cited = cue("reference").search(sub.question)
        words = cited[0] if cited else assertion.clauses[0]
        code = "check_other_clause" if is_named else "check_elsewhere"
        return because(code, source=source, clause=places[0], words=words)
    return None


def misquoted(sources: Sources, sub: SubQuestion, assertion: Assertion, nearest: Sequence[Span]) -> dict[str, Reason]:
    """The nearest passages of the documents that are cited, where none of those has the statement's quotation."""
    cited = [span for span in nearest if sources.citable([span]) and sources.profile(span).key in sub.named]
    if {sources.profile(span).key for span in cited} != set(sub.named):
        return {}
    found = {
        s.id: reference_fault(sources, sub, assertion, Finding(spans=(s,), answer="", confidence=0)) for s in cited
    }
    wrong = {key: fault for key, fault in found.items() if fault and fault.code == "check_misquoted"}
    return wrong if wrong == found else {}


def edition(sources: Sources, span: Span) -> str:
    """Its document's name with the year, since the editions of a law share a title."""
    name, published = sources.name(span), sources.profile(span).published
    return f"{name} ({published.year})" if published and str(published.year) not in name else name
