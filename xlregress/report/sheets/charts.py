"""Charts, and the cells behind them."""

from collections.abc import Callable, Sequence

import numpy as np

from xlregress.data.dates import MARCH_1900
from xlregress.report.algebra.expression import Column, Expr, Quantity, RowNumber, call, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    Block,
    Body,
    Plot,
    Scatter,
    Strip,
    column_heads,
    heading,
    paragraph,
)
from xlregress.report.sheets.writer import Writer
from xlregress.report.working.coordinates import Coordinate
from xlregress.stats.figures import PLAIN_DECADES, decade
from xlregress.xlsx.model import Axis, Look

MOST_POINTS = 2000  # more make a solid blot, and a slow workbook
CURVE_POINTS = 61
_LONGEST_TITLE = 32
_LEAST_SPREAD = 1e-4  # as a share of the values
_CHART_ROWS = 17


def chart(
    writer: Writer,
    title: str,
    purpose: str,
    description: str,
    axes: tuple[Axis, Axis],
    plots: Sequence[Plot],
) -> Block:
    """`description` is for those who cannot see it."""
    shown = max((len(writer.values[plot.x]) for plot in plots if plot.is_rows), default=0)
    notes = []
    if 0 < shown < len(writer.data.y):
        note = f"The chart shows {shown:,} evenly spaced points. The results use every row."
        notes.append(paragraph(note, theme.NOTE))
    return [*heading(title, purpose), *notes, Scatter(description, *axes, plots, _CHART_ROWS)]


def behind(writer: Writer, title: str, numbers: Column, *columns: Column) -> None:
    """Keep a small table for a chart on the sheet of checks."""
    strips = [Strip(numbers, theme.CAPTION), *(Strip(c, theme.ANY_SIZE) for c in columns)]
    heads = column_heads("Point", (column.symbol for column in columns))
    writer.behind.append([*heading(title), heads, Body(strips, len(writer.values[numbers]))])


def or_missing(condition: Expr, value: Expr) -> Expr:
    """A chart plots text as 0, but leaves out #N/A."""
    return when(condition, value, call("NA"))


def spaced_rows(writer: Writer, count: int) -> tuple[Column, Column]:
    """The numbers 1 to `count`, and as many row numbers from the first to the last."""
    numbers = Column(definition=RowNumber(count))
    share = (numbers - 1) * (writer.fit.n - 1) / max(1, count - 1)
    return numbers, Column("Row", call("ROUND", 1 + share, 0))


def points(writer: Writer, name: str, x: Column, y: Column) -> Plot:
    """The rows themselves, or a sample of them."""
    if len(writer.data.y) > MOST_POINTS:
        numbers, rows = spaced_rows(writer, MOST_POINTS)
        x, y = (Column(column.symbol, call("INDEX", column, rows)) for column in (x, y))
        behind(writer, f"A sample of {y.symbol} and {x.symbol}", numbers, rows, x, y)
    return Plot(name, x, y, theme.NAVY, is_rows=True)


def grid(symbol: str, low: Expr, high: Expr, count: int = 2) -> tuple[Column, Column]:
    """The numbers 1 to `count`, and as many evenly spaced values."""
    numbers = Column(definition=RowNumber(count))
    start, step = (
        Quantity(f"First {symbol}", low),
        Quantity(f"Step in {symbol}", (high - low) / (count - 1)),
    )
    return numbers, Column(symbol, start + (numbers - 1) * step)


def across(column: Column, count: int = 2) -> tuple[Column, Column]:
    return grid(column.symbol, call("MIN", column), call("MAX", column), count)


def plotted(coordinate: Coordinate) -> Column:
    """An axis has no room for the digits that tell timestamps apart, so those are shown coded."""
    values = coordinate.data.given
    is_legible = coordinate.holds_dates or np.ptp(values) > _LEAST_SPREAD * np.abs(values).max()
    return coordinate.data if is_legible else coordinate.working


def name_of(writer: Writer, coordinate: Coordinate) -> str:
    return shortened(writer.values[coordinate.name])


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_TITLE else f"{name[: _LONGEST_TITLE - 1]}…"


def variable_axis(writer: Writer, coordinate: Coordinate, column: Column) -> Axis:
    is_own = column.symbol == coordinate.data.symbol
    name = name_of(writer, coordinate) + ("" if is_own else ", coded")
    return data_axis(writer, name, column, holds_dates=is_own and coordinate.holds_dates)


def data_axis(writer: Writer, name: str, column: Column, *, holds_dates: bool) -> Axis:
    title = name if name == column.symbol else f"{name} ({column.symbol})"
    numbers = writer.values[column]
    if holds_dates and numbers.min() >= MARCH_1900:
        days = float(np.ptp(numbers))
        return Axis(
            title, "yyyy-mm-dd" if days > 7 else "d mmm hh:mm" if days > 0.02 else "hh:mm:ss"
        )
    return axis(writer, title, column)


def axis(writer: Writer, title: str, column: Column) -> Axis:
    is_plain = PLAIN_DECADES.start <= decade(float(np.abs(writer.values[column]).max())) < 10
    return Axis(title, "General" if is_plain else "0.0##E+00")


def fit_chart(writer: Writer, name: str, heights: Callable[[Expr], Expr], count: int) -> Block:
    """The data of one predictor, with the line or curve whose working heights these are."""
    (x,), y = writer.fit.xs, writer.fit.y
    numbers, along = across(plotted(x), count)
    height = heights(x.coded(along) if plotted(x) is x.data else along)
    curve = (
        height
        if isinstance(height, Column)
        else Column(
            writer.fit.symbols.fitted,
            or_missing(writer.fit.ok, y.decoded(height) if plotted(y) is y.data else height),
        )
    )
    behind(writer, f"The {name}", numbers, along, curve)
    plots = [
        points(writer, "Data", plotted(x), plotted(y)),
        Plot(name.capitalize(), along, curve, theme.ORANGE, Look.LINE),
    ]
    description = (
        f"Scatter plot of {name_of(writer, y)} against {name_of(writer, x)}, with the {name}."
    )
    purpose = f"Look before you trust the numbers: the points should lie along the {name}."
    axes = variable_axis(writer, x, plotted(x)), variable_axis(writer, y, plotted(y))
    return chart(writer, "Scatter plot", purpose, description, axes, plots)
