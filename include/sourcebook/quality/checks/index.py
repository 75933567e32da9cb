"""The index holds what the catalog says, and finds it."""

from collections import defaultdict
from contextlib import suppress

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.rotation import stretch
from sourcebook.catalog.tables.index import indexed, passages
from sourcebook.catalog.tables.library import profiles
from sourcebook.index.consistency import compare
from sourcebook.index.filters import conditions_of
from sourcebook.index.generations import Generation, find, held, is_in_place
from sourcebook.index.projection import point_id
from sourcebook.index.stores import EVERY_PASSAGE, MissingStoreError, OneOf
from sourcebook.index.terms import query_vector
from sourcebook.quality.checks.check import Check, Limit, Look, Measured
from sourcebook.records.hits import Query
from sourcebook.records.quality import Coverage, Row

SAMPLE = 5000  # Passages.
_PROBED, _TERMS = 200, 50
_LEAST_RECALL = 0.95

_ALERT = "The index does not match the catalog"
_ADVICE = "Run `sourcebook rebuild`, or press Rebuild on the workbench's Operations page. Searches go on meanwhile."


def _agreement(catalog: Catalog, look: Look) -> Measured:
    found = compare(catalog, start=look.start, most=look.at_most(SAMPLE))
    row = {"subject": "index", "passages": found.passages, "points": found.points, **found.counts()}
    seen = Coverage(things="passages", checked=found.compared, total=found.passages, resume=found.resume)
    return Measured([row], coverage=seen)


def _recall(catalog: Catalog, look: Look) -> Measured:
    """A probe of how search behaves, and so always of a sample."""
    if live := find(catalog, "live"):
        with held(catalog, live) as fresh:
            if fresh and fresh.state == "live":
                own = select(passages.c.id).where(passages.c.generation == fresh.id)
                with catalog.read() as connection:
                    total = connection.execute(own.with_only_columns(func.count())).scalar_one()
                    ids, following = stretch(connection, own, look.start, _PROBED)
                rows = _look_up(catalog, fresh, ids)
                resume = following if all(row["recall"] >= _LEAST_RECALL for row in rows) else look.start
                return Measured(
                    rows, coverage=Coverage(things="passages", checked=len(ids), total=total, resume=resume)
                )
    return Measured([], partial=live is not None)


def _look_up(catalog: Catalog, generation: Generation, passage_ids: list[str]) -> list[Row]:
    """Each frequent term of a sample must find, in each sampled document that has it, a passage that has it.

    The terms are a document's words, so the rows name them by rank.
    """
    written = (indexed.c.version == profiles.c.version) & (indexed.c.stamp == profiles.c.stamp)
    sample = (
        select(passages.c.id, passages.c.version, passages.c.text)
        .select_from(passages.join(indexed).join(profiles, written))
        .where(passages.c.generation == generation.id, passages.c.id.in_(passage_ids), profiles.c.current)
    )
    holders: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    with catalog.read() as connection:
        for row in connection.execute(sample.order_by(passages.c.id)):
            for term in query_vector(row.text):
                holders[term][row.version].add(point_id(row.id))
    frequent = sorted(holders, key=lambda term: -len(holders[term]))[:_TERMS]
    current = conditions_of(catalog, Query(text=""))
    found = dict.fromkeys(frequent, 0)
    if frequent and is_in_place(catalog, generation):
        with suppress(MissingStoreError), generation.points(catalog.settings).open() as store:
            for term in frequent:
                hits = store.nearest({term: 1.0}, [*current, OneOf("version", list(holders[term]))], EVERY_PASSAGE)
                found[term] = sum(not points.isdisjoint(hits) for points in holders[term].values())
    return [
        {"subject": f"term {rank}", "documents": len(holders[term]), "recall": found[term] / len(holders[term])}
        for rank, term in enumerate(frequent, 1)
    ]


INDEX = Check(
    "index",
    _agreement,
    (
        Limit("missing", "Each passage has its point.", "Passages missing from the index: {missing} of {passages}."),
        Limit("stray", "Each point has its passage.", "Points with no passage in the catalog: {stray}."),
        Limit("stale", "Points carry their version's tags, tier and dates.", "Points with wrong filters: {stale}."),
        Limit("without_vectors", "Embedded points have vectors.", "Points that lost their vectors: {without_vectors}."),
        Limit("misquoted", "A passage is its span of the text.", "Passages that differ from the text: {misquoted}."),
    ),
    _ALERT,
    _ADVICE,
)
RECALL = Check(
    "recall",
    _recall,
    (
        Limit(
            "recall",
            f"Each frequent term finds at least {_LEAST_RECALL:.0%} of its sampled documents.",
            "Frequent {subject} finds {recall:.0%} of its {documents} sampled documents.",
            most=None,
            least=_LEAST_RECALL,
        ),
    ),
    _ALERT,
    _ADVICE,
)
