"""Any one statistic of a model, by its name."""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any

from xlregress.data.cells import as_text, quoted
from xlregress.errors import CellError, DataError
from xlregress.functions.arguments import (
    Alpha,
    Baseline,
    Frequencies,
    Intercept,
    Robust,
    Weights,
    X,
    Ys,
    key,
    significance,
    single,
)
from xlregress.functions.examples import ABSENCES_AND_HOURS, GRADE
from xlregress.functions.fitting import Fitted, Options
from xlregress.functions.model import F_TEST_NAMES, f_test
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import number, tested
from xlregress.functions.term_names import BASELINE, TermNames, about_terms
from xlregress.stats import Fit, glossary
from xlregress.stats.diagnostics import Residuals, variance_inflation

_NAMES = (
    'Such as "slope", "intercept", "r", "multiple R", "R2", "adjusted R2", "n", "F", "p", "SSE", '
    '"MSE" or "Durbin-Watson". For a term, put its name after coefficient, SE, t, p, lower, upper '
    'or VIF: "p Hours".'
)
Name = Annotated[Any, _NAMES]


def _r(fit: Fit) -> float:
    if not (fit.is_line and fit.intercept):
        raise DataError('r is for one x and an intercept. For this model, ask for "multiple R".')
    return fit.r


def _residuals(fit: Fit) -> Residuals:
    if fit.n != len(fit.sample.y):
        raise DataError("That needs a row for each case, and not frequencies.")
    return Residuals(fit)


_OF_MODEL: dict[str, Callable[[Fit], float]] = {
    "n|observations": lambda fit: fit.n,
    "rows left out": lambda fit: len(fit.omitted),
    "r|correlation": _r,
    "multiple R": lambda fit: fit.multiple_r,
    "R²": lambda fit: fit.r_squared,
    "adjusted R²|adj R²": lambda fit: fit.adjusted_r_squared,
    "standard error of estimate|standard error|residual SD|s": lambda fit: fit.residual_sd,
    "SS regression|SSR": lambda fit: fit.ss_regression,
    "SS error|SS residual|SSE": lambda fit: fit.ss_error,
    "SS total|SST": lambda fit: fit.ss_total,
    "MS regression|MSR": lambda fit: fit.ss_regression / fit.df_regression,
    "MS error|MS residual|MSE": lambda fit: fit.ms_error,
    "df total": lambda fit: fit.df_regression + fit.df_error,
    "Durbin-Watson|DW": lambda fit: _residuals(fit).durbin_watson(),
    "Breusch-Pagan": lambda fit: _residuals(fit).breusch_pagan().statistic,
    "Breusch-Pagan p": lambda fit: _residuals(fit).breusch_pagan().p,
    "normality p": lambda fit: _residuals(fit).normality().p,
}
_OF_TERM: dict[str, Callable[[Fit, int, float], float]] = {
    "coefficient|coef|b": lambda fit, i, _: fit.coefficients[i],
    "standard error|se": lambda fit, i, _: fit.std_errors[i],
    "t": lambda fit, i, _: fit.t_values[i],
    "p[- ]value|p": lambda fit, i, _: fit.p_values[i],
    "lower": lambda fit, i, alpha: fit.confidence_limits(alpha)[i][0],
    "upper": lambda fit, i, alpha: fit.confidence_limits(alpha)[i][1],
    "vif": lambda fit, i, _: [*([math.nan] if fit.intercept else []), *variance_inflation(fit)][i],
}
_MODEL_KEYS = {key(name): get for names, get in _OF_MODEL.items() for name in names.split("|")}
_F_TEST_KEYS = {key(name): label for name, label in F_TEST_NAMES.items()}


@worksheet_function(GRADE, ABSENCES_AND_HOURS, "multiple R")
def REG_STAT(
    y: Ys,
    x: X,
    name: Name,
    intercept: Intercept = None,
    alpha: Alpha = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    robust: Robust = None,
    baseline: Baseline = None,
) -> Cell | Rows:
    """Any one number about the regression, by its name."""
    fits = Options(intercept, weights, frequencies, robust, baseline).each(y, x)
    text, level = as_text(single(name, "name")), significance(alpha)
    if len(fits) == 1:
        return number(fits[0].fit, text, float(_statistic(fits[0], text, level)))
    return [[each.fit.response, tested(each.fit, _statistic(each, text, level))] for each in fits]


def _statistic(fitted: Fitted, name: str, alpha: float) -> float:
    fit, word = fitted.fit, key(name)
    if word in _MODEL_KEYS:
        return _MODEL_KEYS[word](fit)
    if word in _F_TEST_KEYS:
        return f_test(fit, alpha)[_F_TEST_KEYS[word]]
    full = {"slope": "b slope", "intercept": "b intercept", "t": "t slope"}.get(word, name)
    for words, get in _OF_TERM.items():
        if match := re.fullmatch(rf"(?i)(?:{words})[ _:(]+(?:of |for )?(?:the )?(.+)", full):
            return get(fit, _term(fitted, match[1]), alpha)
    raise DataError(f"There is no statistic called {quoted(name)}. Give one s{_NAMES[1:]}")


def _term(fitted: Fitted, name: str) -> int:
    term = TermNames(fitted).place(name if "(" in name else name.removesuffix(")"))
    if term is None or term == BASELINE:
        raise about_terms(fitted, f"No one term is called {quoted(name)}.")
    if math.isnan(fitted.fit.coefficients[term]):
        reason = f"{fitted.fit.terms[term]} is {glossary.NOT_ESTIMABLE}: it is collinear."
        raise DataError(reason, CellError.NUM)
    return term
