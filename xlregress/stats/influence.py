"""Each row's residual, and how much the fit owes to that row."""

import math
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats
from xlregress.stats.basis import Basis
from xlregress.stats.least_squares import least_squares
from xlregress.stats.result import Fit
from xlregress.stats.sample import Sample, Weights

_CANCELS = 1e-4  # a difference under this share has lost digits, and is worked another way
_ALONE = 1e-14  # a leverage this near to 1 is 1


class Influence(NamedTuple):
    """NaN where a row alone decides a coefficient, or there is no scatter to compare it with."""

    fitted: Floats
    residuals: Floats
    studentised: Floats  # externally: by the scatter of the other rows
    leverage: Floats
    cooks_distance: Floats


class Rows(NamedTuple):
    fitted: Floats
    residuals: Floats
    scaled: Floats  # the residuals, weighted, in standard errors of estimate
    axes: Floats  # Q, weighted
    leverage: Floats
    freedom: Floats  # 1 − leverage
    other_scatter: Floats  # the share of SS error that is left without the row


@np.errstate(divide="ignore", invalid="ignore")
def rows_of(fit: Fit) -> Rows:
    fitted, residuals, axes = Basis(fit).at_rows()
    roots = np.sqrt(fit.sample.precisions)
    axes *= roots
    scaled, leverage = residuals / fit.residual_sd * roots, np.square(axes).sum(axis=0)
    freedom = 1 - leverage
    alone = freedom < _ALONE
    leverage[alone], freedom[alone] = 1, math.nan
    other_scatter = 1 - scaled**2 / freedom / fit.df_error
    for row in np.flatnonzero((freedom < _CANCELS) | (other_scatter < _CANCELS)).tolist():
        freedom[row], other_scatter[row] = _by_refitting(fit, row)
    return Rows(fitted, residuals, scaled, axes, leverage, freedom, other_scatter)


@np.errstate(divide="ignore", invalid="ignore")
def influence(fit: Fit) -> Influence:
    rows = rows_of(fit)
    standardised = rows.scaled / np.sqrt(rows.freedom)
    ratio = (fit.df_error - 1) / fit.df_error if fit.df_error > 1 else math.nan
    studentised = standardised * np.sqrt(ratio / rows.other_scatter)
    studentised[np.isinf(studentised)] = math.nan
    cooks = standardised**2 * rows.leverage / rows.freedom / len(rows.axes)
    return Influence(rows.fitted, rows.residuals, studentised, rows.leverage, cooks)


def _by_refitting(fit: Fit, row: int) -> tuple[float, float]:
    """For the few rows that dominate the fit or its scatter."""
    y, x, weights = sample = fit.sample
    counts = sample.counts.copy()
    counts[row] -= 1
    others = counts > 0
    if weights:
        weights = Weights((counts * sample.precisions)[others], weights.are_counts)
    rest = least_squares(
        Sample(y[others], x[:, others], weights),
        fit.response,
        [""] * len(x),
        intercept=fit.intercept,
        degree=fit.degree,
        is_part=True,
    )
    _, (variance,) = Basis(rest).at_points(x[:, [row]])
    share = (rest.residual_sd / fit.residual_sd) ** 2 if fit.residual_sd else math.nan
    return 1 / (1 + variance * sample.precisions[row]), share * rest.df_error / fit.df_error
