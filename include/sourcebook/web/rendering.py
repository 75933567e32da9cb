"""Templates, in the reader's language. Everything that they are given is escaped."""

import re
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import yaml
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sourcebook.catalog.restrictions import hidden_tags
from sourcebook.records.access import Person
from sourcebook.records.hits import is_weak
from sourcebook.records.profiles import as_given, fact_as_given
from sourcebook.research.sections import short_name
from sourcebook.web.messages import translated

LANGUAGE_COOKIE = "sourcebook_language"


def render(request: Request, template: str, code: int = 200, /, **values: Any) -> HTMLResponse:
    root = request.scope["root_path"]

    def with_query(**changes: object) -> str:
        return "?" + urlencode({**request.query_params, **changes})

    common = {
        "root": root,
        "airflow": airflow_root(request),
        "here": request.url.path.removeprefix(root),
        "person": getattr(request.state, "person", Person(name="")),
        "is_limited": lambda: bool(hidden_tags(request.state.catalog)),
        "with_query": with_query,
        "code": code,
    }
    return HTMLResponse(fill(template, language_of_reader(request), **common, **values), code)


def fill(template: str, language: str, **values: Any) -> str:
    return _templates(language).get_template(template).render(**values)


def airflow_root(request: Request) -> str:
    return request.scope["root_path"].rpartition("/")[0]


@cache
def words(language: str) -> dict[str, str]:
    """What a page says in place of an English phrase or a code such as `in_force`."""
    files = sorted(Path(__file__).with_name("words").glob(f"*.{language}.yaml"))
    return {phrase: said for file in files for phrase, said in yaml.safe_load(file.read_bytes()).items()}


def language_of_reader(request: Request) -> str:
    wanted = request.cookies.get(LANGUAGE_COOKIE) or request.headers.get("Accept-Language", "")
    return "zh" if wanted.lower().startswith("zh") else "en"


def say(language: str, phrase: str, /, **values: object) -> str:
    said = words(language).get(phrase, phrase)
    return said.format(**values) if values else said


def code(language: str, name: str) -> str:
    return words(language).get(name) or name.replace("_", " ")


def label(language: str, field: str) -> str:
    """What the forms call a field of the API."""
    return words(language).get(f"field_{field}") or code(language, field)


@cache
def _templates(language: str) -> Environment:
    templates = Environment(
        loader=PackageLoader("sourcebook.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=partial(say, language), language=language)
    templates.filters.update(
        said=partial(code, language), label=partial(label, language), told=partial(translated, language)
    )
    templates.filters.update(
        around_citations=re.compile(r"\[(\d{1,4})\]").split,
        moment=_moment,
        segment=lambda text: quote(str(text), safe=""),
    )
    templates.filters.update(as_given=as_given, fact_as_given=fact_as_given, short=short_name)
    templates.tests["web_address"] = lambda url: str(url).lower().startswith(("http://", "https://"))
    templates.tests["weak"] = is_weak
    return templates


def _moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment else "–"
