"""One request, in the form that each provider takes, tried again while its fault may pass."""

import asyncio
import logging
import warnings
from collections import defaultdict
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from time import sleep
from typing import Any, cast

import httpx2
import pydantic_ai
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.profiles import InlineDefsJsonSchemaTransformer
from pydantic_ai.settings import ModelSettings

from sourcebook.models.llm.endpoint import KEY_VARIABLES, CallError, Endpoint
from sourcebook.models.llm.form import Schema
from sourcebook.records.calls import Usage

SEED = 7
ATTEMPTS = 3
FIRST_WAIT = 0.5  # Seconds; it doubles.
LONGEST_WAIT = 60.0  # Rate limits are counted by the minute. A server that asks for longer is out for this run.
CONNECT_SECONDS = 10
ANTHROPIC_REPLY_TOKENS = 16_000  # Anthropic demands a limit, and thinking counts against it.
LONGEST_ERROR = 500  # Characters. A proxy's error is a whole page.

OPTIONS = {
    "temperature": ("temperature",),
    "seed": ("seed",),
    "no_thinking": ("reasoning_effort", "think", "chat_template_kwargs"),
    "schema": ("response_format", "schema", "output_config", "grammar", "samplers"),
    "json": ("response_format", "json_object", "samplers"),
}
"""What a request can do without, and the words by which a server's refusal names it."""
_refused: defaultdict[Endpoint, set[str]] = defaultdict(set)

# The SDKs add headers from the environment, which were set for another address.
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_HEADERS |= {"anthropic-version", "anthropic-beta"}

pydantic_ai.BANNER_ENABLED = False
logging.getLogger("httpx2").setLevel(logging.WARNING)
# A profile knows which models take no temperature, and leaves it out. That is what is wanted here.
warnings.filterwarnings("ignore", message="Sampling parameters", module="pydantic_ai")


@dataclass(frozen=True)
class Request:
    endpoint: Endpoint
    kind: str | None
    """Of the server."""
    system: str
    turns: tuple[str, ...]
    """The user's and the model's, in turn."""
    schema: Schema
    reply_tokens: int
    timeout: float


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage
    cut_short: bool


def send(request: Request) -> Reply:
    """Raises CallError."""
    endpoint = request.endpoint
    without, attempt = set(_refused[endpoint]), 1
    while True:
        try:
            response = _run(_post(request, without))
        except Exception as error:  # Three libraries read the reply, and a broken one can trip any of them.
            said = _explain(error, endpoint, request.timeout)
            if option := _option_named(error, without):
                without.add(option)
                continue
            wait = getattr(error, "retry_after", None) or FIRST_WAIT * 2 ** (attempt - 1)
            if not _may_pass(error):
                raise CallError("down" if isinstance(error, TimeoutError) else "refused", said) from error
            if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                raise CallError("down", said) from error
            sleep(wait)
            attempt += 1
        else:
            _refused[endpoint] |= without
            return Reply(response.text or "", _usage(response, endpoint), response.finish_reason == "length")


def _run(posting: Coroutine[None, None, ModelResponse]) -> ModelResponse:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, posting).result()
    return asyncio.run(posting)


def _messages(request: Request) -> list[ModelMessage]:
    # llama.cpp and vLLM would read a source's "<|im_end|>" as the end of the turn.
    system, *turns = (text.replace("<|", "< |") for text in (request.system, *request.turns))
    return [
        ModelResponse([TextPart(turn)]) if place % 2 else ModelRequest([UserPromptPart(turn)], instructions=system)
        for place, turn in enumerate(turns)
    ]


async def _post(request: Request, without: set[str]) -> ModelResponse:
    endpoint, kind = request.endpoint, request.kind

    async def own_headers_only(sent: httpx2.Request) -> None:
        for name in set(sent.headers) - _HEADERS:
            del sent.headers[name]
        if endpoint.key and kind == "anthropic":
            sent.headers["x-api-key"] = endpoint.key
        elif endpoint.key:
            sent.headers["authorization"] = f"Bearer {endpoint.key}"
        elif (address := httpx2.URL(endpoint.url)).userinfo:  # A login, for a proxy in front of the server.
            next(httpx2.BasicAuth(address.username, address.password).auth_flow(sent))

    limits = httpx2.Timeout(None, connect=CONNECT_SECONDS)
    hooks: dict[str, list[Any]] = {"request": [own_headers_only], "response": [_refuse_other_pages]}
    async with httpx2.AsyncClient(timeout=limits, trust_env=not endpoint.is_loopback, event_hooks=hooks) as http:
        model = _model(endpoint, kind, http)
        async with asyncio.timeout(request.timeout):  # For the whole reply: a busy DeepSeek sends blank lines.
            return await model_request(
                model,
                _messages(request),
                model_settings=_settings(kind, request.reply_tokens, without),
                model_request_parameters=_output(model, kind, without, request.schema),
                instrument=False,
            )


async def _refuse_other_pages(response: httpx2.Response) -> None:
    """A gateway's error or login page may come with a 200. As a 400, its own words reach the user."""
    if response.is_success:
        await response.aread()
        with suppress(ValueError, TypeError):
            if {"choices", "content"} & set(response.json()):
                return
        response.status_code = 400


