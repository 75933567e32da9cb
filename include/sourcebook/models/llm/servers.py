"""What a server is and how much it can take, as it says itself."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from sourcebook.models.llm.endpoint import Endpoint
from sourcebook.settings.llm import LlmSettings

USUAL_WINDOW = 16_384  # Every hosted model holds more, but a longer prompt costs more and is read less well.
OLLAMA_WINDOW = 4096  # What Ollama gives a model on a small machine, unless told otherwise.
REPLY_SHARE = 4  # One part in this many of the window is kept for the reply.
ASKING_SECONDS = 5  # A server that is up describes itself at once.


@dataclass(frozen=True)
class Server:
    kind: str | None
    tokens: int
    """Of one call: the prompt and the reply."""
    at_once: int

    @property
    def reply_tokens(self) -> int:
        return self.tokens // REPLY_SHARE

    @property
    def prompt_tokens(self) -> int:
        return self.tokens - self.reply_tokens

    def within(self, wanted: int | None, held: int | None = None) -> "Server":
        tokens = wanted or self.tokens
        return replace(self, tokens=min(tokens, held or tokens))


UNKNOWN = Server(None, USUAL_WINDOW, at_once=4)  # Few enough for the rate limits of a new account.


def server_at(endpoint: Endpoint, llm: LlmSettings) -> Server:
    import httpx

    server, held = replace(UNKNOWN, kind=endpoint.provider), None
    if not endpoint.is_hosted and endpoint.provider not in ("anthropic", "gemini", "deepseek"):
        with suppress(httpx.HTTPError, httpx.InvalidURL):  # Not remembered: it may be up for the next call.
            server, held = _ask(endpoint)
    return server.within(llm.window, held)


@cache
def _ask(endpoint: Endpoint) -> tuple[Server, int | None]:
    """The server, and the most tokens that it holds if it says so."""
    import httpx

    headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
    client = httpx.Client(
        base_url=endpoint.url, headers=headers, timeout=ASKING_SECONDS, trust_env=not endpoint.is_loopback
    )

    def get(path: str) -> Any:
        response = client.get(path)
        if response.status_code == httpx.codes.SERVICE_UNAVAILABLE:  # llama.cpp, while it loads.
            response.raise_for_status()
        return response.json()

    another_kind = suppress(ValueError, LookupError, TypeError, AttributeError)
    with client:
        with another_kind:
            card = {card["id"]: card for card in get("models")["data"]}[endpoint.model]
            return replace(UNKNOWN, kind="vllm"), int(card["max_model_len"])
        with another_kind:
            props = get("../props")
            slots = min(int(props["total_slots"]), UNKNOWN.at_once)
            return Server("llamacpp", USUAL_WINDOW, slots), int(props["default_generation_settings"]["n_ctx"])
        with another_kind:
            loaded = {card["name"]: card.get("context_length") for card in get("../api/ps")["models"]}
            held = loaded.get(endpoint.model) or loaded.get(f"{endpoint.model}:latest")
            return Server("ollama", USUAL_WINDOW if held else OLLAMA_WINDOW, at_once=1), held
    return replace(UNKNOWN, kind=endpoint.provider), None
