"""One validated settings object, from the home's `sourcebook.yaml` and `SOURCEBOOK_*` variables."""

import difflib
import os
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, Field, HttpUrl, ValidationError, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from sourcebook.records.errors import SourcebookError
from sourcebook.records.sources import Source, Words
from sourcebook.settings.crawl import CrawlSettings
from sourcebook.settings.graph import GraphSettings
from sourcebook.settings.index import IndexSettings
from sourcebook.settings.integrations import JiraSettings, NotionSettings
from sourcebook.settings.keycloak import KeycloakSettings
from sourcebook.settings.learning import LearningSettings
from sourcebook.settings.llm import LlmSettings
from sourcebook.settings.models import ModelSettings
from sourcebook.settings.ocr import OcrSettings
from sourcebook.settings.parsing import ParsingSettings
from sourcebook.settings.provenance import TrustSettings
from sourcebook.settings.research import ResearchSettings

FILE_NAME = "sourcebook.yaml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SOURCEBOOK_", env_nested_delimiter="__", extra="forbid", frozen=True)

    home: Path
    catalog_url: str | None = Field(None, description="A SQLAlchemy URL. Default: SQLite in the home.")
    blobs_url: str | None = Field(None, description="An fsspec URL. Default: a folder in the home.")
    sources: tuple[Source, ...] = ()
    alerts: Words = Field((), description="Apprise URLs, for alerts and watched questions.")
    keycloak: KeycloakSettings | None = None
    models: ModelSettings = ModelSettings()
    index: IndexSettings = IndexSettings()
    parsing: ParsingSettings = ParsingSettings()
    ocr: OcrSettings = OcrSettings()
    crawl: CrawlSettings = CrawlSettings()
    trust: TrustSettings = TrustSettings()
    graph: GraphSettings = GraphSettings()
    research: ResearchSettings = ResearchSettings()
    llm: LlmSettings = LlmSettings()
    learning: LearningSettings = LearningSettings()
    notion: NotionSettings | None = None
    jira: JiraSettings | None = None
    workbench_url: HttpUrl | None = Field(None, description="Where the team opens it, for links in Notion and Jira.")

    @property
    def inbox(self) -> Path:
        return self.home / "inbox"

    @model_validator(mode="after")
    def _source_names_differ(self) -> Self:
        names = ["inbox", *(source.name for source in self.sources)]
        if repeated := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"the source name {min(repeated)!r} is taken; give each source a name of its own")
        return self

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def _with_plain_spaces(written: bytes) -> bytes:
    """YAML that was pasted from a web page has no-break spaces, which look like the plain ones that YAML needs."""
    return written.replace("\u00a0".encode(), b" ") if b"\0" not in written else written


def read_written(file: Path) -> dict[Any, Any]:
    try:
        written = (yaml.safe_load(_with_plain_spaces(file.read_bytes())) if file.exists() else None) or {}
    except yaml.YAMLError as error:
        raise SourcebookError(f"{file} is not valid YAML in UTF-8: {error}") from error
    if not isinstance(written, dict):
        raise SourcebookError(f"{file} must hold settings as `name: value` lines.")
    return written


def load_settings(home: Path | str | None = None) -> Settings:
    """Reads the file afresh, so that edits need no restart. Variables win over the file."""
    folder = Path(home or os.environ.get("SOURCEBOOK_HOME") or "~/.sourcebook").expanduser().resolve()
    file = folder / FILE_NAME
    values: dict[str, Any] = {str(name): value for name, value in read_written(file).items() if value is not None}
    try:
        return Settings(**{**values, "home": folder}).model_copy(update={"home": folder})
    except SettingsError as error:
        raise SourcebookError(f"A SOURCEBOOK_ variable is wrong: {error}. Write lists as JSON.") from error
    except ValidationError as error:
        faults = "\n".join(f"  {_describe(fault['loc'], fault['type'], fault['msg'])}" for fault in error.errors())
        raise SourcebookError(f"Mend these settings in {file} or in the SOURCEBOOK_ variables:\n{faults}") from error


def _describe(place: tuple[int | str, ...], kind: str, message: str) -> str:
    name = ".".join(map(str, place))
    if kind != "extra_forbidden":
        return f"{name or 'settings'}: {message.removeprefix('Value error, ')}"
    known = _names_beside(place)
    close = difflib.get_close_matches(str(place[-1]), known, n=1)
    return f"{name}: no such setting. " + (f"Did you mean {close[0]}?" if close else f"Known: {', '.join(known)}.")


def _names_beside(place: tuple[int | str, ...]) -> list[str]:
    section: type[BaseModel] = Settings
    for step in place[:-1]:
        if field := section.model_fields.get(str(step)):
            options = (field.annotation, *getattr(field.annotation, "__args__", ()))
            section = next((o for o in options if isinstance(o, type) and issubclass(o, BaseModel)), section)
    return list(section.model_fields)
