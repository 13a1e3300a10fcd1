"""A short cut for many terms: invert X′X in floats, and correct that against the exact sums.

It serves only where nothing is nearly collinear, perfect or zero. `factor` decides all such cases.
"""

import math
from operator import mul

import numpy as np

from xlregress.stats import limbs
from xlregress.stats.arrays import Floats
from xlregress.stats.cross_products import CrossProducts
from xlregress.stats.factor import QUICK_BITS, Estimates

LEAST_TERMS = 12  # with fewer, `factor` is as quick
_MOST_CONDITION = 1e8
_LEAST_SHARE = 1e-9  # of the largest of its kind: a smaller result may be a zero
_WIDEST = 1000  # bits, that a float can reach
_CORRECTIONS = 3  # each gains 26 bits or more, and usually 40
_DEPTH = 3  # limbs


def refine(products: CrossProducts, intercept: bool) -> Estimates | None:
    first, shifts = 1 - intercept, products.shifts
    if len(shifts) - 1 - first < LEAST_TERMS or 2 * max(shifts) > _WIDEST:
        return None
    rows = [row[first:-1] for row in products.sums[first:-1]]
    if (found := _inverse(rows, shifts[first:-1])) is None:
        return None
    inverse, diagonal = found
    with_y = products.sums[-1][first:-1]
    weights = _weights(rows, with_y, shifts[first:], inverse)
    # From here on, everything is in units of y's length, to twice QUICK_BITS places.
    squares, top = products.sums[-1][-1] << 2 * QUICK_BITS >> 2 * shifts[-1], 2 * QUICK_BITS
    explained = sum(
        weight * (total << top - QUICK_BITS >> shift + shifts[-1])
        for weight, total, shift in zip(weights, with_y, shifts[first:], strict=False)
    )
    of_mean = (products.sums[0][-1] ** 2 << top >> 2 * shifts[-1]) // products.sums[0][0]
    regression, error = explained - of_mean * intercept, squares - explained
    sizes = list(map(abs, weights))
    if min(regression, error) <= _LEAST_SHARE * squares or min(sizes) <= _LEAST_SHARE * max(sizes):
        return None
    columns = range(first, len(shifts) - 1)
    return Estimates(
        QUICK_BITS,
        [unit.doubled(shift) for unit, shift in zip(products.units, shifts, strict=True)],
        dict(zip(columns, weights, strict=True)),
        dict(zip(columns, diagonal, strict=True)),
        regression,
        error,
    )


def _inverse(rows: list[list[int]], shifts: list[int]) -> tuple[Floats, list[int]] | None:
    """Of X′X with its columns scaled: in floats, and its diagonal to some 70 bits."""
    scale = np.ldexp(1.0, -np.add.outer(shifts, shifts).astype(np.intc))
    high = np.array(rows, np.float64)
    low = [
        [a - int(b) for a, b in zip(*pair, strict=True)]
        for pair in zip(rows, high.tolist(), strict=True)
    ]
    matrix, rest = high * scale, np.array(low, np.float64) * scale
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return None
    if not np.linalg.norm(matrix, np.inf) * np.linalg.norm(inverse, np.inf) < _MOST_CONDITION:
        return None
    sizes = np.ldexp(1.0, np.frexp(np.abs(inverse).max(axis=0))[1])
    (left, beyond), (right, dropped) = _pieces(matrix), _pieces(inverse / sizes)
    inverse -= dropped * sizes
    # Products of pieces are exact, and taken from the largest down, so are their differences.
    misses = np.diag(1 / sizes)
    for place in range(2 * _DEPTH - 1):
        misses -= sum(a @ right[place - i] for i, a in enumerate(left) if 0 <= place - i < _DEPTH)
    misses = misses * sizes - (rest + beyond) @ inverse
    corrections = ((inverse + inverse @ misses) * misses).sum(axis=0)
    pairs = zip(inverse.diagonal().tolist(), corrections.tolist(), strict=True)
    return inverse, [sum(int(math.ldexp(part, 2 * QUICK_BITS)) for part in pair) for pair in pairs]


def _pieces(rest: Floats) -> tuple[list[Floats], Floats]:
    """Values up to 1 as limbs, each at its own scale, and what is left below the last."""
    pieces = []
    for place in range(_DEPTH):
        step = 2.0 ** (1 - limbs.BITS * (place + 1))
        pieces.append(np.rint(rest / step) * step)
        rest = rest - pieces[-1]
    return pieces, rest


def _weights(
    rows: list[list[int]], with_y: list[int], shifts: list[int], inverse: Floats
) -> list[int]:
    """The scaled coefficients, to QUICK_BITS places. y's shift is the last."""
    *own, last = shifts
    widest, weights = max(own), [0] * len(rows)
    targets = [total << QUICK_BITS + widest for total in with_y]
    misses = targets
    for correction in range(_CORRECTIONS + 1):
        if correction:
            scaled = [
                weight << last + widest - shift for weight, shift in zip(weights, own, strict=True)
            ]
            misses = [t - sum(map(mul, row, scaled)) for t, row in zip(targets, rows, strict=True)]
        errors = [
            miss / (1 << shift + last + widest) for miss, shift in zip(misses, own, strict=True)
        ]
        weights = [
            w + int(step) for w, step in zip(weights, (inverse @ errors).tolist(), strict=True)
        ]
    return weights
