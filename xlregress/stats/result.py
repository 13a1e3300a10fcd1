"""What a fit gives. NaN stands for a statistic that is undefined."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from xlregress.stats import distributions, summary
from xlregress.stats.arrays import Floats
from xlregress.stats.cross_products import CrossProducts
from xlregress.stats.curves import Curve
from xlregress.stats.factor import Estimates, Solution, solve
from xlregress.stats.sample import Sample
from xlregress.stats.units import ONE, Unit


class Sums(NamedTuple):
    """The column sums of the worked table."""

    x: float
    y: float
    xy: float
    x_squared: float
    y_squared: float


@dataclass(frozen=True, repr=False)
class Fit:
    """A least-squares fit. Values for each term are in the order of `terms`, intercept first.

    Without an intercept, the sums of squares and R² are uncentred: measured from 0, not the mean.
    """

    n: int
    response: str
    terms: tuple[str, ...]
    intercept: bool
    degree: int
    coefficients: tuple[float, ...]  # NaN for a collinear term
    std_errors: tuple[float, ...]
    t_values: tuple[float, ...]
    df_regression: int
    df_error: int
    r_squared: float
    f: float
    omitted: Mapping[int, str] = field(hash=False)  # why each row was left out, by its number
    products: CrossProducts = field(compare=False)
    estimates: Estimates = field(compare=False)
    sample: Sample = field(compare=False)
    # For robust errors: the root of the covariance of Qᵀy, over the standard error of estimate.
    sandwich: Floats | None = field(default=None, compare=False)
    curve: Curve | None = None  # if this is the straightened form of one

    @cached_property
    def solution(self) -> Solution:
        """With the factor, which a short cut to the estimates does not give."""
        known = self.estimates
        return known if isinstance(known, Solution) else solve(self.products, self.intercept)

    @property
    def _y_unit(self) -> Unit:
        return self.estimates.units[-1].doubled(-self.estimates.bits)

    @property
    def _total(self) -> int:
        return self.estimates.ss_regression + self.estimates.ss_error

    @property
    def ss_regression(self) -> float:
        return (self._y_unit * self._y_unit).times(self.estimates.ss_regression)

    @property
    def ss_error(self) -> float:
        return (self._y_unit * self._y_unit).times(self.estimates.ss_error)

    @property
    def ss_total(self) -> float:
        return (self._y_unit * self._y_unit).times(self._total)

    @property
    def multiple_r(self) -> float:
        return ONE.times_root(self.estimates.ss_regression, self._total)

    @property
    def adjusted_r_squared(self) -> float:
        whole, df_total = self._total * self.df_error, self.df_regression + self.df_error
        return ONE.times(whole - self.estimates.ss_error * df_total, whole)

    @cached_property
    def residual_sd(self) -> float:
        return self._y_unit.times_root(self.estimates.ss_error, self.df_error)

    @cached_property
    def y_spread(self) -> float:
        """y's root mean square deviation, which is finite even where SS total is not."""
        ones = self.products.units[0], self.products.sums[0][0]
        return (self._y_unit / ones[0]).times_root(self._total, ones[1])

    @property
    def left_out(self) -> tuple[tuple[int, str], ...]:
        return tuple(self.omitted.items())

    @property
    def ms_error(self) -> float:
        return self.ss_error / self.df_error if self.df_error else math.nan

    @property
    def is_robust(self) -> bool:
        return self.sandwich is not None

    @property
    def is_weighted(self) -> bool:
        """By precision. Frequencies only repeat rows."""
        return self.sample.weights is not None and not self.sample.weights.are_counts

    @cached_property
    def p_values(self) -> tuple[float, ...]:
        """Two-sided, for the hypothesis that the term's coefficient is 0."""
        return distributions.t_p_values(self.t_values, self.df_error)

    @cached_property
    def f_p_value(self) -> float:
        return distributions.f_p_value(self.f, self.df_regression, self.df_error)

    def f_critical(self, alpha: float = 0.05) -> float:
        return distributions.f_critical(alpha, self.df_regression, self.df_error)

    def confidence_limits(self, alpha: float = 0.05) -> tuple[tuple[float, float], ...]:
        """Each coefficient's lower and upper limit; the default gives 95% limits."""
        t = distributions.t_critical(alpha, self.df_error)
        estimates = zip(self.coefficients, self.std_errors, strict=True)
        return tuple((value - t * error, value + t * error) for value, error in estimates)

    @property
    def is_line(self) -> bool:
        """Whether there is one predictor, to the first power."""
        return len(self.terms) - self.intercept == 1

    @property
    def is_perfect(self) -> bool:
        """Whether every point is on the fit, with rows to spare."""
        return self.residual_sd == 0

    @property
    def r(self) -> float:
        """Pearson's r, for a line with an intercept."""
        if not (self.is_line and self.intercept):
            return math.nan
        return -self.multiple_r if self.coefficients[1] < 0 else self.multiple_r

    @property
    def sums(self) -> Sums | None:
        """Σx, Σy, Σxy, Σx² and Σy², for a line."""
        if not self.is_line or self.is_weighted:
            return None
        return Sums(*(self.products.value(*ij) for ij in ((0, 1), (0, 2), (1, 2), (1, 1), (2, 2))))

    @property
    def equation(self) -> str:
        """The fit as text, with enough digits to reproduce it on a calculator."""
        return self.curve.equation() if self.curve else summary.equation(self)

    def __repr__(self) -> str:
        return summary.table(self)
