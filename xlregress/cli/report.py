"""xlregress report"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from xlregress.cli.shared import data_options, reading
from xlregress.data.files import STANDARD_INPUT
from xlregress.errors import OutputError


@click.command()
@data_options
@click.option(
    "-o",
    "--output",
    metavar="OUT.xlsx",
    type=click.Path(path_type=Path, readable=False),
    help="The workbook to write. For marks.csv, it is marks-report.xlsx in this folder.",
)
@click.option("--predict", metavar="VALUE", multiple=True, help="Also predict y at this x.")
@click.option("--force", is_flag=True, help="Replace the workbook even if it has been changed.")
def report(
    no_intercept: bool,
    degree: int,
    output: Path | None,
    predict: tuple[str, ...],
    force: bool,
    **choices: Any,
) -> None:
    """Write a workbook that works the least-squares line step by step, from a file of data."""
    from xlregress.report.workbook import build_report
    from xlregress.report.worked_sheet import Options
    from xlregress.xlsx.output import save

    path: Path = choices["path"]
    is_piped = path == STANDARD_INPUT
    output = output or Path("report.xlsx" if is_piped else f"{path.stem}-report.xlsx")
    with suppress(OSError):
        if output.samefile(path):
            raise OutputError(f"{output}: This is the data file. Give the report another name.")
    with reading(choices) as source:
        data, sheet = source.data, source.table.grid.sheet
        result = data.fit(intercept=not no_intercept, degree=degree)
        label_name, labels = source.row_labels() or ("", None)
        credit = f"Data from {'standard input' if is_piped else path.name}" + (
            f', sheet "{sheet}".' if sheet else "."
        )
        new_x = data.new_x("--predict", predict)
        book = build_report(data, result, Options(credit, labels, label_name, new_x))
    origin = data.fingerprint() if is_piped else f"{_seen_from(output, path)} {sheet}"
    save(book, output, origin, force=force)
    click.echo(f"{result.equation}\nWrote {output}")


def _seen_from(output: Path, path: Path) -> str:
    """The data's path from the report's folder, which stays the same when both are moved."""
    path = path.resolve()
    with suppress(ValueError):  # on Windows, they may be on different drives
        path = Path(os.path.relpath(path, output.resolve().parent))
    return path.as_posix()
