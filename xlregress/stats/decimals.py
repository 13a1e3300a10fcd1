"""Recover the decimals that were typed from the floats that stand for them.

As floats, 0.1, 0.2 and 0.3 are not evenly spaced. As 1, 2 and 3 tenths they are.
"""

import math
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats, Integers
from xlregress.stats.units import ONE, Unit

DIGITS = 15  # any decimal of up to 15 digits survives the trip through a float
_EXACT_POWERS = 22  # 10²² is the last power of ten that a float holds exactly
MILLISECONDS = 86_400_000  # in a day
_SERIAL_DAYS = (10_000, 100_000)  # the years 1927 to 2173
_SHORT_PLACES = 7
_STRETCH = 16384
_LOWEST_DECADE = -323
_DECADES = np.array([float(f"1e{k}") for k in range(_LOWEST_DECADE, 309)])


class Origin(Enum):
    """How far a column's last digits can be trusted."""

    EXACT = "whole numbers, which floats hold without error"
    TYPED = "short decimals: exact as typed, though not to a program that computed with them"
    ROUNDED = "15 digits or more, so the last ones come from rounding"


class Decimals(NamedTuple):
    """A column whose values are digits × unit × 10^extra."""

    digits: Floats
    largest: float  # of the digits, in absolute value
    origin: Origin
    unit: Unit = ONE
    extra: Integers | None = None  # where values differ too much in size to share an exponent


def as_typed(column: Floats, largest: float) -> Decimals:
    """The column as decimals, or as it is if any value takes more than 15 digits.

    `largest` is the greatest absolute value in it.
    """
    misfit = float(column[0])
    places = 0
    while True:
        if not misfit.is_integer():
            needed = decimal_places(misfit)
            if (needed is None or needed > _SHORT_PLACES) and (times := as_times(column, misfit)):
                return times
            if needed is None:
                return Decimals(column, largest, Origin.ROUNDED)
            places = needed
        power = 10.0 ** min(places, _EXACT_POWERS)
        if places > _EXACT_POWERS or largest * power >= (10**DIGITS if places else 2**53):
            return _each_as_typed(column, largest)
        digits = column * power
        if (found := _misfit(np.rint(digits, out=digits), power, column)) is None:
            unit = Unit(tens=-places) if places else ONE
            return Decimals(digits, round(largest * power), _origin(places, largest * power), unit)
        misfit = found


def _misfit(digits: Floats, power: float, column: Floats) -> float | None:
    """The first value that they do not give back. In stretches, which stay in the cache."""
    for start in range(0, len(column), _STRETCH):
        rows = slice(start, start + _STRETCH)
        misfits = digits[rows] / power != column[rows]
        if misfits[first := misfits.argmax()]:
            return float(column[start + first])
    return None


def products_as_typed(columns: Sequence[Floats]) -> Floats:
    """Row by row, so that 0.1 × 0.1 is 0.01. NaN where a float cannot hold it."""
    typed = [as_typed(column, float(np.abs(column).max())) for column in columns]
    places = -sum(each.unit.tens for each in typed)
    is_plain = all(each.extra is None and not each.unit.twos for each in typed)
    if is_plain and places <= _EXACT_POWERS and math.prod(c.largest for c in typed) < 2**53:
        exact: Floats = np.prod([each.digits for each in typed], axis=0) / 10.0**places
        return exact + 0.0
    with np.errstate(over="ignore", under="ignore"):
        products = np.prod(columns, axis=0)
    return np.where((products == 0) & np.all(columns, axis=0), np.nan, products + 0.0)


def as_times(column: Floats, sample: float) -> Decimals | None:
    """Dates with times are whole milliseconds, which serial days hold only to a microsecond."""
    if not _SERIAL_DAYS[0] < sample < _SERIAL_DAYS[1] or np.abs(column).max() > _SERIAL_DAYS[1]:
        return None
    digits = np.rint(column * MILLISECONDS)
    if (np.abs(digits / MILLISECONDS - column) > np.spacing(column)).any():
        return None
    return Decimals(digits, float(digits.max()), Origin.TYPED, Unit(twos=-5, tens=-5, threes=-3))


def decimal_places(value: float) -> int | None:
    """How many decimal places were typed, or None if the value takes more than 15 digits."""
    text = f"{value:.{DIGITS}g}"
    if float(text) != value:
        return None
    mantissa, _, exponent = text.partition("e")
    return max(0, len(mantissa.partition(".")[2]) - int(exponent or 0))


def _origin(places: int, largest_digits: float) -> Origin:
    if places == 0:
        return Origin.EXACT
    return Origin.TYPED if largest_digits < 10 ** (DIGITS - 1) else Origin.ROUNDED


def _each_as_typed(column: Floats, largest: float) -> Decimals:
    """Give every value 15 digits and an exponent of its own."""
    zero = column == 0
    decade = np.searchsorted(_DECADES, np.abs(column), side="right") - 1 + _LOWEST_DECADE
    exponent = np.where(zero, 0, decade - (DIGITS - 1))
    far = np.abs(exponent) > _EXACT_POWERS
    up = _DECADES[np.clip(-exponent, 0, _EXACT_POWERS) - _LOWEST_DECADE]
    down = _DECADES[np.clip(exponent, 0, _EXACT_POWERS) - _LOWEST_DECADE]
    digits = np.rint(column * up / down)
    if not ((digits / up * down == column) | far).all():
        return Decimals(column, largest, Origin.ROUNDED)
    for index in np.flatnonzero(far).tolist():
        text = f"{column[index]:.{DIGITS - 1}e}"
        if float(text) != column[index]:
            return Decimals(column, largest, Origin.ROUNDED)
        mantissa, _, power = text.partition("e")
        digits[index], exponent[index] = int(mantissa.replace(".", "")), int(power) - (DIGITS - 1)
    lowest = int(exponent[~zero].min())
    origin = Origin.ROUNDED if (digits.astype(np.int64) % 10).any() else Origin.TYPED
    return Decimals(
        digits, 10.0**DIGITS, origin, Unit(tens=lowest), np.where(zero, 0, exponent - lowest)
    )
