"""An expression as a spreadsheet formula."""

from typing import Protocol

from xlregress.report.algebra.expression import (
    Alongside,
    Call,
    Column,
    Constant,
    Cut,
    Expr,
    Operation,
    RowNumber,
    RowSum,
    Span,
    StrayRows,
    Variable,
    needs_brackets,
)


class References(Protocol):
    """How the cell that holds a formula refers to others."""

    def to(self, cells: Variable | Span | Cut) -> str: ...

    def around(self, column: Column) -> str:
        """The column's range, with one more cell at each end."""

    def alongside(self, column: Column) -> str:
        """The column's cell that matches this row of this table."""

    def heading(self) -> str:
        """A cell just above the first row of this table."""


def formula(expression: Expr, references: References) -> str:
    """Without the leading equals sign, as the file stores it."""
    match expression:
        case Variable() | Span() | Cut():
            return references.to(expression)
        case Constant(value):
            return _literal(value)
        case Call(function, arguments):
            return f"{function}({','.join(formula(a, references) for a in arguments)})"
        case RowSum(terms):
            return f"SUMPRODUCT({formula(terms, references)})"
        case Alongside(column):
            return references.alongside(column)
        case RowNumber():
            return f"(ROW()-ROW({references.heading()}))"
        case StrayRows(column):
            return f"(ROWS({references.around(column)})-2-ROWS({references.to(column)}))"
        case Operation():
            return _operation(expression, references)
    raise TypeError(expression)


def _operation(whole: Operation, references: References) -> str:
    first, second = formula(whole.left, references), formula(whole.right, references)
    # Excel reads -3^2 as 9, and other programs as −9.
    if needs_brackets(whole.left, whole, on_right=False) or whole.operator + first[0] == "^-":
        first = f"({first})"
    if needs_brackets(whole.right, whole, on_right=True):
        second = f"({second})"
    return f"{first}{whole.operator}{second}"


def _literal(value: float | str | bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return repr(value).upper().removesuffix(".0")
