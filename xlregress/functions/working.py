"""The working of a course: the table of sums, and problems that give no data."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

import numpy as np

from xlregress.data.ranges import read_ranges
from xlregress.functions.arguments import Frequencies, OneX, Y, decimal, single, whole_number
from xlregress.functions.examples import ABSENCES, GRADE
from xlregress.functions.fitting import one_x
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import cell, left_out, rectangle, size_cell, tested
from xlregress.stats import Fit, glossary
from xlregress.stats.decimals import products_as_typed
from xlregress.stats.given_sums import line_from_summary, line_from_sums

_ENOUGH_ROWS = 3  # stands in for n, on which the line itself does not depend


@worksheet_function(GRADE, ABSENCES)
def LSQ_TABLE(y: Y, x: OneX, frequencies: Frequencies = None) -> Rows:
    """The worked table of x, y, xy, x² and y², with its sums. With frequencies f, it has fx, fy,
    fxy, fx² and fy².
    """
    ranges = read_ranges({"y": y, "x": x}, frequencies=frequencies)
    data = one_x(ranges.data)
    fit, (u,), v = data.fit(), data.x, data.y
    f = [data.weights.values] if data.weights else []
    factors = {"x": [u], "y": [v], "xy": [u, v], "x²": [u, u], "y²": [v, v]}
    given = {"x": u, "y": v, "f": f[0]} if f else {}
    worked = {"f" * len(f) + name: products_as_typed([*f, *own]) for name, own in factors.items()}
    table = np.array([np.flatnonzero(data.kept) + ranges.first_row, *(given | worked).values()]).T
    rows: Rows = table.tolist()
    for i, j in np.argwhere(~np.isfinite(table)).tolist():
        rows[i][j] = size_cell(table[i, j])
    names = {"x": data.x_names[0], "y": data.y_name}
    headings = [s if names.get(s, s) == s else f"{names[s]} ({s})" for s in given | worked]
    before: list[Cell] = ["", "", float(fit.n)] if f else []
    sums: list[Cell] = ["Sum", *before, *map(size_cell, fit.sums or ())]
    foot = rectangle([sums, [glossary.N, float(fit.n)], left_out(fit.omitted)])
    return [["Row", *headings], *rows, *foot]


@worksheet_function(7.0, 511.0, 57.0, 3745.0, 38993.0, 579.0)
def LSQ_FROM_SUMS(
    n: Annotated[Any, "The number of pairs."],
    sum_y: Annotated[Any, "Σy. As everywhere, y comes before x."],
    sum_x: Annotated[Any, "Σx."],
    sum_xy: Annotated[Any, "Σxy."],
    sum_y_sq: Annotated[Any, 'Σy². If it is not known, give "" for the line alone.'],
    sum_x_sq: Annotated[Any, "Σx²."],
) -> Rows:
    """The line, r and the test of the slope, from n and the sums. It repeats what it was given,
    and refuses sums that no data could have.
    """
    count, is_whole = whole_number(n, "n", 2), single(sum_y_sq, "sum_y_sq") is not None
    y, x, xy = decimal(sum_y, "sum_y"), decimal(sum_x, "sum_x"), decimal(sum_xy, "sum_xy")
    yy, xx = decimal(sum_y_sq, "sum_y_sq") if is_whole else None, decimal(sum_x_sq, "sum_x_sq")
    line = line_from_sums(count, y, x, xy, yy, xx)
    given = {"n": Fraction(count), "Σy": y, "Σx": x, "Σxy": xy, "Σy²": yy, "Σx²": xx}
    return [*_coefficients(line), *(_strength(line) + _test(line)) * is_whole, *_echo(given)]


@worksheet_function(-0.9, 73.0, 8.0, 16.0, 4.0, 7.0)
def LSQ_FROM_SUMMARY(
    r: Annotated[Any, "The correlation coefficient."],
    mean_y: Annotated[Any, "The mean of y. As everywhere, y comes before x."],
    mean_x: Annotated[Any, "The mean of x."],
    sd_y: Annotated[Any, "The standard deviation of y, over n − 1."],
    sd_x: Annotated[Any, "The standard deviation of x, over n − 1."],
    n: Annotated[Any, "The number of pairs, which only the test needs."] = None,
) -> Rows:
    """The line and the test of the slope, from r, the means and the standard deviations. It
    repeats what it was given, and refuses figures that no data could have.
    """
    count = None if single(n, "n") is None else whole_number(n, "n", 2)
    cells = {"r": r, "mean_y": mean_y, "mean_x": mean_x, "sd_y": sd_y, "sd_x": sd_x}
    numbers = [decimal(value, name) for name, value in cells.items()]
    line = line_from_summary(count or _ENOUGH_ROWS, *numbers)
    labels = ("mean of y", "mean of x", "SD of y", "SD of x", "n")
    given = dict(zip(labels, (*numbers[1:], count), strict=True))
    test = _test(line) if count else []
    return [*_coefficients(line), *_strength(line), *test, *_echo(given)]


def _coefficients(line: Fit) -> Rows:
    return [["Slope", line.coefficients[1]], [glossary.INTERCEPT, line.coefficients[0]]]


def _strength(line: Fit) -> Rows:
    return [["r", cell(line.r)], [glossary.r_squared(intercept=True), cell(line.r_squared)]]


def _test(line: Fit) -> Rows:
    return [
        [glossary.RESIDUAL_SD, cell(line.residual_sd)],
        ["Standard error of the slope", cell(line.std_errors[1])],
        ["t", tested(line, line.t_values[1])],
        [glossary.F, tested(line, line.f)],
        [glossary.P, tested(line, line.f_p_value)],
    ]


def _echo(given: Mapping[str, Fraction | int | None]) -> Rows:
    """A formula does not show which of six numbers is which."""
    return [[f"Given {name}", float(value)] for name, value in given.items() if value is not None]
