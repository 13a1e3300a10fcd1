"""Several predictors or a polynomial: worked live, or as fixed values if floats fall short."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.evaluation import Values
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
from xlregress.report.algebra.quoting import Quotes
from xlregress.report.working import checks
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.design import Design, Factor
from xlregress.report.working.matrices import Solution, product, transposed
from xlregress.report.working.regression import Forecast, Regression, Term
from xlregress.report.working.steps import Need, Steps
from xlregress.report.working.symbols import Symbols
from xlregress.stats import Fit
from xlregress.stats.pointwise import Pointwise

_MOST_SPELT_OUT = 6  # terms in a prediction
MOST_ERROR = 3e-7  # as a share of a result, which is shown to six digits


class Model(Regression):
    matrix: list[Column]  # the design matrix, if the sheet works with one
    fitted: Column
    residual: Column

    def __init__(self, design: Design, symbols: Symbols) -> None:
        self.design, self.symbols, self.quotes = design, symbols, Quotes()
        self.y, self.xs, self.has_intercept = design.y, design.xs, design.has_intercept
        self.n = Quantity("n", call("COUNT", self.y.data), name="n")
        self.agreements = []
        self.terms = []
        self.variances: list[Quantity] = []  # the diagonal of (XᵀX)⁻¹

    @abstractmethod
    def variation(self, factor: Factor) -> Expr:
        """A factor's sum of squares, about its mean if there is an intercept."""

    @abstractmethod
    def curve(self, x: Expr) -> Expr:
        """A polynomial's heights, in the working values of x and y."""

    @cached_property
    def used(self) -> Sequence[Coordinate]:
        return list(dict.fromkeys(factor.x for factor in self.design.factors if factor.x))

    def _start(self, data_checks: list[checks.Check]) -> None:
        self.checks = data_checks
        self.steps = Steps(
            checks.all_hold(data_checks, "Results can be shown", "data_ok"), self.quotes
        )

    def _add_term(self, factor: Factor, value: Expr, error: Expr, variance: Quantity) -> None:
        key = f"term_{factor.number}" if factor.x else "intercept"
        name = f"coefficient_{factor.number}" if factor.x else "intercept"
        coefficient = self.steps.add(factor.coefficient, name, value, symbols="b", error=error)
        size = self.design.size(factor, self.n)
        self.steps.show_more(coefficient, self.coefficient_places(coefficient, size))
        self.variances.append(variance)
        self.terms.append(Term(factor.name, key, coefficient, size, partial(_std_error, variance)))

    def _partition(
        self, total: Expr, regression: Expr, error: Expr, bound: Callable[[Expr], Expr]
    ) -> None:
        add, fitted, about = self.steps.add, self.symbols.fitted, " − ȳ" * self.has_intercept
        self.ss_total = add("SST", "ss_total", total, symbols=f"Σ(y{about})²", error=bound(total))
        self.ss_regression = add(
            "SSR",
            "ss_regression",
            regression,
            zero_if=regression <= bound(regression),
            symbols=f"Σ({fitted}{about})²",
            error=bound(regression),
        )
        self.ss_error = add(
            "SSE",
            "ss_error",
            error,
            Need(self.has_scatter, 0),
            symbols=f"Σ{self.symbols.residual}²",
            error=when(self.has_scatter, bound(error), 0),
        )

    def at_rows(self, pick: Callable[[Column], Expr]) -> tuple[Expr, Expr]:
        return pick(self.fitted), pick(self.residual)

    def _forecast(self, number: int, given: Need, *values: tuple[Expr, Expr]) -> Forecast:
        """From the fitted value and the leverage, each with its error."""
        (height, height_error), (leverage, leverage_error) = values
        meaning = "the equation, at these values"
        fitted = self.steps.add(
            self.symbols.fitted,
            f"predicted_y_{number}",
            height,
            given,
            symbols=meaning,
            error=height_error,
        )
        self.steps[fitted].places = self.coefficient_places(fitted, 1) + 1
        meaning = "x(XᵀX)⁻¹xᵀ, where x is the row that these values would have in X"
        name = f"leverage_{number}"
        return Forecast(
            fitted,
            self.steps.add("h", name, leverage, given, symbols=meaning, error=leverage_error),
        )


