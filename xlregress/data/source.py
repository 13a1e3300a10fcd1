"""A data file as a data set: bytes to grids, grid to table, columns to numbers."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from xlregress.data.cells import as_text, quoted
from xlregress.data.closing_rows import SLIPPED_TOTALS
from xlregress.data.column import Advice, Column
from xlregress.data.dataset import DataSet, clean
from xlregress.data.date_columns import undisguised
from xlregress.data.files import read_grids
from xlregress.data.request import Request
from xlregress.data.tables import summary_rows
from xlregress.data.tables.choice import choose, find_column
from xlregress.data.tables.contents import contents_of, is_disguised
from xlregress.data.tables.gap_codes import check_for_codes
from xlregress.data.tables.marks import decimal_marks
from xlregress.data.tables.sheets import pick_table
from xlregress.data.tables.table import Table
from xlregress.stats.arrays import Floats

_ADVICE = Advice(
    "Say which mark is the decimal one: --decimal point or --decimal comma.",
    "Say which, with --dates day-first, --dates month-first or --dates year-first.",
    "Correct it or clear it. If it is outside the table, give the table's corners with --range.",
)


@dataclass(frozen=True)
class Source:
    """A data set, and where in its file it was found."""

    data: DataSet
    table: Table
    chosen: list[int]
    group_column: int | None = None

    def row_labels(self) -> tuple[str, list[str]] | None:
        """The name and cells of the first column of words, or else of a first column of IDs."""
        table, block = self.table, self.table.columns_with(self.chosen)
        words = [j for j in block if j in table.filled and j not in (*table.numeric, *self.chosen)]
        first = [j for j in block[:1] if j < min(self.chosen)]
        for j in (j for j in (*words, *first) if j != self.group_column):
            cells = compress(table.grid.columns([j], table.rows)[j], self.data.kept)
            labels = list(map(as_text, cells))
            if 2 * labels.count("") < len(labels):
                return table.names[j], labels
        return None


def read_source(request: Request) -> Source:
    grids = read_grids(request.path, request.sheet, request.encoding)
    if request.cell_range:
        grids = [grid.crop(request.cell_range) for grid in grids]
    table = pick_table(grids, [*([request.y] if request.y is not None else []), *request.x])
    by = None if request.by is None else find_column(table, request.by)
    variables = replace(table, numeric=[j for j in table.numeric if j != by])
    response, predictors = choose(variables, request.y, request.x)
    chosen = [response, *predictors]
    return replace(read_table(table, chosen, request), group_column=by)


def read_table(table: Table, chosen: list[int], request: Request) -> Source:
    """`chosen` is y's column, then each x's."""
    grid, first_row = table.grid, table.grid.row_number(table.rows.start)
    cells, labels, others = contents_of(table, chosen, request)
    table = replace(table, rows=table.rows[: len(cells[0])])
    marks = (request.decimal,) if request.decimal else decimal_marks(table, chosen, others)
    advice = Advice() if grid.selected else _ADVICE
    columns = [
        Column(table.name(j), own, partial(_where, table, j), advice, marks, request.dates)
        for j, own in zip(chosen, cells, strict=True)
    ]
    columns = [
        undisguised(c) if is_disguised(table, j) else c
        for j, c in zip(chosen, columns, strict=True)
    ]

    def set_aside(numbers: list[Floats]) -> dict[int, str]:
        return summary_rows.worked_out(table, chosen) | summary_rows.confirm(table, labels, numbers)

    data = clean(columns, first_row, set_aside, all_rows=request.all_rows)
    if not (request.all_rows or grid.selected):
        for column, values in zip(columns, (data.y, *data.x), strict=True):
            check_for_codes(column, values, data.kept)
    for row, reason in data.left_out:
        if reason == SLIPPED_TOTALS:
            raise summary_rows.doubt(table, row - first_row, "nearly holds the columns' totals")
    left_out = {grid.row_number(row): reason for row, reason in table.above.items()}
    left_out |= dict(data.left_out) | {first_row + i: reason for i, reason in others.items()}
    shown = (
        (row, reason)
        for row, reason in sorted(left_out.items())
        if reason.startswith("no value for") or not grid.is_blank_row(row - grid.row_number(0))
    )
    return Source(replace(data, left_out=tuple(shown), lay_across=grid.turned), table, chosen)


def _where(table: Table, column: int, index: int) -> str:
    sheet = f" of sheet {quoted(table.grid.sheet)}" if table.grid.sheet else ""
    return f"Cell {table.grid.address(table.rows[index], column)}{sheet} ({table.name(column)})"
