"""Samples that go round: each takes the ids that follow the last one's. Ids are hashes, so any stretch is fair."""

from collections.abc import Container
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func

from sourcebook.catalog import batches

_COUNTED_AT_ONCE = 50


class Stretch(NamedTuple):
    ids: list[str]
    following: str

    def holding(self, connection: Connection, parts: Select[Any], most: int | None) -> "Stretch":
        """Ends with the id that brings it to so many parts. `parts` selects an id once for each part that it has."""
        if (room := most) is None:
            return self
        owner, taken = parts.selected_columns[0], list[str]()
        for batch in batches(self.ids, _COUNTED_AT_ONCE):
            counted = parts.add_columns(func.count()).where(owner.in_(batch)).group_by(owner)
            sizes = {row[0]: row[1] for row in connection.execute(counted)}
            for id in batch:
                if room <= 0:
                    return Stretch(taken, id)
                taken.append(id)
                room -= sizes.get(id, 0)
        return self

    def resume(self, faulty: Container[str]) -> str:
        """Where the next one starts. It stays at a fault, or the next check would pass with nothing mended."""
        return next((id for id in self.ids if id in faulty), self.following)


def stretch(connection: Connection, query: Select[Any], start: str, size: int | None) -> Stretch:
    """So many of the ids that the query selects, from `start` on and round to the first again. None: all of them."""
    id = query.selected_columns[0]
    found: list[str] = []
    for part in (id >= start, id < start):
        room = None if size is None else size + 1 - len(found)
        found += connection.scalars(query.where(part).order_by(id).limit(room))
    return Stretch(found[:size], found[size] if size is not None and found[size:] else start)
