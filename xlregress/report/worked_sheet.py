"""The worked-table sheet: the data and their sums, each step, the equation and the chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlregress.data import DataSet
from xlregress.report import checks, number_formats, theme
from xlregress.report.blocks import REST, Block, Line, Page, Slot, equals, gap, heading, paragraph
from xlregress.report.chart_block import scatter_plot
from xlregress.report.evaluation import Values
from xlregress.report.expression import Expr, Quantity, join, when
from xlregress.report.left_out_sheet import left_out_note
from xlregress.report.line import FittedLine
from xlregress.report.step_block import StepWriter
from xlregress.report.table_block import worked_table
from xlregress.stats import glossary
from xlregress.xlsx.model import Style

NAME = "Worked table"


@dataclass(frozen=True)
class Options:
    """What a report says besides the data."""

    source: str = ""  # where the data came from, in words
    labels: list[str] | None = None
    label_name: str = ""
    predict: Sequence[float] = ()


def worked_page(
    line: FittedLine, values: Values, data: DataSet, options: Options
) -> tuple[Page, list[Block]]:
    """The sheet, and the blocks that its chart needs on another."""
    label_name = options.label_name if options.labels else "No."
    table, widths = worked_table(line.table, label_name, options.labels, values)
    chart, behind = scatter_plot(line, values, width=sum(widths))
    steps = StepWriter(line, values, room=sum(widths[1:]))
    predictions = [steps.prediction(x, k + 1) for k, x in enumerate(options.predict)]
    blocks = [
        _opening(line, options.source),
        [gap(6), *table, *left_out_note(data)],
        _coding(line, values),
        *map(steps.block, line.steps),
        _equation(line),
        *predictions,
        chart,
    ]
    return Page(NAME, widths, blocks), behind


def _opening(line: FittedLine, source: str) -> Block:
    x, y = line.table.x.name, line.table.y.name
    kind = "" if line.intercept else ", through the origin"
    strength = line.rounded(line.strength).text
    label = "r" if line.intercept else glossary.r_squared(intercept=False)
    summary = join(
        line.equation(), when(strength.equals(""), "", join(f"      {label} = ", strength))
    )
    status = Quantity(definition=checks.verdict(line.all_checks, line.all_well), name="check")
    return [
        paragraph(join("Least-squares line of ", y, " on ", x, kind), theme.TITLE),
        paragraph(
            f"{source} Change any blue number, and the whole sheet is worked again.".strip(),
            theme.NOTE,
        ),
        gap(4),
        paragraph(when(line.ok, summary, "No result: see below."), theme.ANSWER, least_height=26),
        Line([Slot(status, theme.PASSED, REST, alert=checks.PASS)], least_height=28),
    ]


def _coding(line: FittedLine, values: Values) -> Block:
    lines = []
    for each in line.table.coded:
        assert each.origin is not None
        x, origin = each.data.symbol, each.origin.symbol
        code = f"{each.working.symbol} = {x} − {origin}"
        if each.holds_dates:
            why = (
                f"A date is a count of days, and so the unit of {x} is one day. "
                f"The sums use {code}, the days since the earliest date."
            )
        else:
            why = (
                f"The {x} values are so close together, for their size, that their sums would lose "
                f"digits. The sums use the coded values {code} instead."
            )
        shown = number_formats.for_typed([values[each.origin]]).code
        # A General cell would take on the date format of the cells that it is worked from.
        style = replace(
            theme.RESULT, number_format="0" if shown == "General" and each.holds_dates else shown
        )
        lines += [paragraph(why), equals(origin, each.origin, style)]
    note = "Coding leaves the slope and r as they are. Only the intercept must be changed back."
    return lines and [*heading("Coded values"), *lines, paragraph(note)]


def _equation(line: FittedLine) -> Block:
    def form(label: str, text: Expr | str, style: Style = theme.WORKING) -> Line:
        shown = text if isinstance(text, str) else when(line.ok, text)
        return Line([Slot(label, theme.LEFT_SIDE), Slot(shown, style, REST)])

    x, y = line.table.x.name, line.table.y.name
    lines = [
        form("In symbols", "y′ = a + bx" if line.intercept else "y′ = bx"),
        form("In numbers", line.equation(), replace(theme.WORKING, bold=True)),
    ]
    if line.table.coded:
        lines.append(form("By calculator", line.coded_equation()))
    if isinstance(x, Quantity) or isinstance(y, Quantity):
        lines.append(form("In words", line.equation(join("predicted ", y), join(" × ", x))))
    return [*heading("Equation of the line"), *lines]
