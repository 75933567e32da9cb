"""The first stage of a search: BM25 and dense scores from the index, checked against the catalog and fused."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sqlalchemy import Row, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.tables.index import passages
from sourcebook.index import citations, editions, filters, names
from sourcebook.index.generations import Generation
from sourcebook.index.projection import passage_id, point_id
from sourcebook.index.stores import Conditions, OneOf, Points, Scores
from sourcebook.index.sync import index_pending, unindexed
from sourcebook.index.terms import CUES, query_vector
from sourcebook.records.hits import Query
from sourcebook.records.profiles import Profile
from sourcebook.text.tokens import has_unspaced, identifiers, normalise, terms

_DEPTH = 50  # From each list, at least.
_WAITED_FOR = 100  # Versions. A search indexes this many itself, in a second or two.

# BM25's share of the fused score.
_LEXICAL, _LEXICAL_FOR_CODES, _LEXICAL_FOR_EXPLANATIONS = 0.6, 0.8, 0.45


@dataclass
class Candidate:
    row: Row[Any]
    profile: Profile
    fused: float
    """From 0 to 1."""
    cosine: float = 0
    """Of its nearest vector and the query's; 0 for one that is not among the nearest."""
    unnamed: float = 0
    """How much better the question names another long document than this one."""
    cited: bool = False
    """It lies in a clause that the query cites, of a document that the query names."""
    other_edition: bool = False
    """It was not in force on the day asked, or the query names another."""

    @cached_property
    def shown(self) -> str:
        """All that it is found by."""
        return "\n".join(filter(None, (names.label(self.profile), self.row.heading, self.row.text)))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.shown))


@dataclass
class _Errand:
    query: Query
    conditions: Conditions
    lexical_weight: float
    naming: names.Naming
    vector: np.ndarray | None = None
    outdated: bool = False
    """The index offered a version that the catalog rules out."""


def gather(catalog: Catalog, generation: Generation, queries: Sequence[Query]) -> list[list[Candidate]]:
    """Opens the store once for all the queries, after the embedder has run."""
    errands = [
        _Errand(
            query,
            filters.conditions_of(catalog, query),
            lexical_weight(query),
            names.naming(catalog, generation.id, query.text),
        )
        for query in queries
    ]
    if semantic := [errand for errand in errands if errand.lexical_weight < 1]:
        vectors = generation.embedder(catalog.settings).embed([errand.query.text for errand in semantic])
        for errand, vector in zip(semantic, vectors, strict=True):
            errand.vector = vector
    found = _run(catalog, generation, errands)
    # A document that has just changed would be missing in both versions: the old one ruled out, the new one unindexed.
    if any(errand.outdated for errand in errands) and unindexed(catalog) <= _WAITED_FOR:
        index_pending(catalog)
        return _run(catalog, generation, errands)
    return found


def _run(catalog: Catalog, generation: Generation, errands: Sequence[_Errand]) -> list[list[Candidate]]:
    with generation.points(catalog.settings).open() as store:
        scores = [_look_up(store, errand) for errand in errands]
    return [_fuse(catalog, generation, errand, *found) for errand, found in zip(errands, scores, strict=True)]


def lexical_weight(query: Query) -> float:
    if query.lexical_weight is not None:
        return query.lexical_weight
    text = normalise(query.text)
    if identifiers(query.text) or CUES["clause"].search(text):
        return _LEXICAL_FOR_CODES
    return _LEXICAL_FOR_EXPLANATIONS if CUES["explaining"].search(text) else _LEXICAL


