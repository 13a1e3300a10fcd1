"""Ridge regression: least squares with a penalty on the standardised slopes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from xlregress.errors import CellError, DataError
from xlregress.stats.arrays import Floats
from xlregress.stats.cross_products import CrossProducts
from xlregress.stats.decimals import Origin
from xlregress.stats.factor import solve
from xlregress.stats.least_squares import from_products
from xlregress.stats.result import Fit
from xlregress.stats.units import ONE

_BITS = 200  # the penalty is added to the sums to this many more binary places
_PENALTIES = [float(f"{m}e{k}") for k in range(-5, 8) for m in range(10, 100)]


@dataclass(frozen=True)
class Ridge:
    coefficients: Sequence[float]  # NaN for a constant predictor
    standardised: Sequence[float]  # the slopes, for each standard deviation of x
    penalty: float
    df: float  # of the slopes
    r_squared: float


def ridge(ordinary: Fit, penalty: Fraction | None) -> Ridge:
    """Standard deviations are over n. With no penalty, take the best by cross-validation."""
    products, n = ordinary.products, ordinary.n
    y = len(products.sums) - 1
    varying = [j for j in range(1, y) if solve(products.select([j]), intercept=True).ss_error]
    if not varying:
        reason = "Each x has the same value in every row, so no slope can be found."
        raise DataError(reason, CellError.DIV0)
    if penalty is None:
        penalty = Fraction(repr(_cross_validated(products, varying, n)))
    fit = from_products(_penalised(products, varying, penalty / n), n + y, "", ordinary.terms[1:])
    solution, unit = fit.solution, 1 << 2 * fit.solution.bits
    standardised, df, shrunk = [math.nan] * (y - 1), Fraction(0), Fraction(0)
    for j in (j for j in solution.coefficients if j):
        scale = (products.units[j] / solution.units[j]).fraction() ** 2
        variance = scale * products.centred(j, j) / products.sums[0][0] / n
        squared = Fraction(solution.coefficients[j] ** 2, unit) * variance
        size = solution.units[-1].times_root(*squared.as_integer_ratio())
        standardised[j - 1] = math.copysign(size, fit.coefficients[j])
        df += 1 - penalty * variance * solution.inverse_diagonal[j] / unit
        shrunk += penalty * squared * unit
    total = solution.ss_regression + solution.ss_error
    r_squared = float((solution.ss_regression + shrunk) / total) if total else math.nan
    return Ridge(fit.coefficients, standardised, float(penalty), float(df), r_squared)


def _penalised(products: CrossProducts, columns: Sequence[int], share: Fraction) -> CrossProducts:
    sums = [[total << 2 * _BITS for total in row] for row in products.sums]
    origins = products.origins.copy()
    for j in columns:
        sums[j][j] += int(share * (products.centred(j, j) << 2 * _BITS) / products.sums[0][0])
        origins[j] = Origin.EXACT if share else origins[j]
    units = [unit.doubled(-_BITS) for unit in products.units]
    return replace(products, sums=sums, units=units, origins=origins)


def _cross_validated(products: CrossProducts, columns: Sequence[int], n: int) -> float:
    """The penalty of two digits with the least generalised cross-validation score."""
    r = _correlations(products, [*columns, len(products.sums) - 1])
    spreads, axes = np.linalg.eigh(r[:-1, :-1])
    is_real = spreads > 1e-13
    spreads, with_y = spreads[is_real], axes[:, is_real].T @ r[-1, :-1]
    explained = with_y**2 / spreads
    lost = 1 / (1 + n * spreads / np.array(_PENALTIES)[:, None])
    error = max(0.0, 1 - explained.sum()) + lost**2 @ explained
    return _PENALTIES[int(np.argmin(error / (n - 1 - len(spreads) + lost.sum(axis=1)) ** 2))]


def _correlations(products: CrossProducts, columns: Sequence[int]) -> Floats:
    lengths = {j: math.isqrt(products.centred(j, j) << 128) or 1 for j in columns}
    return np.array(
        [
            [ONE.times(products.centred(i, j) << 128, lengths[i] * lengths[j]) for j in columns]
            for i in columns
        ]
    )
