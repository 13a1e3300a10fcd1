"""Checks on the assumptions behind a fit's tests. NaN is for one that does not exist."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlregress.stats import distributions
from xlregress.stats.arrays import Floats
from xlregress.stats.basis import Basis
from xlregress.stats.least_squares import least_squares
from xlregress.stats.result import Fit
from xlregress.stats.sample import Sample

MOST_FOR_SHAPIRO = 5000  # rows: its p value is known no further


class Test(NamedTuple):
    statistic: float
    p: float


_NO_TEST = Test(math.nan, math.nan)


def variations(fit: Fit) -> dict[int, tuple[int, int]]:
    """Each estimable predictor's sum of squares, as a ratio in its own units, by column.

    It is about the mean if there is an intercept.
    """
    sums = fit.products.sums
    return {
        j: (fit.products.centred(j, j), sums[0][0]) if fit.intercept else (sums[j][j], 1)
        for j in fit.estimates.coefficients
        if j
    }


def variance_inflation(fit: Fit) -> list[float]:
    """For each term after the intercept."""
    solution, factors = fit.estimates, [math.nan] * (len(fit.terms) - fit.intercept)
    for j, (top, bottom) in variations(fit).items():
        unit = (fit.products.units[j] / solution.units[j]).doubled(-solution.bits)
        factors[j - 1] = (unit * unit).times(top * solution.inverse_diagonal[j], bottom)
    return factors


class Residuals:
    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        # With one degree of freedom, the residuals' pattern comes from x and says nothing of y.
        self.exist = fit.residual_sd > 0 and fit.df_error > 1

    @cached_property
    def _scaled(self) -> Floats:
        residuals = Basis(self._fit).residuals()
        if self._fit.sample.weights:
            residuals *= np.sqrt(self._fit.sample.precisions)
        # A power of two, so that equal sizes stay equal.
        return np.ldexp(residuals, -math.frexp(self._fit.residual_sd)[1])

    def durbin_watson(self) -> float:
        if not self.exist:
            return math.nan
        return float(np.square(np.diff(self._scaled)).sum() / np.square(self._scaled).sum())

    def breusch_pagan(self) -> Test:
        """Koenker's form: n·R² from regressing the squared residuals on the predictors."""
        if not self.exist:
            return _NO_TEST
        x, degree = self._fit.sample.x, self._fit.degree
        spread = Sample(np.square(self._scaled), x)
        fit = least_squares(spread, "", [""] * len(x), degree=degree, is_part=True)
        statistic = fit.n * fit.r_squared if fit.df_regression else math.nan
        return Test(statistic, distributions.chi_square_p_value(statistic, fit.df_regression))

    def normality(self) -> Test:
        """Shapiro and Wilk's W; or for many rows, Jarque and Bera's statistic."""
        if not (self.exist and np.ptp(self._scaled)):
            return _NO_TEST
        if self._fit.n <= MOST_FOR_SHAPIRO:
            from scipy.stats import shapiro

            result = shapiro(self._scaled)
            return Test(float(result.statistic), float(result.pvalue))
        deviations = self._scaled - self._scaled.mean()
        squares = np.square(deviations)
        variance = float(squares.mean())
        skewness = float(squares @ deviations) / len(squares) / variance**1.5
        excess = float(squares @ squares) / len(squares) / variance**2 - 3
        statistic = len(squares) * (skewness**2 / 6 + excess**2 / 24)
        return Test(statistic, distributions.chi_square_p_value(statistic, 2))
