"""Sums of multiples of the columns, row by row, that stay right however much their terms cancel."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from xlregress.stats import limbs
from xlregress.stats.arrays import Floats
from xlregress.stats.digits import Digits

_NOISE_BITS = 32  # rounding the multiples, and dropping the last places, stays below this


class Combination(NamedTuple):
    multiples: dict[int, Fraction]  # by column
    size: Fraction  # of a typical result


def combine(table: Digits, combinations: Sequence[Combination], bits: int) -> Floats:
    """A row of results for each combination. Any under 2^−bits of its typical size is 0."""
    exponents = [_log2(each.size) - bits - _NOISE_BITS for each in combinations]
    units = [unit.fraction() for unit in table.units]
    whole = np.zeros((len(combinations), len(units)), object)
    for k, (each, exponent) in enumerate(zip(combinations, exponents, strict=True)):
        for j, multiple in each.multiples.items():
            top = multiple.numerator * units[j].numerator << max(0, -exponent)
            whole[k, j] = top // (multiple.denominator * units[j].denominator << max(0, exponent))
    places = _limbs_of(whole)
    with np.errstate(over="ignore", under="ignore"):
        results = np.hstack([_block(block, places) for block in table.blocks()])
        results[np.abs(results) < 2.0**_NOISE_BITS] = 0
        return np.ldexp(results, np.array(exponents, np.intc)[:, None])


def _log2(value: Fraction) -> int:
    return value.numerator.bit_length() - value.denominator.bit_length()


def _limbs_of(whole: Floats) -> Floats:
    """Least significant first."""
    signs, rest, places = np.sign(whole).astype(float), np.abs(whole), list[Floats]()
    while not places or rest.any():
        places.append((rest % 2**limbs.BITS).astype(float) * signs)
        rest >>= limbs.BITS
    return np.array(places)


def _block(block: limbs.Limbs, places: Floats) -> Floats:
    """Each place's sum is exact. From the top down, nothing rounds until the cancelling is over."""
    spare = np.zeros((max(block.place), *places.shape[1:]))
    by_limb = np.concatenate([places, spare])
    total = np.zeros((places.shape[1], block.digits.shape[1]))
    for place in reversed(range(len(places))):
        total *= limbs.BASE
        total += by_limb[np.add(block.place, place), :, block.column].T @ block.digits
    return total
