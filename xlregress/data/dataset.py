"""The rules for data, which are the same for ranges, Python values and files."""

import hashlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data import closing_rows
from xlregress.data.categories import Levels
from xlregress.data.cells import Kind, as_text, is_blank, kind
from xlregress.data.column import Column
from xlregress.data.dates import Order, as_written, is_date, written_date
from xlregress.data.reading import read_columns
from xlregress.data.terms import Term, columns_of, terms_of
from xlregress.data.weights import FREQUENCIES, weightless_rows
from xlregress.errors import CellError, DataError
from xlregress.stats import Fit, least_squares
from xlregress.stats.arrays import Floats
from xlregress.stats.hypotheses import with_robust_errors
from xlregress.stats.sample import Sample, Weights


@dataclass(frozen=True, eq=False)
class DataSet:
    """Complete rows of finite numbers."""

    y: Floats
    x: Floats  # a row for each predictor
    names: Sequence[str]  # y first
    date_orders: Sequence[Order | None]  # likewise; None for a variable that is not dates
    kept: NDArray[np.bool_]  # which of the rows that were read
    left_out: Mapping[int, str]  # the reason for each, by row number, in order
    levels: Mapping[int, Levels]  # for each variable whose values number some categories
    weights: Weights | None = None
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

    def label(self, variable: int, value: float) -> str:
        """One of a variable's values, as it was given."""
        if variable in self.levels:
            return self.levels[variable][int(value)]
        return as_written(value) if self.holds_dates(variable) else f"{value:.15g}"

    def present(self, variable: int) -> list[str]:
        """Its categories that some row has, baseline first."""
        codes = np.unique(self.x[variable - 1] if variable else self.y).astype(np.intp)
        return [self.levels[variable][code] for code in codes.tolist()]

    def select(self, y: int, x: Sequence[int]) -> "DataSet":
        """Some of its variables, on the same rows."""
        chosen = [y, *x]
        if chosen == list(range(len(self.names))):
            return self
        table = np.array([self.x[j - 1] if j else self.y for j in chosen])
        return replace(
            self,
            y=table[0],
            x=table[1:],
            names=[self.names[j] for j in chosen],
            date_orders=[self.date_orders[j] for j in chosen],
            levels={i: self.levels[j] for i, j in enumerate(chosen) if j in self.levels},
        )

    @property
    def sample(self) -> Sample:
        return Sample(self.y, self.x, self.weights)

    def terms(self, *, intercept: bool = True) -> list[Term]:
        levels = {j - 1: own for j, own in self.levels.items() if j}
        return terms_of(self.x, self.x_names, levels, intercept=intercept)

    def fit(
        self,
        *,
        intercept: bool = True,
        degree: int = 1,
        robust: bool = False,
        is_part: bool = False,
    ) -> Fit:
        sample, names = self.sample, self.x_names
        if self.levels:
            if degree > 1:
                raise DataError("A polynomial takes one x column, of numbers.")
            terms = self.terms(intercept=intercept)
            sample, names = sample._replace(x=columns_of(terms, self.x)), [t.name for t in terms]
        fit = least_squares(
            sample,
            self.y_name,
            names,
            intercept=intercept,
            degree=degree,
            left_out=self.left_out,
            is_part=is_part,
        )
        return with_robust_errors(fit) if robust else fit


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
    weighing: str | None = None,
) -> DataSet:
    """Read y and the predictors, and leave out each row with a gap.

    A file passes `set_aside`, which picks out rows that are not data, and its totals are left out.
    In a range the user chose every row, so there a row of totals is an error.
    `weighing` says if the last column is weights or frequencies.
    """
    table, readings = read_columns(columns)
    levels = {j: reading.levels for j, reading in enumerate(readings) if reading.levels}
    numbers = [reading.numbers for reading in readings if not reading.levels]
    reasons = dict(set_aside(numbers)) if set_aside and not all_rows else {}
    if reasons:
        table[:, list(reasons)] = np.nan
    gaps = np.isnan(table)
    kept = np.asarray(~gaps.any(axis=0))
    complete = kept.nonzero()[0]
    closing = {} if all_rows else closing_rows.find(table, complete, levels)
    if closing and not set_aside:
        raise DataError(
            f"Row {min(closing) + first_row} of the data looks like a {closing[min(closing)]}. "
            "Leave it out of the range; or, if it is data, move it in among the other rows."
        )
    reasons |= closing
    if weighing:
        reasons |= weightless_rows(columns[-1], table[-1], are_counts=weighing == FREQUENCIES)
    if reasons or len(complete) < len(kept):
        kept[list(reasons)] = False
        reasons = _gap_reasons(columns, gaps, levels) | reasons
        table = table.compress(kept, axis=1)
    if table.shape[1] == 0:
        empty = [column.name for column, own in zip(columns, gaps, strict=True) if own.all()]
        cause = f": {empty[0]} has none at all" if empty else ""
        raise DataError(f"No row has a number for y and for every x{cause}.", CellError.DIV0)
    count = len(columns) - bool(weighing)
    return DataSet(
        table[0],
        table[1:count],
        [column.name for column in columns[:count]],
        [reading.order for reading in readings[:count]],
        kept,
        {row + first_row: reasons[row] for row in sorted(reasons)},
        levels,
        Weights(table[-1], weighing == FREQUENCIES) if weighing else None,
    )


def _gap_reasons(
    columns: Sequence[Column], gaps: NDArray[np.bool_], categorical: Container[int]
) -> dict[int, str]:
    reasons: dict[int, str] = {}
    for j, column in reversed(list(enumerate(columns))):
        rows, reason = gaps[j].nonzero()[0].tolist(), f"no value for {column.name}"
        reasons |= dict.fromkeys(rows, reason)
        if j in categorical:  # NA may be Namibia
            doubtful = (row for row in rows if as_text(column.cells[row]) == "NA")
            reasons |= dict.fromkeys(doubtful, f"{reason} (to keep NA, name it as the baseline)")
    return reasons | dict.fromkeys(np.flatnonzero(gaps.all(axis=0)).tolist(), "no values")
