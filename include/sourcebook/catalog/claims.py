"""Shares pending work among processes and machines, so that none is done twice and none is lost to a kill."""

import os
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import psutil
from sqlalchemy import Connection, Select, delete, insert, select, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import claims
from sourcebook.records.base import now

# A living worker renews its lease. A dead one's ends at once on its own host, and after this long elsewhere.
LEASE = timedelta(seconds=90)
_POLL_SECONDS = 0.2


def drain(catalog: Catalog, task: str, pending: Select[Any], work: Callable[[list[str]], None], size: int) -> None:
    """Calls `work` on batches of the text ids that `pending` selects, until it selects none.

    `work` must take its items out of `pending`. Items that another process holds are waited for.
    """
    item = pending.selected_columns[0]
    free = pending.where(item.not_in(select(claims.c.item).where(claims.c.task == task))).limit(size)
    while True:
        with catalog.read() as connection:
            if connection.execute(pending.limit(1)).first() is None:
                return
        with _claim(catalog, task, lambda connection: connection.scalars(free).all()) as items:
            if items:
                work(items)
            else:
                time.sleep(_POLL_SECONDS)


@contextmanager
def alone(catalog: Catalog, task: str, item: str) -> Iterator[None]:
    """Waits until no other process is at this task on this item, and keeps them out meanwhile."""
    held = select(claims.c.item).where(claims.c.task == task, claims.c.item == item)
    while True:
        with _claim(catalog, task, lambda connection: [] if connection.execute(held).first() else [item]) as items:
            if items:
                yield
                return
        time.sleep(_POLL_SECONDS)


@contextmanager
def _claim(catalog: Catalog, task: str, choose: Callable[[Connection], Sequence[str]]) -> Iterator[list[str]]:
    token = uuid.uuid4().hex
    holder = {"task": task, "host": socket.gethostname(), "pid": os.getpid(), "token": token}
    with catalog.write_beside("claims") as connection:
        _free_abandoned(connection)
        items = list(dict.fromkeys(choose(connection)))
        if items:
            connection.execute(insert(claims), [{**holder, "item": i, "expires_at": now() + LEASE} for i in items])
    if not items:
        yield items
        return
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 3):
            with catalog.write_beside("claims") as connection:
                connection.execute(update(claims).where(claims.c.token == token).values(expires_at=now() + LEASE))

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield items
    finally:
        finished.set()
        with catalog.write_beside("claims") as connection:
            connection.execute(delete(claims).where(claims.c.token == token))


def _free_abandoned(connection: Connection) -> None:
    here = claims.c.host == socket.gethostname()
    dead = [pid for pid in connection.scalars(select(claims.c.pid).where(here).distinct()) if not _is_alive(pid)]
    connection.execute(delete(claims).where((claims.c.expires_at < now()) | (here & claims.c.pid.in_(dead))))


def _is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
