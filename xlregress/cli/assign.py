"""xlregress assign"""

import sys
from pathlib import Path

import click

from xlregress.cli.progress import jobs_option, with_progress
from xlregress.data.cells import first_few

_MOST_SHOWN = 20
_PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.option("--roster", required=True, type=_PATH, help="A table with columns id and name.")
@click.option("-o", "--output", required=True, metavar="FOLDER", type=_PATH, help="Where to write.")
@click.option("--plan", metavar="PLAN.toml", type=_PATH, help="The story, questions and marks.")
@click.option("--practice", is_flag=True, help="Papers that say right or wrong as they are typed.")
@jobs_option
def assign(roster: Path, output: Path, plan: Path | None, practice: bool, jobs: int | None) -> None:
    """Write a different paper for each student, with its worked key.

    Run it again with a longer roster to add students. Nobody else's paper changes.
    """
    from xlregress.batch.workers import Workers
    from xlregress.coursework import issuing, store

    run = with_progress(Workers(jobs), "Writing", "papers", " Run this again to finish.")
    new, kept, unlisted, problems = issuing.assign(roster, output, plan, practice, run)
    for problem in problems[:_MOST_SHOWN]:
        click.echo(f"Failed: {problem}", err=True)
    if unlisted:
        ids = first_few(unlisted, _MOST_SHOWN)
        click.echo(f"These are not on this roster, but keep their papers: {ids}.", err=True)
    papers, older = "paper" if new == 1 else "papers", f", and kept {kept:,}" if kept else ""
    click.echo(
        f"Wrote {new:,} new {papers}{older}. "
        f"Hand out only {output / store.PAPERS}\n"
        f"Keep {output / store.KEYS} safe, since marking needs it. "
        f"Every answer is in {output / store.ANSWERS}"
    )
    sys.exit(1 if problems else 0)
