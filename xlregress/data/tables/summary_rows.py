"""Rows of a file's table that are labelled as totals, means and the like."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from xlregress.data import totals
from xlregress.data.cells import Cells, Kind, kind, quoted
from xlregress.data.closing_rows import TOTALS_ROW
from xlregress.data.summaries import STATISTICS, Above
from xlregress.data.tables.labels import is_label, is_total, labels_among, meaning, plainly
from xlregress.data.tables.table import Table
from xlregress.errors import DataError
from xlregress.stats.arrays import Floats

_MOST_CHECKED = 30  # more rows than this with such labels are categories, as in a rating "Average"


def label_columns(table: Table, chosen: Sequence[int]) -> list[int]:
    """Where a label may stand: among words, or at the foot of the first column of numbers."""
    block = [j for j in table.columns_with(chosen) if j in table.filled]
    first = next((j for j in block if j in table.numeric), None)
    return [j for j in block if j not in chosen and (j == first or j not in table.numeric)]


def labelled_rows(beside: Iterable[Cells]) -> dict[int, str]:
    """Rows with a label such as Total or Class average, by their index in the table."""
    return dict(sorted(item for cells in beside for item in labels_among(cells).items()))


def labels_in_place(cells: Cells, word_rows: Iterable[int]) -> dict[int, str]:
    """Labels in a column of numbers. Among them, a word such as "max" is a typo like any other."""
    labels = {row: cells[row] for row in word_rows if is_label(cells[row])}
    rows = reversed(range(len(cells) if labels else 0))
    last = next((row for row in rows if kind(cells[row]) is Kind.NUMBER), -1)
    return {row: label for row, label in labels.items() if row > last or is_total(label)}


def confirm(table: Table, labels: dict[int, str], numbers: list[Floats]) -> dict[int, str]:
    """Leave out the labelled rows that the arithmetic bears out. Max may be a student's name."""
    numbers = [column.copy() for column in numbers]
    if len(labels) > _MOST_CHECKED:
        labels = {row: label for row, label in labels.items() if is_total(label)}
    is_plain = ~np.isnan(numbers[0])
    is_plain[list(labels)] = False
    last_plain = int(np.flatnonzero(is_plain).max(initial=-1))
    reasons: dict[int, str] = {}
    block_start = 0
    for row, label in labels.items():
        # Among the data, only a group's sum or mean is likely; below them, anything is.
        names = [name for name in meaning(label) if row > last_plain or name in ("sum", "mean")]
        groups = (slice(block_start, row), slice(0, row), slice(row + 1, None))
        if names and any(_sums_up(numbers, row, rows, names) for rows in groups):
            reasons[row] = TOTALS_ROW if is_total(label) else f"row labelled {quoted(label)}"
            block_start = row + 1
            for column in numbers:
                column[row] = np.nan
        elif _is_doubtful(label, row > last_plain, labels):
            raise doubt(table, row, f"is labelled {quoted(label)}, but does not match the others")
    return reasons | _set_apart(table, numbers)


def doubt(table: Table, index: int, why: str) -> DataError:
    name = table.grid.row_name(table.grid.row_number(table.rows[index])).capitalize()
    if table.grid.selected:
        return DataError(f"{name} {why}. Select only the rows of data.")
    return DataError(
        f"{name} {why}. If it is not data, delete it or give the table's corners with --range. "
        "If it is data, add --all-rows."
    )


def _follows_blank(table: Table, row: int) -> bool:
    return row > table.rows.start and table.grid.is_blank_row(row - 1)


def _is_doubtful(label: str, is_closing: bool, labels: dict[int, str]) -> bool:
    if plainly(label) == "mean":
        return is_closing and list(labels.values()).count(label) == 1
    return plainly(label) == "total"


def _sums_up(numbers: list[Floats], row: int, rows: slice, names: Sequence[str]) -> bool:
    """Whether a row holds statistics of some others. A row with no numbers is no loss."""
    cells = [(Above(c[rows]), float(c[row])) for c in numbers if not np.isnan(c[row])]
    if "sum" in names and any(c.has("sum", v) and abs(v) > c.largest for c, v in cells):
        return True  # the other columns may be averaged, or have slips
    return all(any(column.has(name, value) for name in names) for column, value in cells)


def _set_apart(table: Table, numbers: list[Floats]) -> dict[int, str]:
    """Blank rows tell more: of a last row of means, and of totals that end the table early."""
    rows = np.flatnonzero(~np.isnan(numbers).any(axis=0))
    breaks = np.flatnonzero(np.diff(rows) > 1)
    if not len(breaks):
        return {}
    last = int(rows[-1])
    is_alone = len(breaks) == 1 and _follows_blank(table, table.rows[last])
    if is_alone and _sums_up(numbers, last, slice(0, last), ["mean"]):
        return {last: "row with each column's mean"}
    with np.errstate(all="ignore"):
        adds_up: Any = np.isclose(np.nancumsum(numbers[0]), 2 * numbers[0], rtol=0.01, atol=0)
    ends = rows[breaks]
    for row in ends[adds_up[ends] & (numbers[0][ends] != 0)][:_MOST_CHECKED].tolist():
        above = [Above(column[:row]) for column in numbers]
        is_total = totals.is_total(above, [column[row] for column in numbers])
        if is_total and not _sums_up(numbers, last, slice(0, row), list(STATISTICS)):
            raise doubt(table, row, "holds the totals of the rows above, yet more numbers follow")
    return {}
