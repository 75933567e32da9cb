"""What a home writes to outside itself. A restored copy that shared any of it could overwrite the original's data."""

from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from sourcebook.records.base import derive_id
from sourcebook.records.errors import UsageError
from sourcebook.settings import FILE_NAME, Settings, read_written

ORIGINAL = "sourcebook.original.yaml"

# Each setting, with the part of it that says where it leads.
_ADDRESSES = {
    "blobs_url": "blobs_url",
    "index.qdrant_url": "index.qdrant_url",
    "graph.neo4j_url": "graph.neo4j_url",
    "alerts": "alerts",
    "notion": "notion.database",
    "jira": "jira.url",
}


def in_use(settings: Settings) -> dict[str, str]:
    """As hashes, since an address may hold a password that is kept out of the home's files."""
    places: dict[str, Any] = {
        name: reduce(lambda held, step: held and getattr(held, step), path.split("."), settings)
        for name, path in _ADDRESSES.items()
    }
    if places["graph.neo4j_url"]:
        places["graph.neo4j_url"] += f" {settings.graph.neo4j_database}"
    return {name: derive_id(str(place)) for name, place in places.items() if place}


def set_apart(file: Path) -> bool:
    """Takes them out of a settings file. Returns whether it had any; the whole file is then kept beside it."""
    written, taken = read_written(file), []
    for name in ("catalog_url", *_ADDRESSES):
        section, _, key = name.rpartition(".")
        held = written.get(section) if section else written
        if isinstance(held, dict) and held.pop(key, None):
            taken.append(name)
    if taken:
        file.rename(file.with_name(ORIGINAL))
        note = f"# This restored copy runs without the original's {', '.join(taken)}. {ORIGINAL} has them.\n"
        file.write_text(note + yaml.safe_dump(written, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return bool(taken)


def require_apart(settings: Settings, of_original: dict[str, str]) -> None:
    """For what a variable or the new home's own file sets. A catalog that is in use is refused anyway."""
    if shared := [name for name, place in in_use(settings).items() if of_original.get(name) == place]:
        raise UsageError(
            f"This home has the same {', '.join(shared)} as the one that was backed up, and would change what that one "
            f"keeps or sends there. If the original is gone, add --take-over. Otherwise change that in {FILE_NAME} or "
            "the SOURCEBOOK_ variables. Nothing was restored."
        )
