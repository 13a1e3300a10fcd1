"""Predictions at values that the user types, each with both of its intervals."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.data.categories import listing
from xlregress.report.algebra.expression import Expr, Operand, Quantity, call, join, when
from xlregress.report.paper import number_formats, theme
from xlregress.report.paper.blocks import REST, Block, Line, Part, Slot, gap, heading, paragraph
from xlregress.report.sheets.curve import limits_on_own_scale, on_own_scale
from xlregress.report.sheets.intervals import in_words
from xlregress.report.sheets.writer import PLAIN_WIDTHS, Draft, Writer, aside, mention, opening
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.derived import Source
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Section

NAME = "Predictions"
_OUTSIDE = "Outside the range of the data, where the fit may not hold."


def drafts(writer: Writer) -> list[Draft]:
    fit, inference = writer.fit, writer.inference
    points = writer.variables.typed_points
    note = "Type over a blue number to predict somewhere else."
    if fit.is_fixed:
        note = "These are fixed. To predict somewhere else, run xlregress report with --predict."
    purpose = "The degrees of freedom, the critical t, and the standard error of estimate, s."
    shared_steps = [
        inference.df_error,
        inference.t_critical,
        fit.ss_error,
        inference.ms_error,
        inference.residual_sd,
    ]
    shared_steps += [fit.sxx] if isinstance(fit, FittedLine) else []
    shared = [
        gap(),
        writer.alpha_line(NAME),
        *writer.section(Section("What every interval uses", purpose, shared_steps)),
    ]
    blocks = [
        _prediction(writer, i + 1, f" {i + 1}" if len(points) > 1 else "")
        for i in range(len(points))
    ]
    return [
        Draft(
            NAME,
            PLAIN_WIDTHS,
            opening(join("Predictions of ", fit.y.name), note),
            [shared, *blocks],
        )
    ]


def _prediction(writer: Writer, number: int, suffix: str) -> Block:
    fit, inference = writer.fit, writer.inference
    typed, point = _point(writer, number)
    result = inference.prediction(point, number)
    exists = writer.steps[result.fitted].exists
    pairs = list(zip(fit.used, point, strict=True))
    questions = [_source_question(writer, source, cell) for source, cell in typed.items()]
    questions += [_question(writer, x, cell, exists) for x, cell in pairs]
    if len(fit.used) < len(fit.xs):
        note = "A predictor that is not estimable is taken to follow from these, as in the data."
        questions.append(paragraph(note, theme.NOTE))
    working = writer.working([*result.first, result.fitted])
    first = [*heading(f"Prediction{suffix}"), *questions, *working]
    first += writer.working(on_own_scale(writer, {fit.symbols.fitted_of("Y"): result.fitted}))
    leverage = (
        "h grows with the distance from the centre of the data, and both intervals widen with it."
    )
    parts = [
        (
            "Confidence interval for the mean",
            f"For the mean y of all such cases. {leverage}",
            result.of_mean,
            [result.leverage],
            "the mean ",
        ),
        (
            "Prediction interval for one new case",
            "Wider, since a single y also scatters about that mean.",
            result.of_one,
            [],
            "a single new ",
        ),
    ]
    lines: list[Part] = [*first]
    for title, purpose, interval, before, which in parts:
        section = Section(
            title, purpose, [*before, interval.margin, interval.lower, interval.upper]
        )
        words = in_words(writer, interval, join(which, fit.y.name, *_where(writer, point)))
        shown = when(exists, when(inference.can_test, words, inference.obstacle))
        ends = limits_on_own_scale(writer, interval, which)
        lines += writer.section(section, *writer.conclusion(shown), *ends)
    return lines


def _point(writer: Writer, number: int) -> tuple[dict[Source, Quantity], list[Quantity]]:
    """The cells that are typed for derived variables, and a cell for each x."""
    variables, typed, point = writer.variables, dict[Source, Quantity](), []
    values, entries = variables.points[:, number - 1].tolist(), variables.typed_points[number - 1]
    for x, value, entry in zip(writer.fit.xs, values, entries, strict=True):
        if x in writer.fit.used:
            working = None
            if x.derivation:
                cell = Quantity(given=entry, name=f"typed_{x.key}_{number}")
                working = x.derivation.of_new(typed.setdefault(x.derivation.source, cell))
            point.append(Quantity(x.data.symbol, working, value, f"new_{x.key}_{number}"))
    return typed, point


def _source_question(writer: Writer, source: Source, given: Quantity) -> Line:
    if source.levels:
        note = f"{source.name}. {listing(source.levels)}"
        return writer.question("Category:", given, "@", aside(note))
    code = number_formats.for_typed([given.given], as_dates=source.holds_dates).code
    return writer.question(f"{source.column.symbol} =", given, code, aside(source.name))


def _question(writer: Writer, x: Coordinate, given: Quantity, exists: Expr) -> Line:
    is_outside = call("OR", given < call("MIN", x.data), given > call("MAX", x.data))
    missing: Operand = (
        "These results are fixed, and cannot follow a new value."
        if writer.fit.is_fixed
        else "Type a number in each blue cell."
    )
    if x.derivation and not writer.fit.is_fixed:
        missing = f"Type {'one of the categories' if x.derivation.level else 'a number above 0'}."
        missing = when(call("COUNT", given) > 0, "", missing)
    remark = when(writer.fit.ok, when(exists, when(is_outside, _OUTSIDE), missing))
    code = number_formats.for_typed([given.given], as_dates=x.holds_dates).code
    code = "General" if x.derivation else code
    name = aside(mention(x.name) if isinstance(x.name, Quantity) else "")
    return writer.question(
        f"{given.symbol} =", given, code, replace(name, span=2), Slot(remark, theme.WARNING, REST)
    )


def _where(writer: Writer, point: Sequence[Quantity]) -> list[Operand]:
    x, *others = writer.fit.used
    if others or x.holds_dates or x.derivation:
        return [" at these values" if others else " at this date" if x.holds_dates else " here"]
    return [" where ", x.name, " is ", writer.quotes.figure(point[0]).text]
