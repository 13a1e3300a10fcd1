"""Beyond least squares: yes-or-no outcomes, and shrunken coefficients."""

import math
from dataclasses import replace
from statistics import NormalDist
from typing import Annotated, Any

import numpy as np

from xlregress.data import DataSet
from xlregress.data.categories import listing
from xlregress.data.ranges import read_ranges
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import (
    Alpha,
    Baseline,
    Frequencies,
    Intercept,
    X,
    Y,
    decimal,
    significance,
    single,
    texts,
)
from xlregress.functions.examples import ABSENCES, ABSENCES_AND_HOURS, GRADE, JOB
from xlregress.functions.fitting import Options
from xlregress.functions.registry import ROWS, Cell, Rows, worksheet_function
from xlregress.functions.results import cell, left_out, rectangle, size_cell
from xlregress.stats import distributions, glossary
from xlregress.stats.logistic import logistic
from xlregress.stats.ridge import ridge
from xlregress.stats.straightening import exponential

Outcome = Annotated[
    Any,
    "0 and 1, FALSE and TRUE, or two words. The odds are of 1, or of the word that is not the "
    "baseline.",
    ROWS,
]
Penalty = Annotated[
    Any,
    "λ in SS error + λ·Σb², where each x is standardised with its SD over n. If omitted, "
    "generalised cross-validation chooses it.",
]


@worksheet_function(JOB, ABSENCES)
def LOGITREG(
    y: Outcome,
    x: X,
    intercept: Intercept = None,
    alpha: Alpha = None,
    frequencies: Frequencies = None,
    baseline: Baseline = None,
) -> Rows:
    """Logistic regression, with odds ratios and their Wald limits. If the predictors separate the
    outcomes, there is no estimate, and it gives #NUM!.
    """
    baselines, level = texts(baseline, "baseline"), significance(alpha)
    ranges = read_ranges(
        {"y": y, "x": x}, frequencies=frequencies, categories=["y", "x"], baselines=baselines
    )
    data, event = _as_events(ranges.data)
    linear = Options(intercept).fit(data)
    logit, critical = logistic(linear), -NormalDist().inv_cdf(level / 2)
    headings = ["Coefficient", glossary.STD_ERROR, "z", glossary.P, "Odds ratio"]
    rows: Rows = [["Term", *headings, *glossary.limits(level)]]
    for name, b, error in zip(linear.terms, logit.coefficients, logit.std_errors, strict=True):
        rows.append(
            [name, *([glossary.NOT_ESTIMABLE] if math.isnan(b) else _odds(b, error, critical))]
        )
    gain = logit.null_deviance - logit.deviance
    return rectangle(
        [
            *rows,
            ["Odds of", f"{data.y_name} = {event}"],
            [glossary.N, float(linear.n)],
            ["Deviance", logit.deviance],
            ["McFadden’s R²", gain / logit.null_deviance],
            ["Likelihood-ratio χ²", gain],
            ["df", float(linear.df_regression)],
            [glossary.P, distributions.chi_square_p_value(gain, linear.df_regression)],
            left_out(data.left_out),
        ]
    )


def _odds(b: float, error: float, critical: float) -> list[Cell]:
    ratios = (size_cell(exponential(b + k * critical * error)) for k in (0, -1, 1))
    return [*map(cell, (b, error, b / error, math.erfc(abs(b / error) / math.sqrt(2)))), *ratios]


def _as_events(data: DataSet) -> tuple[DataSet, str]:
    """With y as 0s and 1s, and what 1 stands for."""
    low, high = float(data.y.min()), float(data.y.max())
    if low == high:
        reason = f"{data.y_name} has the same value in every row, so there are no odds to explain."
        raise DataError(reason, CellError.DIV0)
    others = data.y[(data.y > low) & (data.y < high)]
    if len(others) or not (0 in data.levels or (low, high) == (0, 1)):
        found = listing([data.label(0, value) for value in np.unique(data.y)[:9].tolist()])
        found = found.replace("The categories are", "It has")
        raise DataError(f"{data.y_name} must be 0s and 1s, or two words. {found}", CellError.NUM)
    return replace(data, y=(data.y == high) * 1.0), data.label(0, high)


@worksheet_function(GRADE, ABSENCES_AND_HOURS, 1.0)
def RIDGEREG(
    y: Y, x: X, penalty: Penalty = None, frequencies: Frequencies = None, baseline: Baseline = None
) -> Rows:
    """Ridge regression, which steadies overlapping predictors by shrinking their slopes. The
    intercept is not penalised, and the coefficients are in the data's own units.
    """
    data = Options(frequencies=frequencies, baseline=baseline).read(y, x=x).data
    size = None if single(penalty, "penalty") is None else decimal(penalty, "penalty")
    if size is not None and size < 0:
        raise DataError("penalty cannot be negative.", CellError.NUM)
    ordinary = data.fit(is_part=True) if len(data.y) > 1 else data.fit()
    result = ridge(ordinary, size)
    slopes = zip(ordinary.terms[1:], result.coefficients[1:], result.standardised, strict=True)
    rows: Rows = [
        [name, glossary.NOT_ESTIMABLE] if math.isnan(b) else [name, b, size_cell(each)]
        for name, b, each in slopes
    ]
    return rectangle(
        [
            ["Term", "Coefficient", "For each SD of x"],
            [glossary.INTERCEPT, result.coefficients[0]],
            *rows,
            [glossary.N, float(ordinary.n)],
            ["Penalty" + (", by cross-validation" if size is None else ""), result.penalty],
            ["Effective df of the slopes", result.df],
            [glossary.r_squared(intercept=True), cell(result.r_squared)],
            left_out(data.left_out),
        ]
    )
