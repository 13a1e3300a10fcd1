"""How variables go together."""

import math
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from xlregress.data import DataSet, from_ranges
from xlregress.data.ranges import read_ranges
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import (
    Alpha,
    Frequencies,
    OneX,
    Y,
    choice,
    flag,
    significance,
)
from xlregress.functions.examples import ABSENCES, GRADE, HOURS, NUMBERS
from xlregress.functions.fitting import one_x
from xlregress.functions.line import line_of, r_of
from xlregress.functions.registry import ROWS, Cell, Rows, worksheet_function
from xlregress.functions.results import cell, left_out, rectangle, size_cell, tested
from xlregress.stats import MAX_TERMS, distributions, glossary
from xlregress.stats.comparison import partial_r
from xlregress.stats.correlation import Alternative, Moments, correlation_test, ranks

Population = Annotated[Any, "TRUE to divide by n. If omitted, by n − 1, as for a sample."]
Controls = Annotated[Any, "What to hold fixed: one column or several. Words are categories.", ROWS]
Variables = Annotated[Any, "Two or more columns of numbers, with or without headings.", ROWS]

_SIDES = '"two-sided", "positive" or "negative"'
_ALTERNATIVES = {
    **dict.fromkeys(("two-sided", "two-tailed", "2"), Alternative.TWO_SIDED),
    **dict.fromkeys(("positive", "greater", "right"), Alternative.POSITIVE),
    **dict.fromkeys(("negative", "less", "left"), Alternative.NEGATIVE),
}
_KINDS = '"r", "p", "Spearman", "covariance" or "population covariance"'
_MATRICES = {
    **dict.fromkeys(("r", "Pearson"), "Pearson’s r"),
    "p": "p, two-sided",
    "Spearman": "Spearman’s r",
    "covariance": "Covariance, over n − 1",
    "population covariance": "Covariance, over n",
}
_ADVICE = "For several, use CORR_MATRIX."


@worksheet_function(GRADE, ABSENCES)
def COVAR_XY(
    y: Y, x: OneX, population: Population = None, frequencies: Frequencies = None
) -> float:
    """The covariance: the average product of the deviations from the means."""
    data = _two_rows(one_x(from_ranges(y, x, frequencies=frequencies), _ADVICE))
    value = Moments(data.sample).covariance(0, 1, population=flag(population, "population"))
    if math.isnan(value):
        raise DataError("The covariance is too large or small for a cell.", CellError.NUM)
    return value


@worksheet_function(GRADE, ABSENCES)
def SPEARMAN_R(y: Y, x: OneX, frequencies: Frequencies = None) -> float:
    """Spearman's rank correlation: Pearson's r of the ranks, where ties share their mean rank."""
    return r_of(_ranked(one_x(from_ranges(y, x, frequencies=frequencies), _ADVICE)).fit())


@worksheet_function(GRADE, ABSENCES, HOURS)
def PARTIAL_R(y: Y, x: OneX, controls: Controls, frequencies: Frequencies = None) -> float:
    """The correlation of y and x, once the controls are taken out of both."""
    return _partial(y, x, controls, frequencies, semipartial=False)


@worksheet_function(GRADE, ABSENCES, HOURS)
def SEMIPARTIAL_R(y: Y, x: OneX, controls: Controls, frequencies: Frequencies = None) -> float:
    """The correlation of y and x, once the controls are taken out of x alone. Its square is what
    x adds to R².
    """
    return _partial(y, x, controls, frequencies, semipartial=True)


def _partial(y: Y, x: OneX, controls: Controls, frequencies: Any, *, semipartial: bool) -> float:
    arguments = {"y": y, "x": x, "controls": controls}
    ranges = read_ranges(arguments, frequencies=frequencies, categories=["controls"])
    one_x(ranges.select(0, "x"), "Put the others in controls.")
    return partial_r(ranges.select(0, "controls", "x").fit(), semipartial=semipartial)


@worksheet_function(GRADE, ABSENCES)
def CORR_TEST(
    y: Y,
    x: OneX,
    alternative: Annotated[Any, f"What is suspected: {_SIDES}. Two-sided if omitted."] = None,
    alpha: Alpha = None,
    frequencies: Frequencies = None,
) -> Rows:
    """The t test of whether the true correlation is 0, and Fisher's interval for it. A one-sided
    test has a one-sided interval.
    """
    line, level = line_of(y, x, frequencies), significance(alpha)
    side = choice(alternative, "alternative", _ALTERNATIVES, _SIDES) or Alternative.TWO_SIDED
    r, (p, *limits) = r_of(line), correlation_test(line, side, level)
    sides = side.value if side is Alternative.TWO_SIDED else f"one-sided, {side.value}"
    return [
        ["r", r],
        ["t", tested(line, line.t_values[1])],
        ["df", float(line.df_error)],
        [f"{glossary.P} ({sides})", tested(line, p)],
        *([name, tested(line, v)] for name, v in zip(glossary.limits(level), limits, strict=True)),
        [glossary.N, float(line.n)],
        left_out(line.omitted),
    ]


@worksheet_function(NUMBERS)
def CORR_MATRIX(
    x: Variables,
    stat: Annotated[Any, f"What to show: {_KINDS}. r if omitted."] = None,
    frequencies: Frequencies = None,
) -> Rows:
    """The correlation of every pair of columns, on the rows that have no gap in any of them."""
    data = _two_rows(read_ranges({"x": x}, frequencies=frequencies, several=True).data)
    if not 0 < len(data.x) <= MAX_TERMS:
        raise DataError(f"x must have from 2 to {MAX_TERMS + 1} columns, not {len(data.names):,}.")
    title = choice(stat, "stat", _MATRICES, _KINDS) or _MATRICES["r"]
    moments = Moments((_ranked(data) if title == _MATRICES["Spearman"] else data).sample)
    size = range(len(data.names))
    cells = {(i, j): _entry(moments, title, i, j) for i in size for j in size[: i + 1]}
    body: Rows = [[data.names[i], *(cells[max(i, j), min(i, j)] for j in size)] for i in size]
    foot: Rows = [[glossary.N, float(moments.n)], left_out(data.left_out)]
    return rectangle([[title, *data.names], *body, *foot])


def _entry(moments: Moments, title: str, i: int, j: int) -> Cell:
    if title.startswith("Covariance"):
        return size_cell(moments.covariance(i, j, population=title.endswith("n")))
    if title != _MATRICES["p"]:
        return cell(moments.r(i, j))
    if i == j:
        return ""
    if abs(moments.r(i, j)) == 1 and moments.n > 2:
        return glossary.PERFECT_FIT
    return cell(*distributions.t_p_values([moments.t(i, j)], moments.n - 2))


def _ranked(data: DataSet) -> DataSet:
    counts = data.sample.counts
    return replace(data, y=ranks(data.y, counts), x=np.array([ranks(v, counts) for v in data.x]))


def _two_rows(data: DataSet) -> DataSet:
    if data.sample.n < 2:
        raise DataError("This needs at least 2 complete rows, and the data have 1.", CellError.DIV0)
    return data
