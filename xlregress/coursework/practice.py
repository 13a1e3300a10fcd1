"""Formulas that say right or wrong as an answer is typed. They hold the answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xlregress.coursework.chain import Chain
from xlregress.coursework.exercise import NO, YES, Exercise
from xlregress.coursework.records import Question
from xlregress.coursework.tolerance import Band
from xlregress.coursework.topics import DECISION
from xlregress.report.algebra.expression import Expr, Quantity, Variable, call, join, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import REST, Block, Body, Line, Part, Slot, Strip
from xlregress.report.working.checks import FAIL, PASS

_ROUGHLY = "≈ close: right, if you rounded on the way"
_FIRST_LETTERS = {YES: "yrt", NO: "ndf"}  # reject, true; do not or fail to reject, false
_STYLE = replace(theme.BODY, bold=True, colour=theme.NAVY, indent=1, wrap=False)


class Verdicts:
    """An answer passes if it could come of rounding every step before it."""

    def __init__(self, exercise: Exercise, questions: Sequence[Question]) -> None:
        self._exercise = exercise
        self.unanswered: dict[Variable, Any] = {}  # what each verdict shows until then
        self._names = {question.label: question.name for question in questions}
        self._bands: dict[str, list[Band]] = {}
        chain = Chain(exercise)
        for name in (q.name for q in chain.in_order(questions) if q.name != DECISION):
            rule, found = exercise.rounding(name), [chain.bands(way)[0] for way in chain.ways(name)]
            rows = zip(*filter(None, found), strict=True)
            bands = (Band(min(b.low for b in own), max(b.high for b in own)) for own in rows)
            self._bands[name] = list(map(rule.widened, bands))
            if not rule.is_exact:
                chain.use(name, list(zip(*self._bands[name], strict=True)))

    def of(self, question: Question, cell: Quantity) -> Slot:
        name, right, wrong = question.name, f"{PASS} right", f"{FAIL} wrong"
        (truth,), hint = self._exercise.truth(name), "yes or no" if name == DECISION else ""
        if name == DECISION:
            first = call("LOWER", call("LEFT", call("TRIM", cell)))
            words = when(call("OR", *map(first.equals, _FIRST_LETTERS[truth])), right, wrong)
        else:
            narrow = self._exercise.rounding(name).widened(Band(truth, truth))
            roughly = when(_is_within(cell, name, self._bands[name][0]), _ROUGHLY, wrong)
            words = when(_is_within(cell, name, narrow), right, roughly)
        verdict = Quantity(definition=when(cell.equals(""), hint, words))
        self.unanswered[verdict] = hint
        return Slot(verdict, _STYLE, REST)

    def beside(self, table: Block) -> Block:
        """With a sign for each of a row's answers, in a column at its right."""
        return [own for part in table for own in self._checked(part)]

    def _checked(self, part: Part) -> list[Part]:
        if isinstance(part, Line):
            cells = [slot.content for slot in part.slots if isinstance(slot.content, Quantity)]
            return [self._with_signs(part, [(cell, 0) for cell in cells]) if cells else part]
        assert isinstance(part, Body)
        lines: list[Part] = []
        for i in range(part.count):
            slots = [self._slot(strip, i) for strip in part.strips]
            cells = [slot.content for slot in slots if isinstance(slot.content, Quantity)]
            lines.append(self._with_signs(Line(slots), [(cell, i) for cell in cells]))
        return lines

    @staticmethod
    def _slot(strip: Strip, row: int) -> Slot:
        value = strip.column.given[row]
        return Slot(Quantity(strip.column.symbol) if value is None else float(value), strip.style)

    def _with_signs(self, line: Line, cells: Sequence[tuple[Quantity, int]]) -> Line:
        verdict = Quantity(definition=join(*(self._sign(cell, row) for cell, row in cells)))
        self.unanswered[verdict] = ""
        return replace(line, slots=[*line.slots, Slot(verdict, _STYLE)])

    def _sign(self, cell: Quantity, row: int) -> Expr:
        name = self._names[cell.symbol]
        is_right = _is_within(cell, name, self._bands[name][row])
        return when(cell.equals(""), "", when(is_right, f"{PASS} ", f"{FAIL} "))


def _is_within(cell: Quantity, name: str, band: Band) -> Expr:
    low, high = (float(f"{end:.12g}") for end in band)
    number = call("ABS", cell) if name == "t_critical" else cell + 0
    return call("IFERROR", call("AND", number >= low, number <= high), False)
