"""The local model: fetched once, and served by one process that all of a user's tasks and commands share."""

import json
import logging
import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from sourcebook.records.base import derive_id
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import Settings

LOADING_SECONDS = 600  # A large file on a slow disk, or a GPU's first run, takes minutes.
HUB_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    url: str
    key: str = field(repr=False)
    pid: int


@dataclass(frozen=True)
class Folder:
    """Where a server and its callers meet. Only its owner can enter."""

    path: Path

    @property
    def card(self) -> Path:
        """Holds a `Running`. Each caller touches it, so its age is how long the server has been idle."""
        return self.path / "running.json"

    @property
    def log(self) -> Path:
        return self.path / "server.log"

    def turn(self) -> FileLock:
        """Held to start the server, to claim it or to end it."""
        return FileLock(self.path / "turn.lock")

    def life(self) -> FileLock:
        """Held by the server, so that it is free the moment that the server dies."""
        return FileLock(self.path / "life.lock")


def fetch(settings: Settings) -> Path:
    """The file that `llm.local_model` names. One on the hub is downloaded the first time, with a progress bar."""
    from sourcebook.models.runtime import models_folder

    name = settings.llm.local_model
    if (file := settings.home / Path(name).expanduser()).is_file():
        return file.resolve()
    parts = name.split("/", 2)
    if len(parts) < 3 or name.startswith(("/", ".", "~")) or "/../" in name or not name.endswith(".gguf"):
        raise SourcebookError(
            f"There is no file {file}. As `llm.local_model`, give a GGUF file, or one on Hugging Face as "
            "OWNER/REPOSITORY/FILE.gguf."
        )
    folder = models_folder() / "--".join(parts[:2])
    if not (folder / parts[2]).is_file():
        from huggingface_hub import hf_hub_download

        log.warning("Fetching the language model %s. This happens once.", name)
        try:
            hf_hub_download("/".join(parts[:2]), parts[2], local_dir=folder, etag_timeout=HUB_SECONDS)
        except Exception as error:  # The hub's, its HTTP library's or the disk's.
            cause = " ".join(str(error.__cause__ or error).split())
            raise SourcebookError(
                f"The language model {name} could not be fetched: {cause}\n"
                "Without a connection, bring a GGUF file from another machine and give its path as `llm.local_model`."
            ) from error
    return folder / parts[2]


def running(settings: Settings) -> Running:
    """The server, started if need be."""
    file = fetch(settings)
    arguments = [str(file), str(settings.llm.local_context), str(settings.models.threads or 0)]
    # Containers may share the cache, but not their loopback.
    name = derive_id(socket.gethostname(), file.stat().st_mtime_ns, *arguments)
    folder = Folder(user_cache_path("sourcebook") / "servers" / name)
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with folder.turn():
        if not _is_alive(folder):
            folder.card.unlink(missing_ok=True)
            _start(folder, arguments)
        deadline = time.monotonic() + LOADING_SECONDS
        while not folder.card.exists():
            if not _is_alive(folder) or time.monotonic() > deadline:
                raise SourcebookError(f"{file} could not be loaded: {_first_error(folder)} (see {folder.log}).")
            time.sleep(0.05)
        os.utime(folder.card)
        return Running(**json.loads(folder.card.read_bytes()))


def _is_alive(folder: Folder) -> bool:
    try:
        with folder.life().acquire(blocking=False):
            return False
    except Timeout:
        return True


def _start(folder: Folder, arguments: list[str]) -> None:
    """Returns once the server holds its lock. It has a session of its own, so it outlives the task that starts it."""
    with folder.log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "sourcebook.models.llm.serve", str(folder.path), *arguments],
            cwd=folder.path,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    while process.poll() is None and not _is_alive(folder):
        time.sleep(0.05)


def _first_error(folder: Folder) -> str:
    lines = folder.log.read_text(errors="replace").splitlines()
    errors = [line.partition(" E ")[2] for line in lines if " E " in line]  # As llama.cpp marks them.
    return next(iter(errors or lines[-1:]), "its process ended, perhaps for lack of memory").strip()
