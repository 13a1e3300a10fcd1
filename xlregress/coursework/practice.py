"""Formulas that say right or wrong as an answer is typed. They hold the answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from xlregress.coursework.exercise import Exercise
from xlregress.coursework.marking import Marker
from xlregress.coursework.records import Question
from xlregress.coursework.tolerance import Band, rounded
from xlregress.coursework.topics import DECISION
from xlregress.report.algebra.expression import Expr, Quantity, Variable, call, join, when
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import REST, Block, Body, Line, Part, Slot, Strip
from xlregress.report.working.checks import FAIL, PASS

_STYLE = replace(theme.BODY, bold=True, colour=theme.NAVY, indent=1, wrap=False)


class Verdicts:
    """An answer is right if it could come of working to three figures."""

    def __init__(self, exercise: Exercise, questions: Sequence[Question]) -> None:
        self._exercise = exercise
        self.unanswered: dict[Variable, Any] = {}  # what each verdict shows until then
        self._names = {question.label: question.name for question in questions}
        self._bands: dict[str, list[Band]] = {}
        marker = Marker(exercise)
        for question in marker.in_order(questions):
            result = exercise.results[question.name]
            if question.name != DECISION:
                truth, is_exact = (
                    np.atleast_1d(exercise.values[result]).tolist(),
                    exercise.is_exact(result),
                )
                self._bands[question.name] = [
                    b.widened(is_exact=is_exact) for b in marker.reach(question)
                ]
                marker.mark(
                    [question], {question.name: truth if is_exact else list(map(rounded, truth))}
                )

    def of(self, question: Question, cell: Quantity) -> Slot:
        if question.name == DECISION:
            is_right = call("LOWER", call("TRIM", cell)).equals(
                self._exercise.values[self._exercise.decision]
            )
        else:
            is_right = self._is_within(cell, question.name, 0)
        hint = "yes or no" * (question.name == DECISION)
        verdict = Quantity(
            definition=when(cell.equals(""), hint, when(is_right, f"{PASS} right", f"{FAIL} wrong"))
        )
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
        signs = (
            when(
                cell.equals(""),
                "",
                when(self._is_within(cell, self._names[cell.symbol], row), f"{PASS} ", f"{FAIL} "),
            )
            for cell, row in cells
        )
        verdict = Quantity(definition=join(*signs))
        self.unanswered[verdict] = ""
        return replace(line, slots=[*line.slots, Slot(verdict, _STYLE)])

    def _is_within(self, cell: Quantity, name: str, row: int) -> Expr:
        low, high = (float(f"{end:.12g}") for end in self._bands[name][row])
        number = call("ABS", cell) if name == "t_critical" else cell + 0
        return call("IFERROR", call("AND", number >= low, number <= high), False)
