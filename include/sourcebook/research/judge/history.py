"""Where an answer changed between editions: what it was, what it is, and since when."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from difflib import SequenceMatcher
from functools import lru_cache

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import version_text
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.editions import edition_name
from sourcebook.provenance.lineage import chain, predecessors, replacements, successors
from sourcebook.provenance.origins import differ_in_fact
from sourcebook.records.answers import Span
from sourcebook.records.profiles import Profile, as_given
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import LONGEST_QUOTE, Link, Request
from sourcebook.records.verdicts import Exhibit, Verdict
from sourcebook.research.judge.witnesses import Witness, exhibit
from sourcebook.research.sources import Sources
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import fold, terms

_SAME_CLAUSE = 0.5  # Of their terms, which two sentences share when one is the other reworded.
_SAME_SENSE = 0.8
_UNSETTLED = timedelta(days=365)  # An amendment takes effect within this time of its passing.


def with_history(sources: Sources, request: Request, verdict: Verdict) -> Verdict:
    position, shown = verdict.positions[0], {each.id: each for each in verdict.exhibits}
    own = shown[position.basis[0]].span
    profile, catalog = sources.profile(own), sources.catalog
    said, links = list(_unknown_start(profile.but(effective=sources.document_standing(own).effective), sources.day)), []
    # A rival that was read, and set aside as replaced, is already told with its day.
    told = {shown[key].span.version for clash in verdict.clashes for key in clash.sides[-1].evidence if key in shown}
    known = [each for each in successors(catalog, profile) if (each.published or date.min) <= request.as_of]
    for other, is_later in (*((p, False) for p in predecessors(catalog, profile)), *((p, True) for p in known)):
        theirs = None if other.version in told else _counterpart(catalog, own, other.version)
        if not (theirs and sources.citable([theirs]) and _differs(position.answer, sources, own, theirs)):
            continue
        (older, old), (newer, new) = ((profile, own), (other, theirs))[:: 1 if is_later else -1]
        change = next(c for c in replacements(catalog, [older])[older.version] if c.version == newer.version)
        day = as_given(change.since, change.precision)
        code = f"{'reads_later' if is_later else 'read_before'}{'_on' if day else ''}"
        names = {"old": edition_name(older), "new": edition_name(newer)}
        said.append(because(code, theirs.id, text=sources.stated(theirs), day=day, **names))
        shown.setdefault(theirs.id, exhibit(sources, theirs))
        links.append(Link(source=new.id, target=old.id, relation="supersedes"))
    return verdict.but(exhibits=tuple(shown.values()), links=(*verdict.links, *links), history=tuple(said))


def still_in_force(sources: Sources, heard: Sequence[Witness]) -> list[Exhibit]:
    """Where only an edition to come has answered: the same clause in the edition that holds until then."""
    found = []
    for own in (one.exhibits[0] for one in heard if one.exhibits[0].validity == "not_yet_effective"):
        for other in chain(sources.catalog, sources.profile(own.span)):
            span = other.version != own.span.version and _counterpart(sources.catalog, own.span, other.version)
            if span and sources.citable([span]) and sources.standing(span).validity == "in_force":
                found.append(exhibit(sources, span).but(best=span))
    return found


def _unknown_start(profile: Profile, day: date) -> Iterator[Reason]:
    is_recent = profile.published and profile.published <= day < profile.published + _UNSETTLED
    if is_recent and profile.work and profile.work.amended and not profile.effective:
        yield because("start_unknown", name=edition_name(profile), day=profile.published)


def _counterpart(catalog: Catalog, own: Span, version: str) -> Span | None:
    """The sentence of the other edition that this one was or became. Each must be the other's closest."""
    ours, theirs = _sentences(catalog, own.version), _sentences(catalog, version)
    within = [each for each in ours if each[0] < own.end and own.start < each[1]]
    if not within or not theirs:
        return None
    quoted = max(within, key=lambda each: min(each[1], own.end) - max(each[0], own.start))
    start, end, words = max(theirs, key=lambda each: _likeness(each[2], quoted[2]))
    likeness = _likeness(words, quoted[2])
    if likeness < _SAME_CLAUSE or any(_likeness(words, each[2]) > likeness for each in ours):
        return None
    return Span(version=version, start=start, end=min(end, start + LONGEST_QUOTE))


@lru_cache(maxsize=8)
def _sentences(catalog: Catalog, version: str) -> list[tuple[int, int, frozenset[str]]]:
    text = version_text(catalog, version)
    return [(start, end, frozenset(terms(text[start:end]))) for start, end in split_sentences(text)]


def _likeness(a: frozenset[str], b: frozenset[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def _differs(answer: str, sources: Sources, own: Span, theirs: Span) -> bool:
    """An answer in the source's own words differs where the other lacks them. A "yes" or a sum may hang on any fact."""
    ours, other = (_unnumbered(sources.text(span)) for span in (own, theirs))
    wanted, held, there = ("".join(fold(text).split()) for text in (answer, sources.text(own), sources.text(theirs)))
    if there in held:
        return False
    if wanted in held:
        return wanted not in there or differ_in_fact(ours, other)
    return differ_in_fact(ours, other) or SequenceMatcher(None, terms(ours), terms(other)).ratio() < _SAME_SENSE


def _unnumbered(text: str) -> str:
    """A clause that has only moved says the same."""
    return CUES["clause_heading"].sub("", text)
