"""How an Edge shard is laid out, and the long work on it.

That work runs as a program of its own, since Edge holds Python's lock throughout: other threads could neither serve
a page nor renew a claim.
"""

import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import qdrant_edge as q

from sourcebook.index.stores import DENSE, KEYWORD_FIELDS, NUMBER_FIELDS, SPARSE, MissingStoreError
from sourcebook.records.errors import SourcebookError

# A shard's files are mapped into memory, so a full disk would kill the process with SIGBUS.
_SPARE_BYTES = 256 * 2**20
_PAGE = 1000
_PAGES_BETWEEN_MERGES = 100  # Until then, their terms are held in memory.
_LARGEST_SEGMENT_KB = 512 * 2**10
_SEGMENTS = 3  # With fewer, nothing is merged.
_ON_DISK = q.Memory.Cold  # Anything else is read whole at each opening.


def create(folder: Path, width: int) -> q.EdgeShard:
    folder.mkdir()
    need_space(folder)
    shard = q.EdgeShard.create(str(folder), _config(width))
    for field in KEYWORD_FIELDS:
        shard.update(q.UpdateOperation.create_field_index(field, q.KeywordIndexParams(memory=_ON_DISK)))
    for field in NUMBER_FIELDS:
        ranges = q.IntegerIndexParams(lookup=False, range=True, memory=_ON_DISK)
        shard.update(q.UpdateOperation.create_field_index(field, ranges))
    shard.flush()
    return shard


def load(folder: Path) -> q.EdgeShard:
    if not folder.exists():
        raise MissingStoreError
    need_space(folder)
    try:
        return q.EdgeShard.load(str(folder))
    except Exception as error:
        raise SourcebookError(
            f"The index cannot be opened: {error}\nDelete {folder.parent}; the next command fills it again."
        ) from error


def pages(shard: Callable[[], q.EdgeShard], **options: Any) -> Iterator[list[q.Record]]:
    """Asks for the shard anew at each page."""
    offset = None
    while True:
        page, offset = shard().scroll(q.ScrollRequest(offset=offset, limit=_PAGE, with_payload=True, **options))
        yield page
        if offset is None:
            return


def size(folder: Path) -> int:
    """On the disk: most of a small shard's files are holes."""
    return sum(path.stat().st_blocks * 512 for path in folder.rglob("*"))


def lacking_space(folder: Path, extra: int = 0) -> int:
    return max(_SPARE_BYTES + extra - shutil.disk_usage(folder.parent).free, 0)


def need_space(folder: Path, extra: int = 0) -> None:
    if lacking := lacking_space(folder, extra):
        raise SourcebookError(f"The disk that holds {folder.parent} is nearly full. Free {lacking // 2**20 + 1} MB.")


def merge(folder: Path, width: int, up_to_kb: int) -> None:
    """Seals the newest points into a segment that needs no loading, and merges segments up to this size."""
    shard = q.EdgeShard.load(str(folder), _config(width, up_to_kb))
    shard.optimize()
    shard.flush()
    shard.close()


def rewrite(folder: Path, width: int) -> None:
    """Deleted points linger in the files, so the others move to new ones."""
    old = q.EdgeShard.load(str(folder.rename(folder.with_suffix(".before"))), _config(width))
    new = create(folder, width)
    for number, page in enumerate(pages(lambda: old, with_vector=True), 1):
        new.update(q.UpdateOperation.upsert_points([q.Point(p.id, p.vector or {}, p.payload) for p in page]))
        if number % _PAGES_BETWEEN_MERGES == 0:
            new.optimize()
            new.flush()
    new.optimize()
    new.flush()
    new.close()
    old.close()


def _config(width: int, merged_kb: int = _LARGEST_SEGMENT_KB) -> q.EdgeConfig:
    dense = q.EdgeVectorParams(
        width,
        q.Distance.Dot,
        multivector_config=q.MultiVectorConfig(q.MultiVectorComparator.MaxSim),
        datatype=q.VectorStorageDatatype.Float16,
        memory=_ON_DISK,
    )
    return q.EdgeConfig(
        vectors={DENSE: dense},
        sparse_vectors={SPARSE: q.EdgeSparseVectorParams(modifier=q.Modifier.Idf, memory=_ON_DISK)},
        # No graph: it takes minutes to build for every 100,000 points, and an exact search of those takes milliseconds.
        hnsw_config=q.HnswIndexConfig(m=0, ef_construct=100, full_scan_threshold=10_000, payload_m=0),
        optimizers=q.EdgeOptimizersConfig(
            default_segment_number=_SEGMENTS,
            max_segment_size=min(merged_kb, _LARGEST_SEGMENT_KB),
            indexing_threshold=100,
        ),
        id_tracker_memory=_ON_DISK,
        # Edge neither replays its log nor shortens it. After a kill, the catalog has the batch written again.
        wal_enabled=False,
    )


if __name__ == "__main__":
    where, work, *numbers = sys.argv[1:]
    if work == "merge":
        merge(Path(where), *map(int, numbers))
    else:
        rewrite(Path(where), *map(int, numbers))
