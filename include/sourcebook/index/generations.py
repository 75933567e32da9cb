"""A generation is one index with the recipe that built it. One is live; a rebuild fills another beside it."""

import logging
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version as installed
from typing import Literal

from sqlalchemy import ColumnElement, delete, insert, select, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.tables.index import generations, indexed
from sourcebook.index.stores import Store, store_named
from sourcebook.models import runtime
from sourcebook.models.embedder import Embedder
from sourcebook.records.base import Record, now
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import Settings

State = Literal["live", "building", "replaced"]

_FORMAT = 2  # Raise it when passages, terms or windows would come out differently.
_SOFTWARE = ("sourcebook", "onnxruntime", "tokenizers", "qdrant-edge-py", "qdrant-client")

log = logging.getLogger(__name__)


class Recipe(Record):
    """All that decides a generation's passages and vectors."""

    embedder: str
    revision: str
    width: int
    splitting: str
    passage_tokens: int
    format: int


class Manifest(Record):
    recipe: Recipe
    software: dict[str, str]


class Generation(Record):
    id: str
    state: State
    manifest: Manifest
    store: str | None
    location: str | None
    whole: bool
    created_at: datetime
    built_at: datetime | None

    @property
    def recipe(self) -> Recipe:
        return self.manifest.recipe

    def points(self, settings: Settings) -> Store:
        return store_named(settings, self.store or self.id, self.recipe.width)

    def embedder(self, settings: Settings) -> Embedder:
        """The one it was built with, whatever the settings name now."""
        model = runtime.load(settings, self.recipe.embedder, "embedding", self.recipe.revision)
        if model.card.revision != self.recipe.revision:
            raise SourcebookError(
                f"The weights of {self.recipe.embedder} differ from those that built the index. "
                "Run `sourcebook rebuild`."
            )
        return Embedder(model)


def wanted_recipe(settings: Settings) -> Recipe:
    card = runtime.read_card(runtime.prepare(settings.models.embedder, "embedding"))
    return Recipe(
        embedder=settings.models.embedder,
        revision=card.revision,
        width=card.width,
        splitting=settings.index.splitting,
        passage_tokens=settings.index.passage_tokens,
        format=_FORMAT,
    )


def outdated(settings: Settings, generation: Generation) -> list[str]:
    """What a rebuild would change. Loads no model."""
    wanted = {
        "embedder": settings.models.embedder,
        "splitting": settings.index.splitting,
        "passage_tokens": settings.index.passage_tokens,
        "format": _FORMAT,
    }
    built = generation.recipe.model_dump()
    return [f"{name} {built[name]} -> {value}" for name, value in wanted.items() if built[name] != value]


def find(catalog: Catalog, state: State) -> Generation | None:
    return _first(catalog, generations.c.state == state)


def find_or_start(catalog: Catalog, state: State) -> Generation:
    while (found := find(catalog, state)) is None:
        manifest = Manifest(recipe=wanted_recipe(catalog.settings), software={n: installed(n) for n in _SOFTWARE})
        row = {"id": uuid.uuid4().hex[:12], "state": state, "manifest": manifest.model_dump(), "created_at": now()}
        with catalog.write() as connection:
            if connection.scalar(select(generations.c.id).where(generations.c.state == state)) is None:
                connection.execute(insert(generations), {**row, "whole": False})
    return found


def is_in_place(catalog: Catalog, generation: Generation) -> bool:
    settings = catalog.settings
    here = generation.store is not None and generation.location == settings.index.qdrant_url
    return here and generation.points(settings).exists()


@contextmanager
def held(catalog: Catalog, generation: Generation) -> Iterator[Generation | None]:
    """Keeps other writers out, so that its rows and its points move together. Yields it as it stands, if it does."""
    with alone(catalog, "write index", generation.id):
        yield _first(catalog, generations.c.id == generation.id)


@contextmanager
def writing(catalog: Catalog, generation: Generation) -> Iterator[Generation | None]:
    """Holds the generation, with a store in place. Yields None if a rebuild has replaced it."""
    with held(catalog, generation) as fresh:
        if fresh is None or fresh.state == "replaced":
            yield None
        else:
            yield fresh if is_in_place(catalog, fresh) else _start_over(catalog, fresh)


def drop(catalog: Catalog, generation: Generation) -> None:
    with held(catalog, generation) as fresh:
        if fresh:
            fresh.points(catalog.settings).drop()
        with catalog.write() as connection:
            connection.execute(delete(generations).where(generations.c.id == generation.id))


def _start_over(catalog: Catalog, generation: Generation) -> Generation:
    """The catalog learns first that all is pending again. The name is new, so that no stale store can pass for it."""
    if generation.store:
        log.warning("The index is missing. It is being filled again from the catalog.")
        generation.points(catalog.settings).drop()
    name = f"sourcebook-{generation.id}-{uuid.uuid4().hex[:6]}"
    changes = {"store": name, "location": catalog.settings.index.qdrant_url, "whole": False}
    with catalog.write() as connection:
        connection.execute(update(indexed).where(indexed.c.generation == generation.id).values(stamp=None))
        connection.execute(update(generations).where(generations.c.id == generation.id).values(changes))
    fresh = generation.model_copy(update=changes)
    fresh.points(catalog.settings).create()
    return fresh


def _first(catalog: Catalog, condition: ColumnElement[bool]) -> Generation | None:
    with catalog.read() as connection:
        row = connection.execute(select(generations).where(condition)).first()
    return Generation.model_validate(row._asdict()) if row else None
