"""A fit's terms, recombined into uncorrelated ones of length 1: the Q of X = QR.

In those, leverages, standard errors and tests are well conditioned, so floats can finish them.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from xlregress.stats.arrays import Floats
from xlregress.stats.combinations import Combination, combine
from xlregress.stats.digits import Digits
from xlregress.stats.result import Fit

_ROW_BITS = 64
_POINT_BITS = 100  # new points may be far smaller than the data
_STRAY = 1e-9  # as a share of a column's size


class Basis:
    """Points have a row for each predictor, before any powers are taken."""

    def __init__(self, fit: Fit) -> None:
        self.fit, self.solution = fit, fit.solution
        self.kept = list(fit.solution.coefficients)
        self.units = [unit.fraction() for unit in fit.solution.units]

    @cached_property
    def coefficients(self) -> dict[int, Fraction]:
        return self._multiples(self.solution.coefficients, self.units[-1])

    def at_rows(self) -> tuple[Floats, Floats, Floats]:
        """The fitted values, the residuals, and Q with a row for each term."""
        fitted, residuals, *_ = results = combine(
            self._sample, [self._fitted, self._residual, *self._axes], _ROW_BITS
        )
        if self.solution.ss_error == 0:
            return self.fit.sample.y, np.zeros(len(fitted)), results[2:]
        return fitted, residuals, results[2:]

    def residuals(self) -> Floats:
        if self.solution.ss_error == 0:
            return np.zeros(len(self.fit.sample.y))
        return combine(self._sample, [self._residual], _ROW_BITS).ravel()

    def at_points(self, x: Floats) -> tuple[Floats, Floats]:
        """The fitted values, and their variances in units of the error variance."""
        results = combine(self._points(x), [self._fitted, *self._axes], _POINT_BITS)
        with np.errstate(over="ignore"):
            return results[0], np.square(results[1:]).sum(axis=0)

    def strays(self, x: Floats) -> dict[int, NDArray[np.bool_]]:
        """For each collinear column, the points that break its rule, and so have no prediction."""
        if not (rules := self.rules()):
            return {}
        misses = combine(self._points(x), list(rules.values()), _ROW_BITS)
        return {
            column: np.abs(miss) > _STRAY * float(rule.size)
            for (column, rule), miss in zip(rules.items(), misses, strict=True)
        }

    def rules(self) -> dict[int, Combination]:
        """For each collinear column, the combination that is 0 in every row."""
        return {
            column: Combination(
                self._multiples(dict(zip(self.kept, weights, strict=False)), self.units[column])
                | {column: Fraction(-1)},
                self.units[column] / self.units[0] * bool(self.fit.products.sums[column][column]),
            )
            for column, weights in self.solution.aliases.items()
        }

    def along_axes(self, multiples: Mapping[int, Fraction]) -> list[Fraction]:
        """Of a combination of the coefficients. Their length times s is its standard error."""
        totals = [Fraction(0)] * len(self.kept)
        for j, (column, entries) in enumerate(
            zip(self.kept, self.solution.inverse_factor, strict=True)
        ):
            if multiple := multiples.get(column):
                factor = multiple / self.units[column] / (1 << self.solution.bits)
                for i, entry in enumerate(entries, start=j):
                    totals[i] += factor * entry
        return totals

    @cached_property
    def _sample(self) -> Digits:
        return Digits(self.fit.sample.y, self.fit.sample.x, self.fit.degree)

    def _points(self, x: Floats) -> Digits:
        return Digits(np.zeros(x.shape[1]), x, self.fit.degree)

    @property
    def _fitted(self) -> Combination:
        return Combination(self.coefficients, self.units[-1] / self.units[0])

    @property
    def _residual(self) -> Combination:
        multiples = {j: -b for j, b in self.coefficients.items()}
        last = len(self.units) - 1
        share = Fraction(2) ** (self.solution.ss_error.bit_length() // 2 - self.solution.bits)
        return Combination(multiples | {last: Fraction(1)}, share * self._fitted.size)

    @property
    def _axes(self) -> list[Combination]:
        columns = self.solution.inverse_factor
        rows = (
            {self.kept[j]: columns[j][i - j] for j in range(i + 1)} for i in range(len(columns))
        )
        return [Combination(self._multiples(row, Fraction(1)), 1 / self.units[0]) for row in rows]

    def _multiples(self, weights: Mapping[int, int], unit: Fraction) -> dict[int, Fraction]:
        top, bottom = unit.numerator, unit.denominator << self.solution.bits
        return {
            j: Fraction(weight * top * self.units[j].denominator, bottom * self.units[j].numerator)
            for j, weight in weights.items()
        }
