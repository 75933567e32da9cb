"""Parses in a subprocess, so that a file that hangs, crashes or eats memory costs only itself."""

import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Self

import psutil

from sourcebook.parse.formats import RECORD
from sourcebook.parse.readers import read_document
from sourcebook.parse.unpack import check_size
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings import Settings
from sourcebook.settings.parsing import MB

_WATCH_SECONDS = 0.1
# A record this small is plain UTF-8 that meets no third-party parser, and reading it costs less than sending it.
_SMALL_RECORD = 100_000


class Sandbox:
    """One worker, started when first needed and reused until a file kills it. Not for use by several threads."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._worker: tuple[psutil.Popen, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def parse(
        self, data: bytes, name: str, media_type: str | None = None, selector: str | None = None, *, local: bool = False
    ) -> ParsedDocument:
        """With `local`, no part of it goes to the formula service."""
        check_size(len(data), self._settings.parsing)
        if media_type == RECORD and len(data) <= _SMALL_RECORD:
            return read_document(data, name, self._settings, media_type)
        settings = self._settings
        if local:
            settings = settings.model_copy(update={"ocr": settings.ocr.but(mathpix_app_id=None, mathpix_app_key=None)})
        process, pipe = self._start()
        try:
            pipe.send((data, name, settings, media_type, selector))
            self._watch(process, pipe)
            reply = pipe.recv_bytes()
        except (EOFError, ConnectionError, psutil.NoSuchProcess) as error:
            self._stop()
            raise RefusedError("the reader crashed on it; it may be damaged, or the machine out of memory") from error
        except BaseException:
            self._stop()
            raise
        if not reply.startswith(b"{"):
            raise RefusedError(reply[1:].decode())
        return ParsedDocument.model_validate_json(reply)

    def _watch(self, process: psutil.Popen, pipe: Connection) -> None:
        limits, begun = self._settings.parsing, time.monotonic()
        while not pipe.poll(_WATCH_SECONDS):
            if time.monotonic() - begun > limits.max_seconds:
                raise RefusedError(f"reading it took over {limits.max_seconds:g} s; raise parsing.max_seconds")
            if process.memory_info().rss > limits.max_memory_mb * MB:
                raise RefusedError(f"reading it took over {limits.max_memory_mb} MB; raise parsing.max_memory_mb")

    def _start(self) -> tuple[psutil.Popen, Connection]:
        if self._worker and (self._worker[0].poll() is not None or self._is_bloated(self._worker[0])):
            self._stop()
        if not self._worker:
            # Not multiprocessing.Process: Celery's and Airflow's daemon processes may not start one.
            ours, theirs = Pipe()
            with theirs:
                command = [sys.executable, "-P", "-m", "sourcebook.parse.worker", str(theirs.fileno())]
                quiet = subprocess.DEVNULL
                self._worker = psutil.Popen(command, pass_fds=[theirs.fileno()], stdin=quiet, stdout=quiet), ours
        return self._worker

    def _is_bloated(self, process: psutil.Popen) -> bool:
        """What earlier files left in memory must not be charged to the next one."""
        return process.memory_info().rss > self._settings.parsing.max_memory_mb * MB / 2

    def _stop(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            with suppress(psutil.NoSuchProcess):
                for member in (*process.children(recursive=True), process):
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            process.wait()
            pipe.close()
