"""xlregress mark"""

from collections import Counter
from pathlib import Path

import click

from xlregress.cli.progress import jobs_option, with_progress
from xlregress.data.cells import first_few

_MOST_MISSING = 30
_PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("folder", type=_PATH)
@click.argument("returned", metavar="RETURNED_FOLDER", type=_PATH)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="GRADES",
    type=_PATH,
    help="The gradebook, ending in .xlsx or .csv; or a folder, for both.",
)
@click.option("--force", is_flag=True, help="Replace the gradebook and feedback even if changed.")
@jobs_option
def mark(folder: Path, returned: Path, output: Path, force: bool, jobs: int | None) -> None:
    """Mark the returned papers: write a gradebook, and feedback for each student.

    FOLDER is the one that assign wrote.
    """
    from xlregress.batch.workers import Workers
    from xlregress.coursework import collecting, gradebook

    run = with_progress(Workers(jobs), "Marking", "papers", " The gradebook was not written.")
    marked = collecting.mark(folder, returned, output, force=force, run=run)
    for entry in (entry for entry in marked.entries if entry.notes):
        _warn(f"{entry.student.id}, {entry.status}: {' '.join(entry.notes)}")
    for script in marked.strays:
        _warn(f"{script.file} was not marked: {script.problem}")
    if missing := [e.student.id for e in marked.entries if e.status == gradebook.MISSING]:
        _warn(f"Missing: {first_few(missing, _MOST_MISSING)}.")
    counts = Counter(entry.status.replace("check", "to check") for entry in marked.entries)
    statuses = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
    click.echo(f"Of {len(marked.entries):,} students: {statuses}.")
    click.echo(f"Wrote {' and '.join(map(str, marked.gradebooks))}")
    click.echo(f"Feedback is in {marked.feedback}")


def _warn(text: str) -> None:
    """A student chose the file's name, so it has nothing that a terminal would obey."""
    click.echo("".join(c if c.isprintable() else "?" for c in text), err=True)
