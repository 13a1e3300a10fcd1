"""A variable of the data, and the column that the working uses for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import Column, Constant, Expr, Quantity, call, expr, when
from xlregress.report.algebra.numerals import decade
from xlregress.report.working.derived import Derivation, Variables
from xlregress.stats import figures
from xlregress.stats.decimals import DIGITS, MILLISECONDS, as_times, decimal_places

_SECONDS = MILLISECONDS // 1000
_CODED_LETTERS = str.maketrans("xy", "uv")
_AS_NAME = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_LAST_BITS = 2.0**-51
_LONGEST_NAME = 200  # sentences quote it, and a row can be only so tall


@dataclass(frozen=True)
class Coordinate:
    """The working column is the data's own, or else their distance from an origin."""

    name: Expr  # a cell, unless it would only repeat the symbol
    data: Column
    working: Column
    holds_dates: bool
    origin: Quantity | None = None
    tidied: Callable[[Expr], Expr] = expr  # rounds a distance from it to what was meant
    derivation: Derivation | None = None  # if its data are not typed, but worked out

    @property
    def plain_name(self) -> str:
        """As it stands when the report is built."""
        return str(Values()[self.name])

    @cached_property
    def varies(self) -> Quantity:
        condition = call("MAX", self.data) > call("MIN", self.data)
        return flag(f"Whether {self.data.symbol} varies", condition, f"{self.key}_varies")

    @property
    def key(self) -> str:
        """Its symbol, as part of a defined name."""
        return self.data.symbol.translate(_AS_NAME)

    @property
    def largest(self) -> Expr:
        return largest(self.data)

    @cached_property
    def grain(self) -> Quantity:
        """How far a working value may be from the decimal that it stands for."""
        return Quantity(f"Rounding in {self.working.symbol}", EPSILON * largest(self.working))

    @property
    def blur(self) -> Expr:
        """The same for the data themselves, if coding has not rounded them to what was meant."""
        is_blurred = self.origin and self.tidied is expr
        return _LAST_BITS * self.largest if is_blurred else expr(0)

    @property
    def telling_places(self) -> Expr:
        """Enough that a mean is told from the values around it."""
        spread = call("MAX", self.data) - call("MIN", self.data)
        return when(self.varies, 3 - decade(spread), 0)

    def mean(self, total: Expr, count: Expr) -> Expr:
        """Of the working column. Rounding must not give a constant one any deviations."""
        return when(self.varies, total / count, call("MAX", self.working))

    def coded(self, value: Expr) -> Expr:
        return value - self.origin if self.origin else value

    def distance(self, value: Expr) -> Expr:
        return self.tidied(self.coded(value))

    def decoded(self, value: Expr) -> Expr:
        return self.origin + value if self.origin else value


def flag(meaning: str, condition: Expr, name: str) -> Quantity:
    """False, and not an error, while the numbers that it asks about do not exist."""
    return Quantity(meaning, call("IFERROR", condition, False), name=name)


def coordinate(
    symbol: str, variables: Variables, i: int, *, coded: bool, central: bool = False
) -> Coordinate:
    """Of variable i. The origin is at the least value; or with `central`, in the middle."""
    own, derivation = variables.data, variables.derivations[i]
    name, values, holds_dates = own.names[i], own.x[i - 1] if i else own.y, own.holds_dates(i)
    name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    title = Constant(name) if name == symbol else Quantity(given=name)
    data = Column(symbol, derivation.of(derivation.source.column) if derivation else None, values)
    if not coded:
        return Coordinate(title, data, data, holds_dates, derivation=derivation)
    start, spread = call("MIN", data), float(np.ptp(values))
    if central:
        start = (start + call("MAX", data)) / 2
    if spread and (central or not holds_dates):
        places = (1 if central else -1) - figures.decade(spread)
        start = call("ROUND", start, places)  # a round number, as by hand
    key = symbol.translate(_AS_NAME)
    origin = Quantity(
        f"{symbol}₀" if len(symbol) == 1 else f"c{symbol[1:]}", start, name=f"{key}_origin"
    )
    tidied = _tidying(data, key)
    working = Column(symbol.translate(_CODED_LETTERS), tidied(data - origin))
    return Coordinate(title, data, working, holds_dates, origin, tidied, derivation)


def _tidying(data: Column, key: str) -> Callable[[Expr], Expr]:
    values = data.given
    if (values % 1).any() and as_times(values, float(values[0])):
        # A time is held to a microsecond, so its distance is rounded to the millisecond it means.
        return lambda distance: call("ROUND", distance * _SECONDS, 3) / _SECONDS
    if any(decimal_places(value) is None for value in values.tolist()):
        return expr
    # A spreadsheet makes 1000000000.1 − 1000000000 into 0.100000024 unless it is rounded.
    meaning = f"Decimal places that {data.symbol} can be typed to"
    places = Quantity(meaning, DIGITS - 1 - decade(largest(data)), name=f"{key}_places")
    return lambda distance: call("ROUND", distance, places)


def largest(cells: Expr) -> Expr:
    return call("MAX", call("MAX", cells), 0 - call("MIN", cells))
