"""Where a table starts in a grid, what its columns are called, and which hold numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from xlregress.data.cells import Cells, Kind, as_text, is_blank, kind
from xlregress.data.dates import is_date
from xlregress.data.grid import Grid, column_letters
from xlregress.data.tables.headings import Headings, count_numbers, is_names, normal

SAMPLE_ROWS = 200
_SEARCHED_ROWS = 10_000  # for the start of the table
_MOST_DETAILS = 60  # rows of export details above a table
_MOST_SERIES = 300  # variables that lie in rows


@dataclass(frozen=True)
class Table:
    grid: Grid
    names: list[str]  # one for each column; "" where there is none
    other_names: list[set[str]]  # from the other rows of its heading, in normal form
    heading: range  # of the grid's rows
    rows: range  # from its first row of data to the grid's last
    numeric: list[int]
    filled: list[int]  # the columns that hold anything
    above: dict[int, str]  # rows before the data that might be taken for data, and what they are
    is_named: bool  # whether the user's names led to it

    def columns_with(self, chosen: Sequence[int]) -> range:
        """The chosen columns and their neighbours, short of any table beside them."""
        start, stop = min(chosen), max(chosen) + 1
        while start - 1 in self.filled:
            start -= 1
        while stop in self.filled:
            stop += 1
        return range(start if any(j < start for j in self.numeric) else self.filled[0], stop)

    def corners(self, chosen: Sequence[int], length: int) -> str:
        """Of its heading and its first rows, as --range takes them."""
        rows = range(self.heading.start, self.rows.start + max(1, length))
        return self.grid.corners(rows, self.columns_with(chosen))

    def name(self, column: int) -> str:
        place = column + self.grid.left
        return self.names[column] or (
            f"Row {place + 1}" if self.grid.turned else f"Column {column_letters(place)}"
        )


def find_table(grid: Grid, wanted: Sequence[str]) -> Table:
    """`wanted` is the columns that the user asked for, whose names point to the heading."""
    name_row = _row_naming(grid, wanted)
    if name_row is None and _lies_across(grid, wanted):
        grid = grid.transposed()
        name_row = _row_naming(grid, wanted)
    is_named = name_row is not None
    first = _after_details(grid) if name_row is None else _first_numbers(grid, name_row + 1)
    sample = _sample(grid, first)
    heading_rows = grid.rows[max(0, first - _MOST_DETAILS) : sample.stop]
    columns = grid.columns(range(max(map(len, heading_rows), default=0)), sample)
    numeric = _numeric(columns)
    filled = [j for j, cells in columns.items() if not all(map(is_blank, cells))]

    headings = Headings(grid, numeric, [j for j in filled if j not in numeric])
    name_row = headings.name_row(first) if name_row is None else name_row
    if name_row is None:
        start = top = _start_without_heading(grid, first, numeric)
    else:
        subheadings = list(
            takewhile(headings.is_subheading, range(name_row + 1, min(first + 1, len(grid.rows))))
        )
        start, top = name_row + 1 + len(subheadings), name_row
    names, other_names = headings.names(range(top, start), len(columns))
    numeric = _less_index(numeric, names, columns) if top < start else numeric
    above = {i: "above the table" for i in range(top) if count_numbers(grid.rows[i]) >= 2}
    above |= dict.fromkeys(range(top + 1, start), "second row of headings")
    rows = range(start, _end(grid))
    return Table(
        grid, names, other_names, range(top, start), rows, numeric, filled or [0], above, is_named
    )


def _start_without_heading(grid: Grid, first: int, numeric: Sequence[int]) -> int:
    """Rows with a gap may come first. So may details such as "Points, 40", which are not data."""
    rows = [[grid.cell(i, j) for j in numeric] for i in range(first)]
    start = next((i for i, cells in enumerate(rows) if count_numbers(cells)), first)
    worded = [i for i, cells in enumerate(rows) if Kind.WORDS in map(kind, cells)]
    is_details = worded and (len(worded) > 1 or grid.is_blank_row(first - 1))
    return max(start, worded[-1] + 1) if is_details else start


def _first_numbers(grid: Grid, top: int) -> int:
    """The first row with two numbers; or else with two cells such as 55 kg, to be reported; or else
    with a number and a category.
    """
    for count in (_count_values, lambda cells: sum(map(_starts_with_digit, cells)), _count_mixed):
        for row, cells in enumerate(grid.rows[top : top + _SEARCHED_ROWS], start=top):
            if count(cells) >= 2:
                return row
    return top


def _after_details(grid: Grid) -> int:
    """The first numbers, unless they are details such as "Run, 3, 2024-01-05" over a heading."""
    first = _first_numbers(grid, 0)
    has_heading = first > 0 and sum(not is_blank(cell) for cell in grid.rows[first - 1]) >= 2
    details: list[tuple[int, ...]] = []
    for row in range(first, min(first + _MOST_DETAILS, len(grid.rows) - 1)):
        cells = [cell for cell in grid.rows[row] if not is_blank(cell)]
        if count_numbers(cells) >= 2:
            if kind(cells[0]) is not Kind.WORDS:
                break
            details.append(_pattern(grid.rows[row]))
        elif is_names(cells):
            start = _first_numbers(grid, row + 1)
            below = [_pattern(own) for own in grid.rows[start : start + 3]]
            # Rows under a heading, and alike, are a table of their own.
            is_table = has_heading and (
                len(details) > len(set(details)) or set(details) & set(below)
            )
            if not is_table and sum(len(pattern) >= 2 for pattern in below) >= 2:
                return start
    return first


def _pattern(cells: Sequence[Any]) -> tuple[int, ...]:
    return tuple(j for j, cell in enumerate(cells) if kind(cell) is Kind.NUMBER)


def _sample(grid: Grid, first: int) -> range:
    """The first rows of data, short of any notes or other table."""
    rows = range(first, min(first + SAMPLE_ROWS, len(grid.rows)))
    apart = (row for row in rows[1:] if grid.is_blank_row(row - 1) and not grid.is_blank_row(row))
    return range(
        first, next((row for row in apart if not count_numbers(grid.rows[row])), rows.stop)
    )


def _count_values(cells: Sequence[Any]) -> int:
    return sum(kind(cell) in (Kind.NUMBER, Kind.ERROR) for cell in cells)


def _count_mixed(cells: Sequence[Any]) -> int:
    return len({Kind.NUMBER, Kind.WORDS}.intersection(map(kind, cells)))


def _starts_with_digit(cell: Any) -> bool:
    return as_text(cell)[:1].isdecimal()


def _row_naming(grid: Grid, wanted: Sequence[str]) -> int | None:
    """The first row that has every wanted name; or a later one, if no numbers come between."""
    names = set(map(normal, wanted))
    if not names or all(len(name) == 1 and name not in "xy" for name in names):
        return None  # such names are column letters, or stand in a heading that is found anyway
    found = None
    for row, cells in enumerate(islice(grid.rows, _SEARCHED_ROWS)):
        if found is not None and count_numbers(cells) >= 2:
            break
        if names <= set(map(normal, cells)):
            found = row
    return found


def _lies_across(grid: Grid, wanted: Sequence[str]) -> bool:
    """Whether each variable is a row, with any name at the left."""
    if len(grid.rows) > _MOST_SERIES:
        return False
    rows = [[cell for cell in row if not is_blank(cell)] for row in grid.rows]
    numbered = [row for row in rows if count_numbers(row) > 2]
    series = [row for row in numbered if kind(row[0]) is Kind.WORDS]
    names, asked = {normal(row[0]) for row in series}, set(map(normal, wanted))
    if asked and asked <= names:
        return True
    # Otherwise only if, read downwards, there would be more variables than rows.
    is_wide = len(numbered) >= 2 and all(count_numbers(row) > len(numbered) for row in numbered)
    if not is_wide or any(len(name) == 1 and name not in "xy" for name in asked):
        return False
    if not any(map(is_names, (row for row in rows if len(row) > 2))):
        return len(names) == len(numbered) or len(numbered) == 2
    return bool(asked & names) if asked else len(names) == 2 and len(series[0]) > 5


def _numeric(columns: Mapping[int, Cells]) -> list[int]:
    numeric = [j for j, cells in columns.items() if _is_numeric(cells)]
    # The likes of Jan 2024 are labels, if there are two other columns to fit.
    firsts = {j: as_text(columns[j][0]) for j in numeric}
    others = [j for j, first in firsts.items() if not (first[:1].isalpha() and is_date(first))]
    return others if len(others) >= 2 else numeric


def _less_index(
    numeric: list[int], names: Sequence[str], columns: Mapping[int, Cells]
) -> list[int]:
    """pandas and R number the rows, in a first column with no heading."""
    if len(numeric) < 3 or names[numeric[0]]:
        return numeric
    start = list(map(as_text, columns[numeric[0]][:3]))
    return numeric[1:] if start in (list("012"), list("123")) else numeric


def _is_numeric(cells: Cells) -> bool:
    """By majority, so that a typo is reported and does not turn its column into labels."""
    kinds = Counter(Kind.NUMBER if _starts_with_digit(cell) else kind(cell) for cell in cells)
    numbers = kinds[Kind.NUMBER] + kinds[Kind.ERROR]
    return numbers > 0 and numbers >= kinds[Kind.WORDS]


def _end(grid: Grid) -> int:
    end = len(grid.rows)
    while end and grid.is_blank_row(end - 1):
        end -= 1
    return end
