"""The Python interface."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from numbers import Integral
from pathlib import Path
from typing import Any

from xlregress.data import DataSet
from xlregress.data.blocks import check_same_index
from xlregress.data.cells import as_text
from xlregress.data.models import Model
from xlregress.data.points import from_options
from xlregress.data.ranges import read_ranges
from xlregress.errors import CellError, DataError, OutputError
from xlregress.functions.arguments import texts
from xlregress.stats import Fit

Baseline = str | Sequence[str] | Mapping[str, Any] | None


def fit(
    y: Any,
    x: Any,
    *,
    intercept: bool = True,
    degree: int = 1,
    curve: str | None = None,
    weights: Any = None,
    frequencies: Any = None,
    robust: bool = False,
    baseline: Baseline = None,
) -> Fit:
    """Fit y on x by least squares.

    y is a list, an array or a pandas series. x is the same, or has a column for each predictor; a
    column of words is categories. `degree` fits a polynomial in one x, and `curve` a logarithmic,
    exponential or power curve. Rows with a gap are left out, and listed in `left_out`.
    """
    model = _model(intercept, degree, robust, curve)
    return model.fit(_read(y, x, baseline, weights=weights, frequencies=frequencies))


def _read(y: Any, x: Any, baseline: Baseline, **weighing: Any) -> DataSet:
    if isinstance(y, str) or isinstance(x, str):  # as R and statsmodels would take them
        raise DataError(
            "y and x must be the values themselves, not a formula or a column's name: "
            'for example, table["Grade"] and table[["Hours", "Absences"]].'
        )
    if isinstance(baseline, Mapping):
        baseline = [f"{name}={as_text(level)}" for name, level in baseline.items()]
    entries = texts(baseline, "baseline")
    return read_ranges({"y": y, "x": x}, categories=["x"], baselines=entries, **weighing).data


def _model(intercept: bool, degree: int, robust: bool, curve: str | None) -> Model:
    if not isinstance(degree, Integral):
        raise DataError(f"The degree must be a whole number, not {degree!r}.")
    for name, value in (("intercept", intercept), ("robust", robust)):
        if value not in (True, False):
            raise DataError(f"{name} must be True or False, not {value!r}.")
    return Model(bool(intercept), int(degree), bool(robust), curve)


def write_report(
    y: Any,
    x: Any,
    path: str | os.PathLike[str],
    *,
    labels: Iterable[Any] | None = None,
    intercept: bool = True,
    degree: int = 1,
    curve: str | None = None,
    baseline: Baseline = None,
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
    data = _read(y, x, baseline)
    points = from_options(data, "predict", _points(predict, len(data.x)))
    result = _model(intercept, degree, False, curve).fit(data)
    options = Options(labels=_labels(labels, data), predict=points, course=course)
    try:
        save(build_report(data, result, options), Path(path), data.fingerprint(), force=force)
    except OutputError as error:
        raise OutputError(error.reason.replace("--force", "force=True")) from None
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
