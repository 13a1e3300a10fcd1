"""A separator too many or too few slides a row's values into the wrong columns."""

from collections import Counter

from xlregress.data.cells import is_blank
from xlregress.data.tables.headings import count_numbers
from xlregress.data.tables.table import Table
from xlregress.errors import DataError


def heading_width(table: Table) -> int | None:
    """How many cells a text file's rows should have, if its heading says."""
    return max((len(table.grid.rows[row]) for row in table.heading), default=None)


def check_widths(table: Table, rows: range) -> None:
    grid = table.grid
    if not grid.separator or grid.turned or grid.cropped:
        return
    body = grid.rows[rows.start : rows.stop]
    lengths = Counter(map(len, body))
    lengths.pop(0, None)
    width = heading_width(table) or max(lengths, key=lengths.__getitem__, default=0)
    for row, cells in enumerate(body if set(lengths) - {width} else (), start=rows.start):
        is_long = len(cells) > width and not all(map(is_blank, cells[width:]))
        is_short = grid.separator == " " and len(cells) < width
        if (is_long or is_short) and count_numbers(cells) >= 2:
            advice = f"Put quotation marks round any value that contains {grid.separator!r}."
            if grid.separator == " ":
                advice = "Write NA for a missing value, and quote any heading that has a space."
            raise DataError(
                f"Row {row + 1} has {len(cells)} values where {width} are expected. {advice}"
            )
