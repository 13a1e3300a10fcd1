"""Students who work a paper with a calculator, each in their own way, and type in their answers."""

import json
import math
import re

import openpyxl
from click.testing import CliRunner
from scipy import stats

from xlregress.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def stored(folder):
    return json.loads((folder / "keys" / "class.json").read_text())


def work(student, mistake="", keep=lambda value: value):
    """Answers by their symbols. Each step uses the earlier answers as they were written down."""
    x, y = (student[axis] for axis in ("yx" if mistake == "swapped throughout" else "xy"))
    n, w = len(x), {}

    def write(symbol, value, **wrong):
        w[symbol] = keep(wrong.get(mistake.replace(" ", "_"), value))
        return w[symbol]

    w["xy"] = [
        u * v + (mistake == "slip" and i == 2) for i, (u, v) in enumerate(zip(x, y, strict=True))
    ]
    w["x²"], w["y²"] = [u * u for u in x], [v * v for v in y]
    sx, sy, sxy, sxx, syy = map(math.fsum, (x, y, w["xy"], w["x²"], w["y²"]))
    sxx = sx**2 if mistake == "square of sum" else sxx
    w |= {"Σx": sx, "Σy": sy, "Σxy": sxy, "Σx²": sxx, "Σy²": syy}
    top, across, up = n * sxy - sx * sy, n * sxx - sx**2, n * syy - sy**2
    b = write(
        "b",
        top / across,
        swapped=top / up,
        sign=-top / across,
        sum_of_squares=top / (n * sxx - sxx),
    )
    a = write("a", (sy - b * sx) / n)
    r = write("r", top / math.sqrt(across * up))
    write(
        "sx",
        math.sqrt(across / n / (n - 1)),
        n=math.sqrt(across / n / n),
        no_root=across / n / (n - 1),
    )
    spread = write("sy", math.sqrt(up / n / (n - 1)))
    write("y′", a + b * student["new_x"])
    write("Sxx", across / n)
    total = write("SST", up / n)
    regression = write("SSR", r * r * total)
    error = write("SSE", total - regression)
    write("r²", r * r, not_squared=r)
    msr = write("MSR", regression, regression_df=regression / (n - 1))
    mse = write("MSE", error / (n - 2), residual_variance=spread**2 * (1 - r * r))
    write("F", msr / mse, misprinted_f=r * r * (n - 2) ** 2 / (1 - r * r))
    write("Critical F", stats.f.isf(0.05, 1, n - 2))
    t = write(
        "t", r * math.sqrt((n - 2) / (1 - r * r)), misprinted_t=r * (n - 2) / math.sqrt(1 - r * r)
    )
    critical = write("t*", stats.t.isf(0.025, n - 2), one_tail=stats.t.isf(0.05, n - 2))
    return w | {"Reject H₀?": "Yes" if abs(t) > critical else "No"}


def three_figures(value):
    return float(f"{value:.3g}")


def answer_cells(sheet):
    """By symbol: a cell, or for a column a list of them."""
    rows = list(sheet.iter_rows())
    top, foot = (
        next(i for i, row in enumerate(rows) if str(row[0].value).startswith(w))
        for w in ("No.", "Sums")
    )
    cells = {
        head.value: [row[j] for row in rows[top + 1 : foot]]
        for j, head in enumerate(rows[top])
        if j > 2 and head.value
    }
    cells |= {
        below.value: cell
        for cell, below in zip(rows[foot], rows[foot + 1], strict=True)
        if below.value
    }
    steps = ((re.fullmatch(r"\d+\.  (.*?)( =)?", str(row[0].value)), row[1]) for row in rows)
    return cells | {label[1]: cell for label, cell in steps if label}


def hand_in(paper, path, answers, edit=None):
    book = openpyxl.load_workbook(paper)
    cells = answer_cells(book.active)
    for symbol, answer in answers.items():
        pairs = (
            zip(cells[symbol], answer, strict=True)
            if isinstance(answer, list)
            else [(cells[symbol], answer)]
        )
        for cell, value in pairs:
            cell.value = value
    if edit:
        edit(book)
    path.parent.mkdir(parents=True, exist_ok=True)
    book.save(path)
    return path
