"""Builds a large library in minutes: some 10,000 passages are ingested, and their rows are copied under new ids.

A passage is one sentence of the corpus, and has one random vector. The search is exact, so its time and recall do not
depend on how vectors cluster.
"""

import json
import multiprocessing
import random
import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from math import isqrt
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.tables import whole_schema
from sourcebook.catalog.tables.index import passages
from sourcebook.index import filters, generations, names, projection, terms
from sourcebook.index.stores import Point, Store, edge
from sourcebook.ingest import pipeline
from sourcebook.settings import load_settings

SEED = 10_000
TAGS = ("north", "east", "south", "west")

_ID = re.compile(r"\b[0-9a-f]{16,64}\b")
_OWN_IDS = {
    "documents": ("key",),
    "versions": ("id", "content_hash"),
    "sightings": ("origin",),
    "passages": ("id", "fingerprint"),
    "edges": ("id",),
}
_RARE = 3  # Passages of the seed that have a term.


def sentences_of(texts: list[str]) -> list[str]:
    return [s for text in texts for s in re.split(r"(?<=[.。])\s*", " ".join(text.split())) if 40 < len(s) < 400]


def document(sentences: list[str], length: int, series: int, chance: random.Random) -> str:
    """Markdown with a title, a publisher and a date, of `length` passages. One names a standard, for the graph."""
    title = " ".join([*re.findall(r"\w+", chance.choice(sentences))[:6], _series(series)])
    day = date(2015, 1, 1) + timedelta(chance.randrange(3650))
    parts = [*chance.sample(sentences, length - 1), f"The laboratory complies with ISO {chance.randrange(9000, 9300)}."]
    body = "".join(f"## Part {number}\n\n{part}\n\n" for number, part in enumerate(parts, 1))
    return f"---\ntitle: {title}\npublisher: Institute {chance.randrange(40)}\ndate: {day}\n---\n\n{body}"


