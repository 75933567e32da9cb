"""Disturbs work on a small collection, and compares what the next run ends with to an undisturbed run's."""

import json
import multiprocessing
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler
from itertools import count
from os import utime
from pathlib import Path

from sqlalchemy import event, select
from tests.quality.receivers import serving

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables import graph, index, library, research
from sourcebook.index.consistency import compare
from sourcebook.index.rebuild import rebuild
from sourcebook.index.search import search
from sourcebook.ingest.pipeline import ingest
from sourcebook.records.hits import Query
from sourcebook.records.reports import Request
from sourcebook.research import run as stages
from sourcebook.settings import load_settings

KINDS = ("ingest", "crawl", "rebuild", "research", "study", "matrix")
TOWNS = ("Holm", "Varde", "Askim", "Brekke", "Dalby", "Eide", "Falk", "Gran", "Hovik", "Isvik", "Jarle", "Kvam")
QUESTION = "When does the ferry to Holm leave?"
REQUESTS = {
    "research": {"question": QUESTION},
    "study": {"question": "When do the ferries leave, and what do their tickets cost?", "kind": "study", "depth": 3},
    "matrix": {
        "kind": "matrix",
        "columns": ["When does the ferry leave?", "What does a ticket cost?"],
        "documents": [f"{town}.txt" for town in TOWNS[:2]],
    },
}
OF_RESEARCH = ("reports", "citations", "steps", "findings")
PATIENCE = 600

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__])


def notice(number, hour):
    town = TOWNS[number]
    return (
        f"The ferry to {town} leaves at {hour}:{10 + number} from pier {number + 1}. A ticket to {town} costs "
        f"{20 + 3 * number} crowns. The {town} terminal complies with ISO {9001 + number}. End of notice."
    )


def publish(folder, edition, suffix):
    """From the first edition to the second, two notices change, two go, one moves and four are new."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    numbers = range(8) if edition == 1 else (0, 1, 4, 5, 6, 7, 8, 9, 10, 11)
    names = {n: f"{'moved' if (edition, n) == (2, 4) else TOWNS[n]}{suffix}" for n in numbers}
    for number, name in names.items():
        text = notice(number, 9 if edition == 2 and number < 2 else 8)
        page = f"<html><title>{TOWNS[number]}</title><body><p>{text}</p></body></html>"
        (folder / name).write_text(page if suffix == ".html" else text)
    if suffix == ".html":
        (folder / "index.html").write_text("".join(f'<p><a href="{name}">{name}</a></p>' for name in names.values()))
    else:
        (folder / "broken.pdf").write_bytes(b"%PDF-1.7 cut short")
        fares = ({"id": f"fare {n}", "text": f"Line {n} costs {n * edition} crowns. End of notice."} for n in numbers)
        (folder / "fares.jsonl").write_text("".join(json.dumps(record) + "\n" for record in fares))
    for file in folder.iterdir():  # A server dates its pages to the second.
        utime(file, (1_700_000_000 + edition * 86_400,) * 2)


def take_in(target, catalog):
    outcome = ingest(catalog, [target], depth=1 if target.startswith("http") else None)
    assert not outcome.problems


def ask(request, catalog):
    assert stages.research(catalog, Request.model_validate(request), "the-run").evidence


def opened(home):
    return Catalog(load_settings(home))


@dataclass
class Scenario:
    """A home as it stands before the work, and the work."""

    before: Path
    work: Callable[[Catalog], object]
    expected: dict | None = None
    steps: int = 0

    @contextmanager
    def home(self, within=None):
        copy = (within or self.before.parent) / "disturbed"
        subprocess.run(["cp", "-a", self.before, copy], check=True)  # Unlike shutil, it keeps a shard's holes.
        catalog = opened(copy)
        try:
            yield catalog
        finally:
            catalog.engine.dispose()
            shutil.rmtree(copy)

    def differences(self, catalog):
        """Does the work again, and names the parts of the library that are not as they would have been."""
        self.work(catalog)
        found = contents(catalog)
        return {name: found[name] ^ rows for name, rows in self.expected.items() if found[name] != rows}


class _Site(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # The crawler was killed.
            return


@contextmanager
def scenario(kind, folder):
    published, home = folder / "published", folder / "before"
    suffix = ".html" if kind == "crawl" else ".txt"
    publish(published, 1, suffix)
    with serving(partial(_Site, directory=published)) as port:
        refresh = partial(take_in, f"http://127.0.0.1:{port}/" if kind == "crawl" else str(published))
        catalog = opened(home)
        refresh(catalog)
        publish(published, 2, suffix)
        later = {"rebuild": rebuild} | {name: partial(ask, request) for name, request in REQUESTS.items()}
        if kind in later:
            refresh(catalog)
        catalog.engine.dispose()
        made = Scenario(home, later.get(kind, refresh))
        with made.home() as undisturbed:
            made.steps = _run_until(undisturbed, made.work, None, 0)
            made.expected = contents(undisturbed)
        yield made


def kill(made, seed):
    """SIGKILLs the work at a seeded point. Returns whether it was cut short, and all that was wrong afterwards."""
    chance = random.Random(seed)
    step, delay = chance.randrange(1, made.steps), chance.choice([0, chance.uniform(0, 0.03)])
    with made.home() as catalog:
        cut_short = _run_until(catalog, made.work, step, delay) is None
        wrong = {"cited": cited} if (cited := wrongly_cited(catalog)) else {}
        return cut_short, wrong | made.differences(catalog)


def _run_until(catalog, work, step, delay):
    """Returns how many steps the work took, or None if it was killed first."""
    ours, theirs = _processes.Pipe()
    process = _processes.Process(target=_victim, args=(catalog.settings.home, work, step, delay, theirs))
    process.start()
    theirs.close()
    try:
        assert ours.poll(PATIENCE)
        if (steps := ours.recv()) is None:
            time.sleep(delay)
    finally:
        process.kill()
        process.join()
    try:
        return steps or ours.recv()
    except EOFError:
        return None


def _victim(home, work, step, delay, pipe):
    """A step is a write to the catalog, a commit, or a change to a file's name. With no delay, it awaits the kill."""
    steps = count(1)

    def advance(*_):
        if next(steps) == step:
            pipe.send(None)
            time.sleep(0 if delay else PATIENCE)

    def statement(connection, cursor, sql, *_):
        if not sql.startswith(("SELECT", "BEGIN")) and " claims" not in sql.partition("WHERE")[0]:
            advance()

    catalog = opened(home)
    event.listen(catalog.engine, "after_cursor_execute", statement)
    event.listen(catalog.engine, "commit", advance)
    sys.addaudithook(lambda name, _: name in ("os.rename", "shutil.rmtree") and advance())
    work(catalog)
    pipe.send(next(steps))


