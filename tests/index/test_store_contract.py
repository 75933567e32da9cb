"""What every store must do. The server adapter runs in the client's local mode, and against QDRANT_URL if set."""

import os
import shutil
import socket
import uuid

import httpx
import numpy as np
import pytest
from qdrant_client import QdrantClient

from sourcebook.index.stores import Between, MissingStoreError, OneOf, Point
from sourcebook.index.stores.edge import EdgeStore
from sourcebook.index.stores.server import ServerStore, connect
from sourcebook.records.errors import SourcebookError, TransientError

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes have no effect", "ignore:Local mode performs exact")

X, Y, Z = np.eye(3)
LARGEST_ID = 2**64 - 1
POINTS = [
    Point(1, {7: 1.0}, np.array([X]), {"version": "a", "tags": ["red", "blue"], "published": 10}),
    Point(2, {7: 1.0, 2**32 - 1: 1.0}, np.array([Y, Z]), {"version": "b", "tags": ["green"], "published": 20}),
    Point(LARGEST_ID, {7: 0.5}, None, {"version": "c", "tags": []}),
]


@pytest.fixture(params=["edge", "local", pytest.param("server", marks=pytest.mark.qdrant_server)])
def store(request, tmp_path):
    if request.param == "edge":
        made = EdgeStore(tmp_path / "index" / "shard", 3)
    else:
        client = QdrantClient(":memory:") if request.param == "local" else connect(os.environ["QDRANT_URL"], None)
        made = ServerStore(client, f"test-{uuid.uuid4().hex}", 3)
    made.create()
    with made.open() as points:
        points.upsert(POINTS)
    yield made
    made.drop()


def inventory(store):
    with store.open() as points:
        return {number: (payload, dense) for number, payload, dense in points.inventory()}


def test_points_outlast_closing_and_writing_them_twice_changes_nothing(store):
    with store.open() as points:
        points.upsert(POINTS)
        points.upsert([])
    store.optimise()
    assert inventory(store) == {point.id: (point.payload, point.dense is not None) for point in POINTS}


def test_some_points_can_be_listed_and_all_counted(store):
    own = [point for point in POINTS if point.payload["version"] == POINTS[0].payload["version"]]
    with store.open() as points:
        points.upsert(POINTS)
        listed = points.inventory([OneOf("version", [own[0].payload["version"]])])
        assert [(number, dense) for number, _, dense in listed] == [(each.id, each.dense is not None) for each in own]
        assert points.count() == len(POINTS) > len(own)


def test_a_point_scores_by_its_nearest_window_and_a_rare_term_outweighs_a_common_one(store):
    with store.open() as points:
        assert points.nearest(Z, [], 5) == pytest.approx({2: 1, 1: 0}, abs=1e-3)
        assert list(points.nearest({7: 1, 2**32 - 1: 1}, [], 5)) == [2, 1, LARGEST_ID]
        assert points.nearest({2**32 - 1: 1}, [], 5)[2] > points.nearest({7: 1}, [], 5)[2]
        assert points.nearest({99: 1}, [], 5) == {}


def test_filters_act_before_the_limit(store):
    with store.open() as points:
        assert list(points.nearest(X, [OneOf("tags", ["green", "pink"])], 1)) == [2]
        assert set(points.nearest({7: 1}, [Between("published", 10, 20)], 5)) == {1, 2}
        assert set(points.nearest({7: 1}, [Between("published", low=11)], 5)) == {2}
        assert points.nearest({7: 1}, [Between("published", high=10), OneOf("version", ["b"])], 5) == {}


def test_vectors_can_follow_later_even_beside_an_unknown_id(store):
    with store.open() as points:
        points.add_dense({404: np.array([X]), LARGEST_ID: np.array([-X])})
        points.add_dense({404: np.array([X])})
        assert list(points.nearest(-X, [], 1)) == [LARGEST_ID]
        assert LARGEST_ID in points.nearest({7: 1}, [], 5)
    assert 404 not in inventory(store)


def test_deleted_points_stop_counting_in_the_idf(store):
    with store.open() as points:
        before = points.nearest({7: 1}, [], 5)
        points.upsert([Point(n, {7: 1.0}, None, {"version": "extra"}) for n in range(10, 30)])
        assert points.nearest({7: 1}, [], 50)[1] < before[1]
        points.delete([OneOf("version", ["extra"])])
        assert points.nearest({7: 1}, [], 5) == pytest.approx(before)


def test_erasing_leaves_the_other_points_whole(store):
    store.erase([OneOf("version", ["a"])])
    assert inventory(store) == {point.id: (point.payload, point.dense is not None) for point in POINTS[1:]}
    with store.open() as points:
        assert points.nearest(Z, [], 5) == pytest.approx({2: 1}, abs=1e-3)
        assert list(points.nearest({7: 1}, [], 5)) == [2, LARGEST_ID]


def test_a_dropped_store_says_that_it_is_missing(store):
    assert store.exists()
    store.drop()
    assert not store.exists()
    with pytest.raises(MissingStoreError):
        inventory(store)


def test_edge_refuses_a_nearly_full_disk(tmp_path, monkeypatch):
    store = EdgeStore(tmp_path / "index" / "shard", 3)
    store.create()
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=2**20))
    with pytest.raises(SourcebookError, match="nearly full"):
        inventory(store)


def test_a_server_that_is_down_is_a_passing_fault_and_no_missing_index():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(TransientError, match="qdrant_url"):
            ServerStore(connect(f"http://127.0.0.1:{unheard.getsockname()[1]}", None), "any", 3).exists()


def test_a_url_with_no_port_keeps_its_scheme_s_and_an_old_server_is_refused(monkeypatch):
    asked = []

    def answer(_, request):
        asked.append(request.url)
        return httpx.Response(200, json={"title": "qdrant", "version": "1.9.7"})

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    with pytest.raises(SourcebookError, match=r"is 1\.9\.7\. Upgrade it to 1\.19"):
        connect("https://qdrant.test", None)
    assert [(url.host, url.port) for url in asked] == [("qdrant.test", None)]
