"""The design matrix of several predictors or a polynomial: its columns, and their names."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from xlregress.report.algebra.expression import Column, Expr, Operand, Quantity, call, expr, join
from xlregress.report.working.coordinates import Coordinate, coordinate
from xlregress.report.working.derived import Variables
from xlregress.report.working.symbols import power, subscript
from xlregress.stats import Fit, glossary


@dataclass(frozen=True)
class Factor:
    """What one coefficient multiplies: a power of a predictor, or with none, the number 1."""

    number: int  # 0 for the intercept
    x: Coordinate | None = None
    exponent: int = 0

    @property
    def coefficient(self) -> str:
        return f"b{subscript(self.number)}"

    @property
    def symbol(self) -> str:
        return power(self.x.data.symbol, self.exponent) if self.x else ""

    @property
    def coded_symbol(self) -> str:
        return power(self.x.working.symbol, self.exponent) if self.x else ""

    @property
    def name(self) -> Operand:
        if self.x is None:
            return glossary.INTERCEPT
        return join(self.x.name, power("", self.exponent)) if self.exponent > 1 else self.x.name

    def of(self, value: Expr) -> Expr:
        return value**self.exponent if self.exponent > 1 else value


@dataclass(frozen=True)
class Design:
    y: Coordinate
    xs: Sequence[Coordinate]
    factors: Sequence[Factor]  # those that are estimable
    aliased: Sequence[Factor]
    has_intercept: bool
    degree: int

    @property
    def coded(self) -> list[Coordinate]:
        return [each for each in (*self.xs, self.y) if each.origin]

    @property
    def count(self) -> int:
        return len(self.y.data.given)

    def size(self, factor: Factor, n: Quantity, *, coded: bool = False) -> Expr:
        """The root mean square of a factor."""
        if factor.x is None:
            return expr(1)
        column = factor.x.working if coded else factor.x.data
        return call("SQRT", call("SUMPRODUCT", factor.of(column) ** 2) / n)

    def column(self, factor: Factor) -> Column:
        """A new one, unless it is a predictor's own."""
        if factor.x is None:
            return Column("Ones", expr(1), length=self.count)
        if factor.exponent == 1:
            return factor.x.working
        return Column(factor.coded_symbol, factor.of(factor.x.working))


def design_of(variables: Variables, fit: Fit, coded: Sequence[bool]) -> Design:
    """`coded` is for y, then each x."""
    data = variables.data
    symbols = [f"x{subscript(j + 1)}" for j in range(len(data.x))] if fit.degree == 1 else ["x"]
    y, *xs = (
        coordinate(symbol, variables, i, coded=coded[i], central=i > 0 and fit.degree > 1)
        for i, symbol in enumerate(["y", *symbols])
    )
    factors = [Factor(0)] if fit.intercept else []
    if fit.degree > 1:
        factors += [Factor(k, xs[0], k) for k in range(1, fit.degree + 1)]
    else:
        factors += [Factor(j, x, 1) for j, x in enumerate(xs, start=1)]
    is_aliased = dict(
        zip((f.number for f in factors), map(math.isnan, fit.coefficients), strict=True)
    )
    kept, aliased = ([f for f in factors if is_aliased[f.number] == out] for out in (False, True))
    return Design(y, xs, kept, aliased, fit.intercept, fit.degree)
