"""The embedding cache: vectors by a fingerprint of the embedder and the text, so that no text is embedded twice."""

from collections.abc import Iterable, Mapping

import numpy as np
from sqlalchemy import Connection, delete, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.tables.index import embeddings, passages
from sourcebook.index.generations import Recipe
from sourcebook.records.base import derive_id

_WINDOWS = 1  # Raise it when the embedder would read the same heading and text differently.
_STORED = np.dtype("<f2")


def fingerprint(recipe: Recipe, heading: str, text: str) -> str:
    return derive_id(recipe.revision, _WINDOWS, heading, text)


def cached(catalog: Catalog, recipe: Recipe, fingerprints: Iterable[str]) -> dict[str, np.ndarray]:
    with catalog.read() as connection:
        return {
            row.fingerprint: np.frombuffer(row.vectors, _STORED).reshape(-1, recipe.width)
            for batch in batches(set(fingerprints))
            for row in connection.execute(select(embeddings).where(embeddings.c.fingerprint.in_(batch)))
        }


def remember(catalog: Catalog, vectors: Mapping[str, np.ndarray]) -> None:
    """Keeps none for a passage that was purged while the model read it."""
    with catalog.write_beside() as connection:
        used = connection.scalars(select(passages.c.fingerprint).where(passages.c.fingerprint.in_(vectors)).distinct())
        rows = [{"fingerprint": key, "vectors": vectors[key].astype(_STORED).tobytes()} for key in sorted(used)]
        upsert(connection, embeddings, rows, keep=True)


def discard_unused(connection: Connection) -> None:
    used = select(passages.c.id).where(passages.c.fingerprint == embeddings.c.fingerprint).exists()
    connection.execute(delete(embeddings).where(~used))
