"""A first ingest beside Haystack's, and a refresh after one document in a hundred has changed."""

import json
import shutil
from pathlib import Path
from statistics import median

from benchmarks.timing import PEER_PYTHON, PEERS, Sample, alternate, judge, run, sourcebook

from sourcebook.catalog import Catalog
from sourcebook.index.generations import find
from sourcebook.records.base import now
from sourcebook.settings import load_settings
from sourcebook.settings.models import ModelSettings

HAYSTACK = (PEER_PYTHON, PEERS / "with_haystack.py")
EMBEDDER = ModelSettings().embedder


def write(file: Path, records: list[dict]) -> Path:
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    return file


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def compare(records: list[dict], folder: Path, repeats: int) -> None:
    """Leaves Sourcebook's library in `home` and Haystack's in `store`, under the folder."""
    home, store, corpus = folder / "home", folder / "store", folder / "corpus.jsonl"
    edited = [{**r, "text": f"Revised. {r['text']}"} if number % 100 == 0 else r for number, r in enumerate(records)]
    with_graph: list[float] = []

    def first() -> Sample:
        """The whole command is run, and timed from its start until the index records that it is fully embedded."""
        write(corpus, records)
        emptied(home)
        began = now()
        whole = sourcebook(home, "ingest", corpus)
        with_graph.append(whole.seconds)
        embedded_at = find(Catalog(load_settings(home)), "live").built_at
        return Sample((embedded_at - began).total_seconds(), whole.megabytes)

    # Neither side's download is timed.
    sourcebook(emptied(home), "ingest", write(corpus, records[:2]))
    run(*HAYSTACK, "ingest", corpus, emptied(store), EMBEDDER)
    sides = {
        "Sourcebook, until fully embedded": first,
        "Haystack": lambda: run(*HAYSTACK, "ingest", corpus, emptied(store), EMBEDDER),
        "Sourcebook, after 1% changed": lambda: sourcebook(home, "ingest", write(corpus, edited)),
    }
    own, peer, refresh = alternate(f"First ingest of {len(records):,} documents", sides, repeats)
    judge("times Haystack's speed", peer.seconds / own.seconds, at_least=3)
    judge("the same, with Sourcebook's graph drawn too", peer.seconds / median(with_graph))
    judge("the refresh, as a share of the first ingest", refresh.seconds / own.seconds, at_most=0.05)
