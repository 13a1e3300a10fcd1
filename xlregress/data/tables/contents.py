"""The cells of a table's chosen columns, less what is plainly not data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import Cells, quoted
from xlregress.data.date_columns import may_be_disguised
from xlregress.data.numerals import Mark
from xlregress.data.reading import may_have_lost_digits
from xlregress.data.records import Records
from xlregress.data.request import Request
from xlregress.data.tables.body import Body
from xlregress.data.tables.gap_codes import rows_with_codes
from xlregress.data.tables.headings import count_numbers
from xlregress.data.tables.labels import plainly
from xlregress.data.tables.marks import decimal_marks
from xlregress.data.tables.summary_rows import (
    label_columns,
    labelled_rows,
    labels_in_place,
    nameless_rows,
)
from xlregress.data.tables.table import SAMPLE_ROWS, Table
from xlregress.data.tables.widths import check_widths, heading_width


class Contents(NamedTuple):
    """Rows are counted from the table's first."""

    cells: list[Cells]  # for each chosen column
    labels: dict[int, str]  # rows that may be totals or the like, and their labels
    others: dict[int, str]  # rows that are not data, and what they are


def contents_of(table: Table, chosen: list[int], request: Request) -> Contents:
    beside = label_columns(table, chosen)
    if not request.missing and (quick := _quickly(table, chosen, beside, request)):
        return quick
    columns = table.grid.columns([*chosen, *beside], table.rows)
    for j in chosen if request.missing else ():
        columns[j][rows_with_codes(columns[j], request.missing)] = ""
    body = Body(table, {j: columns[j] for j in chosen}, all_rows=request.all_rows)
    length, others = body.ending()
    check_widths(table, table.rows[:length], chosen)
    own = [columns[j][:length] for j in chosen]
    word_rows = np.flatnonzero(body.has_words[:length]).tolist()
    for cells in own:
        for row, label in labels_in_place(cells, word_rows).items():
            others[row] = f"row labelled {quoted(label)}"
    for cells in own:
        cells[[row for row in others if row < length]] = ""
    labels = _labels(table, {j: columns[j][:length] for j in beside})
    return Contents(
        [*own], {row: label for row, label in labels.items() if row not in others}, others
    )


def words_of(table: Table, column: int, others: Mapping[int, str], codes: Sequence[str]) -> Cells:
    """A column of categories, which has no say in where the table ends."""
    cells = table.grid.columns([column], table.rows)[column]
    cells[[row for row in others if row < len(cells)]] = ""
    cells[rows_with_codes(cells, codes) if codes else []] = ""
    return cells


def _quickly(
    table: Table, chosen: list[int], beside: list[int], request: Request
) -> Contents | None:
    """For a text file with nothing unusual but notes at its foot."""
    length, notes = _closing_notes(table, chosen, request)
    table = replace(table, rows=table.rows[:length])
    if not (plain := _plain_numbers(table, chosen, beside, request.decimal)):
        return None
    labels = _labels(table, {j: plain[j] for j in beside})
    has_results = "result" in map(plainly, set(labels.values()))
    return None if has_results else Contents([plain[j] for j in chosen], labels, notes)


def _closing_notes(table: Table, chosen: list[int], request: Request) -> tuple[int, dict[int, str]]:
    """How many rows come before them, and what each is."""
    length = len(table.rows)
    ends = range(length - 1, max(-1, length - SAMPLE_ROWS), -1)
    last = next((i for i in ends if count_numbers(table.grid.rows[table.rows[i]])), length - 1)
    if last == length - 1:
        return length, {}
    foot = replace(table, rows=table.rows[last:])
    _, notes = Body(foot, table.grid.columns(chosen, foot.rows), all_rows=request.all_rows).ending()
    if not all(i in notes or table.grid.is_blank_row(row) for i, row in enumerate(foot.rows) if i):
        return length, {}
    return last + 1, {last + i: reason for i, reason in notes.items() if i}


def _labels(table: Table, beside: Mapping[int, NDArray[Any]]) -> dict[int, str]:
    names = [cells for j, cells in beside.items() if j not in table.numeric]
    return (nameless_rows(names[0]) if names else {}) | labelled_rows(beside.values())


def _plain_numbers(
    table: Table, chosen: list[int], beside: list[int], decimal: Mark | None
) -> Mapping[int, NDArray[Any]] | None:
    """The columns of a text file that has nothing but plain numbers and gaps in the chosen ones."""
    rows = table.grid.rows[table.rows.start : table.rows.stop]
    if not (isinstance(rows, Records) and rows):
        return None
    marks = (decimal,) if decimal else decimal_marks(table, chosen)
    is_comma = Mark.POINT not in marks
    is_even = heading_width(table) in (None, len(rows[0]))
    if not marks or not is_even or (is_comma and rows.separator == ","):
        return None
    if any(is_disguised(table, j) for j in chosen):
        return None
    types = dict.fromkeys(beside, object) | dict.fromkeys(chosen, float)
    columns = rows.load(types, decimal_comma=is_comma)
    if not columns or any(may_have_lost_digits(columns[j]) for j in chosen):
        return None
    # A row with no numbers may be a title, which needs a closer look.
    return None if np.all([np.isnan(columns[j]) for j in chosen], axis=0).any() else columns


def is_disguised(table: Table, column: int) -> bool:
    cells = (table.grid.cell(row, column) for row in table.rows[:5])
    return any(may_be_disguised(table.names[column], cell) for cell in cells)
