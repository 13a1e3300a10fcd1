"""One student's problem: the report's own table and steps, on their data."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from xlregress.coursework.records import Assignment, Question, Student
from xlregress.coursework.tolerance import HUNDREDTH, Rounding, coarsest
from xlregress.coursework.topics import DECISION, topic_of
from xlregress.data import DataSet
from xlregress.errors import PlanError
from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import (
    Call,
    Column,
    Expr,
    Quantity,
    Variable,
    call,
    rewritten,
    when,
)
from xlregress.report.options import Course, Method, Notation, Options
from xlregress.report.sheets.tests import t_from_r
from xlregress.report.sheets.worked_line import titled
from xlregress.report.sheets.writer import Writer
from xlregress.report.working.coordinates import coordinate
from xlregress.report.working.derived import Variables
from xlregress.report.working.line import FittedLine
from xlregress.report.working.methods import SPREAD
from xlregress.report.working.steps import Section
from xlregress.report.working.symbols import SYMBOLS
from xlregress.stats.figures import plain

YES, NO = "yes", "no"


class Exercise:
    """Values are never coded, so that every paper has the same steps."""

    def __init__(self, assignment: Assignment, student: Student) -> None:
        self.assignment, self.student, self.values = assignment, student, Values()
        y, x, names = (
            np.array(student.y),
            np.array([student.x]),
            [assignment.y_name, assignment.x_name],
        )
        data = DataSet(y, x, names, [None, None], np.ones(len(y), bool), {}, {})
        variables = Variables(data, [None, None], np.empty((1, 0)), [])
        course = Course(Method(assignment.method), Notation(assignment.notation), assignment.alpha)
        v, u = (coordinate(letter, variables, i, coded=False) for i, letter in enumerate("yx"))
        self.line = FittedLine(u, v, course.method, SYMBOLS[course.notation], intercept=True)
        self.writer = Writer(self.line, self.values, variables, Options(course=course))
        self._workings: dict[Variable, Expr] = {}
        self.inference = self.writer.inference
        self.new_x = Quantity("x", given=student.new_x)
        self.predicted = self.inference.prediction([self.new_x], 1).fitted
        self.t = t_from_r(self.writer, self.line)
        self.decision = self.line.steps.add(
            "Reject H₀?",
            DECISION,
            when(call("ABS", self.t) > self.inference.t_critical, YES, NO),
            symbols="yes if the size of t is above t*, and otherwise no",
        )

    def check(self) -> None:
        if not self.values[self.line.ok]:
            raise PlanError(
                "The values are too close together, for their size, to be worked by hand. "
                "Subtract a constant from them."
            )

    @cached_property
    def sections(self) -> list[Section]:
        """Those that are asked."""
        kept = (
            section._replace(results=[r for r in section.results if self._is_asked(r)])
            for section in self._all_sections()
        )
        return [section for section in kept if section.results]

    def _all_sections(self) -> Iterator[Section]:
        line, tests, alpha = self.line, self.inference, plain(self.assignment.alpha)
        yield from map(titled, line.sections)
        if self.assignment.method == Method.SUMS:
            yield Section("Standard deviations", SPREAD, [line.worked.sd_x, line.worked.sd_y])
        where = f"{self.assignment.x_name} is {plain(self.student.new_x)}"
        yield Section(
            "Prediction", f"Predict {self.assignment.y_name} where {where}.", [self.predicted]
        )
        yield Section(
            "Variation",
            "The total sum of squares, SST, is the part that the line accounts for, SSR, plus the "
            "part that it does not, SSE. "
            f"A residual, {line.symbols.residual}, is y − {line.symbols.fitted}.",
            [line.sxx, line.ss_total, line.ss_regression, line.ss_error, tests.r_squared],
        )
        yield Section(
            "The F test",
            f"Of H₀, that the true line is level, at α = {alpha}. df₁ and df₂ are the degrees of "
            "freedom for regression and for error.",
            [tests.ms_regression, tests.ms_error, tests.f, tests.f_critical],
        )
        yield Section(
            "The t test",
            f"Of H₀, that the true correlation is 0. It is two-sided, at α = {alpha}.",
            [self.t, tests.t_critical, self.decision],
        )

    def _is_asked(self, result: Variable) -> bool:
        return topic_of(name_of(result)) in self.assignment.marks

    @cached_property
    def results(self) -> dict[str, Variable]:
        """Everything that can be asked, by name, in the paper's order."""
        table = self.line.table
        steps = (result for section in self._all_sections() for result in section.results)
        columns = {
            name_of(table.sums[c]) if c in table.sums else c.symbol: c for c in table.columns
        }
        sums = {
            name_of(table.sums[c]): table.sums[c]
            for c in (table.x.data, table.y.data, *table.columns)
            if c in table.sums
        }
        return (
            {f"each_{k.removeprefix('sum_')}": c for k, c in columns.items()}
            | sums
            | {name_of(r): r for r in steps}
        )

    def twin(self, result: Variable) -> Variable:
        """The table's own cell for a mean or a spread, which later steps use."""
        feet = (cell for row in self.line.table.footers.values() for cell in row.values())
        return next((cell for cell in feet if cell.name == name_of(result)), result)

    def working(self, result: Variable) -> Expr:
        """Without the report's guards, which would refuse a student's wrong table."""
        if result not in self._workings:
            steps, own = self.line.steps, self._steps_of_twins.get(result, result)
            whole = (
                steps[own].working if isinstance(own, Quantity) and own in steps else own.definition
            )
            assert whole
            self._workings[result] = (
                whole if result is self.decision else rewritten(whole, self._unguarded)
            )
        return self._workings[result]

    def _unguarded(self, part: Expr) -> Expr | None:
        match part:
            case Call("IF", (condition, then, otherwise)):
                return rewritten(then if self.values[condition] else otherwise, self._unguarded)
        return None

    @cached_property
    def _steps_of_twins(self) -> dict[Variable, Variable]:
        return {self.twin(result): result for result in self.results.values()}

    def truth(self, name: str) -> list[Any]:
        """For each row."""
        return list(np.atleast_1d(self.values[self.results[name]]).tolist())

    def rounding(self, name: str) -> Rounding:
        """What is got from the data by adding and multiplying alone must be exact."""
        table, result = self.line.table, self.results[name]
        if result in table.rounded:
            return Rounding(step=min(HUNDREDTH, coarsest(max(map(abs, self.truth(name))))))
        rough = [table.sums.get(column) for column in table.rounded]
        return Rounding(result in (*table.columns, *table.sums.values()) and result not in rough)

    def questions(self) -> list[Question]:
        asked = {
            name: r for name, r in self.results.items() if topic_of(name) in self.assignment.marks
        }
        sizes, sums = Counter(map(topic_of, asked)), list(self.line.table.sums.values())
        questions, number = [], 0
        for name, result in asked.items():
            place = "column" if isinstance(result, Column) else "sum" if result in sums else "step"
            number += place == "step"
            label = (
                f"{number}.  {result.symbol}{' =' if name != DECISION else ''}"
                if place == "step"
                else result.symbol
            )
            total = self.assignment.marks[topic := topic_of(name)]
            questions.append(
                Question(name, label, place, topic, 1.0 if total is None else total / sizes[topic])
            )
        return questions


def name_of(result: Variable) -> str:
    return result.name.removeprefix("worked_")
