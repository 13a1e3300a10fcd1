"""Time each interface beside its peer, turn and turn about: python benchmarks/speed.py [WORD]

Prints a Markdown table. WORD keeps only the rows whose description contains it.
"""

import compileall
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import function_peers
import numpy as np
import pandas as pd
import statsmodels.api as sm

import xlregress

PEER = Path(__file__).with_name("peer.py")
SECONDS_EACH = 1
LEAST_ROUNDS = 5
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


def python_calls():
    sizes = [(7, 1), (100, 3), (10**4, 10), (10**6, 1), (10**6, 10), (10**5, 100), (500, 50)]
    for n, p, degree in [*((n, p, 1) for n, p in sizes), (10**5, 1, 3)]:
        for places, kind in ((2, "2 decimals"), (None, "full floats")):
            data = (*sample(n, p, places), degree)
            shape = f"{n:,} × {p}" if degree == 1 else f"cubic on {n:,}"
            yield f"`fit`, {shape}, {kind}", partial(ours, *data), partial(theirs, *data)


def cell_calls():
    for n in (20, 10**5):
        for name, *calls in function_peers.calls(rng, n):
            yield f"{name}, {n:,} rows of cells", *calls


def process(*arguments):
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def write_csv(folder, n, p, style):
    """Messy is a title, semicolons, decimal commas, thousands marks and gaps."""
    y, x = sample(n, p, {"2 decimals": 2, "6 decimals": 6}.get(style.partition(",")[0]))
    frame = pd.DataFrame(x, columns=[f"x{j + 1}" for j in range(p)] if p > 1 else ["x"]).assign(y=y)
    path = folder / f"{style} {n} {p}.csv"
    if style == "messy":
        frame = (frame * 100).map(lambda value: f"{value:_.2f}".replace(".", ",").replace("_", "."))
        frame.loc[5::19, "y"] = "NA"
        path.write_text("A title\n\n" + frame.to_csv(index=False, sep=";", lineterminator="\n"))
    else:
        frame.to_csv(path, index=False)
    return path


def commands(folder, word):
    styles = ("2 decimals", "6 decimals", "full floats", "messy")
    cases = [("fit", 12, 1, styles[0]), *(("fit", 10**6, 2, style) for style in styles)]
    cases += [
        ("fit", 10**5, 2, "messy"),
        ("report", 12, 1, styles[0]),
        ("report", 10**5, 1, styles[0]),
        ("report", 10**5, 1, "2 decimals, worked table alone"),
    ]
    for command, n, p, style in cases:
        label = f"`xlregress {command}`, {n:,} rows of {p + 1} columns, {style}"
        if word in label:
            data = write_csv(folder, n, p, style)
            output = ["-o", data.with_suffix(".xlsx")] if command == "report" else []
            output += ["--include", "table"] * ("table" in style)
            own = process("-m", "xlregress", command, data, *output)
            yield label, own, process(PEER, data, *[folder / "peer.xlsx"] * bool(output))


def race(*calls):
    """The best time of each, over several rounds."""
    best, rounds, start = [np.inf] * len(calls), 0, time.perf_counter()
    while rounds < LEAST_ROUNDS or time.perf_counter() - start < SECONDS_EACH:
        for i, call in enumerate(calls):
            before = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - before)
        rounds += 1
    return best


def main(word=""):
    compileall.compile_dir(xlregress.__path__[0], quiet=1)  # as installing does for the peer
    print("| Work | xlregress, ms | Peer, ms | Times as fast |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for group in (python_calls(), cell_calls(), commands(Path(folder), word)):
            for label, *calls in group:
                if word in label:
                    own, peer = race(*calls)
                    times = (f"{t * 1000:,.{2 if t < 0.01 else 0}f}" for t in (own, peer))
                    print(f"| {label} | {' | '.join(times)} | {peer / own:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
