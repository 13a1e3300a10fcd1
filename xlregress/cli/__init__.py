"""The command line: one module for each command, which parses, calls and prints."""

import gc
import io
import signal
import sys
from typing import Any

import click

from xlregress.cli.addin import doctor, install, uninstall
from xlregress.cli.assign import assign
from xlregress.cli.build import build
from xlregress.cli.fit import fit
from xlregress.cli.mark import mark
from xlregress.cli.report import report
from xlregress.errors import XlregressError

_OBJECTS_PER_COLLECTION = 200_000  # Python's default spends a third of a report's time collecting


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows writes a redirected stream in a code page that has no Σ.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        # As with Ctrl+C, a file that is being written is then cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except XlregressError as error:
            raise click.ClickException(error.reason) from None
        except click.UsageError as error:
            if hint := self._hint(error):
                raise click.UsageError(f"{error.message.rstrip('.')}. {hint}", error.ctx) from None
            raise

    def _hint(self, error: click.UsageError) -> str:
        if isinstance(error, click.NoSuchOption):
            owners = [
                name
                for name, command in self.commands.items()
                if any(error.option_name in parameter.opts for parameter in command.params)
            ]
            return f"It is for xlregress {' and '.join(owners)}." if owners else ""
        if "extra argument" in error.message:
            return 'Put a name that has spaces in quotes: "Exam score".'
        return ""


@click.group(
    cls=_Commands,
    commands=[fit, report, build, assign, mark, install, uninstall, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="xlregress")
def main() -> None:
    """Exact correlation and regression, with the working shown."""
