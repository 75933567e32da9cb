"""The metadata file beside a document: `report.pdf.meta.yaml` or `report.meta.yaml`, or the same in JSON."""

import difflib
import json
import re
from collections.abc import Container

import yaml
from pydantic import ValidationError

from sourcebook.records.base import explain
from sourcebook.records.errors import RefusedError
from sourcebook.records.metadata import PRECISIONS, ROUGH_DATE, Metadata

ENDINGS = (".meta.yaml", ".meta.yml", ".meta.json")
_LISTS = ("replaces", "replaced_by")


def sidecar_of(path: str, neighbours: Container[str]) -> str | None:
    stem = re.sub(r"\.[^./]+$", "", path)
    return next((name + ending for name in (path, stem) for ending in ENDINGS if name + ending in neighbours), None)


def read_sidecar(data: bytes, name: str) -> Metadata:
    from sourcebook.parse.decoding import decode

    try:
        text = decode(data).replace("\u00a0", " ")
        # BaseLoader keeps every value as written: the title 1.10 stays, and the tag `no` is not false.
        written = json.loads(text, parse_int=str) if name.endswith(".json") else yaml.load(text, yaml.BaseLoader)
        if not isinstance(written or {}, dict):
            raise ValueError("it must hold fields such as `title: Annual report`")
        fields = {key.strip().lower(): value for key, value in (written or {}).items()}
        said = Metadata.model_validate({key: _read_field(key, value) for key, value in fields.items()})
        if fault := said.date_fault():
            raise ValueError(fault)
        return said
    except ValidationError as error:
        raise RefusedError(f"its metadata file {name} is wrong: {explain(error)}") from error
    except (RefusedError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise RefusedError(f"its metadata file {name} is wrong: {' '.join(str(error).split())}") from error


def _read_field(key: str, value: object) -> object:
    if key not in Metadata.model_fields:
        close = difflib.get_close_matches(key, Metadata.model_fields, n=1)
        hint = f"did you mean {close[0]}?" if close else f"known: {', '.join(Metadata.model_fields)}"
        raise ValueError(f"no field is named {key!r}; {hint}")
    if not isinstance(value, str):
        return value
    text = " ".join(value.replace("\0", "").split())
    if text in ("", "~", "null"):
        return None
    if key == "tags":
        return [tag.strip() for tag in re.split("[,，]", text) if tag.strip()]
    if key in _LISTS:
        return [text]
    if key in PRECISIONS and not ROUGH_DATE.fullmatch(text):
        from sourcebook.text.dates import read_date

        if not (day := read_date(text)):
            raise ValueError(f"{key}: {text!r} is no clear date; write it like 2025-03-31")
        return day
    return text.lower() if key in ("tier", "status") else text
