"""What a sheet is made of. A block says what goes in which row and column, but not where."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import ClassVar, NamedTuple

from xlregress.report.algebra.expression import Column, Cut, Expr, Matrix, Quantity, Variable
from xlregress.report.paper import theme
from xlregress.xlsx.model import Axis, Look, Style

REST = 0  # as a span: to the last column that text uses


@dataclass(frozen=True)
class Slot:
    """One cell. A quantity lives in the slot that holds it."""

    content: Expr | str | float | None
    style: Style
    span: int = 1
    alert: str | None = None  # it turns red unless its text starts with this
    scientific_if: Expr | None = None  # in named quantities and this sheet's, as Excel requires
    general_if: Expr | None = None  # likewise
    holds_matrix: bool = False  # its content is an entry of a matrix, which lives here


@dataclass(frozen=True)
class Line:
    slots: Sequence[Slot] = ()
    least_height: float = 0
    is_heading: bool = False  # of a table: kept in view if the table is long
    count: ClassVar[int] = 1  # rows


class Strip(NamedTuple):
    column: Column
    style: Style
    general_if: Expr | None = None


@dataclass(frozen=True)
class Body:
    """The rows of a table."""

    strips: Sequence[Strip]
    count: int


@dataclass(frozen=True)
class Plot:
    name: str
    x: Variable
    y: Variable
    colour: str
    look: Look = Look.DOTS
    is_rows: bool = False  # a point for each row of data, or for a sample of them


@dataclass(frozen=True)
class Scatter:
    description: str
    x_axis: Axis
    y_axis: Axis
    plots: Sequence[Plot]
    count: int  # rows


Part = Line | Body | Scatter
Block = Sequence[Part]  # kept on one printed page, if it fits


@dataclass(frozen=True)
class Page:
    """A worksheet."""

    name: str
    widths: Sequence[float]
    blocks: Sequence[Block]
    is_long: bool = False  # it is one table, whose heading stays in view
    printed_blocks: int | None = None  # if the rest would only waste paper

    @cached_property
    def text_columns(self) -> int:
        return text_columns(self.widths)


def text_columns(widths: Sequence[float]) -> int:
    """How many columns sentences and charts take up: all, unless they would run off the screen."""
    if sum(widths) <= theme.SCREEN_WIDTH:
        return len(widths)
    return 1 + sum(total < theme.SHEET_WIDTH for total in accumulate(widths))


def contents(blocks: Iterable[Block]) -> Iterator[Expr]:
    """What the cells hold, and what their formats and the charts depend on."""
    for part in (part for block in blocks for part in block):
        found: list[object]
        if isinstance(part, Line):
            found = [
                each
                for slot in part.slots
                for each in (slot.content, slot.scientific_if, slot.general_if)
            ]
        elif isinstance(part, Body):
            found = [each for strip in part.strips for each in (strip.column, strip.general_if)]
        else:
            found = [each for plot in part.plots for each in (plot.x, plot.y)]
        yield from (each for each in found if isinstance(each, Expr))


def quantities_in(blocks: Iterable[Block]) -> Iterator[Quantity]:
    """Those that live there."""
    lines = (part for block in blocks for part in block if isinstance(part, Line))
    cells = (slot.content for line in lines for slot in line.slots)
    return (cell for cell in cells if isinstance(cell, Quantity))


def gap(height: float = 8) -> Line:
    return Line(least_height=height)


def paragraph(text: Expr | str, style: Style = theme.BODY, least_height: float = 0) -> Line:
    return Line([Slot(text, style, REST)], least_height)


def heading(text: Expr | str, purpose: Expr | str = "") -> list[Line]:
    """With a sentence on what the step is for."""
    lines = [gap(), paragraph(text, theme.HEADING), gap(3)]
    return [*lines, paragraph(purpose, theme.NOTE), gap(3)] if purpose else lines


def labelled(label: str, text: Expr | str, style: Style = theme.WORKING) -> Line:
    return Line([Slot(label, replace(theme.LEFT_SIDE, bold=style.bold)), Slot(text, style, REST)])


def column_heads(first: Expr | str | None, others: Iterable[Expr | str | None]) -> Line:
    return Line([Slot(first, theme.LABEL_HEAD), *(Slot(h, theme.COLUMN_HEAD) for h in others)])


def matrix_row(matrix: Matrix, row: int, style: Style) -> list[Slot]:
    return [Slot(Cut(matrix, row, j), style, holds_matrix=True) for j in range(matrix.shape[1])]
