"""What the commands that read a data file have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from xlregress.data.categories import listing
from xlregress.data.closing_rows import TOTALS_ROW
from xlregress.data.dates import Order
from xlregress.data.files import STANDARD_INPUT
from xlregress.data.left_out import omissions
from xlregress.data.models import CURVES, Model
from xlregress.data.numerals import Mark
from xlregress.data.request import Request
from xlregress.data.source import Source, read_source
from xlregress.errors import DataError
from xlregress.stats import MAX_DEGREE

_MOST_RUNS_LISTED = 100


def _only_one(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> str | None:
    if len(values) > 1:
        raise click.BadParameter("Give it once. For another y, run the command again.")
    return values[0] if values else None


_DATA_OPTIONS = (
    click.argument(
        "path", metavar="DATA", type=click.Path(path_type=Path, readable=False, allow_dash=True)
    ),
    click.option(
        "--y",
        metavar="COL",
        multiple=True,
        callback=_only_one,
        help="The column to explain: its heading or its letter.",
    ),
    click.option("--x", metavar="COL", multiple=True, help="A column to explain it by."),
    click.option("--sheet", metavar="NAME", help="The sheet, if a workbook has several."),
    click.option("--range", "cell_range", metavar="A3:C9", help="The table's corners."),
    click.option(
        "--decimal",
        type=click.Choice(Mark, case_sensitive=False),
        help="The decimal mark, if the file leaves it in doubt.",
    ),
    click.option(
        "--dates",
        type=click.Choice([order.value for order in Order], case_sensitive=False),
        callback=lambda _context, _option, value: value and Order(value),
        help="The order of dates such as 03/01/24, if the file leaves it in doubt.",
    ),
    click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1251."),
    click.option(
        "--missing", metavar="CODE", multiple=True, help="A code for a missing value, such as -999."
    ),
    click.option("--all-rows", is_flag=True, help="Take every row of numbers as data."),
    click.option(
        "--baseline",
        metavar="CATEGORY",
        multiple=True,
        help="The category to compare the others with. For numbers, name the column: Dose=0.",
    ),
    click.option("--no-intercept", is_flag=True, help="Force the fit through the origin."),
    click.option(
        "--degree",
        type=click.IntRange(1, MAX_DEGREE),
        default=1,
        metavar="N",
        help="Fit a polynomial of this degree.",
    ),
    click.option(
        "--curve",
        type=click.Choice(CURVES, case_sensitive=False),
        help="Fit this curve, or the best of them on y's own scale.",
    ),
)


def data_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_DATA_OPTIONS):
        command = option(command)
    return command


def model_from(choices: dict[str, Any]) -> Model:
    """Takes its options out of `choices`."""
    intercept, robust = not choices.pop("no_intercept"), choices.pop("robust", False)
    return Model(intercept, choices.pop("degree"), robust, choices.pop("curve"))


@contextmanager
def reading(choices: dict[str, Any]) -> Iterator[Source]:
    """Read the data, say what was taken and left out, and name the file in any complaint."""
    request = Request(**choices)
    name = "Standard input" if request.path == STANDARD_INPUT else request.path
    try:
        source = read_source(request)
        _print_notes(request, source)
        yield source
    except DataError as error:
        raise DataError(f"{name}: {error.reason}", error.error) from None
    except MemoryError:
        raise DataError(f"{name}: This is too big for the computer's free memory.") from None


def _print_notes(request: Request, source: Source) -> None:
    data, sheet = source.data, source.table.grid.sheet
    if request.y is None or not request.x:
        click.echo(
            f"Taking y = {data.y_name} and x = {', '.join(data.x_names)}. "
            "To choose otherwise, use --y and --x.",
            err=True,
        )
    if not any(source.table.names):
        click.echo("No headings were found, so the first row of numbers is data.", err=True)
    if source.table.grid.remark:
        click.echo(source.table.grid.remark, err=True)
    if sheet and request.sheet is None:
        click.echo(f'Reading the sheet "{sheet}".', err=True)
    for name, order in zip(data.names, data.date_orders, strict=True):
        if order:
            how = "" if order is Order.YEAR_FIRST else f"{order} "
            click.echo(f"{name} holds {how}dates, which are counted in days.", err=True)
    for j in data.levels:
        click.echo(f"{data.names[j]} is read as groups. {listing(data.present(j))}", err=True)
    for rows, reason, is_whole in omissions(data, _MOST_RUNS_LISTED):
        rest = "" if is_whole else " xlregress fit --json lists them all."
        click.echo(f"Left out {rows}: {reason}.{rest}", err=True)
    if TOTALS_ROW in data.left_out.values():
        click.echo("If a totals row is really data, add --all-rows.", err=True)
