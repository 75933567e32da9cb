"""Where points are kept: Qdrant Edge in the home, or a Qdrant server."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import numpy as np

from sourcebook.settings import Settings

DENSE, SPARSE = "dense", "bm25"
KEYWORD_FIELDS = ("version", "key", "tags", "tier", "publisher")
NUMBER_FIELDS = ("published", "from", "until", "live_from")
EVERY_PASSAGE = 100_000  # As a limit, for a search within a few versions.

Sparse = Mapping[int, float]
Scores = dict[int, float]
"""By point id, best first."""


class Point(NamedTuple):
    id: int
    sparse: Sparse
    dense: np.ndarray | None
    """A row for each window; a query scores by the nearest."""
    payload: dict[str, Any]
    """Ids and filter fields only: a deleted payload stays in the files."""


class OneOf(NamedTuple):
    field: str
    values: Sequence[str]


class NoneOf(NamedTuple):
    field: str
    values: Sequence[str]


class Between(NamedTuple):
    """Both ends count."""

    field: str
    low: int | None = None
    high: int | None = None


Conditions = Sequence[OneOf | NoneOf | Between]
"""All must hold."""


class MissingStoreError(Exception):
    """The store was deleted. The catalog can fill a new one."""


class Points(Protocol):
    """An open store. What was written is durable once it closes."""

    def upsert(self, points: Sequence[Point]) -> None: ...

    def add_dense(self, vectors: Mapping[int, np.ndarray]) -> None:
        """Passes over ids that are not stored."""

    def delete(self, conditions: Conditions) -> None: ...

    def nearest(self, vector: Sparse | np.ndarray, conditions: Conditions, limit: int) -> Scores:
        """BM25 for a sparse vector, and the cosine for a dense one."""

    def inventory(self, conditions: Conditions = ()) -> Iterator[tuple[int, dict[str, Any], bool]]:
        """Each point's id and payload, and whether it has dense vectors."""

    def count(self) -> int: ...


class Store(Protocol):
    def exists(self) -> bool: ...

    def create(self) -> None: ...

    def open(self) -> AbstractContextManager[Points]:
        """May keep other processes waiting between its calls: run no model inside."""

    def optimise(self) -> None:
        """Merges what was written, if that is due. Call it with the store closed."""

    def erase(self, conditions: Conditions) -> None:
        """Deletes points, and as far as the back end allows every trace of them."""

    def drop(self) -> None: ...


def store_named(settings: Settings, name: str, width: int) -> Store:
    if settings.index.qdrant_url:
        from sourcebook.index.stores.server import ServerStore, connect

        return ServerStore(connect(settings.index.qdrant_url, settings.index.qdrant_api_key), name, width)

    from sourcebook.index.stores.edge import EdgeStore

    return EdgeStore(settings.home / "index" / name, width)
