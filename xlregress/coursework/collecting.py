"""From a folder of returned files to a gradebook, and feedback for each student."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from xlregress.batch.workers import Runner
from xlregress.coursework import feedback, store
from xlregress.coursework.exercise import Exercise
from xlregress.coursework.gradebook import MARKED, Entry, Gradebook
from xlregress.coursework.marking import Mark, Marker, Verdict
from xlregress.coursework.records import Assignment, ClassSet, Question, Student
from xlregress.coursework.scripts import UNREADABLE, Reading, Script
from xlregress.errors import DataError, OutputError
from xlregress.xlsx.output import discard, make_folder, save

MISSING, DUPLICATE, BLANK, CHECK = "missing", "duplicate", "blank", "check"

_CHANGED = "The data were changed. The paper is marked against the data as issued."


class Marked(NamedTuple):
    entries: list[Entry]
    strays: list[Script]  # that are nobody's
    gradebooks: list[Path]
    feedback: Path


@dataclass(frozen=True)
class _Job:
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

    @property
    def _feedback(self) -> Path:
        return self.folder / f"{self.student.file} feedback.xlsx"

    def _entry(self) -> Entry:
        entry = Entry(self.student, MISSING, [script.file for script in self.scripts])
        whole = {repr(script.answers): script for script in self.scripts if not script.status}
        # A paper that cannot be read may be the one that was meant. A photograph is not.
        spoilt = [script for script in self.scripts if script.status and (script.code or not whole)]
        notes = [f"{script.file}: {script.problem}" for script in self.scripts if script.status]
        if len(whole) + len(spoilt) > 1 and whole:
            notes += [
                f"{s.file} would score {feedback.score(self._marks(s)):g}." for s in whole.values()
            ]
            return replace(
                entry, status=DUPLICATE, notes=[*notes, "Remove all but one, and mark again."]
            )
        if not whole:
            return replace(entry, status=spoilt[0].status, notes=notes) if spoilt else entry
        notes += ["The same answers came in more than one file."] * (
            len(self.scripts) > len(notes) + 1
        )
        return self._scored(replace(entry, notes=notes), *whole.values())

    def _marks(self, script: Script) -> list[Mark]:
        return Marker(Exercise(self.assignment, self.student), script.answers).mark(self.questions)

    def _scored(self, entry: Entry, script: Script) -> Entry:
        script, student = _in_issued_order(script, self.student), self.student
        marks = self._marks(script)
        remarks = [_CHANGED] * (list(script.data) != list(zip(student.x, student.y, strict=True)))
        unread = [feedback.step(mark) for mark in marks if mark.verdict is Verdict.UNREAD]
        notes = [*entry.notes, *remarks, *dict.fromkeys(s.doubt for s in self.scripts if s.doubt)]
        notes += [f"These could not be read, and have no marks: {', '.join(unread)}."] * bool(
            unread
        )
        is_blank = not (
            script.doubt or any(a is not None for own in script.answers.values() for a in own)
        )
        try:
            book = feedback.feedback(self.assignment, student, marks, remarks)
            save(book, self._feedback, student.code, force=self.force)
        except OutputError as error:
            notes.append(f"No new feedback was written. {error.reason}")
        wrong = feedback.first_wrong(marks)
        return replace(
            entry,
            status=BLANK if is_blank else CHECK if len(notes) > len(entry.notes) else MARKED,
            notes=notes + ["It has no answers. The wrong copy may have been sent."] * is_blank,
            score=feedback.score(marks),
            by_topic={
                topic: feedback.score([mark for mark in marks if mark.question.topic == topic])
                for topic in self.assignment.marks
            },
            first_wrong=feedback.step(wrong) if wrong else "",
            mistake=wrong.mistake if wrong else "",
        )

    def failed(self, reason: str) -> Entry:
        return Entry(self.student, UNREADABLE, [script.file for script in self.scripts], [reason])


def _in_issued_order(script: Script, student: Student) -> Script:
    """For a table that was sorted without its row numbers."""
    issued = list(zip(student.x, student.y, strict=True))
    if list(script.data) == issued or Counter(script.data) != Counter(issued):
        return script
    places = {pair: [i for i, own in enumerate(script.data) if own == pair] for pair in issued}
    order = [places[pair].pop() for pair in issued]
    answers = {
        k: [own[i] for i in order] if len(own) > 1 else own for k, own in script.answers.items()
    }
    return replace(script, data=issued, answers=answers)


def mark(folder: Path, returned: Path, output: Path, *, force: bool, run: Runner) -> Marked:
    if (issued := store.load(folder)) is None:
        raise DataError(
            f"{store.path_in(folder)} is missing. FOLDER must be the one that assign wrote."
        )
    if not returned.is_dir():
        raise DataError(f"{returned}: There is no such folder of returned files.")
    paths, notes = _outputs(output)
    gradebooks = [Gradebook(path, notes / ".receipt", issued, force=force) for path in paths]
    own = [*paths, notes, folder / store.KEYS, folder / store.PAPERS, folder / store.ANSWERS]
    for gradebook in gradebooks:
        gradebook.check()
    files = list(_files(returned, {path.resolve() for path in own}))
    if not files:
        raise DataError(f"{returned} has no returned files in it. Papers as issued do not count.")
    n = issued.recipe.n
    scripts = run(
        [Reading(f, f.relative_to(returned).as_posix(), issued.questions, n) for f in files]
    )
    by_code, strays = _sorted_out(issued, scripts)
    make_folder(notes)
    jobs = [
        _Job(issued.assignment, issued.questions, s, by_code[s.code], notes, force)
        for s in issued.students
    ]
    entries = run(jobs)
    for gradebook in gradebooks:
        gradebook.write(entries, strays)
    return Marked(entries, strays, paths, notes)


def _outputs(output: Path) -> tuple[list[Path], Path]:
    """The gradebooks, and the folder for feedback."""
    if output.suffix.lower() in (".csv", ".xlsx"):
        return [output], output.with_name(f"{output.stem}-feedback")
    if output.suffix.lower() in (".xls", ".ods", ".txt", ".tsv"):
        raise OutputError(f"{output}: A gradebook’s name must end in .xlsx or .csv.")
    return [output / "grades.xlsx", output / "grades.csv"], output / "feedback"


def _files(folder: Path, ours: set[Path]) -> Iterator[Path]:
    """Less our own, and what file managers and open spreadsheets leave about."""

    def is_wanted(path: Path) -> bool:
        is_litter = path.name.lower() in ("__macosx", "thumbs.db", "desktop.ini", ".ds_store")
        return not (
            is_litter or path.name.startswith(("~$", "._", ".~lock")) or path.resolve() in ours
        )

    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if is_wanted(path) and path.is_file())


def _sorted_out(
    issued: ClassSet, scripts: Sequence[Script]
) -> tuple[dict[str, list[Script]], list[Script]]:
    """By the paper's code, or else by its data. A file with neither goes by an id in its name."""
    ids = {student.code: student.id for student in issued.students}
    by_data: dict[object, str] = {
        tuple(zip(s.x, s.y, strict=True)): s.code for s in issued.students
    }
    by_id = {student.id.casefold(): student.code for student in issued.students}
    by_code, strays = defaultdict(list), []
    for script in scripts:
        code, owner = script.code if script.code in ids else None, by_data.get(tuple(script.data))
        if code and owner and code != owner:
            problem = "It has this student’s code, but the data of another’s paper."
            script = replace(script, status=UNREADABLE, problem=problem)
        if not (code or owner or script.status):
            script = replace(
                script, status=UNREADABLE, problem="This is not one of this class’s papers."
            )
        words = re.split(r"[\s_/()]+", script.file.casefold().rpartition(".")[0])
        named = {by_id[word] for word in words if word in by_id and len(word) > 2}
        by_name, found = named.pop() if len(named) == 1 else None, code or owner
        if found and by_name and found != by_name:
            problem = f"It is named for {ids[by_name]}, but is the paper of {ids[found]}."
            by_code[by_name].append(Script(script.file, status=MISSING, problem=problem))
            script = replace(script, doubt=f"{script.doubt} {script.file}: {problem}".strip())
        if found:
            by_code[found].append(script)
        elif by_name:
            by_code[by_name].append(replace(script, code=""))
        else:
            strays.append(script)
    return by_code, strays
