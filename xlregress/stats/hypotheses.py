"""Tests of combinations of the coefficients, with ordinary or robust (HC3) errors."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from xlregress.errors import CellError, DataError
from xlregress.stats import distributions
from xlregress.stats.arrays import Floats
from xlregress.stats.basis import Basis
from xlregress.stats.influence import rows_of
from xlregress.stats.result import Fit
from xlregress.stats.units import ONE

_NOTHING = 1e-13  # of a robust error's usual size: what rounding leaves of a zero
_CANCELLED = Fraction(1, 2**70)  # likewise, of the terms of an exact sum
_STRAY = Fraction(1, 10**9)
_BITS = 256


class Contrast(NamedTuple):
    """The hypothesis that these multiples of the coefficients, by term, add up to a value."""

    multiples: Mapping[int, Fraction]
    value: Fraction = Fraction(0)


class Estimate(NamedTuple):
    value: float
    std_error: float
    t: float


class FTest(NamedTuple):
    df: int
    share: Fraction  # its sum of squares, in the square of the solution's unit for y
    ss: float
    f: float
    p: float


def with_robust_errors(fit: Fit) -> Fit:
    if not fit.residual_sd > 0:
        return replace(fit, sandwich=np.eye(len(fit.solution.coefficients)))
    rows = rows_of(fit)
    if np.isnan(rows.freedom).any():
        raise DataError(
            "Robust errors do not exist here: one row alone decides a coefficient, as in a "
            "category with a single row.",
            CellError.DIV0,
        )
    scores = rows.axes * (rows.scaled / rows.freedom * np.sqrt(fit.sample.counts))
    fit = replace(fit, sandwich=np.asarray(np.linalg.qr(scores.T, mode="r")))
    factors = [math.nan] * len(fit.terms)
    for j, (column, entries) in enumerate(
        zip(fit.solution.coefficients, fit.solution.inverse_factor, strict=True)
    ):
        factors[column - 1 + fit.intercept] = _inflation(fit, [0] * j + entries)
    return replace(
        fit,
        std_errors=tuple(np.multiply(fit.std_errors, factors).tolist()),
        t_values=tuple(
            t / f if f else math.nan for t, f in zip(fit.t_values, factors, strict=True)
        ),
        f=last_terms(fit, fit.df_regression).f,
    )


def is_estimable(basis: Basis, contrast: Contrast) -> bool:
    """Whether it would be the same whichever of some collinear terms were left out."""
    multiples = _by_column(basis, contrast)
    for column, rule in basis.rules().items():
        miss = sum(multiple * multiples.get(j, 0) for j, multiple in rule.multiples.items())
        size = max(abs(multiple) / basis.units[j] for j, multiple in multiples.items())
        if abs(Fraction(miss)) > _STRAY * size * basis.units[column]:
            return False
    return True


def estimate(basis: Basis, contrast: Contrast) -> Estimate:
    fit, axes = basis.fit, basis.along_axes(_by_column(basis, contrast))
    squares = sum(axis * axis for axis in axes) * basis.units[-1] ** 2 * _mean_square(fit)
    error = ONE.times_root(*squares.as_integer_ratio()) if fit.df_error else math.nan
    error *= _inflation(fit, axes)
    value = _as_float(_departure(basis, contrast._replace(value=Fraction(0))))
    return Estimate(value, error, _as_float(_departure(basis, contrast)) / (error or math.nan))


def joint_test(basis: Basis, contrasts: Sequence[Contrast]) -> FTest:
    """Of all at once. One that follows from those before it adds no degree of freedom."""
    directions: list[np.ndarray] = []  # each has length 1, and its departure at the end
    for contrast in contrasts:
        axes = basis.along_axes(_by_column(basis, contrast))
        axes.append(_departure(basis, contrast) / basis.units[-1])
        largest = max(map(abs, axes[:-1]))
        vector = start = np.array([int(axis * 2**_BITS / largest) for axis in axes], object)
        for earlier in directions:
            if overlap := vector[:-1] @ earlier[:-1] >> _BITS:
                vector = vector - (overlap * earlier >> _BITS)
        if (length := math.isqrt(vector[:-1] @ vector[:-1])) > _CANCELLED * 2**_BITS:
            directions.append((vector << _BITS) // length)
        elif abs(vector[-1]) > _STRAY * abs(start[-1]) + _CANCELLED * 2**_BITS:
            raise DataError("These hypotheses contradict each other.", CellError.NUM)
    departures = [Fraction(direction[-1], 2**_BITS) for direction in directions]
    return _test(basis.fit, (np.array(directions)[:, :-1] / 2**_BITS).astype(float), departures)


def last_terms(fit: Fit, count: int) -> FTest:
    """Of whether the last few estimable terms add anything to those before them."""
    solution = fit.solution
    effects = [Fraction(effect, 1 << solution.bits) for effect in solution.effects[-count:]]
    is_zero = not any(list(solution.coefficients.values())[-count:])
    directions = np.eye(len(solution.coefficients))[-count:]
    return _test(fit, directions, [Fraction(0)] * count if is_zero else effects)


def _test(fit: Fit, directions: Floats, departures: Sequence[Fraction]) -> FTest:
    df, share = len(departures), Fraction(sum(each * each for each in departures))
    ss = _as_float(share * fit.solution.units[-1].fraction() ** 2)
    f = _as_float(share / df / _mean_square(fit)) if _mean_square(fit) else math.nan
    if fit.sandwich is not None and share:
        _, lengths, turn = np.linalg.svd(fit.sandwich @ directions.T)
        exists = lengths[-1] > _NOTHING * np.abs(fit.sandwich).max()
        f *= float(np.sum((turn @ _direction(departures) / lengths) ** 2)) if exists else math.nan
    return FTest(df, share, ss, f, distributions.f_p_value(f, df, fit.df_error))


def _inflation(fit: Fit, axes: Sequence[Fraction | int]) -> float:
    """A robust standard error over the ordinary one."""
    if fit.sandwich is None:
        return 1.0
    factor = float(np.linalg.norm(fit.sandwich @ _direction(axes)))
    return factor if factor > _NOTHING * np.abs(fit.sandwich).max() else 0.0


def _direction(vector: Sequence[Fraction | int]) -> Floats:
    largest = max(max(vector), -min(vector))
    shares = [float(each / largest) for each in vector]
    length = math.hypot(*shares)
    return np.array([share / length for share in shares])


def _by_column(basis: Basis, contrast: Contrast) -> dict[int, Fraction]:
    return {term + 1 - basis.fit.intercept: each for term, each in contrast.multiples.items()}


def _departure(basis: Basis, contrast: Contrast) -> Fraction:
    multiples = _by_column(basis, contrast)
    terms = [-contrast.value, *(b * multiples.get(j, 0) for j, b in basis.coefficients.items())]
    total = Fraction(sum(terms))
    return total if abs(total) > _CANCELLED * max(map(abs, terms)) else Fraction(0)


def _mean_square(fit: Fit) -> Fraction:
    return Fraction(fit.solution.ss_error, max(1, fit.df_error) << 2 * fit.solution.bits)


def _as_float(value: Fraction) -> float:
    return ONE.times(*value.as_integer_ratio())
