"""One long-lived worker process, which is replaced if it dies or stops answering.

This runs in LibreOffice's Python, which may be as old as 3.8 and has only the standard library.
"""

from __future__ import annotations

import os
import pickle
import queue
import subprocess
import threading
import time
from contextlib import suppress
from functools import partial
from typing import IO, Any

PROTOCOL = 4
READY, BUSY = "ready", "busy"  # what the worker says before its first reply, and during a long one

START_SECONDS = 30.0
SILENT_SECONDS = 4.0
LONGEST_SECONDS = 60.0
RETRY_SECONDS = 30.0
_SECONDS_PER_BYTE = 1e-6  # a large request takes longer, even to read
_NO_WINDOW = 0x08000000
_ENDED = object()


class NoWorkerError(Exception):
    """It cannot be started."""


class NoAnswerError(Exception):
    """It died, hung or took too long."""


class Link:
    def __init__(self, command: list[str], folder: str, path: str) -> None:
        """`path` goes before PATH: conda keeps numpy's DLLs in a folder of its own."""
        self._start = partial(_Worker, command, folder, path)
        self._worker: _Worker | None = None
        self._lock = threading.Lock()
        self._retry_after = 0.0

    def ask(self, request: Any) -> Any:
        message = pickle.dumps(request, PROTOCOL)
        with self._lock:
            # Nothing that it does has any effect, so a second try is safe.
            for _ in range(2):
                worker = self._running()
                reply = worker.ask(message)
                if reply is not _ENDED:
                    return reply
                self._worker = None
                if worker.was_slow:
                    break
        raise NoAnswerError

    def _running(self) -> _Worker:
        if self._worker is None:
            # Without this pause, every formula in a workbook would wait for its own failed start.
            if time.monotonic() < self._retry_after:
                raise NoWorkerError
            try:
                self._worker = self._start()
            except (OSError, NoWorkerError):
                self._retry_after = time.monotonic() + RETRY_SECONDS
                raise NoWorkerError from None
        return self._worker


class _Worker:
    """Threads do the reading and writing, since either could block for ever."""

    def __init__(self, command: list[str], folder: str, path: str) -> None:
        self.was_slow = False
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={**os.environ, "PATH": path + os.environ.get("PATH", "")},
            creationflags=_NO_WINDOW if os.name == "nt" else 0,
        )
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for work, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=work, args=(pipe,), daemon=True).start()
        if self._next(START_SECONDS) != READY:
            self._stop()
            raise NoWorkerError

    def ask(self, message: bytes) -> Any:
        self._requests.put(message)
        extra = len(message) * _SECONDS_PER_BYTE
        deadline = time.monotonic() + LONGEST_SECONDS + extra
        while (reply := self._next(SILENT_SECONDS + extra)) == BUSY:
            if time.monotonic() > deadline:
                self.was_slow, reply = True, _ENDED
                break
        if reply is _ENDED:
            self._stop()
        return reply

    def _next(self, seconds: float) -> Any:
        try:
            return self._replies.get(timeout=seconds)
        except queue.Empty:
            return _ENDED

    def _stop(self) -> None:
        self._process.kill()
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for message in iter(self._requests.get, b""):
                pipe.write(message)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(Exception), pipe:  # a reply that is cut short can fail in many ways
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(_ENDED)
