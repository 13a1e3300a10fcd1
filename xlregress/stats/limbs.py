"""Long multiplication on whole columns, so that ordinary BLAS multiplies without rounding.

A number is written in base 2²¹ as limb₀ + limb₁/BASE + limb₂/BASE² + …, each limb a whole number
of at most 2²⁰ either side of zero. A product of two limbs takes 40 bits and a sum of 8,192 of
them 53, which a float holds exactly, in whatever order they are added.
"""

from collections.abc import Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlregress.stats.arrays import Floats, Integers

BITS = 21
BASE = float(2**BITS)
BLOCK_ROWS = 8192
MAX_DEPTH = 1000  # this many 53-bit sums still fit a 64-bit integer
_USUAL_DEPTH = 4  # 84 bits hold floats that differ in size by up to 2³⁰

Gram = tuple[NDArray[np.object_], int]  # Python integers, and how many binary places they carry


class Limbs(NamedTuple):
    """Row i of `digits` is limb number `place[i]` of every value in column `column[i]`."""

    digits: Floats
    column: list[int]
    place: list[int]

    def of(self, column: int) -> Floats:
        """One column's limbs, most significant first."""
        return self.digits[np.equal(self.column, column)]


def split(rest: Floats) -> Limbs:
    """Cut columns of values up to 2²⁰ into as many limbs as each needs. Overwrites `rest`."""
    # One buffer, since fresh memory costs more than the arithmetic does.
    digits = np.empty((_USUAL_DEPTH * len(rest), rest.shape[1]))
    column: list[int] = []
    place: list[int] = []
    unfinished = list(range(len(rest)))
    for depth in count():
        if len(column) + len(rest) > len(digits):
            digits = np.concatenate([digits, digits])
        rest -= np.rint(rest, out=digits[len(column) : len(column) + len(rest)])
        column += unfinished
        place += [depth] * len(rest)
        more = (rest != 0).any(axis=1).tolist()
        if not any(more):
            break
        if not all(more):
            rest, unfinished = rest[more], list(compress(unfinished, more))
        rest *= BASE
    return Limbs(digits[: len(column)], column, place)


def join(columns: Sequence[Floats]) -> Limbs:
    """The inverse of `Limbs.of`."""
    return Limbs(
        np.concatenate(columns),
        [j for j, limbs in enumerate(columns) for _ in limbs],
        [place for limbs in columns for place in range(len(limbs))],
    )


def multiply(left: Floats, right: Floats) -> Floats:
    """The limbs of left × right / BASE, value by value."""
    product = np.zeros((len(left) + len(right), left.shape[1]))
    for place, limb in enumerate(right, start=1):
        product[place : place + len(left)] += left * limb
    for place in range(len(product) - 1, 0, -1):
        carry = np.rint(product[place] * (1 / BASE))
        product[place - 1] += carry
        product[place] -= carry * BASE
    while len(product) > 1 and not product[-1].any():
        product = product[:-1]
    return product


def powers_of_ten(highest: int) -> Floats:
    """Column k holds the limbs of 10^k / BASE^(depth − 1), for k up to `highest`."""
    depth = (10**highest).bit_length() // BITS + 1
    shifts = [BITS * place for place in reversed(range(depth))]
    table = [[(10**k >> shift) % 2**BITS for k in range(highest + 1)] for shift in shifts]
    return np.array(table, dtype=np.float64)


def gram(left: Limbs, right: Limbs | None = None) -> Gram:
    """Every column's sum of products with every other, or with every one of `right`."""
    right = right or left
    size, depth = max(left.column) + 1, max(*left.place, *right.place)
    products = (left.digits @ right.digits.T).astype(np.int64)
    rows = [(place * size + j) * size for place, j in zip(left.place, left.column, strict=True)]
    columns = [place * size * size + j for place, j in zip(right.place, right.column, strict=True)]
    slot: Integers = np.add.outer(rows, columns)
    by_place = np.zeros((2 * depth + 1) * size * size, dtype=np.int64)
    np.add.at(by_place, slot.ravel(), products.ravel())
    total, *lower = by_place.reshape(-1, size, size).astype(object)
    for sums in lower:
        total = (total << BITS) + sums
    return total, 2 * depth * BITS
