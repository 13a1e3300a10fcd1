"""An expression's value, worked out in floats as a spreadsheet would."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from xlregress.report.algebra.expression import (
    Alongside,
    Call,
    Column,
    Constant,
    Cut,
    Expr,
    Matrix,
    Operation,
    RowNumber,
    RowSum,
    Span,
    StrayRows,
    Variable,
)
from xlregress.report.algebra.functions import FUNCTIONS, OPERATORS, as_matrix


class FormulaError(Exception):
    """A spreadsheet would show an error value here."""


class Values:
    """Evaluates expressions, each variable once. `inputs` overrides any of the variables."""

    def __init__(self, inputs: Mapping[Variable, Any] | None = None) -> None:
        self._known: dict[Expr, Any] = {**(inputs or {})}  # type: ignore[dict-item]

    def __getitem__(self, expression: Expr) -> Any:
        with np.errstate(all="raise", under="ignore"):
            return self._evaluate(expression)

    def _evaluate(self, expression: Expr) -> Any:
        match expression:
            case Constant(value):
                return float(value) if type(value) is int else value
            case Variable() | Span():
                if expression not in self._known:
                    self._known[expression] = self._cells(expression)
                return self._known[expression]
            case Operation(symbol, left, right):
                return self._apply(OPERATORS[symbol], left, right)
            case Call():
                return self._call(expression)
        return self._by_place(expression)

    def _by_place(self, expression: Expr) -> Any:
        match expression:
            case Cut(matrix, row, column):
                rows, columns = (slice(None) if at is None else at for at in (row, column))
                return self._apply(lambda values: values[rows, columns], matrix)
            case RowSum(terms):
                return self._apply(lambda values: values.sum(axis=1), terms)
            case Alongside(source):
                return self._evaluate(source)
            case RowNumber(count):
                return np.arange(1.0, count + 1)
            case StrayRows():
                return 0.0
        raise TypeError(expression)

    def _cells(self, cells: Variable | Span) -> Any:
        if isinstance(cells, Span):
            rows = [[self._evaluate(cell) for cell in row] for row in cells.rows]
            return np.array(rows[0]).T if isinstance(cells.rows[0][0], Column) else np.array(rows)
        value = self._evaluate(cells.definition) if cells.definition else cells.given
        if isinstance(cells, Column) and cells.length and isinstance(value, float | str):
            return np.full(cells.length, value)
        return as_matrix(value) if isinstance(cells, Matrix) else value

    def _call(self, expression: Call) -> Any:
        match expression:
            case Call("IF", (condition, then, otherwise)):
                return self._evaluate(then if self._evaluate(condition) else otherwise)
            case Call("IFERROR", (attempt, otherwise)):
                try:
                    return self._evaluate(attempt)
                except FormulaError:
                    return self._evaluate(otherwise)
        return self._apply(FUNCTIONS[expression.function], *expression.arguments)

    def _apply(self, function: Callable[..., Any], *arguments: Expr) -> Any:
        values = list(map(self._evaluate, arguments))
        try:
            result = function(*values)
        except (ArithmeticError, TypeError, ValueError) as error:
            raise FormulaError(str(error)) from error
        if isinstance(result, np.generic | np.ndarray) and not result.ndim:
            result = result.item()
        if type(result) is float and not math.isfinite(result):
            raise FormulaError(f"{result} does not fit in a cell")
        return result
