"""What every sheet is written with: results as cells, as lines of working, and within sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from xlregress.report.algebra import printing
from xlregress.report.algebra.errors import trusted_places
from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import Column, Expr, Operand, Quantity, call, join, when
from xlregress.report.algebra.numerals import decade
from xlregress.report.options import Options
from xlregress.report.paper import number_formats, theme
from xlregress.report.paper.blocks import REST, Block, Line, Slot, gap, heading, labelled, paragraph
from xlregress.report.working.checks import Check, tally
from xlregress.report.working.coordinates import flag
from xlregress.report.working.derived import Variables
from xlregress.report.working.inference import Inference
from xlregress.report.working.regression import Regression
from xlregress.report.working.steps import Section
from xlregress.xlsx.model import Style

PLAIN_WIDTHS = (20, *[12] * 6)  # for a sheet with no table of its own
_MOST_DIGITS = 14
_PLACES_FOR_WORDS = 6  # until an edit brings the number into being
_SHARE_OF_LINE = 0.6  # a fraction longer than this goes on two lines, to leave room for edits
_RESCALED = 30  # times: a change of this much calls for other decimal places
_LONG_TABLE = 25  # rows: a longer one has a sheet to itself, so that its heading can stay in view


@dataclass(frozen=True)
class Draft:
    """A sheet, less the live check that goes under its opening."""

    name: str
    widths: Sequence[float]
    opening: Block
    blocks: Sequence[Block]
    checks: Sequence[Check] = ()  # its own, besides the workbook's
    is_long: bool = False


def opening(title: Expr | str, note: str) -> list[Line]:
    return [paragraph(title, theme.TITLE), paragraph(note, theme.NOTE)]


def with_table(draft: Draft, table: Block, rows: int, second_name: str) -> list[Draft]:
    """The draft with a table before its blocks: on the same sheet, or if long on one of its own."""
    if rows <= _LONG_TABLE:
        return [replace(draft, blocks=[table, *draft.blocks])]
    pointer = paragraph(f"The working goes on in the sheet “{second_name}”.", theme.NOTE)
    first = replace(draft, blocks=[[*table, gap(), pointer]], is_long=True)
    return [first, replace(draft, name=second_name, widths=PLAIN_WIDTHS)]


def mention(name: Operand) -> Expr | str:
    """A variable's name, in a cell other than the one that it lives in."""
    assert isinstance(name, Expr | str)
    return call("T", name) if isinstance(name, Quantity) else name


