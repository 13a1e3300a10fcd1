"""The analysis of variance, the tests and the intervals, for any regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from xlregress.report.algebra.expression import Expr, Quantity, Span, call, phrase, when
from xlregress.report.algebra.numerals import decade
from xlregress.report.working.coordinates import flag
from xlregress.report.working.line import FittedLine
from xlregress.report.working.regression import Regression, Term
from xlregress.report.working.steps import Need
from xlregress.stats import glossary

_P_DIGITS = 4
_SMALLEST_P = 1e-300
TINY_P = "< 1E-300"
_MARGIN_DIGITS = 4  # however narrow an interval, its ends show this much of its width


@dataclass(frozen=True)
class Interval:
    margin: Quantity
    lower: Quantity
    upper: Quantity


@dataclass(frozen=True)
class Estimate:
    term: Term
    std_error: Quantity
    t: Quantity
    p: Quantity
    interval: Interval


@dataclass(frozen=True)
class Prediction:
    first: Sequence[Quantity]
    fitted: Quantity
    leverage: Quantity
    of_mean: Interval
    of_one: Interval


class Inference:
    def __init__(self, fit: Regression, alpha: float) -> None:
        self.fit, self.steps = fit, fit.steps
        self.alpha = Quantity("α", given=alpha, name="alpha")
        is_level = call(
            "AND", call("COUNT", self.alpha) > 0, self.alpha >= 1e-10, self.alpha <= 0.5
        )
        self.alpha_ok = Need(
            flag("Whether α is a significance level", is_level, "alpha_ok"), "needs α"
        )
        self.level = self.steps.add(
            "Confidence, %", "confidence", 100 * (1 - self.alpha), self.alpha_ok
        )
        self._analyse_variance()
        self._test()
        self.estimates = [self._estimate(term) for term in fit.terms]

    def _analyse_variance(self) -> None:
        fit, add, count = self.fit, self.steps.add, self.steps.count
        self.df_regression = Quantity("df₁", call("MAX", len(fit.slopes)), name="df_regression")
        self.df_error = count("df₂", "df_error", fit.n - len(fit.terms))
        self.df_total = count("df", "df_total", fit.n - 1 if fit.has_intercept else fit.n)
        self.has_df = Need(
            self.steps.flag("Whether any row is to spare", "has_df", self.df_error > 0)
        )
        self.y_varies = Need(fit.y_varies)
        self.testable = (self.has_df, self.y_varies, Need(fit.has_scatter, glossary.PERFECT_FIT))
        self.ms_regression = add("MSR", "ms_regression", fit.ss_regression / self.df_regression)
        self.ms_error = add("MSE", "ms_error", fit.ss_error / self.df_error, self.has_df)
        self.residual_sd = add("s", "residual_sd", call("SQRT", self.ms_error), self.has_df)
        is_line = isinstance(fit, FittedLine)
        name = "explained_share" if is_line and not fit.has_intercept else "r_squared"
        symbol = "r²" if is_line and fit.has_intercept else "R²"
        self.r_squared = add(symbol, name, fit.ss_regression / fit.ss_total, self.y_varies)
        self.multiple_r = add("R", "multiple_r", call("SQRT", self.r_squared), self.y_varies)
        adjusted = 1 - self.ms_error / (fit.ss_total / (fit.n - 1 if fit.has_intercept else fit.n))
        self.adjusted = add(
            "Adjusted R²", "adjusted_r_squared", adjusted, self.has_df, self.y_varies
        )
        for share in (self.r_squared, self.multiple_r, self.adjusted):
            self.steps.show_short_of_one(share)

    def _test(self) -> None:
        add, dfs = self.steps.add, (self.df_regression, self.df_error)
        self.f = add("F", "f_statistic", self.ms_regression / self.ms_error, *self.testable)
        self.f_p = self._p_value(
            "f_p_value", call("FDIST", self.f, *dfs), self.f, "the area beyond F"
        )
        self.f_critical = add(
            "Critical F",
            "f_critical",
            call("FINV", self.alpha, *dfs),
            self.has_df,
            self.alpha_ok,
            symbols="the F with an area of α beyond it",
        )
        self.t_critical = add(
            "t*",
            "t_critical",
            call("TINV", self.alpha, self.df_error),
            self.has_df,
            self.alpha_ok,
            symbols="the t with an area of α/2 in each tail",
        )

    def _p_value(self, name: str, area: Expr, statistic: Quantity, meaning: str) -> Quantity:
        value = when(area < _SMALLEST_P, TINY_P, area)
        # A tail shrinks no faster than the statistic's power of the degrees of freedom.
        share = self.steps.error(statistic) / call("MAX", 1, call("ABS", statistic))
        steepness = call("MIN", self.df_error + 1, 2 + len(self.fit.terms) * statistic**2)
        error = area * (1e-7 + steepness * share)
        p = self.steps.add("p", name, value, *self.testable, symbols=meaning, error=error)
        # A p just under α must not be shown as α.
        apart = call("IFERROR", 0 - decade(p - self.alpha), 0)
        self.steps[p].places = call("MAX", self.steps.places_for(p, _P_DIGITS), apart)
        return p

    def _estimate(self, term: Term) -> Estimate:
        add, b, key = self.steps.add, term.coefficient, term.key
        error = add(f"SE({b.symbol})", f"se_{key}", term.std_error(self.residual_sd), self.has_df)
        t = add("t", f"t_{key}", b / error, *self.testable, zero_if=self.steps.is_zero(b))
        area = call("TDIST", call("ABS", t), self.df_error, 2)
        p = self._p_value(f"p_{key}", area, t, "the area beyond t, in both tails")
        return Estimate(term, error, t, p, self.interval(key, b, self.t_critical * error))

    def interval(self, key: str, centre: Quantity, half_width: Expr, *needs: Need) -> Interval:
        needs = (*needs, self.has_df, self.alpha_ok)
        margin = self.steps.add("Margin", f"margin_{key}", half_width, *needs)
        lower = self.steps.add("Lower", f"lower_{key}", centre - margin, *needs)
        upper = self.steps.add("Upper", f"upper_{key}", centre + margin, *needs)
        places = self.steps.places_for(margin, _MARGIN_DIGITS)
        for limit in (lower, upper):
            self.steps.show_more(limit, when(self.fit.has_scatter, places, 0))
        return Interval(margin, lower, upper)

    def prediction(self, point: Sequence[Quantity], number: int) -> Prediction:
        typed = call("COUNT", *point) if len(point) == 1 else call("COUNT", _as_range(point))
        given = Need(typed.equals(len(point)), "")
        fitted, leverage, first = self.fit.forecast(point, number, given)
        spread = self.t_critical * self.residual_sd
        return Prediction(
            first,
            fitted,
            leverage,
            self.interval(f"mean_{number}", fitted, spread * call("SQRT", leverage), given),
            self.interval(f"single_{number}", fitted, spread * call("SQRT", 1 + leverage), given),
        )

    def is_significant(self, p: Quantity) -> Expr:
        return when(p.equals(TINY_P), True, p < self.alpha)

    @cached_property
    def can_test(self) -> Quantity:
        conditions = (need.condition for need in (*self.testable, self.alpha_ok))
        return self.steps.flag("Whether a test can be made", "can_test", call("AND", *conditions))

    @cached_property
    def obstacle(self) -> Expr:
        """Why no test can be made, in words."""
        reasons: list[tuple[Need, Expr | str]] = [
            (
                self.has_df,
                "There are only as many rows as coefficients, so the fit is bound to pass through "
                "every point. No row is left to measure the scatter, and nothing can be tested.",
            ),
            (
                self.y_varies,
                phrase(
                    "Every value of {y} is the same, so there is nothing to explain or to test.",
                    y=self.fit.y.name,
                ),
            ),
            (
                self.testable[-1],
                "This is a perfect fit, to within rounding. With no scatter to compare it with, "
                "t, F and p do not exist.",
            ),
        ]
        words = when(self.alpha_ok.condition, "", "Type a significance level α, such as 0.05.")
        for need, reason in reversed(reasons):
            words = when(need.condition, words, reason)
        return words


def _as_range(point: Sequence[Quantity]) -> Expr:
    return Span([[value] for value in point])
