"""Covariances, correlations, ranks, and the test of a correlation."""

import math
from enum import Enum
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from xlregress.stats import distributions
from xlregress.stats.arrays import Floats
from xlregress.stats.cross_products import cross_products
from xlregress.stats.decimals import Origin
from xlregress.stats.factor import solve
from xlregress.stats.result import Fit
from xlregress.stats.sample import Sample
from xlregress.stats.units import ONE

_TIED = 2.0**-51  # as a share: 0.1 + 0.2 ties with 0.3, as it looks to


class Alternative(Enum):
    TWO_SIDED = "two-sided"
    POSITIVE = "positive"
    NEGATIVE = "negative"


class CorrelationTest(NamedTuple):
    p: float
    lower: float
    upper: float


class Moments:
    """Of each pair of variables. y is variable 0."""

    def __init__(self, sample: Sample) -> None:
        y, x, weights = sample
        products = cross_products(y, x, 1, weights.values if weights else None)
        self.n, self._products = sample.n, products.select([len(x) + 1, *range(1, len(x) + 1)])

    @cached_property
    def _varies(self) -> list[bool]:
        """By more than rounding, as a fit would judge."""
        products = self._products
        return [
            solve(products.select([j]), intercept=True).ss_error > 0
            if origin is Origin.ROUNDED
            else products.centred(j, j) > 0
            for j, origin in enumerate(products.origins)
            if j
        ]

    def covariance(self, i: int, j: int, *, population: bool = False) -> float:
        products = self._products
        total = products.centred(i + 1, j + 1) * self._varies[i] * self._varies[j]
        unit = products.units[i + 1] * products.units[j + 1]
        return unit.times(total, products.sums[0][0] * (self.n - (not population)))

    def r(self, i: int, j: int) -> float:
        together, whole = self._squares(i, j)
        size = ONE.times_root(together * together, whole)
        return -size if together < 0 else size

    def t(self, i: int, j: int) -> float:
        """Without its sign."""
        together, whole = self._squares(i, j)
        return ONE.times_root(together**2 * (self.n - 2), whole and whole - together**2)

    def _squares(self, i: int, j: int) -> tuple[int, int]:
        centred = self._products.centred
        whole = centred(i + 1, i + 1) * centred(j + 1, j + 1)
        return centred(i + 1, j + 1), whole * self._varies[i] * self._varies[j]


def ranks(values: Floats, counts: Floats) -> Floats:
    """Tied values share the mean of their ranks."""
    order = np.argsort(values)
    ordered = values[order]
    room = _TIED * np.abs(ordered[1:]) * (np.abs(ordered[1:]) < 1e15)
    is_first = np.append(True, ordered[1:] > ordered[:-1] + room)
    sizes = np.add.reduceat(counts[order], np.flatnonzero(is_first))
    result = np.empty(len(values))
    result[order] = (sizes.cumsum() - (sizes - 1) / 2)[is_first.cumsum() - 1]
    return result


def correlation_test(line: Fit, alternative: Alternative, alpha: float) -> CorrelationTest:
    """Of ρ = 0, with Fisher's interval. A one-sided test has a one-sided interval."""
    t, p = line.t_values[1], line.p_values[1]
    if alternative is not Alternative.TWO_SIDED:
        p = p / 2 if (t > 0) == (alternative is Alternative.POSITIVE) else 1 - p / 2
    if line.n < 4 or line.is_perfect:
        return CorrelationTest(p, math.nan, math.nan)
    tail = distributions.checked(alpha) / (2 if alternative is Alternative.TWO_SIDED else 1)
    margin = -NormalDist().inv_cdf(tail) / math.sqrt(line.n - 3)
    z = math.asinh(t / math.sqrt(line.df_error))  # atanh r, without r's rounding
    return CorrelationTest(
        p,
        -1.0 if alternative is Alternative.NEGATIVE else math.tanh(z - margin),
        1.0 if alternative is Alternative.POSITIVE else math.tanh(z + margin),
    )
