"""Which of a file's grids has the table."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.data.cells import quoted
from xlregress.data.grid import Grid
from xlregress.data.tables.choice import has_heading, is_letters, nearest
from xlregress.data.tables.headings import count_numbers
from xlregress.data.tables.table import Table, find_table
from xlregress.errors import DataError

WORKED_TABLE = "Worked table"


def pick_table(grids: Sequence[Grid], wanted: Sequence[str]) -> Table:
    """The only one with the wanted columns, or else the only one with data."""
    if grids and grids[0].sheet == WORKED_TABLE:  # a report, whose other sheets only work on that
        grids = [_data_of_report(grids[0])]
    tables = [find_table(grid, wanted) for grid in grids if len(grid.rows)]
    if not tables:
        raise DataError(
            f"The {'range' if any(grid.cropped for grid in grids) else 'file'} is empty."
        )
    with_data = [table for table in tables if len(table.numeric) >= 2]
    named = [table for table in tables if wanted and all(has_heading(table, w) for w in wanted)]
    choice = [table for table in named if table.numeric] or with_data or named or tables
    if len(choice) == 1:
        return choice[0]
    if not with_data and not named:
        raise DataError("No sheet has two columns of numbers.")
    sheets = ", ".join(quoted(table.grid.sheet) for table in choice)
    advice = f"Say which sheet to use, with --sheet. The choice is {sheets}."
    for name in wanted:
        if not is_letters(name) and not any(has_heading(table, name) for table in tables):
            guess = nearest(name, [own for table in choice for own in table.names])
            raise DataError(f"No sheet has a column called {quoted(name)}.{guess} {advice}")
    raise DataError(advice)


def _data_of_report(grid: Grid) -> Grid:
    """Its table ends at the row that starts with n, the last number before a blank row."""
    rows = range(len(grid.rows))
    first = next((row for row in rows if count_numbers(grid.rows[row]) >= 2), 0)
    end = next((row for row in rows[first:] if grid.is_blank_row(row)), len(rows))
    foot = next((row for row in rows[first:end][::-1] if type(grid.cell(row, 0)) is float), None)
    is_ours = foot is not None and grid.cell(foot, 0) == foot - first
    return replace(grid, rows=grid.rows[:foot]) if is_ours else grid
