"""Header lines (`Name: value`, as in mail and RFCs) and what they say about a document."""

import re
from collections.abc import Mapping
from typing import Any

from sourcebook.parse.cues import CUES
from sourcebook.text.dates import read_date

_NAME = r"[^\W\d][\w-]{0,30}(?: [\w-]{1,20}){0,2}"
_LINE = rf"({_NAME})(?::(?!\S)|：)(.*(?:\n[ \t]+\S.*)*)"
_HEADER = re.compile(rf"\s*(?:{_LINE}(?:\n|\Z)){{2,}}(?=[ \t\r]*(?:\n|\Z))")


def split_header(text: str) -> tuple[str, dict[str, str]]:
    """The header that opens `text`, as written, and its fields: two or more such lines, then a blank one."""
    header = match[0] if (match := _HEADER.match(text)) else ""
    fields: dict[str, str] = {}
    for name, value in re.findall(rf"(?m)^{_LINE}", header.lstrip()):
        fields[name.lower()] = ", ".join(filter(None, [fields.get(name.lower()), " ".join(value.split())]))
    return header, fields


def described(fields: Mapping[str, str]) -> dict[str, Any]:
    """Arguments for `Builder.build`."""
    said: dict[str, Any] = {"fields": fields}
    for what, names in CUES.table("field_names").items():
        values = (fields.get(name, "") for name in names)
        said[what] = next(filter(None, map(read_date, values) if what == "published" else values), None)
    if said["author"]:
        said["author"] = re.sub(r"\s*<[^<>]*>", "", said["author"])
    return said
