"""Templates, in the reader's language. Everything that they are given is escaped."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import yaml
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sourcebook.records.access import Person
from sourcebook.records.hits import is_weak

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
        "with_query": with_query,
        "code": code,
    }
    return HTMLResponse(fill(template, _language(request), **common, **values), code)


def fill(template: str, language: str, **values: Any) -> str:
    return _templates(language).get_template(template).render(**values)


def airflow_root(request: Request) -> str:
    return request.scope["root_path"].rpartition("/")[0]


@cache
def words(language: str) -> dict[str, str]:
    """What a page says in place of an English phrase or a code such as `in_force`."""
    files = sorted(Path(__file__).with_name("words").glob(f"*.{language}.yaml"))
    return {phrase: said for file in files for phrase, said in yaml.safe_load(file.read_bytes()).items()}


def _language(request: Request) -> str:
    wanted = request.cookies.get(LANGUAGE_COOKIE) or request.headers.get("Accept-Language", "")
    return "zh" if wanted.lower().startswith("zh") else "en"


@cache
def _templates(language: str) -> Environment:
    def say(phrase: str, **values: object) -> str:
        said = words(language).get(phrase, phrase)
        return said.format(**values) if values else said

    def code(name: str) -> str:
        return words(language).get(name) or name.replace("_", " ")

    templates = Environment(
        loader=PackageLoader("sourcebook.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=say, language=language)
    templates.filters.update(said=code, moment=_moment, segment=lambda text: quote(str(text), safe=""))
    templates.tests["web_address"] = lambda url: str(url).lower().startswith(("http://", "https://"))
    templates.tests["weak"] = is_weak
    return templates


def _moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment else "–"
