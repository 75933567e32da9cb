"""The second stage of a search: the cross-encoder reads the best candidates. All sums here are in its logits."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sourcebook.index.candidates import Candidate
from sourcebook.models.reranker import as_probability, logits
from sourcebook.provenance.trust import trust
from sourcebook.records.hits import Hit, Query
from sourcebook.settings import Settings
from sourcebook.text.tokens import identifiers, terms

# The span from the worst fused score to the best. The two stages err differently, so together they beat either.
_FUSED_SPAN = 6.0
# A cross-encoder hardly tells STM32F407 from STM32F405, or one company's balance sheet from another's.
_WITHOUT_IDENTIFIER = 8.0
_PER_UNNAMED, _MOST_UNNAMED = 1.5, 6.0
# From no trust to full trust: enough for a near-tie only, and only among hits that are likely to be relevant.
_TRUST_SPAN, _RELEVANCE_FLOOR = 0.5, 0.0
_PER_HIT_ON_THE_PAGE = 1.5  # The parts of one table would otherwise fill the list.
_BEST_UNREAD = 4.0  # With no cross-encoder, the first hit scores 0.98.


class _Scored(NamedTuple):
    logit: float
    relevance: float | None
    candidate: Candidate


def rank(settings: Settings, query: Query, candidates: Sequence[Candidate]) -> list[Hit]:
    costs = _costs(query, candidates)
    order = sorted(zip(costs, candidates, strict=True), key=lambda pair: (pair[0], pair[1].row.id))
    depth = settings.index.rerank if query.rerank is None else query.rerank
    read, unread = order[:depth], order[depth : query.k]
    judged = logits(settings, query.text, [_signed(query, candidate) for _, candidate in read])
    day = query.as_of or date.today()
    scored: list[_Scored] = []
    for (cost, candidate), logit in zip(read, judged, strict=True):
        distrust = 1 - trust(candidate.profile, day).score if logit > _RELEVANCE_FLOOR else 1
        scored.append(_Scored(logit - cost - _TRUST_SPAN * distrust, as_probability(logit), candidate))
    scored = _spread_over_pages(scored)
    ceiling = scored[-1].logit if scored else _BEST_UNREAD
    scored += [_Scored(ceiling - cost, None, candidate) for cost, candidate in unread]
    return [_hit(candidate, as_probability(score), relevance) for score, relevance, candidate in scored[: query.k]]


def _signed(query: Query, candidate: Candidate) -> str:
    """With its publisher, where the query names that: a company's own pages say "we", and seldom its name."""
    publisher = set(terms(candidate.profile.publisher or ""))
    unsaid = (publisher & set(terms(query.text))) - candidate.terms
    return f"{candidate.profile.publisher}\n{candidate.shown}" if unsaid else candidate.shown


def _costs(query: Query, candidates: Sequence[Candidate]) -> list[float]:
    """How far each stands behind the best one, before the cross-encoder has read any."""
    codes = identifiers(query.text)
    about_them = {each.row.version for each in candidates if not codes or not codes.isdisjoint(each.terms)}
    costs = [
        _FUSED_SPAN * (1 - candidate.fused)
        + min(_PER_UNNAMED * candidate.unnamed, _MOST_UNNAMED)
        + (0 if candidate.row.version in about_them else _WITHOUT_IDENTIFIER)
        for candidate in candidates
    ]
    least = min(costs, default=0)
    return [cost - least for cost in costs]


def _spread_over_pages(scored: list[_Scored]) -> list[_Scored]:
    better: Counter[tuple[str, int]] = Counter()
    spread = []
    for entry in sorted(scored, key=lambda entry: -entry.logit):
        row = entry.candidate.row
        spread.append(entry._replace(logit=entry.logit - _PER_HIT_ON_THE_PAGE * better[row.version, row.page]))
        better[row.version, row.page] += row.page is not None
    return sorted(spread, key=lambda entry: -entry.logit)


def _hit(candidate: Candidate, score: float, relevance: float | None) -> Hit:
    row, profile = candidate.row, candidate.profile
    return Hit(
        document=profile.document,
        title=profile.title,
        section=row.section,
        version=row.version,
        start=row.start,
        end=row.end,
        text=row.text,
        page=row.page,
        score=score,
        relevance=relevance,
        context=row.context,
        ocr_confidence=row.ocr_confidence,
    )
