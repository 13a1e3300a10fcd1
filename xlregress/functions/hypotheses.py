"""Tests of some of a model's coefficients."""

from typing import Annotated, Any

from xlregress.data.cells import quoted
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import (
    Alpha,
    Baseline,
    Frequencies,
    Intercept,
    Robust,
    Weights,
    X,
    Y,
    Ys,
    significance,
)
from xlregress.functions.contrasts import read_contrasts
from xlregress.functions.examples import ABSENCES, ABSENCES_AND_HOURS, GRADE
from xlregress.functions.fitting import Fitted, Options, stacked
from xlregress.functions.registry import ROWS, Rows, worksheet_function
from xlregress.functions.results import (
    cell,
    left_out,
    r_squared_label,
    rectangle,
    size_cell,
    tested,
)
from xlregress.stats import Fit, distributions, glossary
from xlregress.stats.basis import Basis
from xlregress.stats.hypotheses import FTest, estimate, is_estimable, joint_test, last_terms

Hypotheses = Annotated[
    Any,
    'What to test, in the names of terms or categories: "Hours = 2", "(B + C)/2 - A". Or a row '
    "with a multiple of each of MULTIREG's terms. Give several to test them together.",
]
Small = Annotated[Any, "The predictors of the smaller model.", ROWS]
Large = Annotated[Any, "The predictors of the larger model: those of the smaller, and more.", ROWS]


@worksheet_function(GRADE, ABSENCES_AND_HOURS, "Absences + Hours = 0")
def REG_CONTRAST(
    y: Ys,
    x: X,
    contrast: Hypotheses,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Rows:
    """A t test and limits for each combination of the coefficients, and the F test of them all.
    The p values make no allowance for the number of tests.
    """
    fits = Options(intercept, weights, frequencies, robust, baseline).each(y, x)
    level = significance(alpha)
    return stacked(fits, lambda each: _contrasts(each, contrast, level))


def _contrasts(fitted: Fitted, given: Any, alpha: float) -> Rows:
    fit, basis, contrasts = fitted.fit, Basis(fitted.fit), read_contrasts(given, fitted)
    critical = distributions.t_critical(alpha, fit.df_error)
    _, _, *headings = glossary.term_headings(alpha, robust=fit.is_robust)
    rows: Rows = [["Hypothesis", "Estimate", *headings]]
    for words, contrast in contrasts:
        if not is_estimable(basis, contrast):
            raise DataError(
                f"{quoted(words)} is {glossary.NOT_ESTIMABLE}: the data cannot tell its terms from "
                "others, with which they are collinear.",
                CellError.NUM,
            )
        value, error, t = estimate(basis, contrast)
        test = (tested(fit, each) for each in (t, *distributions.t_p_values([t], fit.df_error)))
        limits = (cell(value + sign * critical * error) for sign in (-1, 1))
        rows.append([words, size_cell(value), cell(error), *test, *limits])
    together = joint_test(basis, [contrast for _, contrast in contrasts])
    return [*rows, *_f_rows(fit, together)]


@worksheet_function(GRADE, ABSENCES, ABSENCES_AND_HOURS)
def REG_COMPARE(
    y: Y,
    x_small: Small,
    x_large: Large,
    intercept: Intercept = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Rows:
    """The F test of whether more predictors improve a model. Both are fitted to the same rows:
    those with no gap in either.
    """
    options = Options(intercept, weights, frequencies, robust, baseline)
    ranges = options.read(y, x_small=x_small, x_large=x_large)
    plain = options._replace(robust=None)
    small, large = (plain.fit(ranges.select(0, name)) for name in ("x_small", "x_large"))
    extra = [j for j in ranges.spans["x_large"] if not ranges.repeats(j, "x_small")]
    both = options.fit(ranges.data.select(0, [*ranges.spans["x_small"], *extra]), is_part=True)
    if both.df_regression > large.df_regression:
        raise DataError("x_large must include the predictors of x_small, as well as the new ones.")
    if both.df_regression == small.df_regression:
        raise DataError("x_large adds nothing that x_small does not have.", CellError.DIV0)
    shares = [r_squared_label(both), r_squared_label(both, adjusted=True)]
    models: Rows = [
        [
            name,
            float(fit.df_regression),
            float(fit.df_error),
            size_cell(fit.ss_error),
            *map(cell, (fit.r_squared, fit.adjusted_r_squared)),
        ]
        for name, fit in (("Smaller", small), ("Larger", large))
    ]
    test = last_terms(both, both.df_regression - small.df_regression)
    return rectangle(
        [
            ["Model", glossary.DF_REGRESSION, glossary.DF_ERROR, "SS error", *shares],
            *models,
            [glossary.N, float(both.n)],
            *_f_rows(both, test),
        ]
    )


def _f_rows(fit: Fit, test: FTest) -> Rows:
    return [
        [glossary.hc3(glossary.F, fit.is_robust), tested(fit, test.f)],
        ["df1", float(test.df)],
        ["df2", float(fit.df_error)],
        [glossary.P, tested(fit, test.p)],
        left_out(fit.omitted),
    ]
