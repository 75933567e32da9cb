"""Where a call goes, and with which key. A key travels only to the address that it was set for."""

import ipaddress
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from sourcebook.records.calls import Failure
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import Settings
from sourcebook.settings.llm import LlmSettings, split_model

ADDRESSES = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "deepseek": "https://api.deepseek.com",
    "ollama": "http://127.0.0.1:11434/v1",
    "vllm": "http://127.0.0.1:8000/v1",
    "llamacpp": "http://127.0.0.1:8080/v1",
}
KEY_VARIABLES = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "gemini": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "deepseek": ("DEEPSEEK_API_KEY",),
}
"""The hosted providers, and where their own tools look for a key."""


class CallError(Exception):
    def __init__(self, failure: Failure, message: str) -> None:
        super().__init__(message)
        self.failure = failure


@dataclass(frozen=True)
class Endpoint:
    provider: str | None
    """None for a server that is only known to be OpenAI-compatible."""
    url: str
    model: str
    key: str | None = field(default=None, repr=False)

    @property
    def is_hosted(self) -> bool:
        return _hosted_at(self.url) is not None

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified  # Servers print 0.0.0.0, and people copy it.

    def is_in_house(self, llm: LlmSettings) -> bool:
        """A private address shows nothing, since a gateway to a cloud has one too: the operator must list it.

        Ollama passes a model named `cloud` on to its own servers.
        """
        is_listed = any(_site(str(url)) == _site(self.url) for url in llm.in_house)
        return (self.is_loopback or is_listed) and not self.model.endswith((":cloud", "-cloud"))

    @property
    def shown_url(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


@dataclass(frozen=True)
class ModelConnection:
    """What an Airflow Connection says, in the fields that Airflow's own AI provider uses."""

    url: str | None
    model: str | None
    key: str | None = field(repr=False)


# Not a context variable: the threads that a task starts must see it too.
_lookups: list[Callable[[str], ModelConnection]] = []
_LOOKING_UP = threading.Lock()


@contextmanager
def model_connections(lookup: Callable[[str], ModelConnection]) -> Iterator[None]:
    """Within this block, `llm.connection` is found through `lookup`."""
    _lookups.append(remembered := cache(lookup))
    try:
        yield
    finally:
        _lookups.remove(remembered)


def endpoint_of(settings: Settings, *, fast: bool = False) -> Endpoint:
    llm = settings.llm
    if llm.is_local(fast=fast):
        return _local(settings)
    given = _given(llm)
    if not (first := given.model or llm.model):
        raise CallError("refused", "No language model is set. Run `sourcebook models --llm`, or set `llm.model`.")
    provider, model = split_model(first)
    url = given.url or ADDRESSES.get(provider or "", "")
    if given.url and not re.fullmatch(r"https?://[^\s\[\]]+|https?://\[[\da-fA-F:]+\]\S*", url):
        raise CallError("refused", "The language model's address must be a URL that starts with http:// or https://.")
    endpoint = Endpoint(provider or _hosted_at(url), url.rstrip("/"), model, given.key)
    for name in filter(None, (llm.model, llm.fast_model if fast else None)):
        endpoint = _beside(endpoint, name)
    if not endpoint.url:
        raise CallError("refused", f"No server is named for {endpoint.model}. Write it as PROVIDER:NAME.")
    return _with_key(endpoint)


def _local(settings: Settings) -> Endpoint:
    from sourcebook.models.llm.local import running

    try:
        server = running(settings)
    except (SourcebookError, OSError) as error:
        raise CallError("refused", str(error)) from error
    return Endpoint("llamacpp", server.url, Path(settings.llm.local_model).stem, server.key)


def _given(llm: LlmSettings) -> ModelConnection:
    if not llm.connection:
        key = llm.key.get_secret_value() if llm.key else None
        return ModelConnection(str(llm.url) if llm.url else None, None, key)
    if not _lookups:
        raise CallError("refused", f"Only Airflow can read the Connection {llm.connection}. Use `ask --airflow`.")
    try:
        with _LOOKING_UP:
            return _lookups[-1](llm.connection)
    except Exception as error:  # Airflow's own errors cannot be named from here.
        raise CallError("refused", f"The Airflow Connection {llm.connection} cannot be read: {error}") from error


def _beside(endpoint: Endpoint, name: str) -> Endpoint:
    """Another model. It shares the address and the key unless it names another provider."""
    provider, model = split_model(name)
    if provider in (None, endpoint.provider):
        return replace(endpoint, model=model)
    return Endpoint(provider, ADDRESSES[provider or ""], model)


def _site(url: str) -> tuple[str, str]:
    parts = urlsplit(url.lower())
    return parts.scheme, parts.netloc.rpartition("@")[2].removesuffix(":443" if parts.scheme == "https" else ":80")


def _hosted_at(url: str) -> str | None:
    return next((name for name in KEY_VARIABLES if urlsplit(ADDRESSES[name])[:2] == urlsplit(url)[:2]), None)


def _with_key(endpoint: Endpoint) -> Endpoint:
    variables = KEY_VARIABLES.get(_hosted_at(endpoint.url) or "", ())
    key = next(filter(None, (endpoint.key, *map(os.environ.get, variables))), "").strip()
    if variables and not key:
        raise CallError("refused", f"{endpoint.shown_url} needs a key. Set the variable {variables[0]}.")
    if not (key.isascii() and key.isprintable()):  # The HTTP library would quote it in its error.
        raise CallError("refused", "The language model's key must be one line of ASCII.")
    return replace(endpoint, key=key or None)
