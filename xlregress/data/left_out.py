"""The rows that were left out, in a form that is short enough to read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from xlregress.data.dataset import DataSet
from xlregress.data.grid import column_letters


class Omission(NamedTuple):
    rows: str  # such as "rows 4, 9 to 12 and 20"
    reason: str
    is_whole: bool  # whether `rows` names them all


def omissions(data: DataSet, most_runs: int) -> Iterator[Omission]:
    """One for each reason."""
    by_reason = defaultdict(list)
    for row, reason in data.left_out.items():
        by_reason[reason].append(row)
    for reason, rows in by_reason.items():
        runs = list(islice(_runs(rows), most_runs))
        parts = [" to ".join(place(data, row) for row in ends) for ends in runs]
        if more := len(rows) - sum(ends[-1] - ends[0] + 1 for ends in runs):
            parts.append(f"{more:,} more")
        listed = " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
        noun = ("column" if data.lay_across else "row") + ("s" if len(rows) > 1 else "")
        yield Omission(f"{noun} {listed}", reason, not more)


def place(data: DataSet, row: int) -> str:
    """As the file names it."""
    return column_letters(row - 1) if data.lay_across else str(row)


def _runs(rows: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The first and last of three or more in a row; any others singly."""
    for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        run = [row for _, row in group]
        yield from [(run[0], run[-1])] if len(run) > 2 else zip(run)
