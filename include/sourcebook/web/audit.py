"""The details of an entry in the audit log, as a person would name them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic import JsonValue

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_name, document_profiles
from sourcebook.catalog.reports import load_report
from sourcebook.learning.watches import load_watch
from sourcebook.records.errors import NotFoundError
from sourcebook.reports.render import numbers
from sourcebook.reports.review import load_review
from sourcebook.research.store import load_run

_UNSAID = ("memory", "memory_id", "budget")


class Detail(NamedTuple):
    name: str
    text: str | None
    """None: the value was taken back."""
    path: str | None = None


def details(catalog: Catalog, logged: Mapping[str, JsonValue]) -> Iterator[Detail]:
    body = logged.get("body")
    given: dict[str, JsonValue] = {
        name: value for name, value in logged.items() if name != "body" and value is not None
    }
    given |= body if isinstance(body, dict) else {}
    for name, value in given.items():
        if name in _UNSAID or value in ("", []) or value is False:
            continue
        if isinstance(value, str):
            with suppress(NotFoundError):  # What is gone keeps its id.
                if named := _named(catalog, name.removesuffix("_id"), value, given):
                    yield named
                    continue
        if isinstance(value, list):
            yield Detail(name, (" " if name == "arguments" else ", ").join(map(str, value)))
        else:
            yield Detail(
                name, None if value is None else "✓" if value is True or isinstance(value, dict) else str(value)
            )


def _named(catalog: Catalog, name: str, key: str, given: Mapping[str, JsonValue]) -> Detail | None:
    match name:
        case "report":
            return Detail(name, load_report(catalog, key).question, f"/reports/{key}")
        case "run":
            return Detail("question", load_run(catalog, key).request.question, f"/runs/{key}")
        case "watch":
            return Detail("question", load_watch(catalog, key).question)
        case "conflict":
            review = load_review(catalog, key)
            return Detail("report", review.question, f"/reports/{review.report_id}")
        case "evidence" if "conflict" in given:
            sides = load_review(catalog, str(given["conflict"])).conflict.sides
            return next((Detail("answer", side.answer) for side in sides if key in side.evidence), None)
        case "evidence" if "report_id" in given:
            number = numbers(load_report(catalog, str(given["report_id"]))).get(key)
            return Detail(name, f"[{number}]") if number else None
        case "key":
            newest = document_profiles(catalog, key)[-1:]
            named = (Detail("document", each.title or each.document, f"/documents/{key}") for each in newest)
            return next(named, Detail("document", document_name(catalog, key)))
    return None
