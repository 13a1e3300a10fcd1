"""A model that the spreadsheet works itself, from its normal equations."""

from collections.abc import Sequence
from functools import cached_property

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import (
    Column,
    Cut,
    Expr,
    Quantity,
    RowSum,
    Span,
    call,
    expr,
    total,
    when,
)
from xlregress.report.working import checks
from xlregress.report.working.design import Design, Factor
from xlregress.report.working.matrices import Solution, product, transposed
from xlregress.report.working.model import Model, rounding
from xlregress.report.working.regression import Forecast
from xlregress.report.working.steps import Need
from xlregress.report.working.symbols import Symbols

_MOST_SPELT_OUT = 6  # terms in a prediction
MOST_ERROR = 3e-7  # as a share of a result, which is shown to six digits


class LiveModel(Model):
    all_well = (
        "The table is whole, and the spreadsheet’s arithmetic keeps every digit that is shown."
    )

    def __init__(self, design: Design, symbols: Symbols) -> None:
        super().__init__(design, symbols)
        self.matrix = [design.column(factor) for factor in design.factors]
        self.solution = s = Solution(design, self.matrix, self.n)
        self.points: list[list[Quantity]] = []  # each prediction's row of the design matrix
        self._start(self._data_checks())
        self.has_scatter = self.steps.flag(
            "Whether any point is off the fit", "has_scatter", s.is_scattered
        )
        for j, (factor, error) in enumerate(zip(design.factors, s.errors, strict=True)):
            value, entry = Cut(s.coefficients, 0, j), Cut(s.variances, j, j)
            variance = self.steps.add("C", "", entry, symbols="C", error=s.share_lost * entry)
            self._add_term(factor, when(call("ABS", value) <= error, 0, value), error, variance)
        self._partition(s.ss_total, s.ss_regression, s.ss_error, self._error_in_squares)
        self.row_error = self._fit_error + EPSILON * self.y.largest
        self._add_residuals()

    def _error_in_squares(self, squares: Expr) -> Expr:
        if squares is self.solution.ss_error:
            return self.solution.ss_error_error
        return 2 * self._fit_error * call("SQRT", squares)

    def _add_residuals(self) -> None:
        s, symbols = self.solution, self.symbols
        height = s.y_centre + RowSum((s.x - s.centre) * s.weights)
        symbol = symbols.fitted_of("v") if self.y.origin else symbols.fitted
        self.fitted = Column(symbol, when(self.ok, height))
        miss = when(self.has_scatter, self.y.working - self.fitted, 0)
        self.residual = Column(symbols.residual, when(self.ok, miss), length=self.design.count)
        # The fitted values, less their centre, must have the sum of squares that was solved for.
        slip = call("SUMPRODUCT", (self.fitted - s.y_centre) ** 2) - s.ss_regression
        slack = 1e-9 * s.ss_total + 100 * self.steps.error(self.ss_regression)
        self.agreements = [call("ABS", slip) <= slack, checks.slips(self.residual).equals(0)]

    @cached_property
    def coded_coefficients(self) -> list[Quantity]:
        """Those of the design matrix, which are the model's own unless it is coded."""
        if not self.design.coded:
            return [term.coefficient for term in self.terms]
        results, s = [], self.solution
        for j, factor in enumerate(self.design.factors):
            value = Cut(s.coded, 0, j)
            error = self._fit_error * call("SQRT", Cut(s.coded_inverse, j, j)) + rounding(value)
            name, is_zero = f"coded_coefficient_{factor.number}", call("ABS", value) <= error
            results.append(
                self.steps.add(
                    f"{factor.coefficient}′", name, value, zero_if=is_zero, symbols="b", error=error
                )
            )
        return results

    @property
    def _fit_error(self) -> Expr:
        return self.solution.noise + self.solution.tilt

    def _data_checks(self) -> list[checks.Check]:
        variables = [self.y, *self.xs]
        own = {each.working for each in variables}
        powers = [column for column in self.matrix if column not in own]
        return [
            *checks.input_checks(variables),
            checks.table_check(variables, powers, [self.n]),
            *self._collinearity_checks(),
            checks.check(
                "The spreadsheet’s arithmetic keeps six digits of every result",
                self.solution.keeps_digits(MOST_ERROR),
                "A predictor is now constant, or so nearly a mixture of the others that a "
                f"spreadsheet would lose the digits. {checks.RERUN}",
            ),
        ]

    def _collinearity_checks(self) -> list[checks.Check]:
        columns = (factor.of(factor.x.working) for factor in self.design.aliased if factor.x)
        loose = [when(self.solution.explains(column), 0, 1) for column in columns]
        check = checks.check(
            "Each term that is not estimable is still a mixture of the others",
            checks.tally("Terms no longer collinear", loose).equals(0),
            f"A term that was left out as collinear can now be estimated. {checks.RERUN}",
        )
        return [check] if loose else []

    def variation(self, factor: Factor) -> Expr:
        assert factor.x is not None
        if not (factor.x.origin and factor.exponent > 1):
            return self.solution.scale.rows[0][self.design.factors.index(factor)] ** 2
        raw = factor.of(factor.x.data)
        return call("SUMPRODUCT", (raw - call("SUMPRODUCT", raw) / self.n) ** 2)

    def curve(self, x: Expr) -> Expr:
        s = self.solution
        terms = (
            Cut(s.weights, 0, j) * (factor.of(x) - s.centre.rows[0][j])
            for j, factor in enumerate(self.design.factors)
            if factor.x
        )
        return total([s.y_centre, *terms])

    def forecast(self, point: Sequence[Quantity], number: int, given: Need) -> Forecast:
        s, new = self.solution, dict(zip(self.used, point, strict=True))
        row = [f.of(f.x.distance(new[f.x])) if f.x else expr(1) for f in self.design.factors]
        self.points.append([Quantity(definition=value) for value in row])
        z = (Span([self.points[-1]]) - s.centre) / s.scale
        height = self.y.decoded(s.y_centre + call("SUMPRODUCT", z * s.standard))
        leverage = Quantity("Leverage", call("SUM", product(product(z, s.inverse), transposed(z))))
        reach = Quantity("Reach", call("SQRT", call("SUMPRODUCT", z**2)))
        height_error = (1 + reach + call("SQRT", leverage)) * self._fit_error + rounding(height)
        leverage_error = s.share_lost * (leverage + s.inflation * reach**2 / 100)
        forecast = self._forecast(number, given, (height, height_error), (leverage, leverage_error))
        if len(self.terms) <= _MOST_SPELT_OUT and self.design.degree <= 2 and not self.design.coded:
            # The cell is worked from centred values, but a reader would use the equation.
            pairs = zip(self.terms, self.design.factors, strict=True)
            step = self.steps[forecast.fitted]
            step.working = total(
                t.coefficient * f.of(new[f.x]) if f.x else t.coefficient for t, f in pairs
            )
            step.symbols = ""
        return forecast
