"""xlregress report"""

from pathlib import Path
from typing import Any

import click

from xlregress.cli.shared import data_options, model_from, reading
from xlregress.data.files import STANDARD_INPUT
from xlregress.data.reading import read_option
from xlregress.report.options import DEFAULT_ALPHA, Method, Notation, Topic, course_from


@click.command()
@data_options
@click.option(
    "-o",
    "--output",
    metavar="OUT.xlsx",
    type=click.Path(path_type=Path, readable=False),
    help="The workbook to write. For marks.csv, it is marks-report.xlsx in this folder.",
)
@click.option(
    "--predict",
    metavar="VALUE",
    multiple=True,
    help='Predict y at this x. Repeat it for more. For several predictors, write "3;5".',
)
@click.option(
    "--method", metavar="|".join(Method), default=Method.SUMS.value, help="How a line is worked."
)
@click.option(
    "--notation",
    metavar="|".join(Notation),
    default=Notation.A_BX.value,
    help="The course's letters.",
)
@click.option(
    "--alpha",
    default=str(DEFAULT_ALPHA),
    metavar="0.05",
    callback=lambda _context, _option, text: float(read_option("--alpha", text).numbers[0]),
    help="The significance level.",
)
@click.option(
    "--include",
    metavar="SHEETS",
    multiple=True,
    help=f"Only these sheets, with commas between: {', '.join(Topic)}.",
)
@click.option("--force", is_flag=True, help="Replace the workbook even if it has been changed.")
def report(output: Path | None, force: bool, **choices: Any) -> None:
    """Write a workbook that works the regression step by step, from a file of data."""
    from xlregress.report.from_file import Extract, Settings, equation, write

    course = course_from(*map(choices.pop, ("method", "notation", "alpha", "include")))
    settings = Settings(model_from(choices), choices.pop("predict"), course)
    path: Path = choices["path"]
    output = output or Path("report.xlsx" if path == STANDARD_INPUT else f"{path.stem}-report.xlsx")
    with reading(choices) as source:
        fit = write(Extract.of(source, path), settings, output, force=force, predict_as="--predict")
    click.echo(f"{equation(fit, settings)}\nWrote {output}")
