"""xlregress build"""

import sys
from pathlib import Path

import click

from xlregress.cli.progress import jobs_option, with_progress

_MOST_FAILURES_SHOWN = 20


@click.command()
@click.argument("path", metavar="PLAN.toml", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Replace workbooks even if they have been changed.")
@jobs_option
def build(path: Path, force: bool, jobs: int | None) -> None:
    """Write every report that a plan describes, and a summary of them."""
    from xlregress.batch import summary
    from xlregress.batch.jobs import jobs_of
    from xlregress.batch.plan import read_plan
    from xlregress.batch.workers import Workers

    plan = read_plan(path)
    workers = Workers(jobs)
    todo = jobs_of(plan, workers, force=force)
    outcomes = with_progress(workers, "Building", "reports", " The summary was not written.")(todo)
    failures = [outcome for outcome in outcomes if outcome.problem]
    for outcome in failures[:_MOST_FAILURES_SHOWN]:
        click.echo(f"Failed: {outcome.subject}: {outcome.problem}", err=True)
    summary.write(plan, outcomes, force=force)
    written = len(outcomes) - len(failures)
    click.echo(f"Wrote {written:,} of {len(outcomes):,} reports. The summary is {plan.summary}")
    sys.exit(1 if failures else 0)
