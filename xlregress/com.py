"""Cell values as COM carries them between Excel and Python."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from xlregress.data.blocks import SheetRows
from xlregress.errors import CellError, DataError
from xlregress.functions.registry import Cell, Rows

_NUMBERS = (2000, 2007, 2015, 2023, 2029, 2036, 2042, 2043, *range(2045, 2052))
ERROR_NUMBERS: dict[CellError, int] = dict(zip(CellError, _NUMBERS, strict=True))
LONGEST_TEXT = 255  # Excel turns a whole returned array into #VALUE! for one longer text

_ERRORS = {number: error for error, number in ERROR_NUMBERS.items()}
_ERROR_FACILITY = 0x800A  # the high half of the integer that stands for an error cell


def as_rows(value: Any) -> tuple[tuple[Any, ...], ...]:
    """One cell comes bare, and an array of one row comes flat."""
    if not isinstance(value, tuple | list):
        return ((value,),)
    return tuple(map(tuple, value)) if isinstance(value[0], tuple | list) else (tuple(value),)


def shape(value: Any) -> tuple[int, int]:
    if not isinstance(value, tuple):
        return 1, 1
    return (len(value), len(value[0])) if isinstance(value[0], tuple) else (1, len(value))


class Area(NamedTuple):
    """One rectangle of a reference, or a value that is not a reference and so has no place."""

    values: Any
    row: int = 0
    column: int = 0


def cells(areas: Sequence[Area]) -> Any:
    """An argument as the worksheet functions take it."""
    value = areas[0].values if len(areas) == 1 else _joined(areas)
    if not (isinstance(value, tuple | list) and value):
        return _cell(value)
    rows = value if isinstance(value[0], tuple | list) else [value]
    if int in set(map(type, chain.from_iterable(rows))):  # Excel's numbers are all floats
        rows = [list(map(_cell, row)) for row in rows]
    top = areas[0].row
    return SheetRows(rows, top) if top and all(area.row == top for area in areas) else rows


def result(value: Cell | Rows, error_as: Callable[[CellError], Any]) -> Any:
    """A function's result, with each error value in a form that COM can carry."""

    if not isinstance(value, list):
        return result([[value]], error_as)[0][0]
    return [
        [
            c[:LONGEST_TEXT] if type(c) is str else error_as(c) if type(c) is CellError else c
            for c in row
        ]
        for row in value
    ]


def _cell(value: Any) -> Any:
    is_error = type(value) is int and (value >> 16) & 0xFFFF == _ERROR_FACILITY
    return _ERRORS.get(value & 0xFFFF, CellError.VALUE) if is_error else value


def _joined(areas: Sequence[Area]) -> Sequence[Sequence[Any]]:
    """Rectangles that lie side by side, or one above another, as one."""
    blocks = [as_rows(area.values) for area in areas]
    if len({(area.row, len(block)) for area, block in zip(areas, blocks, strict=True)}) == 1:
        return tuple(tuple(chain(*row)) for row in zip(*blocks, strict=True))
    if len({(area.column, len(block[0])) for area, block in zip(areas, blocks, strict=True)}) == 1:
        return tuple(chain(*blocks))
    raise DataError(
        "The parts of a reference must cover the same rows, or the same columns.", CellError.NA
    )
