"""The Python interface."""

import os
from collections.abc import Iterable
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
    if not isinstance(degree, Integral):
        raise DataError(f"The degree must be a whole number, not {degree!r}.")
    if intercept not in (True, False):
        raise DataError(f"intercept must be True or False, not {intercept!r}.")
    return from_ranges(y, x).fit(intercept=bool(intercept), degree=int(degree))


def write_report(
    y: Any,
    x: Any,
    path: str | os.PathLike[str],
    *,
    labels: Iterable[Any] | None = None,
    intercept: bool = True,
    predict: Any = (),
    force: bool = False,
) -> Fit:
    """Write the worked-table workbook for the line of y on x, and return the fit.

    `labels` names the rows, and `predict` gives one or more values of x to predict y at.
    Unless `force` is set, a file is replaced only if it is an untouched report of the same data.
    """
    from xlregress.report.workbook import build_report
    from xlregress.report.worked_sheet import Options
    from xlregress.xlsx.output import save

    check_same_index(y, x, labels)
    data = from_ranges(y, x)
    is_several = isinstance(predict, Iterable) and not isinstance(predict, str)
    new_x = data.new_x("predict", list(predict) if is_several else [predict])
    result = data.fit(intercept=bool(intercept))
    options = Options(labels=_labels(labels, data), predict=new_x)
    save(build_report(data, result, options), Path(path), data.fingerprint(), force=force)
    return result


def _labels(labels: Iterable[Any] | None, data: DataSet) -> list[str] | None:
    if labels is None:
        return None
    texts = [as_text(label) for label in labels]
    if len(texts) != len(data.kept):
        raise DataError(
            f"There are {len(texts)} labels for {len(data.kept)} rows of data.", CellError.NA
        )
    return list(compress(texts, data.kept))
