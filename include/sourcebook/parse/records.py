"""A `.jsonl` file: one document a line."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any

from pydantic import ValidationError

from sourcebook.parse.cues import CUES
from sourcebook.parse.decoding import decode
from sourcebook.parse.formats import RECORD
from sourcebook.records.base import explain
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.records.metadata import ROUGH_DATE, Metadata
from sourcebook.text.dates import read_date

_DATES = ("published", "effective", "expires")
_WORDS = ("title", "url", "publisher", "author")
_LISTS = ("tags", "replaces", "replaced_by")
_NOT_SAID = ("", "null", "none", "n/a", "na", "nan", "nat", "unknown", "-")
_SLASHED_DATE = re.compile(rf'(?i)"(?:{"|".join(_DATES)})"\s*:\s*"\s*(\d\d?)[/-](\d\d?)[/-]\d')
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read_records(fetched: Fetched) -> Iterator[Fetched | Refusal]:
    text = decode(fetched.data, fetched.media_type)
    if not text.strip():
        raise RefusedError("the file is empty")
    if re.match(r"\s*(?:\[\s*\{|\{[ \t]*\n)", text):
        raise RefusedError("it holds a JSON list or indented JSON; write one record a line, as `jq -c` does")
    day_first = _day_first(text)
    lines_of: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            name, body, metadata = _read_line(line, day_first)
            if lines_of.setdefault(name, number) != number:
                raise ValueError(f"the id {name!r} is already on line {lines_of[name]}; give each record its own")
        except (ValueError, RecursionError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else error
            yield Refusal(locator=f"{fetched.locator}:{number}", cause=f"line {number}: {cause}")
        else:
            locator = f"{fetched.locator}#{name}"
            yield Fetched(locator=locator, name=name, data=body.encode(), media_type=RECORD, metadata=metadata)


def id_of(line: str) -> str | None:
    try:
        return _read_line(line, _day_first(line) is not False)[0]
    except (ValueError, RecursionError):
        return None


def _day_first(text: str) -> bool | None:
    """A file's 25/02/2024 shows how to read its 01/02/2024."""
    pairs = [(int(first), int(second)) for first, second in _SLASHED_DATE.findall(text)]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def _read_line(line: str, day_first: bool | None) -> tuple[str, str, Metadata]:
    try:
        written = json.loads(
            line.strip().lstrip("\ufeff").removesuffix(","), strict=False, parse_constant=lambda _: None
        )
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON ({error.msg}, column {error.colno})") from error
    if not isinstance(written, dict):
        raise ValueError('a record is a JSON object, like {"id": "a", "text": "..."}')
    record = {key.strip().lower(): value for key, value in written.items() if value is not None}
    name, body = record.get("id"), record.get("text")
    if isinstance(name, bool) or not isinstance(name, str | int | float) or not str(name).strip():
        raise ValueError('the record needs an "id", a string or a number')
    if not isinstance(body, str) or not body.strip():
        raise ValueError(f'the record {name!r} needs a "text", a string that is not empty')
    if any(_UNSTORABLE.search(text) for value in record.values() for text in _strings(value)):
        raise ValueError(f"the record {name!r} holds a NUL or half of a surrogate pair, which is not text")
    said: dict[str, Any] = {key: ", ".join(_strings(record[key])) or None for key in _WORDS if key in record}
    said |= {key: _list(record[key]) for key in _LISTS if key in record}
    coded = {key: str(value).strip() for key, value in record.items() if key in (*_DATES, "tier")}
    for key, value in coded.items():
        if value.lower() not in _NOT_SAID:
            said[key] = _tier(value) if key == "tier" else _date(key, value, day_first)
    # Exports use this name for much else, such as `open`, so only a word that means a status counts.
    word = str(record.get("status")).strip().lower()
    for status, spellings in CUES.table("statuses").items():
        if word == status or word in spellings:
            said["status"] = status
    return str(name), body, Metadata(**said)


def _strings(value: object) -> list[str]:
    return [
        text
        for item in (value if isinstance(value, list) else [value])
        if item is not None and (text := str(item).strip())
    ]


def _list(value: object) -> tuple[str, ...] | None:
    return tuple(_strings(re.split("[,;，；、]", value) if isinstance(value, str) else value)) or None


def _tier(written: str) -> str:
    word = re.sub(r"[\s_-]", "", written.lower())
    for tier, spellings in CUES.table("tiers").items():
        if word == tier or word in spellings:
            return tier
    raise ValueError(f"{written!r} is no tier; use one of {', '.join(CUES.table('tiers'))}")


def _date(key: str, written: str, day_first: bool | None) -> date | str:
    if ROUGH_DATE.fullmatch(written):
        return written
    if re.fullmatch(r"\d{9,10}|\d{12,13}", written):  # Unix time, in milliseconds as pandas writes it or in seconds
        return datetime.fromtimestamp(int(written) / (1000 if len(written) > 10 else 1), UTC).date()
    if day := read_date(written, day_first=day_first):
        return day
    fault = "could be day first or month first" if read_date(written, day_first=True) else "is no date"
    raise ValueError(f"{key}: {written!r} {fault}; write it like 2025-03-31")
