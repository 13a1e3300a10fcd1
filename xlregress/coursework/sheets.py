"""A paper and its key: the report's worked sheet, blank and filled in.

Both hold fixed values and no formula, name or other sheet, so a paper has nothing to find.
A practice paper alone has formulas, for its verdicts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlregress.coursework.exercise import NO, Exercise
from xlregress.coursework.mistakes import other_ways
from xlregress.coursework.practice import Verdicts
from xlregress.coursework.records import Question
from xlregress.coursework.topics import DECISION
from xlregress.report.algebra import printing
from xlregress.report.algebra.evaluation import Values
from xlregress.report.algebra.expression import Column, Expr, Quantity, join
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import (
    REST,
    Block,
    Body,
    Line,
    Page,
    Part,
    Slot,
    Strip,
    gap,
    heading,
    labelled,
    paragraph,
)
from xlregress.report.paper.layout import lay_out
from xlregress.report.sheets import table, worked_line
from xlregress.report.sheets.writer import aside
from xlregress.stats.figures import to_digits
from xlregress.xlsx.model import Book

PAPER, KEY, FEEDBACK = "Paper", "Key to paper", "Feedback on paper"  # each comes before the code
SUMS, ROW_NUMBERS = "Sums", "No."

_ENOUGH_DIGITS = 9
_LABEL_WIDTH, _LEAST_WIDTH, _MOST_WIDTH = 19, 13, 18
_USUAL_COLUMNS = 5  # x, y, xy, x² and y²
_ANSWER = replace(theme.INPUT, rule_above=theme.RULE)
_HOW = (
    "Type each answer in its yellow cell, as a number or a formula. Give sums exactly, and other "
    "answers to at least three significant figures. You may add rows for your working, but leave "
    "the labels and the paper’s code as they are."
)


def paper(exercise: Exercise, questions: Sequence[Question]) -> Book:
    assignment = exercise.assignment
    verdicts = Verdicts(exercise, questions) if assignment.practice else None
    numbers, widths = _table(exercise, questions)
    blanked: Block = [_blanked(part) for part in numbers]
    if verdicts and "table" in assignment.marks:
        blanked, widths = verdicts.beside(blanked), [*widths, _LEAST_WIDTH]
    blocks = [_opening(exercise, questions, PAPER, _HOW), blanked]
    by_result = {exercise.results[question.name]: question for question in questions}
    for title, purpose, results in exercise.sections:
        lines = (line for r in results for line in _blank_step(exercise, r, by_result[r], verdicts))
        blocks.append([*heading(title, purpose), *lines])
    page = Page("Paper", widths, blocks)
    return lay_out(assignment.title, [page], Values(verdicts.unanswered if verdicts else {}))


def key(exercise: Exercise, questions: Sequence[Question]) -> Book:
    writer, labels = exercise.writer, {exercise.results[q.name]: q.label for q in questions}
    numbers, widths = _table(exercise, questions)
    blocks = [_opening(exercise, questions, KEY, ""), numbers]
    for title, purpose, results in exercise.sections:
        block = heading(title, purpose)
        for result in results:
            *working, answer = (
                _decision(exercise) if result is exercise.decision else writer.lines(result)
            )
            working += _by_hand(exercise, result)
            label, *value = answer.slots
            block += [*working, Line([replace(label, content=labels[result]), *value]), gap(4)]
        blocks.append(block)
        if exercise.line.intercept in results:
            blocks.append(worked_line.equation(exercise.line))
    page = Page("Key", widths, [[_fixed(part, exercise.values) for part in b] for b in blocks])
    return lay_out(f"Key: {exercise.assignment.title}", [page], Values())


def _opening(exercise: Exercise, questions: Sequence[Question], kind: str, how: str) -> Block:
    assignment, student = exercise.assignment, exercise.student
    total = _marks(sum(question.marks for question in questions))
    texts = (assignment.story, f"x is {assignment.x_name}, and y is {assignment.y_name}.")
    return [
        paragraph(assignment.title, theme.TITLE),
        paragraph(
            f"For {f'{student.name}, ' if student.name else ''}ID {student.id}", theme.ANSWER, 24
        ),
        paragraph(f"{kind} {student.code}, out of {total}", theme.NOTE),
        gap(4),
        *(paragraph(text) for text in texts if text),
        *([paragraph(how, theme.NOTE)] if how else []),
    ]


def _table(exercise: Exercise, questions: Sequence[Question]) -> tuple[Block, list[float]]:
    """With the widths of the sheet's columns."""
    entries = [
        replace(e, feet={}) for e in worked_line.table_entries(exercise.writer, exercise.line)
    ]
    entries[:2] = [replace(entry, style=theme.WORKED) for entry in entries[:2]]
    title, purpose, foot = "The data", "", f"n = {len(exercise.student.x)}"
    if "table" in exercise.assignment.marks:
        marks = sum(question.marks for question in questions if question.place != "step")
        title, foot = "The table", f"{SUMS}, {foot}"
        purpose = f"Complete the columns and their sums. [{_marks(marks)}]"
    else:
        entries = [replace(entry, total=None) for entry in entries[:2]]
    block, _ = table.data_table(exercise.writer, entries)
    parts = [_with_foot(part, foot) for part in block]
    return [*heading(title, purpose), *parts], _widths(entries)


