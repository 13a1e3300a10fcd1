"""The columns [1, x…, y] as exact digits, a block of rows at a time."""

import math
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from xlregress.errors import CellError, DataError
from xlregress.stats import limbs
from xlregress.stats.arrays import Floats, Integers
from xlregress.stats.decimals import Origin, as_typed
from xlregress.stats.units import ONE

_MAX_LIMBS = 4000  # in all columns together; bounds the memory of one block


class Digits:
    """`x` has a row for each predictor. Above degree 1, its one row is raised to each power.

    `units` has what one in each column's first limb is worth.
    """

    def __init__(self, y: Floats, x: Floats, degree: int = 1) -> None:
        self._degree = degree
        self._digits = np.empty((len(x) + 2, len(y)))
        self._digits[0], self._digits[1:-1], self._digits[-1] = 1.0, x, y
        self.origins, self.units = [Origin.EXACT], [ONE]
        self._extra_tens: dict[int, tuple[Floats, Integers]] = {}
        sizes = np.maximum(self._digits.max(axis=1), -self._digits.min(axis=1)).tolist()
        factors = [self._add(j, sizes[j]) for j in range(1, len(sizes))]
        self._factors = np.array([1.0, *factors])[:, None]
        if degree > 1:
            powers = [self.units[1]] * degree
            self.units[1:2] = accumulate(powers, lambda a, b: (a * b).doubled(limbs.BITS))
            self.origins[1:2] = [Origin.EXACT] * degree  # we form the powers, so none is rounded

    def _add(self, j: int, size: float) -> float:
        """Take a column as it was typed. Returns the factor with which it fills its first limb."""
        column = as_typed(self._digits[j], size)
        # The floor keeps the factor finite for the very smallest floats.
        two = max(math.frexp(column.largest)[1] - (limbs.BITS - 1), -1000)
        factor = 2.0**-two
        if column.unit is not ONE:
            self._digits[j] = column.digits
        if column.extra is not None:
            powers = limbs.powers_of_ten(int(column.extra.max()))
            self._extra_tens[j] = powers, column.extra
            two += limbs.BITS * len(powers)
        self.origins.append(column.origin)
        self.units.append(column.unit.doubled(two))
        return factor

    def blocks(self) -> Iterator[limbs.Limbs]:
        for start in range(0, self._digits.shape[1], limbs.BLOCK_ROWS):
            yield self._block(slice(start, start + limbs.BLOCK_ROWS))

    def _block(self, rows: slice) -> limbs.Limbs:
        block, degree = limbs.split(self._digits[:, rows] * self._factors), self._degree
        if not self._extra_tens and degree == 1:
            check_size(len(block.digits), 0)
            return block
        pieces = [block.of(j) for j in range(len(self._digits))]
        for j, (powers, extra) in self._extra_tens.items():
            pieces[j] = limbs.multiply(pieces[j], powers[:, extra[rows]])
        depth = len(pieces[1]) * degree
        check_size(sum(map(len, pieces)) + depth * (degree - 1) // 2, depth)
        for power in range(1, degree):
            pieces.insert(power + 1, limbs.multiply(pieces[power], pieces[1]))
        return limbs.join(pieces)


def check_size(count: int, depth: int) -> None:
    if count > _MAX_LIMBS or depth > limbs.MAX_DEPTH:
        raise DataError(
            "The values span too many powers of ten for a model with this many terms. "
            "Use fewer terms, or take logarithms.",
            CellError.NUM,
        )
