"""A workbook, described. Rows and columns count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal

from numpy.typing import NDArray

MAX_ROWS = 1_048_576
ROW = "\0"  # in the formula of a `Strip`, stands for each row's own number

PAGE_WIDTH = 120  # characters: what a landscape page holds, unshrunk

Value = float | str | bool | None


def row_plus(shift: int) -> str:
    """Like ROW, for a row so far below it. The strips of one band can have only one shift."""
    return f"\1{shift}\1"


@dataclass(frozen=True)
class Style:
    size: float = 11
    bold: bool = False
    italic: bool = False
    colour: str = "1F2933"
    fill: str | None = None
    align: Literal["left", "center", "right"] = "left"
    at_top: bool = False  # else centred vertically
    wrap: bool = False
    indent: int = 0
    rule_above: str | None = None  # the rule's colour
    rule_below: str | None = None
    number_format: str = "General"


@dataclass(frozen=True)
class Cell:
    """With a formula, `value` is the cached result. Without one, text is only ever text."""

    column: int
    value: Value
    style: Style
    formula: str | None = None
    span: int = 1
    array: str = ""  # the range of the array formula that fills it, if one does
    spills: bool = False  # that range grows and shrinks with the result, as in Excel 365


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    height: float


@dataclass(frozen=True)
class Strip:
    """One column of a `Band`."""

    column: int
    values: Sequence[float] | Sequence[str] | NDArray[Any]
    style: Style
    formula: str | None = None


@dataclass(frozen=True)
class Band:
    """Many rows that differ only in their values, and so can be written from one template."""

    strips: Sequence[Strip]
    count: int
    heights: Sequence[float] | None = None  # if any row is taller than usual


@dataclass(frozen=True)
class Numbers:
    """A range that a chart plots, with the values that previews draw."""

    reference: str
    values: Sequence[float]


class Look(Enum):
    """Series differ in shape as well as in colour, so that a chart reads in greyscale."""

    DOTS = auto()
    DIAMOND = auto()
    SQUARE = auto()
    LINE = auto()
    DASHES = auto()


@dataclass(frozen=True)
class Series:
    name: str
    x: Numbers
    y: Numbers
    colour: str
    look: Look


@dataclass(frozen=True)
class Axis:
    title: str
    number_format: str = "General"


@dataclass(frozen=True)
class ScatterChart:
    description: str  # for screen readers
    x_axis: Axis
    y_axis: Axis
    series: Sequence[Series]
    rows: range  # it covers these
    columns: int  # and this many, from the first


@dataclass(frozen=True)
class Alert:
    """Cells that turn red, or take another number format, while a formula is true."""

    reference: str
    formula: str
    number_format: str | None = None


@dataclass
class Sheet:
    name: str
    widths: Sequence[float]
    rows: list[Row | Band] = field(default_factory=list)
    charts: list[ScatterChart] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    numbers_only: list[str] = field(default_factory=list)  # ranges that refuse typed text
    heading_rows: range | None = None  # kept in view, and repeated on each printed page
    is_frozen: bool = True  # unless those rows would fill the screen
    page_breaks: list[int] = field(default_factory=list)  # after these rows
    printed_rows: int | None = None  # if not all
    on_one_page: bool = False
    fits_across: bool = True
    is_landscape: bool = False

    @property
    def height(self) -> int:
        return sum(part.count if isinstance(part, Band) else 1 for part in self.rows)


@dataclass(frozen=True)
class Book:
    title: str
    sheets: Sequence[Sheet]
    names: dict[str, str]  # each defined name's reference, or formula
    comments: Mapping[str, str] = field(default_factory=dict)  # Excel's help for some of those

    @property
    def spills(self) -> bool:
        rows = (row for sheet in self.sheets for row in sheet.rows if isinstance(row, Row))
        return any(cell.spills for row in rows for cell in row.cells)
