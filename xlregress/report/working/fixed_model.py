"""A model whose results are the exact core's, as values, since floats would lose their digits."""

from collections.abc import Sequence

import numpy as np

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import Column, Expr, Quantity, call, expr
from xlregress.report.working import checks
from xlregress.report.working.design import Design, Factor
from xlregress.report.working.model import Model, rounding
from xlregress.report.working.regression import Forecast
from xlregress.report.working.steps import Need
from xlregress.report.working.symbols import Symbols
from xlregress.stats import Fit
from xlregress.stats.basis import Basis
from xlregress.stats.diagnostics import variations
from xlregress.stats.units import ONE


class FixedModel(Model):
    """The tests and intervals are still worked from them, live."""

    is_fixed = True
    all_well = (
        "These results are fixed values, worked exactly by xlregress, since a spreadsheet’s own "
        "arithmetic would lose their digits. They do not follow changes to the data."
    )

    def __init__(self, design: Design, symbols: Symbols, fit: Fit) -> None:
        super().__init__(design, symbols)
        self.matrix, self._exact = [], Basis(fit)
        self.copies = {each: Column(given=each.data.given) for each in (*self.xs, self.y)}
        self._start([*checks.input_checks(list(self.copies))[:-1], self._unchanged()])
        self.has_scatter = self.steps.flag(
            "Whether any point is off the fit", "has_scatter", expr(fit.ss_error > 0)
        )
        values = (value for value in fit.coefficients if not np.isnan(value))
        for factor, value, entry in zip(design.factors, values, _variances(fit), strict=True):
            variance = self.steps.add(
                "C", "", expr(entry), symbols="C", error=rounding(expr(entry))
            )
            self._add_term(factor, expr(value), rounding(expr(value)), variance)
        self._partition(expr(fit.ss_total), expr(fit.ss_regression), expr(fit.ss_error), rounding)
        self.row_error = EPSILON * self.y.largest
        fitted, residual, _ = self._exact.at_rows()
        self.fitted = Column(symbols.fitted, given=fitted)
        self.residual = Column(symbols.residual, given=residual)
        units = fit.products.units
        self._variations = {j: (units[j] * units[j]).times(*v) for j, v in variations(fit).items()}

    def _unchanged(self) -> checks.Check:
        changes = (
            call("SUMPRODUCT", 1 * c.data.differs_from(copy)) for c, copy in self.copies.items()
        )
        return checks.check(
            "The data are those that the fixed results came from",
            checks.tally("Changes", changes).equals(0),
            f"The data have changed, and these fixed results cannot follow them. {checks.RERUN}",
        )

    def variation(self, factor: Factor) -> Expr:
        return expr(self._variations[factor.number])

    def curve(self, x: Expr) -> Expr:
        return Column(given=self._exact.at_points(Values()[x][None])[0])

    def forecast(self, point: Sequence[Quantity], number: int, given: Need) -> Forecast:
        known = dict(zip(self.used, point, strict=True))
        values = [known[x].given if x in known else 0.0 for x in self.xs]
        moved = (1 * cell.differs_from(cell.given) for cell in point)
        given = Need(checks.tally("Changes", moved).equals(0), "")
        results = (expr(float(v[0])) for v in self._exact.at_points(np.array([values]).T))
        return self._forecast(number, given, *((value, rounding(value)) for value in results))


def _variances(fit: Fit) -> list[float]:
    """The diagonal of (XᵀX)⁻¹, for the terms that are estimable."""
    units, bits = fit.solution.units, fit.solution.bits
    return [
        (ONE / (units[j] * units[j])).times(entry, 1 << 2 * bits)
        for j, entry in fit.solution.inverse_diagonal.items()
    ]
