"""Labelled tables about a whole model."""

import math
from functools import partial
from typing import Annotated, Any

from xlregress.functions.arguments import (
    Alpha,
    Baseline,
    Frequencies,
    Intercept,
    Robust,
    Weights,
    X,
    Ys,
    choice,
    significance,
)
from xlregress.functions.examples import ABSENCES, ABSENCES_AND_HOURS, GRADE, HOURS_AND_CLASS
from xlregress.functions.fitting import Fitted, Options, stacked
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import (
    cell,
    left_out,
    number,
    r_squared_label,
    rectangle,
    size_cell,
    tested,
)
from xlregress.stats import Fit, distributions, glossary
from xlregress.stats.comparison import given_the_others, wilks

_F_TEST_CHOICES = '"F", "df1", "df2", "p" or "critical F"'
Stat = Annotated[Any, f"One number to return: {_F_TEST_CHOICES}."]

F_TEST_NAMES = {
    name: label
    for label, others in {
        glossary.F: [],
        glossary.DF_REGRESSION: ["df1"],
        glossary.DF_ERROR: ["df2", "df residual"],
        glossary.P: ["p value", "significance F"],
        glossary.F_CRITICAL: ["F critical", "F crit", "critical"],
    }.items()
    for name in (label, *others)
}


@worksheet_function(GRADE, ABSENCES_AND_HOURS)
def MULTIREG(
    y: Ys,
    x: X,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Rows:
    """A labelled regression table: each term's coefficient, standard error, t, p and confidence
    limits, then how well the model fits. Several y also get Wilks' test of them all together.
    """
    fits = Options(intercept, weights, frequencies, robust, baseline).each(y, x)
    level = significance(alpha)
    table = stacked(fits, lambda each: regression_table(each.fit, level))
    if len(fits) == 1 or fits[0].fit.is_robust:
        return table
    test = wilks([each.fit for each in fits])
    labels = ("Wilks’ Λ", "F (Rao)", "df1", "df2", glossary.P)
    together: Rows = [[label, cell(value)] for label, value in zip(labels, test, strict=True)]
    return rectangle([*table, [], ["All y together"], *together])


def regression_table(fit: Fit, alpha: float) -> Rows:
    rows: Rows = [[*glossary.term_headings(alpha, robust=fit.is_robust)]]
    for i, limits in enumerate(fit.confidence_limits(alpha)):
        if math.isnan(fit.coefficients[i]):
            rows.append([fit.terms[i], glossary.NOT_ESTIMABLE])
            continue
        test = (tested(fit, fit.t_values[i]), tested(fit, fit.p_values[i]))
        estimate = (fit.coefficients[i], cell(fit.std_errors[i]))
        rows.append([fit.terms[i], *estimate, *test, *map(cell, limits)])
    return [
        *rows,
        [glossary.N, float(fit.n)],
        [r_squared_label(fit), cell(fit.r_squared)],
        [r_squared_label(fit, adjusted=True), cell(fit.adjusted_r_squared)],
        [glossary.RESIDUAL_SD, cell(fit.residual_sd)],
        [glossary.hc3(glossary.F, fit.is_robust), tested(fit, fit.f)],
        [glossary.P, tested(fit, fit.f_p_value)],
        left_out(fit.omitted),
    ]


@worksheet_function(GRADE, ABSENCES)
def REG_FTEST(
    y: Ys,
    x: X,
    stat: Stat = None,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Cell | Rows:
    """The F test of whether the predictors together explain any of y: F, its degrees of freedom,
    p and the critical F.
    """
    fits = Options(intercept, weights, frequencies, robust, baseline).each(y, x)
    level = significance(alpha)
    label = choice(stat, "stat", F_TEST_NAMES, _F_TEST_CHOICES)
    if not label:
        return stacked(fits, lambda each: _f_test_rows(each.fit, level))
    if len(fits) == 1:
        return number(fits[0].fit, label, f_test(fits[0].fit, level)[label])
    return [[fit.response, tested(fit, f_test(fit, level)[label])] for _, fit in fits]


def f_test(fit: Fit, alpha: float) -> dict[str, float]:
    return {
        glossary.F: fit.f,
        glossary.DF_REGRESSION: float(fit.df_regression),
        glossary.DF_ERROR: float(fit.df_error),
        glossary.P: fit.f_p_value,
        glossary.F_CRITICAL: fit.f_critical(alpha),
    }


def _f_test_rows(fit: Fit, alpha: float) -> Rows:
    return [
        [glossary.hc3(label, fit.is_robust and label == glossary.F), tested(fit, value)]
        for label, value in f_test(fit, alpha).items()
    ]


@worksheet_function(GRADE, HOURS_AND_CLASS)
def REG_ANOVA(
    y: Ys,
    x: X,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Rows:
    """The analysis of variance: regression, error and total. With several predictors, each is
    also tested given the others (type II), as in ANCOVA. One column of words gives one-way ANOVA.
    """
    fits = Options(intercept, weights, frequencies, robust, baseline).each(y, x)
    return stacked(fits, partial(_anova, alpha=significance(alpha)))


def _anova(fitted: Fitted, alpha: float) -> Rows:
    data, fit = fitted

    def row(name: str, df: int, ss: float, f: float, p: float) -> list[Cell]:
        critical = distributions.f_critical(alpha, df, fit.df_error)
        sizes = map(size_cell, (df, ss, ss / df))
        return [name, *sizes, tested(fit, f), tested(fit, p), cell(critical)]

    f = glossary.hc3(glossary.F, fit.is_robust)
    total = "Total" if fit.intercept else "Total (uncentred)"
    rows: Rows = [
        ["Source", "df", "Sum of squares", "Mean square", f, glossary.P, glossary.F_CRITICAL],
        row("Regression", fit.df_regression, fit.ss_regression, fit.f, fit.f_p_value),
        ["Error", float(fit.df_error), size_cell(fit.ss_error), cell(fit.ms_error)],
        [total, float(fit.df_regression + fit.df_error), size_cell(fit.ss_total)],
    ]
    if len(data.x) > 1:
        terms = list(enumerate(data.terms(intercept=fit.intercept), start=fit.intercept))
        groups = [[i for i, term in terms if term.predictor == j] for j in range(len(data.x))]
        rows.append(["Each, given the others"])
        rows += [
            row(name, test.df, test.ss, test.f, test.p) if test else [name, glossary.NOT_ESTIMABLE]
            for name, test in zip(data.x_names, given_the_others(fit, groups), strict=True)
        ]
    return [*rows, left_out(fit.omitted)]
