"""The scatter plot with its fitted line, and the cells that it is drawn from."""

import numpy as np

from xlregress.data.dates import MARCH_1900
from xlregress.report import theme
from xlregress.report.blocks import Block, Body, Line, Plot, Scatter, Slot, heading, paragraph
from xlregress.report.column_sums import Coordinate
from xlregress.report.evaluation import Values
from xlregress.report.expression import Column, Expr, Quantity, call, when
from xlregress.report.line import FittedLine
from xlregress.stats.figures import PLAIN_DECADES, decade
from xlregress.xlsx.model import Axis

MOST_POINTS = 2000  # more make a solid blot, and a slow workbook
_LONGEST_TITLE = 32
_ROWS_PER_CHARACTER = 0.175  # makes a chart twice as wide as it is tall


def scatter_plot(line: FittedLine, values: Values, width: float) -> tuple[Block, list[Block]]:
    """The chart, and the blocks that must go somewhere behind it."""
    x, y = line.table.x, line.table.y
    left, right = (Quantity("x", call(extreme, _plotted(x))) for extreme in ("MIN", "MAX"))
    heights = [Quantity("y′", _height(line, end)) for end in (left, right)]
    behind: list[Block] = [
        [
            *heading("The ends of the chart’s line"),
            _heads("End", _plotted(x), _plotted(y)),
            Line(
                [
                    Slot("Left", theme.CAPTION),
                    *(Slot(q, theme.ANY_SIZE) for q in (left, heights[0])),
                ]
            ),
            Line(
                [
                    Slot("Right", theme.CAPTION),
                    *(Slot(q, theme.ANY_SIZE) for q in (right, heights[1])),
                ]
            ),
        ]
    ]
    points, notes, count = (_plotted(x), _plotted(y)), [], len(values[x.data])
    if count > MOST_POINTS:
        points, sample = _sample(*points, count)
        behind.append(sample)
        note = (
            f"The chart shows {MOST_POINTS:,} evenly spaced rows. The line is fitted to them all."
        )
        notes.append(paragraph(note, theme.NOTE))
    plots = [
        Plot("Data", *points, theme.NAVY),
        Plot("Least-squares line", (left, right), (heights[0], heights[1]), theme.ORANGE, True),
    ]
    description = (
        f"Scatter plot of {values[y.name]} against {values[x.name]}, with the fitted line."
    )
    chart = Scatter(
        description, _axis(x, values), _axis(y, values), plots, round(width * _ROWS_PER_CHARACTER)
    )
    return [*heading("Scatter plot"), *notes, chart], behind


def _plotted(coordinate: Coordinate) -> Column:
    """An axis has no room for the digits that tell timestamps apart, so those are shown coded."""
    return coordinate.data if coordinate.holds_dates else coordinate.working


def _height(line: FittedLine, plotted_x: Quantity) -> Expr:
    x, y = line.table.x, line.table.y
    height = line.coded_height_at(x.coded(plotted_x) if x.holds_dates else plotted_x)
    # A chart plots text as 0, but leaves out #N/A.
    return when(line.ok, y.decoded(height) if y.holds_dates else height, call("NA"))


def _axis(coordinate: Coordinate, values: Values) -> Axis:
    name, column = values[coordinate.name], _plotted(coordinate)
    name = name if len(name) <= _LONGEST_TITLE else f"{name[: _LONGEST_TITLE - 1]}…"
    name += "" if column is coordinate.data else ", coded"
    title = name if name == column.symbol else f"{name} ({column.symbol})"
    numbers = values[column]
    if coordinate.holds_dates and numbers.min() >= MARCH_1900:
        return Axis(title, "yyyy-mm-dd" if np.ptp(numbers) > 7 else "d mmm hh:mm")
    is_plain = PLAIN_DECADES.start <= decade(float(np.abs(numbers).max())) < 10
    return Axis(title, "General" if is_plain else "0.0##E+00")


def _heads(first: str, *columns: Column) -> Line:
    heads = (Slot(column.symbol, theme.COLUMN_HEAD) for column in columns)
    return Line([Slot(first, theme.LABEL_HEAD), *heads])


def _sample(x: Column, y: Column, count: int) -> tuple[tuple[Column, Column], Block]:
    rows = Column(given=np.linspace(1, count, MOST_POINTS).round())
    points = Column(definition=call("INDEX", x, rows)), Column(definition=call("INDEX", y, rows))
    columns = [
        (rows, theme.CAPTION),
        *((c, theme.ANY_SIZE) for c in points),
    ]
    return points, [*heading("The chart’s points"), _heads("Row", x, y), Body(columns, MOST_POINTS)]
