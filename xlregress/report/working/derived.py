"""Variables that a sheet works out from what is typed: logarithms, and a 0 or 1 for a category."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from xlregress.data import DataSet
from xlregress.data.cells import quoted
from xlregress.data.models import straightened
from xlregress.data.terms import columns_of
from xlregress.errors import DataError
from xlregress.report.algebra.expression import Column, Expr, Quantity, call, when
from xlregress.stats import Fit
from xlregress.stats.arrays import Floats

E = call("EXP", 1)  # as a base: Gnumeric does not apply EXP to a whole range
_LONGEST_LEVEL = 200  # text in a formula is limited


@dataclass(frozen=True, eq=False)
class Source:
    """A column as it is typed."""

    name: str
    column: Column
    levels: Sequence[str] = ()
    holds_dates: bool = False


class Derivation(NamedTuple):
    """The logarithm of a source; or with a level, whether the source is that."""

    source: Source
    level: str = ""
    baseline: str = ""

    def of(self, typed: Expr) -> Expr:
        return 1 * typed.equals(self.level) if self.level else call("LN", typed)

    def of_new(self, typed: Quantity) -> Expr:
        """Blank for a value that the fit can say nothing of."""
        if not self.level:
            return call("IFERROR", self.of(typed), "")
        return when(call("SUMPRODUCT", 1 * self.source.column.equals(typed)) > 0, self.of(typed))


class Variables(NamedTuple):
    """Those that are fitted, y first."""

    data: DataSet
    derivations: Sequence[Derivation | None]
    points: Floats  # to predict at: a row for each x
    typed_points: Sequence[Sequence[float | str]]  # what is typed for each x, at each point


def variables_of(data: DataSet, fit: Fit, points: Sequence[Sequence[float]]) -> Variables:
    """With no points, there is one in the middle of the data."""
    typed = np.array(points or [np.sort(data.x)[:, len(data.y) // 2].tolist()]).T
    if fit.curve:
        shape = fit.curve.shape
        if shape.logs_x and typed.min() <= 0:
            raise DataError(f"The {shape} curve can predict only where x is above 0.")
        sources = (
            Source(name, Column(symbol, given=values), holds_dates=data.holds_dates(i))
            for i, (name, symbol, values) in enumerate(
                zip(data.names, "YX", (data.y, data.x[0]), strict=True)
            )
        )
        logs = zip(sources, (shape.logs_y, shape.logs_x), strict=True)
        derivations = [Derivation(source) if is_logged else None for source, is_logged in logs]
        new = np.log(typed) if shape.logs_x else typed
        return Variables(straightened(data, shape), derivations, new, typed.T.tolist())
    terms, labelled = data.terms(intercept=fit.intercept), _sources(data)
    derivations = [
        Derivation(labelled[t.predictor + 1], t.level, t.baseline) if t.level else None
        for t in terms
    ]
    coded = replace(
        data,
        x=columns_of(terms, data.x),
        names=[data.y_name, *(term.name for term in terms)],
        date_orders=[data.date_orders[j] for j in (0, *(term.predictor + 1 for term in terms))],
        levels={},
    )
    shown = [
        [
            data.label(t.predictor + 1, at[t.predictor]) if t.level else at[t.predictor]
            for t in terms
        ]
        for at in typed.T.tolist()
    ]
    return Variables(coded, [None, *derivations], columns_of(terms, typed), shown)


def _sources(data: DataSet) -> dict[int, Source]:
    sources = {}
    for j, levels in data.levels.items():
        codes = data.x[j - 1].astype(np.intp)
        present = data.present(j)
        for level in present:
            if len(level) > _LONGEST_LEVEL or not level.isprintable():
                raise DataError(f"The category {quoted(level)} needs a shorter or plainer name.")
        sources[j] = Source(data.names[j], Column(given=np.array(levels, object)[codes]), present)
    return sources
