"""A separator too many or too few slides a row's values into the wrong columns."""

from collections import Counter
from collections.abc import Sequence

from xlregress.data.cells import is_blank
from xlregress.data.tables.headings import count_numbers
from xlregress.data.tables.labels import is_label
from xlregress.data.tables.table import Table
from xlregress.errors import DataError


def heading_width(table: Table) -> int | None:
    """How many cells a text file's rows should have, if its heading says."""
    return max((len(table.grid.rows[row]) for row in table.heading), default=None)


def check_widths(table: Table, rows: range, chosen: Sequence[int]) -> None:
    grid = table.grid
    if not grid.separator or grid.turned or grid.cropped:
        return
    body = grid.rows[rows.start : rows.stop]
    lengths = Counter(map(len, body))
    lengths.pop(0, None)
    width = heading_width(table) or max(lengths, key=lengths.__getitem__, default=0)
    for row, cells in enumerate(body if set(lengths) - {width} else (), start=rows.start):
        is_long = len(cells) > width and not all(map(is_blank, cells[width:]))
        is_short = len(cells) < width and (
            grid.separator == " " or _may_have_slid(table, cells, chosen)
        )
        if (is_long or is_short) and count_numbers(cells) >= 2:
            advice = f"Put quotation marks round any value that contains {grid.separator!r}."
            if is_short:
                advice = "Write NA where a value is missing, so that the rest keep their columns."
            elif len(lengths) == 1:
                advice = f"Give every column a heading. {advice}"
            raise DataError(
                f"Row {row + 1} has {len(cells)} values where {width} are expected. {advice}"
            )


def _may_have_slid(table: Table, cells: Sequence[str], chosen: Sequence[int]) -> bool:
    """A short row that would be fitted, and that lacks a number which the first row has."""
    first = table.grid.rows[table.rows.start]
    lacks_number = any(j >= len(cells) and count_numbers(first[j : j + 1]) for j in table.numeric)
    return lacks_number and max(chosen) < len(cells) and not any(map(is_label, cells))
