"""The cells that are selected in Excel, read as a file's table would be."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from xlregress import com
from xlregress.data.dates import MARCH_1900
from xlregress.data.grid import Grid
from xlregress.data.request import Request
from xlregress.data.source import Source, read_table
from xlregress.data.tables.choice import choose
from xlregress.data.tables.table import find_table
from xlregress.errors import DataError

Rectangle = tuple[int, int, Any, Any]  # first row and column; Value2; Value


def read_selection(rectangles: Sequence[Rectangle], *, swap: bool) -> Source:
    _check_in_line(rectangles)
    table = find_table(_grid(rectangles), ())
    if len(table.numeric) != 2:
        raise DataError(
            f"Select two columns of numbers, not {len(table.numeric)}, with their headings. "
            "Hold Ctrl to select columns that are not side by side."
        )
    y, (x,) = choose(table, None, ())
    return read_table(table, [x, y] if swap else [y, x], Request(Path()))


def _check_in_line(rectangles: Sequence[Rectangle]) -> None:
    """Values are paired by the sheet's rows, so columns that start apart would be mispaired."""
    spans = defaultdict(set)
    for row, column, values, _ in rectangles:
        spans[column].add((row, com.shape(values)[0]))
    if len(set(map(frozenset, spans.values()))) > 1:
        raise DataError("The selected columns cover different rows. Select the same rows in each.")


def _grid(rectangles: Sequence[Rectangle]) -> Grid:
    """Each rectangle goes where it is on the sheet, so that messages name the right cells."""
    top, left = (min(rectangle[axis] for rectangle in rectangles) for axis in (0, 1))
    rows: list[list[Any]] = []
    for row, column, exact, dated in rectangles:
        pairs = zip(com.cells([com.Area(com.as_rows(exact))]), com.as_rows(dated), strict=True)
        for i, (values, shown) in enumerate(pairs, start=row - top):
            rows.extend([] for _ in range(i + 1 - len(rows)))
            start = column - left
            rows[i].extend([None] * (start - len(rows[i])))
            cells = map(_cell, values, shown)
            rows[i][start : start + len(values)] = cells
    return Grid(rows, top=top - 1, left=left - 1, selected=True)


def _cell(exact: Any, shown: Any) -> Any:
    # A time of day comes as a date in 1899, and VBA's calendar is a day out before March 1900.
    is_date = isinstance(shown, datetime) and exact >= MARCH_1900
    return shown.replace(tzinfo=None) if is_date else exact
