"""What a student is told of their marked paper."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.coursework.marking import Mark, Verdict
from xlregress.coursework.records import Assignment, Student
from xlregress.coursework.sheets import FEEDBACK
from xlregress.report.paper.ledger import TEXT, Heading, ledger
from xlregress.stats.figures import to_digits
from xlregress.xlsx.model import Book, Style, Value

_HEADINGS = [
    Heading("Step", 24),
    Heading("Your answer", 15, True),
    Heading("Right answer", 15, True),
    Heading("Marks", 11, True),
    Heading("Comment", 50),
]
_FILLS = {Verdict.RIGHT: None, Verdict.FOLLOWS: "FFF9E3"}
_LOST = "FDE7E9"
_LONGEST_ANSWER = 60


def score(marks: Sequence[Mark]) -> float:
    return round(sum(mark.points for mark in marks), 2)


def first_wrong(marks: Sequence[Mark]) -> Mark | None:
    return next((mark for mark in marks if mark.verdict is Verdict.WRONG), None)


def step(mark: Mark) -> str:
    label = mark.question.label.removesuffix(" =").replace("  ", " ")
    if mark.question.place != "column":
        return label
    return f"Column {label}" + (f", row {mark.row}" if mark.row else "")


def feedback(
    assignment: Assignment, student: Student, marks: Sequence[Mark], notes: Sequence[str]
) -> Book:
    total = round(sum(mark.question.marks for mark in marks), 2)
    lines = [
        f"{student.name} (ID {student.id}). {FEEDBACK} {student.code}.".strip(),
        f"You scored {score(marks):g} out of {total:g}.",
    ]
    if wrong := first_wrong(marks):
        lines.append(f"The first wrong step is “{step(wrong)}”. {wrong.mistake}".strip())
    if any(mark.verdict is Verdict.FOLLOWS for mark in marks):
        lines.append("A step that was worked rightly from an earlier wrong answer has full marks.")
    title = f"Feedback: {assignment.title}"
    sheet = ledger("Feedback", title, [*lines, *notes], _HEADINGS, map(_row, marks))
    sheet.is_frozen, sheet.on_one_page = False, True
    return Book(title, [sheet], {})


def _row(mark: Mark) -> list[tuple[Value, Style]]:
    fill = _FILLS.get(mark.verdict, _LOST)
    words, figures = replace(TEXT, fill=fill), replace(TEXT, fill=fill, align="right", indent=0)
    is_whole_column = mark.question.place == "column" and not mark.row
    given, right = (None if is_whole_column else _shown(v) for v in (mark.given, mark.right))
    points = f"{round(mark.points, 2):g} of {round(mark.question.marks, 2):g}"
    comment = f"{mark.verdict.value}. {mark.mistake}".strip()
    return [
        (step(mark), words),
        (given, figures),
        (right, figures),
        (points, figures),
        (comment, words),
    ]


def _shown(answer: float | str | None) -> str | None:
    if isinstance(answer, float):
        return to_digits(answer, 7)
    return answer and answer[:_LONGEST_ANSWER]
