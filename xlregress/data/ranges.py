"""Data from what a worksheet range holds, or from Python lists, arrays and data frames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.cells import Cells, as_text, is_blank
from xlregress.data.column import Advice, Column
from xlregress.data.dataset import DataSet, clean, is_heading
from xlregress.errors import CellError, DataError
from xlregress.stats import MAX_TERMS

_ADVICE = Advice(typo="Correct it or clear it. Headings count only if y and every x have one.")
_STRIDE = 256  # empty rows are trimmed this many at a time


class SheetRows(list[Any]):
    """Rows that know where they start, so that a message can give the sheet's own row number."""

    def __init__(self, rows: Iterable[Any], first_row: int) -> None:
        super().__init__(rows)
        self.first_row = first_row


class _Block(NamedTuple):
    """One argument, as columns."""

    columns: list[Cells]
    names: list[str] | None = None
    flat: bool = False  # a plain list, which runs neither down nor across
    first_row: int = 1

    @property
    def height(self) -> int:
        return len(self.columns[0])


def from_ranges(y: Any, x: Any) -> DataSet:
    """Each argument is rows of cells, a single cell, or anything array-like."""
    check_same_index(y, x)
    ys, xs = _orient(_block(y, "y"), _block(x, "x"))
    cells = ys.columns + xs.columns
    count = len(xs.columns)
    names = (ys.names or ["y"]) + (
        xs.names or (["x"] if count == 1 else [f"x{j + 1}" for j in range(count)])
    )
    start, stop = _extent(cells)
    if start < stop and not (ys.names or xs.names) and _has_heading(cells, start):
        names = [as_text(column[start]) for column in cells]
        start += 1
    if stop - start < len(cells[0]):
        cells = [column[start:stop] for column in cells]
    tops = [ys.first_row + start] + [xs.first_row + start] * count
    columns = [
        Column(name, column, partial(_where, name, top), _ADVICE)
        for name, column, top in zip(names, cells, tops, strict=True)
    ]
    return clean(columns, first_row=tops[0])


def _has_heading(columns: list[Cells], start: int) -> bool:
    first = [cells[start] for cells in columns]
    below = (cells[min(start + 1, len(cells) - 1)] for cells in columns)
    return isinstance(first[0], str) and is_heading(first, list(below))


def _where(name: str, first_row: int, index: int) -> str:
    return f"Row {first_row + index} of {name}"


def check_same_index(*arguments: Any) -> None:
    """pandas objects, alone or in a dictionary or list, are paired by position."""
    indexes = []
    for argument in arguments:
        parts = list(argument.values()) if isinstance(argument, dict) else argument
        is_columns = isinstance(parts, list | tuple) and len(parts) <= MAX_TERMS
        for part in parts if is_columns and parts and hasattr(parts[-1], "ndim") else [argument]:
            indexes += [part.index] if hasattr(getattr(part, "index", None), "equals") else []
    if not all(index.equals(indexes[0]) for index in indexes[1:]):
        raise DataError(
            "The pandas objects have different indexes, so their rows may not belong together. "
            "Align them first, or pass .to_numpy() to pair them by position.",
            CellError.NA,
        )


def _block(value: Any, argument: str) -> _Block:
    if isinstance(value, list | tuple):
        block = _from_rows(value, argument)
    elif isinstance(value, Mapping) or (hasattr(value, "items") and hasattr(value, "columns")):
        block = _from_named_columns(value, argument)
    elif hasattr(value, "__array__"):
        block = _from_array(value, argument)
    elif isinstance(value, Sequence | Iterator) and not isinstance(value, str | bytes):
        block = _from_rows(list(value), argument)
    elif isinstance(value, Iterable) and not isinstance(value, str):
        raise DataError(f"{argument} must be a list or an array, not a {type(value).__name__}.")
    else:
        block = _Block([[value]])
    if not block.columns or not block.height:
        raise DataError(f"{argument} is empty.", CellError.DIV0)
    return block


def _from_rows(rows: Sequence[Any], argument: str) -> _Block:
    if not rows or not (isinstance(rows[0], list | tuple) or np.ndim(rows[0]) > 0):
        return _Block([rows], flat=True)
    if not isinstance(rows[0], list | tuple):
        rows = [list(row) for row in rows]
    if not set(map(type, rows)) <= {type(rows[0]), list, tuple} or len(set(map(len, rows))) > 1:
        raise DataError(f"The rows of {argument} are not all the same length.", CellError.NA)
    cells: list[Any] = reduce(iadd, rows, [])
    columns: list[Cells] = [cells[j :: len(rows[0])] for j in range(len(rows[0]))]
    return _Block(columns, first_row=rows.first_row if isinstance(rows, SheetRows) else 1)


def _from_named_columns(frame: Any, argument: str) -> _Block:
    named = [(as_text(name), _block(column, argument).columns[0]) for name, column in frame.items()]
    if len({len(column) for _, column in named}) > 1:
        raise DataError(f"The columns of {argument} are not all the same length.", CellError.NA)
    return _Block([column for _, column in named], [name for name, _ in named])


def _from_array(value: Any, argument: str) -> _Block:
    array = np.asarray(value)
    if hasattr(value, "filled"):  # a masked array, whose masked values are gaps
        array = np.where(np.ma.getmaskarray(value), None, array.astype(object))  # type: ignore[call-overload]
    if array.dtype.kind in "mM":
        array = array.astype(f"{array.dtype.kind}8[us]").astype(object)
    if array.ndim > 2:
        raise DataError(f"{argument} has {array.ndim} dimensions, and can have at most 2.")
    columns = list(array.T) if array.ndim == 2 else [array.ravel()]
    if array.dtype.kind not in "fiub":
        columns = [column.tolist() for column in columns]
    name = as_text(getattr(value, "name", None))
    return _Block(columns, [name] if name else None, flat=array.ndim < 2)


def _orient(y: _Block, x: _Block) -> tuple[_Block, _Block]:
    """Turn variables that lie in rows into columns. y's shape tells which way they lie."""
    across = len(y.columns) > 1
    if across and y.height != 1:
        raise DataError(
            f"y must be one column or one row, but it is {y.height} rows by {len(y.columns)} "
            "columns. y comes first, then x."
        )
    y = _transposed(y) if across else y
    n = y.height
    may_turn = len(x.columns) == n and not x.names
    if may_turn and (across or (x.height != n and (x.height == 1 or y.flat))):
        x = _transposed(x)
    if x.height != n or (across and not may_turn and len(x.columns) > 1):
        length = len(x.columns) if (across and len(x.columns) > 1) or x.height == 1 else x.height
        raise DataError(
            f"y has {n:,} cells and x has {length:,}. They must be the same length.", CellError.NA
        )
    return y, x


def _transposed(block: _Block) -> _Block:
    return _Block(list(zip(*block.columns, strict=True)))


def _extent(columns: list[Cells]) -> tuple[int, int]:
    """Where the data start and stop, as a whole-column reference is mostly blank rows."""
    start, stop = 0, len(columns[0])

    def is_blank_row(row: int) -> bool:
        return all(is_blank(column[row]) for column in columns)

    while stop and is_blank_row(stop - 1):
        stride = [list(column[max(0, stop - _STRIDE) : stop]) for column in columns]
        stop -= _STRIDE if all(cells.count(None) == _STRIDE for cells in stride) else 1
    while start < stop and is_blank_row(start):
        start += 1
    return start, stop
