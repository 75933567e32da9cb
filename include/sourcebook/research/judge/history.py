"""Where an answer changed between editions: what it was, what it is, and since when."""

from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import version_text
from sourcebook.provenance.cues import CUES
from sourcebook.provenance.editions import edition_name, surely_begun
from sourcebook.provenance.lineage import chain, predecessors, replacements, successors
from sourcebook.provenance.origins import differ_in_fact
from sourcebook.records.answers import Span
from sourcebook.records.profiles import Profile, as_given
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import LONGEST_QUOTE, Link, Request
from sourcebook.records.verdicts import Exhibit, Verdict
from sourcebook.research.judge.witnesses import Witness, exhibit
from sourcebook.research.sources import Sources
from sourcebook.text.quantities import find_quantities
from sourcebook.text.sentences import split_sentences
from sourcebook.text.tokens import fold, terms

_SAME_CLAUSE = 0.5  # Of their terms, which two sentences share when one is the other reworded.
_SAME_SENSE = 0.8


def with_history(sources: Sources, request: Request, verdict: Verdict) -> Verdict:
    verdict = _with_kept_wording(sources, verdict)
    position, shown = verdict.positions[0], {each.id: each for each in verdict.exhibits}
    own = shown[position.basis[0]].span
    profile, catalog = sources.profile(own), sources.catalog
    said, links, began = [], [], [profile] * _is_recent(profile, sources.day)
    # A rival that was read, and set aside as replaced, is already told with its day.
    told = {shown[key].span.version for clash in verdict.clashes for key in clash.sides[-1].evidence if key in shown}
    for other, is_later in (
        *((p, False) for p in predecessors(catalog, profile)),
        *((p, True) for p in successors(catalog, profile)),
    ):
        if other.version in told:
            began.append(other if is_later else profile)
            continue
        if is_later and (other.published or date.min) > request.as_of:
            continue
        theirs = _counterpart(catalog, own, other.version)
        # The figure may have stood in another sentence of the article.
        if not theirs or (find_quantities(position.answer) and not find_quantities(_unnumbered(sources.text(theirs)))):
            theirs = _rewritten(sources, request, position.answer, own, other) or theirs
        if not (theirs and sources.citable([theirs]) and _differs(position.answer, sources, own, theirs)):
            continue
        (older, old), (newer, new) = ((profile, own), (other, theirs))[:: 1 if is_later else -1]
        change = next(c for c in replacements(catalog, [older])[older.version] if c.version == newer.version)
        day = None if any(_unknown_start(sources, newer)) else as_given(change.since, change.precision)
        code = f"{'reads_later' if is_later else 'read_before'}{'_on' if day else ''}"
        names = {"old": edition_name(older), "new": edition_name(newer)}
        said.append(because(code, theirs.id, text=sources.stated(theirs), day=day, **names))
        shown.setdefault(theirs.id, exhibit(sources, theirs))
        links.append(Link(source=new.id, target=old.id, relation="supersedes"))
        began.append(newer)
    said += (reason for each in {p.version: p for p in began}.values() for reason in _unknown_start(sources, each))
    return verdict.but(
        exhibits=tuple(shown.values()), links=(*verdict.links, *links), history=(*verdict.history, *said)
    )


def still_in_force(sources: Sources, heard: Sequence[Witness]) -> list[Exhibit]:
    """Where only an edition to come has answered: the same clause in the edition that holds until then."""
    found = []
    for own in (one.exhibits[0] for one in heard if one.exhibits[0].validity == "not_yet_effective"):
        for other in chain(sources.catalog, sources.profile(own.span)):
            span = other.version != own.span.version and _counterpart(sources.catalog, own.span, other.version)
            if span and sources.citable([span]) and sources.standing(span).validity == "in_force":
                found.append(exhibit(sources, span).but(best=span))
    return found


def _with_kept_wording(sources: Sources, verdict: Verdict) -> Verdict:
    """An old edition's answer has not changed where the new one kept it. The two answers are then of two clauses."""
    shown = {each.id: each for each in verdict.exhibits}
    own = shown[verdict.positions[0].basis[0]].span
    earlier = {each.version for each in predecessors(sources.catalog, sources.profile(own))} if verdict.clashes else ()
    for clash in verdict.clashes:
        rival = clash.sides[-1]
        old = shown[rival.basis[0]]
        is_replaced = clash.resolution and old.span.version in earlier
        kept = _counterpart(sources.catalog, old.span, own.version) if is_replaced else None
        if not kept or (kept.start < own.end and own.start < kept.end) or rival.answer not in sources.text(kept):
            continue
        shown[old.id] = old.but(relation="neutral")
        shown.setdefault(kept.id, exhibit(sources, kept).but(relation="extends"))
        verdict = verdict.but(
            exhibits=tuple(shown.values()),
            clashes=tuple(each for each in verdict.clashes if each.id != clash.id),
            links=tuple(link for link in verdict.links if link.target != old.id),
            history=(*verdict.history, because("also_reads", kept.id, text=sources.stated(kept))),
        )
    return verdict


def _is_recent(profile: Profile, day: date) -> bool:
    return bool(profile.published and profile.published <= day < surely_begun(profile))


def _unknown_start(sources: Sources, profile: Profile) -> Iterator[Reason]:
    """Wherever the day of an amendment matters, it must not pass for the day on which that took effect."""
    standing = sources.document_standing(Span(version=profile.version, start=0, end=0))
    if profile.published and profile.work and profile.work.amended and not standing.effective:
        yield because("start_unknown", name=edition_name(profile), day=profile.published)


def _rewritten(sources: Sources, request: Request, answer: str, own: Span, other: Profile) -> Span | None:
    """The whole article that its article was or became, if that lacks the answer."""
    ours, theirs = _articles(sources.catalog, own.version), _articles(sources.catalog, other.version)
    words = next((words for start, end, words in ours if start <= own.start < end), None)
    if not words or answer not in sources.text(own):
        return None
    alike = [each for each in theirs if _likeness(each[2], words) >= _SAME_CLAUSE]
    alike = [each for each in alike if max(ours, key=lambda article: _likeness(article[2], each[2]))[2] == words]
    spans = [Span(version=other.version, start=start, end=end) for start, end, _ in alike]
    if not spans or any(answer in sources.text(span) for span in spans):
        return None
    # Of articles that were merged into one, the question says which is meant.
    span = max(spans, key=lambda span: len(set(terms(sources.text(span))) & set(terms(request.question))))
    return span if span.end - span.start <= LONGEST_QUOTE else None


@lru_cache(maxsize=8)
def _articles(catalog: Catalog, version: str) -> list[tuple[int, int, frozenset[str]]]:
    text = version_text(catalog, version)
    starts = [found.start() for found in CUES["clause_heading"].finditer(text) if CUES["clause"].search(found[0])]
    spans = ((start, start + len(text[start:end].rstrip())) for start, end in pairwise([*starts, len(text)]))
    return [(start, end, frozenset(terms(text[start:end]))) for start, end in spans]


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
