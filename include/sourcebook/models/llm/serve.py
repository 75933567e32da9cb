"""The local model's process: llama.cpp's server, on loopback and behind a key, until it has been idle a while."""

import json
import os
import secrets
import sys
import time
from dataclasses import asdict
from pathlib import Path

import httpx
import psutil

from sourcebook.models.llm.local import Folder, Running

IDLE_SECONDS = 600  # Long enough to read a report and ask again; then the memory is given back.
LOOK_SECONDS = 5
PREFIX_CACHE_MIB = 1024  # Keeps the instructions of each stage read, while the stages take turns.


def serve(folder: Folder, file: str, context: int, threads: int) -> None:
    # A thread that spins for long while it waits takes its core from the tasks that run beside this one.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    import xllamacpp

    key = secrets.token_urlsafe()
    params = xllamacpp.CommonParams()  # By default it takes a free port, and puts as many layers on a GPU as fit.
    params.model.path = file
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [key]
    params.ui = False
    params.n_ctx = context
    params.n_parallel = 1
    params.cache_ram_mib = PREFIX_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads or _cores()
    server = xllamacpp.Server(params)

    address = server.listening_address
    partial = folder.card.with_suffix(".partial")
    partial.write_text(json.dumps(asdict(Running(f"{address}/v1", key, os.getpid()))))
    partial.replace(folder.card)
    client = httpx.Client(base_url=address, headers={"Authorization": f"Bearer {key}"}, timeout=None, trust_env=False)
    while folder.card.exists():
        if any(slot["is_processing"] for slot in client.get("slots").json()):
            os.utime(folder.card)
        with folder.turn():
            if time.time() - folder.card.stat().st_mtime > IDLE_SECONDS:
                folder.card.unlink()
                os._exit(0)  # Within the turn, so that the next caller finds it gone and not going.
        time.sleep(LOOK_SECONDS)


def _cores() -> int:
    """Two threads on one core slow llama.cpp down."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)


if __name__ == "__main__":
    meeting = Folder(Path(sys.argv[1]))
    with meeting.life():
        serve(meeting, sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
