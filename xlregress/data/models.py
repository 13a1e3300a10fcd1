"""What to fit to a data set."""

import math
from dataclasses import dataclass, replace

import numpy as np

from xlregress.data.dataset import DataSet
from xlregress.errors import CellError, DataError
from xlregress.stats import Fit
from xlregress.stats.curves import Shape
from xlregress.stats.straightening import curve_of

BEST = "best"
CURVES = (*map(str, Shape), BEST)


@dataclass(frozen=True)
class Model:
    intercept: bool = True
    degree: int = 1
    robust: bool = False
    curve: str | None = None  # one of CURVES

    def __post_init__(self) -> None:
        if self.curve is not None and self.curve not in CURVES:
            raise DataError(f'curve cannot be "{self.curve}". The choice is {", ".join(CURVES)}.')
        if self.curve and (self.degree > 1 or not self.intercept):
            raise DataError("A curve has an intercept, and no degree. Leave out that option.")

    def fit(self, data: DataSet) -> Fit:
        if self.curve is None:
            return data.fit(intercept=self.intercept, degree=self.degree, robust=self.robust)
        if self.curve != BEST:
            return fit_curve(data, Shape(self.curve), robust=self.robust)
        shapes = (shape for shape in Shape if not obstacle(data, shape))
        return best_of([fit_curve(data, shape, robust=self.robust) for shape in shapes])


def best_of(curves: list[Fit]) -> Fit:
    """On y's own scale. Of those that tie to within rounding, the first."""
    scores = [fit.curve.r_squared if fit.curve else math.nan for fit in curves]
    best = max((score for score in scores if not math.isnan(score)), default=math.nan)
    return next((f for f, s in zip(curves, scores, strict=True) if s > best - 1e-15), curves[0])


def obstacle(data: DataSet, shape: Shape) -> str:
    """The variable, x or y, whose logarithm the curve needs and cannot have."""
    if shape.logs_x and data.x[0].min() <= 0:
        return "x"
    return "y" if shape.logs_y and data.y.min() <= 0 else ""


def fit_curve(data: DataSet, shape: Shape, *, robust: bool = False) -> Fit:
    """Least squares on the logarithms, as courses and Excel's trendlines do it."""
    line = straightened(data, shape).fit(robust=robust)
    return replace(line, curve=curve_of(shape, line, data.y))


def straightened(data: DataSet, shape: Shape) -> DataSet:
    if len(data.x) > 1 or data.levels:
        raise DataError("A curve takes one x column, of numbers.")
    if letter := obstacle(data, shape):
        name, values = (data.x_names[0], data.x[0]) if letter == "x" else (data.y_name, data.y)
        raise DataError(
            f"The {shape} curve needs every {letter} above 0, to take its logarithm, but {name} "
            f"goes down to {values.min():.15g}.",
            CellError.NUM,
        )
    logs = (shape.logs_y, shape.logs_x)
    return replace(
        data,
        y=np.log(data.y) if shape.logs_y else data.y,
        x=np.log(data.x) if shape.logs_x else data.x,
        names=[f"ln({name})" if log else name for name, log in zip(data.names, logs, strict=True)],
        date_orders=[None if log else o for o, log in zip(data.date_orders, logs, strict=True)],
    )
