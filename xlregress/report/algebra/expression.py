"""Expressions over named quantities, built with Python's own operators."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import add
from string import Formatter
from typing import Any


class Expr:
    """Compared by identity: two quantities that look alike are still two cells."""

    def __add__(self, other: "Operand") -> "Expr":
        return operation("+", self, other)

    def __radd__(self, other: float) -> "Expr":
        return operation("+", other, self)

    def __sub__(self, other: "Operand") -> "Expr":
        return operation("-", self, other)

    def __rsub__(self, other: float) -> "Expr":
        return operation("-", other, self)

    def __mul__(self, other: "Operand") -> "Expr":
        return operation("*", self, other)

    def __rmul__(self, other: float) -> "Expr":
        return operation("*", other, self)

    def __truediv__(self, other: "Operand") -> "Expr":
        return operation("/", self, other)

    def __rtruediv__(self, other: float) -> "Expr":
        return operation("/", other, self)

    def __pow__(self, other: "Operand") -> "Expr":
        return operation("^", self, other)

    def __rpow__(self, other: float) -> "Expr":
        return operation("^", other, self)

    def __lt__(self, other: "Operand") -> "Expr":
        return operation("<", self, other)

    def __le__(self, other: "Operand") -> "Expr":
        return operation("<=", self, other)

    def __gt__(self, other: "Operand") -> "Expr":
        return operation(">", self, other)

    def __ge__(self, other: "Operand") -> "Expr":
        return operation(">=", self, other)

    def equals(self, other: "Operand") -> "Expr":
        return operation("=", self, other)

    def differs_from(self, other: "Operand") -> "Expr":
        return operation("<>", self, other)


Operand = Expr | float | str | bool


@dataclass(frozen=True, eq=False)
class Constant(Expr):
    value: float | str | bool


@dataclass(frozen=True, eq=False)
class Operation(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Call(Expr):
    """A spreadsheet function. `functions` lists those that can be used."""

    function: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Variable(Expr):
    """Something with a place in the workbook: typed in (`given`), or worked out (`definition`)."""

    symbol: str = ""
    definition: Expr | None = None
    given: Any = None
    name: str = ""  # what formulas call it; with none, they use its address


@dataclass(frozen=True, eq=False)
class Quantity(Variable):
    """One cell."""


@dataclass(frozen=True, eq=False)
class Column(Variable):
    """A cell in each row of a table. To its own table it is that row's cell, elsewhere a range."""

    length: int = 0  # needed only if its definition can give one value for every row


@dataclass(frozen=True, eq=False)
class Matrix(Variable):
    """A rectangle of cells that one array formula fills."""

    shape: tuple[int, int] = (1, 1)


@dataclass(frozen=True, eq=False)
class Cut(Expr):
    """An entry of a matrix; or, with None for the other index, a whole row or column."""

    matrix: Matrix
    row: int | None
    column: int | None


@dataclass(frozen=True, eq=False)
class Span(Expr):
    """Neighbours as one range: rows of quantities, or one row of a table's columns."""

    rows: Sequence[Sequence[Variable]]


@dataclass(frozen=True, eq=False)
class RowSum(Expr):
    """In a table, the total across each row of an expression in a span of its columns."""

    terms: Expr


@dataclass(frozen=True, eq=False)
class Alongside(Expr):
    """In a table, the cell in the matching row of another table's column."""

    column: Column


@dataclass(frozen=True, eq=False)
class RowNumber(Expr):
    """In a table, 1, 2, 3 and so on."""

    count: int


@dataclass(frozen=True, eq=False)
class StrayRows(Expr):
    """How many rows the user has inserted at a table's very top or bottom, outside its ranges."""

    column: Column


# How tightly each operator binds, in formulas and in text.
PRECEDENCE = {"^": 5, "*": 4, "/": 4, "+": 3, "-": 3, "&": 2} | dict.fromkeys(
    ("=", "<>", "<", "<=", ">", ">="), 1
)


def needs_brackets(part: Expr, whole: Operation, *, on_right: bool) -> bool:
    """On the right, equal precedence is bracketed too: float arithmetic is not associative."""
    if not isinstance(part, Operation):
        return False
    gap = PRECEDENCE[part.operator] - PRECEDENCE[whole.operator]
    return gap < 0 or (gap == 0 and whole.operator != "&" and (on_right or whole.operator == "^"))


def parts_of(expression: Expr) -> Sequence[Expr]:
    """What its own formula is made of."""
    match expression:
        case Operation(_, left, right):
            return left, right
        case Call(_, arguments):
            return arguments
        case Span(rows):
            return [cell for row in rows for cell in row]
        case Alongside(inner) | Cut(inner) | RowSum(inner) | StrayRows(inner):
            return (inner,)
    return ()


def terms_of(expression: Expr) -> Iterator[Expr]:
    """Itself and its parts, and theirs, as far as the variables."""
    yield expression
    for part in parts_of(expression):
        yield from terms_of(part)


def variables_behind(expressions: Iterable[Expr]) -> list[Variable]:
    """Every variable that these depend on, however indirectly."""
    seen, waiting = dict[Expr, None](), list(expressions)
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen[each] = None
            definition = each.definition if isinstance(each, Variable) else None
            waiting += [definition] if definition else parts_of(each)
    return [each for each in seen if isinstance(each, Variable)]


def rewritten(expression: Expr, rule: Callable[[Expr], Expr | None]) -> Expr:
    """With each part replaced for which the rule has a replacement, as far as the variables."""
    if (replacement := rule(expression)) is not None:
        return replacement
    match expression:
        case Operation(operator, left, right):
            return Operation(operator, rewritten(left, rule), rewritten(right, rule))
        case Call(function, arguments):
            return Call(function, tuple(rewritten(argument, rule) for argument in arguments))
    return expression


def total(terms: Iterable[Expr]) -> Expr:
    return reduce(add, terms)


def expr(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else Constant(value)


def operation(operator: str, left: Operand, right: Operand) -> Expr:
    return Operation(operator, expr(left), expr(right))


def call(function: str, *arguments: Operand) -> Expr:
    return Call(function, tuple(map(expr, arguments)))


def when(condition: Expr, then: Operand, otherwise: Operand = "") -> Expr:
    return call("IF", condition, then, otherwise)


def join(*pieces: Operand) -> Expr:
    """Text made of pieces, with neighbouring literals run together."""
    return reduce(lambda left, right: operation("&", left, right), map(expr, _merged(pieces)))


def phrase(template: str, **parts: Operand) -> Expr:
    """Live text, from a template with {fields}."""
    pieces = (
        (text, parts[field] if field else "") for text, field, _, _ in Formatter().parse(template)
    )
    return join(*chain.from_iterable(pieces))


def _merged(pieces: tuple[Operand, ...]) -> Iterator[Operand]:
    literal = ""
    for piece in pieces:
        if isinstance(piece, str):
            literal += piece
            continue
        yield from (literal, piece) if literal else (piece,)
        literal = ""
    if literal:
        yield literal
