"""What all records share: immutability, content-derived ids and one clock."""

import hashlib
import re
from datetime import UTC, datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""They make a screen show text in another order than it has, so that 15 can look like 51."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def sha256(content: bytes | str) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def derive_id(*parts: object) -> str:
    """An 80-bit id that depends only on `parts`, so that work done twice writes the same rows."""
    return sha256("\x1f".join(map(str, parts)))[:20]


def escaping_direction(json: str) -> str:
    """The same JSON, safe to show."""
    return DIRECTION_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json)


def now() -> datetime:
    return datetime.now(UTC)


def explain(error: ValidationError) -> str:
    """A validation error as one line that names each field at fault."""
    faults = ((".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors())
    return "; ".join(f"{place}: {message}" if place else message for place, message in faults)
