"""One search from the command line, in a process that has loaded nothing, beside the same search in Haystack."""

from pathlib import Path

from benchmarks.ingestion import EMBEDDER, HAYSTACK, emptied, write
from benchmarks.timing import SOURCEBOOK, alternate, judge, run, sourcebook

from sourcebook.settings.models import ModelSettings

DOCUMENTS = 300


def searched(records: list[dict]) -> list[dict]:
    """The first of them. Even of a small corpus, some are left to arrive later."""
    return records[: min(DOCUMENTS, len(records) * 4 // 5)]


def library(records: list[dict], folder: Path) -> Path:
    """A home with these records. A second call finds them unchanged."""
    sourcebook(folder / "searched", "ingest", write(folder / "searched.jsonl", records))
    return folder / "searched"


def query_for(record: dict) -> str:
    return " ".join(record["text"].split()[:12])


def compare(records: list[dict], folder: Path, repeats: int) -> None:
    records = searched(records)
    home, store, query = library(records, folder), folder / "searched-by-peer", query_for(records[len(records) // 2])
    run(*HAYSTACK, "ingest", folder / "searched.jsonl", emptied(store), EMBEDDER)
    sides = {
        # Bytecode is kept, as the peer's is.
        "Sourcebook": lambda: run(SOURCEBOOK, "search", query, SOURCEBOOK_HOME=home, PYTHONDONTWRITEBYTECODE=""),
        "Haystack": lambda: run(*HAYSTACK, "search", query, store, EMBEDDER, ModelSettings().reranker),
    }
    for warm_up in sides.values():  # Downloads, and the disk's cache.
        warm_up()
    own, peer = alternate(f"One search of {len(records):,} documents from a cold start, 20 reranked", sides, repeats)
    judge("times Haystack's speed", peer.seconds / own.seconds, at_least=8)
