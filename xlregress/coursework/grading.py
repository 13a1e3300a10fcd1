"""From what one student returned to their row of the gradebook, and their feedback."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xlregress.coursework import feedback
from xlregress.coursework.exercise import Exercise
from xlregress.coursework.gradebook import BLANK, CHECK, DUPLICATE, MARKED, MISSING, Entry
from xlregress.coursework.marking import Mark, Marker, Verdict
from xlregress.coursework.records import Assignment, Question, Student
from xlregress.coursework.scripts import UNREADABLE, Script
from xlregress.errors import OutputError
from xlregress.xlsx.output import discard, save

_CHANGED = "The data were changed. The paper is marked against the data as issued."


@dataclass(frozen=True)
class Grading:
    assignment: Assignment
    questions: Sequence[Question]
    student: Student
    scripts: Sequence[Script]
    folder: Path
    force: bool

    def __call__(self) -> Entry:
        entry = self._entry()
        if entry.score is None:
            discard(self._feedback, self.student.code)  # from an earlier run
        return entry

    def failed(self, reason: str) -> Entry:
        return self._unscored(UNREADABLE, [reason])

    @property
    def _feedback(self) -> Path:
        return self.folder / f"{self.student.file} feedback.xlsx"

    def _unscored(self, status: str, notes: Sequence[str]) -> Entry:
        return Entry(self.student, status, [script.file for script in self.scripts], notes)

    def _entry(self) -> Entry:
        whole = [script for script in self.scripts if not script.status]
        spoilt = [script for script in self.scripts if script.status]
        notes = [f"{script.file}: {script.problem}" for script in spoilt]
        if not whole:
            return self._unscored(spoilt[0].status if spoilt else MISSING, notes)
        distinct = list({repr(script.answers): script for script in whole}.values())
        # A paper that cannot be read may be the one that was meant. A photograph is not.
        if len(distinct) > 1 or any(script.code for script in spoilt):
            notes += [f"{s.file} would score {feedback.score(self._marks(s)):g}." for s in distinct]
            return self._unscored(DUPLICATE, [*notes, "Remove all but one, and mark again."])
        if len(whole) > 1:
            notes.append("The same answers came in more than one file.")
        return self._scored(_in_issued_order(distinct[0], self.student), notes)

    def _marks(self, script: Script) -> list[Mark]:
        return Marker(Exercise(self.assignment, self.student), script.answers).mark(self.questions)

    def _scored(self, script: Script, notes: list[str]) -> Entry:
        marks = self._marks(script)
        remarks = [] if list(script.data) == self.student.pairs else [_CHANGED]
        doubts = [*remarks, *self._doubts(marks)]
        try:
            book = feedback.feedback(self.assignment, self.student, marks, remarks)
            save(book, self._feedback, self.student.code, force=self.force)
        except OutputError as error:
            doubts.append(f"No new feedback was written. {error.reason}")
        status, notes = CHECK if doubts else MARKED, notes + doubts
        if not (script.has_answers or script.doubt):
            status, notes = BLANK, [*notes, "It has no answers. The wrong copy may have been sent."]
        wrong = feedback.first_wrong(marks)
        return replace(
            self._unscored(status, notes),
            score=feedback.score(marks),
            by_topic={
                topic: feedback.score([mark for mark in marks if mark.question.topic == topic])
                for topic in self.assignment.marks
            },
            first_wrong=feedback.step(wrong) if wrong else "",
            mistake=wrong.mistake if wrong else "",
        )

    def _doubts(self, marks: Sequence[Mark]) -> Iterator[str]:
        yield from dict.fromkeys(script.doubt for script in self.scripts if script.doubt)
        if unread := [feedback.step(mark) for mark in marks if mark.verdict is Verdict.UNREAD]:
            yield f"These could not be read, and have no marks: {', '.join(unread)}."


def _in_issued_order(script: Script, student: Student) -> Script:
    """For a table that was sorted without its row numbers."""
    issued = student.pairs
    if list(script.data) == issued or Counter(script.data) != Counter(issued):
        return script
    places = {pair: [i for i, own in enumerate(script.data) if own == pair] for pair in issued}
    order = [places[pair].pop() for pair in issued]
    answers = {
        k: [own[i] for i in order] if len(own) > 1 else own for k, own in script.answers.items()
    }
    return replace(script, data=issued, answers=answers)
