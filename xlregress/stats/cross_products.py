"""The sums of products of the columns [1, x…, y], formed without rounding."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from xlregress.stats import limbs
from xlregress.stats.arrays import Floats
from xlregress.stats.decimals import Origin
from xlregress.stats.digits import Digits, check_size
from xlregress.stats.units import ONE, Unit


@dataclass(frozen=True)
class CrossProducts:
    """Σ columnᵢ·columnⱼ is sums[i][j] × units[i] × units[j]. The ones are first and y is last."""

    sums: list[list[int]]
    units: list[Unit]
    origins: list[Origin]

    @property
    def shifts(self) -> list[int]:
        """Dividing a column by 2^shift brings its length to between ½ and 1."""
        return [(row[j].bit_length() + 1) // 2 for j, row in enumerate(self.sums)]

    def value(self, i: int, j: int) -> float:
        return (self.units[i] * self.units[j]).times(self.sums[i][j])

    def centred(self, i: int, j: int) -> int:
        """The sum of products about the means, times sums[0][0]."""
        return self.sums[i][j] * self.sums[0][0] - self.sums[0][i] * self.sums[0][j]

    def select(self, columns: Sequence[int]) -> "CrossProducts":
        """Those of another model on the same rows: the ones, and then these columns."""
        chosen = [0, *columns]
        return CrossProducts(
            [[self.sums[i][j] for j in chosen] for i in chosen],
            [self.units[j] for j in chosen],
            [self.origins[j] for j in chosen],
        )


def cross_products(
    y: Floats, x: Floats, degree: int = 1, weights: Floats | None = None
) -> CrossProducts:
    table = Digits(y, x, degree)
    if weights is None:
        total, places = _total(map(limbs.gram, table.blocks()))
        units = [unit.doubled(-places // 2) for unit in table.units]
        return CrossProducts(total.tolist(), units, table.origins)
    own = Digits(weights, np.empty((0, len(y))))
    total, places = _total(map(_weighted_gram, table.blocks(), own.blocks()))
    whole, root = own.units[-1].doubled(limbs.BITS - places).as_square()
    return CrossProducts((total * whole).tolist(), [u * root for u in table.units], table.origins)


def from_fractions(sums: Sequence[Sequence[Fraction]]) -> CrossProducts:
    """For sums that were given as decimals, with no data."""
    common = math.lcm(*(value.denominator for row in sums for value in row))
    places = common.bit_length()
    whole = [[int(value * 100**places) for value in row] for row in sums]
    return CrossProducts(whole, [ONE / Unit(tens=places)] * len(sums), [Origin.EXACT] * len(sums))


def _weighted_gram(block: limbs.Limbs, weights: limbs.Limbs) -> limbs.Gram:
    own, columns = weights.of(1), range(max(block.column) + 1)
    check_size(len(block.digits) + len(columns) * len(own), max(block.place) + len(own))
    return limbs.gram(block, limbs.join([limbs.multiply(block.of(j), own) for j in columns]))


def _total(blocks: Iterator[limbs.Gram]) -> limbs.Gram:
    total, places = next(blocks)
    for sums, own in blocks:
        if own > places:
            total, places = total << (own - places), own
        total += sums if own == places else sums << (places - own)
    return total, places
