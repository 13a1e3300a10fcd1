"""Answers the extension's requests, over standard input and output, until that input closes."""

import gc
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any, NoReturn

from xlregress.errors import CellError, DataError
from xlregress.functions.registry import Cell, Rows
from xlregress.hosts import references
from xlregress.hosts.libreoffice.link import BUSY, PROTOCOL, READY, SILENT_SECONDS

Reply = tuple[Rows, list[tuple[int, int]]]  # the cells, and which of them are errors

_OBJECTS_PER_COLLECTION = 500_000  # a range is a tuple for each row, and none is garbage


def answer(name: str, arguments: Sequence[Sequence[references.Packed]]) -> Reply:
    result: Cell | Rows
    try:
        result = references.call(name, arguments)
    except DataError as failure:
        result = failure.error
    except MemoryError:
        result = CellError.NUM
    rows = result if isinstance(result, list) else [[result]]
    errors = [
        (i, j) for i, row in enumerate(rows) for j, c in enumerate(row) if type(c) is CellError
    ]
    for i, j in errors:
        rows[i][j] = str(rows[i][j])
    return rows, errors


class _Pipes:
    def __init__(self) -> None:
        self.requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.is_busy = False
        self._output, sys.stdout = sys.stdout.buffer, sys.stderr
        self._lock = threading.Lock()
        for work in (self._listen, self._reassure):
            threading.Thread(target=work, daemon=True).start()

    def send(self, message: object) -> None:
        with self._lock:
            self._output.write(pickle.dumps(message, PROTOCOL))
            self._output.flush()

    def _listen(self) -> NoReturn:
        try:
            while True:
                self.requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # Calc has gone, so stop even in the middle of a fit

    def _reassure(self) -> NoReturn:
        while True:
            time.sleep(SILENT_SECONDS / 4)
            if self.is_busy:
                self.send(BUSY)


def serve() -> NoReturn:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    pipes = _Pipes()
    pipes.send(READY)
    while True:
        request = pipes.requests.get()
        pipes.is_busy = True
        pipes.send(answer(*request))
        pipes.is_busy = False


if __name__ == "__main__":
    serve()
