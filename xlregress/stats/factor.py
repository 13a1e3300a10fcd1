"""Solve the normal equations by a Cholesky factorisation in big-integer fixed point.

Each column in turn is regressed on those kept before it. What is left of a predictor shows
whether it is collinear; what is left of y, the last column, is the residual sum of squares.
"""

from dataclasses import dataclass
from math import isqrt
from operator import mul
from typing import NamedTuple

from xlregress.stats.cross_products import CrossProducts
from xlregress.stats.decimals import Origin
from xlregress.stats.units import Unit

QUICK_BITS = 150
_GUARD_BITS = 72  # a sum of squares with fewer bits than this above the arithmetic's error is zero
_COLLINEAR_BITS = 47  # covers a column that was worked out from others and saved to 15 digits
_ROUNDING_BITS = 51  # covers the last two bits of a float, and no more


@dataclass(slots=True)
class Estimates:
    """In the columns' units. Coefficients have `bits` binary places, and the rest twice as many."""

    bits: int
    units: list[Unit]
    coefficients: dict[int, int]  # by column; a collinear column has none
    inverse_diagonal: dict[int, int]  # of X′X
    ss_regression: int
    ss_error: int


@dataclass(slots=True)
class Solution(Estimates):
    inverse_factor: list[list[int]]  # the columns of L⁻¹, from the diagonal down, to `bits` places
    effects: list[int]  # Qᵀy, to `bits` places: each squared is what its term adds to those before
    aliases: dict[int, list[int]]  # each collinear column's coefficients on those kept before it


class _Projection(NamedTuple):
    """One column regressed on the columns kept so far."""

    column: int
    row: list[int]  # its row of the Cholesky factor
    weights: list[int]  # its coefficients
    remainder: int  # its residual sum of squares
    floor: int  # the least remainder that the arithmetic can tell from zero


def solve(products: CrossProducts, intercept: bool) -> Solution:
    """Regress the last column on the others."""
    quick = _Factor(products, intercept, QUICK_BITS)
    solution = quick.solve()
    if not quick.met_zero:
        return solution
    # Something looked like zero: look again, at a precision well below the data's last digit.
    width = max(row[j].bit_length() for j, row in enumerate(products.sums))
    return _Factor(products, intercept, width + 2 * QUICK_BITS).solve()


def _dot(left: list[int], right: list[int]) -> int:
    total: int = sum(map(mul, left, right))
    return total


class _Factor:
    """The factor L of X′X, and its inverse, grown a column at a time."""

    def __init__(self, products: CrossProducts, intercept: bool, bits: int) -> None:
        self.products = products
        self.intercept = intercept
        self.bits = bits
        self.shifts = products.shifts
        self.kept: list[int] = []
        self.rows: list[list[int]] = []  # of L, less the diagonal
        self.diagonal: list[int] = []
        self.inverse_columns: list[list[int]] = []  # of L⁻¹, from the diagonal down
        self.met_zero = False

    def solve(self) -> Solution:
        response = len(self.shifts) - 1
        if self.intercept:
            self._keep(self._project(0))
        about_mean = self._project(response)
        aliases = {}
        for column in range(1, response):
            projection = self._project(column)
            if self._is_collinear(projection):
                aliases[column] = projection.weights
            else:
                self._keep(projection)

        y = about_mean if self._is_rounding(about_mean) else self._project(response)
        inverse = [_dot(column, column) for column in self.inverse_columns]
        weights = y.weights + [0] * (len(self.kept) - len(y.weights))
        for i, weight in enumerate(weights):
            # weight² / inverse is what the term takes off the residual sum of squares.
            if self._is_zero(weight * weight << 2 * self.bits, y.floor * inverse[i]):
                weights[i] = 0
        explained = y.row[self.intercept :] if any(weights[self.intercept :]) else []
        units = zip(self.products.units, self.shifts, strict=True)
        return Solution(
            bits=self.bits,
            units=[unit.doubled(shift) for unit, shift in units],
            coefficients=dict(zip(self.kept, weights, strict=True)),
            inverse_diagonal=dict(zip(self.kept, inverse, strict=True)),
            inverse_factor=self.inverse_columns,
            effects=y.row + [0] * (len(self.kept) - len(y.row)),
            aliases=aliases,
            ss_regression=_dot(explained, explained),
            ss_error=0 if self._is_rounding(y) else y.remainder,
        )

    def _product(self, i: int, j: int) -> int:
        return self.products.sums[i][j] << 2 * self.bits >> self.shifts[i] + self.shifts[j]

    def _project(self, column: int) -> _Projection:
        row: list[int] = []
        for kept, earlier, pivot in zip(self.kept, self.rows, self.diagonal, strict=True):
            row.append((self._product(column, kept) - _dot(earlier, row)) // pivot)
        weights = [
            _dot(inverse, row[i:]) >> self.bits for i, inverse in enumerate(self.inverse_columns)
        ]
        remainder = self._product(column, column) - _dot(row, row)
        floor = (1 << 2 * self.bits) + _dot(weights, weights) >> self.bits - _GUARD_BITS
        return _Projection(column, row, weights, remainder, floor)

    def _keep(self, projection: _Projection) -> None:
        pivot = isqrt(projection.remainder)
        for inverse, weight in zip(self.inverse_columns, projection.weights, strict=True):
            inverse.append((-weight << self.bits) // pivot)
        self.inverse_columns.append([(1 << 2 * self.bits) // pivot])
        self.kept.append(projection.column)
        self.rows.append(projection.row)
        self.diagonal.append(pivot)

    def _is_zero(self, value: int, floor: int) -> bool:
        self.met_zero |= value <= floor
        return value <= floor

    def _is_collinear(self, projection: _Projection) -> bool:
        # The first predictor can only be constant, and saving to 15 digits leaves a constant so.
        if len(self.kept) == self.intercept:
            return self._is_rounding(projection)
        return self._is_within(projection, _COLLINEAR_BITS, exempt=None)

    def _is_rounding(self, projection: _Projection) -> bool:
        return self._is_within(projection, _ROUNDING_BITS, exempt=Origin.EXACT)

    def _is_within(self, projection: _Projection, bits: int, exempt: Origin | None) -> bool:
        """Whether what is left of a column is under 2^−bits of the columns that explain it.

        Where no column was rounded, only an exact zero will do.
        """
        if self._is_zero(projection.remainder, projection.floor):
            return True
        if projection.remainder > projection.floor << max(0, self.bits - _GUARD_BITS - 2 * bits):
            return False  # above even the bound on `size`, as nearly always
        origins = self.products.origins
        terms = dict(zip(self.kept, projection.weights, strict=False))
        terms[projection.column] = 1 << self.bits
        if all(origins[j] is not Origin.ROUNDED for j in terms):
            return False
        size = sum(
            weight * weight * self._product(j, j)
            for j, weight in terms.items()
            if origins[j] is not exempt
        )
        return projection.remainder <= size >> 2 * (self.bits + bits)
