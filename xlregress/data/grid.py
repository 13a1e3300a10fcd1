"""The cells of one sheet or text file, and their addresses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from operator import itemgetter
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import is_blank
from xlregress.data.records import Records
from xlregress.errors import DataError

_BATCH = 512  # rows that are split at a time
_RANGE = re.compile(r"([A-Z]{1,3})([1-9]\d{0,6})?:([A-Z]{1,3})([1-9]\d{0,6})?")


def column_letters(index: int) -> str:
    """0 is A."""
    more, last = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + ascii_uppercase[last]


def column_index(letters: str) -> int:
    return sum((ascii_uppercase.index(c) + 1) * 26**k for k, c in enumerate(letters[::-1])) - 1


@dataclass(frozen=True)
class Grid:
    """Rows of cells, which may differ in length."""

    rows: Sequence[Sequence[Any]]
    sheet: str | None = None
    separator: str | None = None  # of a text file
    remark: str = ""  # what the user should know of how it was read
    top: int = 0  # how many rows and columns of the file lie before this grid
    left: int = 0
    cropped: bool = False
    selected: bool = False  # in Excel, where advice about options is of no use
    summaries: Sequence[tuple[int, int]] = ()  # the file's cells with a formula such as AVERAGE
    turned: bool = False  # its rows are the file's columns

    def cell(self, row: int, column: int) -> Any:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else None

    def columns(self, wanted: Iterable[int], rows: range) -> dict[int, NDArray[Any]]:
        """Several columns in one pass, since a text file's rows are split anew on each."""
        # Text takes a quarter of the memory in an array of strings.
        is_text = isinstance(self.rows, Records)
        dtype, blank = (np.dtypes.StringDType(), "") if is_text else (np.dtype(object), None)
        columns = {j: np.empty(len(rows), dtype) for j in wanted}
        remaining = iter(self.rows[rows.start : rows.stop])
        for start in range(0, len(rows) if columns else 0, _BATCH):
            batch = list(islice(remaining, _BATCH))
            shortest = min(map(len, batch))
            for j, cells in columns.items():
                cells[start : start + _BATCH] = (
                    list(map(itemgetter(j), batch))
                    if j < shortest
                    else [row[j] if j < len(row) else blank for row in batch]
                )
        return columns

    def corners(self, rows: range, columns: range) -> str:
        """As --range takes them."""
        return f"{self.address(rows[0], columns[0])}:{self.address(rows[-1], columns[-1])}"

    def address(self, row: int, column: int) -> str:
        row, column = row + self.top, column + self.left
        if self.turned:
            row, column = column, row
        return f"{column_letters(column)}{row + 1}"

    def row_number(self, row: int) -> int:
        """As the file counts it, from 1."""
        return row + self.top + 1

    def is_blank_row(self, row: int) -> bool:
        return all(map(is_blank, self.rows[row]))

    def row_name(self, number: int) -> str:
        """What the file calls the row with this number, counting from 1."""
        return f"column {column_letters(number - 1)}" if self.turned else f"row {number}"

    def transposed(self) -> "Grid":
        rows = list(zip_longest(*self.rows))
        return replace(
            self, rows=rows, top=self.left, left=self.top, turned=not self.turned, summaries=()
        )

    def crop(self, reference: str) -> "Grid":
        match = _RANGE.fullmatch(reference.upper().replace("$", "").strip())
        if not match:
            raise DataError(f'"{reference}" is not a range. Give two corners, such as A3:C9.')
        left, right = sorted(map(column_index, match.group(1, 3)))
        top, bottom = sorted((int(match[2] or 1), int(match[4] or max(1, len(self.rows)))))
        rows = self.rows[top - 1 : bottom]
        if isinstance(rows, Records):
            rows = replace(rows, left=left, right=right + 1)
        else:
            rows = [cells[left : right + 1] for cells in rows]
        return replace(self, rows=rows, top=top - 1, left=left, cropped=True)