def crowd(made, askers):
    """Does the work twice at once, while others ask. Returns all that was wrong."""
    with made.home() as catalog:
        home = catalog.settings.home
        jobs = [partial(_keep_asking, home)] * askers + [partial(_work_on, home, made.work)] * 2
        processes = [_processes.Process(target=job) for job in jobs]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
        failed = {process.exitcode for process in processes} - {0}
        found = contents(catalog)
        wrong = {name for name, rows in made.expected.items() if found[name] != rows} - set(OF_RESEARCH)
        return wrong | {f"exit status {status}" for status in failed}


def _work_on(home, work):
    work(opened(home))


def _keep_asking(home):
    catalog = opened(home)
    for _ in range(3):
        report = stages.research(catalog, Request(question=QUESTION))
        assert any(time in (report.answer or "") for time in ("8:10", "9:10")), (report.conclusion, report.notices)
        assert not wrongly_cited(catalog)


def wrongly_cited(catalog):
    """The hits that are not a span of a whole text, or whose document was retired before the search began."""
    documents, versions = library.documents, library.versions
    with catalog.read() as connection:
        retired = set(connection.scalars(select(documents.c.name).where(documents.c.retired_at.isnot(None))))
    (hits,) = search(catalog, [Query(text="ferry ticket line crowns", k=100, rerank=0, lexical_weight=1)])
    with catalog.read() as connection:
        texts = dict(connection.execute(select(versions.c.id, versions.c.text)).all())
    assert hits
    return {
        hit.document
        for hit in hits
        if hit.document in retired
        or texts[hit.version][hit.start : hit.end] != hit.text
        or not texts[hit.version].rstrip().endswith("End of notice.")
    }


def contents(catalog):
    """All of a library that does not depend on the clock, as sets by name."""
    documents, passages = library.documents, index.passages
    queries = {
        "documents": select(documents.c["key", "locator"], documents.c.retired_at.is_(None)),
        "versions": select(library.versions.c["id", "key", "number", "capture", "text"]),
        "listings": select(library.listings.c["source", "key", "capture", "fingerprint"]),
        "refusals": select(library.refusals.c.locator),
        "profiles": select(library.profiles.c["version", "current", "tier", "title"]),
        "passages": select(passages.c["id", "version", "start", "end", "fingerprint", "embedded"]),
        "generations": select(index.generations.c["state", "whole"]),
        "edges": select(graph.edges.c["id", "quote"]),
        "entities": select(graph.entities.c.id),
        "reports": select(research.reports.c["run", "revision", "status", "answer"]),
        "citations": select(research.citations.c.version),
        "steps": select(research.steps.c["run", "stage", "part"]),
        "pending": select(library.arrivals.c.key).union(select(library.unrated.c.key)),
    }
    with catalog.read() as connection:
        found = {name: set(map(tuple, connection.execute(query))) for name, query in queries.items()}
        reports = connection.scalars(select(research.reports.c.report)).all()
    parts = ("claims", "sections", "matrix")
    found["findings"] = {(name, json.dumps(report.get(name), sort_keys=True)) for report in reports for name in parts}
    home = catalog.settings.home
    hits = search(catalog, [Query(text=f"boat to {town}", k=1, rerank=0) for town in TOWNS[:2] + TOWNS[4:]])
    return found | {
        "captures": {file.name for file in home.glob("blobs/*/*") if file.suffix != ".partial"},
        "shards": {len(list(home.glob("index/*")))},
        "index faults": set(compare(catalog).faults()),
        "searches": {(number, hit.version, hit.start) for number, own in enumerate(hits) for hit in own},
    }
