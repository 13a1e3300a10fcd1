"""What REG_CHECK finds: how the ranges were read, and what in them may not be meant."""

import difflib
import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress

import numpy as np

from xlregress.data import DataSet
from xlregress.data.categories import listing
from xlregress.data.cells import Cells, listed, quoted
from xlregress.data.left_out import omissions
from xlregress.data.ranges import Ranges
from xlregress.data.summaries import Above
from xlregress.data.tables.gap_codes import stray_code
from xlregress.data.tables.labels import is_never_a_name
from xlregress.stats import Fit, distributions, figures, glossary
from xlregress.stats.diagnostics import variance_inflation
from xlregress.stats.influence import influence

Finding = tuple[str, str]  # its kind, and its sentence

SUSPECT = "Suspect"
_READ = "Read"
_MOST_RUNS = 30
_MOST_NAMED = 3
_MOST_CODES = 6
_RARE = 0.01  # a pattern that chance gives more often than this is not mentioned
_HIGH_VIF = 10
_HIGH_COOK = 1


def about_reading(ranges: Ranges) -> Iterator[Finding]:
    data = ranges.data
    y, x = (", ".join(data.names[j] for j in ranges.spans[name]) for name in "yx")
    yield _READ, f"y is {y}, and x is {x}. n is {data.sample.n:,}."
    for omission in omissions(data, _MOST_RUNS):
        yield "Left out", f"{omission.rows.capitalize()}: {omission.reason}."
    for j, name in enumerate(data.names):
        if j in data.levels:
            yield from _about_categories(data, j)
        elif data.holds_dates(j):
            yield _READ, f"{name} holds dates, which are counted in days."
        elif count := _count_texts(ranges.columns[j].cells, data):
            yield _READ, f"Numbers stored as text are used as numbers: {count:,} in {name}."
    yield from _codes(ranges)
    yield from _stray_rows(ranges)


def _codes(ranges: Ranges) -> Iterator[Finding]:
    """Groups that are numbered 1, 2 and 3 are fitted as a line."""
    data = ranges.data
    for j in (j for j in ranges.spans["x"] if j not in data.levels):
        values, name = data.x[j - 1], data.names[j]
        is_few = values.min() in (0, 1) and 2 <= np.ptp(values) < min(_MOST_CODES, len(values) / 2)
        if is_few and not (values % 1).any():
            advice = f'If they stand for groups, give the baseline "{name}={values.min():g}".'
            yield _READ, f"{name} is a few whole numbers, and is fitted as a line. {advice}"


def _count_texts(cells: Cells, data: DataSet) -> int:
    with suppress(TypeError):
        sum(filter(None, listed(cells)))  # the quickest way to find that there is none
        return 0
    return list(map(type, compress(listed(cells), data.kept.tolist()))).count(str)


def _about_categories(data: DataSet, variable: int) -> Iterator[Finding]:
    name, counts = data.names[variable], np.bincount(data.x[variable - 1].astype(np.intp)).tolist()
    levels = data.present(variable)
    yield _READ, f"{name} is read as groups, with the first as baseline. {listing(levels)}"
    for level, count in zip(levels, filter(None, counts), strict=True):
        if is_never_a_name(level):
            yield SUSPECT, f"{name} has a category {quoted(level)}. Are those rows subtotals?"
        elif count == 1 and not data.weights:
            like = difflib.get_close_matches(level, set(levels) - {level}, n=1, cutoff=0.75)
            guess = f" Is it a typo for {quoted(like[0])}?" if like else ""
            yield SUSPECT, f"Only one row of {name} is {quoted(level)}.{guess}"


def _stray_rows(ranges: Ranges) -> Iterator[Finding]:
    data = ranges.data
    numbers = {j: v for j, v in enumerate((data.y, *data.x)) if j not in data.levels}
    for j, values in numbers.items():
        if (code := stray_code(values)) is not None:
            row = _row(ranges, int((values == code).argmax()))
            why = "which often marks a missing value. If it does, clear it."
            yield SUSPECT, f"{row} of {data.names[j]} holds {code:g}, {why}"
    if len(data.y) > 3 and not data.levels:
        above = [(Above(values[:-1]), float(values[-1])) for values in numbers.values()]
        last = _row(ranges, len(data.y) - 1)
        for name in ("sum", "mean"):
            if all(column.has(name, value) for column, value in above):
                yield SUSPECT, f"{last} holds the {name} of each column above it. Is it data?"


def about_fit(ranges: Ranges, data: DataSet, fit: Fit) -> Iterator[Finding]:
    for name, vif in zip(fit.terms[fit.intercept :], variance_inflation(fit), strict=True):
        if math.isnan(vif):
            why = "it is constant, or can be worked out from the predictors before it."
            yield SUSPECT, f"{name} is {glossary.NOT_ESTIMABLE}: {why}"
        elif vif > _HIGH_VIF and fit.intercept:
            yield SUSPECT, f"{name} overlaps other predictors: its VIF is {_figure(vif)}."
    if fit.y_spread == 0:
        yield SUSPECT, f"{fit.response} never changes, so r, R², t, F and p are #DIV/0!."
    elif fit.df_error == 0:
        yield SUSPECT, "With only as many rows as coefficients, errors and tests are #DIV/0!."
    elif fit.is_perfect:
        why = "so t, F and p do not exist. Was it worked out from x?"
        yield SUSPECT, f"{fit.response} is a {glossary.PERFECT_FIT}, {why}"
    else:
        yield from _odd_rows(ranges, fit)
        yield from _curvature(data, fit)


def _odd_rows(ranges: Ranges, fit: Fit) -> Iterator[Finding]:
    rows = influence(fit)
    # Bonferroni's allowance: among many rows, a few are far out by chance.
    limit = distributions.t_critical(_RARE / fit.n, fit.df_error - 1)
    # Where the others lie exactly on a fit, a row's studentised residual is infinite.
    is_infinite = np.isnan(rows.studentised) & (rows.cooks_distance > 0) & (fit.df_error > 2)
    distances = np.where(is_infinite, math.inf, np.nan_to_num(np.abs(rows.studentised)))
    outliers = np.flatnonzero(distances > limit)
    for i in outliers[np.argsort(-distances[outliers])][:_MOST_NAMED].tolist():
        fitted = f"{fit.sample.y[i]:.15g}, and the fit gives {_figure(rows.fitted[i], 4)}"
        yield SUSPECT, f"{_row(ranges, i)} is an outlier: {fit.response} is {fitted}."
    for i in np.flatnonzero(rows.cooks_distance > _HIGH_COOK)[:_MOST_NAMED].tolist():
        distance = f"its Cook’s distance is {_figure(rows.cooks_distance[i], 4)}"
        yield SUSPECT, f"{_row(ranges, i)} moves the fit of {fit.response} a lot: {distance}."


def _curvature(data: DataSet, fit: Fit) -> Iterator[Finding]:
    if fit.is_line and fit.intercept and not data.levels and fit.df_error > 1:
        bent = data.fit(degree=2)
        if bent.is_perfect or bent.p_values[-1] < _RARE:
            yield SUSPECT, f"{fit.response} follows a curve, not a line. Try POLYREG or CURVEFIT."


def _row(ranges: Ranges, index: int) -> str:
    return f"Row {ranges.first_row + int(np.flatnonzero(ranges.data.kept)[index])}"


def _figure(value: float, digits: int = 3) -> str:
    return figures.to_digits(float(value), digits)
