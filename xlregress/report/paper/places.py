"""Where each variable lands, and how one cell refers to another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import digits

from openpyxl.utils import get_column_letter, quote_sheetname

from xlregress.errors import OutputError
from xlregress.report.algebra.expression import Column, Cut, Quantity, Span, Variable
from xlregress.report.paper.blocks import Body, Line, Page, Part, Slot
from xlregress.xlsx import model


@dataclass(frozen=True)
class Place:
    sheet: str
    columns: range
    rows: range

    def reference(self, from_sheet: str = "", fixed: str = "$") -> str:
        corners = dict.fromkeys((self.columns[end], self.rows[end]) for end in (0, -1))
        ends = (f"{fixed}{get_column_letter(column)}{fixed}{row}" for column, row in corners)
        prefix = self.sheet if self.sheet.isalpha() else quote_sheetname(self.sheet)
        return ("" if self.sheet == from_sheet else f"{prefix}!") + ":".join(ends)


@dataclass(frozen=True)
class References:
    """References as seen from one cell, or from each row of one table."""

    places: dict[Variable, Place]
    sheet: str
    table_rows: range | None = None

    def to(self, cells: Variable | Span | Cut) -> str:
        if isinstance(cells, Variable) and cells.name:
            return cells.name
        place = self._place(cells)
        if (place.sheet, place.rows) == (self.sheet, self.table_rows):
            ends = dict.fromkeys((place.columns[0], place.columns[-1]))
            return ":".join(f"{get_column_letter(column)}{model.ROW}" for column in ends)
        return place.reference(self.sheet, fixed="$" if self.table_rows else "")

    def around(self, column: Column) -> str:
        place = self.places[column]
        rows = range(place.rows.start - 1, place.rows.stop + 1)
        return replace(place, rows=rows).reference(self.sheet, fixed="")

    def alongside(self, column: Column) -> str:
        assert self.table_rows
        place = self.places[column]
        first = replace(place, rows=place.rows[:1]).reference(self.sheet, fixed="")
        return first.rstrip(digits) + model.row_plus(place.rows.start - self.table_rows.start)

    def heading(self) -> str:
        assert self.table_rows
        return f"$A${self.table_rows.start - 1}"

    def _place(self, cells: Variable | Span | Cut) -> Place:
        if isinstance(cells, Variable):
            return self.places[cells]
        if isinstance(cells, Cut):
            whole = self.places[cells.matrix]
            return Place(
                whole.sheet, _one(whole.columns, cells.column), _one(whole.rows, cells.row)
            )
        first, last = self.places[cells.rows[0][0]], self.places[cells.rows[-1][-1]]
        columns = range(first.columns.start, last.columns.stop)
        assert len(columns) == len(cells.rows[0]), "the cells of a span must be side by side"
        return Place(first.sheet, columns, range(first.rows.start, last.rows.stop))


def _one(whole: range, index: int | None) -> range:
    return whole if index is None else whole[index : index + 1]


def positions(page: Page) -> Iterator[tuple[Part, range]]:
    row = 1
    for part in (part for block in page.blocks for part in block):
        yield part, range(row, row + part.count)
        row += part.count
    if row - 1 > model.MAX_ROWS:
        raise OutputError(f"This needs {row - 1:,} rows, and a sheet has {model.MAX_ROWS:,}.")


def spans(line: Line, page: Page) -> Iterator[tuple[Slot, int, int]]:
    """Each slot with its first column and its span."""
    column = 1
    for slot in line.slots:
        span = slot.span or max(1, page.text_columns + 1 - column)
        yield slot, column, span
        column += span


def places_on(page: Page) -> Iterator[tuple[Variable, Place]]:
    for part, rows in positions(page):
        if isinstance(part, Body):
            for column, strip in enumerate(part.strips, start=1):
                yield strip.column, Place(page.name, range(column, column + 1), rows)
        for slot, column, _ in spans(part, page) if isinstance(part, Line) else ():
            cell = slot.content
            if isinstance(cell, Quantity):
                yield cell, Place(page.name, range(column, column + 1), rows)
            elif isinstance(cell, Cut) and slot.holds_matrix and not (cell.row or cell.column):
                height, width = cell.matrix.shape
                below = range(rows.start, rows.start + height)
                yield cell.matrix, Place(page.name, range(column, column + width), below)
