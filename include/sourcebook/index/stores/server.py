"""A collection on a Qdrant server, which many machines can use at once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus
from typing import Any, Self

import numpy as np
from pydantic import SecretStr
from qdrant_client import QdrantClient
from qdrant_client import models as q
from qdrant_client.common.client_exceptions import ResourceExhaustedResponse
from qdrant_client.http.exceptions import ResponseHandlingException, UnexpectedResponse

from sourcebook.catalog import batches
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
from sourcebook.records.errors import SourcebookError, TransientError

_BATCH = 100  # Points in a request; the server takes 32 MB, and a point with its windows is some 40 kB of JSON.
_PAGE = 1000
_TIMEOUT_SECONDS = 120
_OLDEST_SERVER = (1, 19)  # For the `idf` of a search's parameters.


@cache
def connect(url: str, api_key: SecretStr | None) -> QdrantClient:
    key = api_key.get_secret_value() if api_key else None
    # Left to itself, the client sends a URL that names no port to 6333, and not to its scheme's.
    client = QdrantClient(url=url, port=None, api_key=key, timeout=_TIMEOUT_SECONDS, check_compatibility=False)
    with _explained():
        release = client.info().version
    if tuple(map(int, re.findall(r"\d+", release)[:2])) < _OLDEST_SERVER:
        oldest = ".".join(map(str, _OLDEST_SERVER))
        raise SourcebookError(f"The Qdrant server at index.qdrant_url is {release}. Upgrade it to {oldest} or later.")
    return client


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (ResponseHandlingException, ResourceExhaustedResponse) as error:
        raise TransientError(f"The Qdrant server at index.qdrant_url does not answer: {error}") from error
    except UnexpectedResponse as error:
        status = error.status_code or HTTPStatus.INTERNAL_SERVER_ERROR
        kind = TransientError if status >= HTTPStatus.INTERNAL_SERVER_ERROR else SourcebookError
        raise kind(
            f"The Qdrant server answered {status}: {error.content[:300].decode(errors='replace')}\n"
            "Check index.qdrant_url and index.qdrant_api_key."
        ) from error


class ServerStore:
    """Both the store and its open points, since a collection needs no opening."""

    def __init__(self, client: QdrantClient, name: str, width: int) -> None:
        self._client, self._name, self._width = client, name, width

    @_explained()
    def exists(self) -> bool:
        return self._client.collection_exists(self._name)

    @_explained()
    def create(self) -> None:
        dense = q.VectorParams(
            size=self._width,
            distance=q.Distance.DOT,
            multivector_config=q.MultiVectorConfig(comparator=q.MultiVectorComparator.MAX_SIM),
            datatype=q.Datatype.FLOAT16,
        )
        self._client.create_collection(
            self._name,
            vectors_config={DENSE: dense},
            sparse_vectors_config={SPARSE: q.SparseVectorParams(modifier=q.Modifier.IDF)},
        )
        for fields, kind in (
            (KEYWORD_FIELDS, q.PayloadSchemaType.KEYWORD),
            (NUMBER_FIELDS, q.PayloadSchemaType.INTEGER),
        ):
            for field in fields:
                self._client.create_payload_index(self._name, field, kind)

    @contextmanager
    def open(self) -> Iterator[Self]:
        if not self.exists():
            raise MissingStoreError
        try:
            with _explained():
                yield self
        except SourcebookError:
            if not self.exists():  # A rebuild dropped it meanwhile.
                raise MissingStoreError from None
            raise

    def optimise(self) -> None:
        """The server merges segments and builds its HNSW graph by itself."""

    def erase(self, conditions: Conditions) -> None:
        with self.open():
            self.delete(conditions)

    @_explained()
    def drop(self) -> None:
        self._client.delete_collection(self._name)

    def upsert(self, points: Sequence[Point]) -> None:
        def convert(point: Point) -> q.PointStruct:
            dense = {} if point.dense is None else {DENSE: point.dense.tolist()}
            return q.PointStruct(id=point.id, vector={SPARSE: _sparse(point.sparse), **dense}, payload=point.payload)

        for batch in batches(map(convert, points), _BATCH):
            self._client.upsert(self._name, batch)

    def add_dense(self, vectors: Mapping[int, np.ndarray]) -> None:
        for batch in batches(vectors, _BATCH):
            if stored := [int(point.id) for point in self._client.retrieve(self._name, batch, with_payload=False)]:
                changes = [q.PointVectors(id=number, vector={DENSE: vectors[number].tolist()}) for number in stored]
                self._client.update_vectors(self._name, changes)

    def delete(self, conditions: Conditions) -> None:
        self._client.delete(self._name, _filter(conditions))

    def nearest(self, vector: Sparse | np.ndarray, conditions: Conditions, limit: int) -> Scores:
        query: list[list[float]] | q.SparseVector
        if isinstance(vector, np.ndarray):
            query, using, params = [vector.tolist()], DENSE, None
        else:
            query, using, params = _sparse(vector), SPARSE, q.SearchParams(idf=q.IdfCorpusParams(corpus=q.Filter()))
        found = self._client.query_points(
            self._name,
            query,
            using=using,
            query_filter=_filter(conditions),
            search_params=params,
            limit=limit,
            with_payload=False,
        )
        return {int(point.id): point.score for point in found.points}

    def inventory(self, conditions: Conditions = ()) -> Iterator[tuple[int, dict[str, Any], bool]]:
        among = _filter(conditions)
        embedded = {point.id for point in self._scroll(q.Filter(must=[among, q.HasVectorCondition(has_vector=DENSE)]))}
        return ((int(point.id), point.payload or {}, point.id in embedded) for point in self._scroll(among))

    def count(self) -> int:
        return self._client.count(self._name, exact=True).count

    def _scroll(self, among: q.Filter | None) -> Iterator[q.Record]:
        offset = None
        while True:
            page, offset = self._client.scroll(self._name, among, limit=_PAGE, offset=offset)
            yield from page
            if offset is None:
                return


def _sparse(vector: Sparse) -> q.SparseVector:
    return q.SparseVector(indices=list(vector), values=list(vector.values()))


def _filter(conditions: Conditions) -> q.Filter:
    return q.Filter(
        must=[
            q.FieldCondition(key=each.field, match=q.MatchAny(any=list(each.values)))
            if isinstance(each, OneOf)
            else q.FieldCondition(key=each.field, range=q.Range(gte=each.low, lte=each.high))
            for each in conditions
            if not isinstance(each, NoneOf)
        ],
        must_not=[
            q.FieldCondition(key=each.field, match=q.MatchAny(any=list(each.values)))
            for each in conditions
            if isinstance(each, NoneOf)
        ]
        or None,
    )