def _widths(entries: Sequence[table.Entry]) -> list[float]:
    """By the data alone, since the widths of the answers would hint at them."""
    characters = max(entry.shown.characters for entry in entries[:2])
    least = _LEAST_WIDTH if len(entries) <= _USUAL_COLUMNS else _LEAST_WIDTH + 3
    width = max(least, min(_MOST_WIDTH, 2 * characters + 3))
    return [_LABEL_WIDTH, *[width] * max(_USUAL_COLUMNS, len(entries))]


def _with_foot(part: Part, text: str) -> Part:
    """In place of n, which is the only quantity in the first column."""
    if isinstance(part, Line) and part.slots and isinstance(part.slots[0].content, Quantity):
        return replace(part, slots=[replace(part.slots[0], content=text), *part.slots[1:]])
    return part


def _blanked(part: Part) -> Part:
    """Only what is given stays. Whatever is worked out becomes an empty cell."""
    if isinstance(part, Body):
        blanks = [None] * part.count
        strips = [
            Strip(Column(column.symbol, given=blanks), _ANSWER)
            if column.definition
            else Strip(Column(given=column.given), style)
            for column, style, _ in part.strips
        ]
        return Body(strips, part.count)
    assert isinstance(part, Line)
    return replace(part, slots=list(map(_blanked_slot, part.slots)))


def _blanked_slot(slot: Slot) -> Slot:
    if not isinstance(cell := slot.content, Expr):
        return slot
    assert isinstance(cell, Quantity)
    return Slot(Quantity(cell.symbol), _ANSWER) if cell.definition else Slot(cell.given, slot.style)


def _blank_step(
    exercise: Exercise, result: Quantity, question: Question, verdicts: Verdicts | None
) -> Iterator[Line]:
    step, cell = exercise.line.steps[result], Quantity()
    if exercise.assignment.formulas:
        left = "" if question.name == DECISION else f"{result.symbol} ="
        yield labelled(left, step.symbols or printing.in_symbols(step.working))
    hint = ("yes or no. " if question.name == DECISION else "") + f"[{_marks(question.marks)}]"
    label = Slot(question.label, replace(theme.LEFT_SIDE, bold=True, at_top=False))
    after = verdicts.of(question, cell) if verdicts else aside(hint)
    yield Line([label, Slot(cell, replace(_ANSWER, align="left", indent=1), 2), after], 19)
    yield gap(5)


def _by_hand(exercise: Exercise, result: Quantity) -> list[Line]:
    """For the sums of squares, which the report has the spreadsheet work from the data."""
    place = {"ss_x": -1, "ss_total": -1, "ss_error": 0}.get(result.name)
    if place is None:
        return []
    way = other_ways(exercise)[result.name][place]
    numbers = exercise.writer.quotes.substituted(way, _ENOUGH_DIGITS)
    return [labelled(f"{result.symbol} =", join(printing.in_symbols(way), "  =  ", numbers))]


def _decision(exercise: Exercise) -> list[Line]:
    t, critical = (
        exercise.values[exercise.writer.text(r)]
        for r in (exercise.t, exercise.inference.t_critical)
    )
    answer = exercise.values[exercise.decision]
    words = (
        f"The size of t, {t.lstrip('−')}, is {'not ' if answer == NO else ''}above t*, {critical}."
    )
    label = Slot(None, replace(theme.LEFT_SIDE, bold=True))
    return [labelled("", words), Line([label, Slot(answer, theme.RESULT, REST)])]


def _marks(points: float) -> str:
    return f"{to_digits(round(points, 2), 6)} mark{'s' if round(points, 2) != 1 else ''}"


def _fixed(part: Part, values: Values) -> Part:
    if isinstance(part, Body):
        return Body(
            [Strip(Column(given=values[s.column]), s.style) for s in part.strips], part.count
        )
    assert isinstance(part, Line)
    return replace(part, slots=[_fixed_slot(slot, values) for slot in part.slots])


def _fixed_slot(slot: Slot, values: Values) -> Slot:
    content = values[slot.content] if isinstance(slot.content, Expr) else slot.content
    return Slot(content, slot.style, slot.span)
