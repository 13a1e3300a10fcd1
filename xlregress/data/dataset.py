"""The rules for data, which are the same for ranges, Python values and files."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data import closing_rows
from xlregress.data.cells import Kind, is_blank, kind, quoted
from xlregress.data.column import Column
from xlregress.data.dates import Order, is_date, written_date
from xlregress.data.reading import read_column, read_option
from xlregress.errors import CellError, DataError
from xlregress.stats import Fit, least_squares
from xlregress.stats.arrays import Floats


@dataclass(frozen=True, eq=False)
class DataSet:
    """Complete rows of finite numbers."""

    y: Floats
    x: Floats  # a row for each predictor
    names: Sequence[str]  # y first
    date_orders: Sequence[Order | None]  # likewise; None for a variable that is not dates
    kept: NDArray[np.bool_]  # which of the rows that were read
    left_out: tuple[tuple[int, str], ...]  # row number and reason
    lay_across: bool = False  # in its file, so that those rows are columns there

    @property
    def y_name(self) -> str:
        return self.names[0]

    @property
    def x_names(self) -> list[str]:
        return list(self.names[1:])

    def holds_dates(self, variable: int) -> bool:
        """Whether a variable (y is 0) was given as dates."""
        return self.date_orders[variable] is not None

    def fingerprint(self) -> str:
        """What tells these data from others, where they have no file."""
        return hashlib.sha256(self.y.tobytes() + self.x.tobytes()).hexdigest()

    def new_points(self, option: str, points: Sequence[Any]) -> list[list[float]]:
        """Places to predict at. With several predictors, each is a list or text such as 3;5."""
        read = []
        for point in points:
            cells = [point]
            if isinstance(point, str) and len(self.x) > 1:
                cells = point.split(";" if ";" in point else ",")
            elif isinstance(point, Iterable) and not isinstance(point, str):
                cells = list(point)
            if len(cells) != len(self.x):
                example = ";".join(f"{values[0]:g}" for values in self.x[:9])
                raise DataError(
                    f'{option} needs a value for each x, in order, such as "{example}".'
                )
            read.append([self._new_value(option, j, cell) for j, cell in enumerate(cells)])
        return read

    def _new_value(self, option: str, predictor: int, cell: Any) -> float:
        """It must be a date if and only if its predictor is."""
        order = self.date_orders[predictor + 1]
        # Dates such as 2024-01-31 say nothing of how the user means 03/01/2024.
        (value,), as_date = read_option(option, cell, None if order is Order.YEAR_FIRST else order)
        if bool(as_date or (order and value > self.x[predictor].min() / 2)) != bool(order):
            wanted = "a date, such as 2024-01-31" if order else "a number"
            name = self.names[predictor + 1]
            raise DataError(f"{option} must be {wanted}, as {name} is, not {quoted(cell)}.")
        return float(value)

    def fit(self, *, intercept: bool = True, degree: int = 1) -> Fit:
        return least_squares(
            self.y,
            self.x,
            self.y_name,
            self.x_names,
            intercept=intercept,
            degree=degree,
            left_out=self.left_out,
        )


def is_heading(cells: Sequence[Any], below: Sequence[Any] = ()) -> bool:
    """Text at the top of every column of numbers is their names. At the top of some, it is not."""
    if not all(isinstance(cell, str) and not is_blank(cell) for cell in cells):
        return False
    kinds = list(map(kind, cells))
    for j, (cell, next_cell) in enumerate(zip(cells, below, strict=False)):
        if written_date(cell) and kind(next_cell) is Kind.NUMBER and not is_date(next_cell):
            kinds[j] = Kind.WORDS  # such as Q1 2024, over that quarter's sales
    # One name may look like a gap, since NA may be North America.
    return Kind.WORDS in kinds and Kind.NUMBER not in kinds and Kind.ERROR not in kinds


def clean(
    columns: Sequence[Column],
    first_row: int,
    set_aside: Callable[[list[Floats]], Mapping[int, str]] | None = None,
    *,
    all_rows: bool = False,
) -> DataSet:
    """Read y and the predictors, and leave out each row with a gap.

    A file passes `set_aside`, which picks out rows that are not data, and its totals are left out.
    In a range the user chose every row, so there a row of totals is an error.
    """
    readings = [read_column(column) for column in columns]
    numbers = [reading.numbers for reading in readings]
    reasons = dict(set_aside(numbers)) if set_aside and not all_rows else {}
    table = np.array(numbers)
    if reasons:
        table[:, list(reasons)] = np.nan
    gaps = np.isnan(table)
    kept = np.asarray(~gaps.any(axis=0))
    complete = kept.nonzero()[0]
    for row, reason in sorted(({} if all_rows else closing_rows.find(table, complete)).items()):
        if not set_aside:
            raise DataError(
                f"Row {row + first_row} of the data looks like a {reason}. Leave it out of the "
                "range; or, if it is data, move it in among the other rows."
            )
        reasons[row], kept[row] = reason, False
    if reasons or len(complete) < len(kept):
        reasons = _gap_reasons(columns, gaps) | reasons
        table = table.compress(kept, axis=1)
    if table.shape[1] == 0:
        empty = [column.name for column, own in zip(columns, gaps, strict=True) if own.all()]
        cause = f": {empty[0]} has none at all" if empty else ""
        raise DataError(f"No row has a number for y and for every x{cause}.", CellError.DIV0)
    left_out = tuple((row + first_row, reasons[row]) for row in sorted(reasons))
    names, orders = [c.name for c in columns], [reading.order for reading in readings]
    return DataSet(table[0], table[1:], names, orders, kept, left_out)


def _gap_reasons(columns: Sequence[Column], gaps: NDArray[np.bool_]) -> dict[int, str]:
    reasons: dict[int, str] = {}
    for column, own in zip(reversed(columns), gaps[::-1], strict=True):
        reasons |= dict.fromkeys(own.nonzero()[0].tolist(), f"no value for {column.name}")
    return reasons | dict.fromkeys(np.flatnonzero(gaps.all(axis=0)).tolist(), "no values")