def _look_up(store: Points, errand: _Errand) -> tuple[Scores, Scores]:
    depth = max(_DEPTH, 2 * errand.query.k, errand.query.rerank or 0)
    words = query_vector(errand.query.text) if errand.lexical_weight > 0 else {}
    lexical = store.nearest(words, errand.conditions, depth) if words else {}
    dense = {} if errand.vector is None else store.nearest(errand.vector, errand.conditions, depth)
    if named := errand.naming.versions():
        within = [*errand.conditions, OneOf("version", named)]
        if errand.vector is not None:
            dense |= store.nearest(errand.vector, within, depth)
        if words and (best := store.nearest(words, within, 1)):
            # Within Acme's report, "Acme" tells no page from another. The best page keeps its standing outside.
            inside = store.nearest(query_vector(errand.query.text, errand.naming.titular), within, depth)
            scale = max(best.values()) / max(inside.values(), default=1)  # A writer may have come between.
            lexical |= {point: score * scale for point, score in inside.items()}
    return lexical, dense


def _fuse(catalog: Catalog, generation: Generation, errand: _Errand, lexical: Scores, dense: Scores) -> list[Candidate]:
    own = select(passages).where(passages.c.generation == generation.id)
    with catalog.read() as connection:
        ids = map(passage_id, lexical | dense)
        rows = [row for batch in batches(ids) for row in connection.execute(own.where(passages.c.id.in_(batch)))]
    profiles = load_profiles(catalog, (row.version for row in rows))
    allowed = {version for version, p in profiles.items() if filters.meets(filters.payload(p), errand.conditions)}
    errand.outdated = any(row.version not in allowed for row in rows)
    rows = [row for row in rows if row.version in allowed]
    cited = _cited(catalog, generation, errand, [profiles[version] for version in allowed])
    rows = list({row.id: row for row in (*rows, *cited)}.values())
    points = [point_id(row.id) for row in rows]
    by_words, by_meaning = _scaled(lexical, points), _scaled(dense, points)
    weight, unspaced = errand.lexical_weight, has_unspaced(errand.query.text)
    candidates = []
    for row, words, meaning in zip(rows, by_words, by_meaning, strict=True):
        fused = weight * words + (1 - weight) * meaning
        # A passage is not held to a score that it cannot have: it has no vectors yet, or is in the other language.
        if not row.embedded:
            fused = max(fused, words)
        elif has_unspaced(row.text) != unspaced:
            fused = max(fused, meaning)
        candidates.append(
            Candidate(
                row,
                profiles[row.version],
                fused,
                dense.get(point_id(row.id), 0),
                cited=any(row.id == own.id for own in cited),
            )
        )
    unwanted = editions.unwanted(catalog, errand.query, [profiles[version] for version in allowed])
    for candidate in candidates:
        candidate.other_edition = candidate.row.version in unwanted
    if best := errand.naming.best():
        long = names.long_versions(catalog, generation.id, allowed)
        for candidate in candidates:
            if candidate.row.version in long:
                candidate.unnamed = errand.naming.shortfall(candidate.row.version, best, candidate.terms)
    if editions.asks_about_the_past(errand.query):
        _name_whole_works(candidates)
    return candidates


def _name_whole_works(candidates: list[Candidate]) -> None:
    """To ask what the 2023 edition changed is to name the one before it too."""
    least: dict[str, float] = {}
    works = [(each.profile.work.name, each) for each in candidates if each.profile.work]
    for name, candidate in works:
        least[name] = min(least.get(name, candidate.unnamed), candidate.unnamed)
    for name, candidate in works:
        candidate.unnamed = least[name]


def _cited(catalog: Catalog, generation: Generation, errand: _Errand, found: list[Profile]) -> list[Row[Any]]:
    if not (clauses := citations.cited(errand.query.text)):
        return []
    versions = citations.named(errand.query.text, found)
    if not versions and len({profile.key for profile in found}) == 1:
        versions = {profile.version for profile in found} if errand.query.documents else set()
    return citations.passages_in(catalog, generation.id, versions, clauses)


def _scaled(scores: Scores, points: Sequence[int]) -> list[float]:
    """From 1 for the best to 0 for those off the list. A short list holds every match, so its floor is no match."""
    top = max((scores[point] for point in points if point in scores), default=0)
    floor = min(scores.values()) if len(scores) >= _DEPTH else min([0, *scores.values()])
    return [((scores[p] - floor) / (top - floor) if top > floor else 1) if p in scores else 0 for p in points]
