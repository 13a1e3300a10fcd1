"""One argument as columns of cells, from a range, a list, an array or a data frame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.cells import Cells, as_text, is_blank
from xlregress.errors import CellError, DataError
from xlregress.stats import MAX_TERMS

_STRIDE = 256  # empty rows are trimmed this many at a time


class SheetRows(list[Any]):
    """Rows that know where they start, so that a message can give the sheet's own row number."""

    def __init__(self, rows: Iterable[Any], first_row: int) -> None:
        super().__init__(rows)
        self.first_row = first_row


class Block(NamedTuple):
    """One argument, as columns."""

    columns: list[Cells]
    names: list[str] | None = None
    flat: bool = False  # a plain list, which runs neither down nor across
    first_row: int = 1
    categories: Mapping[int, list[str]] = {}  # for the columns that pandas holds as categories

    @property
    def height(self) -> int:
        return len(self.columns[0])

    def transposed(self) -> "Block":
        return Block(list(zip(*self.columns, strict=True)))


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


def as_block(value: Any, argument: str) -> Block:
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
        block = Block([[value]])
    if not block.columns or not block.height:
        raise DataError(f"{argument} is empty.", CellError.DIV0)
    return block


def _from_rows(rows: Sequence[Any], argument: str) -> Block:
    if not rows or not (isinstance(rows[0], list | tuple) or np.ndim(rows[0]) > 0):
        return Block([rows], flat=True)
    if not isinstance(rows[0], list | tuple):
        rows = [list(row) for row in rows]
    try:
        columns = _columns_of(rows)
    except (TypeError, ValueError):
        raise DataError(
            f"The rows of {argument} are not all the same length.", CellError.NA
        ) from None
    return Block(columns, first_row=rows.first_row if isinstance(rows, SheetRows) else 1)


def _columns_of(rows: Sequence[Any]) -> list[Cells]:
    """Most of a large formula's time goes here, so it makes as few passes as it can."""
    if (width := len(rows[0])) == 1:
        return [[cell for (cell,) in rows]]
    if list(map(len, rows)).count(width) < len(rows):
        raise ValueError
    cells: list[Any] = reduce(iadd, rows, [])
    return [cells[j::width] for j in range(width)]


def _from_named_columns(frame: Any, argument: str) -> Block:
    named = [(as_text(name), as_block(column, argument)) for name, column in frame.items()]
    if len({block.height for _, block in named}) > 1:
        raise DataError(f"The columns of {argument} are not all the same length.", CellError.NA)
    kinds = {j: block.categories[0] for j, (_, block) in enumerate(named) if block.categories}
    columns = [block.columns[0] for _, block in named]
    return Block(columns, [name for name, _ in named], categories=kinds)


def _from_array(value: Any, argument: str) -> Block:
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
    kinds = {0: _categories(value)} if _is_categorical(value) else {}
    return Block(columns, [name] if name else None, array.ndim < 2, categories=kinds)


def _is_categorical(value: Any) -> bool:
    return hasattr(getattr(value, "dtype", None), "categories")


def _categories(value: Any) -> list[str]:
    present = set(value.dropna())
    return [as_text(each) for each in value.dtype.categories if each in present]


def extent(columns: list[Cells]) -> tuple[int, int]:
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
