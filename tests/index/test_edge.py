"""What the built-in store does beyond the contract: who waits for whom, and what a merge leaves."""

import os
import shutil
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import numpy as np
import pytest
import qdrant_edge as q

from sourcebook.index.stores import DENSE, SPARSE, OneOf, Point, edge, shards, turns
from sourcebook.index.stores.copies import Copy
from sourcebook.index.stores.edge import EdgeStore

PATIENCE = 60
WIDTH = 256  # With fewer bytes of vectors, Edge would seal nothing.
COUNT = (
    "import pathlib, sys; from sourcebook.index.stores.edge import EdgeStore\n"
    f"with EdgeStore(pathlib.Path(sys.argv[1]), {WIDTH}).open() as o: print(len(list(o.inventory())))"
)


def points(numbers):
    return [Point(n, {7: 1.0}, np.full((1, WIDTH), n / 1000), {"version": f"v{n % 2}"}) for n in numbers]


def write(store, numbers):
    with store.open() as opened:
        opened.upsert(points(numbers))


def found(store, *conditions):
    with store.open() as opened:
        by_words = set(opened.nearest({7: 1.0}, conditions, 1000))
        assert by_words == set(opened.nearest(np.ones(WIDTH), conditions, 1000))
        return by_words


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index" / "shard"


@pytest.fixture
def store(folder, monkeypatch):
    monkeypatch.setattr(edge, "_UNSEALED", 300)
    made = EdgeStore(folder, WIDTH)
    made.create()
    write(made, range(300))
    return made


@pytest.fixture
def loads(store, monkeypatch):
    made, load = [], shards.load
    monkeypatch.setattr(shards, "load", lambda folder: made.append(folder) or load(folder))
    return made


@pytest.fixture
def large(store, monkeypatch):
    monkeypatch.setattr(turns, "_KEPT_OPEN_FROM", 300)
    yield store
    turns._close_unused()


def segments(folder):
    return {path.name for path in folder.glob("segments/*")}


def test_a_search_goes_on_during_a_merge_and_a_write_waits_for_it(store, folder, monkeypatch):
    before, merging, go_on, run = segments(folder), threading.Event(), threading.Event(), Copy.run

    def slow(*arguments):
        run(*arguments)
        merging.set()
        assert go_on.wait(PATIENCE)

    monkeypatch.setattr(Copy, "run", slow)
    with ThreadPoolExecutor() as pool:
        merge = pool.submit(store.optimise)
        assert merging.wait(PATIENCE)
        later = pool.submit(write, store, [300])
        assert found(store) == set(range(300))
        assert not wait([later], 0.2).done
        go_on.set()
        merge.result(), later.result()
    assert found(store, OneOf("version", ["v0"])) == set(range(0, 301, 2))
    assert segments(folder).isdisjoint(before)
    assert list(folder.parent.iterdir()) == [folder]


def test_a_merge_changes_no_file_that_a_search_reads(store, folder, monkeypatch):
    def digests():
        files = (path for path in folder.glob("segments/**/*") if path.is_file())
        return {path: zlib.crc32(path.read_bytes()) for path in files}

    def watched(*arguments):
        before = digests()
        run(*arguments)
        unchanged.append(digests() == before)

    store.optimise()
    write(store, range(100, 400))
    unchanged, run = [], Copy.run
    monkeypatch.setattr(Copy, "run", watched)
    store.optimise()
    assert unchanged == [True]


def test_a_merge_that_fails_costs_nothing_and_is_tried_again(store, folder, monkeypatch, caplog):
    before = segments(folder)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "false")
        store.optimise()
    assert "could not be written anew" in caplog.text
    assert segments(folder) == before and found(store) == set(range(300))
    store.optimise()
    assert segments(folder) != before
    (folder.with_suffix(".copy") / "shard").mkdir(parents=True)  # As a kill leaves it.
    store.optimise()
    assert list(folder.parent.iterdir()) == [folder]


