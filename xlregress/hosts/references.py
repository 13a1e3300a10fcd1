"""Call a worksheet function on references that the host has cut short at the last used row."""

from collections.abc import Sequence
from typing import Any

from xlregress import com
from xlregress.errors import CellError, DataError
from xlregress.functions import REG_CHECK
from xlregress.functions.checking import explained
from xlregress.functions.registry import REGISTRY, Cell, Rows, WorksheetFunction

Packed = tuple[int, int, int, Any]  # full height, first row and column, values; 0s if no reference

_ZERO_ROWS = 3


def call(name: str, arguments: Sequence[Sequence[Packed]]) -> Cell | Rows:
    """Each argument is a list of its rectangles."""
    if name not in REGISTRY:
        raise DataError(f"{name} is not in this xlregress. Run: xlregress install", CellError.NAME)
    function = REGISTRY[name]
    try:
        cells = _cells(function, arguments)
    except DataError as failure:
        if function.call is REG_CHECK:
            return explained(failure)
        raise
    return function.call(*cells)


def example(function: WorksheetFunction) -> list[list[Packed]]:
    """Its arguments, as a host would send them."""
    return [
        [(len(a), 1, 1, com.as_rows(a)) if isinstance(a, list) else (0, 0, 0, a)]
        for a in function.example
    ]


def _cells(function: WorksheetFunction, arguments: Sequence[Sequence[Packed]]) -> list[Any]:
    pairs = list(zip(function.arguments, arguments, strict=False))
    areas = [area for argument, parts in pairs if argument.has_rows for area in parts]
    _check_for_blanks_made_zero(areas[:2])
    height = _common_height(areas)
    return [
        com.cells([_padded(area, height if argument.has_rows else 1) for area in parts])
        for argument, parts in pairs
    ]


def _check_for_blanks_made_zero(y_and_x: list[Packed]) -> None:
    """SQRT(B2:B50) is 0 wherever the range runs on past the data."""
    if len(y_and_x) < 2 or any(height for height, *_ in y_and_x):
        return
    for *_, values in y_and_x:
        rows = com.as_rows(values)
        if any(cell != 0 for row in rows[-_ZERO_ROWS:] for cell in row):
            return
        if {cell for row in rows for cell in row} <= {0, 1}:  # yes-or-no data may well end so
            return
    raise DataError(
        "y and x both end in rows of zeros, which is what a calculation makes of blank cells. "
        'Shorten the ranges, or keep the blanks, as in IF(B2:B50="","",SQRT(B2:B50)).'
    )


def _common_height(areas: list[Packed]) -> int | None:
    """How many rows to keep of references that were cut short, if they can all be cut alike.

    They must have been equally long, and must stay taller than anything is wide: else cutting
    could pair rows that do not belong together, or make columns look like rows.
    """
    shapes = [(full, *com.shape(values)) for full, _, _, values in areas]
    if len({full or rows for full, rows, _ in shapes} - {1}) > 1:
        return None
    return max((max(rows, columns + 1) for _, rows, columns in shapes), default=None)


def _padded(area: Packed, height: int | None) -> com.Area:
    full, row, column, values = area
    rows, columns = com.shape(values)
    if (missing := min(full, height or full) - rows) > 0:
        values = com.as_rows(values) + ((None,) * columns,) * missing
    return com.Area(values, row, column)
