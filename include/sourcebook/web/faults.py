"""Says what is wrong with a form's fields, in the words of the page."""

from collections.abc import Iterable, Mapping
from typing import Any

from sourcebook.web.messages import translated
from sourcebook.web.rendering import label, say, words


def in_words(language: str, faults: Iterable[Mapping[str, Any]]) -> str:
    """Takes pydantic's errors. A field that may be of several types has one for each, and the first is enough."""
    said: dict[str, str] = {}
    for fault in faults:
        names = (step for step in fault["loc"] if str(step).isidentifier() and step not in ("body", "query", "path"))
        *_, field = "", *(name for name in names if name not in ("date", "int", "str"))
        said.setdefault(field, _phrase(language, fault))
    lines = (
        say(language, "{field}: {fault}", field=label(language, field), fault=text) if field else text
        for field, text in said.items()
    )
    return "\n".join(line[:1].upper() + line[1:] for line in lines)


def _phrase(language: str, fault: Mapping[str, Any]) -> str:
    if fault["type"] == "value_error":
        return translated(language, fault["msg"].removeprefix("Value error, "))
    kinds = (fault["type"], fault["type"].partition("_")[0], "other")
    phrase = next(name for kind in kinds if (name := f"fault_{kind}") in words(language))
    return words(language)[phrase].format(**fault.get("ctx", {}))
