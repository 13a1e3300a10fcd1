"""From a roster to papers, keys and a master sheet of answers."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from xlregress.batch.workers import Runner
from xlregress.coursework import sheets, store
from xlregress.coursework.drawing import with_students
from xlregress.coursework.exercise import Exercise
from xlregress.coursework.plan import read_plan
from xlregress.coursework.records import Assignment, ClassSet, Question, Student
from xlregress.coursework.roster import read_roster
from xlregress.errors import OutputError
from xlregress.report.paper import theme
from xlregress.report.paper.ledger import TEXT, Heading, ledger
from xlregress.xlsx.model import Book, Value
from xlregress.xlsx.output import check_destination, make_folder, save


class Issued(NamedTuple):
    new: int  # papers
    kept: int
    unlisted: list[str]  # the ids that have papers, and are not on this roster
    problems: list[str]


class _Outcome(NamedTuple):
    is_new: bool = False
    answers: Sequence[Value] = ()
    problem: str = ""


@dataclass(frozen=True)
class _Job:
    """A file that is there is never replaced: it may have been handed out."""

    assignment: Assignment
    questions: Sequence[Question]
    student: Student
    folder: Path

    def __call__(self) -> _Outcome:
        exercise, name = Exercise(self.assignment, self.student), self.student.file
        paper = self.folder / store.PAPERS / f"{name}.xlsx"
        key = self.folder / store.KEYS / f"{name} key.xlsx"
        is_new = not paper.exists()
        for path, build in ((key, sheets.key), (paper, sheets.paper)):
            if not path.exists():
                save(build(exercise, self.questions), path, self.student.code)
        cells = (q for q in self.questions if q.place != "column")
        return _Outcome(is_new, [exercise.values[exercise.results[q.name]] for q in cells])

    def failed(self, reason: str) -> _Outcome:
        return _Outcome(problem=f"{self.student.id}: {reason}")


def assign(
    roster_path: Path, folder: Path, plan: Path | None, practice: bool, run: Runner
) -> Issued:
    roster = read_roster(roster_path)
    issued = with_students(_class_set(folder, plan, practice), roster)
    first = Exercise(issued.assignment, issued.students[0])
    first.check()
    issued = replace(issued, questions=issued.questions or first.questions())
    _check_master(folder / store.ANSWERS)
    # Stored first, so that whatever is written can be marked, and a second run finishes the rest.
    store.save(issued, folder)
    make_folder(folder / store.PAPERS)
    jobs = [_Job(issued.assignment, issued.questions, s, folder) for s in issued.students]
    outcomes = run(jobs)
    save(_master(issued, outcomes), folder / store.ANSWERS, store.ANSWERS)
    problems, listed = [o.problem for o in outcomes if o.problem], set(map(str.casefold, roster))
    new = sum(outcome.is_new for outcome in outcomes)
    unlisted = [s.id for s in issued.students if s.id.casefold() not in listed]
    return Issued(new, len(jobs) - new - len(problems), unlisted, problems)


def _class_set(folder: Path, plan: Path | None, practice: bool) -> ClassSet:
    """The one in the folder, if it is to the same plan or none is given; or else a new one."""
    stored = store.load(folder)
    assignment, recipe = (
        (stored.assignment, stored.recipe) if stored and not plan else read_plan(plan)
    )
    assignment = replace(assignment, practice=assignment.practice or practice)
    if stored is None:
        if any(any((folder / name).glob("*.xlsx")) for name in (store.PAPERS, store.KEYS)):
            raise OutputError(
                f"{folder} has papers or keys, but {store.path_in(folder)} is missing. Put it "
                "back, or choose another folder."
            )
        return ClassSet(secrets.token_hex(32), assignment, recipe, [], [])
    pairs = ((stored.assignment, assignment), (stored.recipe, recipe))
    if changed := [k for old, new in pairs for k in vars(old) if vars(old)[k] != vars(new)[k]]:
        names = ", ".join(name.replace("pool", "data").replace("_", " ") for name in changed)
        raise OutputError(
            f"{folder} holds papers from another plan, which may have been handed out. What "
            f"differs: {names}. For the new plan, choose another folder. To add students to the "
            "old one, leave out --plan and --practice."
        )
    return stored


def _check_master(path: Path) -> None:
    try:
        check_destination(path, store.ANSWERS, force=False)
    except OutputError:
        raise OutputError(
            f"{path}: This is open, or has been changed, so nothing was written. Close it; or if "
            "you changed it, move it."
        ) from None


def _master(issued: ClassSet, outcomes: Sequence[_Outcome]) -> Book:
    asked = [question for question in issued.questions if question.place != "column"]
    headings = [Heading("ID", 14), Heading("Name", 26), Heading("Paper", 22)]
    headings += [Heading(question.label.removesuffix(" ="), 16, True) for question in asked]
    rows = (
        [
            *((text or None, TEXT) for text in (student.id, student.name, student.code)),
            *(
                (_shortened(answer, question), theme.WORKED)
                for question, answer in zip_longest(asked, outcome.answers)
            ),
        ]
        for student, outcome in zip(issued.students, outcomes, strict=True)
    )
    title = f"Answers: {issued.assignment.title}"
    note = f"Keep this, and the folder {store.KEYS}, away from students."
    return Book(title, [ledger("Answers", title, [note], headings, rows)], {})


def _shortened(answer: Value, question: Question) -> Value:
    """To eight figures. A sum stays exact."""
    is_long = isinstance(answer, float) and question.place == "step"
    return float(f"{answer:.8g}") if is_long else answer