def test_a_kill_between_the_renames_of_a_swap_loses_nothing(store, folder):
    place = folder.with_suffix(".copy")
    shutil.copytree(folder / "segments", place / "old", copy_function=os.link)
    folder.rename(place / "shard")
    assert store.exists() and found(store) == set(range(300))
    store.optimise()
    assert list(folder.parent.iterdir()) == [folder]


def test_a_long_use_gives_way_to_another_process(store, folder):
    with store.open() as opened:
        opened.upsert(points([300]))
        with subprocess.Popen([sys.executable, "-c", COUNT, folder], stdout=subprocess.PIPE) as other:
            for _ in range(PATIENCE * 20):
                assert opened.nearest({7: 1.0}, [], 1)
                if other.poll() is None:
                    threading.Event().wait(0.05)
                else:
                    break
            else:
                other.kill()
            assert other.stdout.read() == b"301\n"


def test_threads_that_wait_share_one_opening(store, folder, loads):
    with ThreadPoolExecutor() as pool:
        with store.open() as opened:
            opened.nearest({7: 1.0}, [], 1)
            other = pool.submit(found, store)
            while not turns._places[folder.parent].next_thread.locked():
                wait([other], 0.01)
        assert other.result() == set(range(300))
    assert len(loads) == 1
    assert not turns.is_locked(folder.parent.with_suffix(".lock"))


def test_a_shard_of_the_first_release_is_used_as_it_is_and_loses_its_log_at_the_next_merge(folder):
    folder.mkdir(parents=True)
    windows = q.MultiVectorConfig(q.MultiVectorComparator.MaxSim)
    half = q.VectorStorageDatatype.Float16
    config = q.EdgeConfig(
        vectors={DENSE: q.EdgeVectorParams(WIDTH, q.Distance.Dot, multivector_config=windows, datatype=half)},
        sparse_vectors={SPARSE: q.EdgeSparseVectorParams(modifier=q.Modifier.Idf)},
        hnsw_config=q.HnswIndexConfig(m=0, ef_construct=100, full_scan_threshold=10_000, payload_m=0),
    )
    shard = q.EdgeShard.create(str(folder), config)
    shard.update(q.UpdateOperation.create_field_index("version", q.PayloadSchemaType.Keyword))
    shard.close()
    store = EdgeStore(folder, WIDTH)
    write(store, range(300))
    assert (folder / "wal").exists() and found(store) == set(range(300))
    store.optimise()
    assert not (folder / "wal").exists()
    with store.open() as opened:
        opened.delete([OneOf("version", ["v1"])])
    assert found(store) == set(range(0, 300, 2))


def test_a_large_index_stays_open_until_another_process_asks(large, folder, loads):
    write(large, [300])
    assert found(large) == found(large) == set(range(301))
    assert len(loads) == 1
    assert subprocess.check_output([sys.executable, "-c", COUNT, folder], timeout=PATIENCE) == b"301\n"
    assert found(large) == set(range(301))
    assert len(loads) == 2


def test_a_large_index_is_closed_when_it_has_lain_unused(large, folder, monkeypatch):
    lock = folder.parent.with_suffix(".lock")
    assert found(large) and turns.is_locked(lock)
    monkeypatch.setattr(turns, "_KEPT_OPEN_SECONDS", 0)
    with ThreadPoolExecutor() as pool, ExitStack() as held:
        pool.submit(held.enter_context, turns.locked(lock)).result(PATIENCE)
        assert turns._places[folder.parent].open is None


def test_a_large_index_is_closed_when_its_process_cannot_see_who_waits(large, folder, monkeypatch):
    assert found(large)
    monkeypatch.setattr(turns, "is_locked", lambda path: os.close(-1))
    assert subprocess.check_output([sys.executable, "-c", COUNT, folder], timeout=PATIENCE) == b"300\n"


def test_a_large_index_that_is_kept_open_is_merged_erased_and_deleted_as_any_other(large, folder):
    before = segments(folder)
    assert found(large)
    large.optimise()
    assert segments(folder).isdisjoint(before) and found(large) == set(range(300))
    shutil.rmtree(folder.parent)
    assert not large.exists()
    large.create()
    write(large, range(400, 800))
    large.erase([OneOf("version", ["v1"])])
    assert found(large) == set(range(400, 800, 2))
