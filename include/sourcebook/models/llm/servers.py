"""What a server is and how much it can take, as it says itself."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from sourcebook.models.llm.endpoint import Endpoint, endpoint_of
from sourcebook.settings import Settings
from sourcebook.settings.llm import LOCAL_WINDOW

USUAL_WINDOW = 16_384  # Today's hosted models hold more, but a longer prompt costs more and is read less well.
OLLAMA_WINDOW = 4096  # What Ollama gives a model on a small machine, unless told otherwise.
REPLY_SHARE = 4  # One part in this many of the window is kept for the reply.
AT_ONCE = 4  # Few enough for the rate limits of a new account.
ASKING_SECONDS = 5  # A server that is up describes itself at once.


@dataclass(frozen=True)
class Server:
    kind: str | None
    held: int | None = None
    """The most tokens that it holds, where it says so."""
    at_once: int = AT_ONCE
    window: int = USUAL_WINDOW
    """The tokens that one call should take: the prompt and the reply."""

    @property
    def prompt_tokens(self) -> int:
        return self.window - self.window // REPLY_SHARE

    def reply_tokens(self, used: int = 0) -> int:
        """The longest reply, in a conversation that is known to have `used` tokens."""
        share = self.window // REPLY_SHARE
        return min(share, self.held - used) if self.held else share


def server_of(settings: Settings, *, fast: bool) -> Server:
    import httpx

    llm = settings.llm
    if llm.is_local(fast=fast):  # Known without loading it, which a question may never need.
        return Server("llamacpp", llm.local_context, at_once=1, window=llm.window or LOCAL_WINDOW)
    endpoint = endpoint_of(settings, fast=fast)
    server = _silent(endpoint)
    if not endpoint.is_hosted and endpoint.provider not in ("anthropic", "gemini", "deepseek"):
        with suppress(httpx.HTTPError, httpx.InvalidURL):  # Not remembered: it may be up for the next call.
            server = _ask(endpoint, llm.timeout)
    wanted = llm.window or server.window
    return replace(server, window=min(wanted, server.held or wanted), at_once=llm.at_once or server.at_once)


def _silent(endpoint: Endpoint) -> Server:
    return _ollama(None) if endpoint.provider == "ollama" else Server(endpoint.provider)


def _ollama(held: int | None) -> Server:
    return Server("ollama", held, at_once=1, window=USUAL_WINDOW if held else OLLAMA_WINDOW)


@cache
def _ask(endpoint: Endpoint, timeout: float) -> Server:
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

    def loaded() -> dict[str, int | None]:
        return {card["name"]: card.get("context_length") for card in get("../api/ps")["models"]}

    another_kind = suppress(ValueError, LookupError, TypeError, AttributeError)
    with client:
        with another_kind:
            card = {card["id"]: card for card in get("models")["data"]}[endpoint.model]
            return Server("vllm", int(card["max_model_len"]))
        with another_kind:
            props = get("../props")
            held = int(props["default_generation_settings"]["n_ctx"])
            return Server("llamacpp", held, min(int(props["total_slots"]), AT_ONCE))
        with another_kind:
            # Ollama cuts a long prompt in silence, and tells its limit only for a model that it has loaded.
            loaded()
            client.post("../api/generate", json={"model": endpoint.model}, timeout=timeout)
            limits = loaded()
            return _ollama(limits.get(endpoint.model) or limits.get(f"{endpoint.model}:latest"))
    return _silent(endpoint)