@dataclass
class Writer:
    fit: Regression
    values: Values
    variables: Variables
    options: Options
    behind: list[Block] = field(default_factory=list)  # cells that charts are drawn from
    _alpha_sheet: str = ""
    _placed: set[Quantity] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.data = self.variables.data
        self.steps, self.quotes = self.fit.steps, self.fit.steps.quotes

    @cached_property
    def inference(self) -> Inference:
        return Inference(self.fit, self.options.course.alpha)

    @cached_property
    def labels(self) -> Column:
        return Column(given=self.options.labels)

    def is_placed(self, quantity: Quantity) -> bool:
        return quantity in self._placed

    def cell(self, quantity: Quantity) -> Quantity:
        """It lives where it is first shown. Anywhere else has a copy."""
        if quantity in self._placed:
            return Quantity(quantity.symbol, quantity)
        self._placed.add(quantity)
        return quantity

    def slot(self, result: Quantity, style: Style = theme.WORKED, span: int = 1) -> Slot:
        """A result, to as many places as are wanted and right."""
        value, cell, error = self.values[result], self.cell(result), self.steps.error(result)
        if self.quotes.bounds[result].is_exact:
            return Slot(cell, replace(style, number_format="0"), span)
        if isinstance(value, str) or abs(value) <= self.values[error]:
            value, places = 0.0, min(_PLACES_FOR_WORDS, int(self._trusted(error)))
        else:
            limits = (self.steps.places(result), _MOST_DIGITS - 1 - decade(result))
            places = int(min(self._trusted(error), self.values[call("MIN", *limits)]))
        return _formatted(Slot(cell, style, span), value, places, error)

    def _trusted(self, error: Quantity) -> float:
        places = self.values[call("IFERROR", trusted_places(error), _PLACES_FOR_WORDS)]
        return float(places)

    def text(self, result: Quantity, digits: int | None = None) -> Quantity:
        """For a sentence: as its cell shows it, or to some significant digits."""
        if digits or self.quotes.bounds[result].is_exact:
            return self.quotes.figure(result, digits or _MOST_DIGITS).text
        return self.quotes.rounded(result, self.steps.places(result)).text

    def section(self, section: Section, *after: Line) -> Block:
        title, purpose, results = section
        return [*heading(title, purpose), *self.working(results)[1:], *after]

    def working(self, results: Sequence[Quantity]) -> list[Line]:
        return [line for result in results for line in (gap(4), *self.lines(result))]

    def lines(self, result: Quantity) -> list[Line]:
        """One step: in symbols, with the numbers put in, and its result."""
        step, left = self.steps[result], f"{result.symbol} ="
        texts: list[Expr | str] = [step.symbols or printing.in_symbols(step.working)]
        if step.in_full:
            numbers = (self._in_full(result), self.quotes.simplified(step.working))
            texts += [when(step.exists, text) for text in numbers if text]
        elif not step.symbols:
            put_in = self.quotes.substituted(step.working, self.steps.operand_digits(result))
            texts = [join(texts[0], when(step.exists, join("  =  ", put_in)))]
        answer = [
            Slot(left, replace(theme.LEFT_SIDE, bold=True)),
            self.slot(result, theme.RESULT, REST),
        ]
        return [*(labelled(left, text) for text in texts), Line(answer)]

    def _in_full(self, result: Quantity) -> Expr:
        working, digits = self.steps[result].working, self.steps.operand_digits(result)
        text = self.values[self.quotes.substituted(working, digits)]
        room = (theme.SHEET_WIDTH - PLAIN_WIDTHS[1]) * _SHARE_OF_LINE
        is_long = theme.line_count(text, theme.WORKING, room) > 1
        return self.quotes.substituted(working, digits, two_lines=is_long)

    def conclusion(self, text: Expr) -> list[Line]:
        return [gap(4), paragraph(when(self.fit.ok, text), theme.CONCLUSION)]

    def question(self, label: str, given: Quantity, code: str, *after: Slot) -> Line:
        """An input cell; or a copy of one, if an earlier sheet has it."""
        is_copy = self.is_placed(given) or given.definition
        style = replace(theme.RESULT, at_top=False) if is_copy else theme.QUESTION
        cell = Slot(self.cell(given), replace(style, number_format=code))
        return Line([Slot(label, replace(theme.LEFT_SIDE, at_top=False)), cell, *after])

    def alpha_line(self, sheet: str) -> Line:
        inference = self.inference
        note = "The significance level: the risk that you accept of rejecting H₀ when it is true."
        if self.is_placed(inference.alpha):
            note = f"The significance level. To change it, go to the sheet “{self._alpha_sheet}”."
        else:
            self._alpha_sheet = sheet
        text = when(inference.alpha_ok.condition, note, "Type a number above 0 and up to 0.5.")
        return self.question("α =", inference.alpha, "General", aside(text))

    @cached_property
    def is_rescaled(self) -> Quantity:
        """Whether edits have made a table's fixed decimal places too few or too many."""
        fit = self.fit
        spreads = [call("SQRT", fit.ss_error), fit.y_spread]
        spreads += [call("MAX", x.data) - call("MIN", x.data) for x in fit.xs]
        changes = [
            1
            * call(
                "OR", spread > _RESCALED * then, call("AND", spread > 0, spread < then / _RESCALED)
            )
            for spread in spreads
            if (then := float(f"{self.values[spread]:.1g}"))
        ]
        return flag(
            "Whether the data have changed scale",
            tally("Changes of scale", changes) > 0,
            "is_rescaled",
        )


def aside(text: Expr | str) -> Slot:
    return Slot(text, replace(theme.NOTE, indent=1), REST)


def _formatted(slot: Slot, value: float, places: int, error: Quantity) -> Slot:
    """The places are fixed, and an edit may leave too few digits in them, or too many before."""
    assert isinstance(slot.content, Expr)
    size = call("ABS", slot.content)
    is_real = size > (error if error.name else 0)
    code = number_formats.for_result(value, places)
    is_lost = call("AND", size < 10.0 ** (2 - places), is_real)
    if places < 0 and not value:  # rounding error, in numbers so large that it has whole digits
        code, is_lost = '"0"', is_real
    elif slot.span == 1:
        is_lost = call("OR", is_lost, size >= 1000 * max(1.0, abs(value)))
    return replace(slot, style=replace(slot.style, number_format=code), scientific_if=is_lost)
