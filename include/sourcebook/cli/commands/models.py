"""Prepares the models ahead of their first use, and tries the language model."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from sourcebook.cli.terminal import AsJson, emit, say
from sourcebook.records.errors import SourcebookError

if TYPE_CHECKING:
    from sourcebook.settings import Settings

app = typer.Typer()

_BYTES_TO_PREPARE = 5 * 2**30  # Of memory, for one model. While one is converted, another can be downloaded.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@app.command()
def models(
    llm: Annotated[bool, typer.Option("--llm", help="Fetch the local language model, and turn it on.")] = False,
    test: Annotated[bool, typer.Option("--test", help="Call the language model once; say what is wrong.")] = False,
    as_json: AsJson = False,
) -> None:
    """Download and prepare every model that the settings name. After this, none needs a connection."""
    from sourcebook.settings import load_settings

    action = _turn_on_local if llm else _test if test else _prepare
    action(load_settings(), as_json)


def _free_memory() -> int:
    """In a container, psutil tells of the whole machine's."""
    import psutil

    limits = [psutil.virtual_memory().available]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return min(limits)


def _prepare(settings: "Settings", as_json: bool) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from sourcebook.models.llm.local import fetch
    from sourcebook.models.runtime import ROLES, models_folder, prepare

    prepared = []
    names = [getattr(settings.models, role) for role in ROLES]
    with ThreadPoolExecutor(max(_free_memory() // _BYTES_TO_PREPARE, 1)) as pool:
        for role, name, folder in zip(ROLES, names, pool.map(prepare, names, ROLES.values()), strict=True):
            prepared.append({"role": role, "model": name, "folder": folder})
            if not as_json:
                say(f"{role}: {name}")
    if settings.llm.is_local() or settings.llm.is_local(fast=True):
        prepared.append({"role": "llm", "model": settings.llm.local_model, "folder": fetch(settings).parent})
        if not as_json:
            say(f"llm: {settings.llm.local_model}")
    if as_json:
        emit({"folder": models_folder(), "models": prepared})
    else:
        say(f"They are ready in {models_folder()}. For an offline machine, copy that folder to the same place there.")


def _turn_on_local(settings: "Settings", as_json: bool) -> None:
    """The file is changed only once the model has answered."""
    from sourcebook.settings import FILE_NAME, load_settings
    from sourcebook.settings.edit import rewrite_section
    from sourcebook.settings.llm import LOCAL, LlmSettings

    kept = ["local_model", "roles"]
    if not settings.llm.is_set or settings.llm.is_local():  # Otherwise they fit another server.
        kept += ["window", "timeout"]
    local = LlmSettings(model=LOCAL, **{name: getattr(settings.llm, name) for name in kept})
    _test(settings.model_copy(update={"llm": local}), as_json)

    def turn_on(old: dict[str, Any]) -> dict[str, Any]:
        chosen = {"local_model": local.local_model} if "local_model" in settings.llm.model_fields_set else {}
        return {"model": LOCAL, **{name: old[name] for name in kept if name in old}, **chosen}

    rewrite_section(file := settings.home / FILE_NAME, "llm", turn_on)
    if not load_settings().llm.is_local():
        raise SourcebookError(f"{file} now names the local model, but SOURCEBOOK_LLM__ variables name another.")
    if not as_json:
        say(f"It is turned on in {file}.")


def _test(settings: "Settings", as_json: bool) -> None:
    from pydantic import BaseModel

    from sourcebook.models.llm import complete, window

    class Reply(BaseModel):
        is_open: Literal["yes", "no"]

    tried = []
    for fast in (False, True) if settings.llm.fast_model else (False,):
        question = "The library is closed on Sundays. Is it open on Sundays?"
        _, call = complete(settings, "Answer from the text.", question, Reply, fast=fast)
        tried.append(call)
        if not (as_json or call.failure):
            cost = "" if call.usage.cost is None else f", ${call.usage.cost:.6f}"
            say(f"{call.model} answered in {call.seconds:.1f} s ({call.usage.tokens} tokens{cost}).")
    failed = next((call for call in tried if call.failure), None)
    room = None if failed else window(settings)
    if as_json:
        emit({"ok": not failed, "window": room, "calls": tried})
    if failed:
        said = f" It said: {failed.replies[-1][:200]!r}" if failed.replies else ""
        raise SourcebookError(f"{failed.model}: {failed.error}{said}".removeprefix(": "))
    if not as_json:
        say(f"A prompt may hold {room:,} tokens.")
