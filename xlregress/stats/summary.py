"""A fit as text for a terminal."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from xlregress.stats import figures, glossary
from xlregress.stats.curves import Curve

if TYPE_CHECKING:
    from xlregress.stats.result import Fit

_DIGITS = 6
_WIDTH = 96
_SMALLEST_P = 1e-300
_UNDEFINED = "undefined"
_GLUE = "\N{NO-BREAK SPACE}"


def equation(fit: "Fit", fitted: str = "y′", *, slope_first: bool = False) -> str:
    """Such as y′ = 102.493 − 3.622x. Several predictors go by their names."""
    names = fit.terms[fit.intercept :]
    if fit.is_line or fit.degree > 1:
        symbols = ["x" + name.removeprefix(names[0]) for name in names]
    else:
        symbols = [f"·[{name}]" if ": " in name else f"·{name}" for name in names]
    parts = []
    for i, symbol in enumerate(([""] if fit.intercept else []) + symbols):
        if not math.isnan(value := fit.coefficients[i]):
            size = figures.to_places(abs(value), places_for(fit, i))
            size = f"({size})" if symbol and "E" in size else size
            parts.append(f"{'−' if value < 0 else '+'} {size}{symbol}")
    parts = parts[::-1] if slope_first and fit.is_line else parts
    first = parts[0].removeprefix("+ ").replace("− ", "−", 1)
    return " ".join([f"{fitted} =", first, *parts[1:]])


def table(fit: "Fit") -> str:
    names = fit.terms[fit.intercept :]
    title = f"y = {fit.response}, x = {names[0] if fit.degree > 1 else ', '.join(names)}"
    paragraphs = [
        f"{_wrap(title)}\n{_wrap(equation(fit))}",
        _align([glossary.term_headings(0.05, robust=fit.is_robust), *_term_rows(fit)]),
        _align(list(_model_rows(fit))),
    ]
    if fit.sums and not any(map(math.isnan, fit.sums)):
        sums = zip(("Σx", "Σy", "Σxy", "Σx²", "Σy²"), fit.sums, strict=True)
        paragraphs.append("   ".join(f"{name} = {figures.to_digits(v, 15)}" for name, v in sums))
    if fit.curve:
        paragraphs.insert(0, _curve(fit.curve))
    return "\n\n".join([*paragraphs, *map(_wrap, _remarks(fit))])


def _curve(curve: Curve) -> str:
    rows = [[glossary.OWN_R_SQUARED, _share(curve.r_squared)]]
    rows.append([glossary.RESIDUAL_SD, _number(curve.residual_sd)])
    title = f"{curve.shape.capitalize()} curve: {curve.equation()}"
    return f"{title}\n{_align(rows)}\n\nIt is fitted as this straight line."


def places_for(fit: "Fit", term: int) -> int:
    column = term + 1 - fit.intercept
    sums, units = fit.products.sums, fit.products.units
    size = (units[column] / units[0]).times_root(sums[column][column], sums[0][0])
    return figures.coefficient_places(fit.coefficients[term], size, fit.y_spread)


def _term_rows(fit: "Fit") -> Iterator[list[str]]:
    for i, limits in enumerate(fit.confidence_limits()):
        if math.isnan(value := fit.coefficients[i]):
            yield [fit.terms[i], glossary.NOT_ESTIMABLE, *[""] * 5]
            continue
        places = max(places_for(fit, i), _DIGITS - 1 - figures.decade(value))
        yield [
            fit.terms[i],
            figures.to_places(value, places),
            _number(fit.std_errors[i]),
            _number(fit.t_values[i]),
            _p_value(fit.p_values[i]),
            *(_limit(limit, fit.std_errors[i], places) for limit in limits),
        ]


def _model_rows(fit: "Fit") -> Iterator[list[str]]:
    yield [glossary.N, str(fit.n)]
    if fit.omitted:
        yield [glossary.LEFT_OUT, str(len(fit.omitted))]
    if fit.is_line and fit.intercept:
        yield ["r", _share(fit.r)]
    yield [glossary.r_squared(fit.intercept), _share(fit.r_squared)]
    yield [glossary.adjusted_r_squared(fit.intercept), _share(fit.adjusted_r_squared)]
    yield [glossary.RESIDUAL_SD, _number(fit.residual_sd)]
    yield [f"{glossary.F}({fit.df_regression}, {fit.df_error})", _number(fit.f)]
    yield [glossary.P, _p_value(fit.f_p_value)]


def _remarks(fit: "Fit") -> Iterator[str]:
    if fit.is_weighted:
        yield "The fit, R² and the sums of squares are weighted. The weights are 1 / variance."
    if fit.is_robust:
        yield "The standard errors, t, F, p and limits are robust (HC3)."
    if fit.y_spread == 0:
        yield f"{fit.response} has the same value in every row, so there is nothing to explain."
    elif fit.is_perfect:
        yield f"This is a {glossary.PERFECT_FIT}: with no scatter, t, F and p do not exist."
    if fit.df_error == 0:
        yield "There are only as many rows as coefficients, so none is left to measure the scatter."
    for term, value in zip(fit.terms, fit.coefficients, strict=True):
        if math.isnan(value):
            yield (
                f"{term} is {glossary.NOT_ESTIMABLE}: it can be worked out from the terms above "
                "it (it is collinear), so the rest were fitted without it."
            )


def _number(value: float) -> str:
    return _UNDEFINED if math.isnan(value) else figures.to_digits(value, _DIGITS)


def _limit(value: float, std_error: float, coefficient_places: int) -> str:
    if not math.isfinite(value):
        return _UNDEFINED
    if not std_error:
        return figures.to_places(value, coefficient_places)
    # However narrow the interval, its two ends must read differently.
    places = max(_DIGITS - 1 - figures.decade(value), 1 - figures.decade(std_error))
    return figures.to_places(value, places)


def _share(value: float) -> str:
    if math.isnan(value):
        return _UNDEFINED
    least = _DIGITS - 1 - figures.decade(value)
    return figures.to_places(value, figures.correlation_places(value, least))


def _p_value(p: float) -> str:
    if math.isnan(p):
        return _UNDEFINED
    return f"< {figures.plain(_SMALLEST_P)}" if p < _SMALLEST_P else figures.to_digits(p, 4)


def _wrap(text: str) -> str:
    """A sign stays with its term, and a category with its column."""
    glued = re.sub(r"(?<=[+−]) |(?<=:) (?=[^\[\]]*\])", _GLUE, text)
    wrapped = textwrap.fill(glued, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace(_GLUE, " ")


def _align(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, and the rest to the right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows)
    return "\n".join(line.rstrip() for line in lines)
