"""The cells of a table's chosen columns, less what is plainly not data."""

from collections.abc import Mapping
from typing import NamedTuple

from xlregress.data.cells import Cells, quoted
from xlregress.data.date_columns import may_be_disguised, undisguised
from xlregress.data.numerals import Mark, read_numeral
from xlregress.data.reading import may_have_lost_digits
from xlregress.data.records import Records
from xlregress.data.tables.body import Body
from xlregress.data.tables.summary_rows import label_columns, labelled_rows
from xlregress.data.tables.table import SAMPLE_ROWS, Table
from xlregress.data.tables.widths import check_widths, heading_width


class Contents(NamedTuple):
    """Rows are counted from the table's first."""

    cells: list[Cells]  # for each chosen column
    labels: dict[int, str]  # rows that may be totals or the like, and their labels
    others: dict[int, str]  # rows that are not data, and what they are


def contents_of(
    table: Table, chosen: list[int], marks: tuple[Mark, ...], *, all_rows: bool
) -> Contents:
    beside = label_columns(table, chosen)
    if plain := _plain_numbers(table, chosen, beside, marks):
        labels = labelled_rows({j: plain[j] for j in beside}, {})
        return Contents([plain[j] for j in chosen], labels, {})
    columns = table.grid.columns([*chosen, *beside], table.rows)
    length, others = Body(table, {j: columns[j] for j in chosen}, all_rows=all_rows).ending()
    check_widths(table, table.rows[:length])
    for cells in columns.values():
        del cells[length:]
    labels = labelled_rows({j: columns[j] for j in beside}, {j: columns[j] for j in chosen})
    for row, label in labels.items():
        if any(columns[j][row] == label for j in chosen):  # in a column of numbers, it is no typo
            others[row] = f"row labelled {quoted(label)}"
    for j in chosen:
        for row in (row for row in others if row < length):
            columns[j][row] = ""
    own = [undisguised(columns[j]) if _is_disguised(table, j) else columns[j] for j in chosen]
    return Contents(own, {row: label for row, label in labels.items() if row not in others}, others)


def _plain_numbers(
    table: Table, chosen: list[int], beside: list[int], marks: tuple[Mark, ...]
) -> Mapping[int, Cells] | None:
    """The columns of a text file that has nothing but plain numbers in the chosen ones."""
    rows = table.grid.rows[table.rows.start : table.rows.stop]
    if not (isinstance(rows, Records) and rows and marks):
        return None
    is_comma = Mark.POINT not in marks
    is_even = heading_width(table) in (None, len(rows[0]))
    if not is_even or (is_comma and rows.separator == ","):
        return None
    if any(_is_disguised(table, j) for j in chosen):
        return None
    types = dict.fromkeys(beside, object) | dict.fromkeys(chosen, float)
    columns = rows.load(types, decimal_comma=is_comma)
    return None if columns and any(may_have_lost_digits(columns[j]) for j in chosen) else columns


def _is_disguised(table: Table, column: int) -> bool:
    cells = (table.grid.cell(row, column) for row in table.rows[:5])
    return any(may_be_disguised(table.names[column], cell) for cell in cells)


def decimal_marks(table: Table, chosen: list[int]) -> tuple[Mark, ...]:
    """The decimal mark that the table as a whole uses, as far as it shows."""
    if marks := _proven_marks(table, chosen):
        return marks if len(marks) == 1 else ()
    if table.grid.separator == ",":
        return (Mark.POINT,)
    # Other columns may hold times such as 8.30, so only their commas count.
    if Mark.COMMA in _proven_marks(table, table.numeric):
        return (Mark.COMMA,) if table.grid.separator == ";" else ()
    # Semicolons separate values where the comma is the decimal mark, and 1.234 may be 1234.
    return () if table.grid.separator == ";" else tuple(Mark)


def _proven_marks(table: Table, columns: list[int]) -> tuple[Mark, ...]:
    sample = table.grid.columns(columns, table.rows[:SAMPLE_ROWS]).values()
    texts = {cell for cells in sample for cell in cells if isinstance(cell, str)}
    proven = {numeral.proves for numeral in map(read_numeral, texts) if numeral}
    return tuple(mark for mark in Mark if mark in proven)
