"""How near an answer must be."""

from decimal import Decimal
from typing import NamedTuple

from xlregress.stats.decimals import decimal_places
from xlregress.stats.figures import decade, round_half_up

FIGURES = 3
_SHARE = 0.002  # for rounding on the way, in steps that are not written down
_EXACT = 1e-9
_LEAST_PLACES = 2  # to which an exact product may be rounded


class Band(NamedTuple):
    """What a step can come to, as its inputs are or are not rounded."""

    low: float
    high: float

    def holds(self, answer: float, *, is_exact: bool = False) -> bool:
        """The answer may be rounded, or cut short, to three figures or more."""
        nearest = min(max(answer, self.low), self.high)
        noise = _EXACT * max(abs(nearest), 1e-3)
        if is_exact:
            unit = min(last_place(answer), 10.0**-_LEAST_PLACES, coarsest(nearest))
            return abs(answer - nearest) <= noise + unit / 2
        unit = min(last_place(answer), coarsest(nearest))
        is_cut_short = 0 < abs(nearest) - abs(answer) < unit and answer * nearest > 0
        return is_cut_short or abs(answer - nearest) <= noise + max(unit / 2, _SHARE * abs(nearest))

    def widened(self, *, is_exact: bool) -> "Band":
        """To what rounding could make of it."""
        low, high = (_room(end, is_exact) + _EXACT * max(abs(end), 1e-3) for end in self)
        return Band(self.low - low, self.high + high)


def _room(value: float, is_exact: bool) -> float:
    if is_exact:
        return min(10.0**-_LEAST_PLACES, coarsest(value)) / 2
    return max(coarsest(value) / 2, _SHARE * abs(value))


def last_place(answer: float) -> float:
    """What one in its last figure is worth. The zero of 1250 may be no figure."""
    if decimal_places(answer) is None:
        return 0.0
    return 10.0 ** int(Decimal(repr(answer)).normalize().as_tuple().exponent)


def coarsest(value: float) -> float:
    """Three figures; or two places for the likes of r = 0.94."""
    return 0.01 if 0.1 <= abs(value) < 1 else 10.0 ** (decade(value) + 1 - FIGURES) * bool(value)


def rounded(value: float) -> float:
    return round_half_up(value, FIGURES - 1 - decade(value))
