"""The one least-squares engine: a line, several predictors or a polynomial."""

import math
from collections.abc import Mapping, Sequence

from xlregress.errors import CellError, DataError
from xlregress.stats.cross_products import CrossProducts, cross_products
from xlregress.stats.factor import Estimates, solve
from xlregress.stats.glossary import INTERCEPT
from xlregress.stats.refinement import refine
from xlregress.stats.result import Fit
from xlregress.stats.sample import NO_SAMPLE, Sample
from xlregress.stats.units import ONE

MAX_TERMS = 250  # besides the intercept
MAX_DEGREE = 20

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def least_squares(
    sample: Sample,
    response: str,
    predictors: Sequence[str],
    *,
    intercept: bool = True,
    degree: int = 1,
    left_out: Mapping[int, str] | None = None,
    is_part: bool = False,
) -> Fit:
    """Every value must be finite. A fit that is part of other work need not have a slope."""
    n, count = sample.n, len(term_names(predictors, intercept, degree))
    if n < count and not is_part:
        raise DataError(
            f"This fit needs at least {count} complete rows, and the data have {n}.", CellError.DIV0
        )
    y, x, weights = sample
    products = cross_products(y, x, degree, weights.values if weights else None)
    fit = from_products(products, n, response, predictors, intercept, degree, sample, left_out)
    if fit.df_regression == 0 and not is_part:
        subject = predictors[0] if len(predictors) == 1 else "Each x"
        raise DataError(
            f"{subject} has the same value in every row, so no slope can be found.", CellError.DIV0
        )
    return fit


def from_products(
    products: CrossProducts,
    n: int,
    response: str,
    predictors: Sequence[str],
    intercept: bool = True,
    degree: int = 1,
    sample: Sample = NO_SAMPLE,
    left_out: Mapping[int, str] | None = None,
) -> Fit:
    solution = refine(products, intercept) or solve(products, intercept)
    df_regression = len(solution.coefficients) - intercept
    df_error = n - len(solution.coefficients)
    columns = range(1 - intercept, len(products.sums) - 1)
    coefficients, std_errors, t_values = zip(
        *(_estimate(solution, column, df_error) for column in columns), strict=True
    )
    regression, error = solution.ss_regression, solution.ss_error
    return Fit(
        n=n,
        response=response,
        terms=term_names(predictors, intercept, degree),
        intercept=intercept,
        degree=degree,
        coefficients=coefficients,
        std_errors=std_errors,
        t_values=t_values,
        df_regression=df_regression,
        df_error=df_error,
        r_squared=ONE.times(regression, regression + error),
        f=ONE.times(regression * df_error, error * df_regression),
        omitted=left_out or {},
        products=products,
        estimates=solution,
        sample=sample,
    )


def term_names(predictors: Sequence[str], intercept: bool, degree: int) -> tuple[str, ...]:
    if not 1 <= degree <= MAX_DEGREE:
        raise DataError(f"The degree must be from 1 to {MAX_DEGREE}, not {degree}.", CellError.NUM)
    if degree > 1 and len(predictors) > 1:
        raise DataError(f"A polynomial takes one x column, not {len(predictors)}.")
    if len(predictors) > MAX_TERMS:
        raise DataError(
            f"There are {len(predictors):,} x columns, and the limit is {MAX_TERMS}.", CellError.NUM
        )
    powers = [predictors[0] + str(k).translate(_SUPERSCRIPTS) for k in range(2, degree + 1)]
    return (*([INTERCEPT] if intercept else []), *predictors, *powers)


def _estimate(solution: Estimates, column: int, df_error: int) -> tuple[float, float, float]:
    """One term's coefficient, standard error and t."""
    if column not in solution.coefficients:
        return math.nan, math.nan, math.nan
    weight, bits = solution.coefficients[column], solution.bits
    unit = solution.units[-1] / solution.units[column]
    variance = solution.ss_error * solution.inverse_diagonal[column]
    coefficient = unit.times(weight, 1 << bits)
    std_error = unit.times_root(variance, df_error << 4 * bits)
    if math.isnan(coefficient) or (df_error and math.isnan(std_error)):
        raise DataError(
            "A coefficient is too large or too small for a spreadsheet to hold. "
            "Measure x or y in other units.",
            CellError.NUM,
        )
    t = ONE.times_root(weight * weight * df_error << 2 * bits, variance)
    return coefficient, std_error, -t if weight < 0 else t
