"""Numbers quoted in live text, each to no more digits than the spreadsheet has right.

So 0.1 + 0.2 − 0.3 is quoted as 0, and the digits stay honest whatever is typed into the data.
"""

from collections.abc import Callable
from dataclasses import dataclass

from xlregress.report.algebra import printing
from xlregress.report.algebra.errors import Bounds, is_bracket, is_quoted, trusted_places
from xlregress.report.algebra.expression import Expr, Quantity, call, join, terms_of, when
from xlregress.report.algebra.numerals import Numeral, helper, numeral
from xlregress.stats.decimals import DIGITS

CALCULATOR_DIGITS = 12
Digits = Expr | int


@dataclass(frozen=True)
class Figure:
    """The cells that turn one number into text."""

    label: str
    numeral: Numeral
    text: Quantity
    operand: Quantity  # the same, bracketed where a sign or an exponent would be misread


class Quotes:
    """The figures that a workbook's text uses, each made once."""

    def __init__(self) -> None:
        self.bounds = Bounds()
        self.figures: dict[tuple[Expr, Digits, Expr | None], Figure] = {}

    def figure(self, number: Expr, digits: Digits = CALCULATOR_DIGITS) -> Figure:
        """An exact number keeps all its digits."""
        return self._figure(number, DIGITS if self.bounds[number].is_exact else digits, None)

    def rounded(self, number: Expr, places: Expr) -> Figure:
        return self._figure(number, DIGITS, places)

    def substituted(self, working: Expr, digits: Digits, *, two_lines: bool = False) -> Expr:
        """The working with each quantity's number put in."""
        leaf = self._leaf(lambda part: isinstance(part, Quantity), digits)
        return printing.with_numbers(working, leaf, two_lines=two_lines)

    def simplified(self, working: Expr) -> Expr | None:
        """The same with each bracket worked out, if it has any."""
        if not any(map(is_bracket, terms_of(working))) or is_bracket(working):
            return None
        return printing.with_numbers(working, self._leaf(is_quoted, CALCULATOR_DIGITS))

    def _leaf(self, is_wanted: Callable[[Expr], bool], digits: Digits) -> printing.Leaf:
        def printed(part: Expr, opens: bool) -> Expr | None:
            if not is_wanted(part):
                return None
            return self.figure(part, digits).text if opens else self.figure(part, digits).operand

        return printed

    def _figure(self, number: Expr, digits: Digits, places: Expr | None) -> Figure:
        if (key := (number, digits, places)) not in self.figures:
            bound = self.bounds[number]
            limits = [trusted_places(bound.error), *filter(None, [places])]
            shown = numeral(bound.value, digits, limits)
            is_negative = call("AND", bound.value < 0, shown.digits > 0)
            text = helper(join(when(is_negative, "−"), shown.size))
            is_awkward = call("OR", is_negative, shown.is_scientific)
            operand = helper(when(is_awkward, join("(", text, ")"), text))
            self.figures[key] = Figure(bound.label, shown, text, operand)
        return self.figures[key]
