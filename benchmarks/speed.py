"""Time each interface beside its peer, turn and turn about: python benchmarks/speed.py [WORD]

Prints Markdown tables. WORD keeps only the rows whose description contains it.
"""

import compileall
import itertools
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import function_peers
import numpy as np
import pandas as pd
import statsmodels.api as sm

import xlregress

PEER = Path(__file__).with_name("peer.py")
SECONDS_EACH = 1
LEAST_ROUNDS = 3
REPORTS_FOR_A_CLASS = 25
# From a small parent, since a child's peak starts at that of the process that forks it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
rng = np.random.default_rng(2027)


def sample(n, p, places):
    x = rng.normal(50, 10, (n, p))
    y = x.sum(axis=1) + rng.normal(0, 10, n)
    return (y, x) if places is None else (y.round(places), x.round(places))


def ours(y, x, degree=1):
    fit = xlregress.fit(y, x, degree=degree)
    return fit.coefficients, fit.std_errors, fit.p_values, fit.r_squared, fit.f_p_value


def theirs(y, x, degree=1):
    fit = sm.OLS(y, sm.add_constant(x) if degree == 1 else np.vander(x[:, 0], degree + 1)).fit()
    return fit.params, fit.bse, fit.pvalues, fit.rsquared, fit.f_pvalue


class Process:
    """A whole run of Python. `fresh` is a folder to empty before each."""

    def __init__(self, *arguments, fresh=None):
        self.command, self.fresh = [sys.executable, *map(str, arguments)], fresh

    def __call__(self, *prefix):
        if self.fresh:
            shutil.rmtree(self.fresh, ignore_errors=True)
        return subprocess.run([*prefix, *self.command], check=True, capture_output=True).stdout


command = partial(Process, "-m", "xlregress")


def megabytes(call):
    """Of the largest process; or of what a call allocates."""
    if isinstance(call, Process):
        return int(call(sys.executable, "-c", PEAK)) / (1e6 if sys.platform == "darwin" else 1e3)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def race(*calls, least=LEAST_ROUNDS):
    """The best time of each, over several rounds."""
    best, rounds, start = [np.inf] * len(calls), 0, time.perf_counter()
    while rounds < least or time.perf_counter() - start < SECONDS_EACH:
        for i, call in enumerate(calls):
            before = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - before)
        rounds += 1
    return best


def compared(own, peer, times=1):
    """Our milliseconds, the peer's, how many times as fast we are, and our memory."""
    first, second = race(own, peer)
    figures = [f"{t * 1000:,.{2 if t < 0.01 else 0}f}" for t in (first, second * times)]
    return [*figures, f"{second * times / first:.1f}", f"{megabytes(own):,.0f}"]


def fits(_):
    sizes = [(7, 1), (100, 3), (1500, 3), (5000, 10), (10**4, 10), (10**6, 1), (10**6, 10)]
    for n, p, degree in [*((n, p, 1) for n, p in [*sizes, (10**5, 100), (500, 50)]), (10**5, 1, 3)]:

        def row(n=n, p=p, degree=degree):
            samples = ((*sample(n, p, places), degree) for places in (2, None))
            return [compared(partial(ours, *data), partial(theirs, *data)) for data in samples]

        yield f"`fit`, {n:,} × {p}" if degree == 1 else f"`fit`, cubic on {n:,}", row


def functions(_):
    for small, large in zip(*(function_peers.calls(rng, n) for n in (20, 10**5)), strict=True):
        yield small[0], lambda both=(small, large): [compared(*calls) for _, *calls in both]


def write_csv(folder, n, p, style="2 decimals"):
    """Messy is a title, semicolons, decimal commas, thousands marks and gaps."""
    y, x = sample(n, p, None if style in ("full floats", "messy") else 2)
    frame = pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(p)] if p > 1 else ["x"]).assign(y=y)
    path = folder / f"{style} {n} {p}.csv"
    if style == "messy":
        frame = (frame * 100).map(lambda value: f"{value:_.2f}".replace(".", ",").replace("_", "."))
        frame.loc[5::19, "y"] = "NA"
        path.write_text("A title\n\n" + frame.to_csv(index=False, sep=";", lineterminator="\n"))
    else:
        frame.to_csv(path, index=False)
    return path


def fit_command(folder, n, p=2, style="2 decimals"):
    data = write_csv(folder, n, p, style)
    return command("fit", data), Process(PEER, data)


