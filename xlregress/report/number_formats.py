"""Cell formats that show a number truly, both now and after the user has typed another."""

from typing import NamedTuple

import numpy as np

from xlregress.data.dates import MARCH_1900
from xlregress.stats.arrays import Floats
from xlregress.stats.decimals import DIGITS
from xlregress.stats.figures import PLAIN_DECADES, decade

_SHOWN_DIGITS = 12  # a sum's later digits may be rounding error
_GENERAL_DIGITS = 10  # Excel's General format turns scientific soon after
_SPARE_PLACES = 6  # shown only if an edit needs them
_MOST_PLACES = 15
_SAMPLE = 1000


class Format(NamedTuple):
    code: str
    characters: int  # that its longest number takes


def for_numbers(values: Floats, digits: int = _SHOWN_DIGITS) -> Format:
    """Decimal points line up, and no number of up to `digits` digits is rounded."""
    sign = bool((values < 0).any())
    magnitudes = np.abs(values[values != 0])
    if not magnitudes.size:
        return Format("General", 1)
    largest = decade(float(magnitudes.max()))
    whole = max(1, largest + 1)
    most = min(_MOST_PLACES, max(0, digits - 1 - largest))
    places = next((k for k in range(most) if _has_places(magnitudes, k)), most)
    if largest >= PLAIN_DECADES.stop or magnitudes.min() < 0.5 * 10.0**-most or largest < -8:
        needed = max(
            len(f"{m:.{digits - 1}e}".partition("e")[0].rstrip("0")) for m in magnitudes[:_SAMPLE]
        )
        return Format(_scientific(digits), needed + len("-E+100"))
    if places == 0:
        return Format("General" if whole <= _GENERAL_DIGITS else "0", whole + sign)
    spare = min(_SPARE_PLACES, most - places)
    return Format(f"0.{'0' * places}{'#' * spare}", whole + 1 + places + sign)


def for_typed(values: Floats | list[float], *, as_dates: bool = False) -> Format:
    """For data, whose every digit matters. Excel cannot show a date before March 1900."""
    numbers = np.asarray(values)
    if not as_dates or numbers.min() < MARCH_1900:
        return for_numbers(numbers, DIGITS)
    code = "yyyy-mm-dd hh:mm:ss" if (numbers % 1).any() else "yyyy-mm-dd"
    return Format(code, len(code))


def for_result(value: float, places: int) -> str:
    """To a set number of places, less any trailing zeros."""
    if abs(value) < 10.0**-places / 2:
        places = max(0, min(places, _MOST_PLACES))
    elif places < 0 or decade(value) < PLAIN_DECADES.start:
        return _scientific(places + decade(value) + 1)
    return f'{_decimals(places)};"−"{_decimals(places)}'


def _scientific(digits: int) -> str:
    return f"{_decimals(digits - 1)}E+00"


def _decimals(most: int) -> str:
    """At least one, since a format cannot drop the point from a whole number."""
    return "0.0" + "#" * (most - 1) if most > 0 else "0"


def _has_places(magnitudes: Floats, places: int) -> bool:
    return bool(np.allclose(np.round(magnitudes, places), magnitudes, rtol=1e-14, atol=0))
