"""Hybrid search over the live index."""

from collections.abc import Sequence
from contextlib import suppress

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import is_empty, load_profiles
from sourcebook.catalog.readers import note, noting
from sourcebook.index.abbreviations import spelled_out
from sourcebook.index.candidates import Candidate, gather
from sourcebook.index.generations import find, is_in_place
from sourcebook.index.ranking import rank
from sourcebook.index.stores import MissingStoreError
from sourcebook.index.sync import index_pending
from sourcebook.provenance.retractions import with_retractions
from sourcebook.records.hits import Hit, Query

QUERIES_AT_ONCE = 64  # They share one opening of the shard.


def search(catalog: Catalog, queries: Sequence[Query]) -> list[list[Hit]]:
    """The hits of each query, best first. Each is a span of a version that the catalog allows at this moment."""
    with noting():  # The caller sees only the hits, of all the candidates.
        found = [
            rank(catalog.settings, query, candidates)
            for batch in batches(queries, QUERIES_AT_ONCE)
            for query, candidates in _looked_up(catalog, batch)
        ]
    versions = {hit.version for hits in found for hit in hits}
    note(versions)
    held = with_retractions(catalog, list(load_profiles(catalog, versions).values()))
    retracted = {profile.version for profile in held if profile.status == "retracted"}
    return [[hit.but(retracted=True) if hit.version in retracted else hit for hit in hits] for hits in found]


def _looked_up(catalog: Catalog, queries: Sequence[Query]) -> list[tuple[Query, list[Candidate]]]:
    """A query is made again where what it found spells out one of its acronyms."""
    found = list(zip(queries, _candidates(catalog, queries), strict=True))
    fuller = {
        place: query.but(text=text)
        for place, (query, candidates) in enumerate(found)
        if (text := spelled_out(query.text, [each.shown for each in candidates])) != query.text
    }
    if fuller:
        for (place, query), candidates in zip(fuller.items(), _candidates(catalog, list(fuller.values())), strict=True):
            found[place] = query, candidates
    return found


def _candidates(catalog: Catalog, queries: Sequence[Query]) -> list[list[Candidate]]:
    while not is_empty(catalog):
        generation = find(catalog, "live")
        if generation is None or not generation.whole or not is_in_place(catalog, generation):
            index_pending(catalog)  # A lost index must not pass for a library with no answer.
            continue
        with suppress(MissingStoreError):
            found = gather(catalog, generation, queries)
            # A rebuild may have swapped generations and dropped these passages meanwhile.
            if (live := find(catalog, "live")) and live.id == generation.id:
                return found
    return [[] for _ in queries]
