"""Parts of the first sheet that a line and a larger model share."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.report.algebra.expression import Expr, Operand, call, join, phrase, when
from xlregress.report.paper import number_formats, theme
from xlregress.report.paper.blocks import REST, Block, Line, Slot, gap, heading, paragraph
from xlregress.report.sheets.writer import Writer, opening
from xlregress.report.working.coordinates import Coordinate
from xlregress.report.working.regression import Term

WORKING = "Working"


def first_opening(writer: Writer, title: Expr, answer: Expr) -> list[Line]:
    kind = "" if writer.fit.has_intercept else ", through the origin"
    invitation = (
        "" if writer.fit.is_fixed else "Change any blue number, and every sheet is worked again."
    )
    shown = when(writer.fit.ok, answer, "No result: see below.")
    return [
        *opening(join(title, kind), f"{writer.options.source} {invitation}".strip()),
        gap(4),
        paragraph(shown, theme.ANSWER, least_height=26),
    ]


def coding(writer: Writer, coded: Sequence[Coordinate], closing: str) -> Block:
    lines = []
    for each in coded:
        assert each.origin is not None
        x, origin = each.data.symbol, each.origin.symbol
        code = f"{each.working.symbol} = {x} − {origin}"
        if each.holds_dates:
            why = (
                f"A date is a count of days, and so the unit of {x} is one day. "
                f"Day 1 is 1 January 1900. The sums use {code}, the days since day {origin}."
            )
        else:
            why = (
                f"The {x} values are so close together, for their size, that their sums would lose "
                f"digits. The sums use the coded values {code} instead."
            )
        shown = number_formats.for_typed([writer.values[each.origin]]).code
        # A General cell would take on the date format of the cells that it is worked from.
        style = replace(
            theme.RESULT, number_format="0" if shown == "General" and each.holds_dates else shown
        )
        left = Slot(f"{origin} =", replace(theme.LEFT_SIDE, bold=True))
        lines += [paragraph(why), Line([left, Slot(writer.cell(each.origin), style, REST)])]
    return lines and [*heading("Coded values"), *lines, paragraph(closing)]


def unit_of(each: Coordinate) -> Expr:
    return join("extra day of " if each.holds_dates else "extra unit of ", each.name)


def slope_in_words(writer: Writer, term: Term, x: Coordinate, start: str = "Each") -> Expr:
    """It says what goes with what, and nothing of cause."""
    figure, y = writer.fit.rounded[term.coefficient], writer.fit.y.name
    size = call("SUBSTITUTE", figure.text, "−", "")
    way = when(term.coefficient < 0, " lower", " higher")
    change = when(figure.numeral.digits > 0, join(size, way), "no different")
    if x.derivation and (level := x.derivation.level):
        opening, baseline = start[: -len("each")], x.derivation.baseline
        case = (
            f"{opening}{'where' if opening else 'Where'} {x.derivation.source.name[:60]} is {level}"
        )
        if not baseline:
            return join(case, ", the predicted ", y, " starts from ", figure.text, ".")
        than = join(when(figure.numeral.digits > 0, " than for ", " from that for "), baseline)
        return join(case, ", the predicted ", y, " is ", change, than, ".")
    return phrase(
        "{start} {unit} goes with a predicted {y} that is {change}.",
        start=start,
        unit=unit_of(x),
        y=y,
        change=change,
    )


def predictors_in_words(writer: Writer) -> Operand:
    xs = writer.fit.used
    if len(xs) > 2:
        return f"the {len(xs)} {'terms' if any(x.derivation for x in xs) else 'predictors'}"
    return xs[0].name if len(xs) == 1 else join(xs[0].name, " and ", xs[1].name)
