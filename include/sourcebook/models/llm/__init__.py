"""The language model: one function that fills in a form, whichever provider is set.

`endpoint` says where a call goes, `servers` what that server can take, `wire` sends one request, and `form` words
the form for the model and reads its reply. `local` fetches and starts the local model, and `serve` is its process.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel

from sourcebook.models.llm.endpoint import CallError, endpoint_of
from sourcebook.models.llm.form import read_reply, schema_of, with_outline
from sourcebook.models.llm.servers import USUAL_WINDOW, Server, server_of
from sourcebook.records.calls import ModelCall, Usage
from sourcebook.settings import Settings

F = TypeVar("F", bound=BaseModel)

CUT_SHORT = "The reply was cut off at the limit of tokens. Raise `llm.window`, and the server's context with it."
KEPT_LOCAL = "A document's tag keeps it from hosted models. Set a local model, or list your server in `llm.in_house`."


def complete(
    settings: Settings,
    instructions: str,
    prompt: str,
    form: type[F],
    *,
    check: Callable[[F], str | None] | None = None,
    fast: bool = False,
    local: bool = False,
) -> tuple[F | None, ModelCall]:
    """The form as the model filled it in, or None with the call's `failure`. A server's or model's fault never raises.

    A reply that cannot be read, or to which `check` objects, goes back once with the reason. The last reply that could
    be read is returned even if `check` still objects, so the caller drops its bad parts. With `local`, nothing is
    sent to a hosted model.
    """
    from sourcebook.models.llm.wire import Request, send  # pydantic_ai takes over a second to import.

    started, llm = time.monotonic(), settings.llm
    name = (fast and llm.fast_model) or llm.model or llm.connection or ""
    system, turns = with_outline(instructions, form), [prompt]
    output: F | None = None
    replies: list[str] = []
    usage, sent_back, fault = Usage(), None, None
    try:
        endpoint = endpoint_of(settings, fast=fast)
        if local and not endpoint.is_in_house(llm):
            raise CallError("refused", KEPT_LOCAL)
        name, server = endpoint.model, server_of(settings, fast=fast)
        room = server.reply_tokens()
        for is_last in (False, True):
            reply = send(Request(endpoint, server.kind, system, tuple(turns), schema_of(form), room, llm.timeout))
            usage += reply.usage
            replies.append(reply.text)
            filled, reason = read_reply(reply.text, form)
            if filled is not None:
                output, reason = filled, check(filled) if check else None
            elif reply.cut_short:  # A second reply would have even less room.
                raise CallError("cut_short", CUT_SHORT)
            if not reason:
                break
            again = f"Not accepted: {reason}\nReply again with the whole JSON object."
            room = server.reply_tokens(used=reply.usage.tokens + len(again))
            if is_last or room <= 0:  # With no room, Ollama would drop the passages and answer without them.
                raise CallError("bad_reply", reason)
            sent_back = reason
            turns += [reply.text or "(nothing)", again]
    except CallError as error:
        fault = error
    return output, ModelCall(
        model=name,
        instructions=instructions,
        prompt=prompt,
        replies=tuple(replies),
        sent_back=sent_back,
        usage=usage,
        seconds=round(time.monotonic() - started, 3),
        failure=fault.failure if fault and output is None else None,
        error=str(fault or ""),
    )


def is_in_house(settings: Settings, *, fast: bool = False) -> bool:
    with suppress(CallError):
        return settings.llm.is_local(fast=fast) or endpoint_of(settings, fast=fast).is_in_house(settings.llm)
    return False


def window(settings: Settings) -> int:
    """The tokens that one prompt may hold, with its instructions and form. Room is left for the reply."""
    with suppress(CallError):  # `complete` reports it.
        return min(server_of(settings, fast=fast).prompt_tokens for fast in (False, True))
    return Server(None, window=settings.llm.window or USUAL_WINDOW).prompt_tokens


def at_once(settings: Settings) -> int:
    """How many calls may be in flight together."""
    with suppress(CallError):
        return min(server_of(settings, fast=fast).at_once for fast in (False, True))
    return 1
