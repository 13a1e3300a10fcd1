"""The spreadsheet's operators and functions, in floats.

Only functions that Excel 2007, LibreOffice and Gnumeric all have belong here. None uses BLAS, whose
last digits depend on the number of threads, so that the same input gives the same bytes.
"""

import math
import operator
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np

from xlregress.stats import distributions, figures

_SAME = 2.0**-48  # spreadsheets take numbers this close to be equal, and their difference to be 0


def _add(left: Any, right: Any) -> Any:
    total = left + right
    if type(total) is float:
        is_whole = left % 1 == 0 and right % 1 == 0 and abs(left) < 2**53
        return 0.0 if abs(total) < _SAME * abs(left) and not is_whole else total
    is_whole = (np.rint(left) == left) & (np.rint(right) == right) & (np.abs(left) < 2**53)
    return np.where(~is_whole & (np.abs(total) < _SAME * np.abs(left)), 0.0, total)


def _total(values: Any) -> float:
    return math.fsum(np.ravel(values).tolist())


def _sum(values: Any) -> Any:
    cells = _numbers(values)
    return _add(_total(cells[:-1]), float(cells[-1])) if len(cells) else 0.0


def _numbers(*values: Any) -> Any:
    """Functions of a range pass over its text."""
    arrays = [np.ravel(value) for value in values]
    return np.concatenate([[], *(array for array in arrays if array.dtype.kind in "fib")])


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def extreme(*values: Any) -> Any:
        if all(type(value) is float for value in values):
            return pick(values)
        cells = _numbers(*values)
        return pick(cells.min(), cells.max()) if len(cells) else 0.0

    return extreme


def _text(value: float | str) -> str:
    """Only whole numbers are joined to text as they are; `numerals` writes the rest."""
    return value if isinstance(value, str) else str(int(value))


def _round(value: Any, places: float) -> Any:
    if isinstance(value, np.ndarray):
        return np.round(value, int(places))
    return figures.round_half_up(value, int(places))


def _comoment(first: Any, second: Any) -> float:
    return float(np.sum((first - first.mean()) * (second - second.mean())))


def _slope(y: Any, x: Any) -> float:
    return _comoment(x, y) / _comoment(x, x)


def _correlation(y: Any, x: Any) -> float:
    return _comoment(x, y) / math.sqrt(_comoment(x, x)) / math.sqrt(_comoment(y, y))


def _inverse(matrix: Any) -> Any:
    """Of a matrix of cross-products, which needs no pivoting."""
    size = len(matrix)
    both = np.hstack([matrix, np.eye(size)])
    for j in range(size):
        pivot_row = both[j] / both[j, j]
        both -= np.outer(both[:, j], pivot_row)
        both[j] = pivot_row
    return both[:, size:]


def as_matrix(values: Any) -> Any:
    """A table's column is a matrix with one column."""
    return np.reshape(values, (-1, 1)) if np.ndim(values) < 2 else values


def _product(left: Any, right: Any) -> Any:
    rows, columns = (np.ascontiguousarray(m, float) for m in (as_matrix(left), as_matrix(right).T))
    return np.einsum("ij,kj->ik", rows, columns)


def _at(column: Any, rows: Any) -> Any:
    if isinstance(column, list):
        return [column[row] for row in (rows.astype(int) - 1).tolist()]
    return column[rows.astype(int) - 1]


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": _add,
    "-": lambda left, right: _add(left, -right),
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "&": lambda left, right: _text(left) + _text(right),
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ABS": abs,
    "AND": lambda *conditions: all(conditions),
    "ATANH": math.atanh,
    "CHAR": lambda code: chr(int(code)),
    "CORREL": _correlation,
    "COUNT": lambda *values: float(len(_numbers(*values))),
    "DEVSQ": lambda values: _comoment(values, values),
    "EXP": np.exp,
    "FDIST": lambda f, top, bottom: distributions.f_p_value(f, int(top), int(bottom)),
    "FINV": lambda alpha, top, bottom: distributions.f_critical(alpha, int(top), int(bottom)),
    "FIXED": lambda value, places, _: f"{value:.{int(places)}f}",
    "GCD": lambda *values: float(math.gcd(*map(int, values))),
    "INDEX": _at,
    "INT": lambda value: float(math.floor(value)),
    "INTERCEPT": lambda y, x: (_total(y) - _slope(y, x) * _total(x)) / len(x),
    "LN": np.log,
    "LOG": math.log,
    "LOG10": math.log10,
    "MAX": _extreme(max),
    "MIN": _extreme(min),
    "MINVERSE": _inverse,
    "MMULT": _product,
    "NORMSINV": np.vectorize(NormalDist().inv_cdf),
    "NOT": operator.not_,
    "OR": lambda *conditions: any(conditions),
    "ROUND": _round,
    "ROWS": lambda column: float(len(column)),
    "SLOPE": _slope,
    "SMALL": lambda values, ranks: _at(np.sort(values), ranks),
    "SQRT": math.sqrt,
    "STDEV": lambda values: math.sqrt(_comoment(values, values) / (len(values) - 1)),
    "SUBSTITUTE": lambda text, old, new: _text(text).replace(old, new),
    "SUM": _sum,
    "SUMIF": lambda values, test: _total(values[OPERATORS[test[0]](values, float(test[1:]))]),
    "SUMPRODUCT": _total,
    "SUMSQ": lambda values: _total(values * values),
    "T": lambda texts: texts,
    "TANH": math.tanh,
    "TDIST": lambda t, df, _tails: distributions.t_p_values([t], int(df))[0],
    "TINV": lambda alpha, df: distributions.t_critical(alpha, int(df)),
    "TRANSPOSE": lambda values: as_matrix(values).T,
}
