"""Places to predict at, with a value for each predictor, read by the rules for data."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from xlregress.data.blocks import Block, as_block, extent
from xlregress.data.categories import listing
from xlregress.data.cells import Kind, as_text, kind, listed, quoted
from xlregress.data.column import Advice, Column
from xlregress.data.dataset import DataSet
from xlregress.data.dates import Order
from xlregress.data.reading import option_column, read_column
from xlregress.errors import CellError, DataError
from xlregress.stats.arrays import Floats

_ADVICE = Advice(typo="Correct it, or clear it.")


def from_options(
    data: DataSet, option: str, points: Sequence[Any], *, decimal_commas: bool = False
) -> list[list[float]]:
    """With several predictors, each point is a list or text such as 3;5.

    `decimal_commas` is whether the data were written with them.
    """
    read = []
    for point in points:
        cells = [point]
        if len(data.x) == 1 and not (data.levels or data.holds_dates(1) or decimal_commas):
            _check_is_one_number(option, point)
        if isinstance(point, str) and len(data.x) > 1:
            cells = point.split(";" if ";" in point else ",")
        elif isinstance(point, Iterable) and not isinstance(point, str):
            cells = list(point)
        if len(cells) != len(data.x):
            example = ";".join(
                data.label(j, data.x[j - 1, 0]) for j in range(1, len(data.names))[:9]
            )
            raise DataError(f'{option} needs a value for each x, in order, such as "{example}".')
        columns = [option_column(option, cell) for cell in cells]
        read.append([float(_values(data, j, c)[0]) for j, c in enumerate(columns, start=1)])
        for column in (c for c, value in zip(columns, read[-1], strict=True) if math.isnan(value)):
            raise column.refusal(0, "which is not a number.")
    return read


def _check_is_one_number(option: str, point: Any) -> None:
    if isinstance(point, str) and "," in point:
        raise DataError(
            f"{option} holds {quoted(point)}, which could be one number or several. Write each "
            "with no comma, such as 1200.5, and give each one separately."
        )


def from_range(data: DataSet, new_x: Any, *, across: bool) -> Floats:
    """A row for each predictor, with NaN for a gap. Any headings say which is which."""
    block = _oriented(as_block(new_x, "new_x"), len(data.x), across)
    start, stop = extent(block.columns)
    if start == stop:
        raise DataError("new_x is empty.", CellError.NA)
    names, first = block.names, [as_text(cells[start]) for cells in block.columns]
    if not names and _in_order(data, first):
        names, start = first, start + 1
    order = _in_order(data, names) if names else None
    if names and not order and len(names) > 1:
        raise DataError(f"new_x must have the columns {', '.join(data.x_names)}.", CellError.NA)
    where = partial(_where, block.first_row + start)
    columns = (
        Column("new_x", block.columns[j][start:stop], where, _ADVICE)
        for j in order or range(len(data.x))
    )
    return np.array([_values(data, j, column) for j, column in enumerate(columns, start=1)])


def _oriented(block: Block, count: int, across: bool) -> Block:
    fits, fits_turned = len(block.columns) == count, block.height == count and not block.names
    if not (fits or fits_turned):
        raise DataError(
            f"new_x needs a column for each x, in order, and x has {count}.", CellError.NA
        )
    return block.transposed() if fits_turned and (across or not fits) else block


def _in_order(data: DataSet, names: Sequence[str]) -> list[int] | None:
    given, wanted = ([name.casefold() for name in each] for each in (names, data.x_names))
    if given == wanted:
        return list(range(len(given)))
    is_shuffle = sorted(given) == sorted(set(wanted))
    return list(map(given.index, wanted)) if is_shuffle else None


def _where(first_row: int, index: int) -> str:
    return f"Row {first_row + index} of new_x"


def _values(data: DataSet, variable: int, column: Column) -> Floats:
    """They must be dates if and only if their predictor is."""
    if variable in data.levels:
        return _codes(data, variable, column)
    order = data.date_orders[variable]
    # Dates such as 2024-01-31 say nothing of how the user means 03/01/2024.
    column.order = None if order is Order.YEAR_FIRST else order
    values, as_dates, _ = read_column(column)
    if order and not as_dates:
        strays = np.flatnonzero(values <= data.x[variable - 1].min() / 2)
    else:
        strays = np.flatnonzero(~np.isnan(values) & bool(as_dates and not order))
    for row in strays[:1].tolist():
        wanted = "a date, such as 2024-01-31" if order else "a number"
        raise DataError(
            f"{column.where(row)} must be {wanted}, as {data.names[variable]} is, "
            f"not {quoted(column.cells[row])}."
        )
    return values


def _codes(data: DataSet, variable: int, column: Column) -> Floats:
    seen = data.present(variable)
    codes = {level.casefold(): float(data.levels[variable].index(level)) for level in seen}
    labels = list(map(as_text, listed(column.cells)))
    found = {label: codes.get(label.casefold(), math.nan) for label in dict.fromkeys(labels)}
    for label in (label for label, code in found.items() if math.isnan(code)):
        row = labels.index(label)
        if kind(label) is Kind.ERROR:
            raise column.error_at(row)
        if kind(label) is not Kind.GAP:
            why = f"which no row of the fit has. {listing(seen)}"
            raise column.refusal(row, why, CellError.NA)
    return np.array(list(map(found.__getitem__, labels)))
