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


def for_rounded(values: Floats, places: int) -> Format:
    """For a column of worked numbers, whose decimals may never end."""
    magnitudes = np.abs(values)
    largest = decade(float(magnitudes.max()))
    if not 0 <= places <= _MOST_PLACES - _SPARE_PLACES or largest >= _SHOWN_DIGITS:
        digits = min(_SHOWN_DIGITS, max(2, places + largest + 1))
        return Format(f"0.{'0' * (digits - 1)}E+00", digits + len("-.E+100"))
    # Halves and the like end early, but an edit may bring more places.
    tolerance = 10.0 ** -(places + 3)
    shown = next((k for k in range(1, places) if _has_places(magnitudes, k, tolerance)), places)
    code = f"0.{'0' * shown}{'#' * (places - shown)}" if places else "0"
    return Format(code, max(1, largest + 1) + places + 2)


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
        return _decimals(max(0, min(places, _MOST_PLACES)))  # with a section for them, it shows −0
    if places < 0 or decade(value) < PLAIN_DECADES.start:
        return _scientific(places + decade(value) + 1)
    return f'{_decimals(places)};"−"{_decimals(places)}'


def length(value: float, code: str) -> int:
    """How many characters a number takes, at most."""
    code = code.partition(";")[0]
    if "E" in code or "y" in code:
        return len(code) + 2 * ("E" in code)
    if code == "General":
        return min(len(f"{value:.{_GENERAL_DIGITS}g}"), _GENERAL_DIGITS + 1)
    return len(f"{value:.{len(code.partition('.')[2])}f}".rstrip("0")) + 5 * ('"n' in code)


def _scientific(digits: int) -> str:
    return f"{_decimals(digits - 1)}E+00"


def _decimals(most: int) -> str:
    """At least one, since a format cannot drop the point from a whole number."""
    return "0.0" + "#" * (most - 1) if most > 0 else "0"


def _has_places(magnitudes: Floats, places: int, tolerance: float = 0) -> bool:
    samples = (magnitudes[:10], magnitudes)  # most wrong guesses fail on the first few
    return all(np.allclose(np.round(m, places), m, rtol=1e-14, atol=tolerance) for m in samples)
