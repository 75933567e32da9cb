"""Qdrant Edge: a shard in a folder, which one process at a time may open."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numpy as np
import qdrant_edge as q
from filelock import FileLock

from sourcebook.index.stores import (
    DENSE,
    KEYWORD_FIELDS,
    NUMBER_FIELDS,
    SPARSE,
    Conditions,
    MissingStoreError,
    NoneOf,
    OneOf,
    Point,
    Scores,
    Sparse,
)
from sourcebook.records.errors import SourcebookError

# A shard's files are mapped into memory, so a full disk would kill the process with SIGBUS.
_SPARE_BYTES = 256 * 2**20
_PAGE = 1000


class EdgeStore:
    def __init__(self, folder: Path, width: int) -> None:
        self._folder, self._width = folder, width
        self._copy = folder.with_suffix(".copy")

    def exists(self) -> bool:
        if self._folder.exists():
            return True
        with self._lock():  # It is absent for a moment while a copy takes its place.
            return self._folder.exists()

    def create(self) -> None:
        with self._lock():
            self._new_shard().close()
            self._copy.rename(self._folder)

    @contextmanager
    def open(self) -> Iterator["EdgePoints"]:
        with self._lock(), self._load() as shard:
            yield EdgePoints(shard, self._folder)

    def erase(self, conditions: Conditions) -> None:
        """Deleted points linger in segments and in the write-ahead log, so the others move to a new shard."""
        with self._lock():
            _need_space(self._folder, _size(self._folder))
            with self._load() as shard:
                EdgePoints(shard, self._folder).delete(conditions)
                copy = self._new_shard()
                try:
                    for page in _pages(shard, with_vector=True):
                        copy.update(
                            q.UpdateOperation.upsert_points([q.Point(p.id, p.vector or {}, p.payload) for p in page])
                        )
                    copy.optimize()
                    copy.flush()
                finally:
                    copy.close()
            self._remove()
            self._copy.rename(self._folder)

    def drop(self) -> None:
        with self._lock():
            self._remove()
            shutil.rmtree(self._copy, ignore_errors=True)

    def _lock(self) -> FileLock:
        """One for all of a home's shards, and outside their folder, so that deleting it cannot split the lock."""
        return FileLock(self._folder.parent.with_suffix(".lock"), poll_interval=0.01)

    def _remove(self) -> None:
        """Renames first: a kill must leave a whole shard or none."""
        waste = self._folder.with_suffix(".waste")
        shutil.rmtree(waste, ignore_errors=True)
        if self._folder.exists():
            shutil.rmtree(self._folder.rename(waste))

    @contextmanager
    def _load(self) -> Iterator[q.EdgeShard]:
        if not self._folder.exists():
            raise MissingStoreError
        _need_space(self._folder)
        shutil.rmtree(self._folder / "temp_segments", ignore_errors=True)  # What a killed optimisation left.
        try:
            shard = q.EdgeShard.load(str(self._folder))
        except Exception as error:
            raise SourcebookError(
                f"The index cannot be opened: {error}\nDelete {self._folder.parent}; the next command fills it again."
            ) from error
        try:
            yield shard
        finally:
            shard.close()

    def _new_shard(self) -> q.EdgeShard:
        shutil.rmtree(self._copy, ignore_errors=True)
        self._copy.mkdir(parents=True)
        _need_space(self._copy)
        nearest_window = q.MultiVectorConfig(q.MultiVectorComparator.MaxSim)
        dense = q.EdgeVectorParams(
            self._width, q.Distance.Dot, multivector_config=nearest_window, datatype=q.VectorStorageDatatype.Float16
        )
        config = q.EdgeConfig(
            vectors={DENSE: dense},
            sparse_vectors={SPARSE: q.EdgeSparseVectorParams(modifier=q.Modifier.Idf)},
            # No graph: it takes minutes to build, and an exact search of a laptop's library takes milliseconds.
            hnsw_config=q.HnswIndexConfig(m=0, ef_construct=100, full_scan_threshold=10_000, payload_m=0),
        )
        shard = q.EdgeShard.create(str(self._copy), config)
        for fields, kind in (
            (KEYWORD_FIELDS, q.PayloadSchemaType.Keyword),
            (NUMBER_FIELDS, q.PayloadSchemaType.Integer),
        ):
            for field in fields:
                shard.update(q.UpdateOperation.create_field_index(field, kind))
        shard.flush()
        return shard


class EdgePoints:
    def __init__(self, shard: q.EdgeShard, folder: Path) -> None:
        self._shard, self._folder = shard, folder

    def upsert(self, points: Sequence[Point]) -> None:
        def convert(point: Point) -> q.Point:
            dense = {} if point.dense is None else {DENSE: point.dense.tolist()}
            return q.Point(point.id, {SPARSE: _sparse(point.sparse), **dense}, point.payload)

        self._write(q.UpdateOperation.upsert_points([convert(point) for point in points]))

    def add_dense(self, vectors: Mapping[int, np.ndarray]) -> None:
        # Edge stops midway at an id that it lacks.
        stored = map(_number, self._shard.retrieve(list(vectors), with_payload=False, with_vector=False))
        self._write(q.UpdateOperation.update_vectors([q.PointVectors(i, {DENSE: vectors[i].tolist()}) for i in stored]))

    def delete(self, conditions: Conditions) -> None:
        self._write(q.UpdateOperation.delete_points_by_filter(_filter(conditions)))

    def nearest(self, vector: Sparse | np.ndarray, conditions: Conditions, limit: int) -> Scores:
        if isinstance(vector, np.ndarray):
            query, params = q.Query.Nearest([vector.tolist()], using=DENSE), None
        else:
            # Without a filter of its own, the IDF goes on counting deleted points.
            query, params = q.Query.Nearest(_sparse(vector), using=SPARSE), q.SearchParams(idf=q.IdfParams(q.Filter()))
        request = q.QueryRequest(limit, query=query, filter=_filter(conditions), params=params, with_payload=False)
        return {_number(point): point.score for point in self._shard.query(request)}

    def inventory(self, conditions: Conditions = ()) -> Iterator[tuple[int, dict[str, Any], bool]]:
        among = _filter(conditions)
        having = q.Filter(must=[among, q.HasVectorCondition(DENSE)])
        embedded = {point.id for page in _pages(self._shard, filter=having) for point in page}
        pages = _pages(self._shard, filter=among)
        return ((_number(p), p.payload or {}, p.id in embedded) for page in pages for p in page)

    def count(self) -> int:
        return self._shard.count(q.CountRequest(exact=True))

    def optimise(self) -> None:
        # It needs room for a second copy, and searches are right without it.
        if shutil.disk_usage(self._folder).free > _size(self._folder) + _SPARE_BYTES and self._shard.optimize():
            self._shard.flush()

    def _write(self, operation: q.UpdateOperation) -> None:
        self._shard.update(operation)
        self._shard.flush()


def _pages(shard: q.EdgeShard, **options: Any) -> Iterator[list[q.Record]]:
    offset = None
    while True:
        page, offset = shard.scroll(q.ScrollRequest(offset=offset, limit=_PAGE, with_payload=True, **options))
        yield page
        if offset is None:
            return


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


def _size(folder: Path) -> int:
    """On the disk: most of a small shard's files are holes."""
    return sum(path.stat().st_blocks * 512 for path in folder.rglob("*"))


def _need_space(folder: Path, extra: int = 0) -> None:
    if (lacking := _SPARE_BYTES + extra - shutil.disk_usage(folder.parent).free) > 0:
        raise SourcebookError(f"The disk that holds {folder.parent} is nearly full. Free {lacking // 2**20 + 1} MB.")
