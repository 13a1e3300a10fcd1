"""Codes that stand for a missing value, such as -999."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import Cells, as_text, listed
from xlregress.data.column import Column
from xlregress.stats.arrays import Floats

_USUAL = [-9999, -999.99, -999.9, -999, -99.99, -99.9, -99, 999, 999.9, 9999, 99999]
_FAR = 4  # times the range of the other values
_LEAST_OTHERS = 4


def rows_with_codes(cells: Cells, codes: Sequence[str]) -> list[int]:
    """The rows that hold one of the user's codes, however its number is written."""
    wanted = set(map(_plain, codes))
    found = {cell for cell in set(listed(cells)) if _plain(cell) in wanted}
    return [row for row, cell in enumerate(listed(cells)) if cell in found]


def _plain(cell: object) -> str | float:
    with suppress(ValueError):
        return float(as_text(cell).replace(",", "."))
    return as_text(cell).casefold()


def stray_code(values: Floats) -> float | None:
    """One that nobody has declared would be the most influential point of the fit."""
    for code in {values.min(initial=0), values.max(initial=0)}.intersection(_USUAL):
        others = values[values != code]
        if len(others) >= _LEAST_OTHERS and np.abs(others - code).min() > _FAR * np.ptp(others):
            return float(code)
    return None


def check_for_codes(column: Column, known: Floats, kept: NDArray[np.bool_]) -> None:
    if (code := stray_code(known)) is not None:
        raise column.refusal(
            int(np.flatnonzero(kept)[(known == code).argmax()]),
            f"which is far from the others, and often marks a missing value. If it does, add "
            f"--missing={code:g}. If it is data, add --all-rows.",
        )
