"""Hypotheses about the coefficients, as a user types them: B - C, or a row of multiples."""

import ast
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from xlregress.data.blocks import as_block
from xlregress.data.cells import Kind, as_text, is_blank, kind, listed, quoted
from xlregress.errors import DataError
from xlregress.functions.arguments import decimal
from xlregress.functions.fitting import Fitted
from xlregress.functions.term_names import BASELINE, TermNames, about_terms
from xlregress.stats import MAX_TERMS
from xlregress.stats.hypotheses import Contrast
from xlregress.stats.units import ONE

_Sum = dict[int, Fraction]  # each term's multiple
_CONSTANT = -2
_LONGEST = 1000
_SIGNS = str.maketrans("−–×·", "--**")


def read_contrasts(value: Any, fitted: Fitted) -> list[tuple[str, Contrast]]:
    """Each with the words for it."""
    given = zip(*map(listed, as_block(value, "contrast").columns), strict=True)
    rows = [row for row in given if not all(map(is_blank, row))]
    if not 0 < len(rows) <= 2 * MAX_TERMS:
        raise DataError(f"contrast must have from 1 to {2 * MAX_TERMS} rows, not {len(rows):,}.")
    cells = [cell for row in rows for cell in row if not is_blank(cell)]
    if any(kind(cell) is Kind.WORDS for cell in cells):
        contrasts = [_from_text(as_text(cell), fitted) for cell in cells]
    else:
        contrasts = [_from_row(row, fitted) for row in (rows if len(rows[0]) > 1 else [cells])]
    if not all(contrast.multiples for contrast in contrasts):
        raise about_terms(fitted, "A contrast says nothing of any coefficient.")
    return [(_in_words(contrast, fitted.fit.terms), contrast) for contrast in contrasts]


def _in_words(contrast: Contrast, terms: Sequence[str]) -> str:
    """In the terms' full names, since B = 70 is about B less the baseline, and not B's mean."""
    parts = (
        f"{'−' if m < 0 else '+'} {f'{_shown(abs(m))} × ' if abs(m) != 1 else ''}{terms[i]}"
        for i, m in contrast.multiples.items()
    )
    return f"{' '.join(parts).removeprefix('+ ')} = {_shown(contrast.value)}"


def _shown(number: Fraction) -> str:
    return f"{ONE.times(*number.as_integer_ratio()):.9g}".replace("-", "−")


def _from_row(cells: Any, fitted: Fitted) -> Contrast:
    terms = fitted.fit.terms
    # With categories, a short row is more likely one for each group than one for each slope.
    may_skip = fitted.fit.intercept and not fitted.data.levels
    if not 0 <= (start := len(terms) - len(cells)) <= may_skip:
        raise about_terms(fitted, f"A contrast needs {len(terms)} numbers, one for each term.")
    numbers = (Fraction(0) if is_blank(cell) else decimal(cell, "contrast") for cell in cells)
    return Contrast({i: number for i, number in enumerate(numbers, start=start) if number})


def _from_text(text: str, fitted: Fitted) -> Contrast:
    names, places = TermNames(fitted), dict[str, int | None]()

    def variable(match: re.Match[str]) -> str:
        places[f"_{len(places)}"] = names.place(match[0])
        return f" _{len(places) - 1} "

    coded = re.sub(rf"(?i)(?<![^\W\d])(?:{names.pattern})(?![\w.])", variable, text[:_LONGEST])
    coded = re.sub(r"(?<![\w.])([\d.]+)\s*(?=[_(])", r"\1*", coded).translate(_SIGNS)  # 2 Hours
    _check_numbers(coded, fitted)
    left, _, right = coded.partition("=")
    try:
        tree = ast.parse(f"({left}) - ({right or 0})" if len(text) <= _LONGEST else "", mode="eval")
        multiples = _sum(tree.body, places)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        problem = f'{quoted(text)} is not a clear sum of terms, such as "A - B" or "2*A = 1".'
        raise about_terms(fitted, problem) from None
    value = -multiples.pop(_CONSTANT, Fraction(0))
    return Contrast({term: m for term, m in multiples.items() if m}, value)


def _check_numbers(coded: str, fitted: Fitted) -> None:
    """In Control − 20, the 20 may be a dose."""
    bare = re.findall(r"(?<![\w.*/])[\d.]+(?![\w.*/])", coded.replace(" ", "").removesuffix("=0"))
    for j, levels in fitted.data.levels.items():
        for level in (level for level in levels if level in bare):
            raise DataError(
                f"{level} could be a number or a category. For the category, write "
                f'"{fitted.data.names[j]}: {level}"; for the number, "1*{level}".'
            )


def _sum(node: ast.expr, places: Mapping[str, int | None]) -> _Sum:
    match node:
        case ast.Constant(int() | float() as number):
            return {_CONSTANT: Fraction(repr(number))}
        case ast.Name(name) if (place := places.get(name)) is not None:
            return {} if place == BASELINE else {place: Fraction(1)}
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
            return _times(_sum(inner, places), Fraction(-1 if isinstance(sign, ast.USub) else 1))
        case ast.BinOp(left, operator, right):
            return _combined(_sum(left, places), operator, _sum(right, places))
    raise ValueError(node)


def _combined(left: _Sum, operator: ast.operator, right: _Sum) -> _Sum:
    if isinstance(operator, ast.Add | ast.Sub):
        sign = -1 if isinstance(operator, ast.Sub) else 1
        return left | {term: left.get(term, 0) + sign * m for term, m in right.items()}
    if isinstance(operator, ast.Mult) and set(left) == {_CONSTANT}:
        left, right = right, left
    if set(right) == {_CONSTANT} and isinstance(operator, ast.Mult | ast.Div):
        return _times(left, right[_CONSTANT] ** (-1 if isinstance(operator, ast.Div) else 1))
    raise ValueError(operator)


def _times(terms: _Sum, factor: Fraction) -> _Sum:
    return {term: multiple * factor for term, multiple in terms.items()}
