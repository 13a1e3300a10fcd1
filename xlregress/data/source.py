"""A data file as a data set: bytes to grids, grid to table, columns to numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from xlregress.data.categories import check_baselines, declared_baseline, starts_with_words
from xlregress.data.cells import Cells, as_text, quoted
from xlregress.data.closing_rows import SLIPPED_TOTALS
from xlregress.data.column import Advice, Column
from xlregress.data.dataset import DataSet, clean
from xlregress.data.date_columns import undisguised
from xlregress.data.files import read_grids
from xlregress.data.numerals import Mark
from xlregress.data.request import Request
from xlregress.data.tables import summary_rows
from xlregress.data.tables.choice import choose, find_column
from xlregress.data.tables.contents import contents_of, is_disguised, words_of
from xlregress.data.tables.gap_codes import check_for_codes
from xlregress.data.tables.labels import is_never_a_name
from xlregress.data.tables.marks import decimal_marks
from xlregress.data.tables.sheets import pick_table
from xlregress.data.tables.table import SAMPLE_ROWS, Table
from xlregress.data.weights import FREQUENCIES, WEIGHTS, only_one
from xlregress.stats.arrays import Floats

_ADVICE = Advice(
    "Say which mark is the decimal one: --decimal point or --decimal comma.",
    "Say which, with --dates day-first, --dates month-first or --dates year-first.",
    "Correct it or clear it. If it is outside the table, give the table's corners with --range.",
    'add --baseline "{}"',
)


@dataclass(frozen=True)
class Source:
    """A data set, and where in its file it was found."""

    data: DataSet
    table: Table
    chosen: list[int]
    has_decimal_commas: bool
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
    only_one(request.weights, request.frequencies)
    names = (request.weights, request.frequencies)
    weighing = [find_column(table, name) for name in names if name is not None]
    variables = replace(table, numeric=[j for j in table.numeric if j not in (by, *weighing)])
    response, predictors = choose(variables, request.y, request.x)
    chosen = [response, *predictors, *weighing]
    return replace(read_table(table, chosen, request), group_column=by)


def read_table(table: Table, chosen: list[int], request: Request) -> Source:
    """`chosen` is y's column, then each x's, then any of weights or frequencies."""
    grid, first_row = table.grid, table.grid.row_number(table.rows.start)
    weighing = FREQUENCIES if request.frequencies else request.weights and WEIGHTS
    predictors = chosen[1 : len(chosen) - bool(weighing)]
    worded = [j for j in predictors if _may_be_categories(table, j, request.baseline)]
    numeric = [j for j in chosen if j not in worded]
    numbers, labels, others = contents_of(table, numeric, request)
    table = replace(table, rows=table.rows[: len(numbers[0])])
    cells = dict(zip(numeric, numbers, strict=True))
    cells |= {j: words_of(table, j, others, request.missing) for j in worded}
    # Average may be a category. Whether it is, is settled with the rest of its column.
    labels = {
        row: label
        for row, label in labels.items()
        if is_never_a_name(label) or all(cells[j][row] != label for j in worded)
    }
    marks = (request.decimal,) if request.decimal else decimal_marks(table, numeric, others)
    columns = [_column(table, j, cells[j], marks, request, is_worded=j in worded) for j in chosen]

    def set_aside(numbers: list[Floats]) -> dict[int, str]:
        return summary_rows.worked_out(table, chosen) | summary_rows.confirm(table, labels, numbers)

    data = clean(columns, first_row, set_aside, all_rows=request.all_rows, weighing=weighing)
    check_baselines(request.baseline, data.x_names, data.levels.values())
    if not (request.all_rows or grid.selected):
        for column, values in zip(columns, (data.y, *data.x), strict=False):
            check_for_codes(column, values, data.kept)
    data = replace(data, left_out=_left_out(table, data, others), lay_across=grid.turned)
    return Source(data, table, chosen, has_decimal_commas=marks == (Mark.COMMA,))


def _column(
    table: Table,
    j: int,
    cells: Cells,
    marks: tuple[Mark, ...],
    request: Request,
    *,
    is_worded: bool,
) -> Column:
    advice = Advice() if table.grid.selected else _ADVICE
    column = Column(table.name(j), cells, partial(_where, table, j), advice, marks, request.dates)
    if is_worded:
        column.baselines = request.baseline
        return column
    return undisguised(column) if is_disguised(table, j) else column


def _may_be_categories(table: Table, column: int, baselines: Sequence[str]) -> bool:
    first = (table.grid.cell(row, column) for row in table.rows[:SAMPLE_ROWS])
    return declared_baseline(table.name(column), baselines) is not None or starts_with_words(first)


def _left_out(table: Table, data: DataSet, others: dict[int, str]) -> dict[int, str]:
    grid, first_row = table.grid, table.grid.row_number(table.rows.start)
    for row, reason in data.left_out.items():
        if reason == SLIPPED_TOTALS:
            raise summary_rows.doubt(table, row - first_row, "nearly holds the columns' totals")
    left_out = {grid.row_number(row): reason for row, reason in table.above.items()}
    left_out |= dict(data.left_out) | {first_row + i: reason for i, reason in others.items()}
    return {
        row: reason
        for row, reason in sorted(left_out.items())
        if reason.startswith("no value for") or not grid.is_blank_row(row - grid.row_number(0))
    }


def _where(table: Table, column: int, index: int) -> str:
    sheet = f" of sheet {quoted(table.grid.sheet)}" if table.grid.sheet else ""
    return f"Cell {table.grid.address(table.rows[index], column)}{sheet} ({table.name(column)})"
