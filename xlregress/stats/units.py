"""The one rounding: from a ratio of big integers to the nearest float."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction

_ROOT_BITS = 96  # well past a float's 53, so that truncating a root does not sway its rounding


@dataclass(slots=True)
class Unit:
    """The factor 2^twos × 10^tens × 3^threes, kept apart so that nothing overflows on the way."""

    twos: int = 0
    tens: int = 0
    threes: int = 0  # for times: a day has 27 × 3,200 seconds

    def __mul__(self, other: "Unit") -> "Unit":
        return Unit(self.twos + other.twos, self.tens + other.tens, self.threes + other.threes)

    def __truediv__(self, other: "Unit") -> "Unit":
        return Unit(self.twos - other.twos, self.tens - other.tens, self.threes - other.threes)

    def doubled(self, times: int) -> "Unit":
        return Unit(self.twos + times, self.tens, self.threes)

    def as_square(self) -> tuple[int, "Unit"]:
        """A whole number, and the unit whose square it multiplies to make this one."""
        whole = 2 ** (self.twos % 2) * 10 ** (self.tens % 2) * 3 ** (self.threes % 2)
        return whole, Unit(self.twos // 2, self.tens // 2, self.threes // 2)

    def fraction(self) -> Fraction:
        return Fraction(*self._ratio(1, 1))

    def _ratio(self, top: int, bottom: int) -> tuple[int, int]:
        if self.twos > 0:
            top <<= self.twos
        else:
            bottom <<= -self.twos
        if self.tens > 0:
            top *= 10**self.tens
        else:
            bottom *= 10**-self.tens
        if self.threes:
            top, bottom = top * 3 ** max(0, self.threes), bottom * 3 ** max(0, -self.threes)
        return top, bottom

    def times(self, top: int, bottom: int = 1) -> float:
        """This unit × top / bottom; NaN if that is undefined, or too large or small for a float."""
        top, bottom = self._ratio(top, bottom)
        try:
            value = top / bottom
        except (OverflowError, ZeroDivisionError):
            return math.nan
        return math.nan if top and abs(value) < sys.float_info.min else value

    def times_root(self, top: int, bottom: int = 1) -> float:
        """This unit × √(top / bottom), likewise."""
        if bottom == 0:
            return math.nan
        shift = max(0, _ROOT_BITS + (bottom.bit_length() - top.bit_length()) // 2)
        return self.times(math.isqrt((top << 2 * shift) // bottom), 1 << shift)


ONE = Unit()
