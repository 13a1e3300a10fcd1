"""Tasks on every core. One that fails, or takes its process with it, does not stop the rest."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol, TypeVar

from xlregress.errors import XlregressError

Result_co = TypeVar("Result_co", covariant=True)
Result = TypeVar("Result")
_MOST_ON_WINDOWS = 61
_NO_MEMORY = "This is too big for the computer's free memory."


class Task(Protocol[Result_co]):
    def __call__(self) -> Result_co: ...

    def failed(self, reason: str) -> Result_co: ...


class Runner(Protocol):
    def __call__(self, tasks: Sequence[Task[Result]]) -> list[Result]: ...


def attempt(task: Task[Result]) -> Result:
    try:
        return task()
    except XlregressError as error:
        return task.failed(error.reason)
    except MemoryError:
        return task.failed(_NO_MEMORY)
    except Exception as error:
        return task.failed(f"xlregress has a fault ({error!r}). Please report it.")


class Workers:
    def __init__(self, count: int | None = None) -> None:
        self.count = min(count or _cores(), _MOST_ON_WINDOWS)

    def run(
        self, tasks: Sequence[Task[Result]], tick: Callable[[], None] = lambda: None
    ) -> list[Result]:
        """The results, in the tasks' order. `tick` is called as each is done."""
        results: dict[int, Result] = {}

        def done(index: int, result: Result) -> None:
            results[index] = result
            tick()

        if min(self.count, len(tasks)) < 2:
            for index, task in enumerate(tasks):
                done(index, attempt(task))
        while waiting := {i: task for i, task in enumerate(tasks) if i not in results}:
            if _in_processes(waiting, self.count, done):
                continue
            # Some process died. The first tasks that are left were running: try each alone.
            for index in [i for i in waiting if i not in results][: self.count + 1]:
                if not _in_processes({index: tasks[index]}, 1, done):
                    done(index, tasks[index].failed(f"Its process was stopped. {_NO_MEMORY}"))
        return [results[index] for index in range(len(tasks))]


def _in_processes(
    tasks: dict[int, Task[Result]], count: int, done: Callable[[int, Result], None]
) -> bool:
    """Whether every process lived. After Ctrl+C, each finishes its file and takes no more."""
    ignoring = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(count, len(tasks)), initializer=signal.signal, initargs=ignoring)
    try:
        futures = {pool.submit(attempt, task): index for index, task in tasks.items()}
        for future in as_completed(futures):
            done(futures[future], future.result())
    except BrokenProcessPool:
        return False
    finally:
        pool.shutdown(cancel_futures=True)
    return True


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
