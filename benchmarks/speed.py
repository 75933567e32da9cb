"""Sourcebook beside what one would otherwise assemble, on the same text and models. Run it on an idle machine."""

import argparse
import json
import os
import platform
import re
import tempfile
from pathlib import Path

import psutil
import pymupdf
from benchmarks import cold_search, crowded_search, ingestion, large_search, through_airflow, writers
from benchmarks.ingestion import emptied, write
from benchmarks.timing import PEER_PYTHON, SOURCEBOOK, Sample, alternate, judge, run, sourcebook

PARTS = ("ingest", "search", "cold", "crowd", "pdf", "airflow", "scale", "writers")
TO_MARKDOWN = "import sys, pymupdf4llm; [pymupdf4llm.to_markdown(file) for file in sys.argv[1:]]"


def pdfs(files: list[Path], folder: Path, repeats: int) -> None:
    pages = sum(len(pymupdf.open(file)) for file in files)
    sides = {
        "Sourcebook": lambda: run(SOURCEBOOK, "parse", *files, "--json", SOURCEBOOK_HOME=folder / "home"),
        "pymupdf4llm": lambda: run(PEER_PYTHON, "-c", TO_MARKDOWN, *files),
    }
    own, peer = alternate(f"{len(files)} PDFs, {pages} pages", sides, repeats)
    judge("times pymupdf4llm's pages a second", peer.seconds / own.seconds, at_least=2)


def scale(records: list[dict], folder: Path, repeats: int) -> None:
    def many(count: int) -> Sample:
        return sourcebook(emptied(folder / "scaled"), "ingest", write(folder / "some.jsonl", records[:count]))

    def long(count: int) -> Sample:
        (folder / "long.txt").write_text("\n\n".join(record["text"] for record in records[:count]), encoding="utf-8")
        return sourcebook(emptied(folder / "scaled"), "ingest", folder / "long.txt")

    tenth = len(records) // 10
    for title, ingest in (("Ten times the documents", many), ("A file ten times as long", long)):
        sides = {f"The text of {n:,} documents": lambda n=n, ingest=ingest: ingest(n) for n in (tenth, 10 * tenth)}
        small, large = alternate(title, sides, repeats)
        judge("times the time", large.seconds / small.seconds, at_most=12)
        judge("times the peak memory", large.megabytes / small.megabytes, at_most=2)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GB"
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory}, load {os.getloadavg()[0]:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a .jsonl file of records")
    parser.add_argument("--pdfs", type=Path, help="a folder of born-digital PDFs; without it, that part is left out")
    parser.add_argument("--documents", type=int, help="use only the corpus's first so many")
    parser.add_argument("--passages", type=int, default=1_000_000, help="the size of the large library")
    parser.add_argument("--repeats", type=int, default=3, help="the quick comparisons take three at least")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    everything = [json.loads(line) for line in options.corpus.read_bytes().splitlines() if line.strip()]
    records, texts = everything[: options.documents], [record["text"] for record in everything]
    print(hardware())
    with tempfile.TemporaryDirectory() as name:
        folder, repeats = Path(name), options.repeats
        if "ingest" in options.only:
            ingestion.compare(records, folder, repeats)
        if "search" in options.only:
            large_search.compare(texts, options.passages, folder, max(repeats, 3))
        if "cold" in options.only:
            cold_search.compare(records, folder, max(repeats, 3))
        if "crowd" in options.only:
            crowded_search.compare(records, folder, max(repeats, 3))
        if "pdf" in options.only and options.pdfs:
            pdfs(sorted(options.pdfs.glob("*.pdf")), folder, max(repeats, 3))
        if "airflow" in options.only:
            through_airflow.compare(texts, folder, max(repeats, 3))
        if "scale" in options.only:
            scale(records, folder, repeats)
        if "writers" in options.only:
            writers.compare(records, folder, repeats)


if __name__ == "__main__":
    main()
