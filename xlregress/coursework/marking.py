"""Judge each answer: against the truth, and then against the student's own earlier answers."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product
from typing import Any

import numpy as np

from xlregress.coursework import mistakes
from xlregress.coursework.exercise import NO, YES, Exercise
from xlregress.coursework.records import Question
from xlregress.coursework.tolerance import Band, last_place, rounded
from xlregress.coursework.topics import DECISION
from xlregress.report.algebra.evaluation import FormulaError, Values
from xlregress.report.algebra.expression import (
    Column,
    Expr,
    Variable,
    parts_of,
    rewritten,
    terms_of,
)

Answer = float | str | None  # words are what could not be read as a number; None is a blank

_NEAR = 0.02
_TOO_ROUGH = "This is close, but too rough. Keep at least three significant figures at every step."


class Verdict(Enum):
    RIGHT = "Right"
    FOLLOWS = "Follows from your earlier answer"
    WRONG = "Wrong"
    BLANK = "No answer"
    UNREAD = "Could not be read"


@dataclass(frozen=True)
class Mark:
    question: Question
    given: Answer  # for a column, in its first row that is not right
    right: float | str
    verdict: Verdict
    share: float  # of the question's marks
    mistake: str = ""
    row: int | None = None

    @property
    def points(self) -> float:
        return self.share * self.question.marks


class Marker:
    """Answers are judged in the order in which they are worked, so that none excuses itself."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self._other_ways = exercise, mistakes.other_ways(exercise)
        self._used: dict[Variable, list[Any]] = {}  # the values that later steps may have used
        self._astray: set[Variable] = set()

    def mark(
        self, questions: Sequence[Question], answers: Mapping[str, Sequence[Answer]]
    ) -> list[Mark]:
        return [self._judge(q, answers[q.name]) for q in self.in_order(questions)]

    def in_order(self, questions: Sequence[Question]) -> list[Question]:
        """As on the paper, except that a mean comes before its deviations."""
        exercise, ordered, seen = self.exercise, list[Question](), set[Expr]()
        asked = {exercise.twin(exercise.results[q.name]): q for q in questions}

        def visit(part: Expr) -> None:
            if part not in seen:
                seen.add(part)
                question = asked.get(part) if isinstance(part, Variable) else None
                own = exercise.results[question.name] if question else part
                for inner in (
                    [exercise.working(own)]
                    if isinstance(own, Variable) and own.definition
                    else parts_of(own)
                ):
                    visit(inner)
                ordered.extend(filter(None, [question]))

        for variable in asked:
            visit(variable)
        return ordered

    def reach(self, question: Question) -> list[Band]:
        """For each row, all that any right way of working it can come to."""
        found = [self._bands(working)[0] for working in self._ways(question)]
        rows = zip(*filter(None, found), strict=True)
        return [Band(min(b.low for b in own), max(b.high for b in own)) for own in rows]

    def _ways(self, question: Question) -> list[Expr]:
        working = self.exercise.working(self.exercise.results[question.name])
        return [working, *self._other_ways.get(question.name, ())]

    def _bands(self, working: Expr) -> tuple[list[Band], bool]:
        """For each row; and whether a wrong answer went into it."""
        whole = self._spelt_out(working)
        inputs = list(
            dict.fromkeys(t for t in terms_of(whole) if isinstance(t, Variable) and t in self._used)
        )
        found = []
        for corner in product(*(self._used[variable] for variable in inputs)):
            with suppress(FormulaError):
                value = Values(dict(zip(inputs, corner, strict=True)))[whole]
                found.append(np.atleast_1d(_as_number(value)))
        ends = (
            zip(np.min(found, axis=0).tolist(), np.max(found, axis=0).tolist(), strict=True)
            if found
            else ()
        )
        return [Band(*pair) for pair in ends], not self._astray.isdisjoint(inputs)

    def _spelt_out(self, working: Expr) -> Expr:
        """In terms of the data, and of the answers so far."""

        def rule(part: Expr) -> Expr | None:
            if isinstance(part, Variable) and part.definition and part not in self._used:
                return self._spelt_out(self.exercise.working(part))
            return None

        return rewritten(working, rule)

    def _judge(self, question: Question, answers: Sequence[Answer]) -> Mark:
        result = self.exercise.results[question.name]
        truth = np.atleast_1d(self.exercise.values[result]).tolist()
        is_exact = self.exercise.is_exact(result)
        given = [_read(question, answer) for answer in answers]
        verdicts = self._verdicts(given, truth, self._ways(question), is_exact)
        row = next(
            (
                i
                for kind in (Verdict.WRONG, Verdict.UNREAD, Verdict.BLANK, Verdict.FOLLOWS)
                for i, own in enumerate(verdicts)
                if own is kind
            ),
            0,
        )
        share = sum(own in (Verdict.RIGHT, Verdict.FOLLOWS) for own in verdicts) / len(verdicts)
        mark = Mark(question, answers[row], truth[row], verdicts[row], share)
        if verdicts[row] is Verdict.WRONG and isinstance(number := given[row], float):
            mark = replace(mark, mistake=self._diagnosis(question.name, number, row, truth[row]))
        self._remember(result, given, truth, verdicts)
        return (
            replace(mark, row=row + 1)
            if isinstance(result, Column) and set(verdicts) != {Verdict.RIGHT}
            else mark
        )

    def _verdicts(
        self, given: Sequence[Answer], truth: list[Any], ways: Sequence[Expr], is_exact: bool
    ) -> list[Verdict]:
        verdicts = [
            Verdict.BLANK
            if answer is None
            else Verdict.UNREAD
            if isinstance(answer, str)
            else Verdict.RIGHT
            if Band(*[_as_number(true)] * 2).holds(answer, is_exact=is_exact)
            else Verdict.WRONG
            for answer, true in zip(given, truth, strict=True)
        ]
        for working in ways:
            if Verdict.WRONG not in verdicts:
                break
            bands, is_astray = self._bands(working)
            for i, (band, answer) in enumerate(zip(bands, given, strict=False)):
                if (
                    verdicts[i] is Verdict.WRONG
                    and isinstance(answer, float)
                    and band.holds(answer, is_exact=is_exact)
                ):
                    verdicts[i] = Verdict.FOLLOWS if is_astray else Verdict.RIGHT
        return verdicts

    def _diagnosis(self, name: str, answer: float, row: int, truth: Any) -> str:
        if name == DECISION:
            return ""
        for words, working in mistakes.slips(self.exercise, name):
            bands, _ = self._bands(working)
            if bands and bands[min(row, len(bands) - 1)].holds(answer):
                return words
        is_near = (
            math.isclose(answer, truth, rel_tol=_NEAR)
            or abs(answer - truth) <= last_place(answer) / 2
        )
        return _TOO_ROUGH * (is_near and not self.exercise.is_exact(self.exercise.results[name]))

    def _remember(
        self,
        result: Variable,
        given: Sequence[Answer],
        truth: list[Any],
        verdicts: Sequence[Verdict],
    ) -> None:
        """A blank is not remembered, so later steps work it out from what came before it."""
        if not any(isinstance(answer, float) for answer in given) or isinstance(truth[0], str):
            return
        own = [a if isinstance(a, float) else true for a, true in zip(given, truth, strict=True)]
        is_astray = Verdict.WRONG in verdicts or Verdict.FOLLOWS in verdicts
        if self.exercise.is_exact(result):
            choices = [own] if is_astray else [own, truth]
        elif is_astray:  # they may have gone on with more digits than they wrote
            choices = [
                [a + sign * min(last_place(a) / 2, abs(a) / 200) for a in own] for sign in (-1, 1)
            ]
        else:
            choices = [own, truth, list(map(rounded, truth))]
        distinct = [list(each) for each in dict.fromkeys(map(tuple, choices))]
        values = [np.array(each) if isinstance(result, Column) else each[0] for each in distinct]
        for variable in (result, self.exercise.twin(result)):
            self._used[variable] = values
            self._astray |= {variable} if is_astray else set()


def _read(question: Question, answer: Answer) -> Answer:
    if question.name == DECISION:
        return (
            _as_number(answer) if answer in (YES, NO) else None if answer is None else str(answer)
        )
    # Tables give critical t with either sign.
    return abs(answer) if question.name == "t_critical" and isinstance(answer, float) else answer


def _as_number(value: Any) -> Any:
    return float(value == YES) if isinstance(value, str) else value
