"""The rules for data as cases of y and x, and how to put any function to them."""

import datetime as dt
import math
from decimal import Decimal

from tests.samples import X, Y, Z, changed, column
from xlregress import CellError
from xlregress.data.cells import Kind, kind
from xlregress.functions import REGISTRY

FUNCTIONS = {name: f for name, f in REGISTRY.items() if f.arguments[0].has_rows}
BLANKS = [None] * 3000
DATES = [dt.date(2024, 1, day) for day in X]

SAME_AS = {
    "headings": (column(["y", *Y]), column(["x", *X]), Y, X),
    "variables in rows": ([["y", *Y]], [["x", *X]], Y, X),
    "a row and a column": ([Y], column(X), Y, X),
    "whole columns": (column([None, "y", *Y, *BLANKS]), column([None, "x", *X, *BLANKS]), Y, X),
    "numbers as text": (column([" 2 ", "4.0", "5e0", "$4", "+5"]), column(X), Y, X),
    "currency cells": (column(map(Decimal, Y)), column(X), Y, X),
    "booleans": (column(Y), column([True, False, "TRUE", 0, 1]), Y, [1, 0, 1, 0, 1]),
    "dates": (column(Y), column(DATES), Y, [45291 + x for x in X]),
    "accounting dashes": (["$2", "$ -", "-", "(4)", "$5"], X, [2, 0, 0, -4, 5], X),
    **{
        f"the gap {gap!r}": (changed(Y, 0, gap), X, changed(Y, 0, None), X)
        for gap in ("", " ", "NA", "n/a", "NaN", "-", math.nan, "#N/A", CellError.NA)
    },
}

ERRORS = {
    "a typo": (changed(Y, 2, "12O"), X, CellError.VALUE, 'Row 3 of y holds "12O"'),
    "a heading on y alone": (changed(Y, 0, "y"), X, CellError.VALUE, 'Row 1 of y holds "y"'),
    "words": (Y, changed(X, 4, "about 80"), CellError.VALUE, "Row 5 of x"),
    "infinity": (Y, changed(X, 1, math.inf), CellError.NUM, "Row 2 of x"),
    "infinity as text": (Y, changed(X, 1, "-inf"), CellError.NUM, "Row 2 of x"),
    "an error cell": (Y, changed(X, 1, CellError.REF), CellError.REF, "Row 2 of x"),
    "an error beside a gap": ([None, *Y], ["#NUM!", *X], CellError.NUM, "Row 1 of x"),
    "unequal lengths": (Y, X[:4], CellError.NA, "y has 5 cells and x has 4"),
    "unequal but for a blank": ([*Y, None], X, CellError.NA, "same length"),
    "totals": ([*Y, 20], [*X, 15], CellError.VALUE, "Row 6 of the data looks like a totals row"),
    "constant x": (Y, [1] * 5, CellError.DIV0, "same value"),
    "one row": ([1], [1], CellError.DIV0, "at least"),
    "only blanks": (BLANKS, BLANKS, CellError.DIV0, "No row"),
}


# One range cannot have columns of two lengths or directions; a count can be of anything; odds
# are not of money.
EXEMPT = {
    "REG_COMPARE": {"a row and a column"},
    "CORR_MATRIX": {
        "one row",
        "a row and a column",
        "unequal lengths",
        "unequal but for a blank",
        "constant x",
    },
    "COVAR_XY": {"constant x"},
    "CROSSTAB": {"constant x", "one row"},
    "LOGITREG": {"one row", "accounting dashes"},
}
_SETTINGS = {"new_x": 45000.0, "name": "slope", "contrast": "x", "degree": 1.0}
_OUTCOMES = [0, 1, 1, 0, 1]


def applies(name, case):
    return case not in EXEMPT.get(name, ())


def arguments(name, y, x):
    """Ranges as rows, and any settings that the function cannot do without."""
    y, x = (cells if isinstance(cells[0], list) else column(cells) for cells in (y, x))
    if name == "CORR_MATRIX":
        return [_joined(y, x)]
    wanted = [a.name for a in REGISTRY[name].arguments[2:] if not a.optional]
    extra = {"controls": _like(x, Z), "x_large": _joined(x, _like(x, Z))} | _SETTINGS
    return [_like(y, _OUTCOMES, "y") if name == "LOGITREG" else y, x, *map(extra.get, wanted)]


def _joined(left, right):
    if len(left[0]) > 1:
        return left + right
    return [a + b for a, b in zip(left, right, strict=True)]


def _like(rows, numbers, heading="z"):
    """Other numbers, and their total, with the same gaps, words and layout."""
    cells = [cell for row in rows for cell in row]
    start = next((i + 1 for i, cell in enumerate(cells[:2]) if cell in ("x", "y")), 0)
    start *= kind(cells[-1]) is not Kind.NUMBER or len(cells) > len(numbers)
    others = dict(enumerate([*numbers, sum(numbers)], start=start)) | {start - 1: heading}
    is_kept = [kind(cell) is not Kind.NUMBER and i != start - 1 for i, cell in enumerate(cells)]
    new = [cell if is_kept[i] else others[i] for i, cell in enumerate(cells)]
    return [new] if len(rows[0]) > 1 else column(new)


def essence(name, result):
    """Less what tells where the data lie, or how they were written."""
    if name == "REG_CHECK":
        return [text for _, text in result if text.startswith("y is")]
    if name not in ("REG_RESIDUALS", "LSQ_TABLE", "CROSSTAB", "CORR_MATRIX"):
        return result
    skipped = int(name == "LSQ_TABLE")
    return sorted(cell for row in result for cell in row[skipped:] if type(cell) is float)
