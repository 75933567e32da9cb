"""With no language model: cuts passages into quotes of whole sentences, and ranks them by what they tell."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sourcebook.diff.compare import clause_changes
from sourcebook.models.reranker import as_probability, logits
from sourcebook.parse.apparatus import opened_by
from sourcebook.records.answers import Lead, Passage, Reading, Span
from sourcebook.records.diffs import Clause
from sourcebook.records.plans import SubQuestion
from sourcebook.records.reports import LONGEST_QUOTE, Request
from sourcebook.research.read.numbering import units
from sourcebook.research.sources import Sources
from sourcebook.research.wording import CUES
from sourcebook.text.sentences import one_line
from sourcebook.text.tokens import content_words, terms

_LEAST_WORDS = 4
_UNQUOTED = ("heading", "margin", "fields", "code")
_LONGEST_SUMMARY = 3000  # Characters.
# Added to the reranker's logits: for a summary, a document's own list of changes, and a duty in a checklist.
_SUMMARY, _OWN_CHANGES, _DUTY = 2, 8, 3
_ALIKE = 0.3  # The share of their terms that two quotes must have in common to be one clause's before and after.
_NEWS = 4  # Terms in which they must differ, unless a figure, a date or a duty does.


def telling(sources: Sources, request: Request, sub: SubQuestion, passages: Sequence[Passage]) -> Reading:
    """Its leads are the quotes, best first. For a change of edition, each path is a clause before and after."""
    places = [Span(version=p.hit.version, start=p.hit.start, end=p.hit.end) for p in passages if _is_body(p)]
    is_whole = sub.query == sub.question  # And no part of the question, which has a subject of its own.
    wants_changes = is_whole and sub.kind != "limits" and CUES["about_change"].search(sub.question)
    boosts = {"sums_up": _SUMMARY, "tells_changes": _OWN_CHANGES * bool(wants_changes)}

    def boost(section: str) -> int:
        headings = section.split(" > ")[-2:]
        return max(value * any(map(CUES[cue].search, headings)) for cue, value in boosts.items())

    if sub.kind == "topic" and len(sub.documents) == 1 and places:  # A search for the subject may miss these.
        own = (each for each in sources.parsed(places[0]).sections if boost(" > ".join(each.path)))
        places += (places[0].but(start=each.start, end=min(each.end, each.start + _LONGEST_SUMMARY)) for each in own)
    if sub.kind == "changes":
        offers = [each for each in _changes(sources, sub, places) if not boost(sources.hit(each[-1]).section)]
    else:
        quotes = dict.fromkeys(span for place in places for span in _quotes(sources, place))
        offers = [(span,) for span in quotes if sub.kind != "limits" or CUES["limiting"].search(sources.text(span))]
    hits = [sources.hit(offer[-1]) for offer in offers]
    shown = [one_line(f"{hit.section.rpartition(' > ')[2]} {hit.context} {hit.text}") for hit in hits]
    scores = logits(sources.catalog.settings, sub.question, shown)
    scores += [boost(hit.section) for hit in hits]
    if request.kind == "checklist":
        scores += [_DUTY * bool(CUES["obliging"].search(hit.text)) for hit in hits]
    ranked = sorted(zip(scores, offers, strict=True), key=lambda pair: -pair[0])
    leads = (Lead(span=span, best=span, confidence=as_probability(score)) for score, offer in ranked for span in offer)
    return Reading(leads=tuple(leads), paths=tuple(offer for _, offer in ranked if sub.kind == "changes"))


def _is_body(passage: Passage) -> bool:
    return not any(map(opened_by, passage.hit.section.split(" > ")))


def _quotes(sources: Sources, place: Span, known: str = "") -> Iterator[Span]:
    """Runs of sentences, as long as a quote may be. A table's row stands alone, and `known` text is left out."""
    blocks = [b for b in sources.parsed(place).blocks if b.start < place.end and place.start < b.end]
    for is_unquoted, group in groupby(blocks, lambda block: block.kind in _UNQUOTED):
        runs: list[Span] = []
        is_open = False
        for block in () if is_unquoted else group:
            at = max(block.start, place.start)
            for start, end in units(sources.text(place.but(start=at, end=min(block.end, place.end)))):
                span = place.but(start=at + start, end=at + end)
                if known and _squeezed(sources.text(span)) in known:
                    is_open = False
                    continue
                fits = is_open and not block.context and span.end - runs[-1].start <= LONGEST_QUOTE
                if fits and sources.stand_alike(runs[-1], span):
                    runs[-1] = runs[-1].but(end=span.end)
                else:
                    runs.append(span)
                is_open = True
        yield from (span for span in runs if len(content_words(sources.text(span))) >= _LEAST_WORDS)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _changes(sources: Sources, sub: SubQuestion, found: Sequence[Span]) -> Iterator[tuple[Span, ...]]:
    """Of the clauses that the search touched, in either edition."""
    editions = {sources.profile(place).key: place for place in found}
    if len(sub.documents) != 2 or editions.keys() != set(sub.documents):
        return
    old, new = (editions[key] for key in sub.documents)

    def quotes(edition: Span, clause: Clause | None, other: Clause | None) -> dict[Span, set[str]]:
        """Only the sentences that the other edition's clause lacks."""
        known = _squeezed(other.text) if other else ""
        spans = _quotes(sources, edition.but(start=clause.start, end=clause.end), known) if clause else ()
        return {span: set(terms(sources.text(span))) for span in spans}

    def is_found(edition: Span, clause: Clause | None) -> bool:
        return bool(
            clause
            and any(p.version == edition.version and p.start < clause.end and clause.start < p.end for p in found)
        )

    changes = clause_changes(sources.parsed(old), sources.parsed(new))
    # A successor that does not restate the old text has not removed all that it leaves out.
    gone = sum(each.old.end - each.old.start for each in changes if each.old and not each.new)
    is_restated = gone < len(sources.parsed(old).text) / 2
    for change in changes:
        if change.kind == "renumbered" or not (is_found(old, change.old) or is_found(new, change.new)):
            continue
        before, after = quotes(old, change.old, change.new), quotes(new, change.new, change.old)
        if not (change.old and change.new):
            yield from ((span,) for span in (*before, *after) if is_restated)
            continue
        known, kept = set(terms(change.old.text)), set(terms(change.new.text))
        for span, own in after.items():
            shares = {other: len(own & theirs) / len(own | theirs) for other, theirs in before.items()}
            match = max(shares, key=shares.__getitem__, default=None)
            if match and (shares[match] >= _ALIKE or len(before) == len(after) == 1):
                if len((own - known) | (before[match] - kept)) >= (1 if change.concerns else _NEWS):
                    yield match, span
            elif len(own - known) > len(own) / 2:
                yield (span,)
