"""What vba_shim/Bridge.bas calls, by way of xlwings. Each reply is (reason for failure, result)."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import xlwings

from xlregress import com
from xlregress.errors import CellError, DataError, XlregressError
from xlregress.functions.checking import call_with
from xlregress.functions.registry import REGISTRY, WorksheetFunction
from xlregress.hosts.excel.selection import read_selection
from xlregress.xlsx.model import Book

Reply = tuple[str, Any]
Packed = tuple[int, int, int, Any]  # full height, first row and column, values; 0s if no reference

_ZERO_ROWS = 3
_WHY_PART_IS_MISSING = (
    "An error inside the table marks a statistic that does not exist for these data, as when "
    "y is the same in every row, or there are too few rows. REG_CHECK may say more."
)

_temporary_folders = ExitStack()


def _exposed(function: Callable[..., Reply]) -> Callable[..., list[Any]]:
    def call(*arguments: Any) -> list[Any]:  # of a tuple, pywin32 would return only the first item
        try:
            return list(function(*arguments))
        except XlregressError as failure:
            error = failure.error if isinstance(failure, DataError) else CellError.VALUE
            return [failure.reason, com.ERROR_NUMBERS[error]]

    call.__annotations__ = {}  # xlwings would take them for converters
    xlwings.arg("*arguments", "raw")(call)
    xlwings.ret("raw")(call)
    return call


@_exposed
def evaluate(name: str, arguments: Sequence[Sequence[Packed]]) -> Reply:
    """A worksheet function. Error values go back as their numbers, for VBA to convert."""
    if name not in REGISTRY:
        raise DataError(f"{name} is not in this xlregress. Run: xlregress install", CellError.NAME)
    errors: list[CellError] = []

    def number(error: CellError) -> int:
        errors.append(error)
        return com.ERROR_NUMBERS[error]

    function = REGISTRY[name]
    result = com.result(call_with(function, lambda: _cells(function, arguments)), number)
    return _WHY_PART_IS_MISSING if errors else "", result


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
    """How many rows to keep of references that VBA cut short, if they can all be cut alike.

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


@_exposed
def confirm_choice(selection: Any) -> Reply:
    source = read_selection(selection, swap=False)
    data, grid, rows = source.data, source.table.grid, source.table.rows
    first, last = (grid.row_name(grid.row_number(rows[end])) for end in (0, -1))
    return "", (
        f"Predict {data.y_name} (y) from {data.x_names[0]} (x)?\n"
        f"There are {len(data.y):,} pairs, from {first} to {last}.\n\n"
        "Choose No to have y and x the other way round. For other rows, cancel and select them."
    )


@_exposed
def write_report(selection: Any, sheet_name: str, swap: bool) -> Reply:
    from xlregress.report.options import Options
    from xlregress.report.workbook import build_report

    source = read_selection(selection, swap=swap)
    label_name, labels = source.row_labels() or ("", None)
    options = Options(f'Data from the sheet "{sheet_name}".', labels, label_name)
    return "", _saved(build_report(source.data, source.data.fit(), options), "Worked report")


@_exposed
def write_self_test(_: None) -> Reply:
    from xlregress.hosts.excel.self_test import self_test

    return "", _saved(self_test(), "xlregress self-test")


@_exposed
def discard(_: None) -> Reply:
    """Delete the files above, once Excel has copied them into new workbooks."""
    _temporary_folders.close()
    return "", ""


def _saved(book: Book, name: str) -> str:
    from xlregress.xlsx.output import save

    folder = tempfile.TemporaryDirectory(prefix="xlregress-", ignore_cleanup_errors=True)
    path = Path(_temporary_folders.enter_context(folder), f"{name}.xlsx")
    save(book, path, name)
    return str(path)
