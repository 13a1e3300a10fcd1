"""What a step can come to, given the values that a student had for the steps before it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from xlregress.coursework import mistakes
from xlregress.coursework.exercise import YES, Exercise
from xlregress.coursework.records import Question
from xlregress.coursework.tolerance import Band
from xlregress.report.algebra.evaluation import FormulaError, Values
from xlregress.report.algebra.expression import (
    Column,
    Expr,
    Variable,
    parts_of,
    rewritten,
    terms_of,
)


class Chain:
    """A step with no value of its own is worked out from those before it."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self._other_ways = exercise, mistakes.other_ways(exercise)
        self._used: dict[Variable, list[Any]] = {}
        self._astray: set[Variable] = set()

    def in_order(self, questions: Sequence[Question]) -> list[Question]:
        """As on the paper, except that a mean comes before its deviations."""
        exercise, ordered, seen = self._exercise, list[Question](), set[Expr]()
        asked: dict[Expr, Question] = {
            exercise.twin(exercise.results[q.name]): q for q in questions
        }

        def visit(part: Expr) -> None:
            if part not in seen:
                seen.add(part)
                if isinstance(part, Variable) and part.definition:
                    visit(exercise.working(part))
                for inner in parts_of(part):
                    visit(inner)
                ordered.extend(filter(None, [asked.get(part)]))

        for variable in asked:
            visit(variable)
        return ordered

    def use(
        self, name: str, choices: Sequence[Sequence[float]], *, is_astray: bool = False
    ) -> None:
        """Later steps may have gone on from any of these. Each has a value for every row."""
        result, distinct = self._exercise.results[name], dict.fromkeys(map(tuple, choices))
        values = [np.array(each) if isinstance(result, Column) else each[0] for each in distinct]
        for variable in (result, self._exercise.twin(result)):
            self._used[variable] = values
            self._astray |= {variable} if is_astray else set()

    def ways(self, name: str) -> list[Expr]:
        working = self._exercise.working(self._exercise.results[name])
        return [working, *self._other_ways.get(name, ())]

    def bands(self, working: Expr) -> tuple[list[Band], bool]:
        """For each row, unless it cannot be worked; and whether a wrong answer went into it."""
        whole, found = self._spelt_out(working), []
        parts = dict.fromkeys(terms_of(whole))
        inputs = [part for part in parts if isinstance(part, Variable) and part in self._used]
        for corner in product(*map(self._used.__getitem__, inputs)):
            with suppress(FormulaError):
                value = Values(dict(zip(inputs, corner, strict=True)))[whole]
                found.append(np.atleast_1d(as_number(value)).tolist())
        bands = [Band(min(row), max(row)) for row in zip(*found, strict=True)]
        return bands, not self._astray.isdisjoint(inputs)

    def _spelt_out(self, working: Expr) -> Expr:
        """In terms of the data, and of the answers so far."""

        def rule(part: Expr) -> Expr | None:
            if isinstance(part, Variable) and part.definition and part not in self._used:
                return self._spelt_out(self._exercise.working(part))
            return None

        return rewritten(working, rule)


def as_number(value: Any) -> Any:
    """A decision is 1 for yes."""
    return float(value == YES) if isinstance(value, str) else value