def report_command(folder, n, *options):
    data = write_csv(folder, n, 1)
    own = command("report", data, "-o", data.with_suffix(".xlsx"), *options)
    return own, Process(PEER, data, folder / "peer.xlsx")


def build_command(folder, count):
    (place := folder / f"build {count}").mkdir(exist_ok=True)
    for i in range(count):
        write_csv(place, 12, 1).replace(place / f"{i}.csv")
    (place / "plan.toml").write_text('version = 1\n[[report]]\ndata = "*.csv"')
    return command("build", place / "plan.toml")


def assign_command(folder, count):
    roster, place = folder / f"roster {count}.csv", folder / f"class {count}"
    roster.write_text("id,name\n" + "".join(f"s{i},Student {i}\n" for i in range(count)))
    return command("assign", "--roster", roster, "-o", place, fresh=place)


def mark_command(folder, count):
    """Each student rounds, and makes one of several mistakes."""
    sys.path.append(str(PEER.parents[1]))
    from tests.coursework import students

    place, returned = folder / f"class {count}", folder / f"returned {count}"
    assign_command(folder, count)()
    mistakes = itertools.cycle(["", "swapped", "square of sum", "n", "misprinted t"])
    for student in students.stored(place)["students"]:
        name, answers = (
            f"{student['file']}.xlsx",
            students.work(student, next(mistakes), students.three_figures),
        )
        students.hand_in(place / "papers" / name, returned / name, answers)
    return command("mark", place, returned, "-o", folder / "grades", fresh=folder / "grades")


def commands(folder):
    def against_reports(make):
        return make(folder, 200), report_command(folder, 12)[0], REPORTS_FOR_A_CLASS

    cases = {
        "`xlregress fit`, 12 rows": partial(fit_command, folder, 12, 1),
        **{
            f"`xlregress fit`, {n:,} rows, {style}": partial(fit_command, folder, n, 2, style)
            for n, style in [
                (10**6, "2 decimals"),
                (10**6, "full floats"),
                (10**5, "messy"),
                (10**6, "messy"),
            ]
        },
        "`xlregress report`, 12 rows": partial(report_command, folder, 12),
        "`xlregress report`, 100,000 rows": partial(report_command, folder, 10**5),
        "The same, worked table alone": partial(
            report_command, folder, 10**5, "--include", "table"
        ),
        "`xlregress assign`, 200 students": partial(against_reports, assign_command),
        "`xlregress mark`, 200 students": partial(against_reports, mark_command),
    }
    for label, make in cases.items():
        yield label, lambda make=make: [compared(*make())]


def scaling(folder):
    cases = {
        "`fit`, 100,000 × 10": (lambda n: partial(ours, *sample(n, 10, 2)), 10**5),
        "`xlregress fit`, 100,000 messy rows": (
            lambda n: fit_command(folder, n, 2, "messy")[0],
            10**5,
        ),
        "`xlregress report`, 50,000 rows": (lambda n: report_command(folder, n)[0], 50_000),
        "`xlregress build`, 20 files": (partial(build_command, folder), 20),
        "`xlregress assign`, 200 students": (partial(assign_command, folder), 200),
        "`xlregress mark`, 200 students": (partial(mark_command, folder), 200),
    }
    for label, (make, size) in cases.items():

        def row(make=make, size=size):
            calls = make(size), make(10 * size)
            measures = race(*calls, least=1), list(map(megabytes, calls))
            return [[f"{large / small:.1f}" for small, large in measures]]

        yield f"Ten times {label}", row


FIGURES = "ms | Peer, ms | Times as fast | MB"
TABLES = {
    fits: f"Python | 2 decimals: {FIGURES} | Full floats: {FIGURES}",
    functions: f"From cells | 20 rows: {FIGURES} | 100,000 rows: {FIGURES}",
    commands: f"Whole process | {FIGURES}",
    scaling: "Scaling | Times the time | Times the memory",
}


def main(word=""):
    compileall.compile_dir(xlregress.__path__[0], quiet=1)  # as installing does for the peer
    with tempfile.TemporaryDirectory() as folder:
        for rows, heading in TABLES.items():
            chosen = [row for row in rows(Path(folder)) if word in f"{heading} {row[0]}"]
            if chosen:
                print(f"| {heading} |\n|---|" + "--:|" * heading.count("|"))
                for label, row in chosen:
                    print(f"| {label} |", " | ".join(itertools.chain(*row())), "|", flush=True)
                print()


if __name__ == "__main__":
    main(*sys.argv[1:])
