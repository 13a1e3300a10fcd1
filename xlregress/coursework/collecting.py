"""From a folder of returned files to a gradebook, and feedback for each student."""

from pathlib import Path
from typing import NamedTuple

from xlregress.batch.workers import Runner
from xlregress.coursework import store
from xlregress.coursework.gradebook import Entry, Gradebook
from xlregress.coursework.grading import Grading
from xlregress.coursework.returns import returned_files, sorted_out
from xlregress.coursework.scripts import Reading, Script
from xlregress.errors import DataError, OutputError
from xlregress.xlsx.output import make_folder


class Marked(NamedTuple):
    entries: list[Entry]
    strays: list[Script]  # that are nobody's
    gradebooks: list[Path]
    feedback: Path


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
    files = list(returned_files(returned, {path.resolve() for path in own}))
    if not files:
        raise DataError(f"{returned} has no returned files in it. Papers as issued do not count.")
    n = issued.recipe.n
    scripts = run(
        [Reading(f, f.relative_to(returned).as_posix(), issued.questions, n) for f in files]
    )
    by_code, strays = sorted_out(issued, scripts)
    make_folder(notes)
    jobs = [
        Grading(issued.assignment, issued.questions, s, by_code[s.code], notes, force)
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
