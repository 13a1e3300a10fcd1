"""Whether the data, and the model, are what the user takes them to be."""

import math
import textwrap
from collections.abc import Iterable, Iterator

from xlregress.errors import DataError
from xlregress.functions import suspects
from xlregress.functions.arguments import Baseline, Frequencies, Intercept, Weights, X, Ys
from xlregress.functions.examples import ABSENCES, ABSENCES_AND_HOURS, GRADE
from xlregress.functions.fitting import Fitted, Options, stacked
from xlregress.functions.registry import Cell, Rows, worksheet_function
from xlregress.functions.results import left_out, tested
from xlregress.stats import glossary
from xlregress.stats.diagnostics import MOST_FOR_SHAPIRO, Residuals, variance_inflation

_USUAL_ALPHA = 0.05
_HIGH_VIF = 10
_USUAL_DURBIN_WATSON = (1.5, 2.5)
_LINE = 110  # characters: about what a screen shows


@worksheet_function(GRADE, ABSENCES_AND_HOURS)
def REG_DIAGNOSTICS(
    y: Ys, x: X, intercept: Intercept = None, weights: Weights = None, baseline: Baseline = None
) -> Rows:
    """Checks on the assumptions: each term's VIF; Durbin-Watson; Breusch-Pagan in Koenker's form;
    and normality of the residuals, by Shapiro-Wilk or above 5,000 rows by Jarque-Bera.
    """
    return stacked(Options(intercept, weights, baseline=baseline).each(y, x), _diagnostics)


def _diagnostics(fitted: Fitted) -> Rows:
    fit, residuals = fitted.fit, Residuals(fitted.fit)
    rows: Rows = [["Check", "Statistic", glossary.P, "Reading"]]
    for name, vif in zip(fit.terms[fit.intercept :], variance_inflation(fit), strict=True):
        label = f"VIF{'' if fit.intercept else ' (uncentred)'} of {name}"
        reading = "overlaps other predictors heavily" if vif > _HIGH_VIF else "no heavy overlap"
        rows.append(
            [label, glossary.NOT_ESTIMABLE] if math.isnan(vif) else [label, vif, "", reading]
        )
    order, (low, high) = residuals.durbin_watson(), _USUAL_DURBIN_WATSON
    reading = "run in streaks" if order < low else "alternate" if order > high else "be unrelated"
    words = "" if math.isnan(order) else f"in row order, residuals seem to {reading}"
    rows.append(["Durbin-Watson", tested(fit, order), "", words])
    normality = "Shapiro-Wilk" if fit.n <= MOST_FOR_SHAPIRO else "Jarque-Bera"
    for label, (statistic, p), fault in (
        ("Breusch-Pagan (Koenker)", residuals.breusch_pagan(), "unequal scatter"),
        (f"Normality ({normality})", residuals.normality(), "residuals that are not normal"),
    ):
        words = f"{'no ' if p >= _USUAL_ALPHA else ''}evidence at 5% of {fault}"
        rows.append([label, tested(fit, statistic), tested(fit, p), words * (not math.isnan(p))])
    return [*rows, left_out(fit.omitted)]


@worksheet_function(GRADE, ABSENCES)
def REG_CHECK(
    y: Ys,
    x: X,
    intercept: Intercept = None,
    weights: Weights = None,
    frequencies: Frequencies = None,
    baseline: Baseline = None,
) -> Rows:
    """In words: why another formula on these ranges shows an error, how they were read, which rows
    were left out, and what looks suspect.
    """
    options = Options(intercept, weights, frequencies, baseline=baseline)
    findings: list[tuple[str, str]] = []
    try:
        ranges = options.read(y, x=x, several=True)
        findings += suspects.about_reading(ranges)
        for j in ranges.spans["y"]:
            data = ranges.select(j, "x")
            findings += suspects.about_fit(ranges, data, options.fit(data))
    except DataError as failure:
        return explained(failure) + list(_lines(findings))
    if all(kind != suspects.SUSPECT for kind, _ in findings):
        findings.append(("Verdict", "The regression can be worked, and nothing looks suspect."))
    return list(_lines(dict.fromkeys(findings)))


def explained(failure: DataError) -> Rows:
    return list(_lines([(f"Why {failure.error}", failure.reason)]))


def _lines(findings: Iterable[tuple[str, str]]) -> Iterator[list[Cell]]:
    for kind, text in findings:
        for i, line in enumerate(textwrap.wrap(text, _LINE, break_on_hyphens=False)):
            yield ["" if i else kind, line]
