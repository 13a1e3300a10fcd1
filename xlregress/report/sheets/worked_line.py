"""The first sheet for a line: the worked table, each step, the equation and the chart."""

from dataclasses import replace

from xlregress.data.tables.sheets import WORKED_TABLE
from xlregress.report.algebra.expression import Expr, Quantity, call, join, phrase, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, heading, labelled
from xlregress.report.sheets import charts, wording
from xlregress.report.sheets.curve import OwnScale
from xlregress.report.sheets.left_out import left_out_note
from xlregress.report.sheets.table import (
    Entry,
    data_table,
    exact_format,
    rounded_entry,
    variable_entry,
    working_entry,
)
from xlregress.report.sheets.writer import Draft, Writer, with_table
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Need, Section
from xlregress.stats import glossary
from xlregress.stats.curves import Shape

_STRENGTHS = ((0.9, "very strong"), (0.7, "strong"), (0.4, "moderate"), (0.2, "weak"))


def drafts(writer: Writer, line: FittedLine, shape: Shape) -> list[Draft]:
    table, widths = data_table(writer, table_entries(writer, line))
    closing = "Coding leaves the slope and r as they are. Only the intercept must be changed back."
    curve = None if shape is Shape.LINEAR else OwnScale(writer, line, shape)
    blocks = [
        wording.coding(writer, line.table.coded, closing),
        *(writer.section(titled(section)) for section in line.sections),
        [*equation(line), *writer.conclusion(_meaning(writer, line))],
        charts.fit_chart(writer, "least-squares line", line.coded_height_at, 2),
        *(curve.blocks() if curve else []),
        *([_check_of_r(writer, line), _other_line(writer, line)] if line.has_intercept else []),
    ]
    title = phrase("Least-squares line of {y} on {x}", y=line.y.name, x=line.x.name)
    strength = line.rounded_strength.text
    label = "r" if line.has_intercept else glossary.r_squared(intercept=False)
    answer = join(
        line.equation(), when(strength.equals(""), "", join(f"      {label} = ", strength))
    )
    if curve:
        title = join(f"{shape.capitalize()} curve of {curve.y.name} on {curve.x.name}")
        answer = curve.answer
    draft = Draft(WORKED_TABLE, widths, wording.first_opening(writer, title, answer), blocks)
    return with_table(
        draft, [*table, *left_out_note(writer.data)], len(writer.data.y), wording.WORKING
    )


def table_entries(writer: Writer, line: FittedLine) -> list[Entry]:
    t, sums = line.table, line.table.sums
    has_logarithms = any(each.derivation and not each.derivation.level for each in (t.x, t.y))
    entries = [variable_entry(writer, each, sums.get(each.data)) for each in (t.x, t.y)]
    entries += [working_entry(writer, each, each.working, sums[each.working]) for each in t.coded]
    entries += [
        rounded_entry(writer, column, sums.get(column))
        if column in t.rounded or has_logarithms
        else Entry(column, exact_format(writer, column, sums[column]), total=sums[column])
        for column in t.columns
    ]
    return [
        replace(
            e, feet={label: row[e.column] for label, row in t.footers.items() if e.column in row}
        )
        for e in entries
    ]


def titled(section: Section) -> Section:
    """Such as Slope, b."""
    is_one = len(section.results) == 1 or section.title == glossary.INTERCEPT
    return (
        section._replace(title=f"{section.title}, {section.results[-1].symbol}")
        if is_one
        else section
    )


def equation(line: FittedLine) -> Block:
    x, y, s = line.x.name, line.y.name, line.symbols
    terms = ([s.intercept] if line.has_intercept else []) + [f"{s.slope}x"]
    forms = {"In numbers": line.equation()}
    if line.table.coded:
        forms["By calculator"] = line.coded_equation()
    if isinstance(x, Quantity) or isinstance(y, Quantity):
        forms["In words"] = line.equation(join("predicted ", y), join(" × ", x))
    purpose = (
        f"Of all straight lines, this one has the least sum of squared errors, Σ(y − {s.fitted})²."
    )
    return [
        *heading(
            "Equation of the line",
            purpose.replace("lines", "lines" if line.intercept else "lines through the origin"),
        ),
        labelled(
            "In symbols", f"{s.fitted} = {' + '.join(terms[::-1] if s.slope_first else terms)}"
        ),
        *(
            labelled(label, when(line.ok, text), replace(theme.WORKING, bold=label == "In numbers"))
            for label, text in forms.items()
        ),
    ]


def _meaning(writer: Writer, line: FittedLine) -> Expr:
    slope = wording.slope_in_words(writer, line.slopes[0], line.x)
    if not line.has_intercept:
        return slope
    r, x, y = line.strength, line.x.name, line.y.name
    strength = when(line.has_scatter, "very weak", "perfect")
    for least, words in reversed(_STRENGTHS):
        strength = when(
            call("AND", line.has_scatter, call("ABS", r) >= least - 1e-9), words, strength
        )
    kind = when(line.is_flat, "no", join("a ", strength, when(r < 0, " negative", " positive")))
    association = phrase(
        "These data show {kind} linear association between {x} and {y}. ", kind=kind, x=x, y=y
    )
    caution = " That does not show that one causes the other."
    association = when(
        line.n > 2, association, "Any two points lie on a line, so r says nothing here. "
    )
    return when(
        line.y.varies,
        join(association, slope, when(line.is_flat, "", caution)),
        phrase("Every value of {y} is the same, so the line is level.", y=y),
    )


def _check_of_r(writer: Writer, line: FittedLine) -> Block:
    worked, steps = line.worked, writer.steps
    working = line.slope * worked.sd_x / worked.sd_y
    again = steps.add("r", "correlation_again", working, Need(line.y.varies))
    steps[again].places = steps.places(line.strength)
    spreads = [sd for sd in (worked.sd_x, worked.sd_y) if not writer.is_placed(sd)]
    purpose = (
        "r is the slope, measured in standard deviations (sx and sy, over n − 1), so the slope "
        "must give back the same r."
    )
    return writer.section(Section("A check on r", purpose, [*spreads, again]))


def _other_line(writer: Writer, line: FittedLine) -> Block:
    worked, steps, s, varies = line.worked, writer.steps, line.symbols, Need(line.y.varies)
    working = line.strength * worked.sd_x / worked.sd_y
    slope = steps.add(f"{s.slope}(xy)", "slope_x_on_y", working, varies, zero_if=line.is_flat)
    height = steps.add(
        f"{s.intercept}(xy)", "intercept_x_on_y", line.mean_x - slope * line.mean_y, varies
    )
    both = steps.add("r²", "product_of_slopes", line.slope * slope, varies)
    steps.show_short_of_one(both)
    spread, size = (
        call("SQRT", line.sxx / line.n),
        call("SQRT", call("SUMSQ", line.y.data) / line.n),
    )
    figures = [
        writer.quotes.rounded(result, line.coefficient_places(result, of, spread))
        for result, of in ((height, 1), (slope, size))
    ]
    equation = line.written(s.fitted_of("x"), figures[:1], figures[1], "y")
    means = [mean for mean in line.table.worked_means(steps) if not writer.is_placed(mean)]
    means += [mean for mean, each in ((line.mean_x, line.x), (line.mean_y, line.y)) if each.origin]
    purpose = (
        "To predict x from y, the errors are measured across and not up, which gives another line. "
        "The two cross at the means, and their slopes multiply to r²."
    )
    bold = replace(theme.WORKING, bold=True)
    answer = labelled("x on y", when(steps[slope].exists, equation), bold)
    return writer.section(
        Section("The other regression line", purpose, [*means, slope, height, both]), answer
    )
