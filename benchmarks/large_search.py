"""Searching a large library, and adding one document to it."""

import argparse
import json
import multiprocessing
import random
import subprocess
import time
import uuid
from itertools import cycle
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import mean, median

import numpy as np
from benchmarks.large_library import SEED, TAGS, build, document, sentences_of
from benchmarks.timing import PEER_PYTHON, PEERS, Sample, alternate, environment, judge, sourcebook
from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.index import indexed
from sourcebook.index import candidates, filters, generations, projection, terms
from sourcebook.index.stores.turns import Turn
from sourcebook.records.hits import Query
from sourcebook.settings import load_settings

QUERIES = 32
TOP = 50
ADDED_PASSAGES = 10


def compare(texts: list[str], size: int, folder: Path, repeats: int) -> None:
    sentences = sentences_of(texts)
    if not (folder / "large.npy").exists():
        # In a process of its own, since the peak memory of this one would count for each command that it starts.
        builder = multiprocessing.get_context("spawn").Process(target=build, args=(sentences, size, folder))
        builder.start()
        builder.join()
        if builder.exitcode:
            raise SystemExit("The large library could not be built.")
    measure(sentences, folder, repeats)


def measure(sentences: list[str], folder: Path, repeats: int) -> None:
    chance, size = random.Random(1), len(np.load(folder / "large.npy"))
    queries = [Query(text=" ".join(chance.choice(sentences).split()[:10]), tags=[TAGS[0]]) for _ in range(QUERIES)]
    homes = {f"{SEED:,} passages": folder / "small", f"{size:,} passages, synthetic vectors": folder / "large"}
    _cold(homes, queries[0].text, repeats)
    _adding(homes, sentences, folder, repeats)
    catalog = Catalog(load_settings(folder / "large"))
    _beside_the_peer(catalog, queries, f"Filtered hybrid search, {size:,} passages, synthetic vectors", folder, repeats)
    _recall(catalog, queries, folder)
    _beside_a_writer(catalog, queries)


def _cold(homes: dict[str, Path], query: str, repeats: int) -> None:
    sides = {name: lambda home=home: sourcebook(home, "search", query) for name, home in homes.items()}
    for warm_up in sides.values():
        warm_up()
    small, large = alternate("One search of everything from a cold command line, 20 reranked", sides, repeats)
    judge("times the time", large.seconds / small.seconds)
    judge("GB of memory, the index's mapped files included", large.megabytes / 2**10, at_most=4)


def _adding(homes: dict[str, Path], sentences: list[str], folder: Path, repeats: int) -> None:
    def add(home: Path) -> Sample:
        file = folder / f"new {uuid.uuid4().hex}.md"
        file.write_text(document(sentences, ADDED_PASSAGES, 9999, random.Random(file.name)), encoding="utf-8")
        return sourcebook(home, "ingest", file)

    sides = {name: lambda home=home: add(home) for name, home in homes.items()}
    small, large = alternate(f"Ingesting one document of {ADDED_PASSAGES} passages, the whole command", sides, repeats)
    judge("times the time", large.seconds / small.seconds, at_most=2)


def _beside_the_peer(catalog: Catalog, queries: list[Query], title: str, folder: Path, repeats: int) -> None:
    live, singly = generations.find(catalog, "live"), cycle(queries)
    embed = live.embedder(catalog.settings).embed
    asked = cycle(zip(queries, embed([query.text for query in queries]), strict=True))
    command = [PEER_PYTHON, PEERS / "with_haystack.py", "serve", folder / "points.jsonl", folder / "vectors.npy"]
    with subprocess.Popen(command, env=environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        assert peer.stdout.readline() == "ready\n"

        def ours(count: int) -> Sample:
            began = time.perf_counter()
            assert all(all(candidates.gather(catalog, live, [next(singly)])) for _ in range(count))
            return Sample((time.perf_counter() - began) / count)

        def first() -> Sample:
            with Turn(catalog.settings.home / "index" / "any").with_shard_closed():
                pass
            return ours(1)

        def theirs() -> Sample:
            query, dense = next(asked)
            sparse = terms.query_vector(query.text)
            line = {"tag": TAGS[0], "sparse": (list(sparse), list(sparse.values())), "dense": dense.tolist()}
            print(json.dumps(line), file=peer.stdin, flush=True)
            return Sample(float(peer.stdout.readline()))

        sides = {
            "Sourcebook, the query that opens its index": first,
            f"Sourcebook, each of the next {QUERIES}, one by one": lambda: ours(QUERIES),
            "Haystack's embedded Qdrant store, loaded": theirs,
        }
        opening, later, peers = alternate(f"{title}; only Sourcebook embeds the query", sides, repeats)
    judge("times the speed of the peer's embedded store", peers.seconds / later.seconds, at_least=100)
    judge("the same, for the query that opens the index", peers.seconds / opening.seconds)


def _recall(catalog: Catalog, queries: list[Query], folder: Path) -> None:
    live, ids = generations.find(catalog, "live"), np.load(folder / "large.npy")
    tagged = [json.loads(line)["tag"] == TAGS[0] for line in (folder / "points.jsonl").read_text().splitlines()]
    allowed = np.flatnonzero(np.resize(tagged, len(ids)))
    asked = live.embedder(catalog.settings).embed([query.text for query in queries])
    cosines, recalls = asked @ np.load(folder / "vectors.npy", mmap_mode="r")[allowed].T, []
    with live.points(catalog.settings).open() as store:
        for query, vector, own in zip(queries, asked, cosines, strict=True):
            exact = set(ids[allowed[np.argsort(-own)[:TOP]]].tolist())
            recalls.append(len(exact & store.nearest(vector, filters.conditions_of(catalog, query), TOP).keys()) / TOP)
    judge(f"recall of the top {TOP} against exact search", mean(recalls), at_least=0.98)


def _beside_a_writer(catalog: Catalog, queries: list[Query]) -> None:
    live, seconds, spawn = generations.find(catalog, "live"), [], multiprocessing.get_context("spawn")
    writer = spawn.Process(target=_rewrite, args=(catalog.settings.home, started := spawn.Event()))
    writer.start()
    assert started.wait(60)
    first = time.perf_counter()
    while writer.is_alive():
        began = time.perf_counter()
        assert all(candidates.gather(catalog, live, [queries[len(seconds) % QUERIES]]))
        seconds.append(time.perf_counter() - began)
    assert writer.exitcode == 0
    print(f"\nSearching while another process indexes {SEED:,} passages again and merges them")
    print(f"  {len(seconds)} searches in {time.perf_counter() - first:.1f} s", end=": ")
    print(f"median {median(seconds):.3g} s, slowest {max(seconds):.3g} s", flush=True)


def _rewrite(home: Path, started: Event) -> None:
    catalog = Catalog(load_settings(home))
    live = generations.find(catalog, "live")
    with Catalog(load_settings(home.with_name("seed"))).read() as connection:
        versions = connection.scalars(select(indexed.c.version)).all()
    started.set()
    projection.write_versions(catalog, live, list(versions))
    projection.optimise(catalog, live)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a .jsonl file of records")
    parser.add_argument("folder", type=Path, help="where the library is built and kept; one that is there is used")
    parser.add_argument("--passages", type=int, default=1_000_000)
    options = parser.parse_args()
    records = map(json.loads, options.corpus.read_bytes().splitlines())
    compare([record["text"] for record in records], options.passages, options.folder.resolve(), 3)
