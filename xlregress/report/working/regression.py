"""What the tests, residuals and predictions need of a fit, whether a line or a larger model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from xlregress.report.algebra.expression import Column, Expr, Operand, Quantity, call, join, when
from xlregress.report.algebra.numerals import decade
from xlregress.report.algebra.quoting import Figure
from xlregress.report.working.checks import Check
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.steps import Need, Steps
from xlregress.report.working.symbols import Symbols
from xlregress.stats import figures


class Term(NamedTuple):
    name: Operand
    key: str  # for defined names
    coefficient: Quantity
    size: Expr  # the root mean square of what it multiplies
    # √ of its entry on the diagonal of (XᵀX)⁻¹, times the standard error of estimate.
    std_error: Callable[[Quantity], Expr]


class Forecast(NamedTuple):
    fitted: Quantity
    leverage: Quantity
    first: Sequence[Quantity] = ()  # steps on the way to the fitted value


class Regression(ABC):
    y: Coordinate
    xs: Sequence[Coordinate]
    n: Quantity
    has_intercept: bool
    symbols: Symbols
    steps: Steps
    checks: list[Check]
    all_well: str  # what the live check says when nothing is wrong
    agreements: list[Expr]  # with other ways of getting the same results
    terms: list[Term]  # those that are estimable, intercept first
    ss_total: Quantity
    ss_regression: Quantity
    ss_error: Quantity
    has_scatter: Quantity
    row_error: Expr  # at most, in a fitted value
    is_fixed = False  # its results are values, and do not follow the data

    @abstractmethod
    def at_rows(self, pick: Callable[[Column], Expr]) -> tuple[Expr, Expr]:
        """The fitted value and residual, in working values, of the row that `pick` picks."""

    @abstractmethod
    def forecast(self, point: Sequence[Quantity], number: int, given: Need) -> Forecast: ...

    @property
    def ok(self) -> Quantity:
        return self.steps.ok

    @property
    def used(self) -> Sequence[Coordinate]:
        """The predictors that are estimable."""
        return self.xs

    @property
    def coded(self) -> list[Coordinate]:
        return [each for each in (*self.xs, self.y) if each.origin]

    @property
    def slopes(self) -> list[Term]:
        return self.terms[self.has_intercept :]

    @property
    def y_varies(self) -> Expr:
        """About its mean; or without an intercept, about 0."""
        return self.y.varies if self.has_intercept else self.y.largest > 0

    @cached_property
    def y_spread(self) -> Quantity:
        variation = call("DEVSQ" if self.has_intercept else "SUMSQ", self.y.working)
        return Quantity("Spread of y", when(self.ok, call("SQRT", variation / self.n)))

    def needed_places(self, size: Operand, spread: Expr | None = None) -> Expr:
        """For rounding a coefficient not to move the fitted values visibly."""
        return 0 - decade((spread or self.y_spread) / figures.EQUATION_TOLERANCE / size)

    def coefficient_places(
        self, coefficient: Quantity, size: Operand, spread: Expr | None = None
    ) -> Expr:
        """Those that `figures` gives it on the terminal, but live."""
        least = (figures.LEAST_PLACES, figures.LEAST_DIGITS - 1 - decade(coefficient))
        return call("MAX", *least, self.needed_places(size, spread))

    @cached_property
    def rounded(self) -> dict[Quantity, Figure]:
        """Each coefficient, as the equation has it."""
        return {
            term.coefficient: self.steps.quotes.rounded(
                term.coefficient, self.coefficient_places(term.coefficient, term.size)
            )
            for term in self.terms
        }


def sum_of(terms: Sequence[tuple[Figure, Operand]], *, continued: bool = False) -> Expr:
    """Such as 102.493 − 3.622x, from each figure and what it multiplies."""
    pieces: list[Operand] = []
    for figure, multiplied in terms:
        factor: Expr = figure.text
        if multiplied != "":  # 2E-7x would be misread
            bracketed = call("SUBSTITUTE", figure.operand, "(−", "−(")
            factor = when(figure.numeral.is_scientific, bracketed, factor)
        if pieces or continued:
            factor = call("SUBSTITUTE", join(" + ", factor), "+ −", "− ")
        pieces += [factor, multiplied]
    return join(*pieces)
