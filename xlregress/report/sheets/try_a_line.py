"""What least squares means: the user's own line, and the parabola of squared error."""

from xlregress.report.algebra.errors import EPSILON
from xlregress.report.algebra.expression import (
    Column,
    Expr,
    Quantity,
    RowNumber,
    call,
    phrase,
    when,
)
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Line, Plot, heading
from xlregress.report.sheets import charts
from xlregress.report.sheets.writer import PLAIN_WIDTHS, Draft, Writer, aside, opening
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Need, Section
from xlregress.stats.figures import decade, round_half_up
from xlregress.xlsx.model import Look

NAME = "Try a line"
_AS_GOOD = 1e-11  # of SST: what typing in the digits shown leaves of the difference
_FIRST_GUESS = 0.6  # of the best slope: far enough off to see


class _Trial:
    """The user's line, in the working values."""

    def __init__(self, writer: Writer, line: FittedLine) -> None:
        values, steps, u, v = writer.values, writer.steps, line.x.working, line.y.working
        self.natural = Quantity(
            "A natural size of slope", when(line.ok, call("SQRT", line.ss_total / line.sxx))
        )
        best = values[when(line.is_flat, self.natural, line.slope)] or 1.0
        slope = round_half_up(_FIRST_GUESS * best, -decade(_FIRST_GUESS * best))
        self.slope = Quantity("slope", given=slope, name="my_slope")
        self.intercept: Quantity | None = None
        if line.has_intercept:
            height = values[line.table.mean_y - slope * line.table.mean_x]
            places = -decade(values[line.y_spread] or abs(height))
            self.intercept = Quantity(
                "intercept", given=round_half_up(height, places), name="my_intercept"
            )
        typed = [self.slope, *filter(None, [self.intercept])]
        squares = call("SUMPRODUCT", (v - self.height_at(u)) ** 2)
        is_typed = call("AND", call("COUNT", *typed).equals(len(typed)), squares >= 0)
        self.ok = steps.flag("Whether a line has been typed", "my_line_ok", is_typed)
        grain = (
            line.y.grain
            + call("ABS", self.slope) * line.x.grain
            + EPSILON * call("ABS", self.intercept or 0)
        )
        noise = call("SQRT", line.n) * grain
        self.ss = steps.add(
            "Your SSE",
            "my_ss_error",
            squares,
            Need(self.ok, ""),
            symbols="Σ(y − the height of your line)²",
            error=noise * (2 * call("SQRT", squares) + noise),
        )
        is_best = self.ss - line.ss_error <= _AS_GOOD * line.ss_total
        self.excess = steps.add(
            "Excess", "my_excess", self.ss - line.ss_error, Need(self.ok, ""), zero_if=is_best
        )

    def height_at(self, u: Expr) -> Expr:
        return self.intercept + self.slope * u if self.intercept else self.slope * u


def drafts(writer: Writer) -> list[Draft]:
    line = writer.fit
    assert isinstance(line, FittedLine)
    trial = _Trial(writer, line)
    note = (
        "Type a line of your own, and see how near you can get to the least sum of squared errors."
    )
    excess = writer.text(trial.excess, 4)
    verdict = when(
        excess.equals("0"),
        "That is the least-squares line, to the digits shown. No other does better.",
        phrase(
            "Your line’s squared errors add up to {excess} more than the least that is possible.",
            excess=excess,
        ),
    )
    section = Section(
        "Its squared errors",
        "Your line’s sum, beside that of the least-squares line (SSE).",
        [trial.ss, line.ss_error, trial.excess],
    )
    blocks = [
        _questions(writer, line, trial),
        writer.section(
            section, *writer.conclusion(when(trial.ok, verdict, "Type a number in each blue cell."))
        ),
        _both_lines(writer, line, trial),
        _parabola(writer, line, trial),
    ]
    return [Draft(NAME, PLAIN_WIDTHS, opening("Why is it called least squares?", note), blocks)]


def _questions(writer: Writer, line: FittedLine, trial: _Trial) -> Block:
    def question(given: Quantity, best: Quantity) -> Line:
        rounded = writer.quotes.rounded(best, writer.steps.places(best)).text
        hint = aside(
            when(line.ok, phrase("The least-squares line has {rounded}.", rounded=rounded))
        )
        return writer.question(f"Your {given.symbol} =", given, "General", hint)

    u, v = line.x.working.symbol, line.y.working.symbol
    coded = f"Give it in the coded values, as {v} against {u}." if line.table.coded else ""
    lines = [*heading("Your line", coded), question(trial.slope, line.slope)]
    if trial.intercept and line.coded_intercept:
        lines.append(question(trial.intercept, line.coded_intercept))
    return lines


def _both_lines(writer: Writer, line: FittedLine, trial: _Trial) -> Block:
    u, v = line.x.working, line.y.working
    numbers, along = charts.across(u)
    best = Column("Best", charts.or_missing(line.ok, line.coded_height_at(along)))
    own = Column("Yours", charts.or_missing(trial.ok, trial.height_at(along)))
    charts.behind(writer, "Your line and the best", numbers, along, best, own)
    return charts.chart(
        writer,
        "The two lines",
        "Each error is the distance straight up or down from a point to the line.",
        "Scatter plot of the data, with the least-squares line and your own.",
        (charts.variable_axis(writer, line.x, u), charts.variable_axis(writer, line.y, v)),
        [
            charts.points(writer, "Data", u, v),
            Plot("Least-squares line", along, best, theme.ORANGE, Look.LINE),
            Plot("Your line", along, own, theme.GREY, Look.DASHES),
        ],
    )


def _parabola(writer: Writer, line: FittedLine, trial: _Trial) -> Block:
    off = when(trial.ok, 1.25 * call("ABS", trial.slope - line.slope), 0)
    reach = Quantity(
        "Half the parabola’s width", when(line.ok, call("MAX", off, 0.75 * trial.natural), 0)
    )
    centre = when(line.ok, line.slope, 0)
    numbers, slopes = charts.grid("Slope", centre - reach, centre + reach, charts.CURVE_POINTS)
    errors = Column(
        "SSE", charts.or_missing(line.ok, line.ss_error + (slopes - line.slope) ** 2 * line.sxx)
    )
    charts.behind(writer, "The parabola", numbers, slopes, errors)
    one = Column(definition=RowNumber(1))
    marks = [
        Column(symbol, charts.or_missing(ok, value), length=1)
        for symbol, ok, value in (
            ("Best slope", line.ok, line.slope),
            ("SSE", line.ok, line.ss_error),
            ("Yours", trial.ok, trial.slope),
            ("SSE", trial.ok, trial.ss),
        )
    ]
    charts.behind(writer, "The marks on the parabola", one, *marks)
    through = "the means" if line.has_intercept else "the origin"
    above = " Yours lies above the curve if it misses the means." if line.has_intercept else ""
    return charts.chart(
        writer,
        "Squared error against slope",
        f"Turning a line about {through} traces a parabola, lowest at the best slope.{above}",
        "A parabola of squared error against slope, with the best line and yours marked.",
        (
            charts.axis(writer, "Slope", slopes),
            charts.axis(writer, "Sum of squared errors", errors),
        ),
        [
            Plot(f"Lines through {through}", slopes, errors, theme.NAVY, Look.LINE),
            Plot("Least-squares line", marks[0], marks[1], theme.ORANGE, Look.DIAMOND),
            Plot("Your line", marks[2], marks[3], theme.GREY, Look.SQUARE),
        ],
    )
