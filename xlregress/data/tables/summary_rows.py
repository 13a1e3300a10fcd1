"""Rows of a file's table that are labelled as totals, means and the like."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data import totals
from xlregress.data.cells import Cells, Kind, kind, quoted
from xlregress.data.closing_rows import TOTALS_ROW
from xlregress.data.summaries import STATISTICS, Above
from xlregress.data.tables.labels import (
    is_label,
    is_never_a_name,
    is_statistic,
    is_total,
    labels_among,
    meaning,
)
from xlregress.data.tables.table import Table
from xlregress.errors import DataError
from xlregress.stats.arrays import Floats

_MORE_FOLLOW = "sums up the rows above, yet more numbers follow"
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


def nameless_rows(names: NDArray[Any]) -> dict[int, str]:
    """Where most rows have a name, one with none may be a subtotal."""
    blanks = np.flatnonzero(~names.astype(bool))
    return dict.fromkeys(blanks.tolist(), "") if 2 * len(blanks) < len(names) else {}


def worked_out(table: Table, chosen: Sequence[int]) -> dict[int, str]:
    """Rows where a workbook's formula shows that a chosen cell sums up those above it."""
    grid = table.grid
    cells = ((row - grid.top, column - grid.left) for row, column in grid.summaries)
    rows = (
        row - table.rows.start for row, column in cells if column in chosen and row in table.rows
    )
    return dict.fromkeys(rows, "a formula that sums up the rows above")


def confirm(table: Table, labels: dict[int, str], numbers: list[Floats]) -> dict[int, str]:
    """Leave out the labelled rows that the arithmetic bears out. Max may be a student's name."""
    if not labels and not any(np.isnan(column).any() for column in numbers):
        return {}  # nothing sets a row apart, and copying would take a tenth of the reading time
    numbers = [column.copy() for column in numbers]
    is_empty: Any = np.isnan(numbers).all(axis=0) if labels else np.zeros(0, bool)
    labels = {row: label for row, label in labels.items() if not is_empty[row]}
    if len(labels) > _MOST_CHECKED:
        labels = {row: label for row, label in labels.items() if is_total(label)}
    is_plain = ~np.isnan(numbers[0])
    is_plain[[row for row, label in labels.items() if label]] = False
    last_plain = int(np.flatnonzero(is_plain).max(initial=-1))
    reasons: dict[int, str] = {}
    for row, label in sorted(labels.items()):
        start = max(reasons, default=-1) + 1
        # Once the summaries at the foot have begun, a slip does not turn one back into data.
        if start > last_plain + 1 or _is_borne_out(numbers, row, label, start, last_plain):
            reasons[row] = (
                f"row labelled {quoted(label)}" if label and not is_total(label) else TOTALS_ROW
            )
            for column in numbers:
                column[row] = np.nan
        else:
            _check_is_data(table, numbers, row, labels, is_closing=row >= last_plain + bool(label))
    _check_nothing_follows(table, numbers, {row: labels[row] for row in reasons})
    return reasons | _set_apart(table, numbers)


def _is_borne_out(numbers: list[Floats], row: int, label: str, start: int, last_plain: int) -> bool:
    if not label:
        return any(
            all(c.has("sum", v) and abs(v) > c.largest for c, v in _cells(numbers, row, rows))
            for rows in (slice(start, row), slice(0, row))
        )
    # Among the data, only a group's sum or mean is likely; below them, anything is.
    is_free = row > last_plain or start == row > 0 or label.strip().lower() == "count"
    names = [name for name in meaning(label) if is_free or name in ("sum", "mean")]
    groups = [slice(start, row), slice(0, row), slice(row + 1, None)]
    if row > last_plain > 2:
        groups.append(slice(0, last_plain))  # that row may be unlabelled totals
    return bool(names) and any(_sums_up(numbers, row, rows, names) for rows in groups)


def _check_is_data(
    table: Table, numbers: list[Floats], row: int, labels: dict[int, str], *, is_closing: bool
) -> None:
    label, cells = labels[row], _cells(numbers, row, slice(0, row))
    if not label:
        is_near = (
            np.isclose(v, c.total, totals.NEARLY) and abs(v) > 2 * c.largest for c, v in cells
        )
        if is_closing and all(is_near):
            raise doubt(table, row, "nearly holds the columns' totals")
    elif is_total(label) and all(c.has("sum", 2 * value) and value for c, value in cells):
        raise DataError(
            f"{_row_name(table, row)} holds half the sum of the rows above, so some of those are "
            "subtotals, as in a pivot table. Delete the subtotals."
        )
    elif is_never_a_name(label) or (
        is_closing and is_statistic(label) and list(labels.values()).count(label) == 1
    ):
        raise doubt(table, row, f"is labelled {quoted(label)}, but does not match the others")


def _check_nothing_follows(table: Table, numbers: list[Floats], found: dict[int, str]) -> None:
    """Numbers after the last total or mean are more likely side calculations than data."""
    ends = [row for row, label in found.items() if not label or {"sum", "mean"} & {*meaning(label)}]
    complete = np.flatnonzero(~np.isnan(numbers).any(axis=0)) if ends else np.zeros(0, int)
    if len(complete) and complete[0] < ends[-1] < complete[-1]:
        corners = table.corners(table.filled, int(complete[complete < ends[-1]][-1]) + 1)
        raise doubt(table, ends[-1], _MORE_FOLLOW, corners)


def doubt(table: Table, index: int, why: str, corners: str = "") -> DataError:
    if table.grid.selected:
        return DataError(f"{_row_name(table, index)} {why}. Select only the rows of data.")
    return DataError(
        f"{_row_name(table, index)} {why}. Delete what is not data, or give the table's corners "
        f"with {f'--range {corners}'.strip()}. If every row is data, add --all-rows."
    )


def _row_name(table: Table, index: int) -> str:
    name = table.grid.row_name(table.grid.row_number(table.rows[index]))
    return name[0].upper() + name[1:]


def _follows_blank(table: Table, row: int) -> bool:
    return row > table.rows.start and table.grid.is_blank_row(row - 1)


def _cells(numbers: list[Floats], row: int, rows: slice) -> list[tuple[Above, float]]:
    return [(Above(c[rows]), float(c[row])) for c in numbers if not np.isnan(c[row])]


def _sums_up(numbers: list[Floats], row: int, rows: slice, names: Sequence[str]) -> bool:
    """Whether a row holds statistics of some others."""
    cells = _cells(numbers, row, rows)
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
            raise doubt(table, row, _MORE_FOLLOW)
    return {}
