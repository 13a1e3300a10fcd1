"""Judge each answer: against the truth, and then against the student's own earlier answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain

from xlregress.coursework import mistakes
from xlregress.coursework.chain import Chain, as_number
from xlregress.coursework.exercise import NO, YES, Exercise
from xlregress.coursework.records import Question
from xlregress.coursework.tolerance import Band, Rounding, last_place, rounded
from xlregress.coursework.topics import DECISION

Answer = float | str | None  # words are what could not be read as a number; None is a blank

GROUPED = re.compile(r"-?\d{1,3},\d{3}")
_NEAR = 0.02
_TOO_ROUGH = "This is close. Carry more figures through the working, and round only at the end."
_DRIFTED = "Your earlier rounding has moved it, though. Carry more figures through the working."
_GUESSED = 5  # answers that are all one number


class Verdict(Enum):
    RIGHT = "Right"
    FOLLOWS = "Follows from your earlier answer"
    WRONG = "Wrong"
    BLANK = "No answer"
    UNREAD = "Could not be read"


_WORST_FIRST = [Verdict.WRONG, Verdict.UNREAD, Verdict.BLANK, Verdict.FOLLOWS, Verdict.RIGHT]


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

    def __init__(self, exercise: Exercise, answers: Mapping[str, Sequence[Answer]]) -> None:
        self._exercise, self._answers, self._chain = exercise, answers, Chain(exercise)
        singles = Counter(own[0] for own in answers.values() if len(own) == 1)
        # Zeros, or one number all the way down, follow from each other without any working.
        self._guesses = {0, *(answer for answer, count in singles.items() if count >= _GUESSED)}

    def mark(self, questions: Sequence[Question]) -> list[Mark]:
        return list(map(self._judge, self._chain.in_order(questions)))

    def _judge(self, question: Question) -> Mark:
        name, answers = question.name, self._answers[question.name]
        truth = self._exercise.truth(name)
        given = [_read(name, *pair) for pair in zip(answers, truth, strict=True)]
        verdicts = self._verdicts(name, given, list(map(as_number, truth)))
        row = min(range(len(verdicts)), key=lambda i: _WORST_FIRST.index(verdicts[i]))
        share = sum(own in (Verdict.RIGHT, Verdict.FOLLOWS) for own in verdicts) / len(verdicts)
        is_guess = verdicts[row] is Verdict.WRONG and self._guesses.issuperset(given)
        mistake, answer = "", given[row]
        if name != DECISION and not is_guess:
            if verdicts[row] is Verdict.WRONG and isinstance(answer, float):
                mistake = self._diagnosis(name, answer, row, truth[row])
            elif verdicts == [Verdict.RIGHT] and self._has_drifted(name, answer, truth[row]):
                mistake = _DRIFTED
            self._go_on_from(name, given, truth, verdicts)
        place = row + 1 if len(verdicts) > 1 and verdicts[row] is not Verdict.RIGHT else None
        return Mark(question, answers[row], truth[row], verdicts[row], share, mistake, place)

    def _verdicts(self, name: str, given: Sequence[Answer], truth: list[float]) -> list[Verdict]:
        rule = self._exercise.rounding(name)
        verdicts = [Verdict.BLANK if answer is None else Verdict.UNREAD for answer in given]
        waiting = {i: answer for i, answer in enumerate(given) if isinstance(answer, float)}
        exact = [Band(true, true) for true in truth], False
        for bands, is_astray in chain([exact], map(self._chain.bands, self._chain.ways(name))):
            for i in [i for i in waiting if bands and rule.allows(waiting[i], bands[i])]:
                verdicts[i] = Verdict.FOLLOWS if is_astray else Verdict.RIGHT
                del waiting[i]
            if not waiting:
                break
        return [Verdict.WRONG if i in waiting else own for i, own in enumerate(verdicts)]

    def _has_drifted(self, name: str, answer: Answer, truth: float) -> bool:
        is_near = self._exercise.rounding(name).allows(as_number(answer), Band(truth, truth))
        return not is_near and abs(as_number(answer) - truth) > _NEAR * abs(truth)

    def _diagnosis(self, name: str, answer: float, row: int, truth: float) -> str:
        for words, working in mistakes.slips(self._exercise, name):
            bands, _ = self._chain.bands(working)
            if bands and Rounding().allows(answer, bands[min(row, len(bands) - 1)]):
                return words
        is_near = abs(answer - truth) <= max(_NEAR * abs(truth), min(1, last_place(answer)) / 2)
        return _TOO_ROUGH if is_near and not self._exercise.rounding(name).is_exact else ""

    def _go_on_from(
        self, name: str, given: Sequence[Answer], truth: list[float], verdicts: Sequence[Verdict]
    ) -> None:
        if not any(isinstance(answer, float) for answer in given):
            return
        own = [a if isinstance(a, float) else true for a, true in zip(given, truth, strict=True)]
        is_astray = Verdict.WRONG in verdicts or Verdict.FOLLOWS in verdicts
        choices = [own] if is_astray else [own, truth]
        if not self._exercise.rounding(name).is_exact:
            # They may have gone on with more digits than they wrote, or with fewer.
            slack = [min(last_place(a) / 2, abs(a) / 200) for a in own]
            ends = [[a + sign * s for a, s in zip(own, slack, strict=True)] for sign in (-1, 1)]
            choices += ends if is_astray else [list(map(rounded, truth))]
        self._chain.use(name, choices, is_astray=is_astray)


def _read(name: str, answer: Answer, truth: float | str) -> Answer:
    if name == DECISION:
        return as_number(answer) if answer in (YES, NO) else answer
    if isinstance(answer, str) and GROUPED.fullmatch(answer):
        # Its two readings are a thousand times apart, so there is no doubt which is meant.
        readings = (float(answer.replace(",", mark)) for mark in ("", "."))
        answer = min(readings, key=lambda reading: abs(reading - float(truth)))
    # Tables give critical t with either sign.
    return abs(answer) if name == "t_critical" and isinstance(answer, float) else answer
