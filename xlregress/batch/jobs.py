"""A plan as one job for each report, with no two writing the same file."""

import glob
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xlregress.batch.names import filled, identity
from xlregress.batch.plan import Entry, Plan, in_plan_words
from xlregress.batch.workers import Workers
from xlregress.data.cells import first_few
from xlregress.data.groups import groups_of
from xlregress.data.source import read_source
from xlregress.errors import OutputError, PlanError
from xlregress.report import from_file
from xlregress.report.from_file import Extract
from xlregress.xlsx.output import check_destination, is_any_report, make_folder

SUMMARY = "summary"  # its origin: an untouched one holds nothing that a build cannot make again


@dataclass(frozen=True)
class Outcome:
    """What the summary says of one report."""

    data: str  # the file, as the plan reaches it
    group: str = ""
    report: str = ""  # within the output folder
    problem: str = ""
    variables: str = ""
    equation: str = ""
    numbers: tuple[float, ...] = ()  # n, rows left out, R² and p

    @property
    def subject(self) -> str:
        return f"{self.data}, {self.group}" if self.group else self.data


@dataclass(frozen=True)
class Job:
    entry: Entry
    path: Path
    outcome: Outcome  # as far as it is known beforehand
    output: Path | None = None
    force: bool = False
    extract: Extract | None = None  # if the file has been read already

    def __call__(self) -> Outcome:
        if self.output is None:
            return self.outcome
        extract = self.extract or Extract.of(
            read_source(replace(self.entry.request, path=self.path)), self.path
        )
        make_folder(self.output.parent)
        fit = from_file.write(
            extract, self.entry.settings, self.output, force=self.force, predict_as="predict"
        )
        return replace(
            self.outcome,
            variables=f"y = {fit.response}, x = {', '.join(extract.data.x_names)}"
            + ("" if fit.intercept else ". R² is uncentred.")
            + (". R² and p are of the straightened line." if fit.curve else ""),
            equation=from_file.equation(fit, self.entry.settings),
            numbers=(fit.n, len(fit.omitted), fit.r_squared, fit.f_p_value),
        )

    def failed(self, reason: str) -> Outcome:
        reason = in_plan_words(reason.removeprefix(f"{self.output}: "))
        if self.output and is_any_report(self.output):
            reason += " The report from an earlier build is still there, and is out of date."
        return replace(self.outcome, problem=reason)


@dataclass(frozen=True)
class _Split:
    """Reads a file once, and gives a job for each of its groups."""

    job: Job
    plan: Plan

    def __call__(self) -> list[Job]:
        source = read_source(replace(self.job.entry.request, path=self.job.path))
        jobs = []
        for group in groups_of(source):
            job = _named(self.job, self.plan, group.label)
            if group.label:
                credit = f"{group.column} = {group.label}"
                sheet, commas = source.table.grid.sheet, source.has_decimal_commas
                extract = Extract(group.data, job.path, sheet, group.row_labels, commas, credit)
                jobs.append(replace(job, extract=extract))
            else:
                rows = first_few(group.rows, 100)
                jobs += self.failed(
                    f"These rows have no {group.column}, and are in no report: {rows}."
                )
        return jobs

    def failed(self, reason: str) -> list[Job]:
        return [replace(self.job, outcome=replace(self.job.outcome, problem=in_plan_words(reason)))]


def jobs_of(plan: Plan, workers: Workers, *, force: bool) -> list[Job]:
    """Nothing is written until every name is known to be free."""
    files = [job for entry in plan.entries for job in _files(plan, entry, force)]
    grouped = [job for job in files if job.entry.request.by and not job.outcome.problem]
    splits = dict(
        zip(map(id, grouped), workers.run([_Split(job, plan) for job in grouped]), strict=True)
    )
    jobs = [
        each
        for job in files
        for each in splits.get(id(job), [job if job.outcome.problem else _named(job, plan)])
    ]
    _check_names(plan, jobs)
    try:
        check_destination(plan.summary, SUMMARY, force=force)
    except OutputError:
        raise OutputError(
            f"{plan.summary}: This is open, or has been changed, so nothing was built. Close it; "
            'or if you changed it, move it or give the plan another summary = "name".'
        ) from None
    make_folder(plan.summary.parent)
    return jobs


def _files(plan: Plan, entry: Entry, force: bool) -> Iterator[Job]:
    folder, seen = plan.path.parent, set()
    for pattern in entry.patterns:
        # A name such as marks[1].csv means that file, if there is one.
        names = [pattern] if (folder / pattern).is_file() else _matches(plan, pattern)
        if not names:
            problem = "There is no such file. Paths start from the plan’s folder."
            if (folder / pattern).is_dir():
                problem = f'This is a folder. For the files in it, write "{pattern}/*.csv".'
            yield Job(entry, folder / pattern, Outcome(pattern, problem=problem))
        for name in names:
            if (path := folder / name).resolve() not in seen:
                seen.add(path.resolve())
                yield Job(entry, path, Outcome(Path(name).as_posix()), force=force)


def _matches(plan: Plan, pattern: str) -> list[str]:
    """Less what a build or an open spreadsheet has left there."""
    folder = plan.path.parent

    def is_data(path: Path) -> bool:
        is_lock = path.name.startswith("~$")
        return path.is_file() and not (is_lock or path.samefile(plan.path) or is_any_report(path))

    names = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207, as it may be absolute
    return sorted(name for name in names if is_data(folder / name))


def _named(job: Job, plan: Plan, group: str = "") -> Job:
    name = filled(job.entry.name, job.path, group)
    return replace(
        job, output=plan.output / name, outcome=replace(job.outcome, group=group, report=str(name))
    )


def _check_names(plan: Plan, jobs: Sequence[Job]) -> None:
    taken = {identity(job.path): f"the data file {job.outcome.data}" for job in jobs}
    outputs = [(job.output, f"the report for {job.outcome.subject}") for job in jobs if job.output]
    for path, what in [(plan.summary, "the summary"), *outputs]:
        if identity(path) in taken:
            raise PlanError(
                f"{plan.path}: Two files would be called {path}, so nothing was built. One is "
                f"{taken[identity(path)]}. The other is {what}. Capitals and signs such as / make "
                "no difference to a name. Spell each group one way in the data, or change name or "
                "output in the plan."
            )
        taken[identity(path)] = what
