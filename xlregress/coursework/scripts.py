"""What a returned file holds. Answers are found by their labels, wherever those have moved to.

Only stored values are read, so nothing in the file is run.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from xlregress.coursework.exercise import NO, YES
from xlregress.coursework.marking import GROUPED, Answer
from xlregress.coursework.records import Question
from xlregress.coursework.sheets import FEEDBACK, KEY, PAPER, ROW_NUMBERS, SUMS
from xlregress.coursework.topics import DECISION
from xlregress.data.cells import Uncalculated, as_text, is_blank, quoted
from xlregress.data.files import read_grids
from xlregress.data.grid import Grid
from xlregress.data.reading import read_option
from xlregress.errors import DataError

UNREADABLE, UNCALCULATED = "unreadable", "uncalculated"

_ELSEWHERE = "Some answers are blank, but there are numbers outside the yellow cells."
_MOST_BYTES, _MOST_ROWS = 50 * 10**6, 5000
_CODE = re.compile(rf"({KEY}|{FEEDBACK}|{PAPER}) ([A-Z]{{4}}-[A-Z]{{4}}-[A-Z]{{4}})")
_OURS = re.compile(r"(yes or no\. )?\[[\d.]+ marks?\]|yes or no|[✓✗≈] .*(?<!\d)|[✓✗ ]+")
_NO = re.compile(r"no?\b|false|0$|(do ?n.?t|do not|fail\w* to|can ?not|not) reject|accept|retain")
_YES = re.compile(r"y(es)?\b|true|1$|(we )?reject")
_REMARK = re.compile(r"(?<=[\d%]) *(\(.*\)|[^\W\d_]{2,}[^\d]*)$")  # a unit, or (3 s.f.)
_FRACTION = re.compile(r"(-?[\d.]+) ?/ ?([\d.]+)")

_Rows = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Script:
    file: str  # within the folder of returned files
    code: str = ""
    data: Sequence[tuple[Answer, Answer]] = ()  # each x and y, as they now stand
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    status: str = ""  # if it cannot be marked
    problem: str = ""
    doubt: str = ""  # if it can be, but the instructor should look

    @property
    def has_answers(self) -> bool:
        return any(answer is not None for own in self.answers.values() for answer in own)


@dataclass(frozen=True)
class Reading:
    path: Path
    name: str
    questions: Sequence[Question]
    n: int

    def __call__(self) -> Script:
        if self.path.suffix.lower() == ".zip":
            return self.failed("This is compressed. Unpack it into the same folder.")
        if self.path.stat().st_size > _MOST_BYTES:
            return self.failed(f"This is over the limit of {_MOST_BYTES // 10**6} MB for a paper.")
        scripts = [
            script for grid in read_grids(self.path, None, None) if (script := self._sheet(grid))
        ]
        started = [s for s in scripts if s.has_answers or s.status == UNCALCULATED]
        if len({repr((script.code, script.answers)) for script in started}) > 1:
            problem = "It has more than one copy of the paper, with different answers."
            return Script(self.name, started[0].code, status=UNREADABLE, problem=problem)
        whole = [script for script in scripts if not script.status]
        return next(
            iter(started or whole or scripts), self.failed("This is not one of the papers.")
        )

    def failed(self, reason: str) -> Script:
        is_other_kind = "--encoding" in reason or "a web page or a document" in reason
        reason = (
            "This is not a workbook. Ask for the xlsx or ods file." if is_other_kind else reason
        )
        return Script(self.name, status=UNREADABLE, problem=reason)

    def _sheet(self, grid: Grid) -> Script | None:
        rows = [list(row) for row in grid.rows[:_MOST_ROWS]]
        texts = (cell for row in rows for cell in row if type(cell) is str)
        kind, code = next((m.groups() for m in map(_CODE.search, texts) if m), ("", ""))
        if kind in (KEY, FEEDBACK):
            return self.failed(f"This is the {kind.lower()} {code}, and not a student’s work.")
        script = Script(self.name, code)
        try:
            table, foot = _table(rows, self.n, self.questions)
            script = replace(script, data=[(_number(row["x"]), _number(row["y"])) for row in table])
            cells = {q.name: _cells(q, rows, table, foot) for q in self.questions}
        except DataError as error:
            is_paper = code or script.data
            return replace(script, status=UNREADABLE, problem=error.reason) if is_paper else None
        if any(Uncalculated.FORMULA in own for own in cells.values()):
            problem = "Its formulas were never calculated. Open it, recalculate it and save it."
            return replace(script, status=UNCALCULATED, problem=problem)
        answers = {
            name: [*map(_choice if name == DECISION else _number, own)]
            for name, own in cells.items()
        }
        doubt = _ELSEWHERE if self._has_strays(rows, cells) else ""
        return replace(script, answers=answers, doubt=doubt)

    def _has_strays(self, rows: _Rows, cells: Mapping[str, list[Any]]) -> bool:
        found = [cell for own in cells.values() for cell in own]
        count = sum(type(cell) is float for row in rows for cell in row)
        placed = 3 * self.n + sum(type(cell) is float for cell in found)
        return count > placed and any(map(is_blank, found))


def _table(
    rows: _Rows, n: int, questions: Sequence[Question]
) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """Each numbered row's cells by their heading, and those of the sums by their symbol."""
    symbols = [ROW_NUMBERS, "x", "y", *(q.label for q in questions if q.place == "column")]
    top = next((i for i, row in enumerate(rows) if {*symbols[:3]} <= {*map(as_text, row)}), None)
    if top is None:
        raise _lost("The table’s heading")
    heads = list(map(as_text, rows[top]))
    if lost := [symbol for symbol in symbols if symbol not in heads]:
        raise _lost(f"The heading {quoted(lost[0])}")
    labels = [as_text(_at(row, heads.index(ROW_NUMBERS))) for row in rows]
    ends = (i for i in range(top, len(rows)) if labels[i].startswith((f"{SUMS}, n =", "n =")))
    if (foot := next(ends, None)) is None:
        raise _lost("The foot of the table")
    numbered = {labels[i]: rows[i] for i in reversed(range(top + 1, foot))}
    if lost := [number for number in map(str, range(1, n + 1)) if number not in numbered]:
        raise _lost(f"Row {lost[0]} of the table")
    body = [{s: _at(numbered[str(i + 1)], heads.index(s)) for s in symbols} for i in range(n)]
    sums = {question.label for question in questions if question.place == "sum"}
    below = next((row for row in rows[foot + 1 :] if sums <= {*map(as_text, row)}), ())
    return body, {as_text(s): _at(rows[foot], j) for j, s in reversed(list(enumerate(below)))}


