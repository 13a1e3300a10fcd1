"""The results in the layout of Excel's Analysis ToolPak, cell for cell, but live."""

from collections.abc import Iterator
from dataclasses import replace

from xlregress.report.algebra.expression import Column, Expr, Quantity, call, join, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    Block,
    Body,
    Line,
    Slot,
    Strip,
    column_heads,
    gap,
    paragraph,
)
from xlregress.report.paper.number_formats import for_typed
from xlregress.report.sheets import summaries, table
from xlregress.report.sheets.listing import MOST_IN_FULL, Listing
from xlregress.report.sheets.writer import Draft, Writer, mention
from xlregress.report.working.steps import UNDEFINED
from xlregress.xlsx.model import Style

NAME = "ToolPak"
_WIDTHS = (26, 15, 15, 13, 12, 14, 12, 12, 12)
_BLANK = gap(theme.LINE_HEIGHT)
_CAPTION = replace(theme.BODY, bold=True, colour=theme.NAVY)


def drafts(writer: Writer) -> list[Draft]:
    fit, i = writer.fit, writer.inference
    uncentred = "" if fit.has_intercept else " (uncentred)"
    statistics = {
        "Multiple R": i.multiple_r,
        f"R Square{uncentred}": i.r_squared,
        "Adjusted R Square": i.adjusted,
        "Standard Error": i.residual_sd,
        "Observations": fit.n,
    }
    heads = ["Coefficients", "Standard Error", "t Stat", "P-value", "Lower 95%", "Upper 95%"]
    blocks: list[Block] = [
        [
            Line([Slot("Regression Statistics", theme.LABEL_HEAD, 2)]),
            *(
                Line([Slot(label, theme.CAPTION), writer.slot(q)])
                for label, q in statistics.items()
            ),
            _BLANK,
            paragraph("ANOVA", _CAPTION),
            column_heads(None, ["df", "SS", "MS", "F", "Significance F"]),
            *summaries.anova(writer, ("Regression", "Residual", "Total")),
            _BLANK,
        ],
        [
            column_heads(None, [*heads, *summaries.limit_heads(writer)]),
            *_coefficients(writer),
            _BLANK,
            writer.alpha_line(NAME),
            _BLANK,
        ],
    ]
    top = [paragraph("SUMMARY OUTPUT", theme.TITLE)]
    if len(writer.data.y) > MOST_IN_FULL:
        note = f"The residuals are listed here only for up to {MOST_IN_FULL:,} rows."
        return [Draft(NAME, _WIDTHS, top, [*blocks, [paragraph(note, theme.NOTE)]])]
    listing = Listing(writer, "observations")
    return [Draft(NAME, _WIDTHS, top, [*blocks, _residuals(writer, listing)], listing.own_checks())]


def _coefficients(writer: Writer) -> Iterator[Line]:
    """The ToolPak gives the 95% limits, and then those at the chosen level."""
    inference, steps = writer.inference, writer.steps
    usual = steps.add(
        "t*",
        "t_critical_95",
        call("TINV", 0.05, inference.df_error),
        inference.has_df,
        symbols="t*",
    )
    if not writer.fit.has_intercept:
        yield Line(
            [
                Slot("Intercept", theme.CAPTION),
                Slot("none: the fit goes through the origin", theme.CAPTION, 8),
            ]
        )
    for name, e in summaries.term_rows(writer):
        if e is None:
            yield Line([name, summaries.not_estimable(8)])
            continue
        b = e.term.coefficient
        at_95 = inference.interval(f"{e.term.key}_95", b, usual * e.std_error)
        results = (
            b,
            e.std_error,
            e.t,
            e.p,
            at_95.lower,
            at_95.upper,
            e.interval.lower,
            e.interval.upper,
        )
        yield Line([name, *map(writer.slot, results)])


def _residuals(writer: Writer, listing: Listing) -> Block:
    fit, rows = writer.fit, listing.numbers
    height, miss = fit.at_rows(lambda column: call("INDEX", column, rows))
    fitted, residual = listing.unchecked("", fit.y.decoded(height)), listing.unchecked("", miss)
    # The ToolPak divides by the residuals' own standard deviation, which is not s.
    scale = Quantity(
        "SD of the residuals", when(fit.ok, call("SQRT", fit.ss_error / call("MAX", 1, fit.n - 1)))
    )
    standard = listing.worked("", when(fit.has_scatter, residual / scale, UNDEFINED))
    listing.confirm(
        residual, when(fit.has_scatter, fit.y.data - fitted, 0), slack=1e3 * fit.row_error
    )
    percentile = listing.unchecked("", 100 * (rows - 0.5) / fit.n)
    ordered = listing.unchecked("", call("SMALL", fit.y.data, rows))
    places = table.residual_places(writer)
    entries = [
        table.rounded_entry(writer, fitted, places=places),
        table.rounded_entry(writer, residual, places=places),
        table.rounded_entry(writer, standard, places=4),
        table.rounded_entry(writer, percentile, places=2),
        table.rounded_entry(writer, ordered)
        if fit.y.derivation
        else table.Entry(ordered, for_typed(fit.y.data.given, as_dates=fit.y.holds_dates)),
    ]
    strips = [Strip(rows, theme.CAPTION), *(table.strip(writer, entry) for entry in entries)]
    strips.insert(4, Strip(Column(given=[None] * listing.count), Style()))
    heads: list[Expr | str] = [join("Predicted ", fit.y.name), "Residuals", "Standard Residuals"]
    left, right = (
        column_heads("Observation", heads),
        column_heads(None, ["Percentile", mention(fit.y.name)]),
    )
    return [
        Line([Slot("RESIDUAL OUTPUT", _CAPTION, 5), Slot("PROBABILITY OUTPUT", _CAPTION, 4)]),
        _BLANK,
        Line([*left.slots, Slot(None, theme.BODY), *right.slots[1:]]),
        Body(strips, listing.count),
    ]
