"""A column of weights or of frequencies."""

import numpy as np

from xlregress.data.column import Column
from xlregress.errors import CellError, DataError
from xlregress.stats.arrays import Floats

WEIGHTS, FREQUENCIES = "weights", "frequencies"
_MOST_CASES = 1e15  # so that floats count them exactly


def only_one(weights: object, frequencies: object) -> None:
    if weights is not None and frequencies is not None:
        raise DataError("Give weights or frequencies, not both.")


def weightless_rows(column: Column, values: Floats, *, are_counts: bool) -> dict[int, str]:
    """Those with 0, which are left out. Anything impossible is an error."""
    noun = "frequency" if are_counts else "weight"
    for row in np.flatnonzero(values < 0)[:1].tolist():
        raise column.refusal(row, f"but a {noun} cannot be negative.", CellError.NUM)
    if are_counts:
        for row in np.flatnonzero(values > np.floor(values))[:1].tolist():
            raise column.refusal(row, "but a frequency is a whole number of cases.", CellError.NUM)
        if np.nansum(np.minimum(values, 2 * _MOST_CASES)) > _MOST_CASES:
            raise DataError("The frequencies add up to more than the limit, 1E15.", CellError.NUM)
    return dict.fromkeys(np.flatnonzero(values == 0).tolist(), f"a {noun} of 0")
