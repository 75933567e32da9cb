"""Qdrant Edge: a shard in a folder. Searches and writes take short turns at it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numpy as np
import qdrant_edge as q

from sourcebook.catalog import batches
from sourcebook.index.stores import (
    DENSE,
    SPARSE,
    Conditions,
    MissingStoreError,
    NoneOf,
    OneOf,
    Point,
    Scores,
    Sparse,
    shards,
)
from sourcebook.index.stores.copies import copy_of, finish_swap, is_being_copied, place_for, wait_for_copy
from sourcebook.index.stores.turns import Turn
from sourcebook.records.errors import SourcebookError

_STEP = 500  # Points written at once, for which a search may have to wait.
_UNSEALED = 10_000  # Each opening reads the points written since the last merge. So many take a tenth of a second.
_POINT_KB = 3  # Of a passage with four windows.
_TALLY = "written.txt"

log = logging.getLogger(__name__)


class EdgeStore:
    def __init__(self, folder: Path, width: int) -> None:
        self._folder, self._width = folder, width

    def exists(self) -> bool:
        if self._folder.exists():
            return True
        with Turn(self._folder).with_shard_closed():  # It is absent for a moment while a copy takes its place.
            finish_swap(self._folder)
            return self._folder.exists()

    def create(self) -> None:
        with copy_of(self._folder) as copy:
            shards.create(copy.folder, self._width).close()
            _set_tally(copy.folder, 0, 0)
            copy.folder.rename(self._folder)

    @contextmanager
    def open(self) -> Iterator["EdgePoints"]:
        if not self.exists():
            raise MissingStoreError
        turn = Turn(self._folder)
        try:
            yield EdgePoints(turn, self._folder)
        finally:
            turn.leave()

    def optimise(self) -> None:
        if not self._is_due() and not place_for(self._folder).exists():  # What a kill left there goes too.
            return
        with copy_of(self._folder) as copy:
            if not self._is_due():
                return
            copy.fill()
            if shards.lacking_space(copy.folder, shards.size(copy.folder)):  # Searches are right without it.
                return
            written, sealed = _tally(self._folder)
            # Like the carry of a binary counter: a merge of twice the size comes half as often.
            points = 2 ** (written ^ sealed).bit_length()
            try:
                copy.run("merge", self._width, points * _POINT_KB)
            except SourcebookError as error:
                log.warning("%s", error)
                return
            _set_tally(copy.folder, written, written)
            copy.swap()

    def erase(self, conditions: Conditions) -> None:
        with self.open() as points:
            points.delete(conditions)
        with copy_of(self._folder) as copy:
            copy.fill()
            shards.need_space(copy.folder, shards.size(copy.folder))
            copy.run("rewrite", self._width)
            _set_tally(copy.folder, 0, 0)
            copy.swap()

    def drop(self) -> None:
        if self._folder.parent.exists():
            with copy_of(self._folder) as copy, Turn(self._folder).with_shard_closed():
                if self._folder.exists():
                    self._folder.rename(copy.folder)

    def _is_due(self) -> bool:
        written, sealed = _tally(self._folder)
        return written - sealed >= _UNSEALED


class EdgePoints:
    def __init__(self, turn: Turn, folder: Path) -> None:
        self._turn, self._folder = turn, folder

    def upsert(self, points: Sequence[Point]) -> None:
        def convert(point: Point) -> q.Point:
            dense = {} if point.dense is None else {DENSE: point.dense.tolist()}
            return q.Point(point.id, {SPARSE: _sparse(point.sparse), **dense}, point.payload)

        for batch in batches(points, _STEP):
            with self._writing(len(batch)) as shard:
                shard.update(q.UpdateOperation.upsert_points([convert(point) for point in batch]))

    def add_dense(self, vectors: Mapping[int, np.ndarray]) -> None:
        for batch in batches(vectors, _STEP):
            with self._writing(len(batch)) as shard:
                # Edge stops midway at an id that it lacks.
                stored = map(_number, shard.retrieve(list(batch), with_payload=False, with_vector=False))
                changes = [q.PointVectors(number, {DENSE: vectors[number].tolist()}) for number in stored]
                shard.update(q.UpdateOperation.update_vectors(changes))

    def delete(self, conditions: Conditions) -> None:
        with self._writing(0) as shard:
            shard.update(q.UpdateOperation.delete_points_by_filter(_filter(conditions)))

    def nearest(self, vector: Sparse | np.ndarray, conditions: Conditions, limit: int) -> Scores:
        if isinstance(vector, np.ndarray):
            query, params = q.Query.Nearest([vector.tolist()], using=DENSE), None
        else:
            # Without a filter of its own, the IDF goes on counting deleted points.
            query, params = q.Query.Nearest(_sparse(vector), using=SPARSE), q.SearchParams(idf=q.IdfParams(q.Filter()))
        request = q.QueryRequest(limit, query=query, filter=_filter(conditions), params=params, with_payload=False)
        return {_number(point): point.score for point in self._turn.shard().query(request)}

    def inventory(self, conditions: Conditions = ()) -> Iterator[tuple[int, dict[str, Any], bool]]:
        among = _filter(conditions)
        embedded = {point.id for point in self._scroll(q.Filter(must=[among, q.HasVectorCondition(DENSE)]))}
        return ((_number(point), point.payload or {}, point.id in embedded) for point in self._scroll(among))

    def count(self) -> int:
        return self._turn.shard().count(q.CountRequest(exact=True))

    def _scroll(self, among: q.Filter) -> Iterator[q.Record]:
        return (point for page in shards.pages(self._turn.shard, filter=among) for point in page)

    @contextmanager
    def _writing(self, points: int) -> Iterator[q.EdgeShard]:
        """For one update. After a kill in the flush of several, Edge would take the next for older, and skip it."""
        shard = self._turn.shard()
        while is_being_copied(self._folder):
            self._turn.leave()
            wait_for_copy(self._folder)
            shard = self._turn.shard()
        if not self._folder.exists():
            raise MissingStoreError
        shards.need_space(self._folder)  # It may have been open for a long time.
        written, sealed = _tally(self._folder)
        _set_tally(self._folder, written + points, sealed)
        yield shard
        shard.flush()


def _tally(folder: Path) -> tuple[int, int]:
    """How many points were ever written, and how many by the last merge. A shard that does not say is due for one."""
    try:
        written, sealed = map(int, (folder / _TALLY).read_text().split())
    except (OSError, ValueError):
        return _UNSEALED, 0
    return written, sealed


def _set_tally(folder: Path, written: int, sealed: int) -> None:
    (folder / _TALLY).write_text(f"{written} {sealed}")


def _number(point: q.Record | q.ScoredPoint) -> int:
    return cast(int, point.id)


def _sparse(vector: Sparse) -> q.SparseVector:
    return q.SparseVector(list(vector), list(vector.values()))


def _filter(conditions: Conditions) -> q.Filter:
    return q.Filter(
        must=[
            q.FieldCondition(each.field, match=q.MatchAny(list(each.values)))
            if isinstance(each, OneOf)
            else q.FieldCondition(each.field, range=q.RangeFloat(gte=each.low, lte=each.high))
            for each in conditions
            if not isinstance(each, NoneOf)
        ],
        must_not=[
            q.FieldCondition(each.field, match=q.MatchAny(list(each.values)))
            for each in conditions
            if isinstance(each, NoneOf)
        ]
        or None,
    )
