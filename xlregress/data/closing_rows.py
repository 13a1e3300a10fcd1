"""Unlabelled rows that sum up the data: totals, and the means and spreads that go with them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from xlregress.data import totals
from xlregress.data.cells import quoted
from xlregress.data.summaries import STATISTICS, Above, last_place
from xlregress.data.tables.labels import is_label, is_never_a_name, is_statistic, is_total, meaning
from xlregress.stats.arrays import Floats, Integers

TOTALS_ROW = "totals row"
SLIPPED_TOTALS = "totals row with a slip in it"

_MOST_ROWS = 6
_SIEVE = 1.2 * totals.NEARLY
_SHORT = 64  # below this, numpy takes longer to start than Python to finish
_BEYOND_CHANCE = math.log(1e5)  # stricter than for totals, since many statistics are tried


def find(table: Floats, complete: Integers, levels: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """Each such row, with what it is. `complete` lists the rows that have no gap."""
    if not levels:
        return _by_arithmetic(table, complete)
    numbers = np.delete(table, list(levels), axis=0)[:, complete]
    found: dict[int, str] = {}
    is_lone = np.zeros(len(complete), bool)
    for j, labels in levels.items():
        codes = table[j, complete].astype(np.intp)
        is_lone |= np.bincount(codes)[codes] == 1
        found |= {int(complete[i]): why for i, why in _labelled(numbers, codes, labels).items()}
    if not (is_lone.any() and len(numbers)):
        return found
    # A row that shares each of its categories with other rows is data.
    unlabelled = _by_arithmetic(numbers, np.arange(len(complete)))
    return {int(complete[i]): why for i, why in unlabelled.items() if is_lone[i]} | found


def _labelled(numbers: Floats, codes: Integers, labels: Sequence[str]) -> dict[int, str]:
    """Average may be a rating, and Max somebody, unless each such row holds what it says."""
    suspects = [code for code, label in enumerate(labels) if meaning(label) or is_label(label)]
    is_suspect = np.isin(codes, suspects) if suspects else np.zeros(0, bool)
    found: dict[int, str] = {}
    for code in suspects:
        label, rows = labels[code], np.flatnonzero(codes == code).tolist()
        is_closing = len(rows) == 1 and rows[0] >= len(codes) - _MOST_ROWS
        is_plain = is_never_a_name(label) or (
            is_closing and is_label(label) and is_statistic(label)
        )
        if (is_plain and len(rows) == 1) or all(
            _sums_up(numbers, is_suspect, row, meaning(label)) for row in rows
        ):
            reason = TOTALS_ROW if is_total(label) else f"summary, labelled {quoted(label)}"
            found |= dict.fromkeys(rows, reason)
    return found


def _sums_up(
    numbers: Floats, is_suspect: NDArray[np.bool_], row: int, names: Sequence[str]
) -> bool:
    """Of the run of data above it, or of all of them."""
    above = np.flatnonzero(~is_suspect[:row])
    if len(above) < 2 or not len(numbers):
        return False
    run = above[above > np.flatnonzero(is_suspect[: above[-1]]).max(initial=-1)]
    return any(
        all(any(Above(c[rows]).has(name, float(c[row])) for name in names) for c in numbers)
        for rows in (run, above)
    )


def _by_arithmetic(numbers: Floats, complete: Integers) -> dict[int, str]:
    closing = complete[2:][-_MOST_ROWS:].tolist()
    if not closing:
        return {}
    starts, at_top = set(closing), True
    for column in numbers:
        own_starts, own_top = _suspects(column, closing, int(complete[0]))
        starts, at_top = starts & own_starts, at_top and own_top
        if not (starts or at_top):
            return {}
    return _examine(numbers, closing, starts, int(complete[0]) if at_top else None)


@np.errstate(all="ignore")  # a sum that overflows is no total
def _examine(
    numbers: Floats, closing: list[int], starts: set[int], top: int | None
) -> dict[int, str]:
    for start in sorted(starts):
        if found := _block(numbers, closing[closing.index(start) :]):
            return found
    if top is None:
        return {}
    below = [Above(column[top + 1 :]) for column in numbers]
    return {top: TOTALS_ROW} if totals.is_total(below, numbers[:, top].tolist()) else {}


def _suspects(column: Floats, closing: list[int], top: int) -> tuple[set[int], bool]:
    """A quick sieve, as every fit comes this way: where rows with a sum or a mean could start."""
    total, count = _sum_and_count(column[: closing[0]])
    tail = column[closing[0] :].tolist()
    values = [tail[row - closing[0]] for row in closing]
    starts = set()
    for row, cell in enumerate(tail, start=closing[0]):
        if values and row == closing[-len(values)]:
            mean, slack = total / count, _SIEVE * abs(total)
            for value in values:
                if abs(value - total) <= slack or (
                    abs(value - mean) < 1 and abs(value - mean) <= last_place(value)
                ):
                    starts.add(row)
            del values[0]
        if not math.isnan(cell):
            total, count = total + cell, count + 1
    return starts, abs(2 * column.item(top) - total) <= _SIEVE * abs(total)


def _sum_and_count(cells: Floats) -> tuple[float, int]:
    if len(cells) < _SHORT:
        values = [cell for cell in cells.tolist() if cell == cell]
        return sum(values), len(values)
    with np.errstate(all="ignore"):
        total = float(cells.sum())
        if math.isnan(total):
            return float(np.nansum(cells)), int(np.count_nonzero(cells == cells))
    return total, len(cells)


def _block(numbers: Floats, rows: list[int]) -> dict[int, str]:
    """These rows, if each is a statistic of all that is above them, and together they convince."""
    above = [Above(column[: rows[0]]) for column in numbers]
    found, evidence = {}, 0.0
    for row in rows:
        cells = [float(column[row]) for column in numbers]
        pairs = list(zip(above, cells, strict=True))
        name = next((s for s in STATISTICS if all(c.has(s, v) for c, v in pairs)), None)
        if totals.is_total(above, cells):
            found[row], evidence = TOTALS_ROW, math.inf
        elif totals.is_slipped_total(above, cells):
            found[row], evidence = SLIPPED_TOTALS, math.inf
        elif name:
            found[row] = TOTALS_ROW if name == "sum" else f"row with each column's {name}"
            evidence += sum(c.surprise(name, v) for c, v in pairs) if name != "sum" else 0
        else:
            return {}
    # A row of means alone is data: experiments have centre points.
    is_varied = len(set(found.values())) > 1 or evidence == math.inf
    return found if is_varied and evidence >= _BEYOND_CHANCE else {}
