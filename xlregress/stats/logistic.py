"""Logistic regression, by Newton's method."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress

import numpy as np

from xlregress.errors import CellError, DataError
from xlregress.stats.arrays import Floats
from xlregress.stats.result import Fit

_USUAL_STEPS = 15  # with separation, the log odds are still growing by about 1 a step here
_MOST_STEPS = 200
_SETTLED = 1e-9  # the largest change in a coefficient, in its standard errors
_STILL = 1e-4  # and in any row's log odds, as a share of them
_SEPARATED = 1e-6
_MOST_CONDITION = 1e7  # beyond this, floats cannot promise seven digits
_NOTHING = 1e-13  # of its standard error: what rounding leaves of a coefficient of 0
_SAMPLE = 1000


@dataclass(frozen=True)
class Logit:
    coefficients: list[float]  # NaN for a collinear term
    std_errors: list[float]
    deviance: float
    null_deviance: float


class _Model:
    """The terms, less any that are collinear, moved and scaled to be of a size."""

    def __init__(self, linear: Fit) -> None:
        y, x, _ = linear.sample
        self.is_kept = ~np.isnan(linear.coefficients)
        x = x[self.is_kept[linear.intercept :]]
        self.signs, self.counts = 2 * y - 1, linear.sample.counts
        centres, scales = np.array([_middle_and_spread(v, linear.intercept) for v in x]).T
        self.terms = np.ones((linear.intercept + len(x), len(y)))
        self.terms[linear.intercept :] = (x - centres[:, None]) / scales[:, None]
        self.scales = np.array(([1.0] if linear.intercept else []) + scales.tolist())
        self.back = np.eye(len(self.terms))  # to the coefficients of the terms before the move
        if linear.intercept:
            self.back[0, 1:] = -centres / scales
        self.terms *= self.signs  # so that a row's log odds are those of its own outcome


def _middle_and_spread(values: Floats, intercept: bool) -> tuple[float, float]:
    """By medians, so that one wild value does not squash the others together."""
    some = np.sort(values[:: max(1, len(values) // _SAMPLE)])
    middle = float(some[len(some) // 2]) * intercept
    distances = np.abs(some[some != middle] - middle)
    if not len(distances):
        return middle, float(np.abs(values - middle).max())
    return middle, float(np.sort(distances)[(len(distances) - 1) // 2])


def logistic(linear: Fit) -> Logit:
    """From the least-squares fit of the same 0s and 1s, which has found any collinear terms."""
    model = _Model(linear)
    solved = _maximise(model, _USUAL_STEPS)
    if solved is None:
        _check_overlap(model, list(compress(linear.terms, model.is_kept)), linear.intercept)
        solved = _maximise(model, _MOST_STEPS)
    if solved is None or np.linalg.cond(solved[1]) > _MOST_CONDITION:
        raise DataError(
            "The predictors are too nearly collinear, or too nearly separate the outcomes, for "
            "the estimates to be trusted. Leave one out.",
            CellError.NUM,
        )
    coefficients, root, deviance = solved
    results = np.full((2, len(linear.terms)), math.nan)
    errors = np.linalg.norm(model.back @ root, axis=1)
    results[:, model.is_kept] = np.array([model.back @ coefficients, errors]) / model.scales
    results[0, np.abs(results[0]) < _NOTHING * results[1]] = 0
    n, events = linear.n, float(model.counts @ linear.sample.y)
    shares = [(k, k / n if linear.intercept else 0.5) for k in (events, n - events)]
    null = -2 * sum(count * math.log(share) for count, share in shares if count)
    return Logit(results[0].tolist(), results[1].tolist(), min(deviance, null), null)


def _maximise(model: _Model, steps: int) -> tuple[Floats, Floats, float] | None:
    """The coefficients, a root of their covariance, and the deviance; or None if they run on."""
    terms, counts = model.terms, model.counts
    coefficients, root = np.zeros(len(terms)), np.eye(len(terms))
    odds, misses, deviance = _at(np.zeros(terms.shape[1]), counts)
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        for _ in range(steps):
            # The last step made the terms uncorrelated, so their products lose no digits.
            weighted = terms * (counts * misses * (1 - misses))
            turn = np.linalg.inv(np.linalg.cholesky(weighted @ terms.T))
            terms, root = turn @ terms, root @ turn.T
            step = terms @ (counts * misses)
            change = step @ terms
            if np.abs(step).max() < _SETTLED and (np.abs(change) < _STILL * (1 + abs(odds))).all():
                return coefficients + root @ step, root, deviance
            while (trial := _at(odds + change, counts))[2] > deviance * (1 + 1e-12):
                step, change = step / 2, change / 2
            odds, misses, deviance = trial
            coefficients = coefficients + root @ step
    return None


def _at(odds: Floats, counts: Floats) -> tuple[Floats, Floats, float]:
    """The log odds, each row's chance of the other outcome, and the deviance."""
    small = np.exp(-np.abs(odds))
    misses = np.where(odds > 0, small, 1.0) / (1 + small)
    return odds, misses, 2 * float(counts @ (np.log1p(small) - np.minimum(odds, 0)))


def _check_overlap(model: _Model, names: Sequence[str], intercept: bool) -> None:
    """Look for a direction in which no row's odds get worse, and some row's get better."""
    from scipy.optimize import linprog

    rows = model.terms.T / np.maximum(np.abs(model.terms).max(axis=0), 1e-300)[:, None]
    chosen = np.arange(0, len(rows), max(1, len(rows) // _SAMPLE))
    while True:  # a few rows decide it, so add only those that the last answer got wrong
        limits = -rows[chosen]
        best = linprog(-rows.sum(axis=0), limits, np.zeros(len(limits)), bounds=(-1, 1))
        if best.x is None or -(best.fun or 0) < _SEPARATED:
            return
        margins = rows @ best.x
        margins[chosen] = 0
        if not (wrong := np.flatnonzero(margins < -_SEPARATED / 100)).size:
            break
        chosen = np.append(chosen, wrong[np.argsort(margins[wrong])[:_SAMPLE]])
    causes = list(compress(names[intercept:], np.abs(best.x[intercept:]) > _SEPARATED))
    raise DataError(
        f"Separation: {', '.join(causes[:4])} can tell the outcome without fail in some or all "
        "rows, so the best odds ratio is infinite. Leave that out, merge rare categories, or get "
        "more data.",
        CellError.NUM,
    )
