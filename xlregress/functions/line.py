"""One number about the line through one pair of variables."""

import math

from xlregress.data import from_ranges
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import Frequencies, OneX, Y
from xlregress.functions.examples import ABSENCES, GRADE
from xlregress.functions.fitting import one_x
from xlregress.functions.registry import worksheet_function
from xlregress.stats import Fit


@worksheet_function(GRADE, ABSENCES)
def PEARSON_R(y: Y, x: OneX, frequencies: Frequencies = None) -> float:
    """Pearson's correlation coefficient r, from −1 to 1."""
    return r_of(line_of(y, x, frequencies))


@worksheet_function(GRADE, ABSENCES)
def LSQ_SLOPE(y: Y, x: OneX, frequencies: Frequencies = None) -> float:
    """The slope of the least-squares line: the change in y for each unit of x."""
    return line_of(y, x, frequencies).coefficients[1]


@worksheet_function(GRADE, ABSENCES)
def LSQ_INTERCEPT(y: Y, x: OneX, frequencies: Frequencies = None) -> float:
    """The intercept of the least-squares line: its height where x is 0."""
    return line_of(y, x, frequencies).coefficients[0]


def line_of(y: Y, x: OneX, frequencies: Frequencies) -> Fit:
    return one_x(from_ranges(y, x, frequencies=frequencies)).fit()


def r_of(line: Fit) -> float:
    if math.isnan(line.r):
        reason = f"{line.response} has the same value in every row, so r does not exist."
        raise DataError(reason, CellError.DIV0)
    return line.r
