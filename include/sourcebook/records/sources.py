"""Where documents come from."""

import re
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from sourcebook.records.base import Record
from sourcebook.records.metadata import TypedTier

PAGE_SOURCES = ("crawled", "fetched")
"""The built-in sources of the pages that research fetched for itself."""
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def _read_interval(value: object) -> object:
    if isinstance(value, int | float):
        raise ValueError(f"{value} has no unit; write an interval like 30m, 6h, 1d or 2w")
    if isinstance(value, str) and not value.startswith("P"):
        match = re.fullmatch(
            r"\s*(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)\s*", value.lower()
        )
        if not match:
            raise ValueError(f"{value!r} is no interval; write one like 30m, 6h, 1d or 2w")
        return timedelta(**{_UNITS[match[2][0]]: float(match[1])})
    return value


Interval = Annotated[timedelta, BeforeValidator(_read_interval), Field(gt=timedelta(0))]
Words = Annotated[tuple[str, ...], BeforeValidator(lambda value: (value,) if isinstance(value, str | int) else value)]


class Source(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)  # YAML reads the tag 2025 as a number.

    name: str = Field(min_length=1)
    target: str = Field(min_length=1, description="A URL, file or folder; or git+URL, doi:, patent: or edgar:.")
    kind: Literal["auto", "site", "sitemap", "feed", "folder", "inbox", "dynamic"] = "auto"
    every: Interval | None = Field(timedelta(days=1), description="Null: refreshed only when asked.")
    tier: TypedTier = "unrated"
    tags: Words = ()
    depth: int = Field(0, ge=0)
    max_pages: int = Field(2000, ge=1, description="The most addresses that one visit fetches.")
    include: Words = Field((), description="If given, only paths or URLs that match one of these patterns are stored.")
    exclude: Words = Field((), description="Paths or URLs that match one of these patterns are left alone.")
    keywords: Words = Field((), description="Links that mention these are fetched first.")
    selector: str | None = Field(None, description="CSS selector of a page's content.")
    render: Literal["auto", "always", "never"] = Field("auto", description="When a page is run in a browser.")
    wait_for: str | None = Field(None, description="CSS selector that a page must show in the browser.")
    confined: bool = Field(False, description="Uses only the folders and logins that are opened to the web.")

    @field_validator("every", mode="before")
    @classmethod
    def _never_is_null(cls, every: object) -> object:
        return None if every == "never" else every

    @field_validator("selector", "wait_for")
    @classmethod
    def _is_css(cls, selector: str | None) -> str | None:
        if not selector:
            return None
        from cssselect import HTMLTranslator, SelectorError

        try:
            HTMLTranslator().css_to_xpath(selector)
        except SelectorError as error:
            raise ValueError(f"{selector!r} is no CSS selector: {error}") from error
        return selector

    @field_validator("target")
    @classmethod
    def _holds_no_password(cls, target: str) -> str:
        if re.match(r"\s*[\w+]+://[^/?#]*:[^/?#]*@", target):
            raise ValueError("a password in a target would show in every citation; set it under `crawl.credentials`")
        return target
