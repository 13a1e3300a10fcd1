"""Several predictors or a polynomial: what a live model and a fixed one have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import Column, Expr, Quantity, call, when
from xlregress.report.algebra.quoting import Quotes
from xlregress.report.working import checks
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.design import Design, Factor
from xlregress.report.working.regression import Forecast, Regression, Term
from xlregress.report.working.steps import Need, Steps
from xlregress.report.working.symbols import Symbols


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
        add, fitted = self.steps.add, self.symbols.fitted
        about = " − ȳ" if self.has_intercept else ""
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


def rounding(value: Expr) -> Expr:
    return EPSILON * call("ABS", value)
