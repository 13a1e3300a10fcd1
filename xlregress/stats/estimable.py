"""Whether a fit with collinear predictors can predict at a point."""

import math
from collections.abc import Sequence

import numpy as np

from xlregress.stats.arrays import Floats
from xlregress.stats.least_squares import least_squares
from xlregress.stats.pointwise import Pointwise
from xlregress.stats.result import Fit

_TOLERANCE = 1e-9  # as a share of the predictor's size


def stray_predictors(fit: Fit, x: Floats, point: Sequence[float]) -> list[int]:
    """The collinear ones whose new value is not what the others give it in the data."""
    is_out = np.isnan(fit.coefficients[fit.intercept :])
    if fit.degree > 1:
        return []
    kept, strays = np.flatnonzero(~is_out).tolist(), []
    for j in np.flatnonzero(is_out).tolist():
        rule = least_squares(x[j], x[kept], "", [""] * len(kept), intercept=fit.intercept)
        implied, _ = Pointwise(rule).fitted([point[k] for k in kept])
        if not math.isclose(
            point[j], implied, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE * abs(x[j]).max()
        ):
            strays.append(j)
    return strays
