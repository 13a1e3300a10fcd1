"""A curve's figures on y's own scale, from the fit of its straightened form."""

import math

import numpy as np

from xlregress.stats import figures, summary
from xlregress.stats.arrays import Floats
from xlregress.stats.basis import Basis
from xlregress.stats.curves import Curve, Shape
from xlregress.stats.result import Fit

_LARGEST_POWER = 708  # of e, either way, in a float


def curve_of(shape: Shape, line: Fit, y: Floats) -> Curve:
    """`y` is the values before any logarithm was taken."""
    at_zero, slope = line.coefficients
    places = [summary.places_for(line, term) for term in (0, 1)]
    digits = [p + 1 + figures.decade(b) for p, b in zip(places, line.coefficients, strict=True)]
    if not shape.logs_y:
        shown = (digits[0], digits[1])
        return Curve(shape, at_zero, slope, line.r_squared, line.residual_sd, shown, math.nan)
    weights = line.sample.counts * line.sample.precisions
    with np.errstate(over="ignore"):
        error = _length(y * np.expm1(-Basis(line).residuals()), weights)
    deviations = y - y[0]  # which keeps their digits if the values are far from 0
    total = _length(deviations - deviations @ (weights / weights.sum()), weights)
    return Curve(
        shape,
        exponential(at_zero),
        slope,
        1 - (error / total) * (error / total) if line.y_spread else math.nan,
        error / math.sqrt(line.df_error) if line.df_error else math.nan,
        (max(figures.LEAST_DIGITS, places[0] + 1), digits[1]),
        at_zero,
    )


def exponential(power: float) -> float:
    return math.exp(power) if abs(power) < _LARGEST_POWER else math.nan


def _length(values: Floats, weights: Floats) -> float:
    largest = float(np.abs(values).max())
    if not 0 < largest < math.inf:
        return largest
    return largest * math.sqrt(float(weights @ np.square(values / largest)))
