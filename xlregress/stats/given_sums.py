"""A line from the sums or the summary that an exam gives in place of data."""

from fractions import Fraction

from xlregress.errors import CellError, DataError
from xlregress.stats.cross_products import from_fractions
from xlregress.stats.least_squares import from_products
from xlregress.stats.result import Fit


def line_from_sums(
    n: int, y: Fraction, x: Fraction, xy: Fraction, yy: Fraction | None, xx: Fraction
) -> Fit:
    """With no Σy², only the coefficients mean anything."""
    x_variation, covariation = n * xx - x * x, n * xy - x * y
    _refuse_if(x_variation < 0, "n·Σx² is less than (Σx)²")
    if x_variation == 0:
        raise DataError("n·Σx² equals (Σx)², so every x is the same.", CellError.DIV0)
    least = (covariation**2 / x_variation + y * y) / n
    if yy is None:
        # Any larger decimal will do, since the slope and intercept do not depend on it.
        yy = Fraction(int(least) + 1)
    else:
        _refuse_if(n * yy < y * y, "n·Σy² is less than (Σy)²")
        _refuse_if(yy < least, "they make r larger than 1 in size")
        _refuse_if(n == 2 and yy != least, "two points lie on a line, but r is not 1 or −1")
    products = from_fractions([[Fraction(n), x, y], [x, xx, xy], [y, xy, yy]])
    return from_products(products, n, "y", ["x"])


def line_from_summary(
    n: int, r: Fraction, mean_y: Fraction, mean_x: Fraction, sd_y: Fraction, sd_x: Fraction
) -> Fit:
    """The standard deviations are over n − 1."""
    _refuse_if(abs(r) > 1, "r must be from −1 to 1")
    _refuse_if(min(sd_x, sd_y) < 0, "a standard deviation cannot be negative")
    if not (sd_x and sd_y):
        raise DataError("With a standard deviation of 0, r does not exist.", CellError.DIV0)
    xy, yy, xx = (
        (n - 1) * spread + n * means
        for spread, means in (
            (r * sd_x * sd_y, mean_x * mean_y),
            (sd_y**2, mean_y**2),
            (sd_x**2, mean_x**2),
        )
    )
    return line_from_sums(n, n * mean_y, n * mean_x, xy, yy, xx)


def _refuse_if(is_impossible: bool, why: str) -> None:
    if is_impossible:
        raise DataError(
            f"No data could give these numbers: {why}. Check them, and that y comes before x.",
            CellError.NUM,
        )