def _model(endpoint: Endpoint, kind: str | None, http: httpx2.AsyncClient) -> Model:
    client: dict[str, Any] = {"api_key": "unused", "http_client": http, "max_retries": 0, "timeout": http.timeout}
    if kind == "anthropic":
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        anthropic = AsyncAnthropic(base_url=endpoint.url.removesuffix("/v1"), **client)
        return AnthropicModel(endpoint.model, provider=AnthropicProvider(anthropic_client=anthropic))

    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.deepseek import DeepSeekProvider
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    openai = AsyncOpenAI(base_url=endpoint.url, **client)
    if kind == "openai":
        return OpenAIChatModel(endpoint.model, provider=OpenAIProvider(openai_client=openai))
    if kind == "deepseek":
        return OpenAIChatModel(endpoint.model, provider=DeepSeekProvider(openai_client=openai))
    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        supports_json_object_output=True,
        json_schema_transformer=InlineDefsJsonSchemaTransformer if kind == "gemini" else None,
        openai_supports_strict_tool_definition=False,
        openai_chat_supports_max_completion_tokens=False,  # Ollama ignores it, and reads only `max_tokens`.
        openai_chat_completion_tokens_omit_reasoning=kind == "gemini",
    )
    provider = OpenAICompatibleProvider(kind or "server", openai_client=openai, profile=lambda _: profile)
    return OpenAIChatModel(endpoint.model, provider=provider)


def _settings(kind: str | None, reply_tokens: int, without: set[str]) -> ModelSettings:
    """A hosted model may think as long as it needs. One in a small window must not think, nor ramble on."""
    settings: dict[str, Any] = {}
    if kind == "anthropic":
        settings["max_tokens"] = ANTHROPIC_REPLY_TOKENS
    if kind in ("ollama", "vllm", "llamacpp"):
        settings["max_tokens"] = reply_tokens
        if "no_thinking" not in without:
            settings["extra_body"] = (
                {"reasoning_effort": "none"}
                if kind == "ollama"
                else {"chat_template_kwargs": {"enable_thinking": False}}
            )
    # Anthropic's API takes none, and Google warns that Gemini 3 loops below its default.
    if "temperature" not in without and kind not in ("anthropic", "gemini"):
        settings["temperature"] = 0
    if "seed" not in without and kind not in KEY_VARIABLES:
        settings["seed"] = SEED
    return cast(ModelSettings, settings)


def _output(model: Model, kind: str | None, without: set[str], schema: Schema) -> ModelRequestParameters:
    """The firmest hold on the reply that the model has: the schema, any JSON, or only the instructions."""
    strict = kind in ("openai", "anthropic") or None
    form = OutputObjectDefinition(deepcopy(schema), name="reply", strict=strict)
    if "schema" not in without and model.profile.get("supports_json_schema_output"):
        return ModelRequestParameters(output_mode="native", output_object=form, prompted_output_template=False)
    if "json" not in without and model.profile.get("supports_json_object_output"):
        return ModelRequestParameters(output_mode="prompted", output_object=form, prompted_output_template=False)
    return ModelRequestParameters()


def _usage(response: ModelResponse, endpoint: Endpoint) -> Usage:
    from genai_prices import calc_price

    cost, counted = None, response.usage
    if endpoint.provider in KEY_VARIABLES and counted.input_tokens:
        with suppress(LookupError, ValueError):  # The price list ships with the package, and may lack a new model.
            seller = "google" if endpoint.provider == "gemini" else endpoint.provider
            cost = float(calc_price(counted, endpoint.model, provider_id=seller).total_price)
    return Usage(calls=1, input_tokens=counted.input_tokens, output_tokens=counted.output_tokens, cost=cost)


def _option_named(error: Exception, without: set[str]) -> str | None:
    if not isinstance(error, exceptions.ModelHTTPError) or error.status_code not in (400, 422):
        return None
    said = str(error.body).lower()
    named = (option for option, words in OPTIONS.items() if any(word in said for word in words))
    return next((option for option in named if option not in without), None)


def _may_pass(error: Exception) -> bool:
    """A reply that timed out is not asked for again: it would take as long."""
    if isinstance(error, exceptions.ModelQuotaExceededError):  # OpenAI sends it as a 429.
        return False
    if isinstance(error, exceptions.ModelHTTPError):
        return error.status_code in (408, 429) or error.status_code >= 500
    return isinstance(error, exceptions.ModelConnectionError)


def _explain(error: Exception, endpoint: Endpoint, timeout: float) -> str:
    if isinstance(error, TimeoutError):
        said = f"gave no reply in {timeout:g} seconds (`llm.timeout`)"
    elif isinstance(error, exceptions.ModelHTTPError):
        said = f"answered {error.status_code}: {_message_in(error.body)}"
        if error.status_code == 404 and not httpx2.URL(endpoint.url).path.strip("/") and not endpoint.is_hosted:
            said += " (most servers want /v1 at the end of `llm.url`)"
    elif isinstance(error, exceptions.ModelConnectionError):
        cause: BaseException = error
        while (deeper := cause.__cause__) and str(deeper):
            cause = deeper
        said = f"cannot be reached: {cause}"
    else:
        said = f"gave no usable reply: {error}"
    said = said.replace(endpoint.key, "[key]") if endpoint.key else said
    return f"{endpoint.shown_url} {' '.join(said.split())[:LONGEST_ERROR]}"


def _message_in(body: object) -> str:
    if isinstance(body, list) and body:  # Gemini
        return _message_in(body[0])
    if isinstance(body, dict) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        return _message_in(inner)
    return str(body or "(no text)")
