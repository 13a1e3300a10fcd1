"""What some predictors add to others, and what all add to several responses."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from xlregress.errors import CellError, DataError
from xlregress.stats import distributions
from xlregress.stats.basis import Basis
from xlregress.stats.cross_products import cross_products
from xlregress.stats.factor import Solution, solve
from xlregress.stats.hypotheses import Contrast, FTest, is_estimable, joint_test, last_terms
from xlregress.stats.result import Fit
from xlregress.stats.units import ONE

_NOTHING_LEFT = "has the same value in every row, or can be worked out from the controls."


class Wilks(NamedTuple):
    """With Rao's F, which is exact for up to two responses or two predictors."""

    ratio: float
    f: float
    df_top: int
    df_bottom: float
    p: float


def given_the_others(fit: Fit, groups: Sequence[Sequence[int]]) -> list[FTest | None]:
    """The test of each group of terms; None for one that is collinear with the others."""
    basis = Basis(fit)
    tests = [[Contrast({term: Fraction(1)}) for term in terms] for terms in groups]
    return [
        joint_test(basis, own) if all(is_estimable(basis, each) for each in own) else None
        for own in tests
    ]


def partial_r(fit: Fit, *, semipartial: bool) -> float:
    """Of y with the last predictor, given those before it."""
    if math.isnan(slope := fit.coefficients[-1]):
        reason = f"{fit.terms[-1]} {_NOTHING_LEFT}"
        raise DataError(reason, CellError.DIV0)
    solution = fit.solution
    own = last_terms(fit, 1).share * (1 << 2 * solution.bits)
    whole = solution.ss_error + (solution.ss_regression if semipartial else own)
    if not whole:
        reason = f"{fit.response} {_NOTHING_LEFT}"
        raise DataError(reason, CellError.DIV0)
    return math.copysign(ONE.times_root(*(own / whole).as_integer_ratio()), slope)


def wilks(fits: Sequence[Fit]) -> Wilks:
    """Whether the predictors, which the fits share, explain any of their responses."""
    first, q = fits[0], len(fits)
    _, x, weights = first.sample
    columns = np.vstack([x, *(fit.sample.y for fit in fits)])
    products = cross_products(columns[-1], columns[:-1], 1, weights.values if weights else None)
    # Each determinant is the product of what is left of each response after those before it.
    ratio = Fraction(1)
    for last in range(len(x) + 1, len(columns) + 1):
        left, whole = (
            _left(solve(products.select(range(start, last + 1)), first.intercept))
            for start in (1, len(x) + 1)
        )
        ratio *= left / (whole or 1)
    h = first.df_regression
    power = math.sqrt((q * q * h * h - 4) / (q * q + h * h - 5)) if q * h > 2 else 1
    df_bottom = power * (first.df_error - (q - h + 1) / 2) - (q * h - 2) / 2
    if not ratio:
        return Wilks(math.nan, math.nan, q * h, math.nan, math.nan)
    logarithm = math.log1p(ratio - 1) if 2 * ratio > 1 else math.log(float(ratio) or 1e-300)
    f = math.expm1(-logarithm / power) * df_bottom / (q * h)
    return Wilks(float(ratio), f, q * h, df_bottom, distributions.f_p_value(f, q * h, df_bottom))


def _left(solution: Solution) -> Fraction:
    return Fraction(solution.ss_error, 1 << 2 * solution.bits)
