"""Fitted values, residuals and variances that stay right however much the terms cancel.

Each takes a moment for every number, so they are for fits that floats cannot manage.
"""

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from operator import mul

from xlregress.stats.decimals import decimal_places
from xlregress.stats.factor import solve
from xlregress.stats.result import Fit
from xlregress.stats.units import Unit

_WIDE = Context(prec=80)


class Pointwise:
    """A point is the values of the predictors, before any powers are taken."""

    def __init__(self, fit: Fit) -> None:
        self._fit, self._solution = fit, solve(fit.products, fit.intercept)
        with localcontext(_WIDE):
            self._units = list(map(_decimal, self._solution.units))
            self._last_bit = Decimal(2) ** -self._solution.bits
            y_unit = self._units[-1] * self._last_bit
            self._weights = [weight * y_unit for weight in self._solution.coefficients.values()]

    def fitted(self, point: Sequence[float], y: float = 0) -> tuple[float, float]:
        """The fitted value, and the residual if y was observed there."""
        with localcontext(_WIDE):
            fitted = sum(map(mul, self._weights, self._terms(point)))
            return float(fitted), float(_as_meant(y) - fitted)

    def leverage(self, point: Sequence[float]) -> float:
        """The variance of the fitted value, in units of the error variance."""
        with localcontext(_WIDE):
            terms, columns = self._terms(point), self._solution.inverse_factor
            rows = (
                sum(columns[j][i - j] * terms[j] for j in range(i + 1)) for i in range(len(terms))
            )
            return float(sum((row * self._last_bit) ** 2 for row in rows))

    def variances(self) -> list[float]:
        """The diagonal of (X′X)⁻¹, for the terms that are estimable."""
        with localcontext(_WIDE):
            diagonal = self._solution.inverse_diagonal.items()
            return [float(entry * (self._last_bit / self._units[j]) ** 2) for j, entry in diagonal]

    def variations(self) -> list[float]:
        """Each estimable predictor's sum of squares, about its mean if there is an intercept."""
        sums, units = self._fit.products.sums, self._fit.products.units
        return [
            (units[j] * units[j]).times(
                sums[j][j] * sums[0][0] - self._fit.intercept * sums[0][j] ** 2, sums[0][0]
            )
            for j in self._solution.coefficients
            if j
        ]

    def _terms(self, point: Sequence[float]) -> list[Decimal]:
        x = list(map(_as_meant, point))
        row = [Decimal(1), *x, *(x[0] ** power for power in range(2, self._fit.degree + 1))]
        return [row[j] / self._units[j] for j in self._solution.coefficients]


def _as_meant(value: float) -> Decimal:
    """The decimal that was typed, if one could have been."""
    return Decimal(value if decimal_places(value) is None else repr(value))


def _decimal(unit: Unit) -> Decimal:
    return Decimal(2) ** unit.twos * Decimal(10) ** unit.tens * Decimal(3) ** unit.threes
