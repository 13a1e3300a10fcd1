"""What the commands that write many files have in common."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from xlregress.batch.workers import Runner, Task, Workers

jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Use this many cores, and not all."
)


def with_progress(workers: "Workers", label: str, noun: str, if_stopped: str) -> "Runner":
    def run(tasks: "Sequence[Task[Any]]") -> list[Any]:
        with click.progressbar(
            length=len(tasks),
            label=label,
            file=sys.stderr,
            show_pos=True,
            hidden=not (tasks and sys.stderr.isatty()),
        ) as bar:
            try:
                return workers.run(tasks, lambda: bar.update(1))
            except KeyboardInterrupt:
                raise click.ClickException(
                    f"Stopped after at least {bar.pos:,} of {len(tasks):,} {noun}. "
                    f"No file is half written.{if_stopped}"
                ) from None

    return run
