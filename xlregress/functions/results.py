"""Statistics as cells, and cells as tables of one style."""

import math
from collections.abc import Sized

from xlregress.errors import CellError, DataError
from xlregress.functions.registry import Cell, Rows
from xlregress.stats import Fit, glossary


def cell(value: float) -> Cell:
    if math.isfinite(value):
        return value + 0.0
    return CellError.DIV0 if math.isnan(value) else CellError.NUM


def size_cell(value: float) -> Cell:
    """For one that always exists, though perhaps not within a float's range."""
    return value + 0.0 if math.isfinite(value) else CellError.NUM


def tested(fit: Fit, value: float) -> Cell:
    """For a statistic that needs some scatter."""
    is_perfect = math.isnan(value) and fit.is_perfect and fit.y_spread
    return glossary.PERFECT_FIT if is_perfect else cell(value)


def number(fit: Fit, label: str, value: float) -> float:
    """A result on its own is a number or an error, never words."""
    if math.isfinite(value):
        return value + 0.0
    if fit.y_spread == 0:
        why = f"{fit.response} has the same value in every row"
    elif fit.is_perfect:
        why = f"this is a {glossary.PERFECT_FIT}, with no scatter to compare it with"
    elif fit.df_error == 0:
        why = "there are only as many rows as coefficients"
    else:
        why = "there are too few rows, or it is beyond the range of a cell"
    raise DataError(f"{label} does not exist here: {why}.", CellError.DIV0)


def left_out(rows: Sized) -> list[Cell]:
    return [glossary.LEFT_OUT, float(len(rows))]


def r_squared_label(fit: Fit, *, adjusted: bool = False) -> str:
    label = (glossary.adjusted_r_squared if adjusted else glossary.r_squared)(fit.intercept)
    return label + (", weighted" if fit.is_weighted else "")


def rectangle(rows: Rows) -> Rows:
    """A spreadsheet shows #N/A in the cells that a short row lacks."""
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]
