"""Results, each with the working that gives it and the conditions under which it exists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlregress.report.algebra.errors import is_bracket
from xlregress.report.algebra.expression import Expr, Operand, Quantity, call, expr, terms_of, when
from xlregress.report.algebra.numerals import decade, helper, places_of
from xlregress.report.algebra.quoting import CALCULATOR_DIGITS, Digits, Quotes
from xlregress.report.working.coordinates import flag
from xlregress.stats.decimals import DIGITS

SHOWN_DIGITS = 6
UNDEFINED = "undefined"
_BUILT_IN_ERROR = 1e-9  # as a share of what a function such as TINV gives


class Need(NamedTuple):
    condition: Expr
    otherwise: Operand = UNDEFINED  # what the result is without it


@dataclass
class Step:
    working: Expr
    exists: Expr
    symbols: str = ""  # if the working is not arithmetic: what it stands for
    in_full: bool = False  # its numbers are sums, which are quoted whole
    places: Expr | None = None  # that its result is shown to, if not six digits


class Section(NamedTuple):
    title: str
    purpose: str
    results: Sequence[Quantity]


class Steps:
    """While the data fail a check, every result is blank."""

    def __init__(self, ok: Quantity, quotes: Quotes) -> None:
        self.ok, self.quotes = ok, quotes
        self._steps: dict[Quantity, Step] = {}
        self._zeros: dict[Quantity, Quantity] = {}

    def __getitem__(self, result: Quantity) -> Step:
        return self._steps[result]

    def __contains__(self, result: Quantity) -> bool:
        return result in self._steps

    def add(
        self,
        symbol: str,
        name: str,
        working: Expr,
        *needs: Need,
        zero_if: Expr | None = None,
        symbols: str = "",
        error: Expr | None = None,
        in_full: bool = False,
    ) -> Quantity:
        """`zero_if` is for a result that would otherwise be rounding error and nothing else."""
        value = when(zero_if, 0, working) if zero_if else working
        for condition, otherwise in reversed(needs):
            value = when(condition, value, otherwise)
        result = Quantity(symbol, when(self.ok, value), name=name)
        if error or symbols:
            self.quotes.bounds.state(result, error or _BUILT_IN_ERROR * call("ABS", result))
        else:
            self.quotes.bounds.worked_by(
                result, working, *(n.condition for n in needs if n.otherwise == 0)
            )
        exists = call("AND", self.ok, *(need.condition for need in needs)) if needs else self.ok
        self._steps[result] = Step(working, exists, symbols, in_full)
        return result

    def count(self, symbol: str, name: str, working: Expr) -> Quantity:
        """A whole number, which has no rounding error."""
        result = Quantity(symbol, when(self.ok, working), name=name)
        self._steps[result] = Step(working, self.ok, places=expr(0))
        return result

    def flag(self, meaning: str, name: str, condition: Expr) -> Quantity:
        return flag(meaning, when(self.ok, condition, False), name)

    def error(self, number: Expr) -> Quantity:
        return self.quotes.bounds[number].error

    def is_zero(self, result: Quantity) -> Quantity:
        """To within its rounding error."""
        if result not in self._zeros:
            meaning, name = f"Whether {result.symbol} is 0", f"{result.name}_is_zero"
            self._zeros[result] = self.flag(
                meaning, name, call("ABS", result) <= self.error(result)
            )
        return self._zeros[result]

    def places_for(self, result: Quantity, digits: int) -> Expr:
        return places_of(decade(self.quotes.bounds[result].value), digits)

    def places(self, result: Quantity) -> Expr:
        step = self[result]
        step.places = step.places or self.places_for(result, SHOWN_DIGITS)
        return step.places

    def show_more(self, result: Quantity, places: Expr) -> None:
        self[result].places = call("MAX", self.places(result), places)

    def show_short_of_one(self, share: Quantity) -> None:
        """A correlation of 0.9999999 must not look perfect."""
        gap = 1 - call("ABS", share)
        self.show_more(share, when(gap > self.error(share), 1 - decade(gap), 0))

    def operand_digits(self, result: Quantity) -> Digits:
        """Enough that a calculator gets the result as shown, even if the operands cancel."""
        step = self[result]
        if step.in_full:
            return CALCULATOR_DIGITS
        size: Expr = self.quotes.bounds[result].value
        if any(map(is_bracket, terms_of(step.working))):
            size = self.quotes.bounds.reach(step.working)
        needed = decade(size) + self.places(result) + 2
        digits = call("MAX", SHOWN_DIGITS + 1, call("MIN", DIGITS, needed))
        digits = when(self.quotes.bounds[result].value.equals(0), CALCULATOR_DIGITS, digits)
        return helper(digits, f"Digits to work {result.symbol} with")