def _std_error(variance: Quantity, residual_sd: Quantity) -> Expr:
    return residual_sd * call("SQRT", variance)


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
        self._partition(
            s.ss_total,
            s.ss_regression,
            s.ss_error,
            lambda ss: (
                s.ss_error_error if ss is s.ss_error else 2 * self._fit_error * call("SQRT", ss)
            ),
        )
        self.row_error = self._fit_error + EPSILON * self.y.largest
        height = s.y_centre + RowSum((s.x - s.centre) * s.weights)
        symbol = symbols.fitted_of("v") if self.y.origin else symbols.fitted
        self.fitted = Column(symbol, when(self.ok, height))
        miss = when(self.has_scatter, self.y.working - self.fitted, 0)
        self.residual = Column(symbols.residual, when(self.ok, miss), length=design.count)
        # The fitted values, less their centre, must have the sum of squares that was solved for.
        spread = call("SUMPRODUCT", (self.fitted - s.y_centre) ** 2)
        is_whole = call(
            "ABS", spread - s.ss_regression
        ) <= 1e-9 * s.ss_total + 100 * self.steps.error(self.ss_regression)
        self.agreements = [is_whole, checks.slips(self.residual).equals(0)]

    @cached_property
    def coded_coefficients(self) -> list[Quantity]:
        """Those of the design matrix, which are the model's own unless it is coded."""
        if not self.design.coded:
            return [term.coefficient for term in self.terms]
        results, s = [], self.solution
        for j, factor in enumerate(self.design.factors):
            value = Cut(s.coded, 0, j)
            error = self._fit_error * call("SQRT", Cut(s.coded_inverse, j, j)) + _rounding(value)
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
        height_error = (1 + reach + call("SQRT", leverage)) * self._fit_error + EPSILON * call(
            "ABS", height
        )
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


class FixedModel(Model):
    """The exact core's results. The tests and intervals are still worked from them."""

    is_fixed = True
    all_well = (
        "These results are fixed values, worked exactly by xlregress, since a spreadsheet’s own "
        "arithmetic would lose their digits. They do not follow changes to the data."
    )

    def __init__(self, design: Design, symbols: Symbols, fit: Fit) -> None:
        super().__init__(design, symbols)
        self.matrix, self._exact = [], Pointwise(fit)
        self.copies = {each: Column(given=each.data.given) for each in (*self.xs, self.y)}
        self._start([*checks.input_checks(list(self.copies))[:2], self._unchanged()])
        self.has_scatter = self.steps.flag(
            "Whether any point is off the fit", "has_scatter", expr(fit.ss_error > 0)
        )
        values = (value for value in fit.coefficients if not np.isnan(value))
        for factor, value, entry in zip(
            design.factors, values, self._exact.variances(), strict=True
        ):
            variance = self.steps.add(
                "C", "", expr(entry), symbols="C", error=_rounding(expr(entry))
            )
            self._add_term(factor, expr(value), _rounding(expr(value)), variance)
        self._partition(expr(fit.ss_total), expr(fit.ss_regression), expr(fit.ss_error), _rounding)
        self.row_error = EPSILON * self.y.largest
        points = zip(*(x.data.given.tolist() for x in self.xs), strict=True)
        fitted, residual = np.array(
            list(map(self._exact.fitted, points, self.y.data.given.tolist()))
        ).T
        self.fitted = Column(symbols.fitted, given=fitted if fit.ss_error else self.y.data.given)
        self.residual = Column(symbols.residual, given=residual * (fit.ss_error > 0) + 0.0)
        self._variations = dict(
            zip(design.factors[self.has_intercept :], self._exact.variations(), strict=True)
        )

    def _unchanged(self) -> checks.Check:
        changes = (
            call("SUMPRODUCT", 1 * c.data.differs_from(copy)) for c, copy in self.copies.items()
        )
        return checks.check(
            "The data are those that the fixed results came from",
            checks.tally("Changes", changes).equals(0),
            f"The data have changed, and these fixed results cannot follow them. {checks.RERUN}",
        )

    def variation(self, factor: Factor) -> Expr:
        return expr(self._variations[factor])

    def curve(self, x: Expr) -> Expr:
        heights = [self._exact.fitted([value])[0] for value in Values()[x].tolist()]
        return Column(given=np.array(heights))

    def forecast(self, point: Sequence[Quantity], number: int, given: Need) -> Forecast:
        known = dict(zip(self.used, point, strict=True))
        values = [known[x].given if x in known else 0.0 for x in self.xs]
        moved = (1 * cell.differs_from(cell.given) for cell in point)
        given = Need(checks.tally("Changes", moved).equals(0), "")
        results = (expr(self._exact.fitted(values)[0]), expr(self._exact.leverage(values)))
        return self._forecast(number, given, *((value, _rounding(value)) for value in results))


def _rounding(value: Expr) -> Expr:
    return EPSILON * call("ABS", value)
