"""The optional language model."""

from typing import Literal, Self, get_args

from pydantic import Field, HttpUrl, SecretStr, model_validator

from sourcebook.records.base import Record

Role = Literal["planner", "rewriter", "reader", "writer", "reviewer"]

LOCAL = "local"
LOCAL_WINDOW = 2048  # A small model reads a few passages better than many, and on a CPU each costs seconds.
PROVIDERS = ("openai", "anthropic", "gemini", "deepseek", "ollama", "vllm", "llamacpp")
_PYDANTIC_AI_NAMES = {"google": "gemini", "google-gla": "gemini", "openai-chat": "openai", "openai-responses": "openai"}


def split_model(name: str) -> tuple[str | None, str]:
    """The provider, if the name starts with one, and the model's name there. Ollama's `qwen3:8b` names none."""
    prefix, _, rest = name.partition(":")
    provider = _PYDANTIC_AI_NAMES.get(prefix, prefix)
    return (provider, rest) if rest and provider in PROVIDERS else (None, name)


class LlmSettings(Record):
    url: HttpUrl | None = Field(None, description="An OpenAI-compatible server, such as http://127.0.0.1:11434/v1.")
    model: str | None = Field(None, description="`local`, PROVIDER:NAME, or a name on the server at `url`.")
    fast_model: str | None = Field(None, description="A cheaper model, for reading passages.")
    local_model: str = Field(
        # Apache-2.0, good at English and Chinese, and it answers without thinking first. Q4_0 is the fastest on a CPU.
        "unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_0.gguf",
        description="What `local` runs: a GGUF file, or OWNER/REPOSITORY/FILE.gguf on Hugging Face.",
    )
    key: SecretStr | None = None
    connection: str | None = Field(None, description="An Airflow Connection that holds the address, key and model.")
    in_house: tuple[HttpUrl, ...] = Field((), description="Other machines that may be sent what is tagged as local.")
    roles: tuple[Role, ...] = get_args(Role)
    window: int | None = Field(None, ge=512, description="Tokens of one call. Default: as many as the server holds.")
    at_once: int | None = Field(None, ge=1, le=256, description="Calls in flight together. Default: 4 at most.")
    timeout: float = Field(300, gt=0, allow_inf_nan=False, description="Seconds for one reply.")

    @property
    def is_set(self) -> bool:
        return bool(self.model or self.connection)

    def is_local(self, *, fast: bool = False) -> bool:
        """Beside a `url`, `model: local` is a name on that server."""
        return ((fast and self.fast_model) or self.model) == LOCAL and not (self.url and self.model == LOCAL)

    @property
    def local_context(self) -> int:
        """The tokens that the local server holds: one call, and room to send its reply back."""
        return 2 * (self.window or LOCAL_WINDOW)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.connection and (self.url or self.key):
            raise ValueError("a `connection` holds the address and the key, so leave out `url` and `key`")
        if self.url and not self.model:
            raise ValueError("give both `url` and `model`")
        if self.fast_model and not self.is_set:
            raise ValueError("`fast_model` needs a `model` beside it")
        if self.model and not (self.url or self.connection or self.model == LOCAL or split_model(self.model)[0]):
            raise ValueError(
                f"give both `url` and `model`, or write `model` as `{LOCAL}` or as PROVIDER:NAME, "
                f"where PROVIDER is one of {', '.join(PROVIDERS)}"
            )
        return self