def build(sentences: list[str], size: int, folder: Path) -> None:
    """Leaves the homes `small` and `large`, their ids, the large one's vectors, and the seed's tags and terms."""
    seed = _ingested(sentences, folder)
    points = _points(seed)
    seed.engine.dispose()
    lines = ({"tag": p.payload["tags"][0], "sparse": (list(p.sparse), list(p.sparse.values()))} for p in points)
    (folder / "points.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    for home, copies in (("small", 1), ("large", max(size // SEED, 1))):
        shutil.copytree(folder / "seed", folder / home, ignore=shutil.ignore_patterns("index"))
        _grow(folder / home, points, copies)


def _ingested(sentences: list[str], folder: Path) -> Catalog:
    chance, catalog = random.Random(0), Catalog(load_settings(folder / "seed"))
    for tag in TAGS:
        (folder / tag).mkdir()
        left = SEED // len(TAGS)
        while left:
            length = chance.randint(8, min(50, left - 8)) if left > 50 else left
            text = document(sentences, length, 0, chance)
            (folder / tag / f"{_series(0)} {left}.md").write_text(text, encoding="utf-8")
            left -= length
        with patch.object(pipeline, "embed_pending", return_value=0):
            pipeline.ingest(catalog, [str(folder / tag)], tags=[tag])
    return catalog


def _points(seed: Catalog) -> list[Point]:
    """In the order of their rows."""
    with seed.read() as connection:
        rows = connection.execute(select(passages).order_by(passages.c.id)).all()
    profiles = load_profiles(seed, (row.version for row in rows))
    return [
        Point(
            projection.point_id(row.id),
            terms.passage_vector(f"{names.label(profile)}\n{row.heading}\n{row.text}", row.abbreviations),
            None,
            filters.payload(profile),
        )
        for row in rows
        for profile in [profiles[row.version]]
    ]


def _grow(home: Path, points: list[Point], copies: int) -> None:
    catalog, chance = Catalog(load_settings(home)), np.random.default_rng(0)
    live = generations.find(catalog, "live")
    catalog.engine.dispose()
    shape = (copies * len(points), live.recipe.width)
    vectors = np.lib.format.open_memmap(home.parent / "vectors.npy", "w+", np.float32, shape)
    for dense in np.split(vectors, copies):
        chance.standard_normal(dtype=np.float32, out=dense)
        dense /= np.linalg.norm(dense, axis=1, keepdims=True)
    with closing(sqlite3.connect(home / "catalog.db")) as database:
        own = _own_ids(database)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        rows = other.submit(_grow_catalog, home, own, copies)
        ids = _grow_index(live.points(catalog.settings), points, own, np.split(np.asarray(vectors), copies))
        rows.result()
    pipeline.process(catalog)
    np.save(home.parent / f"{home.name}.npy", np.array(ids, dtype=np.uint64))


def _grow_index(store: Store, points: list[Point], own: set[str], vectors: list[np.ndarray]) -> list[int]:
    store.create()
    holders, ids = Counter(slot for point in points for slot in point.sparse), []
    (first_series,) = terms.query_vector(_series(0))

    def copied(copy: int) -> list[Point]:
        renamed = _renaming(own, copy)
        # A vocabulary grows about as the square root of the text, so rare terms differ between groups of copies.
        slots = {slot: slot ^ isqrt(copy) if count <= _RARE else slot for slot, count in holders.items()}
        (slots[first_series],) = terms.query_vector(_series(copy))
        return [
            Point(
                projection.point_id(renamed(projection.passage_id(point.id))),
                {slots[slot]: weight for slot, weight in point.sparse.items()},
                row[np.newaxis],
                point.payload | {name: renamed(point.payload[name]) for name in ("version", "key")},
            )
            for point, row in zip(points, vectors[copy], strict=True)
        ]

    # Merges come ever more often, which leaves segments of many sizes, as years of ingests do.
    for _, group in groupby(range(len(vectors)), lambda copy: (len(vectors) - copy).bit_length()):
        with store.open() as opened, patch.object(edge, "_STEP", SEED):
            for new in map(copied, group):
                opened.upsert(new)
                ids += (point.id for point in new)
        store.optimise()
    return ids


def _grow_catalog(home: Path, own: set[str], copies: int) -> None:
    with closing(sqlite3.connect(home / "catalog.db")) as database:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-2000000"):
            database.execute(f"PRAGMA {pragma}")
        database.execute("UPDATE passages SET embedded = 1")
        fingerprints = [row[0] for row in database.execute("SELECT fingerprint FROM passages ORDER BY id")]
        tables = _rows_to_copy(database, own)
        for copy, dense in enumerate(np.split(np.load(home.parent / "vectors.npy", mmap_mode="r"), copies)):
            renamed = cache(_renaming(own, copy))
            cached = zip(map(renamed, fingerprints), map(bytes, np.array(dense, "<f2")), strict=True)
            database.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?)", cached)
            for table, rows in tables.items() if copy else ():
                made = [[renamed(each) if n in places else each for n, each in enumerate(row)] for row, places in rows]
                if table == "marks":
                    made = [[mark ^ copy << 32, version] for mark, version in made]
                database.executemany(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(made[0]))})', made)
        database.commit()
        database.execute("PRAGMA journal_mode=WAL")


def _own_ids(database: sqlite3.Connection) -> set[str]:
    queries = (f"SELECT {column} FROM {table}" for table, columns in _OWN_IDS.items() for column in columns)
    return {row[0] for query in queries for row in database.execute(query)}


def _renaming(own: set[str], copy: int) -> Callable[[str], str]:
    """What a text of the seed reads like in this copy."""
    salt, first, series = copy * 0x9E3779B1 % 2**32, _series(0), _series(copy)

    def renamed(text: str) -> str:
        if text in own:
            return f"{int(text[:8], 16) ^ salt:08x}{text[8:]}"
        return _ID.sub(lambda id: renamed(id[0]) if id[0] in own else id[0], text).replace(first, series)

    return renamed


def _rows_to_copy(database: sqlite3.Connection, own: set[str]) -> dict[str, list[tuple[tuple, set[int]]]]:
    """By table, each row that differs in a copy, with the places at which it does."""
    tables, probe = {}, _renaming(own, 1)
    for table in whole_schema().tables:
        for row in database.execute(f'SELECT * FROM "{table}"'):
            if places := {n for n, value in enumerate(row) if isinstance(value, str) and probe(value) != value}:
                tables.setdefault(table, []).append((row, places))
    return tables


def _series(number: int) -> str:
    """A word of its own in the titles and file names of each copy. All are of one length, so offsets hold."""
    return "zq" + f"{number:04}".translate(str.maketrans("0123456789", "bcfghjkmpw"))
