"""What vba_shim/Bridge.bas calls, by way of xlwings. Each reply is (reason for failure, result)."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import xlwings

from xlregress import com
from xlregress.errors import CellError, DataError, XlregressError
from xlregress.hosts import references
from xlregress.hosts.excel.selection import read_selection
from xlregress.xlsx.model import Book

Reply = tuple[str, Any]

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
def evaluate(name: str, arguments: Sequence[Sequence[references.Packed]]) -> Reply:
    """A worksheet function. Error values go back as their numbers, for VBA to convert."""
    errors: list[CellError] = []

    def number(error: CellError) -> int:
        errors.append(error)
        return com.ERROR_NUMBERS[error]

    result = com.result(references.call(name, arguments), number)
    return _WHY_PART_IS_MISSING if errors else "", result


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
