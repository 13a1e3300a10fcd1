"""A row for everyone in the class, as a workbook or as CSV."""

import csv
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xlregress.coursework.records import ClassSet, Student
from xlregress.coursework.scripts import Script
from xlregress.errors import OutputError
from xlregress.report.paper import theme
from xlregress.report.paper.ledger import TEXT, Heading, ledger
from xlregress.xlsx.model import Alert, Book, Value
from xlregress.xlsx.output import check_destination, save, writing

MARKED, CHECK, BLANK, MISSING, DUPLICATE = "marked", "check", "blank", "missing", "duplicate"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_TEXT = 600


@dataclass(frozen=True)
class Entry:
    """With no score, the paper has not been marked. That is never a 0."""

    student: Student
    status: str
    files: Sequence[str] = ()
    notes: Sequence[str] = ()
    score: float | None = None
    by_topic: dict[str, float] = field(default_factory=dict)
    first_wrong: str = ""
    mistake: str = ""


class Gradebook:
    """`receipt` is where a CSV's digest is kept, to tell later whether anyone has changed it."""

    def __init__(self, path: Path, receipt: Path, issued: ClassSet, *, force: bool) -> None:
        self.path, self._receipt, self._issued, self._force = path, receipt, issued, force
        self._is_csv, self._source = path.suffix.lower() == ".csv", issued.students[0].code

    def check(self) -> None:
        if not self._is_csv:
            check_destination(self.path, self._source, force=self._force)
        elif self.path.exists() and not self._force and not self._is_untouched():
            raise OutputError(
                f"{self.path}: This file already exists, and may hold work that would be lost. "
                "Choose another name, or replace it with --force."
            )

    def _is_untouched(self) -> bool:
        try:
            return self._receipt.read_bytes() == self._digest(self.path.read_bytes())
        except OSError:
            return False

    def _digest(self, content: bytes) -> bytes:
        return hashlib.sha256(self._source.encode() + content).hexdigest().encode()

    def write(self, entries: Sequence[Entry], strays: Sequence[Script]) -> None:
        topics = list(self._issued.assignment.marks)
        total = round(sum(question.marks for question in self._issued.questions), 2)
        headings = [Heading("ID", 13), Heading("Name", 24), Heading("Status", 14)]
        headings += [Heading(text, 9, True) for text in ("Score", "Out of", "Percent")]
        headings += [Heading("First wrong step", 20), Heading("Mistake", 36), Heading("Notes", 44)]
        headings += [*(Heading(topic, 12, True) for topic in topics), Heading("File", 34)]
        rows = [_row(entry, total, topics) for entry in entries]
        if self._is_csv:
            self._write_csv([[heading.text for heading in headings], *rows])
        else:
            save(self._book(headings, rows, strays), self.path, self._source, force=self._force)

    def _write_csv(self, rows: Sequence[Sequence[Value]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows([map(_as_field, row) for row in rows])
        content = text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark
        for path, own in ((self.path, content), (self._receipt, self._digest(content))):
            with writing(path) as file:
                file.write(own)

    def _book(
        self, headings: Sequence[Heading], rows: Sequence[Sequence[Value]], strays: Sequence[Script]
    ) -> Book:
        title = f"Grades: {self._issued.assignment.title}"
        notes = ["An empty score means that no paper was marked. Its status says why."]
        if strays:
            notes.append("Some files belong to nobody: see the other sheet.")
        styles = [theme.WORKED if heading.is_numbers else TEXT for heading in headings]
        styled = (list(zip(row, styles, strict=True)) for row in rows)
        sheets = [ledger("Grades", title, notes, headings, styled)]
        first = sheets[0].height - len(rows) + 1
        sheets[0].alerts.append(Alert(f"C{first}:C{sheets[0].height}", f'C{first}<>"{MARKED}"'))
        if strays:
            files = ([(script.file, TEXT), (script.problem, TEXT)] for script in strays)
            columns = [Heading("File", 44), Heading("Why", 66)]
            sheets.append(ledger("Other files", "Files that were not marked", [], columns, files))
        return Book(title, sheets, {})


def _row(entry: Entry, total: float, topics: Sequence[str]) -> list[Value]:
    percent = None if entry.score is None else round(100 * entry.score / total, 1)
    cells: list[Value] = [entry.student.id, entry.student.name, entry.status]
    cells += [entry.score, total, percent, entry.first_wrong, entry.mistake, " ".join(entry.notes)]
    cells += [*map(entry.by_topic.get, topics), "; ".join(entry.files)]
    return [cell[:_LONGEST_TEXT] or None if isinstance(cell, str) else cell for cell in cells]


def _as_field(cell: Value) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(cell, str):
        return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
    return "" if cell is None else f"{cell:g}"
