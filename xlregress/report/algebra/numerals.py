"""Formulas that write a number as text, alike in every spreadsheet program and locale.

TEXT's formats depend on the locale, and programs differ on what `&` makes of a number. FIXED does
neither, once it is told how many places to keep.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xlregress.report.algebra.expression import Expr, Operand, Quantity, call, join, when
from xlregress.stats.decimals import DIGITS
from xlregress.stats.figures import PLAIN_DECADES

_NEGLIGIBLE = 1e-300  # stands in for 0 under a logarithm
# Rounding error must not decide which way an exact half goes, or whether 1 is a shade under 1.
_HALVES_UP, _POWERS_UP = 1e-3, 2e-7
_LONGEST_WHOLE = 12  # digits
_MOST_FIXED_PLACES = 15  # in LibreOffice


@dataclass(frozen=True)
class Numeral:
    """A number rounded to `places` is ± digits / 10^places."""

    power: Quantity  # of ten, of its first digit
    places: Quantity
    digits: Quantity
    zeros: Quantity  # how many of the digits are trailing zeros

    @property
    def is_scientific(self) -> Expr:
        is_small = self.power < PLAIN_DECADES.start
        is_long = self.places - self.zeros > _MOST_FIXED_PLACES
        return call("AND", self.digits > 0, call("OR", is_small, is_long, self.places < 0))

    @property
    def size(self) -> Expr:
        """The text, without its sign."""
        scientific = join(self._fixed(self.places + self.power), "E", self.power)
        plain = when(self.digits > 0, self._fixed(self.places), "0")
        return when(self.is_scientific, scientific, plain)

    def _fixed(self, places: Expr) -> Expr:
        return call("FIXED", self.digits / 10**places, call("MAX", 0, places - self.zeros), True)


def numeral(value: Quantity, most_digits: Expr | int, most_places: Sequence[Expr]) -> Numeral:
    power = helper(decade(value))
    places = helper(
        when(value.equals(0), 0, call("MIN", places_of(power, most_digits), *most_places))
    )
    digits = helper(call("ROUND", call("ABS", value) * 10**places + _HALVES_UP, 0))
    # A trailing zero takes one factor of 2 and one of 5.
    factors = (
        call("LOG", call("GCD", call("MAX", 1, digits), prime**DIGITS), prime) for prime in (2, 5)
    )
    return Numeral(power, places, digits, helper(call("ROUND", call("MIN", *factors), 0)))


def places_of(power: Expr, digits: Expr | int) -> Expr:
    """For this many digits. But 1021170 reads better than 1.02117E6, so it keeps them all."""
    places = digits - 1 - power
    return when(power < _LONGEST_WHOLE, call("MAX", 0, places), places)


def decade(value: Expr) -> Expr:
    """The power of ten of the first digit."""
    return call("INT", call("LOG10", call("MAX", call("ABS", value), _NEGLIGIBLE)) + _POWERS_UP)


def helper(definition: Operand, meaning: str = "", name: str = "") -> Quantity:
    """A cell that is blank while its number does not exist."""
    return Quantity(meaning, call("IFERROR", definition, ""), name=name)
