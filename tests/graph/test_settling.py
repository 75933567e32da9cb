"""The graph follows changes one by one, at their own cost, and ends as if it had been drawn from nothing."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import delete, event, select, update
from tests.graph.collection import RECORDS, configured, record
from tests.graph.drift import Drift, drift
from tests.provenance.shelving import profile_of, shelve, take_in

from sourcebook.catalog.tables import graph
from sourcebook.catalog.tables.library import documents
from sourcebook.graph import changes, sync
from sourcebook.graph.queries import neighbourhood
from sourcebook.ingest import purging
from sourcebook.ingest.lifecycle import retire_by_hand
from sourcebook.provenance.curation import link_editions, override
from sourcebook.records.errors import SourcebookError
from sourcebook.records.metadata import Metadata

DRAWN = (graph.hops, graph.spellings, graph.entities, graph.edges, graph.term_sightings, graph.graphed)
DAYS = {f"{year}-03-{day:02}": f"{day} March {year}" for year in (2021, 2023, 2024) for day in (3, 20)}
TITLES = ("Mooring rules", "Quay rules", "Harbour fees")
RULES = "Boats must tie up at the north quay. A master shall report to the office on arrival. Fees are due weekly."


def invented(id, chance):
    """One of a few kinds of document, with names from so small a stock that most of them meet."""
    pick = chance.choice
    first, second, third = (f"IEC 69901:{year}" for year in chance.sample((2015, 2019, 2024, 2026), 3))
    one, other = chance.sample(range(1, 5), 2)
    title, text, more = pick(
        [
            (f"{first} Cell safety", f"This edition replaces {second}.", {}),
            (f"{first} Cell safety", f"Cells are tested as in {second}.", {}),
            ("A review", f"{first} replaces {second}. Li is tested as in {third}.", {}),
            (None, f"RFC: {one}\n{pick(('Obsoletes', 'Obsoleted-By', 'Updates'))}: {other}\n\nText.", {}),
            *[(pick(TITLES), f"{RULES} The fee is {one} pounds.", {"publisher": "Port"})] * 3,
            (pick(TITLES), f"These rules replace the {pick(TITLES).title()}. {RULES}", {"publisher": "Port"}),
            ("New fees", f"This notice replaces our notice of {pick([*DAYS.values()])}.", {"publisher": "Port"}),
            (
                "News",
                f"Norvale Cells and {pick(('Acme', 'ACME'))} Power Ltd have agreed to jointly develop the sodium cell.",
                {"publisher": pick(("Norvale Cells", "Acme Power Ltd")), "published": pick([*DAYS][:2])},
            ),
        ]
    )
    tier = pick(("authoritative", "authoritative", "authoritative", "social"))
    return {"id": id, "title": title, "text": text, "published": pick([*DAYS]), "tier": tier, **more}


def purge(catalog, key):
    sync.forget(catalog, purging.withdraw(catalog, key))
    purging.erase(catalog, key)


def change_something(catalog, shelf, chance):
    with catalog.read() as connection:
        keys = connection.scalars(select(documents.c.key).filter_by(purged_at=None).order_by(documents.c.name)).all()
    (key, other), id = chance.sample(keys, 2), chance.choice(sorted(shelf))
    said = [{"status": "draft"}, {"status": "withdrawn"}, {"title": chance.choice(TITLES)}, {"tier": "blog"}]
    said.append({"published": chance.choice([*DAYS])})
    with suppress(SourcebookError):  # Such as a link against the order of two editions.
        match chance.choice(["add"] * 3 + ["rewrite"] * 3 + ["drop", "retire", "correct", "correct", "link", "purge"]):
            case "add":
                id = f"d{chance.randrange(10**6)}"
                shelf[id] = invented(id, chance)
            case "rewrite":
                shelf[id] = invented(id, chance)
            case "drop":
                del shelf[id]
            case "retire":
                retire_by_hand(catalog, key, retired=chance.random() < 0.7)
            case "correct":
                override(catalog, key, Metadata.model_validate(chance.choice(said)))
            case "link":
                link_editions(catalog, key, other, linked=chance.random() < 0.6)
            case "purge":
                purge(catalog, key)
    shelve(catalog, *shelf.values())


def drawn(catalog):
    with catalog.read() as connection:
        return {table.name: connection.execute(select(table).order_by(*table.primary_key)).all() for table in DRAWN}


def from_nothing(catalog):
    with catalog.write() as connection:
        for table in (*DRAWN, graph.graph_flags):
            connection.execute(delete(table))
    sync.graph_pending(catalog)
    return drawn(catalog)


def wander(catalog, seed, rounds):
    """Yields the graph after each round of a few changes."""
    chance = random.Random(seed)
    shelf = {f"d{number}": invented(f"d{number}", chance) for number in range(16)}
    shelve(catalog, *shelf.values())
    for _ in range(rounds):
        sync.graph_pending(catalog)
        yield drawn(catalog)
        for _ in range(chance.choice((1, 1, 2, 3))):
            change_something(catalog, shelf, chance)


def test_any_sequence_of_changes_ends_in_the_graph_that_is_drawn_from_nothing(home, monkeypatch):
    for module in ("provenance", "graph"):
        monkeypatch.setattr(f"sourcebook.{module}.editions.MOST_EDITIONS", 4)
    catalog, kinds = configured(home), Counter()
    for followed in wander(catalog, seed=1, rounds=25):
        assert followed == from_nothing(catalog)
        kinds.update((edge.relation, edge.binding, edge.implied) for edge in followed["edges"])
    assert {("SUPERSEDES", True, True), ("SUPERSEDES", False, False), ("EDITION_OF", False, False)} <= kinds.keys()


@pytest.mark.parametrize("transactions", [0, 2, 5, 9])
def test_settling_that_is_cut_short_goes_on_where_it_stopped(home, monkeypatch, transactions):
    catalog, left, unmark = configured(home), iter(range(transactions)), changes.unmark
    shelve(catalog, *RECORDS)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(changes, "unmark", lambda *given: 1 / 0 if next(left, None) is None else unmark(*given))
        sync.graph_pending(catalog)
    sync.graph_pending(catalog)
    assert drawn(catalog) == from_nothing(catalog)


def test_a_rebuild_trusts_nothing_that_was_worked_out(home):
    catalog = configured(home)
    shelve(catalog, *RECORDS)
    sound = from_nothing(catalog)
    with catalog.write() as connection:
        connection.execute(update(graph.spellings).values(name="Wrong"))
        connection.execute(update(graph.hops).values(edge="gone"))
        connection.execute(update(graph.edges).values(quote="Never said.", confidence=0.1))
    sync.rebuild(catalog)
    assert drawn(catalog) == sound


def test_a_purged_name_leaves_the_edges_of_a_document_that_waits_to_be_read_again(home):
    catalog = configured(home)
    old = record("old", "Mooring rules (Zanzibar)", "2020-01-01", "Tie up.", publisher="Port")
    new = record("new", "Quay rules", "2025-01-01", "These rules replace the Mooring Rules.", publisher="Port")
    shelve(catalog, old, new)
    sync.graph_pending(catalog)
    assert "Zanzibar" in str(drawn(catalog))
    override(catalog, profile_of(catalog, "new").key, Metadata(replaces=()))
    purge(catalog, profile_of(catalog, "old").key)
    assert "Zanzibar" not in str(drawn(catalog))


def test_a_change_costs_the_same_in_a_library_ten_times_the_size(home, tmp_path):
    """In the instructions that SQLite runs. Every document names the same term and the same edition."""
    catalog, steps, file = configured(home), Counter(), tmp_path / "one.jsonl"
    text = "The Li in cell {0} is tested as in IEC 69901:2015 and UL 9{0:03}."

    def cost(action, *given):
        steps.clear()
        action(catalog, *given)
        return steps["run"]

    @event.listens_for(catalog.engine, "checkout")
    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.update(["run"]), 10)

    costs = []
    for size in (20, 200):
        shelve(catalog, *RECORDS, *(record(f"n{n}", f"Cell {n}", "2020-01-01", text.format(n)) for n in range(size)))
        sync.graph_pending(catalog)
        spent = [cost(sync.graph_pending), cost(sync.unread)]
        for number in (size + 500, size + 501):
            file.write_text(f'{{"id": "new{size}", "text": "{text.format(number)} It follows the others."}}\n')
            take_in(catalog, file)
            spent.append(cost(sync.graph_pending))
        assert neighbourhood(catalog, f"UL 9{number}").edges
        key = profile_of(catalog, f"new{size}").key
        retire_by_hand(catalog, key, retired=True)
        costs.append([*spent, cost(sync.graph_pending), cost(sync.forget, purging.withdraw(catalog, key))])
    assert all(large <= 1.2 * small + 5 for small, large in zip(*costs, strict=True)), costs
    assert drift(catalog) == Drift()
