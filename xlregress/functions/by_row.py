"""Tables with a row for each row of data, or for each new point."""

from typing import Annotated, Any

import numpy as np

from xlregress.data import DataSet, points
from xlregress.data.terms import columns_of
from xlregress.errors import CellError
from xlregress.functions.arguments import (
    Alpha,
    Baseline,
    Frequencies,
    Intercept,
    Weights,
    X,
    Y,
    significance,
)
from xlregress.functions.examples import ABSENCES, GRADE
from xlregress.functions.fitting import Options
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import cell, tested
from xlregress.stats import Fit, distributions, glossary
from xlregress.stats.arrays import Floats
from xlregress.stats.basis import Basis
from xlregress.stats.influence import influence

NewX = Annotated[Any, "Where to predict: a row for each place, with the same columns as x."]

_RESIDUAL_HEADINGS = ("Fitted", "Residual", "Studentised (external)", "Leverage", "Cook’s distance")


@worksheet_function(GRADE, ABSENCES, 10.0)
def REG_PREDICT(
    y: Y,
    x: X,
    new_x: NewX,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    baseline: Baseline = None,
) -> Rows:
    """The predicted y at each new x, with confidence limits for the mean of such cases and
    prediction limits for a single one. With weights, that one has a weight of 1.
    """
    options = Options(intercept, weights, frequencies, baseline=baseline)
    ranges, level = options.read(y, x=x), significance(alpha)
    data = ranges.data
    fit, places = options.fit(data), points.from_range(data, new_x, across=ranges.across)
    is_whole = np.asarray(~np.isnan(places).any(axis=0))
    one = "one, of weight 1" if fit.is_weighted else "one"
    limits = [f"{limit} for {of}" for of in ("the mean", one) for limit in glossary.limits(level)]
    rows = _predictions(data, fit, places[:, is_whole], level) if is_whole.any() else []
    headings: list[Cell] = [f"Predicted {data.y_name}", *limits, "Note"]
    return [headings, *_spaced(rows, is_whole, len(headings))]


def _predictions(data: DataSet, fit: Fit, places: Floats, alpha: float) -> Rows:
    basis, terms = Basis(fit), columns_of(data.terms(intercept=fit.intercept), places)
    fitted, variance = basis.at_points(terms)
    scale = distributions.t_critical(alpha, fit.df_error) * fit.residual_sd
    with np.errstate(all="ignore"):
        mean, one = scale * np.sqrt(variance), scale * np.sqrt(1 + variance)
        table = np.array([fitted, fitted - mean, fitted + mean, fitted - one, fitted + one]).T
    rows = _as_cells(table, fit, ())
    is_outside = (data.x.min(axis=1) > places.T) | (data.x.max(axis=1) < places.T)
    for row, outside in zip(rows, is_outside.any(axis=1).tolist(), strict=True):
        row.append("outside the data" if outside else "")
    for i in (i for strays in basis.strays(terms).values() for i in np.flatnonzero(strays)):
        rows[i] = [*[CellError.NUM] * 5, f"{glossary.NOT_ESTIMABLE}: predictors are collinear"]
    return rows


@worksheet_function(GRADE, ABSENCES)
def REG_RESIDUALS(
    y: Y, x: X, intercept: Intercept = None, weights: Weights = None, baseline: Baseline = None
) -> Rows:
    """Each row's fitted value, residual, studentised residual, leverage and Cook's distance. Type
    it beside the ranges' first row: gaps stay blank, and it has headings if they do.
    """
    options = Options(intercept, weights, baseline=baseline)
    ranges = options.read(y, x=x)
    fit = options.fit(ranges.data)
    rows = _as_cells(np.array(influence(fit)).T, fit, (2, 4))
    kept = np.append(np.zeros(ranges.above, bool), ranges.data.kept)
    rows = _spaced(rows, kept, len(_RESIDUAL_HEADINGS))
    if ranges.above:
        rows[ranges.above - 1] = [*_RESIDUAL_HEADINGS]
    return list(map(list, zip(*rows, strict=True))) if ranges.across else rows


def _as_cells(table: Floats, fit: Fit, need_scatter: tuple[int, ...]) -> Rows:
    rows: Rows = (table + 0.0).tolist()
    for i, j in np.argwhere(~np.isfinite(table)).tolist():
        rows[i][j] = tested(fit, table[i, j]) if j in need_scatter else cell(table[i, j])
    return rows


def _spaced(rows: Rows, kept: Any, width: int) -> Rows:
    """With a blank row for each that was not kept."""
    if len(rows) == len(kept):
        return rows
    own = iter(rows)
    return [next(own) if is_kept else [""] * width for is_kept in kept.tolist()]
