"""Choose the plainest working that the spreadsheet's arithmetic gets right."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from xlregress.data import DataSet
from xlregress.errors import CellError, DataError
from xlregress.report.algebra.evaluation import FormulaError, Values
from xlregress.report.algebra.expression import expr
from xlregress.report.options import Course
from xlregress.report.working import checks
from xlregress.report.working.coordinates import Coordinate, coordinate
from xlregress.report.working.derived import Variables
from xlregress.report.working.design import design_of
from xlregress.report.working.fixed_model import FixedModel
from xlregress.report.working.line import MOST_CANCELLATION, FittedLine
from xlregress.report.working.live_model import MOST_ERROR, LiveModel
from xlregress.report.working.model import Model
from xlregress.report.working.symbols import SYMBOLS
from xlregress.stats import Fit

# The live check must pass by these factors, so that edits do not trip it. Whole numbers, such as
# years, add up exactly, and so can go uncoded much nearer to its limit.
_HEADROOM, _HEADROOM_IF_WHOLE = 500, 5
_MODEL_HEADROOM, _PLAIN_MODEL_HEADROOM = 2, 100
_DIGITS_KEPT = 1e-10  # of each result's natural size
_COARSE = 1e-7  # of its standard error: the most that rounding should move an intercept
_NEARLY_ALL = 1e-12  # an equation that needs more digits is better given in coded values, live
_FAR = 300  # ranges from 0: a model's column is coded beyond this


def work_line(variables: Variables, fit: Fit, course: Course) -> tuple[FittedLine, Values]:
    """Plain values if they reproduce the exact fit; else x, y or both coded from an origin."""
    data = variables.data
    choices = [
        [False] if not fit.intercept else [True] if data.holds_dates(i) else [False, True]
        for i in (0, 1)
    ]
    for code_y, code_x in product(*choices):
        x = coordinate("x", variables, 1, coded=code_x)
        y = coordinate("y", variables, 0, coded=code_y)
        values = Values()
        _check_range(x)
        _check_range(y)
        line = FittedLine(x, y, course.method, SYMBOLS[course.notation], intercept=fit.intercept)
        if _line_is_right(line, values, data, fit):
            return line, values
    raise DataError(
        "These values differ only in their last digits, which a spreadsheet does not keep. "
        "Subtract a constant from them first, or use xlregress fit.",
        CellError.NUM,
    )


def _check_range(each: Coordinate, degree: int = 1) -> None:
    values = Values()
    if each.derivation and not each.derivation.level:
        typed = each.derivation.source
        each = Coordinate(expr(typed.name), typed.column, typed.column, typed.holds_dates)
    if not values[checks.is_in_range(each, degree)]:
        raise DataError(
            f"The values of {values[each.name]} are too "
            f"{'large' if values[each.largest] > 1 else 'small'} for a worked table: their "
            "powers and products would not fit in a cell. Use other units, or use "
            "xlregress fit, which has no such limit.",
            CellError.NUM,
        )


def _line_is_right(line: FittedLine, values: Values, data: DataSet, fit: Fit) -> bool:
    if not values[line.ok]:
        return False
    if line.intercept is None:
        return True  # nothing is subtracted, so nothing cancels
    headroom = (_HEADROOM if (v % 1).any() else _HEADROOM_IF_WHOLE for v in (data.x[0], data.y))
    if not values[line.keeps_digits(*(MOST_CANCELLATION / factor for factor in headroom))]:
        return False
    if math.isnan(fit.r) == values[line.y.varies]:
        return False  # y varies only by rounding, and the sheet would correlate that
    is_coarse = abs(values[line.intercept] - fit.coefficients[0]) > _COARSE * fit.std_errors[0] > 0
    if not (line.x.origin and line.y.origin) and (
        is_coarse or _is_falsely_perfect(line, values, fit)
    ):
        return False  # coding may do better
    slope_size = fit.y_spread / float(data.x[0].std())
    intercept_size = fit.y_spread + slope_size * float(abs(data.x[0]).max())
    pairs = [
        (line.intercept, fit.coefficients[0], intercept_size),
        (line.slope, fit.coefficients[1], slope_size),
        *([] if math.isnan(fit.r) else [(line.strength, fit.r, 1.0)]),
    ]
    return all(
        math.isclose(values[result], exact, rel_tol=_DIGITS_KEPT, abs_tol=_DIGITS_KEPT * size / 100)
        for result, exact, size in pairs
    )


def _is_falsely_perfect(fitted: FittedLine | Model, values: Values, fit: Fit) -> bool:
    """Scatter in the 13th digit of y is the rounding of a formula, and may pass for none."""
    is_scattered = fit.residual_sd > 1e-12 * values[fitted.y.largest]
    return is_scattered and not values[fitted.has_scatter]


def work_model(variables: Variables, fit: Fit, course: Course) -> tuple[Model, Values]:
    """Live formulas if any coding lets them reach the digits that are shown; else fixed values."""
    data, symbols = variables.data, SYMBOLS[course.notation]
    plain = design_of(variables, fit, [False] * len(data.names))
    _check_range(plain.y)
    for x in plain.xs:
        _check_range(x, fit.degree)
    for coded, headroom in _codings(data, fit):
        model, values = LiveModel(design_of(variables, fit, coded), symbols), Values()
        with suppress(FormulaError):
            is_sound = (
                values[model.ok] and values[model.solution.keeps_digits(MOST_ERROR / headroom)]
            )
            if (
                is_sound
                and _model_is_right(model, values, fit)
                and _has_equation(model, values, fit)
            ):
                return model, values
    return FixedModel(plain, symbols, fit), Values()


def _codings(data: DataSet, fit: Fit) -> Iterator[tuple[list[bool], float]]:
    plain = [False] * len(data.names)
    if fit.intercept:
        yield plain, _PLAIN_MODEL_HEADROOM
        coded = [bool(abs(v).max() > _FAR * np.ptp(v) > 0) for v in (data.y, *data.x)]
        coded[1] = coded[1] or fit.degree > 1
        if any(coded):
            yield coded, _MODEL_HEADROOM
    yield plain, _MODEL_HEADROOM


def _model_is_right(model: LiveModel, values: Values, fit: Fit) -> bool:
    """As built, even a coefficient that is lost in its standard error must have all its digits."""
    exact = (value for value in fit.coefficients if not math.isnan(value))
    pairs = [(term.coefficient, value) for term, value in zip(model.terms, exact, strict=True)]
    if values[model.has_scatter]:
        pairs.append((model.ss_error, fit.ss_error))
    is_alike = not (
        _is_falsely_perfect(model, values, fit) or (fit.is_perfect and values[model.has_scatter])
    )
    return is_alike and all(
        math.isclose(values[result], value, rel_tol=MOST_ERROR / 10)
        and (not value or values[model.steps.error(result)] <= 3 * MOST_ERROR * abs(value))
        for result, value in pairs
    )


def _has_equation(model: LiveModel, values: Values, fit: Fit) -> bool:
    """Terms that cancel, as Filip's do, need more digits in the equation than in a table."""
    exact = (value for value in fit.coefficients if not math.isnan(value))
    return not values[model.has_scatter] or all(
        abs(values[term.coefficient] - value)
        <= max(10.0 ** -values[model.needed_places(term.size)], _NEARLY_ALL * abs(value))
        for term, value in zip(model.terms, exact, strict=True)
    )
