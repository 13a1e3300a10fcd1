"""A line's confidence intervals: for its slope, its intercept and r."""

from collections.abc import Sequence

from xlregress.report.algebra.expression import Expr, Quantity, call, phrase, when
from xlregress.report.paper.blocks import Block
from xlregress.report.sheets.wording import unit_of
from xlregress.report.sheets.writer import Writer
from xlregress.report.working.inference import Estimate, Interval
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Need, Section


def in_words(writer: Writer, interval: Interval, subject: Expr) -> Expr:
    inference = writer.inference
    level = writer.quotes.figure(inference.level).text
    lower, upper = map(writer.text, (interval.lower, interval.upper))
    given = (
        "With "
        if writer.fit.has_intercept
        else "If the true fit goes through the origin, then with "
    )
    return phrase(
        "{given}{level}% confidence, {subject} is between {lower} and {upper}.",
        given=given,
        level=level,
        subject=subject,
        lower=lower,
        upper=upper,
    )


def line_intervals(writer: Writer, line: FittedLine) -> list[Block]:
    def block(estimate: Estimate, what: str, first: Sequence[Quantity], subject: Expr) -> Block:
        i = estimate.interval
        purpose = f"The values of the population’s {what} that the data are consistent with."
        section = Section(
            f"Confidence interval for the {what}", purpose, [*first, i.margin, i.lower, i.upper]
        )
        words = when(
            writer.inference.can_test, in_words(writer, i, subject), writer.inference.obstacle
        )
        return writer.section(section, *writer.conclusion(words))

    *intercept, slope = writer.inference.estimates
    change = phrase("the mean change in {y} for each {unit}", y=line.y.name, unit=unit_of(line.x))
    if (marked := line.x.derivation) and marked.baseline:
        groups = f"{marked.level} less that for {marked.baseline}"
        change = phrase("the mean {y} for {groups}", y=line.y.name, groups=groups)
    zero = "day 0, at the start of 1900," if line.x.holds_dates else "0"
    height = phrase(
        "the height of the population’s line where {x} is {zero}", x=line.x.name, zero=zero
    )
    blocks = [block(slope, "slope", [], change)]
    for estimate in intercept:
        blocks += [
            block(estimate, "intercept", [estimate.std_error], height),
            _interval_for_r(writer, line),
        ]
    return blocks


def _interval_for_r(writer: Writer, line: FittedLine) -> Block:
    inference, steps, r = writer.inference, writer.steps, line.strength
    needs = [
        *clear_of_one(writer, line),
        inference.alpha_ok,
        Need(line.n > 3, "needs at least 4 rows"),
    ]
    z = 0 - call("NORMSINV", inference.alpha / 2)
    meaning = "z / √(n − 3), where z has an area of α/2 beyond it"
    margin = steps.add("Margin", "margin_r", z / call("SQRT", line.n - 3), *needs, symbols=meaning)
    ends = []
    for name, sign, angle in (
        ("Lower", "−", call("ATANH", r) - margin),
        ("Upper", "+", call("ATANH", r) + margin),
    ):
        end = call("TANH", angle)
        error = (1 - end**2) * (steps.error(r) / (1 - r**2) + 1e-9) + 1e-15
        ends.append(
            steps.add(
                name,
                f"{name.lower()}_r",
                end,
                *needs,
                symbols=f"tanh(artanh r {sign} Margin)",
                error=error,
            )
        )
        steps.show_short_of_one(ends[-1])
    purpose = "By Fisher’s transformation, which assumes that x and y are both roughly normal."
    words = in_words(writer, Interval(margin, *ends), phrase("the population’s correlation"))
    return writer.section(
        Section("Confidence interval for the correlation", purpose, [margin, *ends]),
        *writer.conclusion(when(steps[margin].exists, words, "There is no interval for r.")),
    )


def clear_of_one(writer: Writer, line: FittedLine) -> list[Need]:
    r = line.strength
    is_clear = call("IFERROR", 1 - r**2 > 1e3 * writer.steps.error(r), False)
    return [
        *writer.inference.testable,
        Need(is_clear, "r is too near ±1 for this formula to keep its digits"),
    ]
