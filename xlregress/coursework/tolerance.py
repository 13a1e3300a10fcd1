"""How near an answer must be."""

from decimal import Decimal
from typing import NamedTuple

from xlregress.stats.decimals import decimal_places
from xlregress.stats.figures import decade, round_half_up

FIGURES = 3
_SHARE = 0.002  # for rounding on the way, in steps that are not written down
_EXACT = 1e-9
HUNDREDTH = 0.01


class Band(NamedTuple):
    """What a step can come to, as its inputs are or are not rounded."""

    low: float
    high: float


class Rounding(NamedTuple):
    """An answer may be rounded, or cut short, to three figures or more."""

    is_exact: bool = False  # then it may only be rounded, and to no fewer than two places
    step: float = 0  # to which any entry of its column may be rounded, however small

    def allows(self, answer: float, band: Band) -> bool:
        nearest = min(max(answer, band.low), band.high)
        unit = min(last_place(answer), self._unit(nearest))
        is_cut_short = 0 < abs(nearest) - abs(answer) < unit and answer * nearest > 0
        return abs(answer - nearest) <= self._room(nearest, unit) or (
            is_cut_short and not self.is_exact
        )

    def widened(self, band: Band) -> Band:
        """To what rounding could make of it."""
        low, high = (self._room(end, self._unit(end)) for end in band)
        return Band(band.low - low, band.high + high)

    def _unit(self, value: float) -> float:
        return min(HUNDREDTH, coarsest(value)) if self.is_exact else max(self.step, coarsest(value))

    def _room(self, value: float, unit: float) -> float:
        noise = _EXACT * max(abs(value), 1e-3)
        return noise + max(unit / 2, _SHARE * abs(value) * (not self.is_exact))


def last_place(answer: float) -> float:
    """What one in its last figure is worth. The zero of 1250 may be no figure."""
    if decimal_places(answer) is None:
        return 0.0
    return 10.0 ** int(Decimal(repr(answer)).normalize().as_tuple().exponent)


def coarsest(value: float) -> float:
    """Three figures; or two places for the likes of r = 0.94."""
    return (
        HUNDREDTH if 0.1 <= abs(value) < 1 else 10.0 ** (decade(value) + 1 - FIGURES) * bool(value)
    )


def rounded(value: float) -> float:
    return round_half_up(value, FIGURES - 1 - decade(value))
