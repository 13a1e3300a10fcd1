"""Fits that bend."""

import math
from typing import Annotated, Any

import numpy as np

from xlregress.data import DataSet, points
from xlregress.data.models import best_of, fit_curve, obstacle
from xlregress.data.ranges import read_ranges
from xlregress.errors import CellError
from xlregress.functions.arguments import (
    Alpha,
    Frequencies,
    Intercept,
    OneX,
    Robust,
    Weights,
    Y,
    significance,
    single,
    whole_number,
)
from xlregress.functions.examples import ABSENCES, GRADE
from xlregress.functions.fitting import Options, one_x
from xlregress.functions.model import regression_table
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import cell, left_out, rectangle, size_cell
from xlregress.stats import MAX_DEGREE, Fit, glossary
from xlregress.stats.basis import Basis
from xlregress.stats.curves import Shape


@worksheet_function(GRADE, ABSENCES, 2.0)
def POLYREG(
    y: Y,
    x: OneX,
    degree: Annotated[Any, f"The highest power of x, from 1 to {MAX_DEGREE}."],
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
) -> Rows:
    """MULTIREG's table for a polynomial in x. The powers are formed without rounding."""
    data = one_x(read_ranges({"y": y, "x": x}, weights=weights, frequencies=frequencies).data)
    fit = Options(intercept, robust=robust).fit(data, whole_number(degree, "degree", 1))
    return rectangle(regression_table(fit, significance(alpha)))


@worksheet_function(GRADE, ABSENCES)
def CURVEFIT(
    y: Y,
    x: OneX,
    new_x: Annotated[Any, "One value of x at which to predict with each curve."] = None,
    frequencies: Frequencies = None,
) -> Rows:
    """Linear, logarithmic, exponential and power curves, fitted as Excel's trendlines are, by
    straightening them with logarithms. They are compared on y's own scale.
    """
    data = one_x(read_ranges({"y": y, "x": x}, frequencies=frequencies).data)
    place = single(new_x, "new_x")
    at = [] if place is None else points.from_options(data, "new_x", [[place]])[0]
    fits = {shape: fit_curve(data, shape) for shape in Shape if not obstacle(data, shape)}
    best = best_of(list(fits.values()))
    figures = [glossary.OWN_R_SQUARED, glossary.RESIDUAL_SD, "R² when straightened"]
    rows: Rows = [["Curve", "Equation", "a", "b", *figures, *["Predicted"] * len(at), "Note"]]
    for shape in Shape:
        if fit := fits.get(shape):
            note = "best" if fit is best and fit.y_spread and fit.df_error else ""
            if fit.curve and math.isnan(fit.curve.a):
                advice = "for a cell to hold a, count x from nearer its values"
                note = f"{note}; {advice}" if note else advice
            cells = [*_figures(fit), *(_height(fit, shape, value) for value in at), note]
        else:
            cells = _impossible(data, shape, len(rows[0]) - 3)
        rows.append([shape.capitalize(), f"y = {shape.written()}", *cells])
    return rectangle([*rows, [glossary.N, float(best.n)], left_out(data.left_out)])


def _figures(fit: Fit) -> list[Cell]:
    assert fit.curve
    shares = (fit.curve.r_squared, fit.curve.residual_sd, fit.r_squared)
    return [size_cell(fit.curve.a), fit.curve.b, *map(cell, shares)]


def _impossible(data: DataSet, shape: Shape, count: int) -> list[Cell]:
    return [*[CellError.NUM] * count, f"needs every {obstacle(data, shape)} above 0"]


def _height(fit: Fit, shape: Shape, x: float) -> Cell:
    if shape.logs_x and x <= 0:
        return CellError.NUM
    (height,), _ = Basis(fit).at_points(np.array([[np.log(x) if shape.logs_x else x]]))
    with np.errstate(over="ignore"):
        return size_cell(float(np.exp(height) if shape.logs_y else height))
