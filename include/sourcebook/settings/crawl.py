"""Fetching from the web."""

from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import Field, HttpUrl, model_validator

from sourcebook.records.base import Record
from sourcebook.records.metadata import Tier


class Credential(Record):
    """Says where a secret is kept and which site gets it. The secret itself is never in the settings."""

    site: HttpUrl = Field(description="The scheme, host and port that alone get the secret.")
    env: str | None = Field(None, description="The environment variable that holds the password or token.")
    connection: str | None = Field(None, description="The Airflow Connection to use where `env` is not set.")
    user: str | None = Field(None, description="With a user the secret is a Basic password; without, a Bearer token.")
    header: str | None = Field(None, pattern=r"^[\w-]+$", description="Send the secret as this header instead.")
    curators: bool = Field(False, description="Sources that are added through the web may use it too.")

    @model_validator(mode="after")
    def _has_a_secret(self) -> Self:
        if not (self.env or self.connection):
            raise ValueError("name the variable (`env`) or the Airflow Connection (`connection`) with the secret")
        return self


class Paging(Record):
    param: str = Field(description="The query parameter that asks for a later page.")
    by: Literal["offset", "page", "token"]
    token: str = Field("", description="With `by: token`, the path to the next page's token.")


class Connector(Record):
    """A search service. A path is keys joined by dots, such as `message.items`; it runs through lists."""

    name: str = Field(pattern=r"^[\w.-]+$", description="The name of a preset fills in all that is not given.")
    url: HttpUrl
    params: dict[str, str | int] = Field(description="Query parameters; `{query}` and `{limit}` are filled in.")
    term: str | None = Field(None, description="For a service with a query language: how to write one `{word}`.")
    name_term: str | None = Field(
        None, description="For a service that does not rank: how to ask that a result have `{word}` in its name."
    )
    ascii_only: bool = Field(False, description="The service refuses a query with other characters.")
    format: Literal["json", "arxiv"] = "json"
    results: str = Field("", description="Path to the list of results. Empty: the reply is that list.")
    errors: str | None = Field(None, description="Path to what, beside no results, means that the service failed.")
    empty_on_404: bool = False
    paging: Paging | None = None
    limit: int = Field(5, ge=1, le=100, description="Results for one query.")
    delay: float = Field(1, ge=0, description="Least seconds between requests.")
    link: str = Field(description="A result's URL, with paths in braces.")
    title: str
    text: dict[str, str] = Field(min_length=1, description="The heading and the path of each part of the text.")
    markdown: bool = Field(False, description="The text has Markdown's backslashes before its signs.")
    notices: str | None = Field(None, description="Path to the kinds of later notices, such as `retraction`.")
    published: str | None = None
    author: str | None = None
    publisher: str | None = None
    tier: Tier = "unrated"
    snippet: bool = Field(False, description="The text is a search engine's excerpt, not the document.")

    @model_validator(mode="before")
    @classmethod
    def _fill_from_preset(cls, written: Any) -> Any:
        given = {"name": written} if isinstance(written, str) else written
        if not isinstance(given, dict):
            return given
        presets = yaml.safe_load(files(__package__).joinpath("connectors.yaml").read_bytes())
        preset = presets.get(str(given.get("name")), {})
        if not preset and "url" not in given:
            raise ValueError(f"{given.get('name')!r} is no preset ({', '.join(presets)}), and has no `url`")
        params = given.get("params") or {}
        return preset | given | {"params": preset.get("params", {}) | params if isinstance(params, dict) else params}


class OpenAlex(Record):
    url: HttpUrl = HttpUrl("https://api.openalex.org")
    delay: float = Field(0.1, ge=0, description="Least seconds between the requests of all sources.")


class Epo(Record):
    url: HttpUrl = HttpUrl("https://ops.epo.org/3.2")
    delay: float = Field(0.5, ge=0, description="Least seconds between requests. The service may ask for more.")


class Edgar(Record):
    contact: str = Field(pattern=r"^[ -~]+@[ -~]+$", description="An email address, which the SEC wants in requests.")
    url: HttpUrl = HttpUrl("https://www.sec.gov")
    data_url: HttpUrl = HttpUrl("https://data.sec.gov")
    delay: float = Field(0.15, ge=0, description="Least seconds between requests. The SEC allows ten a second.")


class CrawlSettings(Record):
    user_agent: str = Field("Sourcebook/0.1", pattern=r"^[ -~]+$", description="Its first word counts in robots.txt.")
    per_host: int = Field(4, ge=1, le=32, description="Requests to one host at a time.")
    delay: float = Field(0.25, ge=0, description="Least seconds between requests to a host, loopback aside.")
    timeout: float = Field(60, gt=0, description="Seconds for one whole reply.")
    max_megabytes: float = Field(100, gt=0, description="Of one reply, after decompression.")
    proxy: str | None = Field(None, description="Default: HTTPS_PROXY, HTTP_PROXY and NO_PROXY.")
    ca_bundle: Path | None = Field(None, description="A PEM file of certificate authorities to trust as well.")
    chromium: str | None = Field(None, description="The browser. Default: Chromium or Chrome on PATH.")
    credentials: tuple[Credential, ...] = ()
    connectors: tuple[Connector, ...] = Field((), description="Services that research may send its queries to.")
    openalex: OpenAlex | None = Field(None, description="For `doi:` sources, and the DOIs in lists of references.")
    epo: Epo | None = Field(None, description="For `patent:` sources.")
    edgar: Edgar | None = Field(None, description="For `edgar:` sources.")
    allowed_folders: tuple[str, ...] = Field((), description="What a source added through the web may read.")
    settle: float = Field(2, ge=0, description="Seconds that a file in the inbox must rest before it is read.")
