"""An expression as a textbook prints it: in symbols, or with numbers in their places."""

from collections.abc import Callable

from xlregress.report.algebra.expression import (
    Call,
    Constant,
    Expr,
    Operand,
    Operation,
    Variable,
    call,
    join,
    needs_brackets,
)

# What to print for a part of an expression, or None to spell it out from its own parts. It is told
# whether the part opens a line or a bracket, where a minus sign needs no brackets of its own.
Leaf = Callable[[Expr, bool], Operand | None]

_SIGNS = {"+": " + ", "-": " − ", "/": " / "}


def in_symbols(expression: Expr) -> str:
    """Such as n·Σx² − (Σx)²."""
    pieces = _pieces(expression, lambda e, _: e.symbol if isinstance(e, Variable) else None, "·")
    return "".join(map(str, pieces))


def with_numbers(expression: Expr, leaf: Leaf, *, two_lines: bool = False) -> Expr:
    """Live text, such as 7 × 579 − 57². With `two_lines`, a denominator starts a new line."""
    pieces = _pieces(expression, leaf, " × ")
    if two_lines and _SIGNS["/"] in pieces:
        bar = pieces.index(_SIGNS["/"])
        pieces[bar : bar + 1] = [call("CHAR", 10), "   / "]
    return join(*pieces)


def _pieces(expression: Expr, leaf: Leaf, times: str, opens: bool = True) -> list[Operand]:
    def part(inner: Expr, bracketed: bool, opens: bool = False) -> list[Operand]:
        if not bracketed or isinstance(inner, Constant) or leaf(inner, opens) is not None:
            return _pieces(inner, leaf, times, opens)
        pieces = _pieces(inner, leaf, times)
        return ["[", *pieces, "]"] if "√" in pieces else ["(", *pieces, ")"]

    if (printed := leaf(expression, opens)) is not None:
        return [printed]
    match expression:
        case Constant(value):
            return [f"{value:g}"]
        case Call("SQRT", (argument,)):
            return ["√", *part(argument, True)]
        case Operation("^", base, Constant(2)):
            pieces = part(base, True)
            is_sum = isinstance(pieces[0], str) and pieces[0].startswith("Σ")  # (Σx)² is not Σx²
            return ["(", *pieces, ")²"] if is_sum else [*pieces, "²"]
        case Operation(operator, left, right):
            return [
                *part(left, needs_brackets(left, expression, on_right=False), opens),
                times if operator == "*" else _SIGNS[operator],
                *part(right, needs_brackets(right, expression, on_right=True)),
            ]
    raise TypeError(expression)
