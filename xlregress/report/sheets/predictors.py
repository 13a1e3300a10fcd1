"""How the predictors go with y and with each other: correlations, VIF and each one's own share."""

from dataclasses import replace

from xlregress.report.algebra.expression import (
    Column,
    Constant,
    Expr,
    Operand,
    Quantity,
    call,
    expr,
    join,
    when,
)
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Line, Slot, column_heads, heading
from xlregress.report.sheets import summaries
from xlregress.report.sheets.writer import PLAIN_WIDTHS, Draft, Writer, opening
from xlregress.report.working.checks import tally
from xlregress.report.working.model import Model
from xlregress.report.working.steps import UNDEFINED

NAME = "Predictors"
_CORRELATION = replace(theme.WORKED, number_format="0.0000")
_MOST_GUARDED = 40  # variables: the check on typing over works each correlation again
_HIGH_VIF = 10
_NAME_WIDTH = 28


def drafts(writer: Writer) -> list[Draft]:
    model = writer.fit
    assert isinstance(model, Model)
    variables = _variables(model)
    note = "Predictors that go together share the credit, and their coefficients are less certain."
    widths = [_NAME_WIDTH, *[PLAIN_WIDTHS[1]] * max(len(variables), len(PLAIN_WIDTHS) - 2)]
    blocks = [_correlations(model, variables), _inflation(writer, model)]
    return [Draft(NAME, widths, opening("Do the predictors overlap?", note), blocks)]


def _variables(model: Model) -> list[tuple[Operand, Column, Expr]]:
    """Each one's name, its column, and whether that varies."""
    variables: list[tuple[Operand, Column, Expr]]
    variables = [(each.name, each.working, expr(each.varies)) for each in (model.y, *model.xs)]
    for factor, column in zip(model.design.factors, model.matrix, strict=False):
        if factor.x and factor.exponent > 1:
            name = join(factor.name, ", coded") if factor.x.origin else factor.name
            variables.append((name, column, call("MAX", column) > call("MIN", column)))
    return variables


def _correlations(model: Model, variables: list[tuple[Operand, Column, Expr]]) -> Block:
    lines = [
        *heading("Correlation matrix", "Pearson’s r for each pair, taken on its own."),
        column_heads(None, (column.symbol for _, column, _ in variables)),
    ]
    is_guarded = len(variables) <= _MOST_GUARDED
    for i, (name, column, varies) in enumerate(variables):
        cells = [
            when(
                model.ok,
                when(call("AND", varies, other_varies), call("CORREL", column, other), UNDEFINED),
            )
            for _, other, other_varies in variables[: i + 1]
        ]
        is_own = isinstance(name, Constant) and name.value == column.symbol
        label = column.symbol if is_own else join(f"{column.symbol}: ", name)
        blanks = [Slot(None, theme.WORKED)] * (len(variables) - len(cells))
        lines.append(
            Line(
                [
                    Slot(label, theme.NAME),
                    *(
                        Slot(Quantity(definition=c) if is_guarded else c, _CORRELATION)
                        for c in cells
                    ),
                    *blanks,
                ]
            )
        )
    return lines


def _inflation(writer: Writer, model: Model) -> Block:
    steps, inference = writer.steps, writer.inference
    known = zip(model.terms, model.design.factors, model.variances, strict=True)
    results: dict[Quantity, list[Quantity]] = {}
    for term, factor, variance in (each for each in known if each[1].x):
        value = variance * model.variation(factor)
        error = 2 * steps.error(variance) / variance * value
        vif = steps.add("VIF", f"vif_{factor.number}", value, symbols="VIF", error=error)
        share = term.coefficient**2 / variance / model.ss_total
        own = steps.add("Own share", f"own_share_{factor.number}", share, inference.y_varies)
        results[term.coefficient] = [vif, own]
    rows = [
        Line(
            [name, *map(writer.slot, results[e.term.coefficient])]
            if e
            else [name, summaries.not_estimable(2)]
        )
        for name, e in summaries.term_rows(writer)
        if e is None or e.term.coefficient in results
    ]
    purpose = (
        "The variance inflation factor (VIF) is how many times larger a coefficient’s variance is "
        "for the overlap; 1 means none. A term’s own share is how much R² would fall without it: "
        "its squared semipartial correlation."
    ) + ("" if model.has_intercept else " With no intercept, both are uncentred.")
    vifs = [vif for vif, _ in results.values()]
    return [
        *heading("Overlap", purpose),
        column_heads("Term", ["VIF", "Own share"]),
        *rows,
        *writer.conclusion(_verdict(model, vifs)),
    ]


def _verdict(model: Model, vifs: list[Quantity]) -> Expr:
    high = (
        f"At least one VIF is above {_HIGH_VIF}. The separate coefficients are hard to pin down, "
        "though the fit as a whole may still predict well."
    )
    if model.design.degree > 1:
        high += " That is usual for the powers of one x."
    if model.design.degree > 1 and model.coded:
        high += " The VIFs are those of the powers before coding."
    low = f"No VIF is above {_HIGH_VIF}, the usual sign of too much overlap."
    if model.design.aliased:
        low = f"A term that is not estimable overlaps the others wholly. Among the rest, n{low[1:]}"
    return when(tally("High VIFs", (1 * (vif > _HIGH_VIF) for vif in vifs)) > 0, high, low)
