"""The Python interface."""

import os
from collections.abc import Iterable, Sequence
from itertools import compress
from numbers import Integral
from pathlib import Path
from typing import Any

from xlregress.data import DataSet, from_ranges
from xlregress.data.cells import as_text
from xlregress.data.ranges import check_same_index
from xlregress.errors import CellError, DataError
from xlregress.stats import Fit


def fit(y: Any, x: Any, *, intercept: bool = True, degree: int = 1) -> Fit:
    """Fit y on x by least squares.

    y is a list, an array or a pandas series. x is the same, or has a column for each predictor.
    `degree` fits a polynomial in one x. Rows with a gap are left out, and listed in `left_out`.
    """
    return _fit(from_ranges(y, x), intercept, degree)


def _fit(data: DataSet, intercept: bool, degree: int) -> Fit:
    if not isinstance(degree, Integral):
        raise DataError(f"The degree must be a whole number, not {degree!r}.")
    if intercept not in (True, False):
        raise DataError(f"intercept must be True or False, not {intercept!r}.")
    return data.fit(intercept=bool(intercept), degree=int(degree))


def write_report(
    y: Any,
    x: Any,
    path: str | os.PathLike[str],
    *,
    labels: Iterable[Any] | None = None,
    intercept: bool = True,
    degree: int = 1,
    predict: Any = (),
    method: str = "sums",
    notation: str = "a+bx",
    alpha: float = 0.05,
    include: str | Sequence[str] = (),
    force: bool = False,
) -> Fit:
    """Write the annotated workbook for the fit of y on x, and return the fit.

    `labels` names the rows, and `predict` gives one or more places to predict y at. `method`,
    `notation`, `alpha` and `include` are as for the report command.
    Unless `force` is set, a file is replaced only if it is an untouched report of the same data.
    """
    from xlregress.report.options import Options, course_from
    from xlregress.report.workbook import build_report
    from xlregress.xlsx.output import save

    course = course_from(method, notation, alpha, include)
    check_same_index(y, x, labels)
    data = from_ranges(y, x)
    points = data.new_points("predict", _points(predict, len(data.x)))
    result = _fit(data, intercept, degree)
    options = Options(labels=_labels(labels, data), predict=points, course=course)
    save(build_report(data, result, options), Path(path), data.fingerprint(), force=force)
    return result


def _points(predict: Any, predictors: int) -> list[Any]:
    """With several predictors, a flat list is one point."""

    def is_list(value: Any) -> bool:
        return isinstance(value, Iterable) and not isinstance(value, str)

    points = list(predict) if is_list(predict) else [predict]
    is_flat = not any(is_list(point) or ";" in str(point) for point in points)
    return [points] if points and is_flat and predictors > 1 else points


def _labels(labels: Iterable[Any] | None, data: DataSet) -> list[str] | None:
    if labels is None:
        return None
    texts = [as_text(label) for label in labels]
    if len(texts) != len(data.kept):
        raise DataError(
            f"There are {len(texts)} labels for {len(data.kept)} rows of data.", CellError.NA
        )
    return list(compress(texts, data.kept))