def _cells(
    question: Question, rows: _Rows, table: Sequence[dict[str, Any]], foot: dict[str, Any]
) -> list[Any]:
    if question.place == "column":
        return [row[question.label] for row in table]
    found = (
        [foot[question.label]] if question.label in foot else list(_beside(rows, question.label))
    )
    if not found:
        raise _lost(f"The label {quoted(question.label)}")
    return [next((cell for cell in found if not is_blank(cell)), None)]


def _beside(rows: _Rows, label: str) -> Iterator[Any]:
    """The first thing of the student’s to its right; or else, whatever was added to the label."""
    wanted = as_text(label)
    for row in rows:
        for j, cell in enumerate(row):
            if type(cell) is str and cell[:1] == label[:1] and as_text(cell).startswith(wanted):
                after = (*row[j + 1 :], as_text(cell).removeprefix(wanted))
                others = (c for c in after if not (is_blank(c) or _OURS.fullmatch(str(c))))
                yield next(others, None)


def _at(row: Sequence[Any], column: int) -> Any:
    return row[column] if column < len(row) else None


def _lost(what: str) -> DataError:
    return DataError(f"{what} has been changed or deleted, so the answers cannot be found.")


def _number(cell: Any) -> Answer:
    """Text such as b = −3,62 or 7/4 is read too."""
    if is_blank(cell):
        return None
    if type(cell) in (float, int) and math.isfinite(cell):
        return float(cell)
    text = re.split("[=≈]", as_text(cell))[-1].strip().replace("−", "-")
    text = _REMARK.sub("", text.removeprefix("+/-").lstrip("±~ "))
    with suppress(DataError, ValueError, ZeroDivisionError):
        if fraction := _FRACTION.fullmatch(text):
            return float(fraction[1]) / float(fraction[2])
        (number,), is_date, _ = read_option("", text)
        if type(cell) is str and not is_date and any(map(str.isdigit, text)):
            return float(number)
    return text if GROUPED.fullmatch(text) else as_text(cell) or "?"


def _choice(cell: Any) -> Answer:
    text = as_text(cell).lower()
    return NO if _NO.match(text.removeprefix("we ")) else YES if _YES.match(text) else text or None
