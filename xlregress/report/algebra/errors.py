"""A bound on each number's rounding error, carried through the working by formulas of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from xlregress.report.algebra.expression import (
    Call,
    Column,
    Constant,
    Expr,
    Operation,
    Quantity,
    call,
    expr,
    when,
)
from xlregress.report.algebra.numerals import decade, helper
from xlregress.report.algebra.printing import in_symbols

EPSILON = 1e-15  # several roundings' worth
_NEGLIGIBLE = 1e-300


@dataclass(frozen=True)
class Bound:
    label: str
    value: Quantity  # 0 if it is all rounding error, and blank if there are words in its place
    error: Quantity  # at most
    is_exact: bool  # as a count is, or a number that was typed


def trusted_places(error: Expr) -> Expr:
    return -1 - decade(error)


def is_bracket(part: Expr) -> bool:
    return isinstance(part, Operation) and part.operator in ("+", "-")


def is_quoted(part: Expr) -> bool:
    return isinstance(part, Quantity) or is_bracket(part)


class Bounds:
    """The bounds that a workbook uses, each made once."""

    def __init__(self) -> None:
        self.all: dict[Expr, Bound] = {}
        self._working: dict[Expr, Expr] = {}
        self._conditions: dict[Expr, tuple[Expr, ...]] = {}
        self._stated: dict[Expr, Expr] = {}

    def worked_by(self, result: Quantity, working: Expr, *conditions: Expr) -> None:
        """Name the arithmetic inside a result's definition, which also has guards round it.

        Unless the conditions hold, the result is an exact number.
        """
        self._working[result] = working
        self._conditions[result] = conditions

    def state(self, result: Quantity, error: Expr) -> None:
        """For a result that is not plain arithmetic on other quantities."""
        self._stated[result] = error

    def __getitem__(self, number: Expr) -> Bound:
        if number not in self.all:
            error = self._own_error(number)
            name = number.name if isinstance(number, Quantity) else ""
            cell = helper(0 if error is None else error, name=name and f"{name}_error")
            value = helper(when(call("ABS", number) > cell, number, 0))
            self.all[number] = Bound(in_symbols(number), value, cell, error is None)
        return self.all[number]

    def reach(self, working: Expr) -> Expr:
        """How far a result moves if each inexact number in it is doubled: large if they cancel."""

        def leaf(part: Expr) -> Expr | None:
            if not isinstance(part, Quantity):
                return None
            return expr(0) if self[part].is_exact else call("ABS", self[part].value)

        return self._spread(working, leaf)

    def _own_error(self, number: Expr) -> Expr | None:
        if number in self._stated:
            return self._stated[number]
        if number in self._working or not isinstance(number, Quantity):
            working = self._working.get(number, number)
            own = self._spread(working, self._known_error, whole=working)
            if number not in self._working:
                return own
            own += EPSILON / 4 * call("ABS", number)
            return when(call("AND", *holds), own, 0) if (holds := self._conditions[number]) else own
        match number.definition:
            case Call("SUM", (Column() as column,)):
                return EPSILON * (call("SUMIF", column, ">0") - call("SUMIF", column, "<0"))
        return None

    def _known_error(self, part: Expr) -> Expr | None:
        return self[part].error if is_quoted(part) else None

    def _spread(
        self, working: Expr, leaf: Callable[[Expr], Expr | None], whole: Expr | None = None
    ) -> Expr:
        """The error of a calculation from the errors of its parts, to first order."""

        def error(part: Expr) -> Expr:
            return self._spread(part, leaf)

        def size(part: Expr) -> Expr:
            return call("ABS", part)

        is_whole = working is whole and not isinstance(working, Quantity)
        if not is_whole and (known := leaf(working)):
            return known
        match working:
            case Constant():
                return expr(0)
            case Operation("+" | "-", left, right):
                return error(left) + error(right) + EPSILON / 4 * size(left)
            case Operation("*", left, right):
                return error(left) * size(right) + size(left) * error(right)
            case Operation("/", top, bottom):
                return (error(top) + size(top) / size(bottom) * error(bottom)) / size(bottom)
            case Operation("^", base, Constant(2)):
                return 2 * size(base) * error(base)
            case Call("SQRT", (argument,)):
                inner = error(argument)
                return inner / call("SQRT", call("MAX", size(argument), inner, _NEGLIGIBLE))
        raise TypeError(working)
