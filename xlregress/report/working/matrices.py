"""The normal equations, solved in array formulas, with a bound on the digits that they lose.

XᵀX is often too ill-conditioned for MINVERSE. So each column is first centred and scaled to length
1, which makes it the correlation matrix, and the solution is then changed back.
"""

from collections.abc import Sequence
from math import comb

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import (
    Column,
    Cut,
    Expr,
    Matrix,
    Quantity,
    Span,
    call,
    expr,
    when,
)
from xlregress.report.working.checks import tally
from xlregress.report.working.design import Design, Factor

_LEAST_SCATTER = 30  # times the residuals' rounding error; any less is a perfect fit
_SMALLEST_T = 0.01  # a coefficient nearer to 0 than this is judged by its standard error


def product(left: Expr, right: Expr) -> Expr:
    return call("MMULT", left, right)


def transposed(matrix: Expr) -> Expr:
    return call("TRANSPOSE", matrix)


def length(vector: Expr) -> Expr:
    return call("SQRT", call("SUMSQ", vector))


class Solution:
    """Nothing here is blanked by a failed check, since the checks are worked from it."""

    def __init__(self, design: Design, columns: Sequence[Column], n: Quantity) -> None:
        self.design, self.columns, self.n, self.k = design, columns, n, len(columns)
        self.rows: dict[str, list[Quantity]] = {}  # a value for each column of X
        self.matrices: list[Matrix] = []
        self._standardise()
        self._solve()
        self._change_back()
        self._bound_errors()

    def _row(self, meaning: str, values: Sequence[Expr]) -> Span:
        self.rows[meaning] = [Quantity(definition=value) for value in values]
        return Span([self.rows[meaning]])

    def _matrix(self, meaning: str, value: Expr, height: int = 0) -> Matrix:
        self.matrices.append(Matrix(meaning, value, shape=(height or self.k, self.k)))
        return self.matrices[-1]

    def _standardise(self) -> None:
        design, y, n = self.design, self.design.y, self.n
        is_centred = [design.has_intercept and factor.x is not None for factor in design.factors]
        pairs = list(zip(self.columns, is_centred, strict=True))
        self.centre = self._row(
            "Centre", [call("SUM", c) / n if on else expr(0) for c, on in pairs]
        )
        lengths = [call("SQRT", call("DEVSQ" if on else "SUMSQ", c)) for c, on in pairs]
        self.scale = self._row("Length", lengths)
        self.place = self._row("Place", [expr(j) for j in range(self.k)])
        mean = y.mean(call("SUM", y.working), n) if design.has_intercept else expr(0)
        self.y_centre = Quantity("Centre of y", mean, name="y_centre")
        self.x = Span([self.columns])

    def _solve(self) -> None:
        z, y = (self.x - self.centre) / self.scale, Span([[self.design.y.working]]) - self.y_centre
        self.correlations = self._matrix(
            "ZᵀZ, where Z is X centred and scaled", product(transposed(z), z)
        )
        self.inverse = self._matrix("(ZᵀZ)⁻¹", call("MINVERSE", self.correlations))
        self.z_y = self._matrix("yᵀZ", product(transposed(y), z), 1)
        self.standard = self._matrix("The coefficients of Z", product(self.z_y, self.inverse), 1)
        self.weights = self._matrix("The coefficients of X, centred", self.standard / self.scale, 1)
        fitted = product(self.x - self.centre, transposed(self.weights))
        self.ss_total = Quantity("Σ of squares of y", call("SUMPRODUCT", y**2))
        self.ss_regression = Quantity("Σ of squares of the fit", call("SUMSQ", fitted))
        self.ss_error = Quantity("Σ of squared residuals", call("SUMSQ", y - fitted))

    def _change_back(self) -> None:
        """To the coefficients of the design matrix; and if that is coded, to the data's own."""
        down, is_first = transposed(self.place), self.place.equals(0)
        uncentring = 1 * down.equals(self.place) - down.equals(0) * self.centre
        to_design = self._matrix(
            "T, which undoes the centring and scaling", uncentring / self.scale
        )
        on_design = product(self.standard, transposed(to_design)) + is_first * self.y_centre
        self.coded = self._matrix("The coefficients of X", on_design, 1)
        self.coded_inverse = self._matrix(
            "(XᵀX)⁻¹", product(product(to_design, self.inverse), transposed(to_design))
        )
        self.coefficients, self.variances, self.back = self.coded, self.coded_inverse, to_design
        self.decoding: list[list[Quantity]] = []
        if self.design.coded:
            factors = self.design.factors
            self.decoding = [
                [Quantity(definition=_share(f, of)) for of in factors] for f in factors
            ]
            shift = Span(self.decoding)
            self.back = self._matrix("T, with the coding undone", product(shift, to_design))
            own = product(self.coded, transposed(shift)) + is_first * (self.design.y.origin or 0)
            self.coefficients = self._matrix("The coefficients, decoded", own, 1)
            inverse = product(product(self.back, self.inverse), transposed(self.back))
            self.variances = self._matrix("(XᵀX)⁻¹, decoded", inverse)
        self.gain = self._matrix("T(ZᵀZ)⁻¹", product(self.back, self.inverse))

    def _bound_errors(self) -> None:
        # Long sums lose more, in programs that do not compensate for it.
        epsilon = Quantity("Rounding in a sum", EPSILON / 4 * (1 + call("SQRT", self.n) / 10))
        self.inflation = Quantity("Ill-conditioning", length(self.inverse))
        ratios = call("SUMPRODUCT", (self.centre / self.scale) ** 2)
        offset = Quantity("Distance from 0", call("SQRT", 1 + self.n * ratios))
        signal = length(self.standard) + call("SQRT", self.ss_total)
        # Rounding in the data acts as scatter does. That in ZᵀZ is magnified by the inverse.
        in_data = offset * length(self.standard) + length(self.design.y.working)
        in_data = Quantity("Size of the data", in_data)
        stray = offset * call("SQRT", self.ss_error / self.n)  # its signs are at random
        in_solving = Quantity("Size of the fit", signal + stray)
        self.share_lost = Quantity("Error in a variance", epsilon * (self.inflation + offset))
        self.noise = Quantity("Error in the residuals", epsilon * in_data)
        self.tilt = Quantity("Error in the fit", epsilon * self.inflation * signal)
        self.errors = self._row(
            "Error in the coefficient",
            [
                epsilon * length(Cut(self.gain, j, None)) * in_solving
                + self.tilt * length(Cut(self.back, j, None))  # an inverse can err in any direction
                + self.noise * call("SQRT", Cut(self.variances, j, j))
                + EPSILON * call("ABS", Cut(self.coefficients, 0, j))
                for j in range(self.k)
            ],
        ).rows[0]
        scatter = call("SQRT", self.ss_error) > _LEAST_SCATTER * (self.noise + self.tilt)
        self.is_scattered = call("AND", self.n > self.k, scatter)
        self.ss_error_error = 2 * self.noise * call("SQRT", self.ss_error) + self.tilt**2

    def explains(self, column: Expr) -> Quantity:
        """Whether the design matrix accounts for another column, to six digits."""
        centred = (
            column - call("SUMPRODUCT", column) / self.n if self.design.has_intercept else column
        )
        along = product(transposed(centred), (self.x - self.centre) / self.scale)
        explained = call("SUM", product(along, self.inverse) * along)
        is_explained = explained >= (1 - 1e-6) * call("SUMPRODUCT", centred**2)
        return Quantity("Whether a term is collinear", is_explained)

    def keeps_digits(self, share: float) -> Expr:
        """Whether each result is right to within this share of itself."""
        s = when(self.is_scattered, call("SQRT", self.ss_error / (self.n - self.k)), 0)
        s = Quantity("Scatter", s)
        failures = []
        for j, error in enumerate(self.errors):
            size = call("ABS", Cut(self.coefficients, 0, j))
            least = _SMALLEST_T * s * call("SQRT", Cut(self.variances, j, j))
            is_zero = call("AND", s.equals(0), size <= error)
            failures.append(
                when(call("OR", error <= share * call("MAX", size, least), is_zero), 0, 1)
            )
        return call(
            "AND",
            self.share_lost <= share,
            call("OR", s.equals(0), self.ss_error_error <= share * self.ss_error),
            tally("Coefficients short of digits", failures).equals(0),
        )


def _share(factor: Factor, of: Factor) -> Expr:
    """How much of one coded factor's coefficient goes to another's: (x − c)² = x² − 2cx + c²."""
    if factor is of:
        return expr(1)
    if not (of.x and of.x.origin and factor.x in (None, of.x) and factor.exponent < of.exponent):
        return expr(0)
    return comb(of.exponent, factor.exponent) * (0 - of.x.origin) ** (of.exponent - factor.exponent)
